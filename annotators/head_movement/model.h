#pragma once

#include <filesystem>

#include "annotators/head_movement/events.h"
#include "models/temporal_network.h"

namespace facetier {

/// Tells shakes, nods and tilting from whatever else a head does.
struct MovementModel {
  static constexpr std::string_view kFormatName = "facetier head movement model";
  static constexpr const char* kStandardFile = "head_movements.json";

  struct Member {
    TemporalNetwork network;
    /// The people whom it has not learnt from, and can be scored on.
    std::vector<std::string> left_out;
  };

  /// Their log-odds are averaged.
  std::vector<Member> members;
  /// For each axis, a slope and an offset: from an event's evidence to the log-odds that it is
  /// right.
  Eigen::Matrix<float, 3, 2> calibration{{1, 0}, {1, 0}, {1, 0}};

  static MovementModel load(const std::filesystem::path& file);
  static const MovementModel& standard();
  [[nodiscard]] std::string text() const;

  /// Only those members who have not learnt from this person.
  [[nodiscard]] MovementModel without(const std::string& person) const;

  /// That each frame is part of a movement on each axis; NaN where the head is not seen.
  [[nodiscard]] Eigen::MatrixXf log_odds(const HeadCurves& head) const;
  /// Its event, with the chance that it is right.
  [[nodiscard]] Event calibrated(const Movement& movement) const;
};

}  // namespace facetier
