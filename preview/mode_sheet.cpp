#include "preview/mode_sheet.h"

#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "core/face/lip_mesh.h"
#include "core/media/crop.h"
#include "core/profile/lip_model.h"
#include "preview/canvas.h"

namespace facetier {
namespace {

constexpr int kRows = 4;
constexpr int kSteps = 3;
constexpr int kCellSide = 200;
constexpr int kLabelHeight = 20;
constexpr float kPixelsPerEyeSpan = 220;

/// Calls `draw(parameters, cell, caption)` for each cell of one half of the sheet.
template <class Draw>
void for_each_cell(const Modes& modes, std::string_view kind, int first_column, Draw draw) {
  for (int row = 0; row < std::min<Eigen::Index>(kRows, modes.count()); ++row) {
    for (int step = 0; step < kSteps; ++step) {
      const float deviations = Modes::kLimit * static_cast<float>(step - 1);
      draw(
          deviations * Eigen::VectorXf::Unit(modes.count(), row),
          cv::Rect((first_column + step) * kCellSide, row * kCellSide, kCellSide, kCellSide),
          step == 1 ? fmt::format("lip_{}_{}", kind, row + 1) : fmt::format("{:+} SD", deviations));
    }
  }
}

}  // namespace

cv::Mat3b draw_modes(const LipModel& model) {
  const auto in_cell = [&](const Eigen::VectorXf& parameters) -> Eigen::Matrix2Xf {
    return kPixelsPerEyeSpan * model.outlines(parameters).array() + kCellSide / 2.F;
  };
  cv::Mat3b sheet(kRows * kCellSide, 2 * kSteps * kCellSide, cv::Vec3b::zeros());
  std::vector<std::pair<std::string, cv::Point>> captions;
  if (model.appearance) {
    const Eigen::Matrix2Xf mean_shape = in_cell(Eigen::VectorXf::Zero(model.shape.count()));
    // The model holds no light of its own.
    const Eigen::Vector3f light(165, 105, 100);
    for_each_cell(
        *model.appearance, "appearance", kSteps,
        [&](const Eigen::VectorXf& parameters, cv::Rect cell, const std::string& caption) {
          draw_lip_texture(model.texture(parameters, light), mean_shape, cell.size())
              .convertTo(sheet(cell), CV_8U);
          captions.emplace_back(caption, cell.tl());
        });
  }

  Frame frame = frame_from_rgb(sheet);
  Canvas canvas(frame);
  const cv::Vec3f white = cv::Vec3f::all(255);
  for_each_cell(model.shape, "shape", 0,
                [&](const Eigen::VectorXf& parameters, cv::Rect cell, const std::string& caption) {
                  const Eigen::Matrix2Xf points =
                      in_cell(parameters).colwise() + Eigen::Vector2f(cell.x, cell.y);
                  for (int i = 0; i < points.cols(); ++i) {
                    const int next = i - i % kOutlinePoints + (i + 1) % kOutlinePoints;
                    canvas.line(points.col(i), points.col(next), white, 1);
                  }
                  captions.emplace_back(caption, cell.tl());
                });
  for (const auto& [caption, corner] : captions) {
    const int indent = (kCellSide - Canvas::label_width(caption, kLabelHeight)) / 2;
    canvas.label(caption, corner + cv::Point(indent, 0), kLabelHeight, white);
  }
  return to_rgb(frame);
}

}  // namespace facetier
