#pragma once

#include <filesystem>
#include <functional>
#include <opencv2/core/mat.hpp>

#include "core/base/progress.h"
#include "core/face/face.h"
#include "core/face/track.h"
#include "core/timeline/timeline.h"

namespace facetier {

/// What reading the lips needs of a recording besides its track.
class Footage {
 public:
  /// Gives the `mouth_picture` of faces that are asked for in order of frames.
  using Mouths = std::function<cv::Mat1b(const Face&)>;

  explicit Footage(bool mirrored) : mirrored_(mirrored) {}
  virtual ~Footage() = default;

  /// Whether the pictures are mirror images.
  [[nodiscard]] bool mirrored() const { return mirrored_; }
  /// A pass through the pictures of a track, from the start.
  [[nodiscard]] virtual Mouths mouths(const TrackInfo& track) const = 0;
  /// As `read_cepstra` gives them.
  [[nodiscard]] virtual Eigen::MatrixXf cepstra(Milliseconds duration) const = 0;

 private:
  bool mirrored_;
};

/// A video file, which is decoded again only when it is asked for something.
class VideoFootage final : public Footage {
 public:
  VideoFootage(std::filesystem::path file, bool mirrored, int threads = 1,
               Progress progress = ignore_progress);

  [[nodiscard]] Mouths mouths(const TrackInfo& track) const override;
  [[nodiscard]] Eigen::MatrixXf cepstra(Milliseconds duration) const override;

 private:
  std::filesystem::path file_;
  int threads_;
  Progress progress_;
};

}  // namespace facetier
