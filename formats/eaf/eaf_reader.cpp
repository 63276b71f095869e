#include "formats/eaf/eaf_reader.h"

#include <algorithm>
#include <unordered_map>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facetier {
namespace {

using SlotTimes = std::unordered_map<std::string, Milliseconds>;

SlotTimes read_slots(const xml::Element& root) {
  SlotTimes times;
  std::vector<std::string> unaligned;
  Milliseconds last = 0;
  const auto order = root.child("TIME_ORDER");
  for (const xml::Element& slot :
       order ? order->children("TIME_SLOT") : std::vector<xml::Element>{}) {
    const std::optional<Milliseconds> time = parse_time(slot.attribute("TIME_VALUE"));
    if (!time) {
      unaligned.push_back(slot.attribute("TIME_SLOT_ID"));
      continue;
    }
    for (Milliseconds i = 0; i < std::ssize(unaligned); ++i) {
      times[unaligned[i]] = last + (*time - last) * (i + 1) / (std::ssize(unaligned) + 1);
    }
    unaligned.clear();
    last = times[slot.attribute("TIME_SLOT_ID")] = *time;
  }
  return times;
}

/// The spans of all annotations, by id.
class Spans {
 public:
  explicit Spans(const xml::Element& root) : slots_(read_slots(root)) {}

  void add(const xml::Element& annotation) {
    const std::string id = annotation.attribute("ANNOTATION_ID");
    if (const auto span = aligned(annotation)) spans_[id] = *span;
    else parents_[id] = annotation.attribute("ANNOTATION_REF");
  }

  [[nodiscard]] std::optional<TimeSpan> of(const xml::Element& annotation) const {
    constexpr int kLongestChain = 100;
    if (const auto span = aligned(annotation)) return span;
    std::string id = annotation.attribute("ANNOTATION_REF");
    for (int step = 0; step < kLongestChain && parents_.contains(id); ++step) id = parents_.at(id);
    return spans_.contains(id) ? std::optional(spans_.at(id)) : std::nullopt;
  }

 private:
  [[nodiscard]] std::optional<TimeSpan> aligned(const xml::Element& annotation) const {
    const auto start = slots_.find(annotation.attribute("TIME_SLOT_REF1"));
    const auto end = slots_.find(annotation.attribute("TIME_SLOT_REF2"));
    if (start == slots_.end() || end == slots_.end()) return std::nullopt;
    return TimeSpan{start->second, end->second};
  }

  SlotTimes slots_;
  std::unordered_map<std::string, TimeSpan> spans_;
  std::unordered_map<std::string, std::string> parents_;
};

template <class Visit>
void for_each_annotation(const xml::Element& tier, Visit visit) {
  for (const xml::Element& wrapper : tier.children("ANNOTATION"))
    std::ranges::for_each(wrapper.children(), visit);
}

}  // namespace

xml::Document load_eaf(const std::filesystem::path& file) {
  xml::Document eaf = xml::Document::load(file);
  if (eaf.root().name() != "ANNOTATION_DOCUMENT")
    throw FileError(file, "is XML, but not an ELAN file");
  return eaf;
}

std::vector<Tier> read_tiers(const xml::Document& eaf) {
  const std::vector<xml::Element> elements = eaf.root().children("TIER");
  Spans spans(eaf.root());
  for (const xml::Element& element : elements) {
    for_each_annotation(element, [&](const xml::Element& annotation) { spans.add(annotation); });
  }

  std::vector<Tier> tiers;
  for (const xml::Element& element : elements) {
    // ELAN merges two tiers of one name.
    const std::string id = element.attribute("TIER_ID");
    const auto earlier = std::ranges::find(tiers, id, &Tier::id);
    Tier& tier = earlier != tiers.end() ? *earlier : tiers.emplace_back(Tier{id, {}});
    for_each_annotation(element, [&](const xml::Element& annotation) {
      const auto value = annotation.child("ANNOTATION_VALUE");
      if (const auto span = spans.of(annotation))
        tier.events.push_back({*span, value ? value->text() : ""});
    });
    std::ranges::stable_sort(tier.events, {}, [](const Event& event) { return event.span.start; });
  }
  return tiers;
}

std::vector<MediaLink> read_media(const xml::Document& eaf) {
  std::vector<MediaLink> media;
  const auto header = eaf.root().child("HEADER");
  for (const xml::Element& descriptor :
       header ? header->children("MEDIA_DESCRIPTOR") : std::vector<xml::Element>{}) {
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
