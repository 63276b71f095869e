#include "mouthing/clip_reader.h"

#include <deque>
#include <opencv2/core.hpp>

#include "core/base/parallel.h"
#include "core/face/lip_mesh.h"
#include "core/profile/lip_model.h"
#include "mouthing/activity.h"
#include "mouthing/cepstra.h"
#include "mouthing/mouth_picture.h"

namespace facetier {
namespace {

using Eigen::Index;

/// Of faster video only some frames are read, so that cost and smoothness are alike at any rate.
constexpr Milliseconds kLeastInterval = 30;

Eigen::VectorXf lip_parameters(const LipModel& model, const LipReading& lips) {
  Eigen::VectorXf parameters(kAamShapeModes + kAamAppearanceModes);
  parameters << model.encode_shape(lips, kAamShapeModes),
      model.encode_appearance(lips, kAamAppearanceModes);
  return parameters.array().isFinite().select(parameters, 0);
}

/// None if the tracker did not give the lips.
std::optional<MouthFrame> read_frame(Face face, const StreamLayout& layout,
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
  if (!methods[kLbp]) frame.picture.release();
  return frame;
}

}  // namespace

void ClipReader::for_each(std::span<const TimeSpan> windows,
                          const std::function<void(size_t, MouthClip)>& visit) const {
  if (windows.empty()) return;
  const Timeline& timeline = seen.timeline;
  const Eigen::MatrixXf cepstra =
      methods[kSound] ? footage.cepstra(timeline.duration()) : Eigen::MatrixXf();
  const bool needs_pictures = methods[kActivity] || methods[kDct] || methods[kLbp];
  const Footage::Mouths mouths = needs_pictures ? footage.mouths(track.info()) : nullptr;
  TrackCursor cursor(track);

  std::deque<std::shared_ptr<const MouthFrame>> held;
  size_t next = 0;
  struct Window {
    size_t number = 0;
    std::vector<std::shared_ptr<const MouthFrame>> frames;
  };
  size_t taken = 0;
  const auto read = [&](Window& window) {
    if (taken == windows.size()) return false;
    const size_t i = window.number = taken++;
    const FrameRange wanted = timeline.frames(windows[i]);
    while (!held.empty() && held.front()->time < windows[i].start) held.pop_front();
    for (next = std::max(next, wanted.begin); next < wanted.end; ++next) {
      const Milliseconds time = (timeline.start(next) + timeline.end(next)) / 2;
      if (seen.sight(FacePart::kMouth)[next] != Sight::kClear ||
          (!held.empty() && time - held.back()->time < kLeastInterval)) {
        continue;
      }
      std::optional<Face> face = cursor.face(next, person);
      auto frame = face ? read_frame(*std::move(face), track.info().layout, mouths,
                                     footage.mirrored(), methods, lips)
                        : std::nullopt;
      if (!frame) continue;
      frame->time = time;
      held.push_back(std::make_shared<const MouthFrame>(*std::move(frame)));
    }
    window.frames.assign(held.begin(), held.end());
    return true;
  };
  const auto give = [&](Window& window) {
    if (window.frames.empty()) return;
    const TimeSpan span = windows[window.number];
    const Index first = std::clamp<Index>(span.start / kStep, 0, cepstra.cols());
    const Index end = std::clamp<Index>(span.end / kStep, first, cepstra.cols());
    visit(window.number,
          MouthClip(std::move(window.frames), cepstra.middleCols(first, end - first), first));
  };
  run_pipeline<Window>(thread_count(), read, {{Flow::kSideBySide, give}});
}

}  // namespace facetier
