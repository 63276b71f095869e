#pragma once

#include <filesystem>
#include <unordered_map>

#include "core/timeline/tier.h"
#include "formats/eaf/links.h"
#include "formats/xml/xml.h"

namespace facetier {

/// Throws a FileError unless the file is an ELAN document or template.
xml::Document load_eaf(const std::filesystem::path& file,
                       const xml::Omissions& omissions = {.layout = true});

/// Leaves the tiers empty, for a quick look at all else.
inline const xml::Omissions kWithoutAnnotations{.layout = true,
                                                .contents_of = {"TIME_ORDER", "TIER"}};

/// The spans of a document's annotations. One that refers to another has that one's span, and an
/// unaligned time is interpolated, as ELAN does.
class AnnotationTimes {
 public:
  explicit AnnotationTimes(const xml::Element& root);

  /// None if it cannot be told.
  [[nodiscard]] std::optional<TimeSpan> of(const xml::Element& annotation);

 private:
  [[nodiscard]] std::optional<TimeSpan> aligned(const xml::Element& annotation) const;

  xml::Element root_;
  // By id.
  std::unordered_map<std::string, Milliseconds> slots_;
  std::unordered_map<std::string, TimeSpan> spans_;
  std::unordered_map<std::string, std::string> parents_;
};

/// Every tier, with those of its annotations that have times, in order; a person's may overlap.
std::vector<Tier> read_tiers(const xml::Document& eaf);
std::vector<Tier> read_tiers(const xml::Document& eaf, AnnotationTimes& times);

std::vector<MediaLink> read_media(const xml::Document& eaf);

}  // namespace facetier
