#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>

namespace facetier {

/// Takes samples, and the number of the first, counted from the container's start time. Returns
/// whether it wants more.
using SoundSink = std::function<bool(std::int64_t, std::span<const float>)>;

/// Decodes a local file's sound, mixed to one channel at `rate`. What is damaged is passed over,
/// and nothing is given if there is no sound that FFmpeg can decode.
void read_sound(const std::filesystem::path& file, int rate, const SoundSink& sink);

}  // namespace facetier
