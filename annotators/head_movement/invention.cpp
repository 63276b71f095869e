#include "annotators/head_movement/invention.h"

#include <numbers>

namespace facetier {
namespace {

/// One angle's way from turning point to turning point, in degrees and milliseconds.
class Course {
 public:
  void go(float by, float time) {
    constexpr auto kStep = static_cast<float>(HeadMotion::kStep);
    for (float now = 0; (now = kStep * static_cast<float>(values_.size()) - time_) < time;)
      values_.push_back(level_ + by * (1 - std::cos(std::numbers::pi_v<float> * now / time)) / 2);
    level_ += by;
    time_ += time;
  }
  void go_to(float level, float time) { go(level - level_, time); }
  void hold(float time) { go(0, time); }

  [[nodiscard]] Eigen::RowVectorXf finish() {
    values_.push_back(level_);
    return Eigen::RowVectorXf::Map(values_.data(), std::ssize(values_));
  }

 private:
  Series values_;
  float level_ = 0;
  float time_ = 0;
};

class Inventor {
 public:
  explicit Inventor(cv::RNG& random) : random_(random) {}

  InventedMovement any() {
    const float pick = between(0, 1);
    if (pick < 0.07F) return faint_beat();
    if (pick < 0.21F) return to_and_fro(kShakeAxis);
    if (pick < 0.39F) return dying_shake();
    if (pick < 0.5F) return nod();
    if (pick < 0.58F) return to_and_fro(kNodAxis);
    if (pick < 0.68F) return to_and_fro(kTiltAxis);
    return pick < 0.92F ? away_and_back() : staircase();
  }

 private:
  float between(float lowest, float highest) { return random_.uniform(lowest, highest); }
  float sized(float lowest, float highest) { return log_uniform(random_, lowest, highest); }
  bool by_chance(float chance) { return between(0, 1) < chance; }

  /// No neck moves about one axis alone. Yaw that comes with a larger tilt is no shake.
  InventedMovement finish(Axis axis, bool counts) {
    const Eigen::Matrix3f most_leak{{0, 0.3F, 0.8F}, {0.3F, 0, 0.25F}, {0.55F, 0.2F, 0}};
    Eigen::Vector3f turn = most_leak.col(axis);
    for (float& share : turn) share *= between(-1, 1);
    turn[axis] = 1;
    // The eyes lie before and above the neck, so they move in the picture too.
    Eigen::Vector<float, HeadMotion::kRows> shares;
    shares << turn, between(0.2F, 1.3F) * turn[0] + between(0.3F, 2) * turn[2],
        between(0.4F, 2) * turn[1], between(-0.3F, 0.1F) * turn[1], 0, 0;
    InventedMovement made{shares * course_.finish(), axis, counts};
    // A face that moves quickly is blurred, and its points tremble.
    const Eigen::Index count = made.values.cols() - 1;
    const auto angle = made.values.row(axis);
    made.values.row(HeadMotion::kTremorRow).tail(count) =
        sized(1e-4F, 2e-3F) * (angle.tail(count) - angle.head(count)).cwiseAbs().cwiseSqrt();
    return made;
  }

  InventedMovement to_and_fro(Axis axis) {
    const float swing_ms = sized(100, axis == kTiltAxis ? 700 : 520);
    const bool steady = by_chance(0.25F);
    // Slow movements must be larger to mean anything.
    const float clear = std::max(swing_ms / (axis == kShakeAxis ? 32.F : 45.F), 3.F);
    float size = sized(clear, std::min(swing_ms / 5, axis == kNodAxis ? 30.F : 50.F));
    const int turns = steady ? random_.uniform(4, 16) : random_.uniform(3, 8);
    const float fading = steady ? 1 : between(0.75F, 1.05F);
    const float uneven = steady ? 0.04F : 0.22F;
    const float middle = between(-0.5F, 0.5F) * size;
    const float drift = by_chance(0.3F) ? between(-0.5F, 0.5F) * size : 0;
    float side = middle > 0 ? 1 : -1;
    float last = 0;
    for (int turn = 0; turn < turns; ++turn, side = -side, size *= fading) {
      last = middle + drift * static_cast<float>(turn);
      const float level = last + side * size / 2 * (1 + between(-uneven, uneven));
      course_.go_to(level, swing_ms * (1 + between(-uneven, uneven)));
    }
    course_.go_to(last, swing_ms * between(0.6F, 1));
    return finish(axis, true);
  }

  InventedMovement faint_beat() {
    const float swing_ms = sized(200, 560);
    float size = sized(2, 8) * (by_chance(0.5F) ? 1.F : -1.F);
    course_.go(size / 2, swing_ms * between(0.5F, 0.8F));
    for (int swing = random_.uniform(3, 6); swing > 0; --swing) course_.go(size = -size, swing_ms);
    course_.go_to(0, swing_ms * between(0.5F, 0.8F));
    InventedMovement made = finish(static_cast<Axis>(random_.uniform(0, 3)), true);
    made.faint = true;
    return made;
  }

  /// One large swing out and back, and an echo of it.
  InventedMovement dying_shake() {
    float swing_ms = sized(110, 280);
    float size = sized(swing_ms / 40, swing_ms / 9);
    course_.go(size * between(0.6F, 2), swing_ms * between(1, 1.3F));
    for (int swing = random_.uniform(3, 6); swing > 0; --swing) {
      course_.go(size = -size, swing_ms *= between(0.8F, 1));
      size *= between(0.4F, 0.85F);
    }
    return finish(kShakeAxis, true);
  }

  InventedMovement nod() {
    const float fall_ms = sized(130, 450);
    const float depth = sized(std::max(6.5F, fall_ms / 40), 28);
    course_.go(-depth, fall_ms);
    if (by_chance(0.25F)) {
      // The head drops, bounces, and stays down.
      course_.go(depth * between(0.3F, 0.6F), fall_ms * between(0.8F, 1.4F));
      return finish(kNodAxis, true);
    }
    course_.hold(between(0, 100));
    course_.go(depth * between(0.6F, 1.2F), fall_ms * between(0.8F, 1.4F));
    return finish(kNodAxis, true);
  }

  /// A look aside, a lift of the chin, a tilt, or a head that is lowered and held.
  InventedMovement away_and_back() {
    const auto axis = static_cast<Axis>(random_.uniform(0, 5) / 2);
    const bool lowered = axis == kNodAxis && by_chance(0.3F);
    const float size = (lowered ? -1.F : 1.F) * sized(5, 40);
    const float swing_ms = sized(110, 600);
    course_.go(size, swing_ms);
    course_.hold(lowered ? between(700, 1300) : by_chance(0.4F) ? 0 : sized(30, 700));
    course_.go(-size * between(0.8F, 1.1F), swing_ms * between(0.8F, 1.4F));
    return finish(axis, false);
  }

  /// With a single step that takes no time, this is a cut.
  InventedMovement staircase() {
    const float size = sized(3, 15) * (by_chance(0.5F) ? 1.F : -1.F);
    const int steps = random_.uniform(1, 5);
    for (int step = 0; step < steps; ++step) {
      course_.go(size * between(0.5F, 1.5F), sized(steps == 1 ? 40 : 120, 400));
      course_.hold(sized(30, 400));
    }
    return finish(by_chance(0.6F) ? kShakeAxis : kNodAxis, false);
  }

  cv::RNG& random_;
  Course course_;
};

}  // namespace

InventedMovement invent_movement(cv::RNG& random) { return Inventor(random).any(); }

float log_uniform(cv::RNG& random, float lowest, float highest) {
  return lowest * std::pow(highest / lowest, random.uniform(0.F, 1.F));
}

}  // namespace facetier
