#include "commands/live/live.h"

#include "commands/command.h"
#include "commands/live/ended_events.h"
#include "commands/live/live_profile.h"
#include "commands/live/live_track.h"
#include "core/base/jobs.h"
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

class LiveRun {
 public:
  LiveRun(const LiveOptions& options, const std::function<void(const LiveEvent&)>& receive)
      : receive_(receive),
        analyser_(options.analysis),
        settings_(analyser_.settings()),
        tracker_(analyser_, kLiveMemory),
        profile_(analyser_, options.profile) {
    if (!options.only.empty()) settings_.annotators = options.only;
    for (const TierInfo& tier : settings_.chosen_tiers(analyser_.annotators())) tiers_[tier.id];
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
    const Observation seen = track.observe();
    // Without a face, every tier is unknown whatever the profile.
    const SignerProfile blank{seen.tracker};
    Annotations annotations =
        analyser_.annotate({track, track.person(), seen,
                            profile_.get() != nullptr ? completed(*profile_.get(), seen) : blank,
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
    reader.require_original();
    while (const std::optional<Frame> frame = reader.next()) {
      progress(0);
      run.add(*frame);
    }
    run.finish();
  });
}

void add_live_command(Command& root) {
  const auto options = std::make_shared<LiveOptions>();
  Command& command =
      root.add("live", "Print states and words as JSON lines, from a camera or a pipe");
  command.option("source", "SOURCE", &options->source,
                 "`camera`, `camera:NAME`, a named pipe, or - for standard input");
  command.list("--only", "ANNOTATOR", options->only,
               "Print only these annotators' tiers, or these single tiers");
  command.option("--profile", "FILE", &options->profile,
                 "Use a saved profile, and not one that is learnt from the stream");
  command.analysis(options->analysis);
  command.streams = true;
  command.run = [options](const Caller& caller) {
    live(*options, [&](const LiveEvent& event) { caller.emit(event.json()); }, caller.progress);
    return Report{};
  };
}

}  // namespace facetier
