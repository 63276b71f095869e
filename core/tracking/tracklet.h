#pragma once

#include "core/tracking/likeness.h"

namespace facetier {

/// What the track itself shows of how a face looks.
struct Look {
  /// The thumbnail stream; empty without one.
  Eigen::VectorXf colours;
  /// The rigid points of the upright face.
  Eigen::VectorXf shape;

  /// The mean difference of the thumbnails, from 0 to 255.
  [[nodiscard]] float colour_difference(const Look& other) const;
  /// One person's clips seldom differ by more than 1, and two people's mostly do.
  [[nodiscard]] float shape_difference(const Look& other) const;
};

/// What is remembered of one face while it is followed without a break.
class Tracklet {
 public:
  using Life = Eigen::Array<float, 8, 1>;

  /// A face, with what is worked out from it once.
  struct Sighting {
    FaceBox box;
    std::uint32_t frame = 0;
    Look look;
    /// Yaw, pitch and roll; eye opening, mouth opening and brow height; x and y in the picture.
    Life life;
    /// The share of the face that a hand covers.
    float cover = 0;
    /// As `picture_change`.
    float change = 0;
    /// The tracker is sure that it is a face.
    bool sure = true;
    /// Another face touches it.
    bool crowded = false;

    Sighting(const Face& face, const StreamLayout& layout);
  };

  explicit Tracklet(const Sighting& first);
  /// Whether the next frame's face can only be the same one. If in doubt, it starts a tracklet of
  /// its own, which is joined again later.
  [[nodiscard]] bool goes_on_to(const Sighting& next) const;
  void add(const Sighting& sighting);

  [[nodiscard]] FrameRange frames() const { return {first_.frame, size_t{last_.frame} + 1}; }
  [[nodiscard]] const Sighting& first() const { return first_; }
  [[nodiscard]] const Sighting& last() const { return last_; }
  [[nodiscard]] Look look() const;
  [[nodiscard]] FaceBox mean_box() const;
  /// Whether the head or face moved more than a photograph seems to.
  [[nodiscard]] bool shows_life() const;

  [[nodiscard]] size_t sure_faces() const { return sure_faces_; }
  /// Those of them with no hand before them.
  [[nodiscard]] size_t plain_faces() const { return plain_faces_; }
  [[nodiscard]] bool is_upside_down() const { return upright_votes < 0; }

  Portraits portraits;
  /// Those for, less those against.
  int upright_votes = 0;

 private:
  size_t sure_faces_ = 0;
  size_t plain_faces_ = 0;
  /// The greatest change of the picture lately.
  float usual_change_ = 0;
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
