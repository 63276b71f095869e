#include "commands/annotate/annotation_files.h"

#include "core/base/parallel.h"
#include "corpus/in_place.h"
#include "corpus/saved_signals.h"
#include "formats/exports/exports.h"
#include "formats/tables/annotation_tables.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

/// Those that were asked for, and those of an earlier run that are there to be renewed.
std::set<const ExportFormat*> exports(const Ledger& ledger, const AnnotateOptions& options) {
  std::set<const ExportFormat*> formats;
  for (const std::string& name : options.formats) formats.insert(&ExportFormat::named(name));
  for (const ExportFormat& format : ExportFormat::all()) {
    const fs::path file = with_suffix(ledger.base(), format.ending);
    if (ledger.fingerprints.contains(ledger_name(file)) && fs::exists(file) &&
        ledger.may_write(file))
      formats.insert(&format);
  }
  return formats;
}

}  // namespace

void require_writable(const Ledger& ledger, const Bundle& bundle, const AnnotateOptions& options) {
  std::error_code ignored;
  const fs::path copy = with_suffix(ledger.base(), ".eaf");
  if (options.in_place && bundle.has_eaf) require_replaceable(bundle.file);
  else if (fs::equivalent(copy, bundle.file, ignored) && !ledger.may_write(copy))
    throw FileError(bundle.file,
                    "its copy would take its place. Choose another folder with -o, or have the "
                    "tiers put into the file itself, after a backup, with --in-place");
  else ledger.require_writable(copy);
  for (const std::string_view ending : {kSignalsEnding, kEventsEnding})
    ledger.require_writable(with_suffix(ledger.base(), ending));
  for (const std::string& name : options.formats)
    ledger.require_writable(with_suffix(ledger.base(), ExportFormat::named(name).ending));
}

void write_annotations(const ElanFiles& elan, const AnnotateOptions& options, OutputSet& outputs) {
  const Annotated& annotated = elan.annotated;
  InputSummary& summary = elan.summary;
  outputs.ledger().run = annotated.run;
  outputs.ledger().set_tables({});
  PendingFile& signals = outputs.add_ending(kSignalsEnding);
  write_events_table(outputs.add_ending(kEventsEnding), annotated.signers, annotated.kinds);
  for (const ExportFormat* format : exports(outputs.ledger(), options))
    outputs.add_ending(format->ending).write(format->text(annotated.tiers, annotated.duration));

  const bool own_file = options.in_place && elan.bundle.has_eaf;
  for_each_index(2, [&](size_t part) {
    if (part == 0) write_signals_table(signals, annotated.signers, annotated.signals);
    else if (!own_file) elan.add_to(outputs);
  });
  // Videos and pages take long to make again, and curves may be linked from an EAF that stays.
  const OutputSet::Outcome outcome = outputs.commit([&](const fs::path& file) {
    return !elan.bundle.has_eaf && utf8(file).ends_with(".curves.xml");
  });
  std::ranges::copy(outcome.written, std::back_inserter(summary.files));
  if (own_file) elan.write_in_place();
  for (const fs::path& file : outcome.outdated) {
    std::error_code ignored;
    if (file.extension() != ".pfsx" && !fs::equivalent(file, elan.bundle.file, ignored) &&
        !utf8(file).ends_with(".curves.xml"))
      summary.warnings.push_back(fmt::format("{} is from an earlier run", utf8(file)));
  }
}

}  // namespace facetier
