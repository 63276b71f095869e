#pragma once

#include "core/tracking/tracklet.h"

namespace facetier {

/// Joins tracklets into people, from the picture's left, and tells who of them signs. What is no
/// face, or is upside down, is nobody.
std::vector<Person> group_into_people(std::span<Tracklet> tracklets, const Timeline& timeline,
                                      bool with_likeness);

}  // namespace facetier
