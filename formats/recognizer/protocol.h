#pragma once

// What ELAN and a local recognizer hand each other.

#include <filesystem>
#include <span>

#include "formats/named_tier.h"

namespace facetier {

/// The parameters that ELAN writes to a recognizer's standard input.
class RecognizerCall {
 public:
  static constexpr size_t kLongest = size_t{1} << 20;

  /// Throws a FileError if the text is not such a list, or is longer than `kLongest`.
  explicit RecognizerCall(std::string_view text);

  /// Empty if it is not set.
  [[nodiscard]] std::string text(const std::string& id) const;
  /// None if it is not set. Anything but a number is a UsageError.
  [[nodiscard]] std::optional<double> number(const std::string& id) const;
  /// Of a choice between "yes" and "no".
  [[nodiscard]] bool yes(const std::string& id, bool unset) const;
  [[nodiscard]] std::filesystem::path path(const std::string& id) const;

 private:
  std::map<std::string, std::string> values_;
};

/// An output of type `tier`.
std::string recognizer_tiers(std::span<const NamedTier> tiers);

/// Whether a file holds a recognizer's tiers or curves.
bool is_recognizer_output(const std::filesystem::path& file);

}  // namespace facetier
