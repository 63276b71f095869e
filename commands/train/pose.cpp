#include "commands/train/pose.h"

#include <map>

#include "commands/train/command.h"
#include "core/base/jobs.h"
#include "core/face/streams.h"
#include "core/media/video_reader.h"
#include "core/timeline/series.h"
#include "core/tracking/face_search.h"
#include "corpus/output_set.h"
#include "formats/tables/name_column.h"
#include "models/folds.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr int kFolds = 5;
constexpr size_t kLeastExamples = 20;
constexpr size_t kMostExamples = 20'000;

struct Row {
  size_t table;
  fs::path image;
  HeadAngles labels;
  int person;
  std::optional<PoseEvidence> evidence;
};

void read_rows(const fs::path& file, size_t index, bool with_pitch, const TrainPoseOptions& options,
               std::vector<Row>& rows) {
  TableReader table(file, with_pitch ? std::vector<std::string>{"image", "yaw", "pitch"}
                                     : std::vector<std::string>{"image", "yaw"});
  const auto person_column = table.find_column("person");
  std::map<std::string, int> people;
  NameColumn names;
  const auto angle = [&](const char* name) {
    const auto column = table.find_column(name);
    const auto degrees =
        static_cast<float>(column ? table.optional_number(*column).value_or(kUnknown) : kUnknown);
    if (std::abs(degrees) > 180)
      throw table.error(fmt::format("{} is not an angle in degrees", table.text(*column)));
    return degrees;
  };
  while (table.next_row()) {
    HeadAngles labels{angle("yaw"), angle("pitch"), angle("roll")};
    if (std::abs(labels.yaw) > options.most_yaw || std::abs(labels.pitch) > options.most_pitch)
      continue;
    if (!with_pitch) labels.pitch = kUnknown;
    const size_t image = table.column("image");
    const int person =
        people
            .try_emplace(person_column ? names.read(table, *person_column) : table.text(image),
                         rows.size())
            .first->second;
    rows.push_back({index, table.path(image), labels, person, std::nullopt});
    if (rows.size() > kMostExamples)
      throw table.error(fmt::format("there are more than the limit of {} images", kMostExamples));
  }
}

void find_faces(std::vector<Row>& rows, const FaceModel& model, const Progress& progress) {
  run_jobs(std::vector<double>(rows.size(), 1), progress, [&](const JobContext& job) {
    Row& row = rows[job.index];
    if (const auto face = find_face(model, read_picture(row.image))) {
      row.evidence.emplace(face->landmarks, fit_head(face->landmarks),
                           model.streams().read(*face, stream::kSkinMask));
    }
  });
}

}  // namespace

TrainPoseSummary train_pose(const TrainPoseOptions& options, const Progress& progress) {
  if (options.tables.empty()) throw UsageError("name at least one table of images and angles");
  require_writable(options.output, PoseModel::kFormatName);
  const Tracker tracker(options.tracker);
  TrainPoseSummary summary;
  std::vector<Row> rows;
  for (const auto* tables : {&options.tables, &options.yaw_only_tables}) {
    for (const fs::path& table : *tables) {
      read_rows(table, summary.tables.size(), tables == &options.tables, options, rows);
      summary.tables.push_back({table});
    }
  }

  with_threads(options.threads, [&] {
    find_faces(rows, tracker.model(), part_of(progress, 0, 0.7));
    std::vector<PoseExample> examples;
    std::vector<size_t> tables;
    // People are dealt out whether or not their faces were found, so every tracker has the same
    // folds.
    std::vector<int> people(rows.size());
    std::ranges::transform(rows, people.begin(), &Row::person);
    const std::vector<int> dealt = assign_folds(people, kFolds);
    std::vector<int> folds;
    for (size_t i = 0; i < rows.size(); ++i) {
      const Row& row = rows[i];
      summary.tables[row.table].without_face += row.evidence ? 0 : 1;
      if (!row.evidence) continue;
      examples.push_back({*row.evidence, row.labels, row.person});
      tables.push_back(row.table);
      folds.push_back(dealt[i]);
    }
    for (const auto angle : {&HeadAngles::yaw, &HeadAngles::pitch}) {
      Series labels;
      for (const PoseExample& example : examples) {
        if (is_known(example.labels.*angle)) labels.push_back(example.labels.*angle);
      }
      // Narrower than this, the labels are radians, or all the same.
      if (labels.size() < kLeastExamples ||
          std::ranges::max(labels) - std::ranges::min(labels) < 5) {
        throw FileError(options.tables[0],
                        "training needs at least {} images with a face, whose yaw and pitch each "
                        "vary by 5 degrees or more",
                        kLeastExamples);
      }
    }

    const std::vector<HeadAngles> estimates =
        cross_validate_pose(examples, folds, options.training);
    for (size_t table = 0; table < summary.tables.size(); ++table) {
      const auto score = [&](float HeadAngles::* angle) {
        Series given;
        Series wanted;
        for (size_t i = 0; i < examples.size(); ++i) {
          given.push_back(estimates[i].*angle);
          wanted.push_back(tables[i] == table ? examples[i].labels.*angle : kUnknown);
        }
        return AngleScore::of(given, wanted);
      };
      summary.tables[table].yaw = score(&HeadAngles::yaw);
      summary.tables[table].pitch = score(&HeadAngles::pitch);
      summary.tables[table].roll = score(&HeadAngles::roll);
    }
    progress(0.95);
    PoseModel model = train_pose_model(examples, options.training);
    model.tracker = tracker.kind();
    summary.skin_for_yaw = model.yaw.features.skin;
    summary.skin_for_pitch = model.pitch.features.skin;
    if (!options.output.empty()) write_output(options.output, model.text());
  });
  return summary;
}

std::string TrainPoseSummary::text() const {
  std::string text = "On people left out of training:\n";
  for (const PoseTableScore& score : tables) {
    text += fmt::format("{} ({} images without a face)\n", utf8(score.table), score.without_face);
    for (const auto& [name, angle] :
         {std::pair("yaw", score.yaw), {"pitch", score.pitch}, {"roll", score.roll}}) {
      if (angle.count == 0) continue;
      text += fmt::format(
          "  {:5}  {:5} images  mean error {:.2f} degrees  correlation {:.3f}  spread x{:.2f}\n",
          name, angle.count, angle.mean_error, angle.correlation, angle.spread);
    }
  }
  const auto verdict = [](bool helps) { return helps ? "helps, and is used" : "does not help"; };
  return text + fmt::format("The skin mask: for yaw it {}; for pitch it {}.\n",
                            verdict(skin_for_yaw), verdict(skin_for_pitch));
}

void add_train_pose_command(Command& train) {
  const auto options = std::make_shared<TrainPoseOptions>();
  Command& command = train.add("pose", "Learn yaw and pitch from pictures with known angles");
  command.option("tables", "CSV", &options->tables,
                 "With the columns image, yaw and pitch, and optionally person and roll");
  command.option("-o,--output", "MODEL", &options->output, "Where to save the model");
  command.option("--yaw-only", "CSV", &options->yaw_only_tables,
                 "A further table, whose pitch is not used");
  command.option("--max-yaw", "DEGREES", &options->most_yaw,
                 "Leave out pictures that are turned further");
  command.option("--max-pitch", "DEGREES", &options->most_pitch,
                 "Leave out pictures that are pitched further");
  command.flag("--all-points", options->training.all_points,
               "Also learn from eyes, brows and lips; expressions then move the pose");
  command.flag("--geometric-zero", options->training.geometric_zero,
               "Keep level where the face's geometry has it, not where the labels do");
  command.tracker(options->tracker);
  command.threads(options->threads);
  command.run = [options](const Caller& caller) {
    return trained({train_pose(*options, caller.progress).text()}, options->output);
  };
}

}  // namespace facetier
