#include "formats/tables/annotation_tables.h"

#include "formats/tables/csv_writer.h"

namespace facetier {

void write_signals_table(PendingFile& file, std::span<const SignerAnnotations> signers,
                         std::span<const SignalInfo> signals) {
  CsvWriter csv(file);
  csv.text("time_ms").text("signer");
  for (const SignalInfo& signal : signals) csv.text(signal.id);
  csv.end_row();

  for (const SignerAnnotations& signer : signers) {
    std::vector<const Series*> columns;
    for (const SignalInfo& signal : signals)
      columns.push_back(&signer.annotations.signal(signal.id));
    for (size_t frame = 0; frame < signer.timeline.size(); ++frame) {
      csv.integer(signer.timeline.start(frame)).text(signer.name);
      for (const Series* column : columns) csv.number((*column)[frame]);
      csv.end_row();
    }
  }
}

void write_events_table(PendingFile& file, std::span<const SignerAnnotations> signers,
                        std::span<const TierInfo> tiers) {
  std::vector<std::string> measures;
  for (const TierInfo& tier : tiers) {
    for (const MeasureInfo& measure : tier.measures) {
      if (std::ranges::count(measures, measure.id) == 0) measures.push_back(measure.id);
    }
  }
  CsvWriter csv(file);
  for (const char* column : {"signer", "tier", "start_ms", "end_ms", "value", "confidence"})
    csv.text(column);
  for (const std::string& measure : measures) csv.text(measure);
  csv.end_row();

  for (const SignerAnnotations& signer : signers) {
    for (const Tier& tier : signer.annotations.tiers) {
      for (const Event& event : tier.events) {
        csv.text(signer.name).text(tier.id).integer(event.span.start).integer(event.span.end);
        csv.text(event.value).number(event.confidence);
        for (const std::string& id : measures) {
          const auto found =
              std::ranges::find(event.measures, id, &std::pair<std::string, double>::first);
          csv.number(found != event.measures.end() ? found->second : kUnknown);
        }
        csv.end_row();
      }
    }
  }
}

}  // namespace facetier
