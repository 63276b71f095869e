#include "formats/eaf/structure.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <sstream>

#include "core/base/text.h"

namespace facetier {
namespace {

constexpr std::array<std::string_view, 12> kSections{
    "LICENSE",     "HEADER",          "TIME_ORDER",
    "TIER",        "LINGUISTIC_TYPE", "LOCALE",
    "LANGUAGE",    "CONSTRAINT",      "CONTROLLED_VOCABULARY",
    "LEXICON_REF", "REF_LINK_SET",    "EXTERNAL_REF"};

}  // namespace

EafVersion::EafVersion(const xml::Element& root)
    : text(root.attribute(root.attribute("FORMAT").empty() ? "VERSION" : "FORMAT")),
      tenths(std::round(10 * parse_number(text).value_or(3.0))) {}

std::string EafVersion::allowed(const std::string& name) const {
  return has_free_names() ? name : xml_id(name);
}

std::string xml_id(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0 && c != '-' && c != '.'; },
      '_');
  return name.find_first_of("0123456789-.") == 0 ? '_' + name : name;
}

xml::Element add_section(const xml::Element& root, std::string_view name,
                         xml::Attributes attributes) {
  return root.insert(name, {kSections.begin(), std::ranges::find(kSections, name) + 1}, attributes);
}

xml::Element section(const xml::Element& root, std::string_view name) {
  const std::optional<xml::Element> found = root.child(name);
  return found ? *found : add_section(root, name);
}

std::vector<xml::Element> section_children(const xml::Element& root, std::string_view section,
                                           std::string_view name) {
  const std::optional<xml::Element> found = root.child(section);
  return found ? found->children(name) : std::vector<xml::Element>{};
}

std::vector<xml::Element> annotations_of(const xml::Element& tier) {
  std::vector<xml::Element> annotations;
  for (const xml::Element& wrapper : tier.children("ANNOTATION"))
    std::ranges::copy(wrapper.children(), std::back_inserter(annotations));
  return annotations;
}

std::string annotation_value(const xml::Element& annotation) {
  const std::optional<xml::Element> value = annotation.child("ANNOTATION_VALUE");
  return value ? value->text() : "";
}

std::set<std::string> linked_annotations(const xml::Element& root) {
  std::set<std::string> linked;
  for (const xml::Element& set : root.children("REF_LINK_SET")) {
    for (const xml::Element& link : set.children()) {
      std::istringstream ids(link.attribute("REF1") + ' ' + link.attribute("REF2") + ' ' +
                             link.attribute("REFS"));
      for (std::string id; ids >> id;) linked.insert(id);
    }
  }
  return linked;
}

std::optional<Milliseconds> slot_time(const xml::Element& slot) {
  constexpr double kLatest = 1e12;
  const std::optional<double> time = parse_number(slot.attribute("TIME_VALUE"));
  if (!time || *time < 0 || *time > kLatest) return std::nullopt;
  return std::llround(*time);
}

std::uint64_t serial(std::string_view id, std::string_view prefix) {
  // Counting on from a larger one could overflow, and no count gets that far.
  std::uint32_t number = 0;
  if (id.starts_with(prefix))
    std::from_chars(id.data() + prefix.size(), id.data() + id.size(), number);
  return number;
}

}  // namespace facetier
