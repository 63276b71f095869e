#include "commands/commands.h"
#include "commands/review/review.h"

namespace facetier {

void add_review_command(Command& root) {
  const auto options = std::make_shared<ReviewOptions>();
  Command& command = root.add(
      "review", "Write an offline page with original and amplified playback over the tiers");
  command.option("input", "INPUT", &options->input, "A video, or an EAF that links one");
  command.option("-o,--output", "DIR", &options->output, "The folder for the page and its video");
  command.option("--gain", "G", &options->gains,
                 "A gain to offer, any number of times; by default 1.5, 2 and 3");
  command.option("--signer", "NAME", &options->signer,
                 "Show only this signer: S1, S2... from the picture's left");
  command.option("--profile", "FILE", &options->profile, "Use a saved profile and its lip model");
  command.option("--media-dir", "DIR", &options->media_folder,
                 "Look here for a video that is not where the EAF says");
  command.analysis(options->analysis);
  command.threads(options->threads);
  command.run = [options](const Caller& caller) {
    const auto summary = review(*options, caller.progress);
    return Report{summary.text(), summary.files};
  };
}

}  // namespace facetier
