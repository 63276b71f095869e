#include "formats/textgrid/textgrid_reader.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr int kMostMegabytes = 256;

/// In the encodings that Praat writes, told apart as Praat does.
std::string decoded(const fs::path& file) {
  std::string bytes = read_file(file, kMostMegabytes);
  const bool big_endian = bytes.starts_with("\xFE\xFF");
  const bool wide = big_endian || bytes.starts_with("\xFF\xFE");
  if (!wide && valid_utf8(bytes) == bytes) return bytes;
  const auto byte = [&](size_t i) { return static_cast<unsigned char>(bytes[i]); };
  std::u16string units(wide ? bytes.size() / 2 : bytes.size(), 0);
  for (size_t i = 0; i < units.size(); ++i) {
    units[i] = wide ? byte(2 * i + (big_endian ? 0 : 1)) << 8 | byte(2 * i + (big_endian ? 1 : 0))
                    : byte(i);
  }
  try {
    // A path is the standard library's one way from UTF-16 to UTF-8.
    const std::u8string text = fs::path(units).u8string();
    return {text.begin(), text.end()};
  } catch (const std::exception&) {
    throw FileError(file, "is damaged: it is not valid UTF-16");
  }
}

/// Both forms are the same numbers and quoted texts; the long one only has words between them.
class Tokens {
 public:
  explicit Tokens(const fs::path& file) : file_(file), text_(decoded(file)) {}

  [[nodiscard]] bool mentions(std::string_view word) const {
    constexpr size_t kHeader = 200;
    return std::string_view(text_).substr(0, kHeader).find(word) != std::string_view::npos;
  }

  std::string text() {
    if (next()) throw error("a text in quotation marks is missing");
    std::string found;
    for (++at_; at_ < text_.size(); ++at_) {
      if (text_[at_] == '"') {
        // Doubled, it stands for itself.
        ++at_;
        if (text_[at_] != '"') return std::string(trimmed(found));
      }
      if (text_[at_] != '\r') found += text_[at_];
    }
    throw error("a quotation mark is never closed");
  }

  double number() {
    constexpr double kLargest = 1e9;
    const std::optional<double> found = next();
    if (!found || std::abs(*found) > kLargest) throw error("a number is missing or out of range");
    return *found;
  }

  Milliseconds time() { return std::llround(1000 * number()); }

  [[nodiscard]] FileError error(std::string_view cause) const {
    return {file_, "line {}: {}", 1 + std::ranges::count(text_.substr(0, at_), '\n'), cause};
  }

 private:
  /// Gives the next number, or stops at the next quotation mark.
  std::optional<double> next() {
    while ((at_ = std::min(text_.find_first_not_of(" \t\r\n=", at_), text_.size())) <
           text_.size()) {
      if (text_[at_] == '"') return std::nullopt;
      // What follows "!" is a comment, and "[ 1 ]" only counts.
      const char* const ends = text_[at_] == '!' ? "\r\n" : text_[at_] == '[' ? "]" : " \t\r\n=\"[";
      const size_t start =
          std::exchange(at_, std::min(text_.find_first_of(ends, at_), text_.size()));
      if (const auto number = parse_number(std::string_view(text_).substr(start, at_ - start)))
        return number;
    }
    throw error("the TextGrid ends too soon");
  }

  const fs::path& file_;
  std::string text_;
  size_t at_ = 0;
};

Tier read_tier(Tokens& tokens) {
  const std::string kind = tokens.text();
  const bool points = kind == "TextTier";
  if (!points && kind != "IntervalTier")
    throw tokens.error(fmt::format("'{}' is no kind of tier", kind));
  Tier tier{tokens.text()};
  tokens.time();
  tokens.time();
  for (auto left = std::llround(tokens.number()); left > 0; --left) {
    const Milliseconds start = tokens.time();
    const TimeSpan span{start, points ? start : tokens.time()};
    if (span.duration() < 0) throw tokens.error("the interval ends before it starts");
    std::string value = tokens.text();
    if (points || !value.empty()) tier.events.push_back({span, std::move(value)});
  }
  sort_by_start(tier.events);
  return tier;
}

}  // namespace

std::vector<Tier> read_textgrid(const fs::path& file) {
  Tokens tokens(file);
  if (!tokens.mentions("\"ooTextFile") || !tokens.mentions("\"TextGrid\""))
    throw FileError(file, "is not a TextGrid in text form; in Praat, choose Save as text file");
  if (tokens.mentions("<absent>")) return {};
  tokens.text();
  tokens.text();
  tokens.time();
  tokens.time();
  std::vector<Tier> tiers;
  for (auto left = std::llround(tokens.number()); left > 0; --left)
    tiers.push_back(read_tier(tokens));
  return tiers;
}

}  // namespace facetier
