#include "core/profile/lip_parameters.h"

#include <algorithm>

namespace facetier {
namespace {

/// Steadies the parameters, and keeps six syllables a second.
constexpr Milliseconds kSmoothing = 90;

}  // namespace

LipParameters::LipParameters(const LipModel* model, const Track& track, const Person& person,
                             const Observation& seen, size_t shape_count, size_t appearance_count)
    : shape(shape_count, Series(seen.timeline.size(), kUnknown)),
      appearance(appearance_count, Series(seen.timeline.size(), kUnknown)) {
  if (model == nullptr) return;
  for_each_face(track, person, [&](const Face& face) {
    if (seen.sight(FacePart::kMouth)[face.frame] != Sight::kClear) return;
    const std::optional<LipReading> lips = LipReading::of(face, track.info().layout);
    if (!lips) return;
    const auto store = [&](std::vector<Series>& series, const Eigen::VectorXf& parameters) {
      for (Eigen::Index i = 0; i < parameters.size(); ++i) series[i][face.frame] = parameters[i];
    };
    store(shape, model->encode_shape(*lips, std::ssize(shape)));
    store(appearance, model->encode_appearance(*lips, std::ssize(appearance)));
  });
  for (Series& series : shape) {
    series = combine([](float value) { return std::clamp(value, -Modes::kLimit, Modes::kLimit); },
                     smooth(seen.timeline, series, kSmoothing));
  }
}

}  // namespace facetier
