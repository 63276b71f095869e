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

}  // namespace facetier
