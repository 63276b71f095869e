#pragma once

#include <filesystem>
#include <map>

#include "core/timeline/tier.h"

namespace facetier {

/// Whose a tier is, and where; each is empty if the table does not say.
struct SpanKey {
  std::string clip;
  std::string participant;
  std::string tier;

  auto operator<=>(const SpanKey&) const = default;
};

/// Reads spans, in order of their starts, from any of these:
/// - a table with a start and an end, a `tier` and a `label`, as NAME.events.csv is;
/// - one with no `tier`, in which each further column is a tier, and `label` is `unnamed_tier`;
/// - ELAN's tab-delimited export, which may have no header.
std::map<SpanKey, std::vector<Event>> read_span_table(const std::filesystem::path& file,
                                                      const std::string& unnamed_tier);

/// The same for labels to learn from. The label may be called `word` and the tier `slot`, and
/// further columns are passed over.
std::map<SpanKey, std::vector<Event>> read_labelled_spans(const std::filesystem::path& file);

}  // namespace facetier
