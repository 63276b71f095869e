#pragma once

#include "core/annotation/declaration.h"
#include "core/timeline/tier.h"
#include "formats/eaf/links.h"
#include "formats/xml/xml.h"

namespace facetier {

/// An EAF 3.0 with no tiers.
xml::Document empty_eaf();

/// Adds to an ELAN document, and changes nothing that is in it.
class EafEditor {
 public:
  explicit EafEditor(const xml::Document& eaf);

  void link_media(const MediaLink& media);
  void link_file(const FileLink& file, std::string_view mime_type);
  void set_property(std::string_view name, std::string_view value);

  /// With a linguistic type and a controlled vocabulary, which tiers of one kind share.
  void add_tier(const std::string& name, const std::string& participant, const TierInfo& info,
                const std::vector<Event>& events);

 private:
  /// Adds an element to the root, at its place in the schema's order.
  xml::Element add_section(std::string_view name, xml::Attributes attributes);
  [[nodiscard]] bool has_section(std::string_view name, std::string_view key,
                                 std::string_view value) const;
  std::string declare_type(const TierInfo& info);
  std::string add_slot(Milliseconds time);

  xml::Element root_;
  xml::Element header_;
  xml::Element time_order_;
  std::uint64_t last_slot_ = 0;
  std::uint64_t last_annotation_ = 0;
};

}  // namespace facetier
