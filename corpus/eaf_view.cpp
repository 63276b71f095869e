#include "corpus/eaf_view.h"

#include "core/base/error.h"
#include "core/timeline/tier_names.h"
#include "formats/eaf/eaf_header.h"
#include "formats/eaf/eaf_reader.h"

namespace facetier {
namespace fs = std::filesystem;

EafView EafView::of(const xml::Document& eaf, const Camera& camera) {
  EafView view{camera.input.file, read_tiers(eaf), camera.origin};
  for (Tier& tier : view.tiers) {
    for (Event& event : tier.events) event.span = event.span.later(camera.origin);
    const std::string name(signer_in(tier.id));
    if (std::string place = EafHeader(eaf).property(place_property(name)); !place.empty())
      view.places[name] = std::move(place);
  }
  return view;
}

EafView EafView::load(const fs::path& eaf, CameraFinder& finder) {
  const xml::Document document = load_eaf(eaf);
  std::vector<std::string> warnings;
  const std::vector<Camera> cameras = finder.linked(document, eaf, warnings);
  return of(document, cameras.empty() ? Camera() : cameras.front());
}

EafView EafView::load_with_video(const fs::path& eaf, const fs::path& media_folder) {
  CameraFinder finder(media_folder);
  EafView view = load(eaf, finder);
  if (view.recording.empty()) throw FileError(eaf, "links no video; put one of its name beside it");
  return view;
}

EafView EafView::load(const fs::path& eaf, const fs::path& video) {
  const xml::Document document = load_eaf(eaf);
  std::vector<std::string> warnings;
  return of(document, CameraFinder::named(document, eaf, {&video, 1}, warnings).at(0));
}

std::string EafView::place_of(const Tier& tier) const {
  const std::string name(signer_in(tier.id));
  return places.contains(name) ? places.at(name) : name;
}

std::string EafView::with_place(const Tier& tier) const {
  return tier.id.substr(0, tier.id.size() - signer_in(tier.id).size()) + place_of(tier);
}

}  // namespace facetier
