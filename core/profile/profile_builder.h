#pragma once

#include "core/profile/lip_evidence.h"
#include "core/profile/signer_profile.h"

namespace facetier {

/// Estimates a profile from one or many recordings of a signer, in bounded memory.
class ProfileBuilder {
 public:
  /// With a span, only its frames are used, and they are taken to be neutral.
  void add(const Observation& seen, std::optional<TimeSpan> neutral_span = std::nullopt);

  [[nodiscard]] SignerProfile build() const;

 private:
  void thin();

  std::string tracker_;
  bool marked_ = false;
  /// Every `stride_`th frame, and the time that each stands for.
  MeasureSeries samples_;
  Series seconds_;
  Series resting_seconds_;
  size_t stride_ = 1;
  size_t frames_seen_ = 0;
  LipEvidence lips_;
};

/// A profile, with any measure that it lacks estimated from a recording.
SignerProfile completed(SignerProfile profile, const Observation& seen);

/// From one recording alone.
SignerProfile profile_of(const Observation& seen);

}  // namespace facetier
