#include "app/training/labelled_clips.h"

#include <algorithm>
#include <set>

#include "app/run/eaf_view.h"
#include "core/base/text.h"
#include "formats/tables/name_column.h"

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

std::int64_t whole_number(const TableReader& table, size_t column) {
  const double number = table.number(column);
  if (number < 0 || number != std::floor(number) || number > kWholeRecording) {
    throw table.error(fmt::format("'{}' in column {} is not a whole number", table.text(column),
                                  table.header()[column]));
  }
  return static_cast<std::int64_t>(number);
}

class ClipTables {
 public:
  explicit ClipTables(fs::path media_folder) : media_folder_(std::move(media_folder)) {}

  void read(const fs::path& file) {
    TableReader table(file, {"clip"});
    const size_t clip_column = table.column("clip");
    const auto signer = table.find_column("signer");
    const auto frame = table.find_column("frame");
    while (table.next_row()) {
      const fs::path media = locate(table, clip_column);
      LabelledClip& clip =
          clips.try_emplace(media, LabelledClip{.labels = file, .media = media}).first->second;
      if (signer && !table.text(*signer).empty()) clip.person = signers_.read(table, *signer);
      if (!frame) {
        add_span(table, clip);
        continue;
      }
      for (size_t column = 0; column < table.header().size(); ++column) {
        if (column == clip_column || column == signer || column == frame ||
            table.text(column).empty())
          continue;
        clip.frames[table.key(column)].emplace_back(whole_number(table, *frame),
                                                    table.text(column));
      }
    }
  }

  std::map<fs::path, LabelledClip> clips;

 private:
  [[nodiscard]] fs::path locate(const TableReader& table, size_t column) const {
    for (const fs::path& place : {table.path(column), table.path(column, media_folder_)}) {
      for (const fs::path& file : {place, with_suffix(place, ".gz")}) {
        if (std::error_code ignored; fs::exists(file, ignored))
          return fs::absolute(file).lexically_normal();
      }
    }
    throw table.error(fmt::format("there is no file {}", utf8(table.path(column))));
  }

  void add_span(const TableReader& table, LabelledClip& clip) {
    const TimeSpan span{whole_number(table, table.column("start_ms")),
                        whole_number(table, table.column("end_ms"))};
    if (span.duration() < 0) throw table.error("the span ends before it starts");
    // A table of words needs no tiers, and may call them slots.
    const auto word = table.find_column("label") ? std::nullopt : table.find_column("word");
    const size_t label = word ? *word : table.column("label");
    const auto tier_column =
        word && !table.find_column("tier") ? table.find_column("slot") : table.column("tier");
    const std::string& id = tier_column ? tiers_.read(table, *tier_column) : table.key(label);
    auto tier = std::ranges::find(clip.tiers, id, &Tier::id);
    if (tier == clip.tiers.end()) tier = clip.tiers.insert(tier, {id, {}});
    const auto later = std::ranges::upper_bound(tier->events, span.start, {},
                                                [](const Event& e) { return e.span.start; });
    tier->events.insert(later, {span, table.text(label)});
    clip.extent = {0, kWholeRecording};
  }

  fs::path media_folder_;
  NameColumn signers_;
  NameColumn tiers_;
};

std::vector<fs::path> eafs_in(const fs::path& folder) {
  std::vector<fs::path> found;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (is_eaf(entry.path()) && !utf8(entry.path().filename()).starts_with('.'))
      found.push_back(entry.path());
  }
  if (found.empty()) throw FileError(folder, "holds no .eaf file");
  std::ranges::sort(found);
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
