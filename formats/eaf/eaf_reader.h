#pragma once

#include <filesystem>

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

/// Every tier, with its annotations in order of time; a person's may overlap. An annotation that
/// refers to another has that one's span, and an unaligned time is interpolated, as ELAN does.
/// Annotations whose times cannot be told are left out.
std::vector<Tier> read_tiers(const xml::Document& eaf);

std::vector<MediaLink> read_media(const xml::Document& eaf);

}  // namespace facetier
