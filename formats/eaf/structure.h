#pragma once

#include <set>
// Private to formats/eaf: where things lie in an EAF, and what each version of it can hold.

#include "core/timeline/timeline.h"
#include "formats/xml/xml.h"

namespace facetier {

struct EafVersion {
  explicit EafVersion(const xml::Element& root);

  [[nodiscard]] bool is_supported() const { return tenths >= 22 && tenths <= 30; }
  [[nodiscard]] bool has_linked_files() const { return tenths >= 23; }
  /// Also a tier's ANNOTATOR.
  [[nodiscard]] bool has_properties() const { return tenths >= 24; }
  /// Before, tiers, types and vocabularies are named by XML ids, which are unique in the file.
  [[nodiscard]] bool has_free_names() const { return tenths >= 24; }
  [[nodiscard]] bool has_relative_links() const { return tenths >= 25; }
  [[nodiscard]] bool has_external_vocabularies() const { return tenths >= 27; }
  /// Also ids for a vocabulary's entries.
  [[nodiscard]] bool has_languages() const { return tenths >= 28; }
  /// The nearest name that this version allows for a tier, type or vocabulary.
  [[nodiscard]] std::string allowed(const std::string& name) const;

  /// As the file gives it.
  std::string text;
  double tenths;
};

/// The nearest name that is an XML id: "brows@S1" gives "brows_S1".
std::string xml_id(std::string name);

/// Adds an element to the root, at its place in the schema's order.
xml::Element add_section(const xml::Element& root, std::string_view name,
                         xml::Attributes attributes = {});
/// The root's child of that name, which is added if there is none.
xml::Element section(const xml::Element& root, std::string_view name);
/// Empty if the section is missing.
std::vector<xml::Element> section_children(const xml::Element& root, std::string_view section,
                                           std::string_view name);

/// A tier's ALIGNABLE_ANNOTATION and REF_ANNOTATION elements.
std::vector<xml::Element> annotations_of(const xml::Element& tier);
std::string annotation_value(const xml::Element& annotation);
/// The ids of the annotations that a document's reference links name.
std::set<std::string> linked_annotations(const xml::Element& root);

/// None for an unaligned slot.
std::optional<Milliseconds> slot_time(const xml::Element& slot);

/// The n of an id such as "a12"; 0 for an id of another form.
std::uint64_t serial(std::string_view id, std::string_view prefix);

}  // namespace facetier
