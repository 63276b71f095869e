#pragma once

#include "annotators/head_movement/labels.h"
#include "corpus/analyse.h"

namespace facetier {

/// A table with the columns `clip` and `label`, by clip. Without `start_ms` and `end_ms`, a label
/// covers its whole clip. A clip lies beside the table or in `media_folder`, and may be gzipped.
std::map<std::filesystem::path, std::vector<Event>> read_clip_labels(
    const std::filesystem::path& table, const std::filesystem::path& media_folder = {});

/// Each clip's first signer with their signals. The clips of one folder show one person.
std::vector<LabelledHead> load_heads(std::span<const std::filesystem::path> clips,
                                     const std::filesystem::path& tracks_folder,
                                     const Progress& progress = ignore_progress);

}  // namespace facetier
