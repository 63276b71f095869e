#include "mouthing/footage.h"

#include "core/face/tracked_frames.h"
#include "mouthing/cepstra.h"
#include "mouthing/mouth_picture.h"

namespace facetier {
namespace {

constexpr double kSoundShare = 0.1;

}  // namespace

VideoFootage::VideoFootage(std::filesystem::path file, bool mirrored, int threads,
                           Progress progress)
    : Footage(mirrored),
      file_(std::move(file)),
      threads_(threads),
      progress_(std::move(progress)) {}

Footage::Mouths VideoFootage::mouths(const TrackInfo& track) const {
  return [this, frames = std::make_shared<TrackedFrames>(file_, track, threads_),
          count = static_cast<double>(track.times.size())](const Face& face) {
    progress_(std::lerp(kSoundShare, 1, face.frame / count));
    return mouth_picture(frames->at(face.frame), face.landmarks);
  };
}

Eigen::MatrixXf VideoFootage::cepstra(Milliseconds duration) const {
  return read_cepstra(file_, duration, part_of(progress_, 0, kSoundShare));
}

}  // namespace facetier
