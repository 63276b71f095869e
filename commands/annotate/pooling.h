#pragma once

#include "commands/annotate/annotate.h"
#include "commands/annotate/task.h"

namespace facetier {

/// By signer, the numbers of the tasks that share their profile.
std::map<std::string, std::vector<size_t>> pools_of(std::span<const Task> tasks);

/// Makes one profile from a signer's tracked recordings, or finds the one that an earlier run made
/// from the same. A recording that fails is left out, and is reported when it is to be written.
PooledProfile pool_profile(const std::string& signer, std::span<const Task> tasks,
                           const AnnotateOptions& options, const Analyser& analyser,
                           const Progress& progress);

}  // namespace facetier
