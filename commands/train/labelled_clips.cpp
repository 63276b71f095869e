#include "commands/train/labelled_clips.h"

#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "corpus/eaf_view.h"
#include "formats/tables/name_column.h"
#include "formats/tables/span_table.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr Milliseconds kWholeRecording = Milliseconds{1} << 40;

LabelledClip read_eaf_clip(const fs::path& file, const fs::path& media_folder,
                           CameraFinder& finder) {
  EafView eaf = EafView::load(file, finder);
  LabelledClip clip{.labels = file, .media = eaf.recording};
  if (eaf.places.size() == 1) clip.person = eaf.places.begin()->first;
  // An EAF that was made from an OpenFace table links no video.
  for (const char* ending : {".csv", ".csv.gz"}) {
    const fs::path table = media_folder / with_suffix(file.stem(), ending);
    if (clip.media.empty() && fs::exists(table)) clip.media = table;
  }
  if (clip.media.empty())
    throw FileError(file, "links no video that can be found; name its folder with --media-dir");

  // Work often stops part of the way through a recording, and what lies beyond is not neutral.
  clip.extent = {kWholeRecording, 0};
  clip.tiers = std::move(eaf.tiers);
  for (Tier& tier : clip.tiers) {
    tier.id = eaf.with_place(tier);
    for (const Event& event : tier.events) {
      clip.extent = {std::min(clip.extent.start, event.span.start),
                     std::max(clip.extent.end, event.span.end)};
    }
  }
  return clip;
}

size_t frame_in(const TableReader& table, size_t column) {
  const double number = table.number(column);
  if (number < 0 || number != std::floor(number) || number > kWholeRecording) {
    throw table.error(fmt::format("'{}' in column {} is not a whole number", table.text(column),
                                  table.header()[column]));
  }
  return static_cast<size_t>(number);
}

class ClipTables {
 public:
  explicit ClipTables(fs::path media_folder) : media_folder_(std::move(media_folder)) {}

  void read(const fs::path& file) {
    TableReader table(file, {"clip"});
    if (table.find_column("frame")) read_frames(table);
    else read_spans(file);
  }

  std::map<fs::path, LabelledClip> clips;

 private:
  LabelledClip& clip_named(std::string name, const fs::path& table) {
    if (name.empty()) throw FileError(table, "has a row with no clip");
    std::ranges::replace(name, '\\', '/');
    for (const fs::path& folder :
         {table.parent_path(), media_folder_.empty() ? table.parent_path() : media_folder_}) {
      for (const char* ending : {"", ".gz"}) {
        const fs::path media = fs::absolute(folder / utf8_path(name + ending)).lexically_normal();
        if (std::error_code ignored; fs::exists(media, ignored))
          return clips.try_emplace(media, LabelledClip{.labels = table, .media = media})
              .first->second;
      }
    }
    throw FileError(table, "there is no file {}", utf8(table.parent_path() / utf8_path(name)));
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
        clip.frames[table.key(column)].emplace_back(frame_in(table, frame), table.text(column));
      }
    }
  }

  void read_spans(const fs::path& file) {
    for (auto& [key, events] : read_labelled_spans(file)) {
      LabelledClip& clip = clip_named(key.clip, file);
      if (!key.participant.empty()) clip.person = key.participant;
      clip.extent = {0, kWholeRecording};
      auto tier = std::ranges::find(clip.tiers, key.tier, &Tier::id);
      if (tier == clip.tiers.end()) tier = clip.tiers.insert(tier, {key.tier, {}});
      std::ranges::move(events, std::back_inserter(tier->events));
      sort_by_start(tier->events);
    }
  }

  fs::path media_folder_;
  NameColumn signers_;
};

std::vector<fs::path> eafs_in(const fs::path& folder) {
  std::vector<fs::path> found = files_in(folder);
  std::erase_if(found, std::not_fn(is_eaf));
  if (found.empty()) throw FileError(folder, "holds no .eaf file");

  return found;
}

}  // namespace

std::vector<LabelledClip> read_labelled_clips(std::span<const fs::path> files,
                                              const fs::path& media_folder) {
  std::vector<LabelledClip> clips;
  ClipTables tables(media_folder);
  CameraFinder finder(media_folder);
  for (const fs::path& named : files) {
    for (const fs::path& file : fs::is_directory(named) ? eafs_in(named) : std::vector{named}) {
      if (is_table(file)) tables.read(file);
      else clips.push_back(read_eaf_clip(file, media_folder, finder));
    }
  }

  // A table cannot show an empty tier, so a clip with no row for one of its tiers is neutral there.
  std::map<fs::path, std::set<std::string>> tiers_of_table;
  for (const auto& [media, clip] : tables.clips) {
    for (const Tier& tier : clip.tiers) tiers_of_table[clip.labels].insert(tier.id);
  }
  for (auto& [media, clip] : tables.clips) {
    for (const std::string& id : tiers_of_table[clip.labels]) {
      if (std::ranges::count(clip.tiers, id, &Tier::id) == 0) clip.tiers.push_back({id, {}});
    }
    clips.push_back(std::move(clip));
  }
  return clips;
}

}  // namespace facetier
