#include "formats/eaf/eaf_editor.h"

#include <fmt/chrono.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/installation.h"
#include "formats/eaf/eaf_reader.h"
#include "formats/eaf/structure.h"

namespace facetier {
namespace {

constexpr std::string_view kLastId = "lastUsedAnnotationId";

/// What facetier now has to say in a tier that it wrote before. Adds to `record` what must be
/// remembered of a person's work.
std::vector<Event> renewed(const TracedTier& earlier, const NamedTier& tier, TierRecord& record) {
  std::vector<Event> unjudged;
  std::vector<Event>& remembered = record.history.proposed = earlier.rejected;
  std::vector<TimeSpan> judged = record.history.checked = earlier.record.history.checked;
  for (const Event& event : earlier.rejected) judged.push_back(event.span);
  for (const Event& event : earlier.events) {
    if (event.provenance == Provenance::kMachine) unjudged.push_back(event);
    else judged.push_back(event.span);
    if (event.provenance == Provenance::kAccepted) remembered.push_back(event);
  }
  // A person's corrections are in the words of their day.
  for (const TierRecord::Word& word : earlier.record.words) {
    if (std::ranges::count(record.words, word.value, &TierRecord::Word::value) == 0)
      record.words.push_back(word);
  }
  const auto footage = [](const TierRecord& one) {
    return std::tie(one.source, one.origin, one.place);
  };
  const bool current = earlier.record.source.empty() || footage(earlier.record) == footage(record);
  return outside_judged(
      current && tier.analysed ? spliced(unjudged, tier.events, *tier.analysed) : tier.events,
      judged);
}

}  // namespace

xml::Document empty_eaf() {
  xml::Document eaf("ANNOTATION_DOCUMENT");
  const xml::Element root = eaf.root();
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  root.set_attribute("AUTHOR", "");
  root.set_attribute("DATE", fmt::format("{:%FT%TZ}", now));
  root.set_attribute("FORMAT", "3.0");
  root.set_attribute("VERSION", "3.0");
  root.set_attribute("xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance");
  root.set_attribute("xsi:noNamespaceSchemaLocation", "http://www.mpi.nl/tools/elan/EAFv3.0.xsd");
  root.append("HEADER", {{"MEDIA_FILE", ""}, {"TIME_UNITS", "milliseconds"}});
  root.append("TIME_ORDER");
  return eaf;
}

xml::Document load_editable_eaf(const std::filesystem::path& file,
                                const xml::Omissions& omissions) {
  xml::Document eaf = load_eaf(file, omissions);
  if (const EafVersion version(eaf.root()); !version.is_supported()) {
    throw FileError(file,
                    "has format {}, and tiers can be added only to 2.2 to 3.0; "
                    "ELAN 7 saves it as 3.0",
                    version.text);
  }
  return eaf;
}

EafEditor::EafEditor(const xml::Document& eaf)
    : root_(eaf.root()),
      header_(eaf),
      slots_(root_),
      last_annotation_(serial(header_.property(kLastId), "")) {
  // A reference to a missing annotation must not come to mean a new one.
  const auto reserve = [&](const std::string& id) {
    last_annotation_ = std::max(last_annotation_, serial(id, "a"));
  };
  std::ranges::for_each(linked_annotations(root_), reserve);
  for (const xml::Element& tier : root_.children("TIER")) {
    for (const xml::Element& annotation : annotations_of(tier)) {
      reserve(annotation.attribute("ANNOTATION_ID"));
      reserve(annotation.attribute("ANNOTATION_REF"));
    }
  }
  const auto marks = header_.properties(kRecordProperty);
  if (marks.empty()) return;
  for (TracedTier& tier : read_traced_tiers(eaf)) {
    if (const std::string name = tier.id; marks.contains(name))
      machine_tiers_[name] = std::move(tier);
  }
}

std::optional<xml::Element> EafEditor::find_tier(const std::string& name) const {
  return root_.find("TIER", "TIER_ID", name);
}

std::vector<std::string> EafEditor::other_machine_tiers() const {
  std::vector<std::string> names;
  names.reserve(machine_tiers_.size());
  for (const auto& [name, tier] : machine_tiers_) names.push_back(name);
  return names;
}

bool EafEditor::can_fill(const xml::Element& tier) const {
  const std::optional<TierType> type = TierType::read(root_, tier.attribute("LINGUISTIC_TYPE_REF"));
  return tier.children().empty() && tier.attribute("PARENT_REF").empty() && type &&
         !type->dependent;
}

std::string EafEditor::place_for(const NamedTier& tier) const {
  // A tier that was named for an old format keeps that name once ELAN has saved it in a new one.
  std::string name = xml_id(tier.name);
  if (!machine_tiers_.contains(name)) name = EafVersion(root_).allowed(tier.name);
  for (;; name += "-auto") {
    const std::optional<xml::Element> there = find_tier(name);
    if (!there || machine_tiers_.contains(name) || (tier.chosen_name && can_fill(*there)))
      return name;
  }
}

/// A tier that a person set up keeps its type, participant and annotator.
TierType EafEditor::set_up(const xml::Element& element, const NamedTier& tier,
                           bool keep_type) const {
  const std::string before = element.attribute("LINGUISTIC_TYPE_REF");
  std::optional<TierType> type;
  if (before != tier.type.id && (keep_type || !before.starts_with(kOwnPrefix)))
    type = TierType::read(root_, before);
  if (!type) type = tier.type.declare_in(root_);
  element.set_attribute("LINGUISTIC_TYPE_REF", type->id);
  if (element.attribute("PARTICIPANT").empty())
    element.set_attribute("PARTICIPANT", tier.participant);
  if (const std::string annotator = element.attribute("ANNOTATOR");
      EafVersion(root_).has_properties() &&
      (annotator.empty() || annotator.starts_with("facetier ")))
    element.set_attribute("ANNOTATOR", fmt::format("facetier {}", version()));
  return *type;
}

void EafEditor::add_annotation(const xml::Element& wrapper, const Event& event,
                               const TierType& type) {
  const xml::Element annotation = wrapper.append(
      "ALIGNABLE_ANNOTATION", {{"ANNOTATION_ID", fmt::format("a{}", ++last_annotation_)},
                               {"TIME_SLOT_REF1", slots_.add(event.span.start)},
                               {"TIME_SLOT_REF2", slots_.add(event.span.end)}});
  if (const std::string entry = type.entry_of(event.value); !entry.empty())
    annotation.set_attribute("CVE_REF", entry);
  annotation.append("ANNOTATION_VALUE").set_text(event.value);
}

/// Puts fresh annotations in place of the earlier ones that nobody judged. One that is the same
/// stays, with its id and in the language that ELAN gave it.
void EafEditor::replace_annotations(const xml::Element& tier, std::span<const Event> earlier,
                                    std::span<const Event> fresh, const TierType& type) {
  using Key = std::tuple<Milliseconds, Milliseconds, std::string>;
  const auto key = [&](TimeSpan span, const std::string& value) {
    const std::string entry = type.entry_of(value);
    return Key(span.start, span.end, entry.empty() ? value : '\n' + entry);
  };
  std::multiset<Key> unjudged;
  for (const Event& event : earlier) {
    if (event.provenance == Provenance::kMachine) unjudged.insert(key(event.span, event.value));
  }
  std::map<Key, const Event*> wanted;
  for (const Event& event : fresh) wanted.emplace(key(event.span, event.value), &event);

  std::multimap<Milliseconds, xml::Element> kept;
  for (const xml::Element& wrapper : tier.children("ANNOTATION")) {
    const xml::Element annotation = wrapper.child("ALIGNABLE_ANNOTATION").value_or(wrapper);
    const std::string first = annotation.attribute("TIME_SLOT_REF1");
    const std::string last = annotation.attribute("TIME_SLOT_REF2");
    const TimeSpan span{slots_.time(first).value_or(-1), slots_.time(last).value_or(-1)};
    const std::string value = annotation_value(annotation);
    const bool ours = !unjudged.extract(key(span, value)).empty();
    const std::string entry = annotation.attribute("CVE_REF");
    if (!ours || ((entry.empty() || !type.external.empty() || entry == type.entry_of(value)) &&
                  wanted.erase(key(span, value)) > 0)) {
      kept.emplace(span.start, wrapper);
      continue;
    }
    slots_.release(first);
    slots_.release(last);
    wrapper.remove();
  }
  for (const auto& [unused, event] : wanted) {
    const auto next = kept.upper_bound(event->span.start);
    add_annotation(next == kept.end() ? tier.append("ANNOTATION")
                                      : next->second.insert_before("ANNOTATION", {}),
                   *event, type);
  }
  if (!wanted.empty() && EafVersion(root_).has_properties())
    header_.set_property(kLastId, std::to_string(last_annotation_));
}

TierOutcome EafEditor::put_tier(const NamedTier& tier) {
  TierOutcome outcome{place_for(tier)};
  const auto found = machine_tiers_.extract(outcome.name);
  const TracedTier earlier = found ? std::move(found.mapped()) : TracedTier{};
  outcome.kept_whole = earlier.taken_over;
  outcome.judgements = earlier.judgements();
  if (outcome.kept_whole) return outcome;

  const std::optional<xml::Element> there = find_tier(outcome.name);
  const xml::Element element =
      there ? *there : add_section(root_, "TIER", {{"TIER_ID", outcome.name}});
  const TierType type = set_up(element, tier, outcome.judgements > 0);
  TierRecord record = tier.record;
  for (TierRecord::Word& word : record.words) word.entry = type.entry_of(word.value);
  const std::vector<Event> events = found ? renewed(earlier, tier, record) : tier.events;
  replace_annotations(element, earlier.events, events, type);

  std::vector<Event>& proposed = record.history.proposed;
  proposed.insert(proposed.end(), events.begin(), events.end());
  sort_by_start(proposed);
  record.annotator = element.attribute("ANNOTATOR");
  record.setup = setup_of(element);
  header_.set_property(std::string(kRecordProperty) + outcome.name, record.text());
  for (const Event& event : events) {
    if (!type.allows(event.value)) outcome.unlisted.insert(event.value);
  }
  return outcome;
}

void EafEditor::add_own_tier(const NamedTier& tier) {
  const std::string name = EafVersion(root_).allowed(tier.name);
  if (find_tier(name)) throw UsageError("there is already a tier '{}'", name);
  const TierType type = TierType{.id = "free-text"}.declare_in(root_);
  const xml::Element element =
      add_section(root_, "TIER", {{"TIER_ID", name}, {"LINGUISTIC_TYPE_REF", type.id}});
  if (!tier.participant.empty()) element.set_attribute("PARTICIPANT", tier.participant);
  replace_annotations(element, {}, tier.events, type);
}

}  // namespace facetier
