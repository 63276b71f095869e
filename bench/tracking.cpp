// How much of the signing clips is tracked.

#include <fmt/format.h>

#include "app/run/tracks.h"
#include "bench/bench.h"

namespace facetier {

void report_tracking(const Bench& bench) {
  const std::vector<Input> inputs =
      find_inputs(std::vector{bench.data / "signing"}, bench.work / "annotated/signing");
  std::vector<TrackInfo> tracks(inputs.size());
  run_jobs(input_sizes(inputs), ignore_progress, [&](const JobContext& job) {
    tracks[job.index] = track_input(inputs[job.index], bench.analyser.tracker(), job).track->info();
  });
  size_t single = 0;
  size_t frames = 0;
  size_t faces = 0;
  for (const TrackInfo& track : tracks) {
    const std::vector<Signer> signers = signers_of(track);
    single += signers.size() == 1 ? 1 : 0;
    frames += track.times.size();
    faces += signers.front().person.face_count;
  }
  fmt::print("{} of {} clips have one signer, tracked in {} of {} frames ({:.2f}%)\n", single,
             tracks.size(), faces, frames, 100.0 * faces / frames);
}

}  // namespace facetier
