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

std::vector<Extractor> AnnotatorInfo::all_extractors(bool mirrored) const {
  std::vector<Extractor> all = extractors;
  for (const Patch& patch : patches) all.push_back(patch.extractor(mirrored));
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
  constexpr int kMostValues = 32'768;
  std::ranges::for_each(annotator.patches, &Patch::check);
  for (const auto& [stream, extract, stride] : annotator.extractors) {
    check_id(stream.name, {});
    if (!extract || stream.bytes < 1 || stream.bytes > kMostValues)
      throw UsageError("annotator {}: the stream {} needs a function, and 1 to {} bytes",
                       annotator.id, stream.name, kMostValues);
  }
  for (const FaceMeasure& measure : annotator.own_measures) {
    check_id(measure.name, {"time_ms"});
    const bool has_twin =
        measure.left_twin.empty() ||
        std::ranges::count(annotator.own_measures, measure.left_twin, &FaceMeasure::name) > 0;
    if (!measure.read || !has_twin)
      throw UsageError("annotator {}: the measure {} lacks its function or its twin", annotator.id,
                       measure.name);
  }
  constexpr int kLongestVector = 4096;
  for (const VectorInfo& vector : annotator.vectors) {
    check_id(vector.id, {"time_ms"});
    if (vector.size < 1 || vector.size > kLongestVector)
      throw UsageError("annotator {}: the vector {} must have 1 to {} values", annotator.id,
                       vector.id, kLongestVector);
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
