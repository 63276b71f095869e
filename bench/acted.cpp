// Held states that no data set has labels for, acted by puppets and read by the standard models.

#include "bench/bench.h"
#include "tests/support/synthetic_signer.h"

namespace facetier {

void report_acted_labels(const Bench& bench) {
  struct Scene {
    const char* tier;
    const char* label;
    Act act;
  };
  // A puppet's eyes go with its head, so a turn is also a look away.
  const std::array<Scene, 15> scenes{{{"head_yaw", "left", {.head = {25, 0, 0}}},
                                      {"head_yaw", "right", {.head = {-25, 0, 0}}},
                                      {"head_pitch", "up", {.head = {0, 22, 0}}},
                                      {"head_pitch", "down", {.head = {0, -22, 0}}},
                                      {"head_roll", "left", {.head = {0, 0, 15}}},
                                      {"head_roll", "right", {.head = {0, 0, -15}}},
                                      {"gaze", "left", {.head = {32, 0, 0}}},
                                      {"gaze", "right", {.head = {-32, 0, 0}}},
                                      {"brows", "raised", {.brow_raise = 0.09F}},
                                      {"eyes", "closed", {.lids_closed = 1}},
                                      {"mouth_open", "open", {.mouth_opening = 0.13F}},
                                      {"mouth_width", "narrow", {.mouth_width = 0.7F}},
                                      {"mouth_width", "wide", {.mouth_width = 1.35F}},
                                      {"mouth_shape", "rounded", {.mouth_width = 0.7F}},
                                      {"mouth_shape", "spread", {.mouth_width = 1.35F}}}};
  // Each scene is 1.2 s of rest, and then 0.8 s of the act.
  const std::filesystem::path folder = bench.work / "acted";
  for (const std::string person : {"001", "031", "104", "141"}) {
    if (std::filesystem::exists(folder / (person + ".mp4"))) continue;
    const auto script = [&](float time) {
      return std::fmod(time, 2.F) < 1.2F ? Act{} : scenes.at(static_cast<size_t>(time / 2)).act;
    };
    SyntheticSigner(bench.data / "london" / (person + "_neutral.jpg"))
        .film(folder / (person + ".mp4"), 2 * scenes.size(), script, 15);
  }
  const auto results = bench.annotate({folder});
  for (Milliseconds time = 1600; const auto& [tier, label, act] : scenes) {
    double found = 0;
    for (const auto& [file, result] : results) {
      const Event* event = result.annotations.tier(tier).at(time);
      found += event != nullptr && event->value == label ? 1 : 0;
    }
    figure(fmt::format("{} {} found", tier, label), found / static_cast<double>(results.size()));
    time += 2000;
  }
}

}  // namespace facetier
