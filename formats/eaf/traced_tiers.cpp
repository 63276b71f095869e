#include "formats/eaf/traced_tiers.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/timeline/spans.h"
#include "formats/eaf/eaf_header.h"
#include "formats/eaf/eaf_reader.h"
#include "formats/eaf/structure.h"
#include "formats/eaf/tier_type.h"

namespace facetier {
namespace {

std::string attributes_of(const xml::Element& tier) {
  return fmt::format("{}\n{}\n{}\n", tier.attribute("LINGUISTIC_TYPE_REF"),
                     tier.attribute("PARENT_REF"), tier.attribute("PARTICIPANT"));
}

/// Version 1 kept one fingerprint of the whole tier. ELAN may have translated its values since.
bool fits_fingerprint(const xml::Element& tier, const std::vector<Event>& events,
                      const TierType& type, const std::string& mark) {
  size_t languages = 0;
  for (const auto& [id, values] : type.translations) languages = std::max(languages, values.size());
  for (size_t language = 0; language <= languages; ++language) {
    std::string content = attributes_of(tier) + tier.attribute("ANNOTATOR") + '\n';
    for (const Event& event : events) {
      const auto values = type.translations.find(type.entry_of(event.value));
      const bool translated = values != type.translations.end() && language < values->second.size();
      content += fmt::format("{} {} {}\n", event.span.start, event.span.end,
                             translated ? values->second[language] : event.value);
    }
    if (mark == "1:" + fingerprint(content)) return true;
  }
  return false;
}

/// From the record's words, or without those from how facetier describes `unknown` and `hidden`.
void read_meanings(TracedTier& tier, const TierType& type) {
  std::vector<TierRecord::Word> words = tier.record.words;
  for (const LabelInfo& unseen : TierInfo().vocabulary()) {
    const auto label = std::ranges::find(type.labels, unseen.description, &LabelInfo::description);
    if (label != type.labels.end()) words.push_back({label->value, unseen.value});
  }
  for (const TierRecord::Word& word : words) tier.meanings.emplace(word.value, word.meaning);
  // ELAN rewrites a value when its entry is edited, or is shown in another language.
  for (const TierRecord::Word& word : words) {
    const auto values =
        type.translations.find(word.entry.empty() ? type.entry_of(word.value) : word.entry);
    if (values == type.translations.end()) continue;
    for (const std::string& value : values->second) tier.meanings.emplace(value, word.meaning);
  }
  for (Event& event : tier.events) {
    const auto meaning = tier.meanings.find(event.value);
    if (meaning != tier.meanings.end() && meaning->second != event.value)
      event.meaning = meaning->second;
  }
}

class Tracer {
 public:
  explicit Tracer(const xml::Document& eaf)
      : root_(eaf.root()),
        times_(root_),
        tiers_(read_tiers(eaf, times_)),
        marks_(EafHeader(eaf).properties(kRecordProperty)),
        media_(read_media(eaf)),
        linked_(linked_annotations(root_)) {
    for (const xml::Element& tier : root_.children("TIER"))
      elements_.emplace(tier.attribute("TIER_ID"), tier);
  }

  std::vector<TracedTier> trace() && {
    for (const Tier& tier : tiers_) {
      const std::string parent = elements_.at(tier.id).attribute("PARENT_REF");
      if (parent.empty()) continue;
      for (const Event& event : tier.events) built_on_[parent].push_back(event.span);
    }
    std::vector<TracedTier> traced;
    traced.reserve(tiers_.size());
    for (Tier& tier : tiers_) traced.push_back(trace(std::move(tier)));
    return traced;
  }

 private:
  [[nodiscard]] std::string participant_of(xml::Element tier) const {
    for (size_t step = 0; step < elements_.size() && tier.attribute("PARTICIPANT").empty() &&
                          elements_.contains(tier.attribute("PARENT_REF"));
         ++step)
      tier = elements_.at(tier.attribute("PARENT_REF"));
    return std::string(trimmed(tier.attribute("PARTICIPANT")));
  }

  TracedTier trace(Tier read) {
    const xml::Element& element = elements_.at(read.id);
    TracedTier tier{read.id, participant_of(element), std::move(read.events)};
    for (Event& event : tier.events) event.provenance = Provenance::kOwn;
    const std::string type_id = element.attribute("LINGUISTIC_TYPE_REF");
    const bool own_type = type_id.starts_with(kOwnPrefix);
    if (own_type) tier.record.kind = type_id.substr(kOwnPrefix.size());
    const bool marked = marks_.contains(tier.id);
    tier.from_facetier = marked || element.attribute("ANNOTATOR").starts_with("facetier ");
    if (!tier.from_facetier && !own_type) return tier;

    const TierType type = TierType::read(root_, type_id).value_or(TierType{});
    if (marked) return by_mark(std::move(tier), element, type, marks_.at(read.id));
    // One that was only renamed or copied is still the machine's.
    for (const auto& [name, mark] : marks_) {
      TracedTier same = by_mark(tier, element, type, mark);
      if (!same.taken_over && same.judgements() == 0) return same;
    }
    read_meanings(tier, type);
    tier.taken_over = tier.from_facetier;
    return tier;
  }

  TracedTier by_mark(TracedTier tier, const xml::Element& element, const TierType& type,
                     const std::string& mark) {
    const std::string annotator = element.attribute("ANNOTATOR");
    TierRecord& record = tier.record;
    if (const std::optional<TierRecord> parsed = TierRecord::parse(mark)) {
      record = *parsed;
      read_meanings(tier, type);
      tier.taken_over = record.setup != setup_of(element) || record.annotator != annotator;
    } else {
      read_meanings(tier, type);
      tier.taken_over = !fits_fingerprint(element, tier.events, type, mark);
      if (tier.taken_over) return tier;
      record.history.proposed = tier.events;
      record.annotator = annotator;
    }
    // Whoever signs a tier as its annotator vouches for all of it.
    if (record.annotator != annotator) record.history.checked = {{0, INT64_MAX / 2}};
    const std::vector<TimeSpan> built_on = spans_built_on(tier.id, element, type);
    tier.rejected = trace_provenance(tier.events, record.history, built_on);
    follow_offset(tier, built_on);
    return tier;
  }

  std::vector<TimeSpan> spans_built_on(const std::string& id, const xml::Element& tier,
                                       const TierType& type) {
    std::vector<TimeSpan> spans = built_on_[id];
    for (const xml::Element& annotation : annotations_of(tier)) {
      // ELAN itself gives each annotation the reference of an external vocabulary.
      if ((linked_.empty() || !linked_.contains(annotation.attribute("ANNOTATION_ID"))) &&
          (!type.external.empty() || annotation.attribute("EXT_REF").empty()))
        continue;
      if (const std::optional<TimeSpan> span = times_.of(annotation)) spans.push_back(*span);
    }
    return spans;
  }

  /// When a video's offset is changed, ELAN offers to move all annotations with it.
  void follow_offset(TracedTier& tier, const std::vector<TimeSpan>& built_on) const {
    const auto link = std::ranges::find(media_, tier.record.video, &MediaLink::name);
    if (link == media_.end() || link->time_origin == tier.record.origin) return;
    const Milliseconds shift = tier.record.origin - link->time_origin;
    TracedTier moved = tier;
    TierHistory& history = moved.record.history;
    for (Event& event : history.proposed) event.span = event.span.later(shift);
    for (TimeSpan& span : history.checked) span = span.later(shift);
    for (Event& event : moved.events) event.confidence = kUnknown;
    moved.record.origin = link->time_origin;
    moved.rejected = trace_provenance(moved.events, history, built_on);
    if (moved.rejected.size() < tier.rejected.size()) tier = std::move(moved);
  }

  xml::Element root_;
  AnnotationTimes times_;
  std::vector<Tier> tiers_;
  std::map<std::string, xml::Element> elements_;
  /// By tier.
  std::map<std::string, std::string> marks_;
  std::map<std::string, std::vector<TimeSpan>> built_on_;
  std::vector<MediaLink> media_;
  std::set<std::string> linked_;
};

}  // namespace

size_t TracedTier::judgements() const {
  const auto with = [&](Provenance provenance) {
    return static_cast<size_t>(std::ranges::count(events, provenance, &Event::provenance));
  };
  return with(Provenance::kAccepted) + with(Provenance::kOwn) +
         std::max(with(Provenance::kChanged), rejected.size());
}

std::vector<TracedTier> read_traced_tiers(const xml::Document& eaf) { return Tracer(eaf).trace(); }

std::string setup_of(const xml::Element& tier) {
  return fingerprint(attributes_of(tier)).substr(0, 8);
}

}  // namespace facetier
