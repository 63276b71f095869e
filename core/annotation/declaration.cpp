#include "core/annotation/declaration.h"

#include <set>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/timeline/tier.h"

namespace facetier {

std::vector<LabelInfo> TierInfo::vocabulary() const {
  std::vector<LabelInfo> all = labels;
  if (facial) all.push_back({std::string(kHiddenLabel), "A hand covers this part of the face"});
  all.push_back({std::string(kUnknownLabel),
                 "The face is lost, turned too far or too small, or was not analysed"});
  return all;
}

void check_declaration(const AnnotatorInfo& annotator) {
  const auto check_id = [&](const std::string& id, const std::set<std::string>& reserved) {
    if (id.find_first_of("abcdefghijklmnopqrstuvwxyz") != 0 ||
        id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
      throw UsageError("annotator {}: '{}' is not a name of small letters, digits and underscores",
                       annotator.id, id);
    }
    if (reserved.contains(id))
      throw UsageError("annotator {}: the name '{}' is facetier's own", annotator.id, id);
  };
  // These are taken in ELAN's panel and in the tables' headers.
  check_id(annotator.id, {"video", "offset_ms", "signer", "mirrored", "settings", "tiers", "curves",
                          "amplified"});
  for (const SignalInfo& signal : annotator.signals) check_id(signal.id, {"time_ms", "signer"});
  for (const TierInfo& tier : annotator.tiers) {
    check_id(tier.id, {});
    for (const MeasureInfo& measure : tier.measures)
      check_id(measure.id, {"signer", "tier", "start_ms", "end_ms", "value", "confidence"});
    std::set<std::string> values;
    for (const LabelInfo& label : tier.vocabulary()) {
      if (trimmed(label.value).empty() || !values.insert(label.value).second)
        throw UsageError("annotator {}: the label '{}' is blank or taken", annotator.id,
                         label.value);
    }
  }
  for (const ParameterInfo& parameter : annotator.parameters) {
    check_id(parameter.id, {});
    if (!(parameter.lowest <= parameter.default_value &&
          parameter.default_value <= parameter.highest))
      throw UsageError("annotator {}: the default of {} is out of its range", annotator.id,
                       parameter.id);
  }
}

std::vector<std::string> curve_signals(std::span<const SignalInfo> signals) {
  std::vector<std::string> ids;
  for (const SignalInfo& signal : signals) {
    if (signal.is_curve()) ids.push_back(signal.id);
  }
  return ids;
}

}  // namespace facetier
