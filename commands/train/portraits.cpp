#include "commands/train/command.h"
#include "core/base/error.h"
#include "core/base/json.h"
#include "core/tracking/classic/coarse_points.h"
#include "core/tracking/hand_cover.h"
#include "core/training/hand_training.h"
#include "core/training/predictor_training.h"
#include "corpus/file_kinds.h"
#include "corpus/output_set.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

/// A standard model that learns from drawings on photographs of faces.
struct Recipe {
  const char* name;
  const char* description;
  std::string_view format;
  size_t most_photographs;
  std::string (*learn)(std::span<const fs::path>, const Progress&);
};

struct PortraitOptions {
  std::vector<fs::path> folders;
  fs::path output;
  int threads = 0;
};

std::string learn_hands(std::span<const fs::path> photographs, const Progress& /*progress*/) {
  return HandCover::model_text(train_hand_model(photographs));
}

std::string learn_predictor(std::span<const fs::path> photographs, const Progress& progress) {
  constexpr int kDrawingsPerPhotograph = 80;
  constexpr double kDrawingShare = 0.4;
  auto examples = draw_shape_examples(photographs, kCoarsePoints, kDrawingsPerPhotograph,
                                      part_of(progress, 0, kDrawingShare));
  return ShapePredictor::train(std::move(examples), {}, PredictorFormat::kCompact);
}

// A photograph takes 400 kB of memory for the first, and 2 MB for the second.
constexpr std::array kRecipes{
    Recipe{"hands", "Rebuild the model that sees hands before the face (for maintainers)",
           "facetier hand model", 5000, learn_hands},
    Recipe{"predictor",
           "Rebuild the classic tracker's predictor of coarse points (for maintainers)", "", 500,
           learn_predictor}};

Report train_from(const PortraitOptions& options, const Recipe& recipe, const Progress& progress) {
  if (options.folders.empty()) throw UsageError("name at least one folder of photographs");
  require_writable(options.output, recipe.format);
  std::vector<fs::path> photographs;
  for (const fs::path& folder : options.folders) {
    std::ranges::copy_if(files_in(folder), std::back_inserter(photographs), is_picture);
    if (photographs.size() > recipe.most_photographs)
      throw FileError(folder, "there are more than the limit of {} photographs",
                      recipe.most_photographs);
  }
  if (photographs.empty()) throw FileError(options.folders[0], "holds no JPEG or PNG photographs");
  std::ranges::sort(photographs);
  write_output(options.output, recipe.learn(photographs, progress));
  Report report{.text = fmt::format("learnt from {} photographs\n", photographs.size()),
                .details = Json{{"photographs", photographs.size()}}.dump()};
  report.wrote({options.output});
  return report;
}

}  // namespace

void add_train_from_portraits_commands(Command& train) {
  for (const Recipe& recipe : kRecipes) {
    const auto options = std::make_shared<PortraitOptions>();
    Command& command = train.add(recipe.name, recipe.description);
    command.option("folders", "DIR", &options->folders, "Portraits with no hand before the face");
    command.option("-o,--output", "MODEL", &options->output, "Where to save the model", true);
    command.run_on_threads(options->threads, [options, &recipe](const JobContext& job) {
      return train_from(*options, recipe, job.progress);
    });
  }
}

}  // namespace facetier
