#include <fmt/format.h>

#include <mutex>

#include "bench/bench.h"
#include "commands/annotate/annotate.h"
#include "core/base/jobs.h"

namespace facetier {

std::map<std::filesystem::path, SignerAnnotations> Bench::annotate(
    const std::vector<std::filesystem::path>& inputs,
    const std::vector<std::filesystem::path>& models) const {
  std::mutex receiving;
  std::map<std::filesystem::path, SignerAnnotations> results;
  AnnotateOptions options{.inputs = inputs,
                          .output = work / "annotated" / inputs.front().filename(),
                          .analysis = {.models = models, .tracker = tracker}};
  options.receive = [&](const Annotated& annotated) {
    const std::scoped_lock lock(receiving);
    results[annotated.file] = annotated.signers.front();
  };
  for (const InputSummary& summary : facetier::annotate(options)) {
    if (!summary.error.empty()) throw std::runtime_error(summary.error);
  }
  return results;
}

std::vector<LabelledSigner> Bench::load(CorpusOptions options) const {
  options.tracks_folder = work;
  LabelledCorpus corpus(options, {});
  std::vector<std::string> names;
  for (const TierInfo& tier : analyser.annotators().tiers()) names.push_back(tier.id);
  return load_signers(corpus, names, analyser, Depth::kSignals, ignore_progress);
}

void figure(std::string_view name, double value) { fmt::print("  {} = {:.4f}\n", name, value); }

}  // namespace facetier

int main(int argc, char** argv) {
  using namespace facetier;
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const std::vector<std::pair<std::string, void (*)(const Bench&)>> reports{
      {"tracking", report_tracking},
      {"pose", report_pose},
      {"states", report_states},
      {"krsl", report_linguists_brows},
      {"blinks", report_blinks},
      {"movements", report_head_movements},
      {"mouthing", report_mouthing},
      {"synthetic", report_synthetic_turns},
      {"drift", report_brow_drift},
      {"classic-tracking", report_tracking},
      {"classic-pose", report_pose},
      {"classic-states", report_states},
      {"classic-blinks", report_blinks},
      {"signers", report_new_signers},
      {"acted", report_acted_labels},
      {"many-movements", report_movements_of_many},
      {"gaze", report_gaze},
      {"lifts", report_chin_lifts},
      {"sitters", report_sitters},
      {"steadiness", report_steadiness}};
  const auto is_report = [&](const std::string& name) {
    return std::ranges::count(reports, name, [](const auto& one) { return one.first; }) > 0;
  };
  if (arguments.size() < 2 || !std::ranges::all_of(std::span(arguments).subspan(2), is_report)) {
    fmt::print(stderr, "usage: facetier_bench DATA WORK [REPORT...] | mesh VIDEO | parse EAF\n");
    return 2;
  }
  with_threads(0, [&] {
    if (arguments[0] == "mesh") return decode_and_mesh(arguments[1]);
    if (arguments[0] == "parse") return parse_alone(arguments[1]);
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
