#include "core/tracking/hand_cover.h"

#include <opencv2/imgproc.hpp>

#include "core/base/json.h"
#include "core/face/streams.h"
#include "core/media/crop.h"
#include "core/tracking/face_mesh.h"

namespace facetier {
namespace {

constexpr JsonFormat kFormat{"facetier hand model", 1};
constexpr int kSide = stream::kHandCoverSide;
static_assert(kSide == 2 * FaceMesh::kCellsAcross);

/// Calls `visit(map pixel, quarter, cell)` for the whole map.
template <class Visit>
void for_each_quarter(Visit visit) {
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      visit(cv::Point(x, y), 2 * (y % 2) + x % 2, y / 2 * FaceMesh::kCellsAcross + x / 2);
    }
  }
}

}  // namespace

HandCover::HandCover(const std::filesystem::path& model)
    : perceptron_(kFormat.read(model, [](const Json& json) { return json.get<Perceptron>(); })) {}

cv::Mat1b HandCover::find(const Eigen::MatrixXf& cells, const FaceBox& seen,
                          const FaceBox& wanted) const {
  const Eigen::MatrixXf quarters = perceptron_.evaluate(cells);
  cv::Mat1b map(kSide, kSide);
  for_each_quarter([&](cv::Point pixel, int quarter, int cell) {
    map(pixel) = cv::saturate_cast<uchar>(255 * quarters(quarter, cell));
  });
  return resample(map,
                  image_from_crop(seen, 1, kSide).inverse() * image_from_crop(wanted, 1, kSide),
                  map.size());
}

std::string HandCover::model_text(const Perceptron& perceptron) {
  return kFormat.write(perceptron);
}

Eigen::MatrixXf HandCover::targets(const cv::Mat1f& cover) {
  cv::Mat1f map;
  cv::resize(cover, map, {kSide, kSide}, 0, 0, cv::INTER_AREA);
  Eigen::MatrixXf quarters(4, map.total() / 4);
  for_each_quarter(
      [&](cv::Point pixel, int quarter, int cell) { quarters(quarter, cell) = map(pixel); });
  return quarters;
}

}  // namespace facetier
