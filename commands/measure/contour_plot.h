#pragma once

#include <set>

#include "analysis/mean_contour.h"
#include "commands/measure/contour_time.h"
#include "core/annotation/declaration.h"

namespace facetier {

/// What counts as one observation in a mean and its band.
enum class Replicate { kSpan, kFile, kSigner };

/// Mean contours by label, gathered span by span in memory that does not grow with their number.
class ContourPlot {
 public:
  /// Of the labels, with the number of spans that each has, the commonest are drawn.
  ContourPlot(const std::map<std::string, size_t>& labels, std::span<const SignalInfo> signals,
              const ContourTime& time);

  void add(const std::string& label, size_t signal, std::int64_t first, const Series& values);
  /// Ends one signer's spans in one recording. `person` is the same in all of that person's.
  void end_recording(const std::string& person);

  /// The widest unit of which there are three or more, since one signer's spans are not
  /// independent.
  [[nodiscard]] Replicate natural_replicate() const;
  [[nodiscard]] Chart chart(const std::string& tier, Replicate replicate) const;

 private:
  /// One label's contours of one signal.
  struct Cell {
    MeanContour spans;
    MeanContour this_recording;
    MeanContour recordings;
    std::map<std::string, MeanContour> people;

    [[nodiscard]] MeanContour over(Replicate replicate) const;
  };

  std::span<const SignalInfo> signals_;
  const ContourTime& time_;
  size_t all_labels_;
  std::map<std::string, std::vector<Cell>> cells_;
  size_t recordings_ = 0;
  std::set<std::string> people_;
};

}  // namespace facetier
