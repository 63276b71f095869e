#include "core/face/pose_model.h"

#include <numbers>

#include "core/base/json.h"
#include "core/face/landmark_kinds.h"
#include "core/face/streams.h"

namespace facetier {
namespace {

constexpr JsonFormat kFormat{PoseModel::kFormatName, 1};
/// Brings the skin mask's variation to about that of the landmarks.
constexpr float kSkinWeight = 0.02F;

Json angle_json(const AngleModel& model) {
  return {{"points", model.features.points},
          {"skin", model.features.skin},
          {"pca", model.pca},
          {"svr", model.svr},
          {"slope", model.slope},
          {"angle_unit", model.angle_unit}};
}

AngleModel angle_from(const Json& json) {
  AngleModel model{{json.at("points"), json.at("skin")},
                   json.at("pca"),
                   json.at("svr"),
                   json.at("slope"),
                   json.at("angle_unit")};
  const auto& [points, skin] = model.features;
  if (std::ranges::any_of(points, [](int point) { return point < 0 || point >= kLandmarkCount; }) ||
      std::cmp_not_equal(model.pca.mean.size(),
                         3 * points.size() + (skin ? stream::kSkinMask.bytes : 0)) ||
      model.svr.support.rows() != model.pca.deviations.size() + 3) {
    throw std::runtime_error("its parts do not fit together");
  }
  return model;
}

}  // namespace

PoseEvidence::PoseEvidence(const Landmarks& landmarks, const HeadFit& fit,
                           std::span<const std::uint8_t> skin_mask)
    : angles(HeadAngles::of(fit.rotation)),
      upright(fit.upright(landmarks)),
      skin(Eigen::Map<const Eigen::VectorX<std::uint8_t>>(skin_mask.data(), std::ssize(skin_mask))
               .cast<float>() /
           255) {
  // The corners stay put when an eye closes.
  const auto corners = [&](Side side) -> Eigen::Vector3f {
    return 2 * landmarks.col(region::eye(side)[0]) + landmarks.col(region::eye(side)[8]);
  };
  const Eigen::Vector3f eye_line = corners(kLeft) - corners(kRight);
  angles.roll = std::atan2(eye_line.y(), eye_line.x()) * 180 / std::numbers::pi_v<float>;
}

PoseEvidence PoseEvidence::in_mirror() const {
  PoseEvidence other = *this;
  other.angles = {-angles.yaw, angles.pitch, -angles.roll};
  other.upright = mirrored(upright);
  other.skin = skin.reshaped(stream::kSkinMaskSide, Eigen::AutoSize).colwise().reverse().reshaped();
  return other;
}

Eigen::VectorXf PoseFeatures::of(const PoseEvidence& evidence) const {
  const Eigen::Index shape_size = 3 * std::ssize(points);
  Eigen::VectorXf values(shape_size + (skin ? evidence.skin.size() : 0));
  values.head(shape_size) = evidence.upright(Eigen::placeholders::all, points).reshaped();
  if (skin) values.tail(evidence.skin.size()) = kSkinWeight * evidence.skin;
  return values;
}

Eigen::VectorXf AngleModel::encode(const PoseEvidence& evidence) const {
  const Eigen::VectorXf scores = pca.encode(features.of(evidence));
  const auto [yaw, pitch, roll] = evidence.angles;
  Eigen::VectorXf input(scores.size() + 3);
  input << scores / std::sqrt(static_cast<float>(scores.size())),
      Eigen::Vector3f(yaw, pitch, roll) / angle_unit;
  return input;
}

AngleEstimate AngleModel::estimate(const PoseEvidence& evidence, float rigid_angle) const {
  if (features.points.empty() || (features.skin && evidence.skin.size() == 0)) return {rigid_angle};
  const Eigen::VectorXf input = encode(evidence);
  if (input.hasNaN()) return {rigid_angle};
  return {slope * rigid_angle, svr.evaluate(input)[0]};
}

PoseModel PoseModel::load(const std::filesystem::path& file) {
  return kFormat.read(file, [](const Json& json) {
    return PoseModel{angle_from(json.at("yaw")), angle_from(json.at("pitch")),
                     json.value("tracker", std::string(kMeshKind))};
  });
}

std::string PoseModel::text() const {
  return kFormat.write(
      {{"yaw", angle_json(yaw)}, {"pitch", angle_json(pitch)}, {"tracker", tracker}});
}

float PitchResponse::sag(float yaw) const {
  // It was measured this far.
  constexpr float kFarthest = 45;
  return sag_per_turn * std::min(yaw * yaw, kFarthest * kFarthest);
}

PitchResponse PoseModel::pitch_response() const {
  // Of the mesh's rigid fit: see docs/methods.md.
  constexpr float kGain = 1.3F;
  constexpr float kSagPerTurn = 0.002F;
  if (tracker != kMeshKind || pitch.slope <= 0) return {};
  // A model that was taught a steeper slope has made up for it already.
  return {std::max(kGain / pitch.slope, 1.F), kSagPerTurn * pitch.slope};
}

HeadAngles PoseModel::estimate(const PoseEvidence& evidence) const {
  return {yaw.estimate(evidence, evidence.angles.yaw).total(),
          pitch.estimate(evidence, evidence.angles.pitch).total(), evidence.angles.roll};
}

}  // namespace facetier
