#include "core/profile/population.h"

#include <numeric>

namespace facetier {
namespace {

using Table = std::array<Population, 17>;

// The means and spreads are those of neutral faces in the London set and in signing video, and the
// slopes those of people who move their heads with their faces at rest (see docs/methods.md).
// clang-format off
constexpr Table kMesh{{
  // measure            mean   between at rest  up, share       down, share      pitch    yaw      yaw^2
  {kBrowInnerRight,  { 0.243F, 0.028F, 0.008F, {0.048F, 0.22F}, {-0.032F, 0.10F}}, {-0.007F, 0, -0.0006F}},
  {kBrowInnerLeft,   { 0.243F, 0.028F, 0.008F, {0.048F, 0.22F}, {-0.032F, 0.10F}}, {-0.007F, 0, -0.0006F}},
  {kBrowOuterRight,  { 0.220F, 0.026F, 0.008F, {0.042F, 0.22F}, {-0.028F, 0.10F}}, {-0.005F, 0, -0.0006F}},
  {kBrowOuterLeft,   { 0.220F, 0.026F, 0.008F, {0.042F, 0.22F}, {-0.028F, 0.10F}}, {-0.005F, 0, -0.0006F}},
  {kBrowGap,         { 0.322F, 0.022F, 0.006F, {0.015F, 0.10F}, {-0.025F, 0.15F}}, {-0.005F, 0, -0.001F}},
  {kForeheadLines,   { 0.010F, 0.030F, 0.004F, {0.020F, 0.25F}, {-0.010F, 0.03F}}, {0, 0, 0}},
  {kBrowFurrow,      { 0.020F, 0.030F, 0.006F, {0.030F, 0.20F}, {-0.015F, 0.05F}}, {0, 0, 0}},
  {kEyeOpeningRight, { 0.097F, 0.020F, 0.008F, {0.022F, 0.07F}, {-0.040F, 0.28F}}, {-0.004F, 0, -0.0005F}},
  {kEyeOpeningLeft,  { 0.097F, 0.020F, 0.008F, {0.022F, 0.07F}, {-0.040F, 0.28F}}, {-0.004F, 0, -0.0005F}},
  {kLowerLid,        {-0.038F, 0.009F, 0.003F, {0.014F, 0.22F}, {-0.009F, 0.08F}}, {-0.005F, 0, 0}},
  {kIrisX,           { 0.000F, 0.010F, 0.006F, {0.030F, 0.15F}, {-0.030F, 0.15F}}, {0, -0.010F, 0}},
  {kIrisY,           { 0.020F, 0.005F, 0.003F, {0.010F, 0.10F}, {-0.015F, 0.20F}}, {-0.003F, 0, 0}},
  {kMouthOpening,    { 0.003F, 0.004F, 0.005F, {0.100F, 0.55F}, {-0.005F, 0.01F}}, {0, 0, 0}},
  {kMouthWidth,      { 0.570F, 0.035F, 0.020F, {0.080F, 0.15F}, {-0.090F, 0.25F}}, {0.005F, 0, 0.002F}},
  {kLipThickness,    { 0.190F, 0.035F, 0.012F, {0.035F, 0.20F}, {-0.040F, 0.20F}}, {0.005F, 0, 0.001F}},
  {kMouthCorners,    {-0.270F, 0.025F, 0.012F, {0.050F, 0.15F}, {-0.045F, 0.30F}}, {-0.017F, 0, 0}},
  {kLipShadow,       { 0.150F, 0.150F, 0.050F, {0.250F, 0.30F}, {-0.250F, 0.20F}}, {0, 0, 0}},
}};
// clang-format on

/// Where another tracker's points differ from the mesh's.
struct Difference {
  /// One measure twice, or the right and the left one.
  Measure first;
  Measure second;
  float mean;
  float between_people;
  float at_rest;
  float pitch_slope;
};

constexpr Table differing(std::initializer_list<Difference> differences) {
  // Its points wander so much with pose that a signer's own slopes take long to tell from noise.
  constexpr float kSlopeSeconds = 100;
  Table table = kMesh;
  for (const Difference& own : differences) {
    for (Population& row : table) {
      if (row.measure != own.first && row.measure != own.second) continue;
      row.prior = {own.mean, own.between_people, own.at_rest, row.prior.up, row.prior.down};
      row.pose_slopes = {own.pitch_slope, 0, 0};
      row.slope_seconds = kSlopeSeconds;
    }
  }
  return table;
}

constexpr Table kSolid68 =
    differing({{kBrowInnerRight, kBrowInnerLeft, 0.35F, 0.045F, 0.011F, 0.025F},
               {kBrowOuterRight, kBrowOuterLeft, 0.33F, 0.050F, 0.011F, 0.031F},
               {kBrowGap, kBrowGap, 0.37F, 0.040F, 0.012F, 0},
               {kEyeOpeningRight, kEyeOpeningLeft, 0.10F, 0.016F, 0.008F, -0.004F},
               {kMouthOpening, kMouthOpening, 0.02F, 0.012F, 0.008F, 0},
               {kMouthWidth, kMouthWidth, 0.66F, 0.050F, 0.020F, 0}});
constexpr Table kFlat68 =
    differing({{kBrowInnerRight, kBrowInnerLeft, 0.28F, 0.045F, 0.011F, 0.012F},
               {kBrowOuterRight, kBrowOuterLeft, 0.26F, 0.045F, 0.011F, 0.007F},
               {kBrowGap, kBrowGap, 0.31F, 0.040F, 0.012F, 0},
               {kEyeOpeningRight, kEyeOpeningLeft, 0.085F, 0.016F, 0.008F, -0.004F},
               {kMouthOpening, kMouthOpening, 0.02F, 0.012F, 0.008F, 0},
               {kMouthWidth, kMouthWidth, 0.66F, 0.050F, 0.020F, 0}});

constexpr Table kClassic =
    differing({{kBrowInnerRight, kBrowInnerLeft, 0.25F, 0.045F, 0.022F, 0},
               {kBrowOuterRight, kBrowOuterLeft, 0.23F, 0.045F, 0.022F, 0},
               {kEyeOpeningRight, kEyeOpeningLeft, 0.085F, 0.020F, 0.008F, 0},
               {kLowerLid, kLowerLid, -0.038F, 0.006F, 0.003F, 0},
               {kMouthOpening, kMouthOpening, 0.018F, 0.018F, 0.007F, 0},
               {kMouthWidth, kMouthWidth, 0.59F, 0.042F, 0.022F, 0}});

}  // namespace

PoseTerms pose_terms(float yaw, float pitch) {
  // Past this, the landmarks follow no simple rule.
  constexpr float kFarthest = 4;
  const float turn = std::clamp(yaw / 10, -kFarthest, kFarthest);
  return {std::clamp(pitch / 10, -kFarthest, kFarthest), turn, turn * turn};
}

std::span<const Population> population(std::string_view tracker) {
  if (tracker == kOpenFace3d) return kSolid68;
  if (tracker == kClassicKind) return kClassic;
  return tracker == kOpenFace2d || tracker == kDlib68Kind ? kFlat68 : kMesh;
}

Population population_of(Measure measure, std::string_view tracker, const Series& values) {
  const std::span<const Population> table = population(tracker);
  const auto known = std::ranges::find(table, measure, &Population::measure);
  if (known != table.end()) return *known;
  const float middle = is_known(median(values)) ? median(values) : 0;
  const float spread = std::fmax(robust_deviation(values), 1e-3F * std::abs(middle) + 1e-6F);
  return {measure, {middle, 3 * spread, spread / 2, {2 * spread, 0.2F}, {-2 * spread, 0.2F}}, {}};
}

Population brow_height_population(std::string_view tracker) {
  Population height = population_of(kBrowInnerRight, tracker);
  const Population outer = population_of(kBrowOuterRight, tracker);
  height.prior.mean = std::midpoint(height.prior.mean, outer.prior.mean);
  height.prior.up.size = std::midpoint(height.prior.up.size, outer.prior.up.size);
  height.pose_slopes[0] = std::midpoint(height.pose_slopes[0], outer.pose_slopes[0]);
  return height;
}

NeutralPrior rest_pose_prior(Measure angle) {
  // Cameras often stand to one side, and are seldom tilted.
  if (angle == kYaw) return {0, 14, 4, {16, 0.2F}, {-16, 0.2F}};
  if (angle == kPitch) return {0, 10, 3.5F, {11, 0.2F}, {-11, 0.2F}};
  return {0, 5, 2.5F, {9, 0.2F}, {-9, 0.2F}};
}

}  // namespace facetier
