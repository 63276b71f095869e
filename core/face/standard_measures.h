#pragma once

#include "core/face/measures.h"

namespace facetier {

// Lengths on the face are in eye spans, measured as if the head faced the camera.

inline constexpr Measure kYaw = "yaw";
inline constexpr Measure kPitch = "pitch";
inline constexpr Measure kRoll = "roll";
/// The point between the eyes, and the eye span, in image pixels.
inline constexpr Measure kHeadX = "head_x";
inline constexpr Measure kHeadY = "head_y";
inline constexpr Measure kEyeSpan = "eye_span";

/// Above the line through the eyes' corners.
inline constexpr Measure kBrowInnerRight = "brow_inner_right";
inline constexpr Measure kBrowInnerLeft = "brow_inner_left";
inline constexpr Measure kBrowOuterRight = "brow_outer_right";
inline constexpr Measure kBrowOuterLeft = "brow_outer_left";
inline constexpr std::array kBrowHeights{kBrowInnerRight, kBrowInnerLeft, kBrowOuterRight,
                                         kBrowOuterLeft};
/// Between the brows' inner ends.
inline constexpr Measure kBrowGap = "brow_gap";
/// The contrast of lines across the forehead, and of the furrow between the brows.
inline constexpr Measure kForeheadLines = "forehead_lines";
inline constexpr Measure kBrowFurrow = "brow_furrow";
/// Between the lids.
inline constexpr Measure kEyeOpeningRight = "eye_opening_right";
inline constexpr Measure kEyeOpeningLeft = "eye_opening_left";
/// Above the eyes' corners, so negative as a rule.
inline constexpr Measure kLowerLid = "lower_lid";
/// From the middle of the eye, toward the signer's left and up.
inline constexpr Measure kIrisX = "iris_x";
inline constexpr Measure kIrisY = "iris_y";
/// Between the lips' inner edges.
inline constexpr Measure kMouthOpening = "mouth_opening";
inline constexpr Measure kMouthWidth = "mouth_width";
/// Of both lips together.
inline constexpr Measure kLipThickness = "lip_thickness";
/// Below the nose, so negative.
inline constexpr Measure kMouthCorners = "mouth_corners";
/// How much darker the middle of the mouth is than its ends, as when the lips are pursed.
inline constexpr Measure kLipShadow = "lip_shadow";

inline constexpr Measure kConfidence = "confidence";
/// As `tremor`.
inline constexpr Measure kTremor = "tracker_tremor";
/// As `picture_change` and `eye_shade`.
inline constexpr Measure kPictureChange = "picture_change";
inline constexpr Measure kEyeShade = "eye_shade";
/// The share of a part that a hand covers; NaN if the part lies outside the picture.
inline constexpr Measure kCoverHead = "cover_head";
inline constexpr Measure kCoverBrows = "cover_brows";
inline constexpr Measure kCoverRightEye = "cover_right_eye";
inline constexpr Measure kCoverLeftEye = "cover_left_eye";
inline constexpr Measure kCoverMouth = "cover_mouth";

/// All of these. The documented signals rest on them, so every run has them.
const std::vector<FaceMeasure>& standard_measures();

}  // namespace facetier
