#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace facetier {

/// Whole milliseconds since the container's start time.
using Milliseconds = std::int64_t;

/// Half-open: includes its start and not its end.
struct TimeSpan {
  Milliseconds start = 0;
  Milliseconds end = 0;

  [[nodiscard]] Milliseconds duration() const { return end - start; }
  [[nodiscard]] bool contains(Milliseconds time) const { return start <= time && time < end; }
  /// Negative when the spans lie apart.
  [[nodiscard]] Milliseconds overlap(const TimeSpan& other) const;
  /// What they have in common, which has no positive duration if they lie apart.
  [[nodiscard]] TimeSpan within(const TimeSpan& other) const;
  [[nodiscard]] TimeSpan later(Milliseconds by) const { return {start + by, end + by}; }
  bool operator==(const TimeSpan&) const = default;
};

/// Half-open range of frame numbers.
struct FrameRange {
  size_t begin = 0;
  size_t end = 0;

  [[nodiscard]] size_t size() const { return end - begin; }
  bool operator==(const FrameRange&) const = default;
};

/// "00:01:02.345", the form that ELAN shows and accepts.
std::string clock_time(Milliseconds time);

/// When each decoded frame is on show.
class Timeline {
 public:
  Timeline() = default;
  /// `times` ascend strictly. `unread` are the stretches that could not be decoded.
  explicit Timeline(std::vector<Milliseconds> times, const std::vector<TimeSpan>& unread = {});

  [[nodiscard]] size_t size() const { return starts_.size(); }
  [[nodiscard]] Milliseconds start(size_t frame) const { return starts_[frame]; }
  [[nodiscard]] Milliseconds end(size_t frame) const { return ends_[frame]; }
  [[nodiscard]] TimeSpan span(FrameRange frames) const {
    return {starts_[frames.begin], ends_[frames.end - 1]};
  }
  /// The frames that start within a span.
  [[nodiscard]] FrameRange frames(TimeSpan span) const;
  /// Whether the frame directly follows another, with no gap between.
  [[nodiscard]] bool continues(size_t frame) const {
    return frame > 0 && ends_[frame - 1] == starts_[frame];
  }
  /// The stretches with no picture: unread ones, and long pauses in the timestamps.
  [[nodiscard]] const std::vector<TimeSpan>& gaps() const { return gaps_; }
  /// The median time from one frame to the next.
  [[nodiscard]] Milliseconds interval() const { return interval_; }
  /// New pictures a second, by that.
  [[nodiscard]] double rate() const {
    return 1000 * (1 - share_repeated_) / static_cast<double>(interval_);
  }
  void set_share_repeated(double share) { share_repeated_ = share; }
  /// Whether a blink, or a quick shake of five cycles a second, can fall between pictures.
  [[nodiscard]] bool is_coarse() const { return rate() < 18; }
  /// Whether most of them do, so that finding none says nothing.
  [[nodiscard]] bool is_too_coarse() const { return rate() < 7; }
  /// The end of the last frame or gap.
  [[nodiscard]] Milliseconds duration() const;

  /// The longest unbroken ranges of frames for which `holds(frame)`.
  template <class Predicate>
  [[nodiscard]] std::vector<FrameRange> runs(Predicate holds) const {
    return runs({0, size()}, holds);
  }
  template <class Predicate>
  [[nodiscard]] std::vector<FrameRange> runs(FrameRange among, Predicate holds) const {
    std::vector<FrameRange> found;
    for (size_t frame = among.begin; frame < among.end; ++frame) {
      if (!holds(frame)) continue;
      if (found.empty() || found.back().end != frame || !continues(frame)) {
        found.push_back({frame, frame});
      }
      ++found.back().end;
    }
    return found;
  }

 private:
  std::vector<Milliseconds> starts_;
  std::vector<Milliseconds> ends_;
  std::vector<TimeSpan> gaps_;
  Milliseconds interval_ = 40;
  double share_repeated_ = 0;
};

}  // namespace facetier
