#include "core/tracking/recorder.h"

namespace facetier {

bool TrackNeeds::are_met_by(const TrackInfo& track) const {
  const auto has = [&](const Extractor& one) { return track.layout.has(one.stream); };
  const auto lacks_likeness = [](const Person& person) {
    return person.role == Role::kSigner && person.likeness.values.empty();
  };
  return std::ranges::all_of(extractors, has) &&
         !(likeness && std::ranges::any_of(track.people, lacks_likeness));
}

Recorder::Recorder(const FaceModel& model, const StreamLayout& given, const TrackNeeds& needs,
                   const FaceSink& sink)
    : needs_(needs),
      sink_(sink),
      extraction_(given, needs.extractors),
      people_(extraction_.layout(), &model),
      info_{.tracker = model.id(), .layout = extraction_.layout()} {}

void Recorder::add(const Frame& frame, std::vector<Face>& faces) {
  if (info_.times.empty()) {
    info_.image_width = frame.image_size.width;
    info_.image_height = frame.image_size.height;
  }
  extraction_.add(frame, faces);
  people_.add_frame(faces, &frame);
  for (const Face& face : faces) sink_(face);
  info_.times.push_back(frame.time);
}

TrackInfo Recorder::finish(std::vector<TimeSpan> unread, std::vector<std::string> warnings) {
  info_.unread = std::move(unread);
  info_.warnings = std::move(warnings);
  people_.finish(info_, needs_.likeness);
  return std::move(info_);
}

}  // namespace facetier
