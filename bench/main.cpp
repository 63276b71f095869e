#include <fmt/format.h>

#include "app/run/jobs.h"
#include "app/run/tracks.h"
#include "bench/bench.h"
#include "core/profile/profile_builder.h"

namespace facetier {

std::map<std::filesystem::path, SignerAnnotations> Bench::annotate(
    const std::vector<std::filesystem::path>& inputs) const {
  const std::vector<Input> found =
      find_inputs(inputs, work / "annotated" / inputs.front().filename());
  std::vector<SignerAnnotations> results(found.size());
  run_jobs(input_sizes(found), ignore_progress, [&](const JobContext& job) {
    const Tracked tracked = track_input(found[job.index], analyser.tracker(), job);
    const Person person = signers_of(tracked.track->info()).front().person;
    const Observation seen = analyser.observe(*tracked.track, person);
    ProfileBuilder builder;
    builder.add(seen);
    results[job.index] = {
        "S1", seen.timeline,
        analyser.annotators().annotate(
            {*tracked.track, person, seen, builder.build(), analyser.state_models()})};
  });
  std::map<std::filesystem::path, SignerAnnotations> by_path;
  for (size_t i = 0; i < found.size(); ++i) by_path[found[i].file] = std::move(results[i]);
  return by_path;
}

}  // namespace facetier

int main(int argc, char** argv) {
  using namespace facetier;
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const std::vector<std::pair<std::string, void (*)(const Bench&)>> reports{
      {"tracking", report_tracking},    {"pose", report_pose},
      {"states", report_states},        {"krsl", report_linguists_brows},
      {"blinks", report_blinks},        {"movements", report_head_movements},
      {"mouthing", report_mouthing},    {"synthetic", report_synthetic_turns},
      {"drift", report_brow_drift},     {"classic-tracking", report_tracking},
      {"classic-pose", report_pose},    {"classic-states", report_states},
      {"classic-blinks", report_blinks}};
  if (arguments.size() < 2) {
    fmt::print(stderr,
               "usage: facetier_bench DATA WORK [REPORT...] | floor VIDEO | landmarks TRACKS\n");
    return 2;
  }
  with_threads(0, [&] {
    if (arguments[0] == "floor") return run_floor(arguments[1]);
    if (arguments[0] == "landmarks") return print_landmarks(arguments[1]);
    for (const auto& [name, report] : reports) {
      if (arguments.size() > 2 && std::ranges::count(arguments, name) == 0) continue;
      fmt::print("\n== {}\n", name);
      report({std::filesystem::canonical(arguments[0]),
              arguments[1],
              {name.starts_with("classic-") ? "classic" : "mesh"}});
      std::fflush(stdout);
    }
  });
}
