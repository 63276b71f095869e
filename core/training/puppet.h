#pragma once

#include <filesystem>

#include "core/face/head_fit.h"
#include "core/media/frame.h"
#include "models/piecewise_affine.h"

namespace facetier {

/// What a puppet does at one moment.
struct Act {
  HeadAngles head;
  /// In eye spans: 0.05 is a usual raise.
  float brow_raise = 0;
  /// From 0, as photographed, to 1.
  float lids_closed = 0;
  /// In eye spans.
  float mouth_opening = 0;
  /// Multiples of the photograph's.
  float mouth_width = 1;
  float size = 1;
  /// A hand lies over this landmark; -1 for none.
  int hand_on = -1;
};

/// A photograph of a face, laid over its own 3D landmarks, so that it can be moved by known
/// amounts.
class Puppet {
 public:
  static constexpr int kSide = 256;

  /// From the first frame of a picture or video.
  explicit Puppet(const std::filesystem::path& photograph);

  /// RGB.
  [[nodiscard]] cv::Mat3b render(const Act& act) const;
  /// Where the points lie in that picture.
  [[nodiscard]] Landmarks landmarks(const Act& act) const;

 private:
  [[nodiscard]] Eigen::Matrix3Xf posed(const Act& act) const;

  cv::Mat3b texture_;
  /// The landmarks, a ring round the head and the picture's border, in the texture and in the face.
  Eigen::Matrix2Xf texture_points_;
  Eigen::Matrix3Xf face_points_;
  std::vector<Triangle> triangles_;
};

}  // namespace facetier
