#include "commands/annotate/elan_files.h"

#include <fmt/ranges.h>

#include "core/base/error.h"
#include "corpus/file_kinds.h"
#include "corpus/in_place.h"
#include "formats/eaf/curves.h"
#include "formats/eaf/eaf_editor.h"
#include "formats/eaf/eaf_reader.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

// What ELAN's first window has room for.
constexpr std::array kFirstTiers{"head_move", "brows", "eyes", "mouth_open"};
constexpr std::array kFirstCurves{"brow_height", "yaw", "pitch"};
constexpr size_t kMostPanels = 4;

fs::path preferences_of(fs::path eaf) { return eaf.replace_extension(".pfsx"); }

void put_tiers(const ElanFiles& files, const xml::Document& eaf, bool in_place, FirstView& view) {
  InputSummary& summary = files.summary;
  EafEditor editor(eaf);
  std::multimap<std::ptrdiff_t, std::string> first;
  for (const NamedTier& tier : files.annotated.tiers) {
    if (in_place && files.annotated.carried.contains({tier.record.place, tier.record.kind}))
      continue;
    const TierOutcome outcome = editor.put_tier(tier);
    if (const auto* main = std::ranges::find(kFirstTiers, tier.record.kind);
        main != kFirstTiers.end())
      first.emplace(main - kFirstTiers.begin(), outcome.name);
    if (outcome.kept_whole)
      summary.notes.push_back(fmt::format("kept {} whole: someone has worked on it", outcome.name));
    else if (outcome.judgements > 0)
      summary.notes.push_back(fmt::format("kept {}'s {} correction(s), and renewed the rest",
                                          outcome.name, outcome.judgements));
    if (outcome.name.ends_with("-auto"))
      summary.notes.push_back(
          fmt::format("{} is your own tier, so facetier's is {}", tier.name, outcome.name));
    if (!outcome.unlisted.empty()) {
      summary.warnings.push_back(fmt::format("{} has values that its vocabulary lacks: {}",
                                             outcome.name, fmt::join(outcome.unlisted, ", ")));
    }
  }
  for (const auto& [rank, name] : first) view.tiers.push_back(name);
  if (const std::vector<std::string> others = editor.other_machine_tiers(); !others.empty())
    summary.notes.push_back(fmt::format("left from an earlier run: {}", fmt::join(others, ", ")));
}

void add_curves(const ElanFiles& files, const EafHeader& header, const fs::path& eaf_file,
                OutputSet& outputs, FirstView& view) {
  const Annotated& all = files.annotated;
  const std::vector<std::string> signals = curve_signals(all.signals);
  const size_t each = std::clamp<size_t>(kMostPanels / all.signers.size(), 1, kFirstCurves.size());
  for (size_t i = 0; i < all.signers.size(); ++i) {
    const std::string ending = fmt::format(".{}.curves.xml", all.run.signers[i].place);
    const fs::path file = with_suffix(fs::path(eaf_file).replace_extension(), ending);
    if (!outputs.ledger().may_write(file)) {
      files.summary.warnings.push_back(
          fmt::format("{} is not as facetier left it, so it was kept; delete it to get new curves",
                      utf8(file)));
      continue;
    }
    if (!header.link_file(FileLink::to(file, eaf_file), ending, "text/xml")) {
      files.summary.warnings.emplace_back(
          "format 2.2 cannot link curves; save the file in ELAN, and run again");
      break;
    }
    write_curves(outputs.add(file), {&all.signers[i], 1}, signals);
    for (size_t k = 0; k < each && view.curves.size() < kMostPanels; ++k)
      view.curves.push_back(elan_word(all.signers[i].qualified(kFirstCurves[k])));
  }
}

void remember_names(const EafHeader& header, std::span<const SignalSource> signers) {
  for (const SignalSource& signer : signers) {
    if (signer.name == signer.place) continue;
    for (const auto& [name, place] : header.properties(kSignerProperty)) {
      if (place == signer.place) header.set_property(std::string(kSignerProperty) + name, "");
    }
    header.set_property(std::string(kSignerProperty) + signer.name, signer.place);
  }
}

/// Puts all that was found into a document that will be saved as `eaf_file`.
FirstView fill(const ElanFiles& files, const xml::Document& eaf, const fs::path& eaf_file,
               OutputSet& outputs, bool in_place) {
  const EafHeader header(eaf);
  const auto link = [&](const fs::path& video, Milliseconds origin) {
    MediaLink media = MediaLink::to_video(video, eaf_file);
    media.time_origin = origin;
    header.link_media(media);
  };
  for (const Camera& camera : files.bundle.linked) {
    if (camera.file.empty() || !has_pictures(camera.file)) continue;
    if (camera.link < 0) link(camera.file, camera.origin);
    else if (!in_place) header.repoint_media(camera.link, FileLink::to(camera.file, eaf_file));
    header.set_property(fmt::format("{}{}", kVideoProperty, camera.number),
                        utf8(camera.file.filename()));
  }
  for (const auto& [video, origin] : files.annotated.amplified) {
    const std::vector<MediaLink> media = read_media(eaf);
    const auto earlier = std::ranges::find(media, utf8(video.filename()), &MediaLink::name);
    if (earlier == media.end()) link(video, origin);
    else header.repoint_media(earlier - media.begin(), FileLink::to(video, eaf_file));
  }
  for (const auto& [name, value] : files.method) header.set_property("facetier." + name, value);
  remember_names(header, files.annotated.run.signers);
  FirstView view;
  put_tiers(files, eaf, in_place, view);
  add_curves(files, header, eaf_file, outputs, view);
  return view;
}

/// ELAN's settings for a document, as they are and with a first view of what facetier added.
struct Preferences {
  std::string before;
  std::string after;

  Preferences(const fs::path& file, const FirstView& view, InputSummary& summary) {
    try {
      if (!file.empty() && fs::exists(file)) before = read_file(file);
      const xml::Document document =
          before.empty() ? empty_preferences() : xml::Document::parse(before, file);
      after = view.add_to(document) || before.empty() ? document.text() : before;
    } catch (const FileError& error) {
      summary.warnings.push_back(
          fmt::format("the curves have no panels, because of {}", error.what()));
      after = before;
    }
  }
};

}  // namespace

void ElanFiles::add_to(OutputSet& outputs) const {
  const fs::path eaf_file = with_suffix(bundle.output_base, ".eaf");
  const xml::Document eaf =
      bundle.has_eaf ? load_editable_eaf(bundle.file) : conventions.new_document();
  if (bundle.has_eaf) EafHeader(eaf).move(bundle.file, eaf_file);
  const FirstView view = fill(*this, eaf, eaf_file, outputs, false);
  outputs.add(eaf_file).write(eaf.text());

  // ELAN rewrites this with the user's own view whenever the document is closed. That is kept.
  if (!outputs.ledger().may_write(preferences_of(eaf_file))) return;
  const Preferences preferences(bundle.has_eaf ? preferences_of(bundle.file) : "", view, summary);
  if (!preferences.after.empty()) outputs.add(preferences_of(eaf_file)).write(preferences.after);
}

void ElanFiles::write_in_place() const {
  const auto replace = [&](const fs::path& file, const std::string& before,
                           const std::string& after) {
    if (!before.empty()) {
      summary.notes.push_back("backup: " + utf8(replace_with_backup(file, before, after)));
    } else {
      write_file(file, after);
      copy_access(bundle.file, file);
    }
    summary.files.push_back(file);
  };
  OutputSet beside(fs::path(bundle.file).replace_extension(), bundle.file);
  beside.ledger().set_tables(bundle.output_base);
  const std::string before = read_file(bundle.file);
  const xml::Document eaf = load_editable_eaf(bundle.file);
  const std::string unchanged = eaf.text();
  const FirstView view = fill(*this, eaf, bundle.file, beside, true);
  std::ranges::move(beside.commit().written, std::back_inserter(summary.files));

  const std::string after = eaf.text();
  if (after == unchanged) {
    summary.notes.push_back(utf8(bundle.file) + " is up to date, and was not changed");
    return;
  }
  const Preferences preferences(preferences_of(bundle.file), view, summary);
  if (preferences.after != preferences.before)
    replace(preferences_of(bundle.file), preferences.before, preferences.after);
  replace(bundle.file, before, after);
}

}  // namespace facetier
