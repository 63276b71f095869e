#pragma once

#include <array>
#include <cstdint>

namespace facetier {

/// The parts that can each be seen or not. `kEyes` is seen while either eye is.
enum class FacePart : std::uint8_t { kHead, kBrows, kRightEye, kLeftEye, kMouth, kEyes };
inline constexpr size_t kFacePartCount = 6;

}  // namespace facetier
