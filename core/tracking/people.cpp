#include "core/tracking/people.h"

#include <algorithm>
#include <map>

namespace facetier {
namespace {

/// In face sizes, from one frame to the next.
constexpr float kLongestStep = 0.8F;
/// A change of the thumbnail that hardly anything but a cut makes.
constexpr float kCut = 24;
/// A shorter look at a face is too easily spoilt by a hand to prove that it is someone else's.
constexpr Milliseconds kReliableLook = 1000;
/// Beside a signer, a face is a signer's too if it stays this long, or half as long as the signer.
constexpr Milliseconds kStay = 8000;
/// In face sizes. Someone who ends this far from where they came in walked through.
constexpr float kWalk = 2.5F;

/// The tracker is sure of nearly all faces of a real person, and so of far more than one in these.
constexpr size_t kFacesPerSureOne = 8;

/// The tracklets of one person, while they are being gathered.
struct Group {
  /// By first frame.
  std::map<size_t, const Tracklet*> parts;
  /// The longest part.
  const Tracklet* founder;
  Likeness likeness = founder->likeness();

  /// How far the tracklet lies from the person's nearest sighting; none if they are seen at once.
  [[nodiscard]] std::optional<float> distance(const Tracklet& tracklet) const {
    const auto [begin, end] = tracklet.frames();
    const auto after = parts.lower_bound(begin);
    float nearest = tracklet.mean_box().distance(founder->mean_box());
    if (after != parts.end()) {
      if (after->first < end) return std::nullopt;
      nearest = std::min(nearest, tracklet.last().box.distance(after->second->first().box));
    }
    if (after != parts.begin()) {
      const Tracklet& before = *std::prev(after)->second;
      if (before.frames().end > begin) return std::nullopt;
      nearest = std::min(nearest, tracklet.first().box.distance(before.last().box));
    }
    return nearest;
  }

  [[nodiscard]] bool shows_life() const {
    return std::ranges::any_of(parts, [](const auto& part) { return part.second->shows_life(); });
  }
  [[nodiscard]] Milliseconds time_on_show(const Timeline& timeline) const {
    Milliseconds total = 0;
    for (const auto& [start, part] : parts) total += timeline.span(part->frames()).duration();
    return total;
  }
  [[nodiscard]] bool is_seen_with(const Group& other) const {
    return std::ranges::any_of(parts,
                               [&](const auto& part) { return !other.distance(*part.second); });
  }
  [[nodiscard]] bool walks_through() const {
    return founder->first().box.distance(founder->last().box) > kWalk;
  }
};

/// Longest first, each tracklet joins the likeliest person who is not elsewhere at the time.
std::vector<Group> gather(const std::vector<Tracklet>& tracklets, const Timeline& timeline) {
  std::vector<const Tracklet*> order;
  order.reserve(tracklets.size());
  for (const Tracklet& tracklet : tracklets) order.push_back(&tracklet);
  std::ranges::stable_sort(order, std::greater{},
                           [](const Tracklet* t) { return t->frames().size(); });

  std::vector<Group> groups;
  for (const Tracklet* tracklet : order) {
    const Likeness likeness = tracklet->likeness();
    const bool reliable = timeline.span(tracklet->frames()).duration() >= kReliableLook;
    Group* best = nullptr;
    float least_cost = std::numeric_limits<float>::infinity();
    for (Group& group : groups) {
      const std::optional<float> distance = group.distance(*tracklet);
      const float difference = likeness.difference(group.likeness);
      if (!distance || (difference > 1 && (reliable || *distance > 1))) continue;
      if (const float cost = difference + 0.15F * std::min(*distance, 2.F); cost < least_cost) {
        least_cost = cost;
        best = &group;
      }
    }
    if (best == nullptr) best = &groups.emplace_back(Group{.parts = {}, .founder = tracklet});
    best->parts[tracklet->frames().begin] = tracklet;
  }
  return groups;
}

Role role_beside(const Group& group, const Group& lead, const Timeline& timeline) {
  if (&group == &lead) return Role::kSigner;
  const Milliseconds stay = group.time_on_show(timeline);
  const Milliseconds lead_stay = lead.time_on_show(timeline);
  const bool together = group.is_seen_with(lead);
  if (stay < std::min(together ? kStay : kReliableLook, lead_stay / 2)) return Role::kPasserBy;
  if (together && group.walks_through() && !lead.walks_through() && stay < 2 * kStay) {
    return Role::kPasserBy;
  }
  return together && lead.shows_life() && !group.shows_life() ? Role::kPicture : Role::kSigner;
}

}  // namespace

void PeopleFinder::add_frame(std::vector<Face>& faces) {
  std::vector<std::uint32_t> still_open;
  for (Face& face : faces) {
    face.frame = frame_;
    const Tracklet::Sighting sighting(face, layout_);
    const auto step = [&](std::uint32_t open) {
      return tracklets_[open].last().box.distance(face.box);
    };
    const auto nearest = std::ranges::min_element(open_, {}, step);
    if (nearest != open_.end() && step(*nearest) < kLongestStep &&
        sighting.likeness.colour_difference(tracklets_[*nearest].last().likeness) < kCut) {
      face.tracklet = *nearest;
      tracklets_[face.tracklet].add(sighting);
      open_.erase(nearest);
    } else {
      face.tracklet = static_cast<std::uint32_t>(tracklets_.size());
      tracklets_.emplace_back(sighting);
      sure_faces_.push_back(0);
    }
    sure_faces_[face.tracklet] += face.confidence >= sure_confidence_ ? 1 : 0;
    still_open.push_back(face.tracklet);
  }
  open_ = std::move(still_open);
  ++frame_;
}

std::vector<Person> PeopleFinder::finish(const Timeline& timeline) const {
  std::vector<Group> groups = gather(tracklets_, timeline);
  std::erase_if(groups, [&](const Group& group) {
    size_t faces = 0;
    size_t sure = 0;
    for (const auto& [start, part] : group.parts) {
      faces += part->frames().size();
      sure += sure_faces_[part - tracklets_.data()];
    }
    return sure * kFacesPerSureOne < faces;
  });
  // A poster is on show longer than anyone, so life counts for more than time.
  const auto lead = std::ranges::max_element(groups, {}, [&](const Group& group) {
    const Milliseconds stay = group.time_on_show(timeline);
    const bool present = group.shows_life() && !group.walks_through() && stay >= kReliableLook;
    return std::tuple(present, stay, group.shows_life());
  });

  std::vector<Person> people;
  for (const Group& group : groups) {
    Person& person = people.emplace_back();
    person.role = role_beside(group, *lead, timeline);
    person.seen = {group.parts.begin()->first, group.parts.rbegin()->second->frames().end};
    for (const auto& [start, part] : group.parts) {
      person.tracklets.push_back(static_cast<std::uint32_t>(part - tracklets_.data()));
      person.face_count += part->frames().size();
      const auto share =
          static_cast<float>(part->frames().size()) / static_cast<float>(person.face_count);
      person.box.centre += share * (part->mean_box().centre - person.box.centre);
      person.box.side += share * (part->mean_box().side - person.box.side);
    }
  }
  std::ranges::stable_sort(people, {}, [](const Person& person) { return person.box.centre.x(); });
  return people;
}

}  // namespace facetier
