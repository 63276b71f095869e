#include "formats/eaf/eaf_header.h"

#include "formats/eaf/structure.h"

namespace facetier {
namespace {

constexpr std::string_view kNotes = "facetier-notes";

struct LinkKind {
  std::string_view element;
  std::string_view url;
  std::string_view relative_url;

  [[nodiscard]] FileLink read(const xml::Element& link) const {
    return {link.attribute(url), link.attribute(relative_url)};
  }
  void write(const xml::Element& link, const FileLink& file, const EafVersion& version) const {
    link.set_attribute(url, file.url);
    if (version.has_relative_links() && !file.relative_url.empty())
      link.set_attribute(relative_url, file.relative_url);
  }
  /// Other links and ELAN's time-series set-up name a file by its URL, so that stays if it can.
  void repoint(const xml::Element& link, FileLink file, const EafVersion& version) const {
    if (version.has_relative_links() && !file.relative_url.empty() && !link.attribute(url).empty())
      file.url = link.attribute(url);
    write(link, file, version);
  }
};

constexpr LinkKind kMedia{"MEDIA_DESCRIPTOR", "MEDIA_URL", "RELATIVE_MEDIA_URL"};
constexpr LinkKind kFile{"LINKED_FILE_DESCRIPTOR", "LINK_URL", "RELATIVE_LINK_URL"};

}  // namespace

EafHeader::EafHeader(const xml::Document& eaf)
    : root_(eaf.root()), header_(section(root_, "HEADER")) {}

void EafHeader::link_media(const MediaLink& media) const {
  const xml::Element link =
      header_.insert(kMedia.element, {kMedia.element}, {{"MIME_TYPE", media.mime_type}});
  kMedia.write(link, media.link, EafVersion(root_));
  if (media.time_origin != 0) link.set_attribute("TIME_ORIGIN", std::to_string(media.time_origin));
}

void EafHeader::repoint_media(size_t index, const FileLink& file) const {
  kMedia.repoint(header_.children(kMedia.element).at(index), file, EafVersion(root_));
}

std::optional<xml::Element> EafHeader::linked_file(std::string_view ending) const {
  for (const xml::Element& link : header_.children(kFile.element)) {
    if (link.attribute(kFile.url).ends_with(ending)) return link;
  }
  return std::nullopt;
}

bool EafHeader::link_file(const FileLink& file, std::string_view ending,
                          std::string_view mime_type) const {
  const EafVersion version(root_);
  if (!version.has_linked_files()) return false;
  const std::optional<xml::Element> link = linked_file(ending);
  kFile.write(link ? *link
                   : header_.insert(kFile.element, {kMedia.element, kFile.element},
                                    {{"MIME_TYPE", mime_type}}),
              file, version);
  return true;
}

void EafHeader::move(const std::filesystem::path& from_eaf,
                     const std::filesystem::path& to_eaf) const {
  for (const LinkKind& kind : {kMedia, kFile}) {
    for (const xml::Element& link : header_.children(kind.element)) {
      if (const auto file = kind.read(link).find(from_eaf))
        kind.repoint(link, FileLink::to(*file, to_eaf), EafVersion(root_));
    }
  }
}

void EafHeader::remove_links() const {
  for (const LinkKind& kind : {kMedia, kFile}) {
    for (const xml::Element& link : header_.children(kind.element)) link.remove();
  }
}

std::vector<xml::Element> EafHeader::notes() const {
  const std::optional<xml::Element> list = root_.find("CONTROLLED_VOCABULARY", "CV_ID", kNotes);
  std::vector<xml::Element> entries = list ? list->children() : std::vector<xml::Element>{};
  // ELAN saves the vocabulary in its newest form.
  for (xml::Element& entry : entries) entry = entry.child("CVE_VALUE").value_or(entry);
  return entries;
}

std::map<std::string, std::string> EafHeader::properties(std::string_view prefix) const {
  std::map<std::string, std::string> found;
  for (const xml::Element& property : header_.children("PROPERTY")) {
    if (const std::string name = property.attribute("NAME"); name.starts_with(prefix))
      found.emplace(name.substr(prefix.size()), property.text());
  }
  for (const xml::Element& note : notes()) {
    if (const std::string name = note.text(); name.starts_with(prefix))
      found.emplace(name.substr(prefix.size()), note.attribute("DESCRIPTION"));
  }
  std::erase_if(found, [](const auto& property) { return property.second.empty(); });
  return found;
}

std::string EafHeader::property(std::string_view name) const { return properties(name)[""]; }

void EafHeader::set_property(std::string_view name, std::string_view value) const {
  const std::vector<xml::Element> entries = notes();
  const auto entry = std::ranges::find(entries, name, &xml::Element::text);
  if (const auto found = header_.find("PROPERTY", "NAME", name)) {
    found->set_text(value);
  } else if (entry != entries.end()) {
    entry->set_attribute("DESCRIPTION", value);
  } else if (EafVersion(root_).has_properties()) {
    header_.append("PROPERTY", {{"NAME", name}}).set_text(value);
  } else {
    const auto list = root_.find("CONTROLLED_VOCABULARY", "CV_ID", kNotes);
    (list ? *list : add_section(root_, "CONTROLLED_VOCABULARY", {{"CV_ID", kNotes}}))
        .append("CV_ENTRY", {{"DESCRIPTION", value}})
        .set_text(name);
  }
}

}  // namespace facetier
