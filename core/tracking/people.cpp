#include "core/tracking/people.h"

#include <numbers>

#include "core/face/streams.h"
#include "core/tracking/grouping.h"

namespace facetier {
namespace {

/// In face sizes. Faces that come this near may change places unnoticed, until they are this far
/// apart again.
constexpr float kTouching = 0.9F;
constexpr float kApart = 1.15F;
constexpr size_t kFramesPerPortrait = 6;
/// Beyond so many tracklets, their pictures would take too much memory to wait for the end.
constexpr size_t kMostWaiting = 200;

}  // namespace

/// The mesh finds a face of sorts in one that is upside down, with much that looks like a hand.
bool PeopleFinder::is_upside_down(const Frame& picture, const Face& face, float cover) const {
  constexpr float kOddCover = 0.12F;
  const auto is_upright = [](const FaceBox& box) { return std::cos(box.angle) > -0.7F; };
  if (!is_upright(face.box)) return true;
  if (cover < kOddCover) return false;
  const std::vector<Detection> found = model_->detect(
      picture, {face.box.centre, 2.5F * face.box.side, face.box.angle + std::numbers::pi_v<float>});
  const std::optional<Face> turned =
      found.empty() ? std::nullopt : model_->fit(picture, found[0].box);
  return turned && !is_upright(turned->box) && turned->confidence >= model_->sure_confidence() &&
         hand_cover_at_landmarks(model_->streams(), *turned).mean() < cover / 3;
}

void PeopleFinder::look_at(const Frame& picture, const Face& face, Tracklet& tracklet) const {
  constexpr int kEnoughVotes = 2;
  if (tracklet.frames().size() % kFramesPerPortrait != 1) return;
  const float cover = tracklet.last().cover;
  // A tracker that does not see hands may offer any portrait with one.
  constexpr float kUnseenHand = 0.2F;
  tracklet.portraits.offer(picture, face, layout_.has(stream::kHandCover) ? cover : kUnseenHand);
  // A stretch that starts behind a hand mostly ends before it is looked at twice.
  const bool worth_a_look = tracklet.frames().size() > 1 || face.frame == 0;
  if (worth_a_look && std::abs(tracklet.upright_votes) < kEnoughVotes)
    tracklet.upright_votes += is_upside_down(picture, face, cover) ? -1 : 1;
}

void PeopleFinder::add_frame(std::vector<Face>& faces, const Frame* picture) {
  std::vector<std::uint32_t> still_open;
  for (Face& face : faces) {
    face.frame = frame_;
    Tracklet::Sighting sighting(face, layout_);
    sighting.sure = model_ == nullptr || face.confidence >= model_->sure_confidence();
    const auto nearest = std::ranges::min_element(open_, {}, [&](std::uint32_t open) {
      return tracklets_[open].last().box.distance(face.box);
    });
    const bool was_crowded = nearest != open_.end() && tracklets_[*nearest].last().crowded;
    sighting.crowded = picture != nullptr && std::ranges::any_of(faces, [&](const Face& other) {
                         return &other != &face &&
                                other.box.distance(face.box) < (was_crowded ? kApart : kTouching);
                       });
    if (nearest != open_.end() && tracklets_[*nearest].goes_on_to(sighting)) {
      face.tracklet = *nearest;
      tracklets_[face.tracklet].add(sighting);
      open_.erase(nearest);
    } else {
      face.tracklet = static_cast<std::uint32_t>(tracklets_.size());
      tracklets_.emplace_back(sighting);
    }
    if (picture != nullptr) look_at(*picture, face, tracklets_[face.tracklet]);
    still_open.push_back(face.tracklet);
  }
  for (const std::uint32_t ended : open_) {
    if (ended >= kMostWaiting) tracklets_[ended].portraits.likeness();
  }
  open_ = std::move(still_open);
  ++frame_;
}

void PeopleFinder::finish(TrackInfo& track, bool with_likeness) {
  constexpr Milliseconds kWorthTelling = 500;
  const Timeline timeline(track.times, track.unread);
  track.people = group_into_people(tracklets_, timeline, with_likeness);
  const auto turned = std::ranges::find_if(tracklets_, [&](const Tracklet& one) {
    return one.is_upside_down() && (timeline.span(one.frames()).duration() >= kWorthTelling ||
                                    2 * one.frames().size() > timeline.size());
  });
  if (turned == tracklets_.end()) return;
  track.warnings.push_back(
      fmt::format("a face is upside down from {} on; turn the video, and annotate it again",
                  clock_time(timeline.start(turned->frames().begin))));
}

}  // namespace facetier
