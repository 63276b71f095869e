#include "commands/train/portraits.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/tracking/classic/coarse_points.h"
#include "core/tracking/hand_cover.h"
#include "core/training/hand_training.h"
#include "core/training/predictor_training.h"
#include "corpus/inputs.h"
#include "corpus/output_set.h"

namespace facetier {

namespace fs = std::filesystem;

namespace {

using Learn = std::function<std::string(std::span<const fs::path>)>;

size_t train(const PortraitOptions& options, size_t most_photographs, const Learn& learn) {
  if (options.folders.empty()) throw UsageError("name at least one folder of photographs");
  if (options.output.empty()) throw UsageError("name a file for the model with -o");
  OutputSet(options.output).require_writable(options.output);
  std::vector<fs::path> photographs;
  for (const fs::path& folder : options.folders) {
    std::ranges::copy_if(files_in(folder), std::back_inserter(photographs),
                         [](const fs::path& file) {
                           const std::string ending = lower_case(utf8(file.extension()));
                           return ending == ".jpg" || ending == ".jpeg" || ending == ".png";
                         });
    if (photographs.size() > most_photographs)
      throw FileError(folder, "there are more than the limit of {} photographs", most_photographs);
  }
  if (photographs.empty()) throw FileError(options.folders[0], "holds no JPEG or PNG photographs");
  std::ranges::sort(photographs);
  with_threads(options.threads, [&] { write_output(options.output, learn(photographs)); });
  return photographs.size();
}

}  // namespace

size_t train_hands(const PortraitOptions& options, const Progress& progress) {
  // Each takes 400 kB of memory.
  constexpr size_t kMostPhotographs = 5000;
  return train(options, kMostPhotographs, [&](std::span<const fs::path> photographs) {
    const Perceptron model = train_hand_model(photographs);
    progress(1);
    return HandCover::model_text(model);
  });
}

size_t train_predictor(const PortraitOptions& options, const Progress& progress) {
  // Each drawing takes 25 kB of memory.
  constexpr int kDrawingsPerPhotograph = 80;
  constexpr size_t kMostPhotographs = 500;
  constexpr double kDrawingShare = 0.4;
  return train(options, kMostPhotographs, [&](std::span<const fs::path> photographs) {
    auto examples = draw_shape_examples(photographs, kCoarsePoints, kDrawingsPerPhotograph,
                                        part_of(progress, 0, kDrawingShare));
    return ShapePredictor::train(std::move(examples), {}, PredictorFormat::kCompact);
  });
}

}  // namespace facetier
