#include "core/timeline/timeline.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/statistics.h"

namespace facetier {
namespace {

/// A frame held for longer than this, and than three usual frames, says nothing of that time.
constexpr Milliseconds kLongestHeldFrame = 400;

}  // namespace

Milliseconds TimeSpan::overlap(const TimeSpan& other) const { return within(other).duration(); }

TimeSpan TimeSpan::within(const TimeSpan& other) const {
  return {std::max(start, other.start), std::min(end, other.end)};
}

std::string clock_time(Milliseconds time) {
  return fmt::format("{:02}:{:02}:{:02}.{:03}", time / 3'600'000, time / 60'000 % 60,
                     time / 1000 % 60, time % 1000);
}

Timeline::Timeline(std::vector<Milliseconds> times, const std::vector<TimeSpan>& unread)
    : starts_(std::move(times)) {
  if (starts_.empty()) return;
  std::vector<float> steps;
  for (size_t i = 1; i < size(); ++i) {
    steps.push_back(static_cast<float>(starts_[i] - starts_[i - 1]));
  }
  if (!steps.empty()) interval_ = std::llround(median(steps));
  const Milliseconds longest = std::max(kLongestHeldFrame, 3 * interval_);

  auto next_unread = unread.begin();
  const auto unread_before = [&](Milliseconds time) {
    const auto first = next_unread;
    while (next_unread != unread.end() && next_unread->start < time) ++next_unread;
    return next_unread != first;
  };
  if (unread_before(starts_[0]) || starts_[0] > longest) gaps_.push_back({0, starts_[0]});
  for (size_t i = 0; i + 1 < size(); ++i) {
    const Milliseconds next = starts_[i + 1];
    const bool broken = unread_before(next) || next - starts_[i] > longest;
    ends_.push_back(broken ? std::min(starts_[i] + interval_, next) : next);
    if (ends_.back() < next) gaps_.push_back({ends_.back(), next});
  }
  ends_.push_back(starts_.back() + interval_);
  if (!unread.empty() && unread.back().end > ends_.back()) {
    gaps_.push_back({ends_.back(), unread.back().end});
  }
}

FrameRange Timeline::frames(TimeSpan span) const {
  const auto first_from = [&](Milliseconds time) {
    return static_cast<size_t>(std::ranges::lower_bound(starts_, time) - starts_.begin());
  };
  return {first_from(span.start), first_from(std::max(span.start, span.end))};
}

Milliseconds Timeline::duration() const {
  return std::max(ends_.empty() ? 0 : ends_.back(), gaps_.empty() ? 0 : gaps_.back().end);
}

}  // namespace facetier
