#include "core/mouthing/mouth_clip.h"

#include <deque>
#include <opencv2/core.hpp>

#include "core/face/lip_mesh.h"
#include "core/mouthing/activity.h"
#include "core/mouthing/cepstra.h"
#include "core/mouthing/footage.h"
#include "core/mouthing/lbp_top.h"
#include "core/mouthing/mouth_picture.h"
#include "core/profile/lip_model.h"

namespace facetier {
namespace {

using Eigen::Index;

/// Of faster video only some frames are read, so that cost and smoothness are alike at any rate.
constexpr Milliseconds kLeastInterval = 30;

/// Deltas reach this many steps each way. Lips are slower than the voice, and are seen less often.
constexpr Index reach_of(int stream) { return stream == kSound ? 2 : 8; }

Eigen::VectorXf lip_parameters(const LipModel& model, const LipReading& lips) {
  Eigen::VectorXf parameters(kAamShapeModes + kAamAppearanceModes);
  parameters << model.encode_shape(lips, kAamShapeModes),
      model.encode_appearance(lips, kAamAppearanceModes);
  return parameters.array().isFinite().select(parameters, 0);
}

/// None if the tracker did not give the lips.
std::optional<MouthFrame> read_frame(Face face, const ChannelLayout& layout,
                                     const Footage::Mouths& mouths, bool in_mirror, Methods methods,
                                     const LipModel* model) {
  if (!image_from_mouth(face.landmarks).matrix().allFinite()) return std::nullopt;
  MouthFrame frame{.picture = mouths ? mouths(face) : cv::Mat1b()};
  if (in_mirror) {
    if (mouths) cv::flip(std::exchange(frame.picture, {}), frame.picture, 1);
    face.landmarks = mirrored(face.landmarks);
  }
  if (methods[kDct]) frame.features[kDct] = mouth_cosines(frame.picture);
  if (methods[kActivity]) {
    const Transform mouth_from_image = image_from_mouth(face.landmarks).inverse();
    Eigen::Matrix2f corners;
    corners << mouth_from_image * face.landmarks.col(kLips[0]).head<2>(),
        mouth_from_image * face.landmarks.col(kLips[kLipColumns - 1]).head<2>();
    if (!corners.allFinite()) return std::nullopt;
    frame.features[kActivity] = dark_counts(dark_pixels(frame.picture), corners);
  }
  if (methods[kAam]) {
    std::optional<LipReading> lips = LipReading::of(face, layout);
    if (!lips) return std::nullopt;
    for (Index row = 0; in_mirror && row < lips->appearance.size(); row += 3 * kLipTextureWidth)
      Eigen::Matrix3Xf::Map(&lips->appearance[row], 3, kLipTextureWidth).rowwise().reverseInPlace();
    frame.features[kAam] = lip_parameters(*model, *lips);
  }
  return frame;
}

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

void for_each_clip(const Recording& recording, Methods methods, const LipModel* lips,
                   std::span<const TimeSpan> windows,
                   const std::function<void(size_t, MouthClip)>& visit) {
  if (windows.empty()) return;
  const Timeline& timeline = recording.timeline();
  const Footage& footage = *recording.footage;
  const Eigen::MatrixXf cepstra =
      methods[kSound] ? footage.cepstra(timeline.duration()) : Eigen::MatrixXf();
  const bool needs_pictures = methods[kActivity] || methods[kDct] || methods[kLbp];
  const Footage::Mouths mouths = needs_pictures ? footage.mouths() : nullptr;
  TrackCursor cursor(recording.track);

  std::deque<std::shared_ptr<const MouthFrame>> held;
  size_t next = 0;
  for (size_t i = 0; i < windows.size(); ++i) {
    const FrameRange wanted = timeline.frames(windows[i]);
    while (!held.empty() && held.front()->time < windows[i].start) held.pop_front();
    for (next = std::max(next, wanted.begin); next < wanted.end; ++next) {
      const Milliseconds time = (timeline.start(next) + timeline.end(next)) / 2;
      if (recording.seen.sight(FacePart::kMouth)[next] != Sight::kClear ||
          (!held.empty() && time - held.back()->time < kLeastInterval)) {
        continue;
      }
      std::optional<Face> face = cursor.face(next, recording.person);
      auto frame = face ? read_frame(*std::move(face), recording.track.info().layout, mouths,
                                     footage.mirrored(), methods, lips)
                        : std::nullopt;
      if (!frame) continue;
      frame->time = time;
      held.push_back(std::make_shared<const MouthFrame>(*std::move(frame)));
    }
    if (held.empty()) continue;
    const Index first = std::clamp<Index>(windows[i].start / kStep, 0, cepstra.cols());
    const Index end = std::clamp<Index>(windows[i].end / kStep, first, cepstra.cols());
    visit(i, MouthClip({held.begin(), held.end()}, cepstra.middleCols(first, end - first), first));
  }
}

}  // namespace facetier
