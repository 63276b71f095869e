#include "commands/amplify/amplify.h"
#include "commands/commands.h"

namespace facetier {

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
  command.option("--signer", "NAME", &options->signer,
                 "Amplify only this signer: S1, S2... from the picture's left");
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
  command.threads(options->threads);
  command.run = [options](const Caller& caller) {
    const auto summary = amplify(*options, caller.progress);
    return Report{summary.text(), summary.files};
  };
}

}  // namespace facetier
