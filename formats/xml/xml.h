#pragma once

#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace facetier::xml {

using Attributes = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// A handle to an element of a Document, valid while that lives. All text is UTF-8.
class Element {
 public:
  [[nodiscard]] std::string name() const;
  /// Empty if there is none.
  [[nodiscard]] std::string attribute(std::string_view name) const;
  [[nodiscard]] std::string text() const;
  /// The child elements of one name, or with no name all of them.
  [[nodiscard]] std::vector<Element> children(std::string_view name = {}) const;
  [[nodiscard]] std::optional<Element> child(std::string_view name) const;

  /// The first child of that name whose attribute `key` has this value.
  [[nodiscard]] std::optional<Element> find(std::string_view name, std::string_view key,
                                            std::string_view value) const;

  void set_attribute(std::string_view name, std::string_view value) const;
  void set_text(std::string_view text) const;

  // New elements get a line of their own, indented to their depth. Nothing else is reformatted.
  Element append(std::string_view name, Attributes attributes = {}) const;  // NOLINT(*-nodiscard)
  /// Adds a child where a schema's sequence wants it: after the last whose name is in `earlier`, or
  /// else first.
  Element insert(std::string_view name,
                 const std::vector<std::string_view>& earlier,  // NOLINT(*-nodiscard)
                 Attributes attributes = {}) const;
  /// Adds a sibling directly before this element.
  [[nodiscard]] Element insert_before(std::string_view name, Attributes attributes) const;
  void remove() const;

 private:
  friend class Document;
  explicit Element(void* node) : node_(node) {}

  void* node_;
};

/// What to leave out of a document that is only read. Each node takes some 200 bytes.
struct Omissions {
  /// The white space between elements.
  bool layout = false;
  /// What lies within the elements of these names. It must still be well-formed.
  std::vector<std::string_view> contents_of;
};

/// An XML document, held by Xerces-C.
class Document {
 public:
  explicit Document(std::string_view root_name);
  /// Never opens a DTD, a schema or an entity. Refuses a file over 512 MB or 100 levels deep.
  static Document load(const std::filesystem::path& file, const Omissions& omissions = {});
  /// The same, for text that errors will name as `file`.
  static Document parse(std::string_view text, const std::filesystem::path& file,
                        const Omissions& omissions = {});

  [[nodiscard]] Element root() const;
  [[nodiscard]] std::string text() const;

 private:
  explicit Document(std::shared_ptr<void> document) : document_(std::move(document)) {}

  std::shared_ptr<void> document_;
};

}  // namespace facetier::xml
