#pragma once

#include <filesystem>
#include <memory>

#include "core/face/extractors.h"
#include "core/face/landmark_kinds.h"
#include "core/tracking/face_model.h"

namespace facetier {

struct TrackerOptions {
  /// "mesh" or "classic". If empty, it is the mesh, unless there is a predictor.
  std::string name;
  /// A 68-point dlib shape predictor, in place of the classic tracker's own landmarks.
  std::filesystem::path predictor;
};

/// The tracker that a run uses. Its detector and networks are loaded only if it has to track.
class Tracker {
 public:
  explicit Tracker(const TrackerOptions& options = {});

  [[nodiscard]] std::string_view id() const { return id_; }
  [[nodiscard]] std::string_view kind() const { return landmark_kind(id_); }
  [[nodiscard]] const FaceModel& model() const;
  /// What it cannot tell, though the tiers suggest that it can; may be empty.
  [[nodiscard]] std::string_view warning() const;

  /// For the streams that the run needs, besides those of the tracker itself.
  std::vector<Extractor> extractors = standard_extractors();

 private:
  /// Null for the mesh.
  std::shared_ptr<const FaceModel> classic_;
  std::string id_;
};

}  // namespace facetier
