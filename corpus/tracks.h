#pragma once

#include <memory>

#include "core/base/error.h"
#include "core/base/jobs.h"
#include "core/tracking/tracker.h"
#include "corpus/inputs.h"
#include "corpus/output_set.h"

namespace facetier {

struct Tracked {
  std::shared_ptr<const Track> track;
  std::filesystem::path file;
  Source source;
  bool reused = false;
};

/// The input's faces: from NAME.tracks if that was made from this very content by this tracker, and
/// otherwise tracked now and saved there. Trackers other than the default add their kind to the
/// name, as in NAME.classic.tracks. An input without a face is a FileError.
Tracked track_input(const Input& input, const Tracker& tracker, const JobContext& job);

/// Whether `track_input` would have no tracking to do.
bool has_current_tracks(const Input& input, const Tracker& tracker);

/// Weights for `run_jobs`.
std::vector<double> input_sizes(std::span<const Input> inputs);

struct Signer {
  std::string name;
  Person person;
};

/// "S1", "S2"... from the picture's left. With `all_faces`, passers-by and pictures follow them.
std::vector<Signer> signers_of(const TrackInfo& track, bool all_faces = false);

/// For a file with this many signers.
FileError no_such_signer(const std::filesystem::path& file, const std::string& name, size_t count);

}  // namespace facetier
