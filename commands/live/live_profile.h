#pragma once

#include <future>

#include "commands/live/live_track.h"

namespace facetier {

/// The profile is made from this much of the past.
inline constexpr Milliseconds kLiveMemory = 60'000;

/// The signer's profile, made again each time that twice as much has been seen. That takes longer
/// than a frame, so it is done aside, and taken up at a set time so that results do not vary.
class LiveProfile {
 public:
  /// With a file, that profile stays.
  LiveProfile(const Analyser& analyser, const std::filesystem::path& file);

  /// Null until a face has been seen.
  [[nodiscard]] const SignerProfile* get() const { return profile_ ? &*profile_ : nullptr; }
  /// For each frame with a face.
  void update(const LiveTracker& tracker, Milliseconds time);

 private:
  [[nodiscard]] SignerProfile make(const RecentTrack& track) const;

  const Analyser& analyser_;
  std::optional<SignerProfile> profile_;
  bool fixed_ = false;
  Milliseconds first_seen_ = 0;
  Milliseconds renew_at_ = 0;
  Milliseconds take_at_ = 0;
  std::future<SignerProfile> coming_;
};

}  // namespace facetier
