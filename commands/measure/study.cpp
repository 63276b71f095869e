#include "commands/measure/study.h"

#include "commands/measure/span_files.h"
#include "commands/measure/subjects.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "formats/eaf/eaf_header.h"
#include "formats/eaf/eaf_reader.h"
#include "formats/tables/signals_reader.h"

namespace facetier {
namespace {

using Origin = OwnedTier::Origin;

/// About 40 MB. The EAFs beyond that are read again.
constexpr size_t kMostKeptEvents = 500'000;

}  // namespace

Study::Study(StudyOptions options, const Progress& progress) : options_(std::move(options)) {
  std::vector<StudyFile> files = list_study_files(options_.inputs, errors);
  if (files.empty()) throw FileError(errors.front());
  find_signals(files, options_.signal_folders, options_.usual_folders, warnings);
  auto spans = read_span_files(options_.spans, files, options_.tier, warnings);
  for (size_t i = 0; i < files.size(); ++i)
    entries_.push_back({std::move(files[i]), std::move(spans[i])});
  survey(progress);
  if (std::ranges::all_of(entries_, &Entry::failed)) throw FileError(errors.back());
  measured_ = choose(options_.tier);
}

void Study::attempt(Entry& entry, const std::function<void()>& step) {
  try {
    if (!entry.failed) step();
  } catch (const FileError& error) {
    entry.failed = true;
    errors.emplace_back(error.what());
  }
}

void Study::survey(const Progress& progress) {
  using Kind = std::tuple<std::string, std::string, Origin>;
  std::set<Kind> seen;
  std::vector<Kind> kinds;
  const auto note = [&](const OwnedTier& tier) {
    if (seen.emplace(tier.name, tier.tier.id, tier.origin).second)
      kinds.emplace_back(tier.name, tier.tier.id, tier.origin);
    if (tier.origin != Origin::kFacetier) peoples_names_.insert(tier.name);
    if (tier.origin == Origin::kSpanFile) span_names_.insert(tier.name);
  };
  for (const Entry& entry : entries_) std::ranges::for_each(entry.from_spans, note);
  size_t events = 0;
  std::map<std::string, std::string> by_video;
  std::vector<std::string> twins;
  for (size_t i = 0; i < entries_.size(); ++i) {
    step_of(progress, i, entries_.size())(0);
    attempt(entries_[i], [&] {
      const std::filesystem::path& eaf = entries_[i].file.eaf;
      const xml::Document document = load_eaf(eaf);
      std::vector<OwnedTier> tiers = read_owned_tiers(document);
      if (entries_[i].file.signals.empty()) {
        throw FileError(
            eaf,
            "has no signals yet; run facetier annotate on it or its folder, or if you have, name "
            "the output folder with --signals-dir");
      }
      if (const std::string video = EafHeader(document).property("facetier.source");
          !video.empty()) {
        const auto [first, is_new] = by_video.try_emplace(video, entries_[i].file.name);
        if (!is_new)
          twins.push_back(fmt::format("{} and {}", first->second, entries_[i].file.name));
      }
      std::ranges::for_each(tiers, note);
      for (const OwnedTier& tier : tiers) events += 3 + tier.tier.events.size();
      if (events <= kMostKeptEvents) entries_[i].from_eaf = std::move(tiers);
    });
  }
  if (!twins.empty())
    warnings.push_back(
        fmt::format("{} EAF(s) are of the same video as another, and each is counted; such as {}",
                    twins.size(), twins[0]));
  for (const auto& [name, id, origin] : kinds) known_.push_back({column_name(name, origin), id});
}

std::string Study::column_name(const std::string& name, Origin origin) const {
  return origin == Origin::kFacetier && peoples_names_.contains(name) ? name + "_auto" : name;
}

TierChoice Study::choose(const std::string& typed) const {
  for (const bool exactly : {true, false}) {
    const auto fits = [&](const std::string& name) {
      return exactly ? name == typed : lower_case(name) == lower_case(typed);
    };
    if (const auto one = std::ranges::find_if(known_, fits, &TierChoice::name); one != known_.end())
      return {one->name};
    if (const auto one = std::ranges::find_if(known_, fits, &TierChoice::id); one != known_.end())
      return *one;
  }
  std::set<std::string> names;
  for (const TierChoice& one : known_) names.insert(one.name);
  if (std::ranges::count(signal_names(), typed) > 0)
    throw UsageError("'{0}' is a signal, which --signal {0} measures in the spans of a tier{1}",
                     typed, suggestion("", std::vector(names.begin(), names.end())));
  throw UsageError("no input has a tier '{}'{}", typed,
                   suggestion(typed, std::vector(names.begin(), names.end())));
}

std::vector<TierChoice> Study::other_tiers() const {
  std::set<std::string> seen{measured_.name};
  std::vector<TierChoice> others;
  for (const TierChoice& one : known_) {
    if (seen.insert(one.name).second) others.push_back({one.name});
  }
  return others;
}

std::vector<std::string> Study::signal_names() const {
  return signals_in_table(std::ranges::find(entries_, false, &Entry::failed)->file.signals);
}

std::vector<OwnedTier> Study::tiers_of(const Entry& entry) const {
  std::vector<OwnedTier> tiers =
      entry.from_eaf ? *entry.from_eaf : read_owned_tiers(load_eaf(entry.file.eaf));
  for (OwnedTier& tier : tiers) tier.name = column_name(tier.name, tier.origin);
  std::erase_if(tiers, [&](const OwnedTier& tier) { return span_names_.contains(tier.name); });
  tiers.insert(tiers.end(), entry.from_spans.begin(), entry.from_spans.end());
  return tiers;
}

void Study::for_each(std::span<const std::string> signals, std::span<const TierChoice> others,
                     const Progress& progress, const Visit& visit) {
  std::vector<std::string> lacking;
  for (size_t i = 0; i < entries_.size(); ++i) {
    Entry& entry = entries_[i];
    const Progress own = step_of(progress, i, entries_.size());
    own(0);
    std::vector<SignerAnnotations> signers;
    std::vector<Subject> subjects;
    attempt(entry, [&] {
      std::vector<OwnedTier> tiers = tiers_of(entry);
      // A table cannot show an empty tier, so a clip with no row for one is neutral there.
      const auto add_empty = [&](const TierChoice& choice) {
        if (!entry.from_spans.empty() && span_names_.contains(choice.name))
          tiers.emplace_back(Tier{}, "", Origin::kSpanFile).name = choice.name;
      };
      add_empty(measured_);
      std::ranges::for_each(others, add_empty);
      if (std::ranges::none_of(tiers, [&](const auto& tier) { return measured_.covers(tier); }))
        return lacking.push_back(entry.file.name);
      signers = read_signals_table(entry.file.signals, signals);
      subjects = find_subjects({entry.file, signers, tiers}, measured_, others, options_, warnings);
    });
    for (size_t k = 0; k < subjects.size(); ++k)
      visit(subjects[k], step_of(own, k, subjects.size()));
  }
  if (!lacking.empty()) {
    warnings.push_back(fmt::format("{} recording(s) have no tier '{}', such as {}", lacking.size(),
                                   options_.tier, lacking[0]));
  }
}

}  // namespace facetier
