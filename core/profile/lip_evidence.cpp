#include "core/profile/lip_evidence.h"

namespace facetier {
namespace {

/// Fitting costs the cube of the samples, so a short clip gives fewer.
constexpr size_t kLeastSamples = 96;
constexpr size_t kMostSamples = 400;
constexpr size_t kFramesPerSample = 8;
/// Of a long track, only this many blocks are read.
constexpr size_t kMostBlocks = 50;
}  // namespace

std::shared_ptr<const LipEvidence> LipEvidence::gather(const Track& track, const Person& person,
                                                       const std::vector<Sight>& sight) {
  const auto clear = static_cast<size_t>(std::ranges::count(sight, Sight::kClear));
  const size_t wanted = std::clamp(clear / kFramesPerSample, kLeastSamples, kMostSamples);
  // Someone who is seen in only a part of the track must not fall between the blocks.
  const size_t block_step = 1 + track.block_count() * clear / (sight.size() * kMostBlocks + 1);
  const size_t step = 1 + clear / (block_step * wanted + 1);

  auto evidence = std::make_shared<LipEvidence>();
  for (size_t block = 0, seen = 0; clear > 0 && block < track.block_count(); block += block_step) {
    for (const Face& face : track.read_block(block)) {
      if (!person.has(face) || sight[face.frame] != Sight::kClear || seen++ % step != 0) {
        continue;
      }
      if (auto lips = LipReading::of(face, track.info().layout))
        evidence->readings_.push_back(*std::move(lips));
    }
  }
  return evidence;
}

void LipEvidence::add(const LipEvidence& more) {
  for (const LipReading& lips : more.readings_) {
    if (offered_++ % stride_ != 0) continue;
    readings_.push_back(lips);
    if (readings_.size() < 3 * kMostSamples / 2) continue;
    for (size_t i = 1; 2 * i < readings_.size(); ++i) readings_[i] = readings_[2 * i];
    readings_.resize(readings_.size() / 2);
    stride_ *= 2;
  }
}

std::shared_ptr<const LipModel> LipEvidence::fit() const {
  return readings_.empty() ? nullptr : std::make_shared<const LipModel>(LipModel::fit(readings_));
}

}  // namespace facetier
