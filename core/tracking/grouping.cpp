#include "core/tracking/grouping.h"

#include <algorithm>
#include <map>

namespace facetier {
namespace {

/// A shorter look at a face is too easily spoilt by a hand to prove that it is someone else's.
constexpr Milliseconds kReliableLook = 1000;
/// Beside a signer, a face is a signer's too if it stays this long, or half as long as the signer.
constexpr Milliseconds kStay = 8000;
/// In face sizes. Someone who ends this far from where they came in walked through.
constexpr float kWalk = 2.5F;

/// The tracklets of one person, while they are being gathered.
struct Group {
  /// By first frame.
  std::map<size_t, Tracklet*> parts;
  /// The longest part.
  Tracklet* founder;
  /// The longest parts that show the face well, or else the founder. A face is compared with each.
  std::vector<Tracklet*> witnesses;

  /// How a tracklet lies to the person's sightings just before and after it.
  struct Nearness {
    /// In face sizes, from the nearest.
    float distance = 0;
    /// Within a moment of one, in the same place and the same colours.
    bool continues = false;
    /// Within a moment of one, and far from it.
    bool leaps = false;
  };

  /// None if they are seen at once.
  [[nodiscard]] std::optional<Nearness> nearness(const Tracklet& tracklet,
                                                 const Timeline& timeline) const {
    constexpr float kSameColours = 9;
    Nearness near{tracklet.mean_box().distance(founder->mean_box())};
    const auto meet = [&](const Tracklet::Sighting& earlier, const Tracklet::Sighting& later) {
      if (earlier.frame >= later.frame) return false;
      const float step = earlier.box.distance(later.box);
      near.distance = std::min(near.distance, step);
      if (timeline.start(later.frame) - timeline.start(earlier.frame) > kReliableLook) return true;
      near.continues |= step < 0.5F && earlier.look.colour_difference(later.look) < kSameColours;
      near.leaps |= step > 1.5F;
      return true;
    };
    const auto after = parts.lower_bound(tracklet.frames().begin);
    if (after != parts.end() && !meet(tracklet.last(), after->second->first())) return std::nullopt;
    if (after != parts.begin() && !meet(std::prev(after)->second->last(), tracklet.first()))
      return std::nullopt;
    return near;
  }

  /// Above 1, the tracklet shows someone else.
  [[nodiscard]] float difference_from(Tracklet& tracklet, const Nearness& near, bool brief) const {
    constexpr float kUseless = 0.2F;
    constexpr float kPlainlySame = 0.8F;
    constexpr float kPlainlyOther = 1.4F;
    // Two people's thumbnails differ by twice this, even in one studio.
    constexpr float kOneSitting = 7;
    if (tracklet.portraits.empty() || founder->portraits.empty()) {
      // Points alone say little, since pose changes them as much as the person does.
      const float shapes = tracklet.look().shape_difference(founder->look());
      return near.leaps && near.distance > 1 ? 3 * shapes : std::min(shapes, 1.F);
    }
    // These spare the network, where it would not change the answer.
    if (brief && near.distance <= 1 && tracklet.portraits.doubt() > kUseless) return 0.9F;
    if (near.distance <= 1 && tracklet.look().colour_difference(founder->look()) < kOneSitting)
      return 0.5F;
    float least = std::numeric_limits<float>::infinity();
    for (Tracklet* witness : witnesses) {
      float unlike =
          difference(tracklet.portraits.rough_likeness(), witness->portraits.rough_likeness());
      if (unlike > kPlainlySame && unlike < kPlainlyOther)
        unlike = difference(tracklet.portraits.likeness(), witness->portraits.likeness());
      least = std::min(least, unlike);
      if (least < kPlainlySame) break;
    }
    return least / (near.continues ? 1.15F : 1) / (brief && near.distance <= 1 ? 1.2F : 1);
  }

  void add(Tracklet& tracklet, bool brief) {
    constexpr size_t kMostWitnesses = 4;
    constexpr float kClear = 0.05F;
    parts[tracklet.frames().begin] = &tracklet;
    const bool clear = !brief && tracklet.portraits.doubt() < kClear;
    // A doubtful face resembles everyone.
    if (clear && !witnesses.empty() && witnesses[0]->portraits.doubt() >= kClear) witnesses.clear();
    if (witnesses.empty() || (clear && witnesses.size() < kMostWitnesses))
      witnesses.push_back(&tracklet);
  }

  /// The tracker is sure of nearly all faces of a real person, and often sees them without a hand.
  /// Of hands, ears and folds in a shirt, it is neither.
  [[nodiscard]] bool is_face(const Timeline& timeline) const {
    size_t faces = 0;
    size_t sure = 0;
    size_t plain = 0;
    for (const auto& [start, part] : parts) {
      faces += part->frames().size();
      sure += part->sure_faces();
      plain += part->plain_faces();
    }
    const bool steady = time_on_show(timeline) >= std::min(kReliableLook, timeline.duration()) &&
                        4 * sure >= 3 * faces;
    return 8 * plain >= faces || steady;
  }

  [[nodiscard]] bool shows_life() const {
    return std::ranges::any_of(parts, [](const auto& part) { return part.second->shows_life(); });
  }
  [[nodiscard]] Milliseconds time_on_show(const Timeline& timeline) const {
    Milliseconds total = 0;
    for (const auto& [start, part] : parts) total += timeline.span(part->frames()).duration();
    return total;
  }
  [[nodiscard]] FrameRange seen() const {
    return {parts.begin()->first, parts.rbegin()->second->frames().end};
  }
  [[nodiscard]] bool is_seen_with(const Group& other, const Timeline& timeline) const {
    return std::ranges::any_of(
        parts, [&](const auto& part) { return !other.nearness(*part.second, timeline); });
  }
  /// Someone who is there from first to last has only changed places.
  [[nodiscard]] bool walks_through(const Timeline& timeline) const {
    const FaceBox& entry = parts.begin()->second->first().box;
    return entry.distance(parts.rbegin()->second->last().box) > kWalk &&
           10 * seen().size() < 9 * timeline.size();
  }
};

/// Longest first, each tracklet joins the likeliest person who is not elsewhere at the time.
std::vector<Group> gather(std::span<Tracklet> tracklets, const Timeline& timeline) {
  std::vector<Tracklet*> order;
  for (Tracklet& tracklet : tracklets) {
    if (!tracklet.is_upside_down()) order.push_back(&tracklet);
  }
  std::ranges::stable_sort(order, std::greater{},
                           [](const Tracklet* t) { return t->frames().size(); });

  std::vector<Group> groups;
  for (Tracklet* tracklet : order) {
    const bool brief = timeline.span(tracklet->frames()).duration() < kReliableLook;
    Group* best = nullptr;
    float least_cost = std::numeric_limits<float>::infinity();
    for (Group& group : groups) {
      const auto near = group.nearness(*tracklet, timeline);
      if (!near) continue;
      const float unlike = group.difference_from(*tracklet, *near, brief);
      const float cost = unlike + 0.05F * std::min(near->distance, 2.F);
      if (unlike > 1 || cost >= least_cost) continue;
      least_cost = cost;
      best = &group;
    }
    if (best == nullptr) best = &groups.emplace_back(Group{.founder = tracklet});
    best->add(*tracklet, brief);
  }
  return groups;
}

Role role_beside(const Group& group, const Group& lead, const Timeline& timeline) {
  if (&group == &lead) return Role::kSigner;
  const Milliseconds stay = group.time_on_show(timeline);
  const Milliseconds lead_stay = lead.time_on_show(timeline);
  const bool together = group.is_seen_with(lead, timeline);
  if (stay < std::min(together ? kStay : kReliableLook, lead_stay / 2)) return Role::kPasserBy;
  if (together && group.walks_through(timeline) && !lead.walks_through(timeline) &&
      stay < 2 * kStay)
    return Role::kPasserBy;
  return together && lead.shows_life() && !group.shows_life() ? Role::kPicture : Role::kSigner;
}

}  // namespace

std::vector<Person> group_into_people(std::span<Tracklet> tracklets, const Timeline& timeline,
                                      bool with_likeness) {
  std::vector<Group> groups = gather(tracklets, timeline);
  std::erase_if(groups, [&](const Group& group) { return !group.is_face(timeline); });
  // A poster is on show longer than anyone, so life counts for more than time.
  const auto lead = std::ranges::max_element(groups, {}, [&](const Group& group) {
    const Milliseconds stay = group.time_on_show(timeline);
    const bool present =
        group.shows_life() && !group.walks_through(timeline) && stay >= kReliableLook;
    return std::tuple(present, stay, group.shows_life());
  });

  std::vector<Person> people;
  for (const Group& group : groups) {
    Person& person = people.emplace_back();
    person.role = role_beside(group, *lead, timeline);
    person.seen = group.seen();
    if (with_likeness && person.role == Role::kSigner)
      person.likeness = group.witnesses[0]->portraits.likeness();
    for (const auto& [start, part] : group.parts) {
      person.tracklets.push_back(static_cast<std::uint32_t>(part - tracklets.data()));
      person.face_count += part->frames().size();
      const auto share =
          static_cast<float>(part->frames().size()) / static_cast<float>(person.face_count);
      person.box.centre += share * (part->mean_box().centre - person.box.centre);
      person.box.side += share * (part->mean_box().side - person.box.side);
    }
  }
  std::ranges::stable_sort(people, {}, [](const Person& person) { return person.box.centre.x(); });
  // Those who take turns in one seat are numbered as they come.
  for (auto first = people.begin(); first != people.end();) {
    const auto last = std::find_if(first, people.end(), [&](const Person& other) {
      return other.box.distance(first->box) > 0.5F;
    });
    std::ranges::stable_sort(first, last, {}, [](const Person& one) { return one.seen.begin; });
    first = last;
  }
  return people;
}

}  // namespace facetier
