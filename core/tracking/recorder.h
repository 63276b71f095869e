#pragma once

#include "core/face/extractors.h"
#include "core/tracking/people.h"

namespace facetier {

/// Takes each face of a recording, in order of frames.
using FaceSink = std::function<void(const Face&)>;

/// What a run needs in a track, besides what its tracker gives.
struct TrackNeeds {
  std::vector<Extractor> extractors = standard_extractors();
  /// Each signer's, to compare with other recordings.
  bool likeness = false;

  [[nodiscard]] bool are_met_by(const TrackInfo& track) const;
};

/// Makes a track of a video's frames and their faces.
class Recorder {
 public:
  /// `given` is what the faces come with. Keeps references to the others.
  Recorder(const FaceModel& model, const StreamLayout& given, const TrackNeeds& needs,
           const FaceSink& sink);

  void add(const Frame& frame, std::vector<Face>& faces);
  /// The fingerprint is left for the caller to fill in.
  TrackInfo finish(std::vector<TimeSpan> unread, std::vector<std::string> warnings);

 private:
  const TrackNeeds& needs_;
  const FaceSink& sink_;
  Extraction extraction_;
  PeopleFinder people_;
  TrackInfo info_;
};

}  // namespace facetier
