#include "app/commands/train_hands.h"

#include "app/run/jobs.h"
#include "app/run/output_set.h"
#include "app/training/photographs.h"
#include "core/tracking/hand_cover.h"
#include "core/training/hand_training.h"

namespace facetier {
namespace fs = std::filesystem;

size_t train_hands(const TrainHandsOptions& options) {
  // Each takes 400 kB of memory.
  constexpr size_t kMostPhotographs = 5000;
  OutputSet(options.output).require_writable(options.output);
  const std::vector<fs::path> photographs = find_photographs(options.folders, kMostPhotographs);
  with_threads(options.threads, [&] {
    write_output(options.output, HandCover::model_text(train_hand_model(photographs)));
  });
  return photographs.size();
}

}  // namespace facetier
