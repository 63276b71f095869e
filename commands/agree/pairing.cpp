#include "commands/agree/pairing.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "corpus/owners.h"
#include "corpus/resolver.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

enum class Likeness : std::uint8_t { kOther, kUnknown, kSame };

bool is_named(const TierRef& tier) {
  return !tier.owner.empty() && !is_numbered_signer(tier.owner);
}

const Camera* camera_of(const Bundle& bundle, const std::string& place) {
  const auto camera = std::ranges::find_if(
      bundle.linked, [&](const Camera& one) { return !place.empty() && one.shows(place); });
  return camera == bundle.linked.end() ? nullptr : &*camera;
}

const MediaLink* link_called(const Bundle& bundle, const std::string& name) {
  const auto link = std::ranges::find_if(bundle.media, [&](const MediaLink& one) {
    return folded(utf8(utf8_path(one.name()).stem())) == folded(utf8(utf8_path(name).stem()));
  });
  return link == bundle.media.end() ? nullptr : &*link;
}

class Pairer {
 public:
  Pairer(const ComparedFile& first, const ComparedFile& second) : first_(first), second_(second) {}

  /// Pairs one of `ours` with the one of `theirs` that is about the same person, if there is one.
  void add(const TierRef& one, const TierRefs& ours, const TierRefs& theirs) {
    const auto rank = [&](const TierRef* other) {
      return std::tuple(likeness(one, *other), other->id == one.id, !other->is_facetiers());
    };
    const auto best = std::ranges::max_element(theirs, {}, rank);
    if (best == theirs.end() || std::ranges::count(theirs, rank(*best), rank) > 1) return;
    // Where it is not said whose a tier is, it must have no rival in either file.
    const auto has_rival = [](const TierRef& tier, const TierRefs& all) {
      return std::ranges::any_of(all, [&](const TierRef* other) {
        return !other->owner.empty() && other->owner != tier.owner &&
               other->is_facetiers() == tier.is_facetiers();
      });
    };
    const auto [like, same_id, own] = rank(*best);
    const bool alone = !has_rival(one, ours) && !has_rival(**best, theirs);
    if (like == Likeness::kSame || (like == Likeness::kUnknown && (same_id || alone)))
      add(one, **best);
  }

  void add(const TierRef& one, const TierRef& other) {
    pairs.push_back({&one, &other, shift(one)});
  }

  std::vector<TierPair> pairs;

 private:
  [[nodiscard]] Likeness likeness(const TierRef& one, const TierRef& other) const {
    const auto verdict = [](bool same) { return same ? Likeness::kSame : Likeness::kOther; };
    if (is_named(one) && folded(one.owner) == folded(other.owner)) return Likeness::kSame;
    // S1 in one file may be S2 in the other, if they link their videos in another order.
    const Camera* ours = camera_of(first_.bundle, one.place);
    const Camera* theirs = camera_of(second_.bundle, other.place);
    if (ours != nullptr && theirs != nullptr && (ours->one_of_several || theirs->one_of_several)) {
      const MediaLink* there = link_called(second_.bundle, ours->name);
      if (there != nullptr || link_called(first_.bundle, theirs->name) != nullptr) {
        const auto seat = [](const Camera& camera, const std::string& place) {
          return camera.one_of_several ? (place.size() > 2 ? place.back() - 'a' : 0)
                                       : place.back() - '1';
        };
        return verdict(there == &second_.bundle.media.at(std::max(theirs->link, 0)) &&
                       seat(*ours, one.place) == seat(*theirs, other.place));
      }
    }
    if (is_named(one) && is_named(other)) {
      const bool elsewhere = std::ranges::count(second_.tiers, one.owner, &TierRef::owner) +
                                 std::ranges::count(first_.tiers, other.owner, &TierRef::owner) >
                             0;
      return elsewhere || one.id != other.id ? Likeness::kOther : Likeness::kUnknown;
    }
    if (!one.place.empty() && !other.place.empty()) return verdict(one.place == other.place);
    // One file may know where someone is whom the other only names.
    for (const auto& [named, placed, bundle] :
         {std::tuple(&one, &other, &second_.bundle), std::tuple(&other, &one, &first_.bundle)}) {
      if (!is_named(*named) || placed->place.empty()) continue;
      if (const std::string place = bundle->place_of(named->owner); !place.empty())
        return verdict(place == placed->place);
      if (bundle->linked.size() > 1) return Likeness::kOther;
    }
    return Likeness::kUnknown;
  }

  /// By the tier's own video, or else by the first that both link, or else by the first of each.
  [[nodiscard]] Milliseconds shift(const TierRef& tier) const {
    std::vector<MediaLink> ours = first_.bundle.media;
    if (const Camera* camera = camera_of(first_.bundle, tier.place);
        camera != nullptr && camera->link >= 0)
      std::swap(ours[0], ours[camera->link]);
    for (const MediaLink& link : ours) {
      if (const MediaLink* same = link_called(second_.bundle, link.name()))
        return same->time_origin - link.time_origin;
    }
    const auto origin = [](const Bundle& bundle) {
      return bundle.media.empty() ? 0 : bundle.media[0].time_origin;
    };
    return origin(second_.bundle) - origin(first_.bundle);
  }

  const ComparedFile& first_;
  const ComparedFile& second_;
};

TierRefs tiers_called(const ComparedFile& side, const std::string& name) {
  const auto exact = std::ranges::find(side.tiers, name, &TierRef::id);
  if (exact != side.tiers.end()) return {&*exact};
  TierRefs found = find_tiers(side.tiers, name);
  if (found.empty()) {
    throw UsageError("{} has no tier '{}'{}", utf8(side.bundle.file), name,
                     tier_suggestion(side.tiers, name));
  }
  return found;
}

TierRefs tiers_like(const ComparedFile& side, const TierRef& model) {
  TierRefs found;
  for (const TierRef& tier : side.tiers) {
    if (folded(tier.name) == folded(model.name) || tier.id == model.id ||
        (!model.kind.empty() && tier.kind == model.kind))
      found.push_back(&tier);
  }
  return found;
}

}  // namespace

ComparedFile::ComparedFile(const fs::path& eaf)
    : bundle(resolve_one(eaf, {})), tiers(tiers_of(bundle)) {}

std::vector<TierPair> pair_tiers(const ComparedFile& first, const ComparedFile& second,
                                 std::span<const std::pair<std::string, std::string>> names,
                                 std::vector<std::string>& warnings) {
  Pairer pairer(first, second);
  for (const auto& [one, other] : names) {
    const TierRefs ours = tiers_called(first, one);
    const TierRefs theirs = tiers_called(second, other);
    const size_t count = pairer.pairs.size();
    // Tiers that are named in full are compared whoever they are about.
    const bool in_full = ours[0]->id == one && theirs[0]->id == other;
    for (const TierRef* tier : ours) {
      if (in_full) pairer.add(*tier, *theirs[0]);
      else pairer.add(*tier, ours, theirs);
    }
    if (pairer.pairs.size() > count) continue;
    throw UsageError(
        "it cannot be told that {} and {} are about one person; if they are, use --tier \"{}={}\"",
        ours[0]->id, theirs[0]->id, ours[0]->id, theirs[0]->id);
  }
  for (const TierRef& tier : names.empty() ? std::span(first.tiers) : std::span<const TierRef>())
    pairer.add(tier, tiers_like(first, tier), tiers_like(second, tier));
  if (pairer.pairs.empty()) {
    throw UsageError(
        "{} and {} have no tier name in common for one signer; pair tiers with --tier A=B",
        utf8(first.bundle.file), utf8(second.bundle.file));
  }
  const auto is_in_second = [&](const Camera& camera) {
    return link_called(second.bundle, camera.name) != nullptr;
  };
  if (!first.bundle.linked.empty() && !second.bundle.media.empty() &&
      std::ranges::none_of(first.bundle.linked, is_in_second))
    warnings.push_back(fmt::format("A links {}, and B links {}", first.bundle.linked[0].name,
                                   second.bundle.media[0].name()));
  return pairer.pairs;
}

}  // namespace facetier
