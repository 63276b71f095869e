#include "app/commands/train_predictor.h"

#include "app/run/jobs.h"
#include "app/run/output_set.h"
#include "app/training/photographs.h"
#include "core/base/error.h"
#include "core/tracking/classic/coarse_points.h"
#include "core/training/predictor_training.h"

namespace facetier {

void TrainPredictorOptions::check() const {
  if (folders.empty()) throw UsageError("name at least one folder of photographs");
  if (output.empty()) throw UsageError("name a file for the predictor with -o");
}

size_t train_predictor(const TrainPredictorOptions& options, const Progress& progress) {
  // Each drawing takes 25 kB of memory.
  constexpr int kDrawingsPerPhotograph = 80;
  constexpr size_t kMostPhotographs = 500;
  constexpr double kDrawingShare = 0.4;
  options.check();
  OutputSet(options.output).require_writable(options.output);
  const auto photographs = find_photographs(options.folders, kMostPhotographs);
  if (photographs.empty()) throw FileError(options.folders[0], "holds no JPEG or PNG photographs");
  with_threads(options.threads, [&] {
    auto examples = draw_shape_examples(photographs, kCoarsePoints, kDrawingsPerPhotograph,
                                        part_of(progress, 0, kDrawingShare));
    write_output(options.output,
                 ShapePredictor::train(std::move(examples), {}, PredictorFormat::kCompact));
  });
  return photographs.size();
}

}  // namespace facetier
