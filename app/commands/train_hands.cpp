#include "app/commands/train_hands.h"

#include <algorithm>

#include "app/run/jobs.h"
#include "app/run/output_set.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/tracking/hand_cover.h"
#include "core/training/hand_training.h"

namespace facetier {
namespace fs = std::filesystem;

size_t train_hands(const TrainHandsOptions& options) {
  // Each takes 400 kB of memory.
  constexpr size_t kMostPhotographs = 5000;
  OutputSet(options.output).require_writable(options.output);
  std::vector<fs::path> photographs;
  for (const fs::path& folder : options.folders) {
    if (!fs::is_directory(folder)) throw FileError(folder, "is not a folder");
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      const std::string ending = lower_case(utf8(entry.path().extension()));
      if (ending == ".jpg" || ending == ".jpeg" || ending == ".png")
        photographs.push_back(entry.path());
    }
    if (photographs.size() > kMostPhotographs)
      throw FileError(folder, "there are more than the limit of {} photographs", kMostPhotographs);
  }
  std::ranges::sort(photographs);
  with_threads(options.threads, [&] {
    write_output(options.output, HandCover::model_text(train_hand_model(photographs)));
  });
  return photographs.size();
}

}  // namespace facetier
