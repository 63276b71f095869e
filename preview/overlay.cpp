#include "preview/overlay.h"

#include "core/face/head_fit.h"
#include "core/media/crop.h"
#include "preview/canvas.h"
#include "preview/redrawn_video.h"

namespace facetier {
namespace {

/// Smaller videos are enlarged, so that the drawing does not bury the face.
constexpr int kLeastHeight = 480;
constexpr int kMostWidth = 3840;

void draw_landmarks(Canvas& canvas, const Landmarks& landmarks, float width) {
  using namespace region;
  const cv::Vec3f green(80, 255, 120);
  const auto draw = [&](Region part, bool closed) {
    for (int i = closed ? 0 : 1; i < part.count; ++i) {
      canvas.line(landmarks.col(part[(i + part.count - 1) % part.count]).head<2>(),
                  landmarks.col(part[i]).head<2>(), green, width);
    }
  };
  for (const Side side : {kRight, kLeft}) {
    draw({brow(side)[0], 5}, false);
    draw({brow(side)[5], 5}, false);
    draw(eye(side), true);
    const Eigen::Vector2f pupil = landmarks.col(iris(side)[0]).head<2>();
    canvas.line(pupil, pupil, {255, 255, 255}, 3 * width);
  }
  for (const Region lips : {kOuterLips, kInnerLips}) draw(lips, true);
  for (const Region line : {kNoseBase, kJaw}) draw(line, false);
}

/// Red to the signer's left in the picture, yellow up, and blue where the face points.
void draw_axes(Canvas& canvas, const Eigen::Vector2f& origin, const HeadAngles& angles,
               float length, float width) {
  const Eigen::Matrix<float, 2, 3> axes = length * angles.rotation().topRows<2>();
  canvas.line(origin, origin + axes.col(0), {255, 70, 70}, width);
  canvas.line(origin, origin - axes.col(1), {255, 230, 60}, width);
  canvas.line(origin, origin - 2 * axes.col(2), {70, 150, 255}, width);
}

void draw_labels(Canvas& canvas, const SignerAnnotations& signer, Milliseconds time,
                 const FaceBox& usual, cv::Size size) {
  const int height = 2 * std::max(size.height / 60, 8);
  const int width = Canvas::label_width("mouth_action: unknown", height);
  const int beside = cvRound(usual.centre.x() + 0.9F * usual.side);
  cv::Point corner(std::max(std::min(beside, size.width - width), 0), height / 2);
  corner.y += canvas.label(signer.name, corner, height, {255, 255, 255}).height;
  for (const Tier& tier : signer.annotations.tiers) {
    if (const Event* event = tier.at(time)) {
      const float brightness = is_known(event->confidence) ? 255 : 160;
      corner.y +=
          canvas.label(tier.id + ": " + event->value, corner, height, cv::Vec3f::all(brightness))
              .height;
    }
  }
}

}  // namespace

void write_overlay(PendingFile& file, const std::filesystem::path& video, const Track& track,
                   std::span<const Person> people, std::span<const SignerAnnotations> signers,
                   const OverlayOptions& options, const Progress& progress) {
  const cv::Size original(track.info().image_width, track.info().image_height);
  // A strip of a picture is not blown up along with its height.
  const int zoom = std::clamp(kMostWidth / original.width, 1,
                              (kLeastHeight + original.height - 1) / original.height);
  const cv::Size size = even_size(original * zoom);
  const auto draw = [&](const TrackedFrame& tracked) {
    Frame picture = upright_copy(tracked.frame, size);
    const float scale = upright_scale(tracked.frame, size);
    Canvas canvas(picture);
    for (size_t i = 0; i < signers.size(); ++i) {
      if (const std::optional<Face>& face = tracked.faces[i]) {
        const float width = std::max(scale * face->box.side / 200, 1.F);
        const auto angle = [&](const char* id) {
          return signers[i].annotations.signal(id)[tracked.index];
        };
        const float sideways = options.mirrored ? -1 : 1;
        draw_landmarks(canvas, scale * face->landmarks, width);
        draw_axes(canvas, scale * face->landmarks.col(region::kNoseBridge[3]).head<2>(),
                  {sideways * angle("yaw"), angle("pitch"), sideways * angle("roll")},
                  0.3F * scale * face->box.side, 2 * width);
      }
      draw_labels(canvas, signers[i], picture.time,
                  {scale * people[i].box.centre, scale * people[i].box.side}, size);
    }
    return picture;
  };
  redraw_video(
      file, video, track, people,
      {.sound_from = video, .comment = std::string(kOverlayComment), .threads = options.threads},
      draw, progress);
}

}  // namespace facetier
