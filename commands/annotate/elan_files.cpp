#include "commands/annotate/elan_files.h"

#include <fmt/ranges.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "corpus/in_place.h"
#include "formats/eaf/curves.h"
#include "formats/eaf/eaf_editor.h"
#include "formats/eaf/eaf_reader.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

fs::path preferences_of(fs::path eaf) { return eaf.replace_extension(".pfsx"); }

void put_tiers(const xml::Document& eaf, std::span<const NamedTier> tiers, InputSummary& summary) {
  EafEditor editor(eaf);
  std::vector<std::string> earlier = editor.machine_tiers();
  for (const NamedTier& tier : tiers) {
    const TierOutcome outcome = editor.put_tier(tier);
    std::erase(earlier, outcome.name);
    if (outcome.kept) summary.kept_tiers.push_back(outcome.name);
    if (outcome.name.ends_with("-auto"))
      summary.notes.push_back(
          fmt::format("{} is your own tier, so facetier's is {}", tier.name, outcome.name));
    if (!outcome.unlisted.empty()) {
      summary.warnings.push_back(fmt::format("{} has values that its vocabulary lacks: {}",
                                             outcome.name, fmt::join(outcome.unlisted, ", ")));
    }
  }
  if (!earlier.empty())
    summary.notes.push_back(fmt::format("left from an earlier run: {}", fmt::join(earlier, ", ")));
}

/// Gives the curves' names.
std::vector<std::string> add_curves(const ElanFiles& files, const EafHeader& header,
                                    const fs::path& eaf_file, OutputSet& outputs) {
  const std::vector<std::string> signals = curve_signals(files.conventions.signals());
  std::vector<std::string> names;
  for (size_t i = 0; i < files.annotated.signers.size(); ++i) {
    const SignerAnnotations& signer = files.annotated.signers[i];
    const std::string ending = fmt::format(".{}.curves.xml", files.annotated.signer_ids[i]);
    const fs::path file = with_suffix(fs::path(eaf_file).replace_extension(), ending);
    if (!outputs.may_write(file)) {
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
    write_curves(outputs.add(file), {&signer, 1}, signals);
    for (const std::string& signal : signals) names.push_back(elan_word(signer.qualified(signal)));
  }
  return names;
}

/// Puts all that was found into a document that will be saved as `eaf_file`. Gives the curves'
/// names.
std::vector<std::string> fill(const ElanFiles& files, const xml::Document& eaf,
                              const fs::path& eaf_file, OutputSet& outputs) {
  const EafHeader header(eaf);
  const auto link = [&](const fs::path& video, Milliseconds origin) {
    MediaLink media = MediaLink::to_video(video, eaf_file);
    media.time_origin = origin;
    header.link_media(media);
  };
  for (const Camera& camera : files.document.cameras) {
    const fs::path& video = camera.input.file;
    if (is_table(video)) continue;
    if (!camera.link) link(video, camera.origin);
    header.set_property(Camera::property(camera.number), utf8(video.filename()));
  }
  for (const auto& [video, origin] : files.annotated.amplified) {
    const std::vector<MediaLink> media = read_media(eaf);
    const auto earlier = std::ranges::find(
        media, video.filename(), [](const MediaLink& one) { return one.link.path().filename(); });
    if (earlier == media.end()) link(video, origin);
    else header.repoint_media(earlier - media.begin(), FileLink::to(video, eaf_file));
  }
  for (const auto& [name, value] : files.properties) header.set_property("facetier." + name, value);
  for (size_t i = 0; i < files.annotated.signers.size(); ++i) {
    const std::string& name = files.annotated.signers[i].name;
    if (const std::string& place = files.annotated.signer_ids[i]; name != place)
      header.set_property(place_property(name), place);
  }
  put_tiers(eaf, files.annotated.tiers, files.summary);
  return add_curves(files, header, eaf_file, outputs);
}

/// ELAN's settings for a document, as they are and with panels for new curves.
struct Preferences {
  std::string before;
  std::string after;

  Preferences(const fs::path& file, std::span<const std::string> curves, InputSummary& summary) {
    try {
      if (!file.empty() && fs::exists(file)) before = read_file(file);
      const xml::Document document =
          before.empty() ? empty_preferences() : xml::Document::parse(before, file);
      after = show_curves(document, curves) || before.empty() ? document.text() : before;
    } catch (const FileError& error) {
      summary.warnings.push_back(
          fmt::format("the curves have no panels, because of {}", error.what()));
      after = before;
    }
  }
};

}  // namespace

void ElanFiles::add_to(OutputSet& outputs) const {
  const fs::path eaf_file = with_suffix(document.output_base, ".eaf");
  const xml::Document eaf =
      document.has_eaf ? load_editable_eaf(document.file) : conventions.new_document();
  if (document.has_eaf) {
    const EafHeader header(eaf);
    header.move(document.file, eaf_file);
    for (const Camera& camera : document.cameras) {
      if (camera.link && !is_table(camera.input.file))
        header.repoint_media(*camera.link, FileLink::to(camera.input.file, eaf_file));
    }
  }
  const std::vector<std::string> curves = fill(*this, eaf, eaf_file, outputs);
  outputs.add(eaf_file).write(eaf.text());

  // ELAN rewrites this with the user's own view whenever the document is closed. That is kept.
  if (!outputs.may_write(preferences_of(eaf_file))) return;
  const Preferences preferences(document.has_eaf ? preferences_of(document.file) : "", curves,
                                summary);
  if (!preferences.after.empty()) outputs.add(preferences_of(eaf_file)).write(preferences.after);
}

void ElanFiles::write_in_place() const {
  const auto replace = [&](const fs::path& file, const std::string& before,
                           const std::string& after) {
    if (before.empty()) write_file(file, after);
    else summary.notes.push_back("backup: " + utf8(replace_with_backup(file, before, after)));
    summary.files.push_back(file);
  };
  const std::string before = read_file(document.file);
  const xml::Document eaf = load_editable_eaf(document.file);
  const std::string unchanged = eaf.text();
  OutputSet beside(fs::path(document.file).replace_extension());
  beside.set_tables(document.output_base);
  const std::vector<std::string> curves = fill(*this, eaf, document.file, beside);
  std::ranges::move(beside.commit(), std::back_inserter(summary.files));

  const std::string after = eaf.text();
  if (after == unchanged) {
    summary.notes.push_back(utf8(document.file) + " is up to date, and was not changed");
    return;
  }
  const Preferences preferences(preferences_of(document.file), curves, summary);
  if (preferences.after != preferences.before)
    replace(preferences_of(document.file), preferences.before, preferences.after);
  replace(document.file, before, after);
}

}  // namespace facetier
