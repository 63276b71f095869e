#include "core/face/patch.h"

#include <opencv2/core.hpp>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/face/head_fit.h"
#include "core/media/crop.h"

namespace facetier {
namespace {

/// A rectangle on the reference face, in eye spans.
struct Area {
  std::string_view name;
  FacePart part;
  float x;
  float y;
  float width;
  float height;
};

// A right region is followed by its left one.
constexpr std::array<Area, 15> kAreas{{
    {"face", FacePart::kHead, 0, 0.3F, 1.7F, 2},
    {"forehead", FacePart::kBrows, 0, -0.45F, 0.9F, 0.35F},
    {"brows", FacePart::kBrows, 0, -0.22F, 1.3F, 0.4F},
    {"right_brow", FacePart::kBrows, -0.35F, -0.22F, 0.6F, 0.4F},
    {"left_brow", FacePart::kBrows, 0.35F, -0.22F, 0.6F, 0.4F},
    {"eyes", FacePart::kEyes, 0, -0.08F, 1.35F, 0.7F},
    {"right_eye", FacePart::kRightEye, -0.35F, 0, 0.48F, 0.32F},
    {"left_eye", FacePart::kLeftEye, 0.35F, 0, 0.48F, 0.32F},
    {"nose", FacePart::kHead, 0, 0.26F, 0.55F, 0.6F},
    {"cheeks", FacePart::kMouth, 0, 0.55F, 1.5F, 0.6F},
    {"right_cheek", FacePart::kMouth, -0.47F, 0.52F, 0.4F, 0.5F},
    {"left_cheek", FacePart::kMouth, 0.47F, 0.52F, 0.4F, 0.5F},
    {"mouth", FacePart::kMouth, 0, 0.8F, 0.9F, 0.65F},
    {"chin", FacePart::kMouth, 0, 1.17F, 0.7F, 0.4F},
    {"lower_face", FacePart::kMouth, 0, 0.82F, 1.45F, 1.1F},
}};

const Area& area_named(const std::string& name, bool mirrored = false) {
  std::vector<std::string> names;
  for (size_t i = 0; i < kAreas.size(); ++i) {
    if (kAreas[i].name != name) names.emplace_back(kAreas[i].name);
    else if (!mirrored || kAreas[i].x == 0) return kAreas[i];
    else return kAreas[kAreas[i].x < 0 ? i + 1 : i - 1];
  }
  throw UsageError("there is no region '{}'{}", name, suggestion(name, names));
}

/// That of the nearest point of the reference face.
float depth_of(const Area& area) {
  Eigen::Index nearest = 0;
  (reference_face().topRows<2>().colwise() - Eigen::Vector2f(area.x, area.y))
      .colwise()
      .squaredNorm()
      .minCoeff(&nearest);
  // A wide region's middle stands out from its sides.
  return reference_face()(2, nearest) + (area.width > 1 ? 0.2F : 0);
}

Stream stream_of(const Patch& patch, const Area& area) {
  return {fmt::format("patch/{}/{}x{}/{}", area.name, patch.width, patch.height,
                      patch.colour ? "rgb" : "grey"),
          1, static_cast<size_t>(patch.values())};
}

}  // namespace

void Patch::check() const {
  constexpr int kLongestSide = 96;
  area_named(region);
  if (std::min(width, height) < 2 || std::max(width, height) > kLongestSide)
    throw UsageError("the sides of a patch must lie between 2 and {} pixels", kLongestSide);
}

FacePart Patch::part() const { return area_named(region).part; }

Extractor Patch::extractor(bool mirrored) const {
  const Area& area = area_named(region, mirrored);
  const Eigen::Vector3f corner(area.x - area.width / 2, area.y - area.height / 2, depth_of(area));
  return {stream_of(*this, area),
          [area, corner, size = cv::Size(width, height), rgb = colour](
              const Frame& frame, const Frame*, const Face& face, std::span<std::uint8_t> bytes) {
            const HeadFit fit = fit_head(face.landmarks);
            const Eigen::Matrix<float, 2, 3> axes = fit.scale * fit.rotation.topRows<2>();
            Transform placement;
            placement.matrix() << axes.col(0) * area.width / size.width,
                axes.col(1) * area.height / size.height, axes * corner + fit.origin.head<2>();
            const cv::Mat picture = rgb ? cv::Mat(crop_rgb(frame, placement, size))
                                        : cv::Mat(crop_luma(frame, placement, size));
            picture.copyTo(cv::Mat(size, picture.type(), bytes.data()));
          }};
}

cv::Mat Patch::read(const StreamLayout& layout, const Face& face, bool mirrored) const {
  const auto bytes = layout.read(face, stream_of(*this, area_named(region, mirrored)));
  if (bytes.empty()) return {};
  cv::Mat picture(height, width, colour ? CV_8UC3 : CV_8UC1);
  std::ranges::copy(bytes, picture.data);
  if (mirrored) cv::flip(picture, picture, 1);
  return picture;
}

}  // namespace facetier
