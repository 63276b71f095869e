#include "corpus/write_eaf.h"

#include "core/base/error.h"
#include "corpus/output_set.h"
#include "formats/eaf/eaf_editor.h"
#include "formats/settings/settings.h"

namespace facetier {
namespace {

NamedTier in_order(NamedTier tier) {
  tier.name = checked_name(tier.name);
  sort_by_start(tier.events);
  if (const Event* event = first_out_of_order(tier.events)) {
    throw UsageError("tier {}: the event from {} to {} ms is empty, before 0, or overlaps another",
                     tier.name, event->span.start, event->span.end);
  }
  return tier;
}

}  // namespace

void write_eaf(const WriteEafOptions& options) {
  require_writable(options.output);
  const xml::Document eaf = options.base.empty() ? empty_eaf() : load_editable_eaf(options.base);
  const EafHeader header(eaf);
  if (!options.base.empty()) header.move(options.base, options.output);
  if (!options.video.empty()) {
    require_file(options.video);
    header.link_media(MediaLink::to_video(options.video, options.output));
  }
  EafEditor editor(eaf);
  for (const NamedTier& tier : options.tiers) editor.add_own_tier(in_order(tier));
  write_output(options.output, eaf.text());
}

}  // namespace facetier
