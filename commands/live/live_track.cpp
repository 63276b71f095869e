#include "commands/live/live_track.h"

#include "core/tracking/face_search.h"
#include "mouthing/mouth_picture.h"

namespace facetier {
namespace {

/// A face that is lost is waited for this long, before anyone else's is taken.
constexpr Milliseconds kPatience = 2000;
/// Searching the whole picture is costly, and so is done only this often.
constexpr Milliseconds kSearchInterval = 200;

}  // namespace

RecentTrack::RecentTrack(TrackInfo info, std::vector<std::shared_ptr<const Moment>> moments,
                         const Measuring& measuring)
    : Footage(measuring.mirrored),
      info_(std::move(info)),
      moments_(std::move(moments)),
      measuring_(measuring) {
  info_.people = {{.tracklets = {0}, .seen = {0, moments_.size()}}};
  for (const auto& moment : moments_) {
    info_.times.push_back(moment->time - origin());
    if (!moment->face) continue;
    ++info_.people[0].face_count;
    info_.people[0].box = moment->face->box;
  }
}

Observation RecentTrack::observe() const {
  std::vector<FaceReading> readings(moments_.size());
  std::ranges::transform(moments_, readings.begin(), &Moment::reading);
  return facetier::observe(info_, measuring_.join(readings, info_.times), measuring_);
}

std::vector<Face> RecentTrack::read_block(size_t /*block*/) const {
  std::vector<Face> faces;
  faces.reserve(moments_.size());
  for (std::uint32_t frame = 0; frame < moments_.size(); ++frame) {
    if (moments_[frame]->face) faces.emplace_back(*moments_[frame]->face).frame = frame;
  }
  return faces;
}

Footage::Mouths RecentTrack::mouths(const TrackInfo& /*track*/) const {
  return [this](const Face& face) { return moments_[face.frame]->mouth; };
}

LiveTracker::LiveTracker(const Analyser& analyser, Milliseconds memory)
    : model_(analyser.tracker().model()),
      memory_(memory),
      extraction_(model_.streams(), analyser.tracker().extractors),
      info_{.tracker = model_.id(), .layout = extraction_.layout()},
      measuring_(analyser.measuring(info_)) {}

std::optional<Face> LiveTracker::find(const Frame& frame) {
  if (frame.time > seen_at_ + kPatience) box_.reset();
  if (auto face = box_ ? model_.fit(frame, *box_) : std::nullopt) return face;
  if (frame.time < next_search_) return std::nullopt;
  next_search_ = frame.time + kSearchInterval;
  if (!box_) return find_face(model_, frame);

  std::vector<Face> faces;
  search_frame(model_, frame, {&*box_, 1}, faces);
  const auto distance = [&](const Face& face) { return face.box.distance(*box_); };
  const auto nearest = std::ranges::min_element(faces, {}, distance);
  if (nearest == faces.end() || distance(*nearest) > 1) return std::nullopt;
  return std::move(*nearest);
}

bool LiveTracker::add(const Frame& frame) {
  info_.image_width = frame.image_size.width;
  info_.image_height = frame.image_size.height;
  Moment moment{frame.time, find(frame)};
  extraction_.add(frame, moment.face ? std::span(&*moment.face, 1) : std::span<Face>());
  if (moment.face) {
    box_ = moment.face->box;
    seen_at_ = frame.time;
    moment.reading = measuring_.read(*moment.face, info_);
    moment.mouth = mouth_picture(frame, moment.face->landmarks);
  }
  moments_.push_back(std::make_shared<const Moment>(std::move(moment)));
  while (moments_.front()->time < frame.time - memory_) moments_.pop_front();
  return moments_.back()->face.has_value();
}

RecentTrack LiveTracker::last(Milliseconds duration) const {
  auto first = std::ranges::partition_point(moments_, [&](const auto& moment) {
    return moment->time < moments_.back()->time - duration;
  });
  return {info_, {first, moments_.end()}, measuring_};
}

}  // namespace facetier
