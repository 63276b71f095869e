#pragma once

// What `annotate` gives the mouthing annotator, beyond what the others take.

#include "app/annotating/documents.h"
#include "app/run/analyser.h"
#include "app/run/jobs.h"
#include "core/mouthing/footage.h"

namespace facetier {

/// Null for an OpenFace table.
std::unique_ptr<Footage> footage_of(const std::filesystem::path& recording,
                                    const AnalysisOptions& analysis, const JobContext& job);

/// The spans of the tier TIER@SIGNER of a document's EAF, or else of TIER, in the time of the video
/// with this origin. Null if no tier is named. Throws a FileError if no signer has such a tier.
std::unique_ptr<std::vector<TimeSpan>> word_spans(const Document& document, const std::string& tier,
                                                  const std::string& signer = "",
                                                  Milliseconds origin = 0);

/// Throws a UsageError unless one was given.
void require_mouthing_model(const Analyser& analyser);

}  // namespace facetier
