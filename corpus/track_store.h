#pragma once

#include "core/base/error.h"
#include "core/base/jobs.h"
#include "core/tracking/recorder.h"
#include "core/tracking/tracker.h"
#include "corpus/bundle.h"
#include "corpus/ledger.h"

namespace facetier {

/// The faces of one camera.
struct Tracked {
  /// The camera's number.
  int camera = 1;
  std::filesystem::path file;
  Source source;
  bool reused = false;
  /// Null in a value that has come from another process.
  std::shared_ptr<const Track> track;
};

/// Finds, checks and makes tracks. Several threads may use it at once.
class TrackStore {
 public:
  /// What becomes of tracks that are found elsewhere than among a camera's outputs.
  enum class Found : std::uint8_t { kUsedThere, kCopied };

  /// Besides a bundle's own places, `folders` are searched for tracks of a video's name.
  TrackStore(const Tracker& tracker, std::vector<std::filesystem::path> folders,
             Found found = Found::kUsedThere)
      : tracker_(tracker), folders_(std::move(folders)), found_(found) {}

  /// From any NAME.tracks that was made from this very content by this tracker, and otherwise
  /// tracked now and saved among the camera's outputs. Trackers other than the default add their
  /// kind to the name, as in NAME.classic.tracks. What they lack is added from the video. A camera
  /// may also be tracks alone, without their video. One without a face is a FileError.
  [[nodiscard]] Tracked get(const Bundle& bundle, const Camera& camera,
                            const JobContext& job) const;
  /// For each of a bundle's cameras. One that fails is a warning, unless all do: it may show a
  /// stimulus, or the hands alone.
  std::vector<Tracked> get_all(const Bundle& bundle, std::vector<std::string>& warnings,
                               const JobContext& job) const;

 private:
  [[nodiscard]] std::filesystem::path file_for(const Camera& camera,
                                               const std::filesystem::path& base) const;
  [[nodiscard]] std::shared_ptr<const Track> open_if_current(const std::filesystem::path& file,
                                                             const Camera& camera,
                                                             const Source& source) const;
  /// From the faces of `tracked`, if it has a track.
  [[nodiscard]] bool track(const Camera& camera, const Tracked& tracked, const TrackNeeds& needs,
                           const JobContext& job) const;
  [[nodiscard]] Tracked take_as_they_are(const Camera& camera) const;
  [[nodiscard]] Tracked find_or_make(const Bundle& bundle, const Camera& camera,
                                     const JobContext& job) const;

  const Tracker& tracker_;
  std::vector<std::filesystem::path> folders_;
  Found found_;
};

/// A bundle's weight for `run_jobs`.
double size_of(const Bundle& bundle);

}  // namespace facetier
