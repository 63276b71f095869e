#include "core/annotation/annotations.h"

#include <stdexcept>

namespace facetier {

const Series& Annotations::signal(std::string_view id) const {
  const auto found = signals.find(id);
  if (found == signals.end()) throw std::out_of_range("there is no signal " + std::string(id));
  return found->second;
}

const Tier& Annotations::tier(std::string_view id) const {
  const auto found = std::ranges::find(tiers, id, &Tier::id);
  if (found == tiers.end()) throw std::out_of_range("there is no tier " + std::string(id));
  return *found;
}

}  // namespace facetier
