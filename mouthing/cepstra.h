#pragma once

#include <Eigen/Core>
#include <filesystem>

#include "core/base/progress.h"
#include "core/timeline/timeline.h"

namespace facetier {

/// Sound and lips are both described at 100 Hz. Step 0 is the recording's first 10 ms.
inline constexpr Milliseconds kStep = 10;
inline constexpr int kCepstrumSize = 13;

/// The mel-frequency cepstral coefficients of a file's sound, a column for each step of `duration`,
/// up to six hours. The first is the loudness in decibels. Empty if the file has no sound.
Eigen::MatrixXf read_cepstra(const std::filesystem::path& file, Milliseconds duration,
                             const Progress& progress);

}  // namespace facetier
