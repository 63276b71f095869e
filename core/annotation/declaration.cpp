#include "core/annotation/declaration.h"

#include "core/timeline/tier.h"

namespace facetier {

std::vector<LabelInfo> TierInfo::vocabulary() const {
  std::vector<LabelInfo> all = labels;
  if (facial) all.push_back({std::string(kHiddenLabel), "A hand covers this part of the face"});
  all.push_back({std::string(kUnknownLabel),
                 "The face is lost, turned too far or too small, or was not analysed"});
  return all;
}

}  // namespace facetier
