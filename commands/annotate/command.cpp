#include "commands/annotate/command.h"

#include <fmt/ranges.h>

#include "commands/annotate/quality.h"
#include "commands/commands.h"
#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/partial_files.h"

namespace facetier {
namespace {

Json details_of(const InputSummary& summary) {
  Json signers = Json::array();
  for (const SignerSummary& signer : summary.signers) {
    signers.push_back({{"name", signer.name},
                       {"share_tracked", signer.share_tracked},
                       {"share_hidden", signer.share_hidden},
                       {"face_size", signer.face_size},
                       {"events", std::map(signer.events.begin(), signer.events.end())},
                       {"unknown_tiers", signer.unknown_tiers}});
  }
  return {{"input", utf8(summary.input)}, {"output", utf8(summary.output_base)},
          {"error", summary.error},       {"up_to_date", summary.up_to_date},
          {"frames", summary.frames},     {"duration_ms", summary.duration},
          {"signers", signers},           {"warnings", summary.warnings}};
}

std::string list_tiers(const std::vector<std::filesystem::path>& plugins) {
  std::vector<std::string> names;
  const Analyser analyser({.plugins = plugins});
  for (const TierInfo& tier : analyser.annotators().tiers()) names.push_back(tier.id);
  return fmt::format(
      "Example: facetier annotate story.mp4 -o out\nThe tiers are {}. `facetier annotators` "
      "describes them.",
      fmt::join(names, ", "));
}

void add_own_file_options(Command& command, AnnotateOptions& options) {
  DocumentOptions& documents = options.documents;
  command.heading = "Your own files";
  command.flag("--in-place", documents.in_place,
               "Add the tiers to the EAF itself, after a backup, and not to a copy");
  command.option("--into", "EAF", &documents.into, "Add the tiers of the named videos to this EAF");
  command.option("--media-dir", "DIR", &documents.media_folder,
                 "Look here for videos that are not where an EAF says");
  command.option("--video", "NAME", &documents.videos,
                 "Of an EAF's videos, use only this one: its name, or 1, 2...");
  command.pairs(
      "--participant", "[S1=]NAME", "Name a signer: by number, by video, or else in their order",
      [&names = options.participants](const std::string& signer, const std::string& name) {
        names[signer == name ? fmt::format("S{}", names.size() + 1) : signer] = name;
      });
  command.list("--only", "ANNOTATOR", options.only,
               "Write only these annotators' tiers, or these single tiers");
  command.option("--template", "ETF", &options.template_file,
                 "Use this ELAN template's tier types and vocabularies");
  command.span("--range", options.range, "Annotate only this stretch; the rest is `unknown`");
  command.option("--within", "TIER", &options.within,
                 "Annotate only within the annotations of this tier of the EAF");
  command.option("--mouthing-spans", "TIER", &options.mouthing_spans,
                 "Have the mouthing model label the spans of this tier of the EAF, and not search");
  command.list("--format", "FORMAT", options.formats,
               "Also write the tiers as textgrid, tab, webvtt or json");
}

}  // namespace

void add_annotate_options(Command& command, AnnotateOptions& options) {
  command.option(
      "inputs", "INPUT", &options.inputs,
      "Videos, EAFs, OpenFace CSVs, folders of them, or a table with the columns file and signer");
  command.option("-o,--output", "DIR", &options.output, "The folder for the results");
  command.flag("--overlay", options.overlay,
               "Also write the video with landmarks, pose axes and labels drawn on it");
  command.flag("--amplify", options.amplify,
               "Also write the video with exaggerated mouth movements, and link it in the EAF");
  command.heading = "Signers";
  command.option("--signer", "NAME", &options.signer,
                 "Annotate only this signer: S1, S2... from the picture's left");
  command.flag("--all-faces", options.all_faces,
               "Also annotate faces that would be left out as passers-by or pictures");
  command.flag("--same-signer", options.same_signer,
               "All inputs show one person: pool them into one profile");
  command.flag(
      "--signer-folders", options.signer_folders,
      "The inputs in one folder show one person: name them for it, and pool their profile");
  command.span("--neutral", options.neutral,
               "Take the profile from this stretch, where the face and head are at rest");
  command.option("--save-profile", "FILE", &options.save_profile, "Save the signer's profile");
  command.option("--profile", "FILE", &options.profile, "Use a saved profile");
  add_own_file_options(command, options);
  command.heading = "Analysis";
  command.analysis(options.analysis);
  command.threads(options.threads);
}

Report conclude_run(const AnnotateOptions& options, std::span<const InputSummary> summaries) {
  Report report;
  Json details;
  for (const InputSummary& summary : summaries) {
    details["inputs"].push_back(details_of(summary));
    if (summary.error.empty()) report.text += summary.text();
    else report.errors.push_back(summary.error);
    std::ranges::copy(summary.files, std::back_inserter(report.files));
  }
  report.details = details.dump(-1, ' ', false, Json::error_handler_t::replace);
  const size_t done = summaries.size() - report.errors.size();
  const auto add = [&](const std::filesystem::path& file) {
    report.text += fmt::format("wrote {}\n", utf8(report.files.emplace_back(file)));
  };
  if (done > 0 && !options.save_profile.empty()) add(options.save_profile);
  // Inputs that are all missing are a slip, which must not wipe an earlier run's table.
  const bool any_found = std::ranges::any_of(
      summaries, [](const InputSummary& one) { return !one.output_base.empty(); });
  if (any_found && (summaries.size() > 1 || (done > 0 && options.documents.into.empty() &&
                                             summaries[0].input != options.inputs[0]))) {
    try {
      std::ranges::for_each(write_quality(summaries, options.output), add);
    } catch (const FileError& error) {
      report.text += fmt::format("warning: no table of quality: {}\n", error.what());
    }
    report.text += fmt::format("{} of {} inputs annotated\n", done, summaries.size());
  }
  if (const auto eaf = std::ranges::find_if(report.files, is_eaf); eaf != report.files.end())
    report.text += fmt::format("open {} in ELAN\n",
                               done > 1 ? "the EAFs, such as " + utf8(*eaf) + ',' : utf8(*eaf));
  std::vector<std::filesystem::path> settled = report.files;
  for (const InputSummary& summary : summaries)
    std::ranges::copy(summary.tracks, std::back_inserter(settled));
  remove_partial_files(settled);
  return report;
}

void add_annotate_command(Command& root) {
  const auto options = std::make_shared<AnnotateOptions>();
  Command& command =
      root.add("annotate", "Write ELAN tiers, curves and tables for the head and face");
  add_annotate_options(command, *options);
  command.more_help = list_tiers;
  command.run = [options](const Caller& caller) {
    return conclude_run(*options, annotate(*options, caller.progress));
  };
}

}  // namespace facetier
