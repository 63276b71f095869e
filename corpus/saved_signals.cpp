#include "corpus/saved_signals.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "corpus/file_kinds.h"
#include "formats/tables/signals_reader.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

bool is_there(const fs::path& file) {
  std::error_code ignored;
  return fs::exists(file, ignored);
}

}  // namespace

fs::path camera_base(const fs::path& base, const Camera& camera) {
  return with_suffix(base, camera.number > 1 ? fmt::format(".video{}", camera.number) : "");
}

RunFinder::RunFinder(std::vector<fs::path> named, const fs::path& output_folder)
    : named_(!named.empty()),
      folders_(named_ ? std::move(named) : std::vector<fs::path>{output_folder, kDefaultOutput}) {}

fs::path RunFinder::in_folder(const fs::path& folder, const Bundle& bundle, bool annotated) {
  const auto [entry, is_new] = indexes_.try_emplace(folder);
  auto& [by_source, orphans] = entry->second;
  if (std::error_code ignored; is_new && fs::is_directory(folder, ignored)) {
    for (fs::path base : files_in(folder)) {
      if (!utf8(base).ends_with(kSignalsEnding)) continue;
      base.replace_extension().replace_extension();
      try {
        const std::string source = Ledger(base).source.path;
        by_source.emplace(source, base);
        if (!is_there(utf8_path(source))) orphans.emplace(base.filename(), base);
      } catch (const NewerFormat&) {
        // Reading it again will say so, if it is this bundle's.
        orphans.emplace(base.filename(), base);
      }
    }
  }
  std::vector<fs::path> sources{bundle.file};
  // A video's own signals are in its own time, and know of no other camera.
  if (bundle.linked.size() == 1 && bundle.cameras.size() == 1 &&
      (bundle.cameras[0].origin == 0 || annotated))
    sources.push_back(bundle.cameras[0].file);
  for (const fs::path& source : sources) {
    const auto found = by_source.find(valid_utf8(utf8(fs::canonical(source))));
    if (found != by_source.end()) return found->second;
  }
  // After a corpus was moved, only the name is left to go by.
  const fs::path name = bundle.file.stem();
  return annotated && orphans.count(name) == 1 ? orphans.find(name)->second : "";
}

void RunFinder::find(Bundle& bundle, bool annotated) {
  const auto take = [&](const fs::path& base) {
    if (!bundle.last_run && !base.empty() && is_there(with_suffix(base, kSignalsEnding)))
      bundle.last_run.emplace(base);
  };
  std::vector<fs::path> folders = folders_;
  if (const fs::path beside = fs::path(bundle.file).replace_extension(); bundle.has_eaf) {
    if (!named_) take(Ledger(beside).tables());
    take(beside);
    folders.push_back(beside.parent_path() / kDefaultOutput);
  }
  for (const fs::path& folder : folders) {
    if (!bundle.last_run) take(in_folder(folder, bundle, annotated));
  }
  if (!bundle.last_run) return;
  const Ledger& ledger = *bundle.last_run;
  for (const SignalSource& signer : ledger.run.signers) {
    if (signer.name == signer.place || !why_stale(signer, bundle).empty()) continue;
    bundle.places[folded(signer.name)] = signer.place;
    bundle.names[signer.place] = signer.name;
    bundle.names_are_ids = ledger.run.names_are_ids;
  }
}

std::string why_stale(const SignalSource& saved, const Bundle& bundle) {
  const fs::path video = utf8_path(saved.video.path);
  // An OpenFace table is never linked, so it is found where it was.
  auto camera = std::ranges::find(bundle.linked, saved.camera, &Camera::number);
  if (camera == bundle.linked.end() && (bundle.linked.empty() || !has_pictures(video)))
    return is_there(video) && !saved.video.has_content_of(video) ? saved.link + " has changed" : "";
  if (camera == bundle.linked.end()) return "it no longer links " + saved.link;
  if (camera->origin != saved.origin)
    return fmt::format("the offset of {} was {} ms, and is {} now", camera->name, saved.origin,
                       camera->origin);
  const bool at_hand = !camera->file.empty() && has_pictures(camera->file) == has_pictures(video);
  if (!at_hand && has_pictures(video) && folded(camera->name) != folded(saved.link))
    return fmt::format("they are of {}, and it links {} now", saved.link, camera->name);
  const fs::path& file = at_hand ? camera->file : video;
  if (!is_there(file) || saved.video.has_content_of(file)) return "";
  return fmt::format("they are not of {} as it is now", utf8(file.filename()));
}

SavedSignals SavedSignals::read(const Bundle& bundle, std::span<const std::string> signals) {
  const RunRecord& run = bundle.last_run->run;
  for (const SignalSource& signer : run.signers) {
    if (const std::string cause = why_stale(signer, bundle); !cause.empty())
      throw FileError(bundle.file, "its signals are out of date: {}; run facetier annotate again",
                      cause);
  }
  SavedSignals saved{
      read_signals_table(with_suffix(bundle.last_run->base(), kSignalsEnding), signals)};
  saved.everyone = run.signers.empty() ? bundle.linked.size() <= 1 : run.everyone;
  for (const SignerAnnotations& signer : saved.signers) {
    const auto source = std::ranges::find(run.signers, signer.name, &SignalSource::name);
    const std::string place =
        source != run.signers.end() ? source->place : bundle.place_of(signer.name);
    saved.places.push_back(place.empty() ? signer.name : place);
  }
  return saved;
}

}  // namespace facetier
