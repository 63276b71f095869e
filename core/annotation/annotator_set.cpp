#include "core/annotation/annotator_set.h"

#include <set>

#include "core/annotation/tier_building.h"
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

std::vector<Stream> streams_of(const AnnotatorInfo& annotator, bool mirrored) {
  std::vector<Stream> streams;
  for (const Extractor& extractor : annotator.all_extractors(mirrored))
    streams.push_back(extractor.stream);
  return streams;
}

bool can_run(const AnnotatorInfo& annotator, const Recording& recording) {
  return recording.track.info().layout.has_all(streams_of(annotator, recording.seen.mirrored));
}

void add_unknown(const AnnotatorInfo& annotator, const Timeline& timeline,
                 Annotations& annotations) {
  for (const SignalInfo& signal : annotator.signals)
    annotations.signals[signal.id].assign(timeline.size(), kUnknown);
  for (const VectorInfo& vector : annotator.vectors)
    annotations.vectors[vector.id].setConstant(
        vector.size, static_cast<Eigen::Index>(timeline.size()), kUnknown);
  for (const TierInfo& tier : annotator.tiers)
    annotations.tiers.push_back(
        complete_tier(tier.id, {}, timeline, std::vector(timeline.size(), Sight::kUnknown)));
  annotations.warnings.push_back(
      fmt::format("all that {} gives is unknown, since it needs the video's pixels", annotator.id));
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
  for (const FaceMeasure& measure : standard_measures()) claim("measure", measure.name);
  while (!annotators.empty()) {
    const auto next = std::ranges::find_if(annotators, is_ready);
    if (next == annotators.end()) {
      throw UsageError("the annotator '{}' needs a signal that no other gives",
                       annotators[0]->info().id);
    }
    const AnnotatorInfo& info = (*next)->info();
    claim("annotator", info.id);
    for (const SignalInfo& signal : info.signals) claim("signal", signal.id);
    for (const VectorInfo& vector : info.vectors) claim("signal", vector.id);
    for (const FaceMeasure& measure : info.own_measures) claim("measure", measure.name);
    for (const TierInfo& tier : info.tiers) claim("tier", tier.id);
    entries_.push_back({*next, Parameters::defaults_of(info)});
    annotators.erase(next);
  }
  std::vector<std::string> known;
  for (const FaceMeasure& measure : measures(false)) known.push_back(measure.name);
  for (const Entry& entry : entries_) {
    for (const std::string& name : entry.annotator->info().measures) {
      if (std::ranges::count(known, name) == 0)
        throw UsageError("annotator {}: there is no measure '{}'{}", entry.annotator->info().id,
                         name, suggestion(name, known));
    }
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

std::vector<FaceMeasure> AnnotatorSet::measures(bool mirrored) const {
  std::vector<FaceMeasure> all = standard_measures();
  for (const Entry& entry : entries_) {
    for (const FaceMeasure& measure : entry.annotator->info().own_measures)
      std::ranges::move(streams_of(entry.annotator->info(), mirrored),
                        std::back_inserter(all.emplace_back(measure).streams));
  }
  return all;
}

std::vector<Extractor> AnnotatorSet::extractors(bool mirrored) const {
  std::vector<Extractor> all = standard_extractors();
  for (const Entry& entry : entries_)
    std::ranges::move(entry.annotator->info().all_extractors(mirrored), std::back_inserter(all));
  return all;
}

Annotations AnnotatorSet::compute_signals(const Recording& recording) const {
  const size_t frames = recording.timeline().size();
  Annotations annotations;
  for (const auto& [annotator, parameters] : entries_) {
    const AnnotatorInfo& info = annotator->info();
    if (can_run(info, recording)) annotator->add_signals(recording, parameters, annotations);
    else add_unknown(info, recording.timeline(), annotations);
    for (const SignalInfo& signal : info.signals) {
      require(annotations.signals[signal.id].size() == frames, info, signal.id,
              "does not have a value for each frame");
    }
    for (const VectorInfo& vector : info.vectors) {
      const Eigen::MatrixXf& values = annotations.vectors[vector.id];
      require(values.rows() == vector.size && std::cmp_equal(values.cols(), frames), info,
              vector.id, "does not have its declared size for each frame");
    }
  }
  return annotations;
}

Annotations AnnotatorSet::annotate(const Recording& recording) const {
  Annotations annotations = compute_signals(recording);
  for (const auto& [annotator, parameters] : entries_) {
    if (can_run(annotator->info(), recording))
      annotator->add_tiers(recording, parameters, annotations);
  }
  for (const auto& [annotator, parameters] : entries_) {
    for (const TierInfo& tier : annotator->info().tiers)
      check_tier(annotator->info(), tier, annotations);
  }
  return annotations;
}

}  // namespace facetier
