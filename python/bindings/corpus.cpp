// The steps of `annotate`, for a scheduler to spread over machines. Tasks and profiles pass between
// them as bytes.

#include "commands/annotate/annotate_run.h"
#include "commands/annotate/command.h"
#include "core/annotation/plugin_loader.h"
#include "core/base/paths.h"
#include "python/bindings/bindings.h"

namespace facetier::python {
namespace {

using Packed = std::vector<nb::bytes>;

template <class Value>
nb::bytes bytes_of(const Value& value) {
  const std::string bytes = pack(value);
  return nb::bytes(bytes.data(), bytes.size());
}

template <class Value>
std::vector<Value> values_of(const Packed& packed) {
  std::vector<Value> values;
  for (const nb::bytes& bytes : packed)
    values.push_back(unpack<Value>({bytes.c_str(), bytes.size()}));
  return values;
}

void run_step(const nb::dict& keywords,
              const std::function<void(const AnnotateRun&, const JobContext&)>& step) {
  const AnnotateOptions options = annotate_options(keywords);
  run_interruptibly(nb::none(), [&](const Progress& progress) {
    with_threads(options.threads,
                 [&] { step(AnnotateRun(options), {0, thread_count(), progress}); });
  });
}

/// Gives the tasks, and for each signer the numbers of those that share a profile.
nb::tuple plan(const nb::dict& keywords) {
  std::vector<Task> tasks;
  run_step(keywords, [&](const AnnotateRun& run, const JobContext&) { tasks = run.plan(); });
  nb::list packed;
  for (const Task& task : tasks) packed.append(bytes_of(task));
  nb::dict pools;
  for (const auto& [signer, numbers] : pools_of(tasks)) pools[text_of(signer)] = numbers;
  return nb::make_tuple(packed, pools);
}

nb::bytes track(const nb::dict& keywords, const nb::bytes& packed) {
  Task task = values_of<Task>({packed})[0];
  run_step(keywords, [&](const AnnotateRun& run, const JobContext& job) { run.track(task, job); });
  return bytes_of(task);
}

nb::bytes pool(const nb::dict& keywords, const std::string& signer, const Packed& packed) {
  const std::vector<Task> tasks = values_of<Task>(packed);
  PooledProfile profile;
  run_step(keywords, [&](const AnnotateRun& run, const JobContext& job) {
    profile = run.pool(signer, tasks, job.progress);
  });
  return bytes_of(profile);
}

nb::bytes write(const nb::dict& keywords, const nb::bytes& packed, const Packed& packed_profiles) {
  Task task = values_of<Task>({packed})[0];
  const std::vector<PooledProfile> profiles = values_of<PooledProfile>(packed_profiles);
  run_step(keywords,
           [&](const AnnotateRun& run, const JobContext& job) { run.write(task, profiles, job); });
  return bytes_of(task);
}

nb::bytes fail(const nb::bytes& packed, const std::string& cause) {
  Task task = values_of<Task>({packed})[0];
  task.summary.error = utf8(task.bundle.file) + ": " + cause;
  return bytes_of(task);
}

nb::bytes no_profile(const std::string& signer, const std::string& cause) {
  return bytes_of(PooledProfile{.signer = signer, .fault = cause});
}

nb::tuple conclude(const nb::dict& keywords, const Packed& packed) {
  std::vector<InputSummary> summaries;
  for (Task& task : values_of<Task>(packed)) summaries.push_back(std::move(task.summary));
  const AnnotateOptions options = annotate_options(keywords);
  Report report;
  run_interruptibly(nb::none(),
                    [&](const Progress&) { report = conclude_run(options, summaries); });
  return fields_of(report);
}

}  // namespace

AnnotateOptions annotate_options(const nb::dict& keywords) {
  AnnotateOptions options;
  Command command;
  add_annotate_options(command, options);
  set_options(command, keywords);
  return options;
}

void bind_corpus(nb::module_& module) {
  module.def("plan", plan).def("track", track).def("pool", pool).def("write", write);
  module.def("fail", fail).def("no_profile", no_profile).def("conclude", conclude);
  module.attr("build") = text_of(plugin_version());
}

}  // namespace facetier::python
