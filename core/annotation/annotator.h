#pragma once

#include <memory>

#include "core/annotation/annotations.h"
#include "core/annotation/declaration.h"
#include "core/profile/signer_profile.h"

namespace facetier {

class Footage;
struct StateModels;

/// One signer in one recording.
struct Recording {
  /// For annotators that read the named landmarks themselves, with `for_each_face`.
  const Track& track;
  const Person& person;
  const Observation& seen;
  const SignerProfile& profile;
  const StateModels& state_models;
  /// The mouth's pixels and the sound, which a track does not hold. Null for OpenFace's tables.
  const Footage* footage = nullptr;
  /// Stretches that the user marked as one word each, in order. Null if words are to be found.
  const std::vector<TimeSpan>* word_spans = nullptr;

  [[nodiscard]] const Timeline& timeline() const { return seen.timeline; }
  /// How far a measure of the face is from the signer's neutral, with the pose taken out.
  [[nodiscard]] Series deviation(Measure measure) const { return profile.deviation(seen, measure); }
  /// The same in hundredths, and smoothed. For a length, that is % of the eye span.
  [[nodiscard]] Series percent(Measure measure, Milliseconds smoothing) const {
    return combine([](float value) { return 100 * value; },
                   smooth(timeline(), deviation(measure), smoothing));
  }
  /// The same as a multiple of the neutral value.
  [[nodiscard]] Series ratio(Measure measure, Milliseconds smoothing) const {
    return combine([&](float value) { return std::max(1 + value / (100 * neutral(measure)), 0.F); },
                   percent(measure, smoothing));
  }
  [[nodiscard]] float neutral(Measure measure) const { return profile.norm(measure).neutral; }

  /// For a patch that the annotator declares: where it is clear, and its values from 0 to 255, row
  /// by row, as a column for each frame. They are NaN where it is not.
  [[nodiscard]] std::vector<Sight> sight_of(const Patch& patch) const;
  [[nodiscard]] Eigen::MatrixXf pixels(const Patch& patch) const;
};

/// The value of each parameter that an annotator declares.
class Parameters {
 public:
  std::map<std::string, double, std::less<>> values;

  static Parameters defaults_of(const AnnotatorInfo& annotator) {
    Parameters defaults;
    for (const ParameterInfo& parameter : annotator.parameters)
      defaults.values[parameter.id] = parameter.default_value;
    return defaults;
  }

  [[nodiscard]] float operator[](const std::string& id) const {
    return static_cast<float>(values.at(id));
  }
  [[nodiscard]] Milliseconds time(const std::string& id) const {
    return std::llround(values.at(id));
  }
};

/// A plugin that turns a track and a profile into signals and tiers. It keeps no state, and may be
/// called from several threads at once.
class Annotator {
 public:
  explicit Annotator(AnnotatorInfo info) : info_(std::move(info)) {}
  virtual ~Annotator() = default;

  [[nodiscard]] const AnnotatorInfo& info() const { return info_; }

  /// Adds each signal and vector that it declares. `annotations` already holds those that it needs.
  virtual void add_signals(const Recording& /*recording*/, const Parameters& /*parameters*/,
                           Annotations& /*annotations*/) const {}
  /// Adds each tier that it declares. `annotations` holds every annotator's signals.
  virtual void add_tiers(const Recording& /*recording*/, const Parameters& /*parameters*/,
                         Annotations& /*annotations*/) const {}

 private:
  AnnotatorInfo info_;
};

using AnnotatorPtr = std::shared_ptr<const Annotator>;

}  // namespace facetier
