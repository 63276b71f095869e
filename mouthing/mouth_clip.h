#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>

#include "core/timeline/series.h"
#include "models/hmm.h"
#include "models/neighbours.h"
#include "mouthing/methods.h"

namespace facetier {

/// A longer span is not taken for a word.
inline constexpr Milliseconds kLongestWord = 3000;
/// A word is judged against this much of what comes before and after it.
inline constexpr Milliseconds kWordContext = 1500;

inline TimeSpan with_context(TimeSpan span) {
  return {span.start - kWordContext, span.end + kWordContext};
}

inline constexpr int kAamShapeModes = 8;
inline constexpr int kAamAppearanceModes = 24;

/// The rows of a stream's observations.
Eigen::Index observation_size(int stream);

/// One clear look at the mouth.
struct MouthFrame {
  /// The middle of its time on show.
  Milliseconds time = 0;
  cv::Mat1b picture;
  /// For the streams that are seen; empty for one that was not asked for.
  std::array<Eigen::VectorXf, kSound> features;
};

/// Some seconds of one signer's mouth and voice. Times are the recording's.
class MouthClip {
 public:
  /// From one frame or more, and the cepstra from the step `first_step` on, which may be empty.
  MouthClip(std::vector<std::shared_ptr<const MouthFrame>> frames, Eigen::MatrixXf cepstra,
            Eigen::Index first_step);

  /// Features at 100 Hz, less their mean over the clip, with their deltas and accelerations. A span
  /// of fewer steps than a model has states is widened.
  [[nodiscard]] Observations observe(TimeSpan span, Methods methods) const;
  [[nodiscard]] Slices patterns(TimeSpan span) const;

  /// Lets go of the frames that observing these spans does not need.
  void keep_only(std::span<const TimeSpan> spans);
  /// Decibels between the quiet and the loud moments; 0 without sound.
  [[nodiscard]] float sound_range() const { return sound_range_; }

 private:
  struct Between {
    const MouthFrame& before;
    const MouthFrame& after;
    float share;
  };
  [[nodiscard]] Between frames_around(double time) const;
  [[nodiscard]] Eigen::MatrixXf resample(int stream, Eigen::Index first, Eigen::Index count) const;

  std::vector<std::shared_ptr<const MouthFrame>> frames_;
  Eigen::MatrixXf cepstra_;
  Eigen::Index first_step_;
  std::array<Eigen::VectorXf, kStreamCount> means_;
  float sound_range_ = 0;
};

}  // namespace facetier
