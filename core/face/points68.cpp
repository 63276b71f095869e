#include "core/face/points68.h"

#include <span>

#include "core/base/statistics.h"
#include "core/face/head_fit.h"

namespace facetier {
namespace {

/// Spreads `count` landmarks evenly along a line through the listed points, from its start to its
/// end. They continue round to the start of the region.
void trace(const Points68& points, std::initializer_list<int> through, Region region, int first,
           int count, Landmarks& landmarks) {
  const std::span line(through);
  for (int i = 0; i < count; ++i) {
    const float along =
        static_cast<float>(i * (std::ssize(line) - 1)) / static_cast<float>(count - 1);
    const size_t before = std::min(static_cast<size_t>(along), line.size() - 2);
    const float share = along - static_cast<float>(before);
    landmarks.col(region[(first + i) % region.count]) =
        (1 - share) * points.col(line[before]) + share * points.col(line[before + 1]);
  }
}

}  // namespace

Landmarks from_68_points(const Points68& points) {
  using namespace region;
  Landmarks landmarks = Landmarks::Constant(kUnknown);
  const auto outline = [&](Region part, std::initializer_list<int> lower,
                           std::initializer_list<int> upper) {
    trace(points, lower, part, 0, part.count / 2 + 1, landmarks);
    trace(points, upper, part, part.count / 2, part.count / 2 + 1, landmarks);
  };
  // A brow is a single line, which stands for both its edges.
  for (const int edge : {0, 5}) {
    trace(points, {17, 18, 19, 20, 21}, brow(kRight), edge, 5, landmarks);
    trace(points, {26, 25, 24, 23, 22}, brow(kLeft), edge, 5, landmarks);
  }
  outline(eye(kRight), {36, 41, 40, 39}, {39, 38, 37, 36});
  outline(eye(kLeft), {45, 46, 47, 42}, {42, 43, 44, 45});
  outline(kOuterLips, {48, 59, 58, 57, 56, 55, 54}, {54, 53, 52, 51, 50, 49, 48});
  outline(kInnerLips, {60, 67, 66, 65, 64}, {64, 63, 62, 61, 60});
  landmarks.middleCols<kNoseBridge.count>(kNoseBridge.first) =
      points.middleCols<kNoseBridge.count>(27);
  landmarks.middleCols<kNoseBase.count>(kNoseBase.first) = points.middleCols<kNoseBase.count>(31);
  landmarks.middleCols<kJaw.count>(kJaw.first) = points.leftCols<kJaw.count>();
  return landmarks;
}

FaceBox box_of(const Landmarks& landmarks) {
  constexpr float kSideInEyeSpans = 2;
  const Eigen::Vector3f middle(0, 0.25F, 0);
  const HeadFit fit = fit_head(landmarks);
  return {.centre = (fit.origin + fit.scale * fit.rotation * middle).head<2>(),
          .side = kSideInEyeSpans * fit.scale,
          .angle = std::atan2(fit.rotation(1, 0), fit.rotation(0, 0))};
}

}  // namespace facetier
