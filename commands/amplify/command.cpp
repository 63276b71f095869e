#include "commands/amplify/amplifying.h"
#include "commands/amplify/options.h"
#include "core/base/text.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

/// Takes a folder for the output's place, as the other commands do. Throws a UsageError that
/// explains what is wrong.
AmplifyOptions checked(AmplifyOptions options) {
  if (std::error_code ignored;
      !options.output.empty() && options.tracks_folder.empty() &&
      (fs::is_directory(options.output, ignored) || !options.output.has_extension()))
    options.tracks_folder = std::exchange(options.output, {});
  const auto ends_in = [](const fs::path& file, std::string_view ending) {
    return file.empty() || lower_case(utf8(file.extension())) == ending;
  };
  check_gain("--gain", options.gain.value_or(1));
  check_gain("--shape-gain", options.shape_gain.value_or(1));
  check_gain("--appearance-gain", options.appearance_gain.value_or(1));
  if (options.slow < 1 || options.slow > 16) throw UsageError("--slow must lie between 1 and 16");
  if (options.quality < 0 || options.quality > 51)
    throw UsageError("--crf must lie between 0 and 51");
  const bool has_tier = !options.tier.empty();
  if (!options.prominence.empty() && !has_tier)
    throw UsageError("--prominence needs --tier, for the spans to stress");
  if (options.prominence.empty() && has_tier == options.eaf.empty() &&
      !(has_tier && is_eaf(options.video)))
    throw UsageError("--eaf and --tier go together");
  if (!has_tier && !options.value.empty()) throw UsageError("--value needs --eaf and --tier");
  if (!ends_in(options.output, ".mp4"))
    throw UsageError("-o must name a file that ends in .mp4, or else a folder and no --tracks");
  if (!ends_in(options.modes, ".png"))
    throw UsageError("--modes must name a file that ends in .png");
  return options;
}

}  // namespace

void add_amplify_command(Command& root) {
  const auto options = std::make_shared<AmplifyOptions>();
  Command& command = root.add("amplify", "Write the video with its mouth movements exaggerated");
  command.option("video", "VIDEO", &options->video, "The video, or an EAF that links it");
  command.option("-o,--output", "FILE", &options->output,
                 "The MP4 to write, or its folder; by default facetier-out/NAME.amplified.mp4");
  command.option(
      "--gain", "G", &options->gain,
      "Multiplies the movements; 1 changes nothing. By default 1.5, or 1 with --prominence");
  command.option("--shape-gain", "G", &options->shape_gain, "The gain for the lips' shape alone");
  command.option("--appearance-gain", "G", &options->appearance_gain,
                 "The gain for teeth, tongue and shading alone");
  command.signers(options->bundles);
  command.span("--range", options->range, "Keep only this stretch");
  command.option("--eaf", "FILE", &options->eaf, "The EAF that has the tier for --tier");
  command.option("--tier", "NAME", &options->tier,
                 "Keep only this tier's spans, joined end to end; with --prominence, stress them "
                 "and cut nothing");
  command.option("--value", "TEXT", &options->value,
                 "Of those, keep only the ones with this value");
  command.option("--prominence", "MODEL", &options->prominence,
                 "Give the spans of --tier the varying gain of a model from `train prominence`");
  command.flag("--side-by-side", options->side_by_side, "Show the original on the left");
  command.flag("--close-up", options->close_up, "Show a steady close-up of each face");
  command.option("--slow", "N", &options->slow, "Play N times as slowly, without sound");
  command.option("--crf", "N", &options->quality, "x264's rate factor; 0 is lossless");
  command.option("--profile", "FILE", &options->profile, "Use the lip model of a saved profile");
  command.option("--modes", "PNG", &options->modes, "Also draw the lip model's modes");
  command.option("--tracks", "DIR", &options->tracks_folder,
                 "The folder of NAME.tracks; by default facetier-out or the output's folder");
  command.option("--media-dir", "DIR", &options->bundles.media_folder,
                 "Look here for videos that are not where the EAF says");
  command.analysis(options->analysis);
  command.run_on_threads(options->threads, [options](const JobContext& job) {
    return amplify(checked(*options), job);
  });
}

}  // namespace facetier
