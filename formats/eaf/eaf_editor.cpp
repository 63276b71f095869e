#include "formats/eaf/eaf_editor.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <charconv>

#include "core/base/files.h"
#include "core/base/installation.h"

namespace facetier {
namespace {

constexpr std::array<std::string_view, 12> kSections{
    "LICENSE",     "HEADER",          "TIME_ORDER",
    "TIER",        "LINGUISTIC_TYPE", "LOCALE",
    "LANGUAGE",    "CONSTRAINT",      "CONTROLLED_VOCABULARY",
    "LEXICON_REF", "REF_LINK_SET",    "EXTERNAL_REF"};
constexpr std::string_view kLanguage = "und";

std::vector<std::string_view> sections_after(std::string_view name) {
  return {std::ranges::find(kSections, name) + 1, kSections.end()};
}

xml::Element section(const xml::Element& root, std::string_view name) {
  const std::optional<xml::Element> found = root.child(name);
  return found ? *found : root.insert(name, sections_after(name));
}

/// The n of an id such as "a12"; 0 for an id of another form.
std::uint64_t serial(std::string_view id, std::string_view prefix) {
  std::uint64_t number = 0;
  if (id.starts_with(prefix))
    std::from_chars(id.data() + prefix.size(), id.data() + id.size(), number);
  return number;
}

std::string type_name(const TierInfo& info) { return "facetier-" + info.id; }

/// Stays the same for a value, whatever else its vocabulary holds.
std::string entry_id(std::string_view value) { return "cveid_" + fingerprint(value).substr(0, 8); }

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

EafEditor::EafEditor(const xml::Document& eaf)
    : root_(eaf.root()),
      header_(section(root_, "HEADER")),
      time_order_(section(root_, "TIME_ORDER")) {
  for (const xml::Element& slot : time_order_.children()) {
    last_slot_ = std::max(last_slot_, serial(slot.attribute("TIME_SLOT_ID"), "ts"));
  }
  for (const xml::Element& property : header_.children("PROPERTY")) {
    if (property.attribute("NAME") == "lastUsedAnnotationId")
      last_annotation_ = serial(property.text(), "");
  }
  for (const xml::Element& tier : root_.children("TIER")) {
    for (const xml::Element& wrapper : tier.children()) {
      for (const xml::Element& annotation : wrapper.children()) {
        last_annotation_ =
            std::max(last_annotation_, serial(annotation.attribute("ANNOTATION_ID"), "a"));
      }
    }
  }
}

void EafEditor::link_media(const MediaLink& media) {
  const xml::Element descriptor =
      header_.insert("MEDIA_DESCRIPTOR", {"LINKED_FILE_DESCRIPTOR", "PROPERTY"},
                     {{"MEDIA_URL", media.link.url}, {"MIME_TYPE", media.mime_type}});
  if (!media.link.relative_url.empty())
    descriptor.set_attribute("RELATIVE_MEDIA_URL", media.link.relative_url);
  if (media.time_origin != 0)
    descriptor.set_attribute("TIME_ORIGIN", std::to_string(media.time_origin));
}

void EafEditor::link_file(const FileLink& file, std::string_view mime_type) {
  const xml::Element descriptor = header_.insert(
      "LINKED_FILE_DESCRIPTOR", {"PROPERTY"}, {{"LINK_URL", file.url}, {"MIME_TYPE", mime_type}});
  if (!file.relative_url.empty()) descriptor.set_attribute("RELATIVE_LINK_URL", file.relative_url);
}

void EafEditor::set_property(std::string_view name, std::string_view value) {
  const std::vector<xml::Element> properties = header_.children("PROPERTY");
  const auto found = std::ranges::find(properties, name,
                                       [](const xml::Element& p) { return p.attribute("NAME"); });
  (found != properties.end() ? *found : header_.append("PROPERTY", {{"NAME", name}}))
      .set_text(value);
}

xml::Element EafEditor::add_section(std::string_view name, xml::Attributes attributes) {
  return root_.insert(name, sections_after(name), attributes);
}

bool EafEditor::has_section(std::string_view name, std::string_view key,
                            std::string_view value) const {
  return std::ranges::any_of(root_.children(name),
                             [&](const xml::Element& e) { return e.attribute(key) == value; });
}

std::string EafEditor::declare_type(const TierInfo& info) {
  std::string name = type_name(info);
  if (has_section("LINGUISTIC_TYPE", "LINGUISTIC_TYPE_ID", name)) return name;
  add_section("LINGUISTIC_TYPE", {{"LINGUISTIC_TYPE_ID", name},
                                  {"TIME_ALIGNABLE", "true"},
                                  {"GRAPHIC_REFERENCES", "false"},
                                  {"CONTROLLED_VOCABULARY_REF", name}});
  // ELAN ignores a language without a definition, and fails on a vocabulary without a description.
  if (!has_section("LANGUAGE", "LANG_ID", kLanguage)) {
    add_section("LANGUAGE", {{"LANG_ID", kLanguage},
                             {"LANG_DEF", "http://cdb.iso.org/lg/CDB-00130975-001"},
                             {"LANG_LABEL", "undetermined (und)"}});
  }
  const xml::Element vocabulary = add_section("CONTROLLED_VOCABULARY", {{"CV_ID", name}});
  vocabulary.append("DESCRIPTION", {{"LANG_REF", kLanguage}}).set_text(info.description);
  for (const LabelInfo& label : info.vocabulary()) {
    vocabulary.append("CV_ENTRY_ML", {{"CVE_ID", entry_id(label.value)}})
        .append("CVE_VALUE", {{"LANG_REF", kLanguage}, {"DESCRIPTION", label.description}})
        .set_text(label.value);
  }
  return name;
}

std::string EafEditor::add_slot(Milliseconds time) {
  std::string id = fmt::format("ts{}", ++last_slot_);
  time_order_.append("TIME_SLOT", {{"TIME_SLOT_ID", id}, {"TIME_VALUE", std::to_string(time)}});
  return id;
}

void EafEditor::add_tier(const std::string& name, const std::string& participant,
                         const TierInfo& info, const std::vector<Event>& events) {
  const xml::Element tier =
      add_section("TIER", {{"TIER_ID", name},
                           {"LINGUISTIC_TYPE_REF", declare_type(info)},
                           {"PARTICIPANT", participant},
                           {"ANNOTATOR", fmt::format("facetier {}", version())}});
  for (const Event& event : events) {
    tier.append("ANNOTATION")
        .append("ALIGNABLE_ANNOTATION", {{"ANNOTATION_ID", fmt::format("a{}", ++last_annotation_)},
                                         {"TIME_SLOT_REF1", add_slot(event.span.start)},
                                         {"TIME_SLOT_REF2", add_slot(event.span.end)},
                                         {"CVE_REF", entry_id(event.value)}})
        .append("ANNOTATION_VALUE")
        .set_text(event.value);
  }
  set_property("lastUsedAnnotationId", std::to_string(last_annotation_));
}

}  // namespace facetier
