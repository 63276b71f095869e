#include "formats/eaf/eaf_reader.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "formats/eaf/structure.h"

namespace facetier {
namespace {

using SlotTimes = std::unordered_map<std::string, Milliseconds>;

/// Gives the unaligned slots of a tier even shares of the time between the aligned ones that its
/// annotations chain them to. Other tiers' slots have no say, so adding a tier moves nothing.
void interpolate(const xml::Element& tier, SlotTimes& times) {
  std::unordered_map<std::string, std::string> next;
  std::vector<std::string> starts;
  for (const xml::Element& annotation : annotations_of(tier)) {
    const std::string start = annotation.attribute("TIME_SLOT_REF1");
    const std::string end = annotation.attribute("TIME_SLOT_REF2");
    if (!times.contains(start)) next[start] = end;
    else if (!times.contains(end)) next[starts.emplace_back(start)] = end;
  }
  for (const std::string& start : starts) {
    std::vector<std::string> chain{start};
    // Each link is used up, so a loop in a damaged file ends.
    while (auto link = next.extract(chain.back())) {
      if (times.contains(chain.emplace_back(link.mapped()))) break;
    }
    if (!times.contains(chain.back())) continue;
    const TimeSpan whole{times[start], times[chain.back()]};
    for (Milliseconds i = 1; i + 1 < std::ssize(chain); ++i)
      times[chain[i]] = whole.start + whole.duration() * i / (std::ssize(chain) - 1);
  }
}

SlotTimes read_slots(const xml::Element& root) {
  constexpr int kDeepestSubdivision = 8;
  SlotTimes times;
  const std::vector<xml::Element> slots = section_children(root, "TIME_ORDER", "TIME_SLOT");
  times.reserve(slots.size());
  for (const xml::Element& slot : slots) {
    if (const auto time = slot_time(slot)) times[slot.attribute("TIME_SLOT_ID")] = *time;
  }
  // A tier may come before the one that it subdivides.
  size_t known = SIZE_MAX;
  for (int pass = 0; pass < kDeepestSubdivision && times.size() < slots.size() &&
                     std::exchange(known, times.size()) != times.size();
       ++pass) {
    for (const xml::Element& tier : root.children("TIER")) interpolate(tier, times);
  }
  if (times.size() == slots.size()) return times;
  // What no chain reaches lies between its neighbours in the file.
  std::vector<std::string> unaligned;
  Milliseconds last = 0;
  for (const xml::Element& slot : slots) {
    const auto time = times.find(slot.attribute("TIME_SLOT_ID"));
    if (time == times.end()) {
      unaligned.push_back(slot.attribute("TIME_SLOT_ID"));
      continue;
    }
    const TimeSpan whole{std::exchange(last, time->second), last};
    for (Milliseconds i = 0; i < std::ssize(unaligned); ++i)
      times[unaligned[i]] = whole.start + whole.duration() * (i + 1) / (std::ssize(unaligned) + 1);
    unaligned.clear();
  }
  return times;
}

}  // namespace

AnnotationTimes::AnnotationTimes(const xml::Element& root)
    : root_(root), slots_(read_slots(root)) {}

std::optional<TimeSpan> AnnotationTimes::aligned(const xml::Element& annotation) const {
  const auto start = slots_.find(annotation.attribute("TIME_SLOT_REF1"));
  const auto end = slots_.find(annotation.attribute("TIME_SLOT_REF2"));
  if (start == slots_.end() || end == slots_.end()) return std::nullopt;
  return TimeSpan{start->second, end->second};
}

std::optional<TimeSpan> AnnotationTimes::of(const xml::Element& annotation) {
  constexpr int kLongestChain = 100;
  if (const auto span = aligned(annotation)) return span;
  // Only a document with annotations that refer to others needs these.
  for (const xml::Element& tier :
       parents_.empty() ? root_.children("TIER") : std::vector<xml::Element>()) {
    for (const xml::Element& other : annotations_of(tier)) {
      const std::string id = other.attribute("ANNOTATION_ID");
      if (const auto span = aligned(other)) spans_[id] = *span;
      else parents_[id] = other.attribute("ANNOTATION_REF");
    }
  }
  std::string id = annotation.attribute("ANNOTATION_REF");
  for (int step = 0; step < kLongestChain && parents_.contains(id); ++step) id = parents_.at(id);
  return spans_.contains(id) ? std::optional(spans_.at(id)) : std::nullopt;
}

xml::Document load_eaf(const std::filesystem::path& file, const xml::Omissions& omissions) {
  xml::Document eaf = xml::Document::load(file, omissions);
  if (eaf.root().name() != "ANNOTATION_DOCUMENT")
    throw FileError(file, "is XML, but not an ELAN file");
  // Taking one of these for no time would shift or drop annotations without a word.
  const auto require_times = [&](const char* section, const char* name, const char* key) {
    for (const xml::Element& element : section_children(eaf.root(), section, name)) {
      const std::string time = element.attribute(key);
      if (!trimmed(time).empty() && !parse_number(time))
        throw FileError(file, "its {} '{}' is not a number of milliseconds", key, time);
    }
  };
  require_times("HEADER", "MEDIA_DESCRIPTOR", "TIME_ORIGIN");
  require_times("TIME_ORDER", "TIME_SLOT", "TIME_VALUE");
  return eaf;
}

std::vector<Tier> read_tiers(const xml::Document& eaf) {
  AnnotationTimes times(eaf.root());
  return read_tiers(eaf, times);
}

std::vector<Tier> read_tiers(const xml::Document& eaf, AnnotationTimes& times) {
  std::vector<Tier> tiers;
  for (const xml::Element& element : eaf.root().children("TIER")) {
    // ELAN merges two tiers of one name.
    const std::string id = element.attribute("TIER_ID");
    const auto earlier = std::ranges::find(tiers, id, &Tier::id);
    Tier& tier = earlier != tiers.end() ? *earlier : tiers.emplace_back(Tier{id, {}});
    for (const xml::Element& annotation : annotations_of(element)) {
      if (const auto span = times.of(annotation))
        tier.events.push_back({*span, annotation_value(annotation)});
    }
    sort_by_start(tier.events);
  }
  return tiers;
}

std::vector<MediaLink> read_media(const xml::Document& eaf) {
  std::vector<MediaLink> media;
  for (const xml::Element& descriptor :
       section_children(eaf.root(), "HEADER", "MEDIA_DESCRIPTOR")) {
    constexpr double kFarthest = 1e12;
    const double origin = parse_number(descriptor.attribute("TIME_ORIGIN")).value_or(0);
    media.push_back(
        {{descriptor.attribute("MEDIA_URL"), descriptor.attribute("RELATIVE_MEDIA_URL")},
         descriptor.attribute("MIME_TYPE"),
         std::llround(std::clamp(origin, -kFarthest, kFarthest))});
  }
  return media;
}

}  // namespace facetier
