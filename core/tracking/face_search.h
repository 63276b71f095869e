#pragma once

#include <span>

#include "core/tracking/face_model.h"

namespace facetier {

/// More faces than this in one frame are a crowd; the surest and those known before are kept.
inline constexpr size_t kMostFaces = 12;

/// Whether one of `faces` already stands where the box does.
bool is_taken(const FaceBox& box, std::span<const Face> faces);

/// Adds the faces that `faces` lacks: those in the whole picture, and those near where `expected`
/// ones were last seen.
void search_frame(const FaceModel& model, const Frame& frame, std::span<const FaceBox> expected,
                  std::vector<Face>& faces);

/// Adds faces that are too small to be seen in the whole picture. Costs up to a dozen detections.
void search_tiles(const FaceModel& model, const Frame& frame, std::vector<Face>& faces);

/// The first face in a still picture, which is the detector's surest.
std::optional<Face> find_face(const FaceModel& model, const Frame& picture);

}  // namespace facetier
