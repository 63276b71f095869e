#include "commands/train/labels.h"

#include "commands/train/clip_finder.h"
#include "core/base/text.h"
#include "corpus/owners.h"
#include "formats/tables/name_column.h"
#include "formats/tables/span_table.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

using Origin = TierRef::Origin;

Milliseconds frame_in(const TableReader& table, size_t column) {
  constexpr double kMostFrames = 1e12;
  const double number = table.number(column);
  if (number < 0 || number != std::floor(number) || number > kMostFrames) {
    throw table.error(fmt::format("'{}' in column {} is not a whole number", table.text(column),
                                  table.header()[column]));
  }
  return std::llround(number);
}

class ClipTables {
 public:
  explicit ClipTables(fs::path media_folder) : finder_(std::move(media_folder)) {}

  void read(const fs::path& file) {
    TableReader table(file, {"clip"});
    if (table.find_column("frame")) read_frames(table);
    else read_spans(file);
  }

  /// By recording.
  std::map<fs::path, LabelledClip> clips;

 private:
  LabelledClip& clip_named(const std::string& name, const fs::path& table) {
    return clips.try_emplace(finder_.find(name, table), LabelledClip{.labels = table})
        .first->second;
  }

  static void add(LabelledClip& clip, TierRef more) {
    const auto tier = std::ranges::find_if(clip.tiers, [&](const TierRef& one) {
      return one.id == more.id && one.owner == more.owner && one.origin == more.origin;
    });
    if (tier == clip.tiers.end()) return clip.tiers.push_back(std::move(more));
    std::ranges::move(more.events, std::back_inserter(tier->events));
    if (tier->origin == Origin::kTable) sort_by_start(tier->events);
  }

  void read_frames(TableReader& table) {
    const size_t clip_column = table.column("clip");
    const size_t frame = table.column("frame");
    const auto signer = table.find_column("signer");
    while (table.next_row()) {
      LabelledClip& clip = clip_named(table.text(clip_column), table.file());
      if (signer && !table.text(*signer).empty()) clip.person = signers_.read(table, *signer);
      for (size_t column = 0; column < table.header().size(); ++column) {
        if (column == clip_column || column == signer || column == frame ||
            table.text(column).empty())
          continue;
        const Milliseconds number = frame_in(table, frame);
        add(clip,
            {{table.key(column), {{{number, number}, table.text(column)}}}, "", Origin::kFrames});
      }
    }
  }

  void read_spans(const fs::path& file) {
    std::set<LabelledClip*> listed;
    std::set<std::string> names;
    for (auto& [key, events] : read_labelled_spans(file)) {
      LabelledClip& clip = **listed.insert(&clip_named(key.clip, file)).first;
      if (!key.participant.empty()) clip.person = key.participant;
      add(clip, {{key.tier, std::move(events)}, key.participant, Origin::kTable});
      names.insert(key.tier);
    }
    // A table cannot show an empty tier, so a clip with no row for one of its tiers is neutral
    // there.
    for (LabelledClip* clip : listed) {
      for (const std::string& name : names) {
        if (find_tiers(clip->tiers, name).empty()) add(*clip, {{name}, "", Origin::kTable});
      }
    }
  }

  ClipFinder finder_;
  NameColumn signers_;
};

}  // namespace

LabelledCorpus::LabelledCorpus(CorpusOptions given, const Settings& settings)
    : options(std::move(given)) {
  if (options.labels.empty()) throw UsageError("name at least one EAF, folder or table of labels");
  const BundleRequest request{Purpose::kLearn, options.bundles, options.tracks_folder,
                              settings.participants};
  ClipTables tables(options.bundles.media_folder);
  std::vector<fs::path> named;
  for (const fs::path& file : options.labels) {
    if (is_table(file)) tables.read(file);
    else named.push_back(file);
  }
  Corpus corpus = named.empty() ? Corpus() : resolve(named, request);
  warnings = std::move(corpus.warnings);
  for (Bundle& bundle : corpus.bundles) {
    bundle.require_sound();
    if (!bundle.has_eaf) throw FileError(bundle.file, "is neither an EAF nor a table of labels");
    clips.push_back({.labels = bundle.file, .tiers = tiers_of(bundle, settings)});
    bundle.kept_tiers.reset();
    clips.back().bundle = std::move(bundle);
  }
  for (auto& [media, clip] : tables.clips) {
    clip.bundle = resolve_recording(media, request);
    clip.tiers = tiers_of(clip.bundle, settings, clip.tiers);
    clips.push_back(std::move(clip));
  }

  std::set<std::pair<std::string, bool>> seen;
  const auto is_untouched = [](const TierRef& tier) { return tier.origin == Origin::kMachine; };
  for (LabelledClip& clip : clips) {
    for (const TierRef& tier : clip.tiers) {
      if (seen.emplace(tier.id, is_untouched(tier)).second)
        (is_untouched(tier) ? untouched : known).emplace_back(tier).events.clear();
    }
    std::erase_if(clip.tiers, is_untouched);
  }
}

TierRefs LabelledCorpus::require(const std::string& name) const {
  TierRefs found = find_tiers(known, name);
  if (found.empty()) throw UsageError("the labels have no tier '{}'{}", name, choices(name));
  return found;
}

std::string LabelledCorpus::choices(const std::string& typed) const {
  const bool machines = typed.empty() ? !untouched.empty() : !find_tiers(untouched, typed).empty();
  return (machines ? "; nobody has corrected facetier's own, and untouched tiers teach nothing"
                   : "") +
         tier_suggestion(known, typed);
}

}  // namespace facetier
