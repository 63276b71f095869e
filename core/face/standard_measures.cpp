#include "core/face/standard_measures.h"

#include "core/face/streams.h"

namespace facetier {
namespace {

using namespace region;
using Points = std::initializer_list<int>;
using View = const FaceView&;

// Mean positions on the upright face, with y turned to point up.
float mean(View view, int axis, Region region, Points points) {
  float sum = 0;
  for (const int point : points) sum += view.upright(axis, region[point]);
  return sum / static_cast<float>(points.size());
}
float x(View view, Region region, Points points) { return mean(view, 0, region, points); }
float y(View view, Region region, Points points) { return -mean(view, 1, region, points); }

float eye_line(View view, Side side) { return y(view, eye(side), {0, 8}); }

template <Side kSide>
float inner_brow(View view) {
  return y(view, brow(kSide), {2, 3, 4, 7, 8, 9}) - eye_line(view, kSide);
}

template <Side kSide>
float outer_brow(View view) {
  return y(view, brow(kSide), {0, 1, 2, 5, 6, 7}) - eye_line(view, kSide);
}

float brow_gap(View view) { return x(view, brow(kLeft), {4, 9}) - x(view, brow(kRight), {4, 9}); }

template <Side kSide>
float eye_opening(View view) {
  return y(view, eye(kSide), {11, 12, 13}) - y(view, eye(kSide), {3, 4, 5});
}

float lower_lid(View view, Side side) {
  return y(view, eye(side), {3, 4, 5}) - eye_line(view, side);
}
float iris_x(View view, Side side) { return x(view, iris(side), {0}) - x(view, eye(side), {0, 8}); }
float iris_y(View view, Side side) { return y(view, iris(side), {0}) - eye_line(view, side); }

template <float (*kOfOne)(View, Side)>
float both_eyes(View view) {
  return kOfOne(view, kRight) / 2 + kOfOne(view, kLeft) / 2;
}

float height(View view, Region lips) {
  return y(view, lips, {14, 15, 16}) - y(view, lips, {4, 5, 6});
}
float mouth_opening(View view) { return height(view, kInnerLips); }
float lip_thickness(View view) { return height(view, kOuterLips) - height(view, kInnerLips); }
float mouth_width(View view) { return x(view, kOuterLips, {10}) - x(view, kOuterLips, {0}); }
float mouth_corners(View view) { return y(view, kOuterLips, {0, 10}) - y(view, kNoseBase, {2}); }

/// In logarithms, where contrast does not depend on the strength of the light.
Eigen::Array<float, stream::kStripLength, 1> strip(View view, size_t number) {
  const auto shading = view.track.layout.read(view.face, stream::kShading);
  return (Eigen::Array<std::uint8_t, stream::kStripLength, 1>::Map(
              &shading[number * stream::kStripLength])
              .cast<float>() +
          8)
      .log();
}

template <size_t kStrip>
float ripple(View view) {
  const auto shades = strip(view, kStrip);
  const auto from = [&](int first) {
    return shades.template segment<stream::kStripLength - 4>(first);
  };
  return (2 * from(2) - from(0) - from(4)).abs().mean();
}

float lip_shadow(View view) {
  const auto lips = strip(view, 2);
  return (lips.segment<3>(1).mean() + lips.segment<3>(12).mean()) / 2 - lips.segment<6>(5).mean();
}

float cover(View view, Region part) {
  const Eigen::AlignedBox2f picture(
      Eigen::Vector2f::Zero(), Eigen::Vector2f(view.track.image_width, view.track.image_height));
  const Eigen::Vector3f centre = points_of(view.face.landmarks, part).rowwise().mean();
  const bool outside = view.track.image_width > 0 && !picture.contains(centre.head<2>());
  return outside ? kUnknown : view.cover.segment(part.first, part.count).mean();
}

/// One covered brow is enough to mislead the mesh about both.
float brows_cover(View view) {
  const float right = cover(view, brow(kRight));
  const float left = cover(view, brow(kLeft));
  return (right + left) / 2 + std::abs(right - left) / 4;
}

float mouth_cover(View view) {
  return cover(view, {kOuterLips.first, kOuterLips.count + kInnerLips.count});
}

std::vector<FaceMeasure> register_all() {
  using enum FacePart;
  std::vector<FaceMeasure> all;
  const auto add = [&](Measure name, std::optional<FacePart> part, auto read) -> FaceMeasure& {
    return all.emplace_back(FaceMeasure{std::string(name), part, read});
  };
  add(kYaw, kHead, [](View view) { return view.angles.yaw; }).sideways = true;
  add(kPitch, kHead, [](View view) { return view.angles.pitch; });
  add(kRoll, kHead, [](View view) { return view.angles.roll; }).sideways = true;
  add(kHeadX, kHead, [](View view) { return view.fit.origin.x(); }).sideways = true;
  add(kHeadY, kHead, [](View view) { return view.fit.origin.y(); });
  add(kEyeSpan, kHead, [](View view) { return view.fit.scale; });

  add(kBrowInnerRight, kBrows, inner_brow<kRight>).left_twin = kBrowInnerLeft;
  add(kBrowInnerLeft, kBrows, inner_brow<kLeft>);
  add(kBrowOuterRight, kBrows, outer_brow<kRight>).left_twin = kBrowOuterLeft;
  add(kBrowOuterLeft, kBrows, outer_brow<kLeft>);
  add(kBrowGap, kBrows, brow_gap);
  add(kForeheadLines, kBrows, ripple<0>).streams = {stream::kShading};
  add(kBrowFurrow, kBrows, ripple<1>).streams = {stream::kShading};

  add(kEyeOpeningRight, kRightEye, eye_opening<kRight>).left_twin = kEyeOpeningLeft;
  add(kEyeOpeningLeft, kLeftEye, eye_opening<kLeft>);
  add(kLowerLid, kEyes, both_eyes<lower_lid>);
  add(kIrisX, kEyes, both_eyes<iris_x>).sideways = true;
  add(kIrisY, kEyes, both_eyes<iris_y>);

  add(kMouthOpening, kMouth, mouth_opening);
  add(kMouthWidth, kMouth, mouth_width);
  add(kLipThickness, kMouth, lip_thickness);
  add(kMouthCorners, kMouth, mouth_corners);
  add(kLipShadow, kMouth, lip_shadow).streams = {stream::kShading};

  add(kConfidence, {}, [](View view) { return view.face.confidence; });
  // One face cannot tell it.
  add(kTremor, {}, [](View /*view*/) { return 0.F; });
  add(kPictureChange, {}, [](View view) { return picture_change(view.track.layout, view.face); });
  add(kEyeShade, {}, [](View view) { return eye_shade(view.track.layout, view.face); });
  add(kCoverHead, {}, [](View view) { return view.cover.mean(); });
  add(kCoverBrows, {}, brows_cover);
  add(kCoverRightEye, {}, [](View view) { return cover(view, eye(kRight)); }).left_twin =
      kCoverLeftEye;
  add(kCoverLeftEye, {}, [](View view) { return cover(view, eye(kLeft)); });
  add(kCoverMouth, {}, mouth_cover);
  return all;
}

}  // namespace

const std::vector<FaceMeasure>& standard_measures() {
  static const std::vector<FaceMeasure> all = register_all();
  return all;
}

}  // namespace facetier
