#include "commands/annotate/finished_work.h"

#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/base/json.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

/// Reading 500 hours of video again would take longer than all else in a resumed run.
std::string stamp(const fs::path& file) {
  std::error_code missing;
  return fmt::format("{} {}\n", utf8(fs::weakly_canonical(file, missing)), file_stamp(file));
}

std::string stamp_of_outputs(const Task& task) {
  std::string stamps;
  for (const Tracked& track : task.tracks) stamps += stamp(track.file);
  for (const fs::path& file : task.summary.files) stamps += stamp(file);
  return fingerprint(stamps);
}

fs::path record_of(const Task& task) {
  const fs::path& base = task.bundle.output_base;
  return base.parent_path() / ".facetier" / "done" / base.filename();
}

std::string content_of(const fs::path& file) { return file.empty() ? "" : fingerprint_file(file); }

Json span_of(const std::optional<TimeSpan>& span) {
  return span ? Json{span->start, span->end} : Json();
}

}  // namespace

std::string recipe_of(const AnnotateOptions& options, const Analyser& analyser) {
  // Naming every member makes a new option fail to compile until it is given its place here.
  const auto& [inputs, output, analysis, bundles, all_faces, same_signer, profile, neutral,
               save_profile, overlay, amplify, threads, in_place, only, template_file, range,
               within, mouthing_spans, formats, receive] = options;
  const auto& [models, parameters, mirrored, settings, plugins, annotators, tracker] = analysis;
  // A plugin may read anything, and a person's own EAF is always looked at anew.
  if (receive || in_place || !plugins.empty() || !annotators.empty()) return "";
  std::string recipe;
  Json::to_cbor(
      Json{analyser.tracker().id(), analyser.describe_models(), analyser.describe_settings(),
           content_of(settings), same_signer, all_faces, content_of(profile), span_of(neutral),
           overlay, amplify, only, bundles.participants, content_of(template_file), span_of(range),
           within, mouthing_spans, formats},
      recipe);
  return fingerprint(recipe + stamp(installed_library()));
}

std::string recipe_of(const Bundle& bundle, const std::string& run_recipe) {
  if (run_recipe.empty()) return "";
  // Where the outputs lie matters, since an EAF's links are absolute too.
  Task alone{bundle};
  // That depends on the other inputs.
  alone.bundle.name.clear();
  std::string recipe = run_recipe + pack(alone) +
                       utf8(fs::weakly_canonical(fs::absolute(bundle.output_base))) +
                       stamp(bundle.file);
  if (bundle.has_eaf) recipe += stamp(fs::path(bundle.file).replace_extension(".pfsx"));
  for (const Camera& camera : bundle.cameras) recipe += stamp(camera.file);
  return fingerprint(recipe);
}

std::optional<FinishedWork> FinishedWork::find(const Task& task) {
  if (task.recipe.empty() || !fs::exists(record_of(task))) return std::nullopt;
  try {
    const std::string record = read_file(record_of(task));
    // Three fingerprints, and then the task.
    const size_t size = task.recipe.size();
    if (!record.starts_with(task.recipe)) return std::nullopt;
    FinishedWork work{unpack<Task>(record.substr(3 * size)), record.substr(size, size)};
    if (record.substr(2 * size, size) == stamp_of_outputs(work.task)) return work;
  } catch (const std::exception&) {
    // A damaged record only means that the work is done again.
    return std::nullopt;
  }
  return std::nullopt;
}

void FinishedWork::save() const {
  if (!task.recipe.empty())
    write_file(record_of(task), task.recipe + profiles + stamp_of_outputs(task) + pack(task));
}

}  // namespace facetier
