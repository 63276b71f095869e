#include "formats/eaf/tier_type.h"

#include <algorithm>

#include "core/base/files.h"
#include "formats/eaf/structure.h"

namespace facetier {
namespace {

constexpr std::string_view kLanguage = "und";

void read_vocabulary(const xml::Element& root, const xml::Element& vocabulary, TierType& type) {
  const std::optional<xml::Element> description = vocabulary.child("DESCRIPTION");
  type.description = description ? description->text() : vocabulary.attribute("DESCRIPTION");
  if (const auto link = root.find("EXTERNAL_REF", "EXT_REF_ID", vocabulary.attribute("EXT_REF"))) {
    type.external = link->attribute("VALUE");
    return;
  }
  for (const xml::Element& entry : vocabulary.children("CV_ENTRY"))
    type.labels.push_back({entry.text(), entry.attribute("DESCRIPTION")});
  for (const xml::Element& entry : vocabulary.children("CV_ENTRY_ML")) {
    const std::vector<xml::Element> values = entry.children("CVE_VALUE");
    if (!values.empty())
      type.labels.push_back({values[0].text(), values[0].attribute("DESCRIPTION")});
    for (const xml::Element& value : values) {
      type.entry_ids.emplace(value.text(), entry.attribute("CVE_ID"));
      type.translations[entry.attribute("CVE_ID")].push_back(value.text());
    }
  }
}

void add_entry(const xml::Element& vocabulary, const LabelInfo& label) {
  const std::optional<xml::Element> language = vocabulary.child("DESCRIPTION");
  if (!language) {
    vocabulary.append("CV_ENTRY", {{"DESCRIPTION", label.description}}).set_text(label.value);
    return;
  }
  // The id stays the same for a value, whatever else the vocabulary holds.
  std::string id = "cveid_" + fingerprint(label.value).substr(0, 8);
  // Someone may have given that entry another value.
  while (vocabulary.find("CV_ENTRY_ML", "CVE_ID", id)) id += '0';
  vocabulary.append("CV_ENTRY_ML", {{"CVE_ID", id}})
      .append("CVE_VALUE",
              {{"LANG_REF", language->attribute("LANG_REF")}, {"DESCRIPTION", label.description}})
      .set_text(label.value);
}

void add_vocabulary(const xml::Element& root, const std::string& name, const TierType& type) {
  const xml::Element vocabulary = add_section(root, "CONTROLLED_VOCABULARY", {{"CV_ID", name}});
  if (!type.external.empty()) {
    const std::string id = "er_" + fingerprint(type.external).substr(0, 8);
    if (!root.find("EXTERNAL_REF", "EXT_REF_ID", id))
      add_section(root, "EXTERNAL_REF",
                  {{"EXT_REF_ID", id}, {"TYPE", "ecv"}, {"VALUE", type.external}});
    vocabulary.set_attribute("EXT_REF", id);
  } else if (EafVersion(root).has_languages()) {
    // ELAN ignores a language without a definition, and fails on a vocabulary without a
    // description.
    if (!root.find("LANGUAGE", "LANG_ID", kLanguage)) {
      add_section(root, "LANGUAGE",
                  {{"LANG_ID", kLanguage},
                   {"LANG_DEF", "http://cdb.iso.org/lg/CDB-00130975-001"},
                   {"LANG_LABEL", "undetermined (und)"}});
    }
    vocabulary.append("DESCRIPTION", {{"LANG_REF", kLanguage}}).set_text(type.description);
  } else {
    vocabulary.set_attribute("DESCRIPTION", type.description);
  }
  for (const LabelInfo& label : type.labels) add_entry(vocabulary, label);
}

}  // namespace

TierType TierType::own(const TierInfo& tier, std::vector<LabelInfo> labels) {
  const std::string name = std::string(kOwnPrefix) + tier.id;
  return {
      .id = name, .vocabulary = name, .description = tier.description, .labels = std::move(labels)};
}

std::optional<TierType> TierType::read(const xml::Element& root, const std::string& id) {
  const auto element = root.find("LINGUISTIC_TYPE", "LINGUISTIC_TYPE_ID", id);
  if (!element) return std::nullopt;
  TierType type{.id = id,
                .dependent = !element->attribute("CONSTRAINTS").empty() ||
                             element->attribute("TIME_ALIGNABLE") == "false"};
  const std::string name = element->attribute("CONTROLLED_VOCABULARY_REF");
  if (const auto vocabulary = root.find("CONTROLLED_VOCABULARY", "CV_ID", name)) {
    type.vocabulary = name;
    read_vocabulary(root, *vocabulary, type);
  }
  return type;
}

std::map<std::string, TierType> TierType::read_all(const xml::Element& root) {
  std::map<std::string, TierType> types;
  for (const xml::Element& element : root.children("LINGUISTIC_TYPE")) {
    const std::string id = element.attribute("LINGUISTIC_TYPE_ID");
    types.emplace(id, *read(root, id));
  }
  return types;
}

std::string TierType::entry_of(const std::string& value) const {
  const auto entry = entry_ids.find(value);
  return entry == entry_ids.end() ? "" : entry->second;
}

bool TierType::allows(std::string_view value) const {
  return vocabulary.empty() || !external.empty() || entry_ids.contains(std::string(value)) ||
         std::ranges::count(labels, value, &LabelInfo::value) > 0;
}

TierType TierType::declare_in(const xml::Element& root) const {
  const EafVersion version(root);
  std::string name = version.allowed(id);
  // The document may use the name for a type that a top-level tier cannot have.
  while (read(root, name).value_or(TierType{}).dependent) name += "-top";

  if (!read(root, name)) {
    const xml::Element type = add_section(root, "LINGUISTIC_TYPE",
                                          {{"LINGUISTIC_TYPE_ID", name},
                                           {"TIME_ALIGNABLE", "true"},
                                           {"GRAPHIC_REFERENCES", "false"}});
    if (!vocabulary.empty() && (external.empty() || version.has_external_vocabularies())) {
      const std::string list =
          version.has_free_names() ? vocabulary : xml_id(vocabulary) + "-values";
      if (!root.find("CONTROLLED_VOCABULARY", "CV_ID", list)) add_vocabulary(root, list, *this);
      type.set_attribute("CONTROLLED_VOCABULARY_REF", list);
    }
  }
  if (const TierType found = *read(root, name); found.vocabulary.starts_with(kOwnPrefix)) {
    for (const LabelInfo& label : labels) {
      if (!found.allows(label.value))
        add_entry(*root.find("CONTROLLED_VOCABULARY", "CV_ID", found.vocabulary), label);
    }
  }
  return *read(root, name);
}

}  // namespace facetier
