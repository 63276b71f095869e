#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>

namespace facetier {

/// The ways to tell words apart. All but the last are streams of the hidden Markov models.
enum Method : std::uint8_t {
  /// Dark pixels in six regions of the mouth.
  kActivity,
  /// The parameters of a lip model.
  kAam,
  /// The cosine transform of the mouth's picture.
  kDct,
  kSound,
  /// LBP-TOP and nearest neighbours.
  kLbp,
  kMethodCount,
};
inline constexpr int kStreamCount = kLbp;

inline constexpr std::array<std::string_view, kMethodCount> kMethodNames{"activity", "aam", "dct",
                                                                         "sound", "lbp"};

using Methods = std::bitset<kMethodCount>;

}  // namespace facetier
