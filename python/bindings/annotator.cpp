#include "core/annotation/plugin_loader.h"
#include "core/annotation/state_model.h"
#include "core/annotation/tier_building.h"
#include "core/base/error.h"
#include "python/bindings/bindings.h"

namespace facetier::python {
namespace {

template <class Value>
Value field(nb::handle object, const char* name) {
  return nb::cast<Value>(object.attr(name));
}

std::string text(nb::handle object, const char* name) { return field<std::string>(object, name); }

template <class Info>
std::vector<Info> described(nb::handle descriptions) {
  std::vector<Info> all;
  for (const nb::handle name : descriptions)
    all.push_back({nb::cast<std::string>(name), nb::cast<std::string>(descriptions[name])});
  return all;
}

AnnotatorInfo info_of(nb::handle declared) {
  AnnotatorInfo info{text(declared, "name"), text(declared, "description"),
                     field<std::vector<std::string>>(declared, "needs")};
  for (const nb::handle signal : declared.attr("signals")) {
    info.signals.push_back({text(signal, "name"), text(signal, "unit"), text(signal, "description"),
                            field<float>(signal, "low"), field<float>(signal, "high"),
                            field<bool>(signal, "main")});
  }
  for (const nb::handle tier : declared.attr("tiers")) {
    info.tiers.push_back({.id = text(tier, "name"),
                          .description = text(tier, "description"),
                          .labels = described<LabelInfo>(tier.attr("labels")),
                          .facial = field<bool>(tier, "facial"),
                          .measures = described<MeasureInfo>(tier.attr("measures"))});
  }
  for (const nb::handle parameter : declared.attr("parameters")) {
    info.parameters.push_back({text(parameter, "name"), text(parameter, "unit"),
                               text(parameter, "description"), field<double>(parameter, "default"),
                               field<double>(parameter, "lowest"),
                               field<double>(parameter, "highest")});
  }
  info.measures = field<std::vector<std::string>>(declared, "measures");
  for (const nb::handle patch : declared.attr("patches").attr("values")()) {
    info.patches.push_back({text(patch, "region"), field<int>(patch, "width"),
                            field<int>(patch, "height"), field<bool>(patch, "colour")});
  }
  for (const nb::handle vector : declared.attr("vectors"))
    info.vectors.push_back(
        {text(vector, "name"), text(vector, "description"), field<int>(vector, "size")});
  check_declaration(info);
  return info;
}

template <class Number>
std::vector<Number> numbers_of(nb::handle array) {
  const auto values = nb::cast<nb::ndarray<const Number, nb::ndim<1>, nb::c_contig>>(array);
  return {values.data(), values.data() + values.size()};
}

Series values_of(const Eigen::MatrixXf& matrix) {
  return {matrix.data(), matrix.data() + matrix.size()};
}

/// A tier as the function gives it.
struct Marked {
  /// For each frame, the number of its event, or -1.
  std::vector<std::int64_t> numbers;
  std::vector<Event> events;
};

/// Where anything that the function was given is unknown, so is what it makes of it.
std::vector<Sight> sight_of(const AnnotatorInfo& info, const TierInfo& tier,
                            const Recording& recording, const Annotations& annotations) {
  const Observation& seen = recording.seen;
  std::vector<Sight> sight(seen.timeline.size(), Sight::kClear);
  for (const std::string& need : info.needs) {
    const Eigen::MatrixXf values = feature_matrix(annotations, {&need, 1});
    sight = where_known(sight, Series(values.row(0).begin(), values.row(0).end()));
  }
  for (const std::string& measure : info.measures)
    sight = where_known(sight, seen.measures[measure]);
  for (const Patch& patch : info.patches) {
    std::ranges::transform(
        sight, recording.sight_of(patch), sight.begin(),
        [](Sight so_far, Sight own) { return own == Sight::kClear ? so_far : Sight::kUnknown; });
  }
  for (size_t frame = 0; tier.facial && frame < sight.size(); ++frame) {
    if (sight[frame] != Sight::kClear && seen.has_hand(frame)) sight[frame] = Sight::kHidden;
  }
  return sight;
}

Tier tier_of(const TierInfo& tier, const Marked& marked, const Timeline& timeline,
             std::span<const Sight> sight) {
  std::vector<Event> events;
  const auto is_marked = [&](size_t frame) {
    return marked.numbers.at(frame) >= 0 && sight[frame] == Sight::kClear;
  };
  for (const FrameRange run : timeline.runs(is_marked)) {
    for (size_t frame = run.begin; frame < run.end; ++frame) {
      if (frame == run.begin || marked.numbers[frame] != marked.numbers[frame - 1])
        events.emplace_back(marked.events.at(marked.numbers[frame])).span.start =
            timeline.start(frame);
      events.back().span.end = timeline.end(frame);
    }
  }
  return complete_tier(tier.id, std::move(events), timeline, sight);
}

class PythonAnnotator final : public Annotator {
 public:
  explicit PythonAnnotator(nb::handle declared)
      : Annotator(info_of(declared)), declared_(nb::borrow(declared)) {}

  /// The function gives its tiers with its signals, and is called only once.
  void add_signals(const Recording& recording, const Parameters& parameters,
                   Annotations& annotations) const override {
    const std::vector<Marked> marked = call(recording, parameters, annotations);
    for (size_t i = 0; i < marked.size(); ++i) {
      const TierInfo& tier = info().tiers[i];
      annotations.tiers.push_back(tier_of(tier, marked[i], recording.timeline(),
                                          sight_of(info(), tier, recording, annotations)));
    }
  }

 private:
  std::vector<Marked> call(const Recording& recording, const Parameters& parameters,
                           Annotations& annotations) const {
    const Timeline& timeline = recording.timeline();
    // Other threads read the track, and must not wait for Python meanwhile.
    std::vector<Series> pictures;
    for (const Patch& patch : info().patches)
      pictures.push_back(values_of(recording.pixels(patch)));
    const nb::gil_scoped_acquire acquire;
    try {
      nb::dict given;
      given["time_ms"] = times_of(timeline);
      for (const std::string& need : info().needs) {
        const auto vector = annotations.vectors.find(need);
        given[need.c_str()] =
            vector == annotations.vectors.end()
                ? array_of(annotations.signal(need))
                : array_of(values_of(vector->second),
                           {timeline.size(), static_cast<size_t>(vector->second.rows())});
      }
      for (const std::string& measure : info().measures)
        given[measure.c_str()] = array_of(recording.deviation(measure));
      size_t number = 0;
      for (const nb::handle name : declared_.attr("patches")) {
        const Patch& patch = info().patches[number];
        std::vector shape{timeline.size(), static_cast<size_t>(patch.height),
                          static_cast<size_t>(patch.width)};
        if (patch.colour) shape.push_back(3);
        given[name] = array_of(std::move(pictures[number++]), shape);
      }
      nb::dict values;
      for (const auto& [id, value] : parameters.values) values[id.c_str()] = value;
      const nb::object outputs = declared_.attr("_outputs")(given, values);

      for (const SignalInfo& signal : info().signals)
        annotations.signals[signal.id] = numbers_of<float>(outputs[signal.id.c_str()]);
      for (const VectorInfo& vector : info().vectors) {
        annotations.vectors[vector.id] =
            Eigen::MatrixXf::Map(numbers_of<float>(outputs[vector.id.c_str()]).data(), vector.size,
                                 static_cast<Eigen::Index>(timeline.size()));
      }
      std::vector<Marked> marked;
      for (const TierInfo& tier : info().tiers) {
        const nb::object output = outputs[tier.id.c_str()];
        marked.push_back({numbers_of<std::int64_t>(output[0])});
        for (const nb::handle event : nb::object(output[1]))
          marked.back().events.push_back(event_from(event));
      }
      return marked;
    } catch (const std::exception& error) {
      throw std::runtime_error(fmt::format("annotator {} failed:\n{}", info().id, error.what()));
    }
  }

  nb::object declared_;
};

}  // namespace

AnnotatorPtr make_annotator(nb::handle declaration) {
  return std::make_shared<PythonAnnotator>(declaration);
}

}  // namespace facetier::python
