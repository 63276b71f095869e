#include "core/training/drawn_hand.h"

#include <numbers>
#include <opencv2/imgproc.hpp>

namespace facetier {
namespace {

/// All lengths here are for a face of this height.
constexpr float kUsualFace = 128;

struct Capsule {
  cv::Point2f from;
  cv::Point2f to;
  float radius;
};

float normal(cv::RNG& random, float deviation) {
  return static_cast<float>(random.gaussian(deviation));
}
bool chance(cv::RNG& random, float probability) { return random.uniform(0.F, 1.F) < probability; }
cv::Point2f heading(float angle) { return {std::cos(angle), std::sin(angle)}; }

/// A forearm, a palm, four fingers that are each stretched or curled, and a thumb.
std::vector<Capsule> random_bones(const HandPlacement& placement, cv::RNG& random) {
  const float size = random.uniform(0.8F, 1.35F) * placement.face_size / kUsualFace;
  const float angle = -std::numbers::pi_v<float> / 2 + normal(random, 0.8F);
  const cv::Point2f along = size * heading(angle);
  const cv::Point2f across(-along.y, along.x);
  const cv::Point2f palm = placement.target - along * random.uniform(0.F, 85.F);

  std::vector<Capsule> bones{
      {palm - 20 * along, palm - 170 * along + random.uniform(-40.F, 40.F) * across, 19 * size},
      {palm - 14 * along, palm + 8 * along, random.uniform(18.F, 28.F) * size}};
  enum Handshape : std::uint8_t { kFlat, kIndex, kMixed, kFist };
  const int handshape = random.uniform(0, kFist + 1);
  const float spread = random.uniform(0.F, 0.22F);
  for (int finger = 0; finger < 4; ++finger) {
    const bool stretched = handshape == kFlat || (handshape == kIndex && finger == 1) ||
                           (handshape == kMixed && chance(random, 0.5F));
    const float length = stretched ? random.uniform(50.F, 65.F) : random.uniform(5.F, 22.F);
    const float place = static_cast<float>(finger) - 1.5F;
    const cv::Point2f knuckle = palm + 24 * along + 13 * place * across;
    bones.push_back(
        {knuckle, knuckle + size * length * heading(angle + place * spread + normal(random, 0.05F)),
         random.uniform(6.F, 7.5F) * size});
  }
  const float side = chance(random, 0.5F) ? 1 : -1;
  const cv::Point2f root = palm + 20 * side * across;
  const float reach = size * random.uniform(20.F, 50.F);
  bones.push_back(
      {root, root + reach * heading(angle + side * random.uniform(0.1F, 1.1F)), 8 * size});
  return bones;
}

cv::Mat1f relief(const std::vector<Capsule>& bones, cv::Size size) {
  cv::Mat1f heights(size, 0.F);
  for (const auto& [from, to, radius] : bones) {
    const cv::Point2f axis = to - from;
    const cv::Point margin(cvCeil(radius), cvCeil(radius));
    const cv::Rect bounds(cv::Point{from}, cv::Point{to});
    const cv::Rect area = cv::Rect(bounds.tl() - margin, bounds.br() + margin) & cv::Rect({}, size);
    for (int y = area.y; y < area.br().y; ++y) {
      for (int x = area.x; x < area.br().x; ++x) {
        const cv::Point2f offset = cv::Point2f(cv::Point(x, y)) - from;
        const cv::Point2f aside =
            offset - std::clamp(offset.dot(axis) / axis.dot(axis), 0.F, 1.F) * axis;
        // Thick parts are flattened to about a finger's height.
        const float height =
            std::sqrt(std::max(radius * radius - aside.dot(aside), 0.F) * 7 / radius);
        heights(y, x) = std::max(heights(y, x), height);
      }
    }
  }
  return heights;
}

cv::Mat1f noise(cv::Size size, int cells, float deviation, cv::RNG& random) {
  cv::Mat1f field(cells, cells);
  random.fill(field, cv::RNG::NORMAL, 0, deviation);
  cv::resize(field, field, size, 0, 0, cv::INTER_CUBIC);
  return field;
}

cv::Mat4f shaded(const cv::Mat1f& heights, const cv::Vec3f& skin, cv::RNG& random) {
  cv::Mat1f surface = heights.clone();
  cv::add(surface, noise(heights.size(), 16, random.uniform(0.F, 1.2F), random), surface,
          heights > 0);
  cv::GaussianBlur(surface, surface, {}, 1.2);
  const cv::Mat1f blotches = noise(heights.size(), 6, 0.05F, random);
  const cv::Mat1f grain = noise(heights.size(), 48, random.uniform(0.F, 0.03F), random);
  const cv::Point2f light{normal(random, 0.5F), normal(random, 0.5F)};
  const float contrast = random.uniform(0.1F, 0.7F);

  cv::Mat4f hand(heights.size(), cv::Vec4f::zeros());
  for (int y = 1; y + 1 < hand.rows; ++y) {
    for (int x = 1; x + 1 < hand.cols; ++x) {
      if (heights(y, x) == 0) continue;
      const cv::Point2f slope((surface(y, x + 1) - surface(y, x - 1)) / 2,
                              (surface(y + 1, x) - surface(y - 1, x)) / 2);
      const float lit = (1 - slope.dot(light)) / std::sqrt(1 + slope.dot(slope));
      const float shade =
          std::clamp(std::lerp(1.F, lit, contrast) + blotches(y, x) + grain(y, x), 0.2F, 1.3F);
      // Skin in shadow is redder.
      hand(y, x) = {skin[0] * std::pow(shade, 0.8F), skin[1] * std::pow(shade, 1.1F),
                    skin[2] * std::pow(shade, 1.15F), 1};
    }
  }
  return hand;
}

void blur_as_filmed(cv::Mat4f& hand, cv::RNG& random) {
  if (chance(random, 0.35F)) {
    const cv::Point middle(12, 12);
    const cv::Point motion{cvRound(normal(random, 5)), cvRound(normal(random, 5))};
    cv::Mat1f streak(2 * middle.y + 1, 2 * middle.x + 1, 0.F);
    cv::line(streak, middle - motion, middle + motion, 1);
    cv::filter2D(hand, hand, -1, streak / cv::sum(streak)[0]);
  }
  cv::GaussianBlur(hand, hand, {}, random.uniform(0.5, 1.8));
}

}  // namespace

cv::Mat1f draw_hand(cv::Mat3b& picture, const HandPlacement& placement, cv::RNG& random) {
  cv::Mat4f hand =
      shaded(relief(random_bones(placement, random), picture.size()), placement.skin, random);
  blur_as_filmed(hand, random);
  cv::Mat1f cover;
  cv::extractChannel(hand, cover, 3);

  cv::Mat1f shadow;
  const cv::Point2f fall{random.uniform(-8.F, 8.F), random.uniform(-3.F, 10.F)};
  cv::warpAffine(cover, shadow, cv::Matx23f(1, 0, fall.x, 0, 1, fall.y), cover.size());
  cv::GaussianBlur(shadow, shadow, {}, 4);
  const float darkness = random.uniform(0.F, 0.35F);
  for (int y = 0; y < picture.rows; ++y) {
    for (int x = 0; x < picture.cols; ++x) {
      const cv::Vec4f& over = hand(y, x);
      picture(y, x) = cv::Vec3f(picture(y, x)) * ((1 - over[3]) * (1 - darkness * shadow(y, x))) +
                      cv::Vec3f(over[0], over[1], over[2]);
    }
  }
  return cover;
}

}  // namespace facetier
