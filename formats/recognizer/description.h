#pragma once

#include "core/annotation/annotator_set.h"

namespace facetier {

/// The ids of the recognizer's own parameters. An annotator's id asks whether to run it, and
/// "annotator.parameter" sets that.
namespace recognizer {
inline constexpr const char* kVideo = "video";
inline constexpr const char* kOffset = "offset_ms";
inline constexpr const char* kSigner = "signer";
inline constexpr const char* kMirrored = "mirrored";
inline constexpr const char* kSettings = "settings";
inline constexpr const char* kTiers = "tiers";
inline constexpr const char* kCurves = "curves";
inline constexpr const char* kAmplified = "amplified";
inline constexpr const char* kAllSigners = "all";
}  // namespace recognizer

/// A file of the recognizer's folder in ELAN's extensions.
struct RecognizerFile {
  std::string name;
  std::string content;
  bool executable = false;
};

/// The .cmdi, the launchers that start `program` with further arguments, and the help page.
std::vector<RecognizerFile> recognizer_files(const AnnotatorSet& annotators,
                                             const std::filesystem::path& program,
                                             std::span<const std::string> arguments);

}  // namespace facetier
