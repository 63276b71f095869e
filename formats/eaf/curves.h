#pragma once

#include <span>

#include "core/annotation/annotations.h"
#include "core/base/files.h"
#include "formats/xml/xml.h"

namespace facetier {

/// A name for the lists that ELAN splits at white space.
std::string elan_word(std::string name);

/// Writes signals as ELAN's TIMESERIES XML, each named as in `SignerAnnotations::qualified`. The
/// signers share a timeline. Frames before time 0 are left out.
///
/// ELAN can also link a CSV, with units and colours, but it does not read that file's set-up if
/// the path holds a non-ASCII character.
void write_curves(PendingFile& file, std::span<const SignerAnnotations> signers,
                  std::span<const std::string> signals);

/// A .pfsx with no settings.
xml::Document empty_preferences();

/// Gives each curve that has no panel in a .pfsx a new one, from the top down and above those that
/// are there. Without that, ELAN shows an empty panel. False if all had one.
bool show_curves(const xml::Document& preferences, std::span<const std::string> curves);

}  // namespace facetier
