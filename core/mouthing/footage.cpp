#include "core/mouthing/footage.h"

#include "core/base/error.h"
#include "core/media/video_reader.h"
#include "core/mouthing/cepstra.h"
#include "core/mouthing/mouth_picture.h"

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

Footage::Mouths VideoFootage::mouths() const {
  return [this, reader = std::make_shared<VideoReader>(file_, threads_),
          next = size_t{0}](const Face& face) mutable {
    while (true) {
      const std::optional<Frame> frame = reader->next();
      if (!frame) throw FileError(file_, "has fewer frames than when it was tracked");
      progress_(std::lerp(kSoundShare, 1, reader->progress()));
      if (next++ == face.frame) return mouth_picture(*frame, face.landmarks);
    }
  };
}

Eigen::MatrixXf VideoFootage::cepstra(Milliseconds duration) const {
  return read_cepstra(file_, duration, part_of(progress_, 0, kSoundShare));
}

}  // namespace facetier
