#include "core/tracking/classic/extended_points.h"

#include "core/face/head_fit.h"
#include "core/face/lip_mesh.h"
#include "core/media/crop.h"
#include "core/tracking/classic/projections.h"

namespace facetier {
namespace {

using namespace region;
using Eigen::Vector2f;
using Eigen::Vector3f;

/// Of a patch's pixel, in eye spans.
constexpr float kPixel = 0.01F;

// From top to bottom. The lids and lips were tuned to put the edges where the mesh has them.
// clang-format off
constexpr std::array<BandEdge, 2> kBrowEdges{{
    {{0, 42, 0}, {1, 0, 0}, 1, 8},
    {{0, -21, 0}, {-1, 0, 0}, 6, 100, 5, 1.5F},
}};
constexpr std::array<BandEdge, 2> kLids{{
    {{-3.33F, -0.01F, -1.29F}, {0.226F, 0.238F, 0.441F}, -1.0F, 2.3F},
    {{-2.91F, -0.13F, 0.90F}, {0.551F, -0.272F, -0.228F}, 2.7F, 2.4F, 4.3F, 33.1F},
}};
constexpr std::array<BandEdge, 4> kLipEdges{{
    {{-0.55F, 2.97F, -1.53F}, {-0.366F, 0.455F, -0.134F}, -13.8F, 5.7F},
    {{-7.08F, -5.39F, 4.97F}, {0.629F, -0.242F, 0.691F}, 8.4F, 4.6F, 8.9F, 2.0F},
    {{-8.67F, 0.97F, -0.77F}, {-0.417F, 0.585F, -0.862F}, 4.4F, 8.4F, 3.0F, 33.1F},
    {{4.56F, 0.51F, -1.09F}, {0.507F, -0.725F, 0.695F}, 19.9F, 21.1F, 9.7F, 1.3F},
}};
// clang-format on

/// Works on the upright face, where a length means the same in any pose.
class Extension {
 public:
  Extension(const cv::Mat3b& crop, const Transform& crop_from_image, const Landmarks& coarse)
      : crop_(crop), fit_(fit_head(coarse)), face_(fit_.upright(coarse)) {
    crop_from_face_ << crop_from_image.linear() * fit_.scale * fit_.rotation.topRows<2>(),
        crop_from_image * fit_.origin.head<2>();
  }

  void add_brow(Side side) {
    const Region part = brow(side);
    const Vector3f offset = offset_from_reference(eye(side)[0], eye(side)[8]);
    const auto middle = [&](int i) -> Vector3f {
      return (usual_.col(part[i]) + usual_.col(part[i + 5])) / 2 +
             Vector3f(offset.x(), offset.y(), 0);
    };
    // How far the upper and the lower edge lie below the usual middle.
    const auto edges_at = [&](int i) -> Vector2f {
      // Thin, raised brows lie far above the usual place.
      constexpr float kLift = 0.07F;
      const auto slanted = [&](float slant) {
        return patch(middle(i) - Vector3f(0, kLift, 0),
                     level(middle(i + 1) - middle(i - 1)) + Vector2f(0, slant), {14, 56});
      };
      const Cues cues = brow_cues(std::array{slanted(0), slanted(-0.3F), slanted(0.3F)});
      return kPixel * find_band_edges(cues, kBrowEdges).array() - kLift;
    };
    // Further out, the brow thins and meets the hair.
    const Vector2f outer = edges_at(2);
    const Vector2f inner = edges_at(3);

    for (int i = 0; i < 5; ++i) {
      const Vector2f& edges = i < 3 ? outer : inner;
      for (const int edge : {0, 1})
        face_.col(part[i + 5 * edge]) = middle(i) + Vector3f(0, edges[edge], 0);
    }
  }

  void add_eye(Side side) {
    const Region part = eye(side);
    const Vector3f outer = face_.col(part[0]);
    const Vector3f inner = face_.col(part[8]);
    Vector3f centre = (outer + inner) / 2;
    centre.z() = (usual_(2, part[4]) + usual_(2, part[12])) / 2 +
                 offset_from_reference(part[0], part[8]).z();
    const cv::Mat3f pixels = patch(centre, level(inner - outer), {28, 28});
    Vector2f lids = kPixel * find_band_edges(eye_cues(pixels), kLids);
    // A mean over all places stays short of the extremes, so a closed eye would seem half open.
    constexpr float kUsualOpening = 0.09F;
    lids[0] = std::min(lids[0] + 0.3F * (kUsualOpening - (lids[1] - lids[0])), lids[1]);
    draw_outline(part, outer, inner, lids);
  }

  void add_lips() {
    constexpr float kInnerCornerShare = 0.06F;
    constexpr int kMiddle = kLipColumns / 2;
    const Vector3f right = face_.col(kOuterLips[0]);
    const Vector3f left = face_.col(kOuterLips[kLipColumns - 1]);
    Vector3f centre = (right + left) / 2;
    centre.z() = (usual_(2, kInnerLips[lower_point(kMiddle)]) +
                  usual_(2, kInnerLips[upper_point(kMiddle)])) /
                 2;
    const cv::Mat3f pixels = patch(centre, level(left - right), {22, 68});
    const Eigen::Vector4f edges = kPixel * find_band_edges(lip_cues(pixels), kLipEdges);
    const Vector3f inward = kInnerCornerShare * (left - right);
    draw_outline(kOuterLips, right, left, {edges[0], edges[3]});
    draw_outline(kInnerLips, right + inward, left - inward, {edges[1], edges[2]});
  }

  [[nodiscard]] Landmarks in_image() const {
    return (fit_.scale * fit_.rotation).lazyProduct(face_).colwise() + fit_.origin;
  }

 private:
  /// A step of one to the picture's right, along a line.
  static Vector2f level(const Vector3f& line) {
    const float slope = line.y() / line.x();
    return {1, std::abs(slope) < 1 ? slope : 0};
  }

  [[nodiscard]] Vector3f offset_from_reference(int one, int other) const {
    return (face_.col(one) + face_.col(other) - usual_.col(one) - usual_.col(other)) / 2;
  }

  /// The pixels around a point of the face, with rows that run `along`.
  [[nodiscard]] cv::Mat3f patch(const Vector3f& centre, const Vector2f& along,
                                cv::Size size) const {
    const Eigen::Matrix2f steps = kPixel * crop_from_face_.leftCols<2>();
    Transform crop_from_patch;
    crop_from_patch.matrix() << steps * along, steps.col(1), crop_from_face_ * centre.homogeneous();
    crop_from_patch.translate(-Vector2f(size.width, size.height) / 2);
    cv::Mat3f pixels;
    resample(crop_, crop_from_patch, size).convertTo(pixels, CV_32F);
    return pixels;
  }

  /// Two arcs between two corners, whose middles lie `depths` below the line that joins them.
  void draw_outline(Region part, const Vector3f& first, const Vector3f& last,
                    const Vector2f& depths) {
    const int half = part.count / 2;
    for (int i = 0; i < part.count; ++i) {
      const float share =
          static_cast<float>(std::min(i, part.count - i)) / static_cast<float>(half);
      Vector3f point = (1 - share) * first + share * last;
      point.y() += 4 * share * (1 - share) * depths[i < half ? 1 : 0];
      point.z() += usual_(2, part[i]) - std::lerp(usual_(2, part[0]), usual_(2, part[half]), share);
      face_.col(part[i]) = point;
    }
  }

  const cv::Mat3b& crop_;
  const Landmarks& usual_ = reference_face();
  HeadFit fit_;
  Landmarks face_;
  Eigen::Matrix<float, 2, 4> crop_from_face_;
};

}  // namespace

Landmarks with_extended_points(const cv::Mat3b& crop, const Transform& crop_from_image,
                               const Landmarks& coarse) {
  Extension extension(crop, crop_from_image, coarse);
  for (const Side side : {kRight, kLeft}) {
    extension.add_brow(side);
    extension.add_eye(side);
  }
  extension.add_lips();
  return extension.in_image();
}

}  // namespace facetier
