#pragma once

#include "core/face/track.h"

namespace facetier {

/// How someone looks, for telling people apart. It is far too coarse to identify anyone.
struct Likeness {
  /// The thumbnail channel; empty without one.
  Eigen::VectorXf colours;
  /// The rigid points of the upright face.
  Eigen::VectorXf shape;

  /// The mean difference of the thumbnails, from 0 to 255.
  [[nodiscard]] float colour_difference(const Likeness& other) const;
  /// Above 1, two looks are clearly not one person's. Both colours and shape must differ for that,
  /// since light changes the one and pose the other.
  [[nodiscard]] float difference(const Likeness& other) const;
};

/// What is remembered of one face while it is followed without a break.
class Tracklet {
 public:
  using Life = Eigen::Array<float, 8, 1>;

  /// A face, with what is worked out from it once.
  struct Sighting {
    FaceBox box;
    std::uint32_t frame = 0;
    Likeness likeness;
    /// Yaw, pitch and roll; eye opening, mouth opening and brow height; x and y in the picture.
    Life life;
    bool covered = false;

    Sighting(const Face& face, const ChannelLayout& layout);
  };

  explicit Tracklet(const Sighting& first);
  void add(const Sighting& sighting);

  [[nodiscard]] FrameRange frames() const { return {first_.frame, size_t{last_.frame} + 1}; }
  [[nodiscard]] const Sighting& first() const { return first_; }
  [[nodiscard]] const Sighting& last() const { return last_; }
  [[nodiscard]] Likeness likeness() const;
  [[nodiscard]] FaceBox mean_box() const;
  /// Whether the head or face moved more than a photograph seems to.
  [[nodiscard]] bool shows_life() const;

 private:
  Sighting first_;
  Sighting last_;
  Eigen::VectorXd colour_sum_;
  Eigen::VectorXd shape_sum_;
  Eigen::Vector3d box_sum_ = Eigen::Vector3d::Zero();
  Life life_;
  Life least_life_;
  Life most_life_;
};

}  // namespace facetier
