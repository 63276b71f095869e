#pragma once

#include "app/run/analyser.h"
#include "app/run/inputs.h"
#include "app/run/output_set.h"

namespace facetier {

/// How the annotations were made, as names and values.
using Provenance = std::vector<std::pair<std::string, std::string>>;

/// Refuses before any work is done if the input's EAF or tables hold someone's work.
void require_annotation_files_writable(const Input& input);

/// Adds the EAF with its curves and .pfsx, signals.csv and events.csv to `outputs`. The EAF links
/// `second_video` too, unless that is empty.
void add_annotation_files(OutputSet& outputs, const Input& input,
                          std::span<const SignerAnnotations> signers,
                          const AnnotatorSet& annotators, const Provenance& provenance,
                          const std::filesystem::path& second_video);

}  // namespace facetier
