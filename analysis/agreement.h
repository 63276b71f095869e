#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/timeline/tier.h"

namespace facetier {

/// Counts of frames by the reference's label and the other annotation's. "" is neutral.
class Confusion {
 public:
  void add(const std::string& reference, const std::string& other, size_t frames = 1);
  void add(const Confusion& more);

  /// Neutral first.
  [[nodiscard]] std::vector<std::string> labels() const;
  [[nodiscard]] size_t count(const std::string& reference, const std::string& other) const;
  [[nodiscard]] size_t total() const;
  /// By the two labels, for the pairs that occur.
  [[nodiscard]] const std::map<std::pair<std::string, std::string>, size_t>& counts() const {
    return counts_;
  }

  // Both are NaN where they are undefined, as when all frames have one label.
  /// Matthews' correlation coefficient, in Gorodkin's form for any number of labels.
  [[nodiscard]] double mcc() const;
  /// Cohen's kappa.
  [[nodiscard]] double kappa() const;

 private:
  struct Sums;
  [[nodiscard]] Sums sums() const;

  std::map<std::pair<std::string, std::string>, size_t> counts_;
};

/// Events matched one to one.
struct EventAgreement {
  size_t in_reference = 0;
  size_t in_other = 0;
  size_t matched = 0;
  /// Summed over the matches.
  Milliseconds start_error = 0;
  Milliseconds end_error = 0;

  /// Pairs events of equal value, largest overlap first. A pair overlaps at all, and by at least
  /// `least_overlap` of the longer of the two.
  void add(std::span<const Event> reference, std::span<const Event> other,
           double least_overlap = 0);

  // NaN where there is nothing to divide by.
  [[nodiscard]] double precision() const;
  [[nodiscard]] double recall() const;
  [[nodiscard]] double f1() const;
  [[nodiscard]] double mean_start_error() const;
  [[nodiscard]] double mean_end_error() const;
};

struct AgreementOptions {
  /// The stretch to compare.
  TimeSpan extent;
  Milliseconds frame = 40;
  double least_overlap = 0;
};

/// How well one tier agrees with a reference tier.
struct Agreement {
  Confusion frames;
  EventAgreement events;

  /// Time that the reference calls `unknown` or `hidden` is left out. Where only the other tier
  /// says so, that is a label like any other: it cannot raise its score by declining to answer.
  void add(const Tier& reference, const Tier& other, const AgreementOptions& options);
};

/// Renames values; "" drops them. Events that then touch and are alike become one.
Tier relabelled(const Tier& tier, const std::map<std::string, std::string>& names);

}  // namespace facetier
