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
  /// A face, with what is worked out from it once.
  struct Sighting {
    FaceBox box;
    std::uint32_t frame = 0;
    Likeness likeness;
    /// Yaw, pitch, eye opening, mouth opening and brow height, each in units of the most that
    /// tracking noise moves it on a photograph.
    Eigen::Array<float, 5, 1> life;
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
  Eigen::Array<float, 5, 1> life_;
  Eigen::Array<float, 5, 1> least_life_;
  Eigen::Array<float, 5, 1> most_life_;
};

}  // namespace facetier
