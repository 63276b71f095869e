#include "commands/commands.h"
#include "commands/measure/measure.h"
#include "core/base/text.h"

namespace facetier {

void add_measure_command(Command& root) {
  const auto options = std::make_shared<MeasureOptions>();
  StudyOptions& study = options->study;
  ContourOptions& contours = options->contours;
  Command& command =
      root.add("measure", "Write tidy tables of what the signals do in any tier's spans");
  command.option("inputs", "EAF", &study.inputs,
                 "EAFs, or folders of them such as annotate's output");
  command.option("--tier", "NAME", &study.tier,
                 "The tier whose spans are measured; brows covers brows@S1 and brows@S2", true);
  command.option("-o,--output", "DIR", &options->output, "The folder for the tables");
  command.option("--spans", "FILE", &study.spans,
                 "Take tiers from a CSV, ELAN's tab-delimited text, a TextGrid or a folder of "
                 "TextGrids");
  command.option("--value", "TEXT", &options->values, "Measure only the spans with this label");
  command.list("--signal", "NAME", options->signals,
               "Measure these signals, or all; by default the main ones");
  command.list("--with", "TIER", options->with,
               "Give only these tiers a column of overlapping labels");
  command.option("--points", "N", &contours.points, "The points of a contour; 0 for no contours");
  command.option("--align", "TIER", &contours.align,
                 "Stretch the contours so that this tier's boundaries coincide");
  command.option("--align-value", "TEXT", &contours.align_values,
                 "Align only on the annotations with this label");
  command.option("--anchor", "start|end", &contours.anchor,
                 "Do not stretch: count milliseconds from the start or end of the span, or of the "
                 "annotations of --align");
  command.option("--step-ms", "MS", &contours.step, "Between a contour's points, with --anchor");
  command.flag("--plot", options->plot, "Draw mean contours by label, with confidence bands (SVG)");
  command.option("--band-by", "signer|file|span", &options->band_by,
                 "What the plot counts once; by default the first of which there are three");
  command.option("--against", "TIER", &options->against,
                 "Also tabulate co-occurrence with this tier, and onset and offset lags");
  command.pairs("--min-swing", "SIGNAL=VALUE", "The least swing that makes a turn",
                [options](const auto& signal, const auto& text) {
                  options->least_swings[signal] =
                      static_cast<float>(parse_number(text).value_or(0));
                });
  command.option("--signer", "NAME", &study.signer,
                 "Measure only this signer, who also has the tiers with no participant");
  command.pairs("--participant", "SIGNER=NAME", "Say which participant a signer is, as in S1=Anna",
                [options](const auto& signer, const auto& participant) {
                  options->study.participants[signer] = participant;
                });
  command.option("--signals-dir", "DIR", &study.signal_folders,
                 "Annotate's output folder, if it is neither the EAF's, -o nor facetier-out");
  command.run = [options](const Caller& caller) {
    const MeasureSummary summary = measure(*options, caller.progress);
    return Report{summary.text(), summary.files, summary.json(), summary.errors};
  };
}

}  // namespace facetier
