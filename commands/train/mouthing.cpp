#include <fmt/ranges.h>

#include "commands/report_text.h"
#include "commands/train/command.h"
#include "commands/train/labelled_signers.h"
#include "core/base/text.h"
#include "corpus/output_set.h"
#include "mouthing/training.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

struct TrainMouthingOptions {
  CorpusOptions corpus;
  std::vector<std::string> tiers;
  fs::path clips;
  std::vector<std::string> methods;
  bool no_sound = false;
  fs::path output;
  AnalysisOptions analysis;
  int threads = 0;
};

Methods allowed_methods(const TrainMouthingOptions& options) {
  const std::vector<std::string> names(kMethodNames.begin(), kMethodNames.end());
  Methods methods;
  for (const std::string& name : options.methods) {
    const auto known = std::ranges::find(names, lower_case(name));
    if (known == names.end())
      throw UsageError("there is no method '{}'{}", name, suggestion(name, names));
    methods.set(known - names.begin());
  }
  if (options.no_sound && methods[kSound])
    throw UsageError("--no-sound cannot go with --method sound");
  return methods.any() ? methods : methods.set().set(kSound, !options.no_sound);
}

void keep_clips_in(const fs::path& folder, std::vector<LabelledClip>& clips) {
  std::erase_if(clips, [&](const LabelledClip& clip) {
    const fs::path video = fs::canonical(clip.bundle.cameras[0].file);
    return std::ranges::none_of(std::array{folder, clip.labels.parent_path() / folder},
                                [&](const fs::path& place) {
                                  return fs::exists(place) && lies_in(video, fs::canonical(place));
                                });
  });
  if (clips.empty()) throw UsageError("none of the labelled videos lies in {}", utf8(folder));
}

/// Those that were named, or with none the only tier or else `mouthing`.
std::vector<std::string> word_tiers(const LabelledCorpus& corpus, std::vector<std::string> named) {
  std::set<std::string> all;
  for (const TierRef& tier : corpus.known) all.insert(tier.name);
  if (all.empty()) throw UsageError("the labels have no spans{}", corpus.choices(""));
  const bool wants_all = std::ranges::count(named, "all") > 0 && !all.contains("all");
  if (wants_all || (named.empty() && all.size() == 1)) return {all.begin(), all.end()};
  if (named.empty() && find_tiers(corpus.known, named.emplace_back(kMouthingTier)).empty())
    throw UsageError("choose the tier of words with --tier, or all of them with --tier all{}",
                     corpus.choices(""));
  for (const std::string& name : named) static_cast<void>(corpus.require(name));
  return named;
}

/// What would fail after the tracking fails before it.
void require_words(LabelledCorpus& corpus, std::span<const std::string> names) {
  WordCounts counts;
  std::erase_if(corpus.clips, [&](const LabelledClip& clip) {
    bool any = false;
    for (const std::string& name : names) {
      for (const Event& event : events_of(find_tiers(clip.tiers, name))) {
        any = true;
        if (is_word(event)) ++counts[event.value];
      }
    }
    if (const fs::path& file = clip.bundle.cameras[0].file; any && !has_pictures(file))
      throw FileError(file, "has no pictures, and mouthings are learnt from video");
    return !any;
  });
  vocabulary_of(counts, corpus.options.labels[0], "");
}

Report train_mouthing(const TrainMouthingOptions& options, const Progress& progress) {
  constexpr double kTrackingShare = 0.55;
  MouthingRecipe recipe{allowed_methods(options), !options.methods.empty(), true,
                        options.analysis.mirrored};
  require_writable(options.output, MouthingModel::kFormatName);
  const Analyser analyser(options.analysis);
  LabelledCorpus corpus(options.corpus, analyser.settings());
  if (!options.clips.empty()) keep_clips_in(options.clips, corpus.clips);
  const std::vector<std::string> names = word_tiers(corpus, options.tiers);
  require_words(corpus, names);
  const std::vector<LabelledSigner> signers = load_signers(
      corpus, names, analyser, Depth::kObservation, part_of(progress, 0, kTrackingShare));

  std::vector<WordSource> sources;
  for (const LabelledSigner& signer : signers) {
    WordSource& source = sources.emplace_back(WordSource{signer.track(), signer.person, signer.seen,
                                                         signer.camera.file, signer.labels_file,
                                                         signer.person_number});
    for (const auto& [name, labels] : signer.labels)
      std::ranges::copy(labels.events, std::back_inserter(source.words));
    recipe.knows_signers &= signer.is_named || options.corpus.bundles.signer_folders;
  }
  const MouthingTraining training =
      train_mouthing_model(sources, recipe, part_of(progress, kTrackingShare, 1));
  if (!options.output.empty()) write_output(options.output, training.model.text());
  return trained(mouthing_report(training), options.output, &corpus);
}

}  // namespace

void add_train_mouthing_command(Command& train) {
  const auto options = std::make_shared<TrainMouthingOptions>();
  Command& command = train.add("mouthing", "Learn to recognise mouthed words from labelled spans");
  command.option("labels", "CORPUS", &options->corpus.labels,
                 "EAFs, folders of them, or tables of spans");
  command.option("-o,--output", "MODEL", &options->output, "Where to save the model");
  command.list("--tier", "NAME", options->tiers,
               "The tier whose labels are the words, or `all`; by default, `mouthing`");
  command.option("--clips", "DIR", &options->clips, "Learn only from the videos in this folder");
  command.list("--method", "METHOD", options->methods,
               "Use only lbp, activity, aam, dct or sound; by default, whichever do best together");
  command.flag("--no-sound", options->no_sound,
               "Learn from the lips alone, even if there is sound");
  add_corpus_options(command, options->corpus);
  command.analysis(options->analysis);
  command.run_on_threads(options->threads, [options](const JobContext& job) {
    return train_mouthing(*options, job.progress);
  });
}

}  // namespace facetier
