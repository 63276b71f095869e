#pragma once

#include <functional>

namespace facetier {

/// Told the share of a job that is done, from 0 to 1, and never from two threads at once. To
/// cancel the job, throw Cancelled from it.
using Progress = std::function<void(double)>;

inline void ignore_progress(double /*share*/) {}

/// Not a std::exception, so that nothing which recovers from a failed input swallows it.
struct Cancelled {};

/// Reports a part of a job, which takes it from one share to another.
inline Progress part_of(Progress whole, double from, double to) {
  return [whole = std::move(whole), from, to](double share) { whole(from + share * (to - from)); };
}

/// Reports one of `count` equal steps of a job.
inline Progress step_of(Progress whole, size_t number, size_t count) {
  const double share = 1 / static_cast<double>(count);
  return part_of(std::move(whole), share * static_cast<double>(number),
                 share * static_cast<double>(number + 1));
}

}  // namespace facetier
