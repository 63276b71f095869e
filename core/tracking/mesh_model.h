#pragma once

#include "core/tracking/face_model.h"

namespace facetier {

/// Changes whenever earlier tracks no longer serve, as when the landmarks or streams change.
inline constexpr std::string_view kMeshTrackerId = "mediapipe-attention-mesh/1";

/// The default tracker: MediaPipe's detector and attention mesh. Loaded on first use.
const FaceModel& mesh_model();

}  // namespace facetier
