#include "core/annotation/annotator.h"

namespace facetier {

std::vector<Sight> Recording::sight_of(const Patch& patch) const {
  std::vector<Sight> sight = seen.sight(patch.part());
  if (!track.info().layout.has(patch.extractor(seen.mirrored).stream))
    std::ranges::fill(sight, Sight::kUnknown);
  return sight;
}

Eigen::MatrixXf Recording::pixels(const Patch& patch) const {
  const std::vector<Sight> sight = sight_of(patch);
  Eigen::MatrixXf all = Eigen::MatrixXf::Constant(patch.values(), std::ssize(sight), kUnknown);
  for_each_face(track, person, [&](const Face& face) {
    if (sight[face.frame] != Sight::kClear) return;
    const cv::Mat picture = patch.read(track.info().layout, face, seen.mirrored);
    all.col(face.frame) = Eigen::VectorX<std::uint8_t>::Map(picture.data, all.rows()).cast<float>();
  });
  return all;
}

}  // namespace facetier
