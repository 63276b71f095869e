#include "core/annotation/annotator_set.h"

#include <set>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facetier {
namespace {

void require(bool holds, const AnnotatorInfo& annotator, std::string_view output,
             std::string_view fault) {
  if (!holds)
    throw std::logic_error(fmt::format("annotator {}: {} {}", annotator.id, output, fault));
}

void check_tier(const AnnotatorInfo& annotator, const TierInfo& declared,
                const Annotations& annotations) {
  const auto tier = std::ranges::find(annotations.tiers, declared.id, &Tier::id);
  require(tier != annotations.tiers.end(), annotator, declared.id, "is missing");
  const std::vector<LabelInfo> vocabulary = declared.vocabulary();
  require(first_out_of_order(tier->events) == nullptr, annotator, declared.id,
          "has events that overlap, are empty or are out of order");
  for (const Event& event : tier->events) {
    require(std::ranges::count(vocabulary, event.value, &LabelInfo::value) > 0, annotator,
            declared.id, "has a value that it does not declare");
  }
}

}  // namespace

AnnotatorSet::AnnotatorSet(std::vector<AnnotatorPtr> annotators) {
  std::set<std::string> names;
  const auto claim = [&](std::string_view kind, const std::string& id) {
    if (!names.insert(fmt::format("{} {}", kind, id)).second) {
      throw UsageError("the {} '{}' is declared twice", kind, id);
    }
  };
  const auto is_ready = [&](const AnnotatorPtr& annotator) {
    return std::ranges::all_of(annotator->info().needs, [&](const std::string& need) {
      return names.contains("signal " + need);
    });
  };
  while (!annotators.empty()) {
    const auto next = std::ranges::find_if(annotators, is_ready);
    if (next == annotators.end()) {
      throw UsageError("the annotator '{}' needs a signal that no other gives",
                       annotators[0]->info().id);
    }
    const AnnotatorInfo& info = (*next)->info();
    claim("annotator", info.id);
    for (const SignalInfo& signal : info.signals) claim("signal", signal.id);
    for (const TierInfo& tier : info.tiers) claim("tier", tier.id);
    entries_.push_back({*next, Parameters::defaults_of(info)});
    annotators.erase(next);
  }
}

void AnnotatorSet::set_parameter(std::string_view name, double value) {
  std::vector<std::string> known;
  for (Entry& entry : entries_) {
    for (const ParameterInfo& parameter : entry.annotator->info().parameters) {
      known.push_back(entry.annotator->info().id + '.' + parameter.id);
      if (known.back() != name) continue;
      if (!(value >= parameter.lowest && value <= parameter.highest)) {
        throw UsageError("{} must lie between {} and {}", name, parameter.lowest,
                         parameter.highest);
      }
      entry.parameters.values[parameter.id] = value;
      return;
    }
  }
  throw UsageError("there is no parameter '{}'{}", name, suggestion(name, known));
}

std::vector<SignalInfo> AnnotatorSet::signals() const {
  std::vector<SignalInfo> all;
  for (const Entry& entry : entries_)
    std::ranges::copy(entry.annotator->info().signals, std::back_inserter(all));
  std::ranges::stable_partition(all, &SignalInfo::main);
  return all;
}

std::vector<TierInfo> AnnotatorSet::tiers() const {
  std::vector<TierInfo> all;
  for (const Entry& entry : entries_)
    std::ranges::copy(entry.annotator->info().tiers, std::back_inserter(all));
  return all;
}

Annotations AnnotatorSet::compute_signals(const Recording& recording) const {
  Annotations annotations;
  for (const auto& [annotator, parameters] : entries_) {
    annotator->add_signals(recording, parameters, annotations);
    for (const SignalInfo& signal : annotator->info().signals) {
      require(annotations.signals[signal.id].size() == recording.timeline().size(),
              annotator->info(), signal.id, "does not have a value for each frame");
    }
  }
  return annotations;
}

Annotations AnnotatorSet::annotate(const Recording& recording) const {
  Annotations annotations = compute_signals(recording);
  for (const auto& [annotator, parameters] : entries_) {
    annotator->add_tiers(recording, parameters, annotations);
    for (const TierInfo& tier : annotator->info().tiers)
      check_tier(annotator->info(), tier, annotations);
  }
  return annotations;
}

}  // namespace facetier
