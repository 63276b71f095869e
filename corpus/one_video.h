#pragma once

#include "corpus/output_set.h"
#include "corpus/tracks.h"

namespace facetier {

// For the commands that make something to look at from a single video.

/// The one video that a command works on, with its outputs in `folder`. Throws a FileError if the
/// file is no video.
Input video_input(const std::filesystem::path& video, const std::filesystem::path& folder,
                  const Tracker& tracker);

/// Tracks a video if need be, and gives what is left of the job's progress.
std::pair<Tracked, Progress> track_first(const Input& input, const Tracker& tracker,
                                         const JobContext& job);

/// All signers, or with a name only that one. With a saved profile, there must be just one.
std::vector<Signer> signers_named(const Input& input, const Track& track, const std::string& name,
                                  bool saved_profile);

/// Records what outputs are made from, unless they lie among those of an EAF that links the video.
void claim_for(OutputSet& outputs, const Source& video);

}  // namespace facetier
