#pragma once

#include <string_view>

namespace facetier {

// Trackers place their points differently, so population values, profiles and trained models each
// belong to one of these kinds.
inline constexpr std::string_view kMeshKind = "mediapipe-attention-mesh";
inline constexpr std::string_view kClassicKind = "classic";
/// From a user's own predictor, with the reference face's depth.
inline constexpr std::string_view kDlib68Kind = "dlib-68";
// OpenFace's 3D points, and its 2D ones with the reference face's depth.
inline constexpr std::string_view kOpenFace3d = "openface";
inline constexpr std::string_view kOpenFace2d = "openface-2d";

/// A tracker's id is its kind of landmarks, a slash and its version.
constexpr std::string_view landmark_kind(std::string_view tracker_id) {
  return tracker_id.substr(0, tracker_id.find('/'));
}

}  // namespace facetier
