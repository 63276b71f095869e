#include "core/training/hand_training.h"

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/media/crop.h"
#include "core/media/video_reader.h"
#include "core/tracking/face_mesh.h"
#include "core/tracking/face_search.h"
#include "core/tracking/hand_cover.h"
#include "core/tracking/mesh_model.h"
#include "core/training/drawn_hand.h"

namespace facetier {
namespace {

constexpr int kDrawingsPerFace = 6;
constexpr int kHiddenUnits = 64;
constexpr int kPasses = 8;
constexpr int kSide = FaceMesh::kCropSide;
constexpr int kFaceSide = static_cast<int>(kSide / FaceMesh::kCropMargin);

/// The face's own colour, varied, and now and then as pale as a palm.
cv::Vec3f hand_colour(const cv::Mat3b& crop, cv::RNG& random) {
  const cv::Scalar cheeks = cv::mean(crop({kSide / 2 - 32, kSide / 2 - 8, 64, 14}));
  const cv::Vec3f palm = cv::Vec3f(225, 175, 150) * random.uniform(0.6F, 1.F);
  const float paleness = random.uniform(0, 4) == 0 ? 0.4F : 0;
  const float light = random.uniform(0.75F, 1.2F);
  cv::Vec3f colour;
  for (int i = 0; i < 3; ++i) {
    colour[i] = std::lerp(static_cast<float>(cheeks[i]) * light * random.uniform(0.95F, 1.05F),
                          palm[i], paleness);
  }
  return colour;
}

cv::Point2f hand_target(const Eigen::Matrix2Xf& points, cv::RNG& random) {
  constexpr std::array<Region, 4> kAims{
      region::kOuterLips, region::kOuterLips, Region{0, region::eye(kLeft).end()},
      Region{region::kNoseBridge.first, kLandmarkCount - region::kNoseBridge.first}};
  const Region aim = kAims[random.uniform(0, static_cast<int>(kAims.size()))];
  const Eigen::Vector2f point = points.col(aim[random.uniform(0, aim.count)]);
  return cv::Point2d{point.x() + random.gaussian(8), point.y() + random.gaussian(8)};
}

/// Video is smaller and darker than photographs are.
void degrade(cv::Mat3b& crop, cv::RNG& random) {
  if (const int side = random.uniform(44, 260); side < kSide) {
    cv::resize(crop, crop, {side, side}, 0, 0, cv::INTER_AREA);
    cv::resize(crop, crop, {kSide, kSide});
  }
  crop *= random.uniform(0.35, 1.2);
}

}  // namespace

Perceptron train_hand_model(std::span<const std::filesystem::path> photographs) {
  const FaceMesh mesh;
  struct Drawing {
    Eigen::MatrixXf cells;
    Eigen::MatrixXf targets;
  };
  std::vector<Drawing> drawings(photographs.size() * kDrawingsPerFace);
  for_each_index(photographs.size(), [&](size_t index) {
    const Frame picture = read_picture(photographs[index]);
    const std::optional<Face> face = find_face(mesh_model(), picture);
    if (!face) return;
    const Transform placement = image_from_crop(face->box, FaceMesh::kCropMargin, kSide);
    const cv::Mat3b bare = crop_rgb(picture, placement, {kSide, kSide});
    const Eigen::Matrix2Xf points = placement.inverse() * face->landmarks.topRows<2>();
    cv::RNG random(0x9E3779B97F4A7C15 * (index + 1));
    for (Drawing& drawing :
         std::span(drawings).subspan(index * kDrawingsPerFace, kDrawingsPerFace)) {
      cv::Mat3b crop = bare.clone();
      cv::Mat1f cover(crop.size(), 0.F);
      if (random.uniform(0, 4) > 0) {
        cover = draw_hand(crop, {hand_target(points, random), kFaceSide, hand_colour(bare, random)},
                          random);
      }
      degrade(crop, random);
      constexpr int kMargin = (kSide - kFaceSide) / 2;
      drawing = {mesh.cells(crop),
                 HandCover::targets(cover({kMargin, kMargin, kFaceSide, kFaceSide}))};
    }
  });
  std::erase_if(drawings, [](const Drawing& drawing) { return drawing.cells.size() == 0; });
  if (drawings.empty()) throw std::invalid_argument("no face was found in any of the photographs");

  const Eigen::Index each = drawings[0].cells.cols();
  Eigen::MatrixXf cells(drawings[0].cells.rows(), each * std::ssize(drawings));
  Eigen::MatrixXf targets(drawings[0].targets.rows(), cells.cols());
  for (Eigen::Index i = 0; i < std::ssize(drawings); ++i) {
    cells.middleCols(i * each, each) = drawings[i].cells;
    targets.middleCols(i * each, each) = std::exchange(drawings[i], {}).targets;
  }
  return Perceptron::fit(cells, targets, kHiddenUnits, kPasses);
}

}  // namespace facetier
