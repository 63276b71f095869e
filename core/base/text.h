#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/timeline/timeline.h"

namespace facetier {

std::string_view trimmed(std::string_view text);
/// Of ASCII letters only.
std::string lower_case(std::string_view text);

/// With each accented letter in its one usual form (NFC), whichever a system or keyboard gave.
std::string composed(std::string_view text);

/// For comparing names: the same whatever their case, width and form, in any script.
std::string folded(std::string_view text);

bool is_utf8(std::string_view text);

/// With U+FFFD for each byte that is not UTF-8, as in a file name from an old disk.
std::string valid_utf8(std::string_view text);

/// The whole text as a finite number with a decimal point, or none.
std::optional<double> parse_number(std::string_view text);

/// Milliseconds, or ELAN's "1:02.5" or "00:01:02.500".
std::optional<Milliseconds> parse_time(std::string_view text);

/// "; did you mean 'x'?" for the nearest known name, or a list of them if none is near.
std::string suggestion(std::string_view typed, std::span<const std::string> known);

}  // namespace facetier
