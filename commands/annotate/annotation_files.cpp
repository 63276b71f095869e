#include "commands/annotate/annotation_files.h"

#include "commands/annotate/elan_files.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/paths.h"
#include "corpus/in_place.h"
#include "formats/exports/exports.h"
#include "formats/tables/annotation_tables.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

std::set<const ExportFormat*> exports(std::span<const std::string> names) {
  std::set<const ExportFormat*> formats;
  for (const std::string& name : names) formats.insert(&ExportFormat::named(name));
  return formats;
}

}  // namespace

void AnnotationFiles::require_writable() const {
  const OutputSet outputs(document.output_base);
  const auto require = [&](std::string_view ending) {
    outputs.require_writable(with_suffix(document.output_base, ending));
  };
  std::error_code ignored;
  const fs::path copy = with_suffix(document.output_base, ".eaf");
  if (in_place && document.has_eaf) require_replaceable(document.file);
  else if (fs::equivalent(copy, document.file, ignored) && !outputs.may_write(copy))
    throw FileError(document.file,
                    "its copy would take its place. Choose another folder with -o, or have the "
                    "tiers put into the file itself, after a backup, with --in-place");
  else require(".eaf");
  require(".signals.csv");
  require(".events.csv");
  for (const ExportFormat* format : exports(formats)) require(format->ending);
}

OutputSet AnnotationFiles::outputs(const Source& first_video) const {
  OutputSet outputs(document.output_base);
  outputs.set_tables({});
  // An EAF that facetier made there earlier still belongs to what it was made from.
  std::error_code ignored;
  const bool revisited =
      fs::equivalent(with_suffix(document.output_base, ".eaf"), document.file, ignored);
  if (!(revisited || in_place) || outputs.source().path.empty())
    outputs.set_source(document.has_eaf ? Source::of(document.file) : first_video);
  return outputs;
}

void AnnotationFiles::write(OutputSet& outputs, const Annotated& annotated,
                            const Properties& properties, InputSummary& summary) const {
  const auto add = [&](std::string_view ending) -> PendingFile& {
    return outputs.add(with_suffix(document.output_base, ending));
  };
  PendingFile& signals = add(".signals.csv");
  write_events_table(add(".events.csv"), annotated.signers, conventions.tiers());
  for (const ExportFormat* format : exports(formats))
    add(format->ending).write(format->text(annotated.tiers, annotated.duration));

  const ElanFiles elan{document, conventions, annotated, properties, summary};
  const bool own_file = in_place && document.has_eaf;
  for_each_index(2, [&](size_t part) {
    if (part == 0) write_signals_table(signals, annotated.signers, conventions.signals());
    else if (!own_file) elan.add_to(outputs);
  });
  std::ranges::move(outputs.commit(), std::back_inserter(summary.files));
  if (own_file) elan.write_in_place();
}

}  // namespace facetier
