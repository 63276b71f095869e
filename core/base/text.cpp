#include "core/base/text.h"

#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "core/base/json.h"

namespace facetier {
namespace {

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, replaced}));
    }
  }
  return row.back();
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 128; });
}

std::string normalised(std::string_view text, int options) {
  const std::string valid = valid_utf8(text);
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(valid.data()), std::ssize(valid),
                   &result, static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | options));
  const std::unique_ptr<void, decltype(&std::free)> owner(result, std::free);
  if (size < 0) throw std::runtime_error(utf8proc_errmsg(size));
  return {result, result + size};
}

}  // namespace

std::string composed(std::string_view text) {
  return is_ascii(text) ? std::string(text) : normalised(text, UTF8PROC_STABLE);
}

std::string folded(std::string_view text) {
  if (is_ascii(text)) return lower_case(text);
  return normalised(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
}

bool is_utf8(std::string_view text) { return is_ascii(text) || valid_utf8(text) == text; }

std::string_view trimmed(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string valid_utf8(std::string_view text) {
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(number))
    return std::nullopt;
  return number;
}

std::optional<Milliseconds> parse_time(std::string_view text) {
  constexpr double kLatest = 1e12;
  const bool clock = text.find(':') != std::string_view::npos;
  double total = 0;
  for (size_t start = 0; start <= text.size();) {
    const size_t end = std::min(text.find(':', start), text.size());
    const std::optional<double> part = parse_number(text.substr(start, end - start));
    if (!part || *part < 0) return std::nullopt;
    total = 60 * total + *part;
    start = end + 1;
  }
  // A bare "1.5" is more likely seconds than milliseconds, so it is not guessed at.
  if (total > kLatest || (!clock && total != std::floor(total))) return std::nullopt;
  return std::llround(clock ? 1000 * total : total);
}

std::string suggestion(std::string_view typed, std::span<const std::string> known) {
  constexpr size_t kMostListed = 30;
  if (known.empty()) return "";
  const auto distance = [&](const std::string& name) {
    return edit_distance(folded(typed), folded(name));
  };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) <= 1 + typed.size() / 3)
    return fmt::format("; did you mean '{}'?", nearest);
  std::vector<std::string> alike;
  const std::string stem = lower_case(typed.substr(0, 4));
  std::ranges::copy_if(known, std::back_inserter(alike),
                       [&](const std::string& name) { return lower_case(name).starts_with(stem); });
  if (known.size() > kMostListed && !alike.empty() && alike.size() <= kMostListed)
    return fmt::format("; the nearest are: {}", fmt::join(alike, ", "));
  return fmt::format("; there are: {}{}",
                     fmt::join(known.first(std::min(known.size(), kMostListed)), ", "),
                     known.size() > kMostListed ? "..." : "");
}

}  // namespace facetier
