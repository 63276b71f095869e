#include "app/run/eaf_view.h"

#include "core/base/error.h"
#include "formats/eaf/eaf_reader.h"

namespace facetier {
namespace fs = std::filesystem;

EafView EafView::load(const fs::path& eaf, const fs::path& video) {
  const xml::Document document = load_eaf(eaf);
  EafView view{video, read_tiers(document)};
  for (const MediaLink& media : read_media(document)) {
    const std::optional<fs::path> found = media.is_video() ? media.link.find(eaf) : std::nullopt;
    const bool wanted = video.empty() ? found.has_value()
                                      : utf8_path(media.link.url).filename() == video.filename();
    if (!wanted) continue;
    if (video.empty()) view.video = *found;
    view.time_origin = media.time_origin;
    break;
  }
  if (view.video.empty())
    throw FileError(eaf, "links no video that can be found; put the video beside it");
  for (Tier& tier : view.tiers) {
    for (Event& event : tier.events)
      event.span = {event.span.start + view.time_origin, event.span.end + view.time_origin};
  }
  return view;
}

}  // namespace facetier
