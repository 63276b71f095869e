#include "analysis/agreement.h"

#include <algorithm>
#include <set>

#include "core/base/text.h"

namespace facetier {
namespace {

double ratio(auto part, auto whole) {
  return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : std::nan("");
}

/// The value in the middle of each frame. Where a person's events overlap, the later one counts.
std::vector<const Event*> by_frame(const Tier& tier, const AgreementOptions& options) {
  const Milliseconds count = (options.extent.duration() + options.frame / 2) / options.frame;
  const auto first_from = [&](Milliseconds time) {
    const Milliseconds past_middle = time - options.extent.start - options.frame / 2;
    return std::clamp<Milliseconds>((past_middle + options.frame - 1) / options.frame, 0, count);
  };
  std::vector<const Event*> frames(count);
  for (const Event& event : tier.events) {
    for (auto i = first_from(event.span.start); i < first_from(event.span.end); ++i)
      frames[i] = &event;
  }
  return frames;
}

}  // namespace

struct Confusion::Sums {
  double total = 0;
  double agreed = 0;
  /// Over the labels: the products of their totals.
  double reference_by_other = 0;
  double reference_squared = 0;
  double other_squared = 0;
};

void Confusion::add(const std::string& reference, const std::string& other, size_t frames) {
  counts_[{reference, other}] += frames;
}

void Confusion::add(const Confusion& more) {
  for (const auto& [pair, frames] : more.counts_) counts_[pair] += frames;
}

std::vector<std::string> Confusion::labels() const {
  std::set<std::string> all;
  for (const auto& [pair, count] : counts_) all.insert({pair.first, pair.second});
  return {all.begin(), all.end()};
}

size_t Confusion::count(const std::string& reference, const std::string& other) const {
  const auto found = counts_.find({reference, other});
  return found == counts_.end() ? 0 : found->second;
}

size_t Confusion::total() const { return static_cast<size_t>(sums().total); }

Confusion::Sums Confusion::sums() const {
  Sums sums;
  std::map<std::string, std::pair<double, double>> totals;
  for (const auto& [pair, frames] : counts_) {
    const auto count = static_cast<double>(frames);
    sums.total += count;
    sums.agreed += pair.first == pair.second ? count : 0;
    totals[pair.first].first += count;
    totals[pair.second].second += count;
  }
  for (const auto& [label, total] : totals) {
    sums.reference_by_other += total.first * total.second;
    sums.reference_squared += total.first * total.first;
    sums.other_squared += total.second * total.second;
  }
  return sums;
}

double Confusion::mcc() const {
  const Sums s = sums();
  const double square = s.total * s.total;
  return ratio(s.agreed * s.total - s.reference_by_other,
               std::sqrt((square - s.reference_squared) * (square - s.other_squared)));
}

double Confusion::kappa() const {
  const Sums s = sums();
  return ratio(s.agreed * s.total - s.reference_by_other, s.total * s.total - s.reference_by_other);
}

void EventAgreement::add(std::span<const Event> reference, std::span<const Event> other,
                         double least_overlap) {
  struct Pair {
    Milliseconds overlap;
    size_t reference;
    size_t other;
  };
  std::vector<Pair> pairs;
  size_t first = 0;
  for (size_t i = 0; i < reference.size(); ++i) {
    const TimeSpan span = reference[i].span;
    while (first < other.size() && other[first].span.end <= span.start) ++first;
    for (size_t j = first; j < other.size() && other[j].span.start < span.end; ++j) {
      const Milliseconds overlap = span.overlap(other[j].span);
      if (overlap > 0 && reference[i].value == other[j].value &&
          ratio(overlap, std::max(span.duration(), other[j].span.duration())) >= least_overlap) {
        pairs.push_back({overlap, i, j});
      }
    }
  }
  std::ranges::stable_sort(pairs, std::greater{}, &Pair::overlap);

  std::vector<bool> reference_used(reference.size());
  std::vector<bool> other_used(other.size());
  for (const Pair& pair : pairs) {
    if (reference_used[pair.reference] || other_used[pair.other]) continue;
    reference_used[pair.reference] = other_used[pair.other] = true;
    ++matched;
    start_error += std::abs(reference[pair.reference].span.start - other[pair.other].span.start);
    end_error += std::abs(reference[pair.reference].span.end - other[pair.other].span.end);
  }
  in_reference += reference.size();
  in_other += other.size();
}

double EventAgreement::precision() const { return ratio(matched, in_other); }
double EventAgreement::recall() const { return ratio(matched, in_reference); }
double EventAgreement::f1() const { return ratio(2 * matched, in_reference + in_other); }
double EventAgreement::mean_start_error() const { return ratio(start_error, matched); }
double EventAgreement::mean_end_error() const { return ratio(end_error, matched); }

void Agreement::add(const Tier& reference, const Tier& other, const AgreementOptions& options) {
  const std::vector<const Event*> wanted = by_frame(reference, options);
  const std::vector<const Event*> given = by_frame(other, options);
  const std::string neutral;
  for (size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i] != nullptr && is_unseen(wanted[i]->value)) continue;
    frames.add(wanted[i] != nullptr ? wanted[i]->value : neutral,
               given[i] != nullptr ? given[i]->value : neutral);
  }

  const auto counted = [&](const Tier& tier) {
    std::vector<Event> kept;
    std::ranges::copy_if(tier.events, std::back_inserter(kept), [&](const Event& event) {
      const Event* there = reference.at((event.span.start + event.span.end) / 2);
      return event.span.overlap(options.extent) > 0 && !is_unseen(event.value) &&
             (there == nullptr || !is_unseen(there->value));
    });
    return kept;
  };
  events.add(counted(reference), counted(other), options.least_overlap);
}

Tier relabelled(const Tier& tier, const std::map<std::string, std::string>& names) {
  Tier result{tier.id, {}};
  bool last_was_renamed = false;
  for (Event event : tier.events) {
    event.value = std::string(trimmed(event.value));
    const auto name = names.find(event.value);
    const bool renamed = name != names.end();
    if (renamed) event.value = name->second;
    if (event.value.empty()) continue;
    if ((renamed || last_was_renamed) && !result.events.empty() &&
        result.events.back().value == event.value &&
        result.events.back().span.end == event.span.start) {
      result.events.back().span.end = event.span.end;
    } else {
      result.events.push_back(std::move(event));
    }
    last_was_renamed = renamed;
  }
  return result;
}

}  // namespace facetier
