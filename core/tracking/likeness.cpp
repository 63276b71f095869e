#include "core/tracking/likeness.h"

#include "core/base/installation.h"
#include "core/face/head_fit.h"
#include "core/face/portrait.h"
#include "core/media/crop.h"
#include "models/network/network.h"

namespace facetier {
namespace {

constexpr size_t kPortraits = 2;
/// Frames nearer than this show the same, and add nothing to each other.
constexpr std::uint32_t kFramesApart = 12;
/// The distance of two clear faces at which either error is as rare as the other.
constexpr float kOtherPerson = 0.48F;
constexpr float kMostDoubt = 0.25F;

float beyond(float value, float limit) { return std::max(std::abs(value) - limit, 0.F); }

}  // namespace

void Portraits::offer(const Frame& frame, const Face& face, float cover) {
  constexpr float kWorthACrop = 0.004F;
  constexpr float kSharpEyeSpan = 28;
  const HeadFit fit = fit_head(face.landmarks);
  const auto [yaw, pitch, roll] = HeadAngles::of(fit.rotation);
  const float doubt = 0.004F * (beyond(yaw, 18) + beyond(pitch, 18)) + beyond(cover, 0.05F) +
                      0.006F * std::max(kSharpEyeSpan - fit.scale, 0.F);
  const float rank = doubt + 0.0005F * (std::abs(yaw) + std::abs(pitch)) + 0.3F * cover;
  if (!std::isfinite(rank)) return;

  auto rival = std::ranges::find_if(
      kept_, [&](const Portrait& one) { return face.frame - one.frame < kFramesApart; });
  if (rival == kept_.end() && kept_.size() == kPortraits)
    rival = std::ranges::max_element(kept_, {}, &Portrait::rank);
  if (rival != kept_.end() && rank > rival->rank - kWorthACrop) return;
  (rival != kept_.end() ? *rival : kept_.emplace_back()) = Portrait{
      crop_rgb(frame, image_from_portrait(face.landmarks), cv::Size(kPortraitSide, kPortraitSide)),
      face.frame, doubt, rank};
  likeness_.doubt = std::min(std::ranges::min(kept_, {}, &Portrait::doubt).doubt, kMostDoubt);
}

void Portraits::take_in_best() {
  constexpr float kAsGood = 0.05F;
  static const Network network(installed_model("face_likeness.onnx"));
  const auto best = std::ranges::min_element(kept_, {}, &Portrait::rank);
  const Network::Outputs outputs = network.run(best->picture, 1.0 / 256, 0);
  likeness_.values.resize(outputs.tensors[0].size());
  const float share = 1 / static_cast<float>(++taken_);
  std::ranges::transform(likeness_.values, outputs.tensors[0], likeness_.values.begin(),
                         [&](float mean, float value) { return std::lerp(mean, value, share); });
  kept_.erase(best);
  std::erase_if(kept_, [&](const Portrait& one) { return one.doubt > likeness_.doubt + kAsGood; });
}

const Likeness& Portraits::rough_likeness() {
  if (taken_ == 0 && !kept_.empty()) take_in_best();
  return likeness_;
}

const Likeness& Portraits::likeness() {
  while (!kept_.empty()) take_in_best();
  return likeness_;
}

float difference(const Likeness& one, const Likeness& other) {
  if (one.values.size() != other.values.size()) return 0;
  const auto values = [](const Likeness& likeness) {
    return Eigen::VectorXf::Map(likeness.values.data(), std::ssize(likeness.values));
  };
  return (values(one) - values(other)).norm() / (kOtherPerson + std::max(one.doubt, other.doubt));
}

std::vector<size_t> find_strangers(std::span<const Likeness> faces) {
  constexpr float kClearlyOther = 1.15F;
  // A face belongs with any that it resembles, so one person's many looks hang together. A doubtful
  // face would resemble everyone, and so joins none.
  constexpr float kMostDoubtToJoin = 0.08F;
  const auto is_clear = [&](size_t i) { return faces[i].doubt <= kMostDoubtToJoin; };
  std::vector<size_t> waiting;
  for (size_t i = 0; i < faces.size(); ++i) {
    if (!faces[i].values.empty()) waiting.push_back(i);
  }
  const std::vector<size_t> all = waiting;
  std::vector<size_t> most;
  while (waiting.size() > most.size()) {
    const auto clear = std::ranges::find_if(waiting, is_clear);
    std::vector<size_t> group{clear != waiting.end() ? *clear : waiting[0]};
    std::erase(waiting, group[0]);
    for (size_t next = 0; next < group.size(); ++next) {
      if (next > 0 && !is_clear(group[next])) continue;
      const auto alike = std::ranges::stable_partition(waiting, [&](size_t i) {
        return difference(faces[group[next]], faces[i]) > kClearlyOther;
      });
      group.insert(group.end(), alike.begin(), alike.end());
      waiting.erase(alike.begin(), alike.end());
    }
    if (group.size() > most.size()) most = std::move(group);
  }
  const size_t first = most.empty() ? 0 : most[0];
  std::ranges::sort(most);
  std::vector<size_t> strangers;
  for (const size_t i : all) {
    const auto is_like = [&](size_t one) {
      return (one == first || is_clear(one)) && difference(faces[i], faces[one]) <= kClearlyOther;
    };
    if (!std::ranges::binary_search(most, i) && std::ranges::none_of(most, is_like))
      strangers.push_back(i);
  }
  return strangers;
}

}  // namespace facetier
