#include "commands/train/movements.h"

#include "annotators/head_movement/training.h"
#include "commands/train/clip_finder.h"
#include "commands/train/command.h"
#include "core/base/json.h"
#include "corpus/output_set.h"
#include "corpus/resolver.h"
#include "formats/tables/table_reader.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

struct MovementOptions {
  std::vector<fs::path> tables;
  std::multimap<std::string, std::string> meanings;
  fs::path media_folder;
  fs::path tracks_folder = kDefaultOutput;
  fs::path output;
  int batches = 2500;
  int threads = 0;
};

std::vector<MovementLabel> meaning_of(const Event& label, const MovementOptions& options) {
  const auto [first, last] = options.meanings.equal_range(label.value);
  if (first == last) return movement_labels(label.value, label.span);
  std::vector<MovementLabel> all;
  for (const auto& [word, meaning] : std::ranges::subrange(first, last)) {
    const std::vector<MovementLabel> more = movement_labels(meaning, label.span);
    if (more.empty()) throw UsageError("--label {}={}: there is no such meaning", word, meaning);
    all.insert(all.end(), more.begin(), more.end());
  }
  return all;
}

Report train_movements(const MovementOptions& options, const Progress& progress) {
  if (options.batches < 1) throw UsageError("--batches must be 1 or more");
  require_writable(options.output, MovementModel::kFormatName);
  std::map<fs::path, std::vector<MovementLabel>> labels;
  for (const fs::path& table : options.tables) {
    const auto spans = read_clip_labels(table, options.media_folder);
    // Spans that were drawn for another purpose fit a movement only loosely.
    const bool exact = std::ranges::any_of(spans, [](const auto& clip) {
      return std::ranges::count(clip.second, "labelled", &Event::value) > 0;
    });
    size_t used = 0;
    for (const auto& [clip, events] : spans) {
      for (const Event& event : events) {
        for (MovementLabel label : meaning_of(event, options)) {
          if (!exact && label.says == MovementLabel::Says::kOne)
            label.says = MovementLabel::Says::kSome;
          labels[clip].push_back(label);
          ++used;
        }
      }
    }
    if (used == 0) throw FileError(table, "has no label of a head movement; see --label");
  }
  std::vector<fs::path> clips;
  clips.reserve(labels.size());
  for (const auto& [clip, own] : labels) clips.push_back(clip);
  std::vector<LabelledHead> heads =
      load_heads(clips, options.tracks_folder, part_of(progress, 0, 0.5));
  for (size_t i = 0; i < clips.size(); ++i) heads[i].labels = labels[clips[i]];
  write_output(options.output, train_movement_model(heads, options.batches).text());
  Report report{.text = fmt::format("learnt from {} clips\n", clips.size()),
                .details = Json{{"clips", clips.size()}}.dump()};
  report.wrote({options.output});
  return report;
}

}  // namespace

std::map<fs::path, std::vector<Event>> read_clip_labels(const fs::path& file,
                                                        const fs::path& media_folder) {
  constexpr double kWholeClip = 1e12;
  std::map<fs::path, std::vector<Event>> spans;
  ClipFinder finder(media_folder);
  for (TableReader table(file, {"clip", "label"}); table.next_row();) {
    const auto time = [&](const char* name, double otherwise) {
      const auto column = table.find_column(name);
      return std::llround(column ? std::clamp(table.number(*column), 0., kWholeClip) : otherwise);
    };
    spans[finder.find(table.text(table.column("clip")), file)].push_back(
        {{time("start_ms", 0), time("end_ms", kWholeClip)}, table.text(table.column("label"))});
  }
  return spans;
}

std::vector<LabelledHead> load_heads(std::span<const fs::path> clips, const fs::path& tracks_folder,
                                     const Progress& progress) {
  const Analyser analyser({});
  const TrackStore store(analyser.tracker(), {tracks_folder});
  std::vector<LabelledHead> heads(clips.size());
  run_jobs(std::vector<double>(clips.size(), 1), progress, [&](const JobContext& job) {
    const fs::path& clip = clips[job.index];
    const Bundle bundle = resolve_recording(clip, {Purpose::kLearn, {}, tracks_folder});
    Signer signer =
        find_signers(bundle, std::array{store.get(bundle, bundle.cameras[0], job)}).at(0);
    analyse(signer, analyser, {Depth::kSignals});
    heads[job.index] = {HeadCurves::of(signer.seen, signer.annotations),
                        utf8(clip.parent_path().filename())};
  });
  return heads;
}

void add_train_movements_command(Command& train) {
  const auto options = std::make_shared<MovementOptions>();
  Command& command =
      train.add("movements", "Rebuild the model of shakes, nods and tilting (for maintainers)");
  command.option(
      "tables", "CSV", &options->tables,
      "With the columns clip, start_ms, end_ms and label; a folder of clips for each person");
  command.option("-o,--output", "MODEL", &options->output, "Where to save the model", true);
  command.pairs("--label", "THEIRS=OURS",
                "What a label means: labelled, or shake, nod or tilting, each also after no_ "
                "or maybe_",
                [options](const std::string& word, const std::string& meaning) {
                  options->meanings.emplace(word, meaning);
                });
  command.option("--media-dir", "DIR", &options->media_folder,
                 "Where the clips are, if not beside their table");
  command.option("--tracks", "DIR", &options->tracks_folder, "Where to keep the tracks");
  command.option("--batches", "N", &options->batches, "How long each network learns");
  command.run_on_threads(options->threads, [options](const JobContext& job) {
    return train_movements(*options, job.progress);
  });
}

}  // namespace facetier
