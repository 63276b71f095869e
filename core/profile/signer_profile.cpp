#include "core/profile/signer_profile.h"

#include "core/base/json.h"
#include "core/profile/lip_model.h"
#include "models/eigen_json.h"

namespace facetier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SignerProfile::Norm, neutral, pose_slopes, lowest, highest)

namespace {

constexpr JsonFormat kFormat{SignerProfile::kFormatName, 1};
/// Rest is judged over this long before and after, at steps of a quarter of it.
constexpr Milliseconds kPostureRadius = 120'000;

Series frame_seconds(const Timeline& timeline) {
  Series seconds(timeline.size(), static_cast<float>(timeline.interval()) / 1000);
  return seconds;
}

}  // namespace

SignerProfile SignerProfile::load(const std::filesystem::path& file) {
  return kFormat.read(file, [](const Json& json) {
    SignerProfile profile{json.at("tracker"), json.at("seconds"), json.at("marked")};
    json.at("measures").get_to(profile.norms);
    if (!json.value("lips", Json()).is_null())
      profile.lips = std::make_shared<const LipModel>(json.at("lips").get<LipModel>());
    return profile;
  });
}

std::string SignerProfile::text() const {
  return kFormat.write({{"tracker", tracker},
                        {"seconds", seconds},
                        {"marked", marked},
                        {"measures", norms},
                        {"lips", lips ? Json(*lips) : Json()}});
}

SignerProfile::Norm SignerProfile::norm(Measure measure) const {
  const auto found = norms.find(measure);
  return found != norms.end() ? found->second : Norm();
}

Series SignerProfile::deviation(const Observation& seen, Measure measure) const {
  const Norm usual = norm(measure);
  return combine(
      [&](float value, float yaw, float pitch) {
        return value - usual.pose_slopes.dot(pose_terms(yaw, pitch)) - usual.neutral;
      },
      seen.measures[measure], seen.measures[kYaw], seen.measures[kPitch]);
}

float SignerProfile::brow_shift(const Observation& seen, const Series& height_deviation) const {
  if (marked) return 0;
  NeutralPrior prior = brow_height_population(tracker).prior;
  prior.mean = 0;
  prior.between_people = 0.55F * prior.at_rest;
  const float shift = find_neutral(height_deviation, frame_seconds(seen.timeline), prior,
                                   resting_seconds(seen.timeline));
  return std::clamp(shift, -prior.up.size / 2, prior.up.size / 2);
}

Series SignerProfile::rest_angle(const Observation& seen, Measure angle) const {
  const Timeline& timeline = seen.timeline;
  Series rest(timeline.size(), norm(angle).neutral);
  if (marked) return rest;

  NeutralPrior prior = rest_pose_prior(angle);
  prior.mean = norm(angle).neutral;
  // A short clip stays near the signer's usual pose. A longer one shows where its own camera
  // stands.
  if (timeline.duration() < kPostureRadius / 8) prior.between_people = prior.at_rest;
  const Series seconds = frame_seconds(timeline);
  const Series resting = resting_seconds(timeline);
  const auto rest_around = [&](Milliseconds time) {
    // The window keeps its length at the recording's ends.
    const Milliseconds last = std::max(timeline.duration() - kPostureRadius, kPostureRadius);
    time = std::clamp(time, kPostureRadius, last);
    const FrameRange near = timeline.frames({time - kPostureRadius, time + kPostureRadius});
    const auto part = [&](const Series& series) {
      return std::span(series).subspan(near.begin, near.size());
    };
    return find_neutral(part(seen.measures[angle]), part(seconds), prior, part(resting));
  };

  constexpr Milliseconds kStep = kPostureRadius / 4;
  Milliseconds reached = -1;
  float after = 0;
  for (size_t frame = 0; frame < timeline.size();) {
    const Milliseconds from = timeline.start(frame) / kStep * kStep;
    const float before = from == reached ? after : rest_around(from);
    reached = from + kStep;
    after = rest_around(reached);
    for (; frame < timeline.size() && timeline.start(frame) < from + kStep; ++frame) {
      rest[frame] =
          std::lerp(before, after, static_cast<float>(timeline.start(frame) - from) / kStep);
    }
  }
  return rest;
}

}  // namespace facetier
