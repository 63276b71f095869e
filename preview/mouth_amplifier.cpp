#include "preview/mouth_amplifier.h"

#include <opencv2/imgproc.hpp>

#include "core/face/lip_mesh.h"
#include "core/profile/lip_parameters.h"
#include "preview/lip_motion.h"

namespace facetier {
namespace {

/// From no effect to the whole of it.
constexpr float kFadeMilliseconds = 120;
/// The change in a pixel levels off toward this, so that teeth do not burn out.
constexpr float kMostChange = 40;

/// 1 up to `from`, and 0 from `to` on.
float falling(float value, float from, float to) {
  return std::clamp((to - value) / (to - from), 0.F, 1.F);
}

Series find_strength(const Observation& seen) {
  const Timeline& timeline = seen.timeline;
  const Series& cover = seen.measures[kCoverMouth];
  // A beard looks a little like a hand throughout.
  const float usual = quantile(cover, 0.4F);
  Series strength(timeline.size());
  for (size_t i = 0; i < strength.size(); ++i) {
    if (seen.sight(FacePart::kMouth)[i] != Sight::kClear) continue;
    strength[i] =
        falling(cover[i] - usual, 0.1F, 0.22F) * falling(std::abs(seen.measures[kYaw][i]), 40, 55);
  }
  const auto fade = [&](size_t frame, size_t neighbour) {
    const auto apart =
        static_cast<float>(std::abs(timeline.start(frame) - timeline.start(neighbour)));
    strength[frame] = std::min(strength[frame], strength[neighbour] + apart / kFadeMilliseconds);
  };
  for (size_t i = 1; i < strength.size(); ++i) fade(i, i - 1);
  for (size_t i = strength.size(); i-- > 1;) fade(i - 1, i);
  return strength;
}

/// The paper's equation 5 blends a synthesised mouth into the picture through a soft mask. Here the
/// synthesis keeps all that the model misses of the real mouth, so the blend comes down to adding
/// the masked difference between two syntheses. This is that difference, as Y, U and V textures.
std::array<cv::Mat1f, 3> appearance_change(const LipModel& model, const LipReading& lips,
                                           float gain, const ColourEncoding& colour) {
  const Eigen::VectorXf parameters = model.encode_appearance(lips, model.appearance->count());
  const cv::Mat3f amplified = model.texture(gain * parameters, lips.light);
  const cv::Mat3f plain = model.texture(parameters, lips.light);
  const cv::Matx33f yuv_from_rgb = colour.yuv_from_rgb().get_minor<3, 3>(0, 0);
  const auto inside = [](int at, int size) {
    return std::min(static_cast<float>(std::min(at, size - 1 - at)) / 2, 1.F);
  };

  std::array<cv::Mat1f, 3> change;
  for (cv::Mat1f& plane : change) plane.create(plain.size());
  for (int y = 0; y < plain.rows; ++y) {
    for (int x = 0; x < plain.cols; ++x) {
      const cv::Vec3f step = yuv_from_rgb * (amplified(y, x) - plain(y, x));
      const float share = inside(y, plain.rows) * inside(x, plain.cols) /
                          std::sqrt(1 + step.dot(step) / (kMostChange * kMostChange));
      for (int plane = 0; plane < 3; ++plane) change[plane](y, x) = share * step[plane];
    }
  }
  return change;
}

/// Warps the lips and the skin around them, and adds `change` to the lips unless it is empty.
void redraw(cv::Mat1b& plane, const Transform& plane_from_image, const LipMotion& motion,
            const cv::Mat1f& change) {
  static const std::vector<Triangle> triangles = lip_triangles(3);
  Eigen::Matrix2Xf from = plane_from_image * motion.from;
  const auto corner = [&](const Eigen::Vector2f& point, int margin) {
    return cv::Point(cvFloor(point.x()) + margin, cvFloor(point.y()) + margin);
  };
  const cv::Rect area =
      cv::Rect(corner(from.rowwise().minCoeff(), -2), corner(from.rowwise().maxCoeff(), 3)) &
      cv::Rect({}, plane.size());
  if (area.empty()) return;
  const Eigen::Vector2f origin(area.x, area.y);
  from.colwise() -= origin;
  const Eigen::Matrix2Xf to = (plane_from_image * motion.to).colwise() - origin;

  cv::Mat2f map(area.size());
  for (int y = 0; y < map.rows; ++y) {
    for (int x = 0; x < map.cols; ++x) map(y, x) = {static_cast<float>(x), static_cast<float>(y)};
  }
  draw_warp(map, triangles, lip_grid(to), lip_grid(from));
  cv::Mat1b face = plane(area);
  cv::remap(face.clone(), face, map, {}, cv::INTER_CUBIC, cv::BORDER_REPLICATE);
  if (change.empty()) return;

  Eigen::Matrix2Xf lips = to.rightCols<kLips.count>();
  const cv::Rect mouth =
      cv::Rect(corner(lips.rowwise().minCoeff(), 0), corner(lips.rowwise().maxCoeff(), 1)) &
      cv::Rect({}, face.size());
  if (mouth.empty()) return;
  lips.colwise() -= Eigen::Vector2f(mouth.x, mouth.y);
  cv::add(face(mouth), draw_lip_texture(change, lips, mouth.size()), face(mouth), {}, CV_8U);
}

}  // namespace

MouthAmplifier::MouthAmplifier(const Track& track, const Person& person, const Observation& seen,
                               std::shared_ptr<const LipModel> model)
    : layout_(track.info().layout),
      model_(std::move(model)),
      shape_(LipParameters(model_.get(), track, person, seen, model_ ? model_->shape.count() : 0, 0)
                 .shape),
      strength_(model_ ? find_strength(seen) : Series(seen.timeline.size())) {}

void MouthAmplifier::set_prominence(Series opening, Series width) {
  opening_gains_ = std::move(opening);
  width_gains_ = std::move(width);
}

void MouthAmplifier::apply(Frame& picture, const Transform& picture_from_image, const Face& face,
                           Gains gains) const {
  const float strength = strength_[face.frame];
  const std::optional<LipReading> lips =
      strength > 0 ? LipReading::of(face, layout_) : std::nullopt;
  if (!lips) return;

  LipStretch stretch;
  if (gains.prominence) {
    stretch = {std::lerp(1.F, opening_gains_[face.frame], strength),
               std::lerp(1.F, width_gains_[face.frame], strength)};
  }
  Eigen::VectorXf parameters(shape_.size());
  std::ranges::transform(shape_, parameters.data(),
                         [&](const Series& mode) { return mode[face.frame]; });
  const LipMotion motion(face.landmarks, lips->head,
                         model_->outlines(parameters) - model_->outlines(0 * parameters),
                         std::lerp(1.F, gains.shape, strength), stretch);
  std::array<cv::Mat1f, 3> change;
  if (model_->appearance && lips->appearance.size() > 0) {
    change = appearance_change(*model_, *lips, std::lerp(1.F, gains.appearance, strength),
                               picture.colour);
  }
  for (int plane = 0; plane < 3; ++plane) {
    redraw(picture.planes[plane], Eigen::Scaling(plane == 0 ? 1 : 0.5F) * picture_from_image,
           motion, change[plane]);
  }
}

}  // namespace facetier
