#include "app/run/annotation_files.h"

#include <tbb/parallel_invoke.h>

#include "core/base/paths.h"
#include "formats/eaf/curves.h"
#include "formats/eaf/eaf_editor.h"
#include "formats/tables/annotation_tables.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

void add_elan_files(OutputSet& outputs, const Input& input,
                    std::span<const SignerAnnotations> signers, const AnnotatorSet& annotators,
                    const Provenance& provenance, const fs::path& second_video) {
  const fs::path eaf_file = with_suffix(input.output_base, ".eaf");
  const xml::Document eaf = empty_eaf();
  EafEditor editor(eaf);
  if (!is_table(input.file)) editor.link_media(MediaLink::to_video(input.file, eaf_file));
  if (!second_video.empty()) editor.link_media(MediaLink::to_video(second_video, eaf_file));
  for (const auto& [name, value] : provenance) editor.set_property("facetier." + name, value);

  std::vector<std::string> signals;
  for (const SignalInfo& signal : annotators.signals()) {
    if (signal.main && signal.id != "confidence") signals.push_back(signal.id);
  }
  std::vector<std::string> curves;
  for (const SignerAnnotations& signer : signers) {
    for (const TierInfo& tier : annotators.tiers()) {
      editor.add_tier(signer.qualified(tier.id), signer.name, tier,
                      signer.annotations.tier(tier.id).events);
    }
    const fs::path curve_file = with_suffix(input.output_base, "." + signer.name + ".curves.xml");
    write_curves(outputs.add(curve_file), signer, signals);
    editor.link_file(FileLink::to(curve_file, eaf_file), "text/xml");
    for (const std::string& signal : signals) curves.push_back(signer.qualified(signal));
  }
  outputs.add(eaf_file).write(eaf.text());

  // ELAN rewrites this with the user's own view whenever the document is closed. That is kept.
  const fs::path preferences = with_suffix(input.output_base, ".pfsx");
  if (outputs.may_write(preferences)) outputs.add(preferences).write(curve_preferences(curves));
}

}  // namespace

void require_annotation_files_writable(const Input& input) {
  const OutputSet outputs(input.output_base);
  for (const char* ending : {".eaf", ".signals.csv", ".events.csv"}) {
    outputs.require_writable(with_suffix(input.output_base, ending));
  }
}

void add_annotation_files(OutputSet& outputs, const Input& input,
                          std::span<const SignerAnnotations> signers,
                          const AnnotatorSet& annotators, const Provenance& provenance,
                          const fs::path& second_video) {
  PendingFile& signals = outputs.add(with_suffix(input.output_base, ".signals.csv"));
  write_events_table(outputs.add(with_suffix(input.output_base, ".events.csv")), signers,
                     annotators.tiers());
  tbb::parallel_invoke(
      [&] { write_signals_table(signals, signers, annotators.signals()); },
      [&] { add_elan_files(outputs, input, signers, annotators, provenance, second_video); });
}

}  // namespace facetier
