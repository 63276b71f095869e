#include "commands/measure/measured_signals.h"

#include "annotators/built_in.h"
#include "core/annotation/annotator_set.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace facetier {

std::vector<SignalInfo> choose_signals(const Study& study, std::span<const std::string> typed) {
  const std::vector<SignalInfo> declared = AnnotatorSet(built_in_annotators()).signals();
  std::vector<std::string> ids(typed.begin(), typed.end());
  if (ids.empty()) ids = curve_signals(declared);
  if (std::ranges::count(ids, "all") > 0) ids = study.signal_names();

  std::vector<SignalInfo> signals;
  for (const std::string& id : ids) {
    if (std::ranges::count(signals, id, &SignalInfo::id) > 0) continue;
    if (const auto known = std::ranges::find(declared, id, &SignalInfo::id);
        known != declared.end()) {
      signals.push_back(*known);
      continue;
    }
    if (const auto names = study.signal_names(); std::ranges::count(names, id) == 0)
      throw UsageError("there is no signal '{}'{}", id, suggestion(id, names));
    signals.push_back({.id = id, .low = kUnknown, .high = kUnknown});
  }
  return signals;
}

float usual_least_swing(const SignalInfo& signal, const Series& series) {
  constexpr float kTablesLastDigit = 0.001F;
  const float range =
      is_known(signal.low) ? signal.high - signal.low : quantile(series, 1) - quantile(series, 0);
  return std::fmax(range / 50, kTablesLastDigit);
}

}  // namespace facetier
