#include "mouthing/mouth_clip.h"

#include <opencv2/core.hpp>

#include "core/base/statistics.h"
#include "mouthing/activity.h"
#include "mouthing/cepstra.h"
#include "mouthing/lbp_top.h"
#include "mouthing/mouth_picture.h"

namespace facetier {
namespace {

using Eigen::Index;

/// Deltas reach this many steps each way. Lips are slower than the voice, and are seen less often.
constexpr Index reach_of(int stream) { return stream == kSound ? 2 : 8; }

}  // namespace

Index observation_size(int stream) {
  constexpr std::array<Index, kStreamCount> kSizes{kActivityRegions,
                                                   kAamShapeModes + kAamAppearanceModes,
                                                   kCosinesDown * kCosinesAcross, kCepstrumSize};
  return 3 * kSizes[stream];
}

MouthClip::MouthClip(std::vector<std::shared_ptr<const MouthFrame>> frames, Eigen::MatrixXf cepstra,
                     Index first_step)
    : frames_(std::move(frames)), cepstra_(std::move(cepstra)), first_step_(first_step) {
  for (int stream = 0; stream < kSound; ++stream) {
    means_[stream].setZero(frames_[0]->features[stream].size());
    for (const auto& frame : frames_)
      means_[stream] += frame->features[stream] / static_cast<float>(frames_.size());
  }
  if (cepstra_.size() == 0) return;
  means_[kSound] = cepstra_.rowwise().mean();
  const Series loudness(cepstra_.row(0).begin(), cepstra_.row(0).end());
  sound_range_ = quantile(loudness, 0.95F) - quantile(loudness, 0.1F);
}

MouthClip::Between MouthClip::frames_around(double time) const {
  const auto next = std::ranges::partition_point(
      frames_, [&](const auto& frame) { return static_cast<double>(frame->time) <= time; });
  if (next == frames_.begin()) return {**next, **next, 0};
  const MouthFrame& before = **std::prev(next);
  if (next == frames_.end()) return {before, before, 0};
  return {before, **next, static_cast<float>((time - before.time) / ((*next)->time - before.time))};
}

Eigen::MatrixXf MouthClip::resample(int stream, Index first, Index count) const {
  Eigen::MatrixXf values(means_[stream].size(), count);
  for (Index i = 0; i < count; ++i) {
    if (stream == kSound) {
      values.col(i) =
          cepstra_.col(std::clamp<Index>(first + i - first_step_, 0, cepstra_.cols() - 1));
    } else {
      const auto [before, after, share] = frames_around((first + i + 0.5) * kStep);
      values.col(i) = (1 - share) * before.features[stream] + share * after.features[stream];
    }
  }
  return values.colwise() - means_[stream];
}

Observations MouthClip::observe(TimeSpan span, Methods methods) const {
  const Index steps = (span.duration() + kStep / 2) / kStep;
  const Index count = std::max<Index>(steps, Hmms::kStates);
  const Index first = (span.start + kStep / 2) / kStep - (count - steps) / 2;
  Observations observations(kStreamCount);
  for (int stream = 0; stream < kStreamCount; ++stream) {
    if (!methods[stream]) continue;
    const Index reach = reach_of(stream);
    const Eigen::MatrixXf values = resample(stream, first - 2 * reach, count + 4 * reach);
    const auto shifted = [&](Index by) { return values.middleCols((2 + by) * reach, count); };
    observations[stream].resize(3 * values.rows(), count);
    observations[stream] << shifted(0), shifted(1) - shifted(-1),
        shifted(2) + shifted(-2) - 2 * shifted(0);
  }
  return observations;
}

Slices MouthClip::patterns(TimeSpan span) const {
  const auto picture_at = [&](float offset) {
    const auto [before, after, share] = frames_around(static_cast<double>(span.start) + offset);
    cv::Mat1b picture;
    cv::addWeighted(before.picture, 1 - share, after.picture, share, 0, picture);
    return picture;
  };
  return lbp_top(picture_at, span.duration());
}

void MouthClip::keep_only(std::span<const TimeSpan> spans) {
  const auto first = frames_.front();
  std::erase_if(frames_, [&](const auto& frame) {
    // The accelerations reach furthest, and are read between two frames.
    constexpr Milliseconds kReach = (2 * reach_of(kDct) + 5) * kStep;
    return frame != first && std::ranges::none_of(spans, [&](TimeSpan span) {
             return span.overlap({frame->time - kReach, frame->time + kReach}) > 0;
           });
  });
}

}  // namespace facetier
