#pragma once

#include <map>

#include "formats/eaf/links.h"
#include "formats/xml/xml.h"

namespace facetier {

/// An EAF's links and properties, in the form that its version allows.
class EafHeader {
 public:
  explicit EafHeader(const xml::Document& eaf);

  void link_media(const MediaLink& media) const;
  /// Makes the media link of this number, from 0, lead to a file.
  void repoint_media(size_t index, const FileLink& file) const;
  /// Takes the place of a link whose name has that ending. False if the format cannot link files.
  [[nodiscard]] bool link_file(const FileLink& file, std::string_view ending,
                               std::string_view mime_type) const;
  /// Keeps the links working in a document that is saved elsewhere.
  void move(const std::filesystem::path& from_eaf, const std::filesystem::path& to_eaf) const;
  void remove_links() const;

  /// Empty if there is none.
  [[nodiscard]] std::string property(std::string_view name) const;
  /// Those with a value whose names start so, by the rest of their names.
  [[nodiscard]] std::map<std::string, std::string> properties(std::string_view prefix) const;
  /// Formats before 2.4 have no properties, so there they are entries of an unused vocabulary.
  void set_property(std::string_view name, std::string_view value) const;

 private:
  [[nodiscard]] std::optional<xml::Element> linked_file(std::string_view ending) const;
  /// The elements that have a property's name as their text and its value as their description.
  [[nodiscard]] std::vector<xml::Element> notes() const;

  xml::Element root_;
  xml::Element header_;
};

}  // namespace facetier
