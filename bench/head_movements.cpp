// Shakes and nods, each signer scored by the network that has not learnt from them.

#include <fmt/format.h>

#include "analysis/agreement.h"
#include "annotators/head_movement/training.h"
#include "bench/bench.h"
#include "commands/train/movements.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

using Says = MovementLabel::Says;

/// A clip with what the standard model finds when it has not learnt from the clip's signer.
struct ScoredClip {
  std::vector<Event> labels;
  LabelledHead head;
  std::vector<Movement> found;

  [[nodiscard]] bool has(std::string_view value, TimeSpan span) const {
    return std::ranges::any_of(found, [&](const Movement& one) {
      return one.event.value == value && one.event.span.overlap(span) > 0;
    });
  }
  [[nodiscard]] bool has(Axis axis, TimeSpan span) const {
    return std::ranges::any_of(found, [&](const Movement& one) {
      return one.axis == axis && one.event.span.overlap(span) > 0;
    });
  }
};

std::vector<ScoredClip> find_in(const Bench& bench, const fs::path& table) {
  std::vector<fs::path> files;
  std::vector<ScoredClip> clips;
  for (auto& [file, labels] : read_clip_labels(table, bench.data / "signers")) {
    files.push_back(file);
    clips.push_back({std::move(labels)});
  }
  std::vector<LabelledHead> heads = load_heads(files, bench.work);
  for (size_t i = 0; i < clips.size(); ++i) {
    LabelledHead& head = clips[i].head = std::move(heads[i]);
    for (const Event& label : clips[i].labels)
      std::ranges::copy(movement_labels(label.value, label.span), std::back_inserter(head.labels));
    clips[i].found = movements_left_out(MovementModel::standard(), head);
  }
  return clips;
}

struct Share {
  size_t count = 0;
  size_t all = 0;

  void add(bool counts) {
    count += counts ? 1 : 0;
    ++all;
  }
  void report(const std::string& name) const {
    fmt::print("{}: {} of {}\n", name, count, all);
    figure(name, static_cast<double>(count) / static_cast<double>(all));
  }
};

/// Of the spans with a label, those in which a movement was found.
template <class Kind>
Share holding(std::span<const ScoredClip> clips, std::string_view label, Kind kind) {
  Share share;
  for (const ScoredClip& clip : clips) {
    for (const Event& event : clip.labels) {
      if (event.value == label) share.add(clip.has(kind, event.span));
    }
  }
  return share;
}

void report_posed(std::span<const ScoredClip> clips, std::string_view movement,
                  const std::vector<std::string>& classes) {
  EventAgreement agreement;
  for (const ScoredClip& clip : clips) {
    const bool wanted = std::ranges::count(classes, clip.labels[0].value) > 0;
    const bool found = clip.has(movement, clip.labels[0].span);
    agreement.in_reference += wanted ? 1 : 0;
    agreement.in_other += found ? 1 : 0;
    agreement.matched += wanted && found ? 1 : 0;
  }
  figure(fmt::format("head_move {} F1 on buhmap", movement), agreement.f1());
}

/// False time is labelled time with a face, over 200 ms from any span of the kind, that is marked.
void report_running(std::span<const ScoredClip> clips, Axis axis, std::string_view kind) {
  constexpr Milliseconds kNear = 200;
  constexpr Milliseconds kStep = 20;
  Share found;
  Share false_time;
  for (const ScoredClip& clip : clips) {
    const auto is_near = [&](Milliseconds time) {
      return std::ranges::any_of(clip.head.labels, [&](const MovementLabel& label) {
        return label.axis == axis && label.says != Says::kNone &&
               label.span.overlap({time - kNear, time + kNear}) > 0;
      });
    };
    const HeadCurves& curves = clip.head.curves;
    for (const auto& [span, own_axis, says] : clip.head.labels) {
      if (own_axis != axis) continue;
      if (says == Says::kOne) found.add(clip.has(axis, span));
      if (says != Says::kNone) continue;
      for (const FrameRange run : known_runs(curves.timeline, curves.angles[axis])) {
        const TimeSpan seen = span.within(curves.timeline.span(run));
        for (Milliseconds time = seen.start; time < seen.end; time += kStep) {
          if (!is_near(time)) false_time.add(clip.has(axis, {time, time + 1}));
        }
      }
    }
  }
  found.report(fmt::format("clear {}s found", kind));
  false_time.report(fmt::format("clear time with a false {}", kind));
}

/// Whether the confidence of shakes and nods is the share of them that is right, and sorts them.
void report_confidence(std::span<const ScoredClip> clips) {
  std::vector<std::pair<float, bool>> events;
  for (const ScoredClip& clip : clips) {
    for (const Movement& movement : clip.found) {
      if (const std::optional<bool> right = clip.head.judge(movement))
        events.emplace_back(MovementModel::standard().calibrated(movement).confidence, *right);
    }
  }
  std::ranges::sort(events);
  double gap = 0;
  for (size_t third = 0; third < 3; ++third) {
    Series confidences;
    Series rights;
    for (size_t i = third * events.size() / 3; i < (third + 1) * events.size() / 3; ++i) {
      confidences.push_back(events[i].first);
      rights.push_back(events[i].second ? 1 : 0);
    }
    fmt::print("{} events at a confidence of {:.2f}: {:.2f} are right\n", rights.size(),
               mean(confidences), mean(rights));
    gap += std::abs(mean(confidences) - mean(rights)) / 3;
  }
  figure("confidence from the share that is right", gap);
  Share in_order;
  for (const auto& [wrong, is_right] : events) {
    for (const auto& [other, other_is_right] : events) {
      if (!is_right && other_is_right) in_order.add(wrong < other);
    }
  }
  in_order.report("wrong events that sort before right ones");
}

}  // namespace

void report_head_movements(const Bench& bench) {
  const auto posed = find_in(bench, bench.data / "buhmap/labels.csv");
  report_posed(posed, "shake", {"head-lr"});
  report_posed(posed, "nodding", {"head-ud", "happy-ud"});
  report_posed(posed, "thrust", {"head-fwd"});

  const auto sentences = find_in(bench, bench.data / "lse/labels.csv");
  for (const char* label : {"negation", "polar-question"})
    holding(sentences, label, kShakeAxis).report(fmt::format("head_move shake in lse {}", label));
  holding(find_in(bench, bench.data / "krsl/labels.csv"), "nod", kNodAxis)
      .report("krsl nods found");

  const auto running = find_in(bench, bench.data / "signers/head.csv");
  report_running(running, kShakeAxis, "shake");
  report_running(running, kNodAxis, "nod");
}

void report_movements_of_many(const Bench& bench) {
  const auto clips = find_in(bench, fs::path(SOURCE_FOLDER) / "models/labels/head_move.csv");
  report_running(clips, kShakeAxis, "shake");
  report_running(clips, kNodAxis, "nod");
  report_running(clips, kTiltAxis, "tilt");
  report_confidence(clips);
}

}  // namespace facetier
