#include "app/commands/train_predictor.h"

#include "app/interface/commands.h"
#include "core/base/json.h"

namespace facetier {

void add_train_predictor_command(Command& train) {
  const auto options = std::make_shared<TrainPredictorOptions>();
  Command& command = train.add(
      "predictor", "Rebuild the classic tracker's predictor of coarse points (for maintainers)");
  command.option("folders", "DIR", &options->folders, "Portraits that face the camera");
  command.option("-o,--output", "MODEL", &options->output, "Where to save the predictor", true);
  command.threads(options->threads);
  command.run = [options](const Caller& caller) {
    const size_t count = train_predictor(*options, caller.progress);
    return Report{
        fmt::format("learnt from {} photographs; wrote {}\n", count, utf8(options->output)),
        {options->output},
        Json{{"photographs", count}}.dump()};
  };
}

}  // namespace facetier
