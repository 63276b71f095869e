#include "app/commands/live.h"

#include <future>

#include "app/live/ended_events.h"
#include "app/live/live_track.h"
#include "app/run/jobs.h"
#include "core/base/json.h"
#include "core/media/video_reader.h"
#include "core/profile/profile_builder.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr Milliseconds kWindow = 4000;
constexpr Milliseconds kPassInterval = 80;
/// Of faster video, frames are passed over, so that the work keeps up.
constexpr Milliseconds kLeastInterval = 25;
/// The profile is made from this much of the past.
constexpr Milliseconds kMemory = 60'000;
/// A longer pause in the stream ends every event.
constexpr Milliseconds kLongestPause = EndedEvents::kLatest - EndedEvents::kSettling;

LiveSource source_named(const std::string& name) {
  constexpr std::string_view kCamera = "camera:";
  using Kind = LiveSource::Kind;
  if (name == "-") return {Kind::kStandardInput};
  if (name == "camera") return {Kind::kCamera};
  if (name.starts_with(kCamera)) return {Kind::kCamera, name.substr(kCamera.size())};
  std::error_code ignored;
  const fs::file_status status = fs::status(utf8_path(name), ignored);
  if (status.type() == fs::file_type::not_found)
    throw FileError(utf8_path(name), "there is no such pipe; the source may also be `camera` or -");
  return {fs::is_character_file(status) && name.starts_with("/dev/v") ? Kind::kCamera : Kind::kPipe,
          name};
}

/// The signer's profile, made again each time that twice as much has been seen. That takes longer
/// than a frame, so it is done aside, and taken up at a set time so that results do not vary.
class LiveProfile {
 public:
  LiveProfile(const Analyser& analyser, const fs::path& file) : analyser_(analyser) {
    if (!file.empty()) profile_ = SignerProfile::load(file);
    fixed_ = profile_.has_value();
  }

  /// Null until a face has been seen.
  [[nodiscard]] const SignerProfile* get() const { return profile_ ? &*profile_ : nullptr; }

  /// For each frame with a face.
  void update(const LiveTracker& tracker, Milliseconds time) {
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
    const Milliseconds known = std::min(time - first_seen_, kMemory);
    coming_ =
        std::async(std::launch::async, [this, past = tracker.last(known)] { return make(past); });
    take_at_ = time + std::min(known / 4, kLongestMaking);
    renew_at_ = time + known;
  }

 private:
  [[nodiscard]] SignerProfile make(const RecentTrack& track) const {
    ProfileBuilder builder;
    builder.add(analyser_.observe(track, track.person()));
    return builder.build();
  }

  const Analyser& analyser_;
  std::optional<SignerProfile> profile_;
  bool fixed_ = false;
  Milliseconds first_seen_ = 0;
  Milliseconds renew_at_ = 0;
  Milliseconds take_at_ = 0;
  std::future<SignerProfile> coming_;
};

class LiveRun {
 public:
  LiveRun(const LiveOptions& options, const std::function<void(const LiveEvent&)>& receive)
      : receive_(receive),
        analyser_(options.analysis),
        settings_(analyser_.settings()),
        tracker_(analyser_.tracker().model(), kMemory, options.analysis.mirrored),
        profile_(analyser_, options.profile) {
    if (!options.only.empty()) settings_.annotators = options.only;
    for (const TierInfo& tier : settings_.chosen_tiers(analyser_.annotators())) tiers_[tier.id];
    if (profile_.get() != nullptr && profile_.get()->tracker != analyser_.tracker().kind())
      throw FileError(options.profile, "is a profile of landmarks from {}",
                      profile_.get()->tracker);
  }

  void add(const Frame& frame) {
    if (now_ && frame.time - *now_ < kLeastInterval) return;
    if (now_ && frame.time - *now_ > kLongestPause) finish();
    now_ = frame.time;
    if (tracker_.add(frame)) profile_.update(tracker_, frame.time);
    if (frame.time < next_pass_) return;
    next_pass_ = frame.time + kPassInterval;
    pass(false);
  }

  void finish() {
    if (now_) pass(true);
  }

 private:
  void pass(bool last) {
    const RecentTrack track = tracker_.last(kWindow);
    const Observation seen = analyser_.observe(track, track.person());
    // Without a face, every tier is unknown whatever the profile.
    const SignerProfile blank{seen.tracker};
    Annotations annotations = analyser_.annotators().annotate(
        {track, track.person(), seen, profile_.get() != nullptr ? *profile_.get() : blank,
         analyser_.state_models(), &track});

    for (Tier& tier : annotations.tiers) {
      if (!tiers_.contains(tier.id)) continue;
      for (Event& event : tier.events) event.span = event.span.later(track.origin());
      for (const Event& event :
           tiers_[tier.id].take(std::move(tier.events), {track.origin(), *now_}, last)) {
        receive_({tier.id,
                  {event.span, settings_.label_name(tier.id, event.value), event.confidence},
                  *now_});
      }
    }
  }

  const std::function<void(const LiveEvent&)>& receive_;
  Analyser analyser_;
  Settings settings_;
  LiveTracker tracker_;
  LiveProfile profile_;
  std::map<std::string, EndedEvents> tiers_;
  std::optional<Milliseconds> now_;
  Milliseconds next_pass_ = 0;
};

}  // namespace

void LiveOptions::check() const {
  if (source.empty()) throw UsageError("name a source: `camera`, a pipe, or - for standard input");
  if (source.find("://") != std::string::npos)
    throw UsageError("live reads a camera or a pipe, and no network address such as '{}'", source);
}

std::string LiveEvent::json() const {
  const nlohmann::ordered_json line{{"tier", tier},
                                    {"value", event.value},
                                    {"start_ms", event.span.start},
                                    {"end_ms", event.span.end},
                                    {"confidence", std::round(event.confidence * 1000.0) / 1000},
                                    {"at_ms", at}};
  return line.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void live(const LiveOptions& options, const std::function<void(const LiveEvent&)>& receive,
          const Progress& progress) {
  options.check();
  const LiveSource source = source_named(options.source);
  // A window is too little work to share out.
  with_threads(1, [&] {
    LiveRun run(options, receive);
    VideoReader reader(source);
    while (const std::optional<Frame> frame = reader.next()) {
      progress(0);
      run.add(*frame);
    }
    run.finish();
  });
}

}  // namespace facetier
