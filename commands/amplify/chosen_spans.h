#pragma once

#include <filesystem>
#include <optional>

#include "core/timeline/tier.h"

namespace facetier {

/// Which annotations of an EAF a video is cut or stressed by.
struct SpanChoice {
  /// With or without its signer.
  std::string tier;
  /// Empty for all but `unknown` and `hidden`.
  std::string value;
  /// Only those that overlap this.
  std::optional<TimeSpan> range;
};

struct ChosenSpan {
  /// In the video's time.
  TimeSpan span;
  /// What follows the "@" in its tier's name.
  std::string signer;
};

/// From the first of the EAFs that has the tier. Throws a FileError if none has such a span.
std::vector<ChosenSpan> choose_spans(const std::vector<std::filesystem::path>& eafs,
                                     const std::filesystem::path& video, const SpanChoice& choice);

}  // namespace facetier
