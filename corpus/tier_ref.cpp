#include "corpus/tier_ref.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "formats/eaf/traced_tiers.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

using Origin = TierRef::Origin;

/// Of facetier's tiers for one signer, as after a run under new names, one counts.
void drop_superseded(TierRefs& tiers) {
  const auto rank = [](const TierRef* tier) { return std::pair(tier->origin, tier); };
  const TierRefs all = tiers;
  std::erase_if(tiers, [&](const TierRef* tier) {
    return tier->is_facetiers() && !tier->place.empty() &&
           std::ranges::any_of(all, [&](const TierRef* other) {
             return other->is_facetiers() && other->place == tier->place &&
                    rank(other) > rank(tier);
           });
  });
}

}  // namespace

TierRef::TierRef(Tier tier, std::string participant, Origin from)
    : id(composed(tier.id)), name(id), origin(from), events(std::move(tier.events)) {
  if (const size_t at = id.find('@', 1); at != std::string::npos && at + 1 < id.size()) {
    name = id.substr(0, at);
    owner = id.substr(at + 1);
  }
  if (participant = composed(participant); !participant.empty()) {
    if (owner.empty()) claim_for(participant);
    owner = std::move(participant);
  }
  for (Event& event : events) {
    event.span.end = std::max(event.span.start, event.span.end);
    event.value = composed(trimmed(event.value));
  }
}

void TierRef::claim_for(const std::string& person) {
  if (person.empty() || id.size() < person.size() + 2) return;
  const auto is_joint = [&](size_t at) { return std::string_view(" _-.:").find(id[at]) < 5; };
  const size_t rest = id.size() - person.size() - 1;
  if (is_joint(rest) && folded(id.substr(rest + 1)) == folded(person)) name = id.substr(0, rest);
  else if (is_joint(person.size()) && folded(id.substr(0, person.size())) == folded(person))
    name = id.substr(person.size() + 1);
  else return;
  owner = person;
}

std::vector<TierRef> read_tier_refs(const xml::Document& eaf) {
  std::vector<TierRef> tiers;
  for (TracedTier& traced : read_traced_tiers(eaf)) {
    // Giving a tier another participant or type judges none of its annotations.
    const bool judged = traced.judgements() > 0 || !traced.record.history.checked.empty();
    const Origin machine = judged ? Origin::kCorrected : Origin::kMachine;
    TierRef& tier =
        tiers.emplace_back(Tier{traced.id, std::move(traced.events)}, traced.participant,
                           traced.from_facetier ? machine : Origin::kPerson);
    tier.kind = traced.record.kind;
    tier.place = traced.record.place;
    tier.meanings = std::move(traced.meanings);
    tier.source = traced.record.source;
    tier.source_origin = traced.record.origin;
  }
  return tiers;
}

void interpret(std::span<TierRef> tiers, const Settings& settings) {
  std::map<std::string, const TierRef*> machines;
  for (const TierRef& tier : tiers) {
    if (tier.is_facetiers()) machines[folded(tier.name)] = &tier;
  }
  for (TierRef& tier : tiers) {
    const std::string key = folded(tier.name);
    if (tier.kind.empty() && machines.contains(key)) {
      tier.kind = machines.at(key)->kind;
      tier.meanings.merge(std::map(machines.at(key)->meanings));
    }
    for (const auto& [kind, pattern] : settings.tier_names) {
      if (tier.kind.empty() && folded(without_signer(pattern)) == key) tier.kind = kind;
    }
    if (const auto labels = settings.label_names.find(tier.kind.empty() ? key : tier.kind);
        labels != settings.label_names.end()) {
      for (const auto& [label, word] : labels->second) tier.meanings.emplace(word, label);
    }
    for (Event& event : tier.events) {
      const auto meaning = tier.meanings.find(event.value);
      if (meaning != tier.meanings.end() && meaning->second != event.value)
        event.meaning = meaning->second;
    }
  }
}

TierRefs find_tiers(std::span<const TierRef> tiers, const std::string& typed) {
  const std::string exact = composed(typed);
  const std::string key = folded(typed);
  const auto is_named = [&](const TierRef& tier, const std::string& ending) {
    return folded(tier.name + ending) == key ||
           (!tier.kind.empty() && folded(tier.kind + ending) == key);
  };
  const std::array<std::function<bool(const TierRef&)>, 7> rules{
      [&](const TierRef& tier) { return tier.name == exact; },
      [&](const TierRef& tier) { return tier.id == exact; },
      [&](const TierRef& tier) { return folded(tier.name) == key; },
      [&](const TierRef& tier) { return folded(tier.id) == key; },
      [&](const TierRef& tier) { return is_named(tier, ""); },
      [&](const TierRef& tier) { return tier.is_facetiers() && is_named(tier, "_auto"); },
      [&](const TierRef& tier) {
        return is_named(tier, '@' + tier.owner) || is_named(tier, '@' + tier.place);
      }};
  TierRefs found;
  for (const auto& rule : rules) {
    for (const TierRef& tier : tiers) {
      if (!typed.empty() && rule(tier)) found.push_back(&tier);
    }
    if (!found.empty()) break;
  }
  const auto is_persons = [](const TierRef* tier) { return !tier->is_facetiers(); };
  const auto is_filled = [&](const TierRef* tier) {
    return is_persons(tier) && !tier->events.empty();
  };
  if (std::ranges::any_of(found, is_filled)) std::erase_if(found, std::not_fn(is_persons));
  else if (!std::ranges::all_of(found, is_persons)) std::erase_if(found, is_persons);
  drop_superseded(found);
  return found;
}

TierRefs require_tiers(std::span<const TierRef> tiers, const std::string& typed,
                       const fs::path& file) {
  TierRefs found = find_tiers(tiers, typed);
  if (found.empty())
    throw FileError(file, "has no tier '{}'{}", typed, tier_suggestion(tiers, typed));
  return found;
}

std::string tier_suggestion(std::span<const TierRef> tiers, const std::string& typed) {
  const bool in_full = typed.find('@') != std::string::npos;
  std::set<std::string> names;
  for (const TierRef& tier : tiers) names.insert(in_full ? tier.id : tier.name);
  return suggestion(typed, std::vector(names.begin(), names.end()));
}

std::vector<Event> events_of(const TierRefs& tiers, Milliseconds shift) {
  std::vector<Event> events;
  for (const TierRef* tier : tiers)
    events.insert(events.end(), tier->events.begin(), tier->events.end());
  for (Event& event : events) event.span = event.span.later(shift);
  if (tiers.size() > 1) sort_by_start(events);
  return events;
}

std::vector<TimeSpan> chosen_spans(std::span<const Event> events,
                                   std::span<const std::string> values) {
  std::vector<TimeSpan> spans;
  for (const Event& event : events) {
    if (is_chosen(event, values)) spans.push_back(event.span);
  }
  return spans;
}

}  // namespace facetier
