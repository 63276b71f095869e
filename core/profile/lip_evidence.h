#pragma once

#include <memory>
#include <vector>

#include "core/profile/lip_model.h"
#include "core/profile/observation.h"

namespace facetier {

/// An even sample of a signer's uncovered mouths, of bounded size however much is added.
class LipEvidence {
 public:
  /// From the frames of one recording in which the mouth is clear.
  static std::shared_ptr<const LipEvidence> gather(const Track& track, const Person& person,
                                                   const std::vector<Sight>& sight);

  void add(const LipEvidence& more);
  [[nodiscard]] size_t size() const { return readings_.size(); }

  /// Null if the mouth was never clear.
  [[nodiscard]] std::shared_ptr<const LipModel> fit() const;

 private:
  std::vector<LipReading> readings_;
  size_t stride_ = 1;
  size_t offered_ = 0;
};

}  // namespace facetier
