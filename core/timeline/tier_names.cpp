#include "core/timeline/tier_names.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"

namespace facetier {

std::string_view signer_in(std::string_view id) {
  const size_t at = id.find('@', 1);
  return at == std::string_view::npos ? "" : id.substr(at + 1);
}

bool is_called(std::string_view id, std::string_view name) {
  return id.starts_with(name) && (id.size() == name.size() || id[name.size()] == '@');
}

std::vector<const Tier*> tiers_called(std::span<const Tier> tiers, std::string_view name) {
  std::vector<const Tier*> found;
  for (const Tier& tier : tiers) {
    if (tier.id == name) return {&tier};
    if (is_called(tier.id, name)) found.push_back(&tier);
  }
  return found;
}

bool is_numbered_signer(std::string_view name) {
  // "S2a" is the first of several in the second video, while "S001" is a corpus's own id.
  if (name.size() == 3 && name[2] >= 'a' && name[2] <= 'z') name.remove_suffix(1);
  return name.size() == 2 && name[0] == 'S' && name[1] >= '1' && name[1] <= '9';
}

std::string lacks_tier(std::span<const Tier> tiers, std::string_view name) {
  std::vector<std::string> ids(tiers.size());
  std::ranges::transform(tiers, ids.begin(), &Tier::id);
  return fmt::format("has no tier '{}'{}", name, suggestion(name, ids));
}

}  // namespace facetier
