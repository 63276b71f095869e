#include "core/training/predictor_training.h"

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/face/points68.h"
#include "core/media/crop.h"
#include "core/tracking/classic/coarse_points.h"
#include "core/training/drawn_hand.h"
#include "core/training/puppet.h"

namespace facetier {
namespace {

using namespace region;

/// Smaller than a tracked crop, to save memory.
constexpr int kSide = 144;

bool one_in(int times, cv::RNG& random) { return random.uniform(0, times) == 0; }
float normal(float deviation, cv::RNG& random) {
  return std::clamp(static_cast<float>(random.gaussian(1)), -2.3F, 2.3F) * deviation;
}

Act random_act(cv::RNG& random) {
  return {.head = {.yaw = normal(21, random), .pitch = normal(13, random)},
          .brow_raise = random.uniform(-0.04F, 0.08F),
          .lids_closed = one_in(3, random) ? random.uniform(0.F, 1.F) : 0,
          .mouth_opening = one_in(2, random) ? std::abs(normal(0.12F, random)) : 0,
          .mouth_width = random.uniform(0.72F, 1.12F)};
}

/// Smooth random values, with this many blotches across the picture.
cv::Mat3f blotches(cv::Size size, int across, float lowest, float highest, cv::RNG& random) {
  cv::Mat1f values(across, across);
  random.fill(values, cv::RNG::UNIFORM, lowest, highest);
  cv::resize(values, values, size);
  cv::Mat3f grey;
  cv::cvtColor(values, grey, cv::COLOR_GRAY2RGB);
  return grey;
}

cv::Point pixel(const Landmarks& face, int point) {
  return {cvFloor(face(0, point)), cvFloor(face(1, point))};
}

std::vector<cv::Point> outline(const Landmarks& face, Region part) {
  std::vector<cv::Point> corners(part.count);
  for (int i = 0; i < part.count; ++i) corners[i] = pixel(face, part[i]);
  return corners;
}

/// Studio portraits lack what footage has: backgrounds, fringes, glasses, teeth and hands.
void dress(cv::Mat3b& picture, const Landmarks& face, const Act& act, cv::RNG& random) {
  if (!one_in(4, random)) {
    std::vector<cv::Point> head;
    cv::convexHull(outline(face, {0, kLandmarkCount}), head);
    cv::Mat1b around(picture.size(), 255);
    cv::fillConvexPoly(around, head, 0);
    cv::polylines(around, head, true, 0, random.uniform(1, 12));
    // The neck stays.
    if (one_in(2, random))
      around.rowRange(std::min(pixel(face, kJaw[4]).y, around.rows), around.rows) = 0;
    if (one_in(4, random))
      around.rowRange(0, std::max(pixel(face, kNoseBridge[0]).y - random.uniform(8, 24), 0)) = 255;
    const float darkest = random.uniform(-40.F, 120.F);
    const float lightest = darkest + random.uniform(30.F, 200.F);
    cv::Mat3b background;
    blotches(picture.size(), random.uniform(2, 16), darkest, lightest, random)
        .convertTo(background, CV_8U);
    background.copyTo(picture, around);
  }
  if (act.mouth_opening > 0.03F && one_in(2, random)) {
    std::vector<cv::Point> teeth = outline(face, kInnerLips);
    const int height = random.uniform(2, 7);
    for (int i = 1; i < 10; ++i) teeth[i].y = std::min(teeth[i].y, teeth[20 - i].y + height);
    teeth.erase(teeth.begin() + 9, teeth.begin() + 12);
    cv::fillPoly(picture, std::vector{std::vector(teeth.begin() + 2, teeth.end() - 1)},
                 cv::Scalar::all(random.uniform(110, 230)), cv::LINE_AA);
  }
  if (one_in(5, random)) {
    const cv::Scalar frame = cv::Scalar::all(random.uniform(10, 130));
    const int thickness = random.uniform(1, 3);
    const int lens_height = random.uniform(8, 15);
    const cv::Point lens(random.uniform(5, 9), lens_height);
    const cv::Point shift(cvRound(0.15F * act.head.yaw), random.uniform(0, 6));
    for (const Side side : {kRight, kLeft}) {
      const cv::Point outer = pixel(face, eye(side)[0]);
      const cv::Point inner = pixel(face, eye(side)[8]);
      cv::ellipse(picture, (outer + inner) / 2 + shift,
                  {std::abs(outer.x - inner.x) / 2 + lens.x, lens.y}, 0, 0, 360, frame, thickness,
                  cv::LINE_AA);
    }
  }
  if (one_in(6, random)) {
    const cv::Vec3f skin = picture(pixel(face, kNoseBridge[1]));
    draw_hand(picture, {pixel(face, kJaw[random.uniform(0, kJaw.count)]), 128, skin}, random);
  }
}

/// Uneven light, and the blur and noise of small video.
void degrade(cv::Mat3b& crop, cv::RNG& random) {
  const float unevenness = random.uniform(0.F, 0.5F);
  cv::multiply(
      crop,
      blotches(crop.size(), random.uniform(2, 8), 0.85F - unevenness, 0.85F + unevenness, random),
      crop, 1, CV_8U);
  const int side = std::min(random.uniform(40, 200), kSide);
  cv::resize(crop, crop, {side, side}, 0, 0, cv::INTER_AREA);
  cv::Mat3s noise(crop.size());
  random.fill(noise, cv::RNG::NORMAL, cv::Scalar::all(0),
              cv::Scalar::all(random.uniform(0.F, 6.F)));
  cv::add(crop, noise, crop, {}, CV_8U);
  cv::resize(crop, crop, {kSide, kSide});
}

ShapeExample draw_example(const Puppet& puppet, std::span<const int> points, cv::RNG& random) {
  const Act act = random_act(random);
  cv::Mat3b picture = puppet.render(act);
  Landmarks face = puppet.landmarks(act);
  dress(picture, face, act, random);
  if (one_in(2, random)) {
    cv::flip(picture, picture, 1);
    face = mirrored(face);
    face.row(0).array() += Puppet::kSide;
  }

  // As far off as a detection is, or the box of the frame before.
  FaceBox box = box_of(face);
  box.centre += box.side * Eigen::Vector2f{normal(0.045F, random), normal(0.045F, random)};
  box.side *= std::exp(normal(0.06F, random));
  box.angle += normal(0.09F, random);
  // Faces also differ in build.
  Transform placement = image_from_crop(box, kClassicCropMargin, kSide);
  const Eigen::Vector2f stretch = normal(0.035F, random) * placement.linear().col(1);
  placement.linear().col(1) += stretch;
  placement.translation() -= kSide / 2.F * stretch;
  cv::Mat3b crop = resample(picture, placement, {kSide, kSide});
  degrade(crop, random);
  constexpr int kSquare = static_cast<int>(kSide / kClassicCropMargin);
  const Eigen::Matrix2Xf truth = face(Eigen::seqN(0, 2), points);
  return {predictor_picture(crop),
          {(kSide - kSquare) / 2, (kSide - kSquare) / 2, kSquare, kSquare},
          placement.inverse() * truth};
}

}  // namespace

std::vector<ShapeExample> draw_shape_examples(std::span<const std::filesystem::path> photographs,
                                              std::span<const int> points, int per_photograph,
                                              const Progress& progress) {
  std::vector<ShapeExample> examples(photographs.size() * per_photograph);
  for (size_t index = 0; index < photographs.size(); ++index) {
    const Puppet puppet(photographs[index]);
    for_each_index(per_photograph, [&](size_t drawing) {
      const size_t number = index * per_photograph + drawing;
      cv::RNG random(0x9E3779B97F4A7C15 * (number + 1));
      examples[number] = draw_example(puppet, points, random);
    });
    progress(static_cast<double>(index + 1) / static_cast<double>(photographs.size()));
  }
  return examples;
}

}  // namespace facetier
