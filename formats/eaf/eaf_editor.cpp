#include "formats/eaf/eaf_editor.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <sstream>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/installation.h"
#include "formats/eaf/eaf_reader.h"
#include "formats/eaf/structure.h"

namespace facetier {
namespace {

constexpr std::string_view kLastId = "lastUsedAnnotationId";
/// A mark of any other version never matches, so its tier is kept.
constexpr int kMarkVersion = 1;

std::string mark_name(const std::string& tier) { return "facetier.tier." + tier; }

bool same_annotation(const Event& a, const Event& b) {
  return a.span == b.span && a.value == b.value;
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
  for (const xml::Element& tier : root_.children("TIER")) {
    for (const xml::Element& annotation : annotations_of(tier)) {
      last_annotation_ =
          std::max(last_annotation_, serial(annotation.attribute("ANNOTATION_ID"), "a"));
      referred_to_.insert(annotation.attribute("ANNOTATION_REF"));
    }
  }
  for (const xml::Element& set : root_.children("REF_LINK_SET")) {
    for (const xml::Element& link : set.children()) {
      std::istringstream ids(fmt::format("{} {} {}", link.attribute("REF1"), link.attribute("REF2"),
                                         link.attribute("REFS")));
      for (std::string id; ids >> id;) referred_to_.insert(id);
    }
  }
  // A reference to a missing annotation must not come to mean a new one.
  for (const std::string& id : referred_to_)
    last_annotation_ = std::max(last_annotation_, serial(id, "a"));
}

std::optional<xml::Element> EafEditor::find_tier(const std::string& name) const {
  return root_.find("TIER", "TIER_ID", name);
}

std::string EafEditor::mark(const std::string& name) const {
  return header_.property(mark_name(name));
}

std::vector<std::string> EafEditor::machine_tiers() const {
  std::vector<std::string> names;
  for (const xml::Element& tier : root_.children("TIER")) {
    if (std::string name = tier.attribute("TIER_ID"); !mark(name).empty())
      names.push_back(std::move(name));
  }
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
  if (!find_tier(name) || mark(name).empty()) name = EafVersion(root_).allowed(tier.name);
  for (;; name += "-auto") {
    const std::optional<xml::Element> there = find_tier(name);
    if (!there || !mark(name).empty() || (tier.chosen_name && can_fill(*there))) return name;
  }
}

std::vector<Event> EafEditor::events_of(const xml::Element& tier) const {
  std::vector<Event> events;
  for (const xml::Element& annotation : annotations_of(tier)) {
    const auto time = [&](const char* end) {
      return slots_.time(annotation.attribute(end)).value_or(-1);
    };
    events.push_back(
        {{time("TIME_SLOT_REF1"), time("TIME_SLOT_REF2")}, annotation_value(annotation)});
  }
  sort_by_start(events);
  return events;
}

std::string EafEditor::content_mark(const xml::Element& tier) const {
  std::string content;
  for (const char* key : {"LINGUISTIC_TYPE_REF", "PARENT_REF", "PARTICIPANT", "ANNOTATOR"})
    content += tier.attribute(key) + '\n';
  for (const Event& event : events_of(tier))
    content += fmt::format("{} {} {}\n", event.span.start, event.span.end, event.value);
  return fmt::format("{}:{}", kMarkVersion, fingerprint(content));
}

bool EafEditor::is_untouched(const xml::Element& tier) const {
  const std::string name = tier.attribute("TIER_ID");
  const auto has_work_on_it = [&](const xml::Element& annotation) {
    return referred_to_.contains(annotation.attribute("ANNOTATION_ID")) ||
           !annotation.attribute("EXT_REF").empty();
  };
  const auto is_filled_child = [&](const xml::Element& other) {
    return other.attribute("PARENT_REF") == name && other.child("ANNOTATION");
  };
  return mark(name) == content_mark(tier) &&
         std::ranges::none_of(annotations_of(tier), has_work_on_it) &&
         std::ranges::none_of(root_.children("TIER"), is_filled_child);
}

void EafEditor::replace_annotations(const xml::Element& tier, const std::vector<Event>& events,
                                    const TierType& type) {
  for (const xml::Element& annotation : annotations_of(tier)) {
    slots_.release(annotation.attribute("TIME_SLOT_REF1"));
    slots_.release(annotation.attribute("TIME_SLOT_REF2"));
  }
  for (const xml::Element& wrapper : tier.children("ANNOTATION")) wrapper.remove();
  for (const Event& event : events) {
    const xml::Element annotation =
        tier.append("ANNOTATION")
            .append("ALIGNABLE_ANNOTATION",
                    {{"ANNOTATION_ID", fmt::format("a{}", ++last_annotation_)},
                     {"TIME_SLOT_REF1", slots_.add(event.span.start)},
                     {"TIME_SLOT_REF2", slots_.add(event.span.end)}});
    if (const auto entry = type.entry_ids.find(event.value); entry != type.entry_ids.end())
      annotation.set_attribute("CVE_REF", entry->second);
    annotation.append("ANNOTATION_VALUE").set_text(event.value);
  }
  if (EafVersion(root_).has_properties())
    header_.set_property(kLastId, std::to_string(last_annotation_));
}

TierOutcome EafEditor::put_tier(const NamedTier& tier) {
  TierOutcome outcome{place_for(tier)};
  const std::optional<xml::Element> earlier = find_tier(outcome.name);
  outcome.kept = earlier && !mark(outcome.name).empty() && !is_untouched(*earlier);
  if (outcome.kept) return outcome;

  const xml::Element element =
      earlier ? *earlier : add_section(root_, "TIER", {{"TIER_ID", outcome.name}});
  const std::string type_before = element.attribute("LINGUISTIC_TYPE_REF");
  // A tier that a person set up keeps its type, participant and annotator.
  std::optional<TierType> type;
  if (!type_before.starts_with(kOwnPrefix)) type = TierType::read(root_, type_before);
  if (!type) type = tier.type.declare_in(root_);
  element.set_attribute("LINGUISTIC_TYPE_REF", type->id);
  if (element.attribute("PARTICIPANT").empty())
    element.set_attribute("PARTICIPANT", tier.participant);
  if (const std::string annotator = element.attribute("ANNOTATOR");
      EafVersion(root_).has_properties() &&
      (annotator.empty() || annotator.starts_with("facetier ")))
    element.set_attribute("ANNOTATOR", fmt::format("facetier {}", version()));

  if (type->id != type_before ||
      !std::ranges::equal(events_of(element), tier.events, same_annotation))
    replace_annotations(element, tier.events, *type);
  header_.set_property(mark_name(outcome.name), content_mark(element));
  for (const Event& event : tier.events) {
    if (!type->allows(event.value) && std::ranges::count(outcome.unlisted, event.value) == 0)
      outcome.unlisted.push_back(event.value);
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
  replace_annotations(element, tier.events, type);
}

}  // namespace facetier
