#include "annotators/head_movement/model.h"

#include "annotators/head_movement/motion.h"
#include "core/base/installation.h"
#include "core/base/json.h"
#include "models/eigen_json.h"

namespace facetier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MovementModel::Member, network, left_out)

namespace {

constexpr JsonFormat kFormat{MovementModel::kFormatName, 1};

}  // namespace

MovementModel MovementModel::load(const std::filesystem::path& file) {
  return kFormat.read(file, [](const Json& json) {
    MovementModel model{json.at("members"), json.at("calibration")};
    const auto fits = [](const Member& member) {
      return member.network.layers.front().cols() == HeadMotion::kFeatures + 1 &&
             member.network.layers.back().rows() == 3;
    };
    if (model.members.empty() || !std::ranges::all_of(model.members, fits))
      throw std::runtime_error("its parts do not fit together");
    return model;
  });
}

const MovementModel& MovementModel::standard() {
  static const MovementModel model = load(installed_model(kStandardFile));
  return model;
}

std::string MovementModel::text() const {
  return kFormat.write({{"members", members}, {"calibration", calibration}});
}

Event MovementModel::calibrated(const Movement& movement) const {
  Event event = movement.event;
  event.confidence = sigmoid(
      movement.axis ? calibration.row(*movement.axis).dot(Eigen::Vector2f(movement.evidence, 1))
                    : movement.evidence);
  return event;
}

MovementModel MovementModel::without(const std::string& person) const {
  MovementModel model{.calibration = calibration};
  std::ranges::copy_if(members, std::back_inserter(model.members), [&](const Member& member) {
    return std::ranges::count(member.left_out, person) > 0;
  });
  // Nobody has learnt from a person whom no member names.
  return model.members.empty() ? *this : model;
}

Eigen::MatrixXf MovementModel::log_odds(const HeadCurves& head) const {
  const Timeline& timeline = head.timeline;
  Eigen::MatrixXf result =
      Eigen::MatrixXf::Constant(3, static_cast<Eigen::Index>(timeline.size()), kUnknown);
  for (const HeadMotion& motion : HeadMotion::of(head)) {
    Eigen::Matrix3Xf mean = Eigen::Matrix3Xf::Zero(3, motion.steps());
    const Eigen::MatrixXf features = motion.features();
    for (const Member& member : members) mean += member.network.evaluate(features);
    mean /= static_cast<float>(members.size());
    const FrameRange frames = timeline.frames(motion.seen_span());
    for (size_t frame = frames.begin; frame < frames.end; ++frame) {
      if (!is_known(head.angles[0][frame])) continue;
      result.col(static_cast<Eigen::Index>(frame)) =
          interpolate(mean, motion.step_at(timeline.start(frame)));
    }
  }
  return result;
}

}  // namespace facetier
