#include "core/tracking/tracker.h"

#include "core/base/error.h"
#include "core/tracking/classic/classic_model.h"
#include "core/tracking/mesh_model.h"

namespace facetier {

Tracker::Tracker(const TrackerOptions& options) {
  const auto& [name, predictor] = options;
  if (!name.empty() && name != "mesh" && name != "classic")
    throw UsageError("--tracker is mesh or classic, not '{}'", name);
  if (name == "mesh" && !predictor.empty())
    throw UsageError("--predictor is for the classic tracker, so it cannot go with --tracker mesh");
  if (!predictor.empty()) classic_ = make_68_point_model(predictor);
  else if (name == "classic") classic_ = make_classic_model();
  id_ = classic_ ? classic_->id() : std::string(kMeshTrackerId);
}

const FaceModel& Tracker::model() const { return classic_ ? *classic_ : mesh_model(); }

std::string_view Tracker::warning() const {
  if (!classic_) return {};
  return "the classic tracker does not see hands or irises: nothing is `hidden`, labels under a "
         "hand may be wrong, and gaze is `unknown`. It can miss most brow movements and stretched "
         "lips, so a blank there need not be neutral";
}

}  // namespace facetier
