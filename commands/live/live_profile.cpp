#include "commands/live/live_profile.h"

#include "core/base/error.h"
#include "core/profile/profile_builder.h"

namespace facetier {

LiveProfile::LiveProfile(const Analyser& analyser, const std::filesystem::path& file)
    : analyser_(analyser), fixed_(!file.empty()) {
  if (!fixed_) return;
  const std::string& tracker = profile_.emplace(SignerProfile::load(file)).tracker;
  if (tracker != analyser.tracker().kind())
    throw FileError(file, "is a profile of landmarks from {}", tracker);
}

void LiveProfile::update(const LiveTracker& tracker, Milliseconds time) {
  constexpr Milliseconds kFirstRenewal = 250;
  constexpr Milliseconds kLongestMaking = 2000;
  if (fixed_) return;
  if (!profile_) {
    profile_ = make(tracker.last(0));
    first_seen_ = time;
    renew_at_ = time + kFirstRenewal;
  }
  if (coming_.valid() && time >= take_at_) profile_ = coming_.get();
  if (coming_.valid() || time < renew_at_) return;
  const Milliseconds known = std::min(time - first_seen_, kLiveMemory);
  coming_ =
      std::async(std::launch::async, [this, past = tracker.last(known)] { return make(past); });
  take_at_ = time + std::min(known / 4, kLongestMaking);
  renew_at_ = time + known;
}

SignerProfile LiveProfile::make(const RecentTrack& track) const {
  return profile_of(analyser_.observe(track, track.person()));
}

}  // namespace facetier
