#pragma once

#include <filesystem>
#include <span>

#include "core/annotation/annotations.h"
#include "core/base/files.h"
#include "core/base/progress.h"
#include "core/face/track.h"

namespace facetier {

/// The comment in an overlay's metadata.
inline constexpr std::string_view kOverlayComment = "facetier overlay";

struct OverlayOptions {
  /// Whether the annotations' angles were turned back from a mirror image.
  bool mirrored = false;
  int threads = 1;
};

/// Writes the video with each signer's landmarks, pose axes and current labels drawn on it.
/// `people` are in the order of `signers`.
void write_overlay(PendingFile& file, const std::filesystem::path& video, const Track& track,
                   std::span<const Person> people, std::span<const SignerAnnotations> signers,
                   const OverlayOptions& options, const Progress& progress);

}  // namespace facetier
