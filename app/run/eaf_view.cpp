#include "app/run/eaf_view.h"

#include "formats/eaf/eaf_header.h"
#include "formats/eaf/eaf_reader.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

EafView view_of(const xml::Document& eaf, const std::vector<Camera>& cameras) {
  const Camera camera = cameras.empty() ? Camera() : cameras.front();
  EafView view{camera.input.file, read_tiers(eaf), camera.origin};
  for (Tier& tier : view.tiers) {
    for (Event& event : tier.events)
      event.span = {event.span.start + camera.origin, event.span.end + camera.origin};
    const size_t at = tier.id.find('@');
    if (at == std::string::npos) continue;
    const std::string name = tier.id.substr(at + 1);
    if (std::string place = EafHeader(eaf).property(place_property(name)); !place.empty())
      view.places[name] = std::move(place);
  }
  return view;
}

}  // namespace

EafView EafView::load(const fs::path& eaf, CameraFinder& finder) {
  const xml::Document document = load_eaf(eaf);
  std::vector<std::string> warnings;
  return view_of(document, finder.linked(document, eaf, warnings));
}

EafView EafView::load(const fs::path& eaf, const fs::path& video) {
  const xml::Document document = load_eaf(eaf);
  std::vector<std::string> warnings;
  return view_of(document, CameraFinder::named(document, eaf, {&video, 1}, warnings));
}

std::string EafView::with_place(const std::string& tier) const {
  const size_t name = tier.find('@') + 1;
  const auto place = name > 0 ? places.find(tier.substr(name)) : places.end();
  return place == places.end() ? tier : tier.substr(0, name) + place->second;
}

}  // namespace facetier
