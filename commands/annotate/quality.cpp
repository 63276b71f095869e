#include "commands/annotate/quality.h"

#include <fmt/ranges.h>

#include "core/base/paths.h"
#include "core/base/text.h"
#include "corpus/file_kinds.h"
#include "corpus/output_set.h"
#include "formats/escape.h"
#include "formats/tables/csv_writer.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

/// Below this share of clear frames, a row is marked on the page.
constexpr double kDoubtful = 0.8;

struct Row {
  const InputSummary* input;
  /// Null for an input that failed.
  const SignerSummary* signer;
  /// The outputs' name within their folder.
  std::string name;
  std::string problems;

  /// Of the frames, those with the face seen and no hand before it.
  [[nodiscard]] double share_clear() const {
    if (signer == nullptr) return -1;
    return signer->share_tracked - (is_known(signer->share_hidden) ? signer->share_hidden : 0);
  }
};

std::string problems_of(const InputSummary& summary) {
  if (!summary.error.empty()) {
    const std::string name = utf8(summary.input) + ": ";
    return summary.error.substr(summary.error.starts_with(name) ? name.size() : 0);
  }
  return fmt::to_string(fmt::join(summary.remarks(), "; "));
}

std::vector<Row> worst_first(std::span<const InputSummary> summaries, const fs::path& folder) {
  std::vector<Row> rows;
  for (const InputSummary& summary : summaries) {
    const fs::path name = summary.output_base.empty()
                              ? recording_name(summary.input)
                              : summary.output_base.lexically_proximate(folder.lexically_normal());
    Row row{&summary, nullptr, valid_utf8(utf8(name)), valid_utf8(problems_of(summary))};
    if (!summary.error.empty()) {
      rows.push_back(row);
      continue;
    }
    for (const SignerSummary& signer : summary.signers) rows.emplace_back(row).signer = &signer;
  }
  std::ranges::stable_sort(rows, {}, [](const Row& row) {
    return std::tuple(
        row.share_clear(), row.problems.empty(),
        row.signer != nullptr && is_known(row.signer->face_size) ? row.signer->face_size : 0);
  });
  return rows;
}

void write_table(PendingFile& file, std::span<const Row> rows) {
  CsvWriter csv(file);
  for (const char* column : {"file", "signer", "status", "frames", "duration_ms", "share_tracked",
                             "share_hidden", "face_size", "warnings", "error", "source"})
    csv.text(column);
  csv.end_row();
  for (const Row& row : rows) {
    csv.text(row.name);
    if (const SignerSummary* signer = row.signer) {
      csv.text(signer->name).text("done").integer(row.input->frames).integer(row.input->duration);
      csv.number(signer->share_tracked).number(signer->share_hidden);
      csv.number(std::round(signer->face_size)).text(row.problems).text("");
    } else {
      csv.text("").text("failed").text("").text("").text("").text("").text("").text("");
      csv.text(row.problems);
    }
    csv.text(shown_path(row.input->input)).end_row();
  }
}

std::string share_cell(double share) {
  if (std::isnan(share)) return "<td class=number>unknown";
  return fmt::format("<td class=number>{:.1f}%", 100 * share);
}

std::string page_row(const Row& row) {
  const SignerSummary* signer = row.signer;
  std::string text = fmt::format("<tr class={}><td>{}",
                                 signer == nullptr               ? "failed"
                                 : row.share_clear() < kDoubtful ? "doubtful"
                                                                 : "good",
                                 as_markup(row.name));
  if (signer == nullptr) return text + "<td colspan=5>failed<td>" + as_markup(row.problems) + '\n';
  return fmt::format(
      "{}<td>{}<td class=number>{}{}{}<td class=number>{}<td>{}\n", text, as_markup(signer->name),
      clock_time(row.input->duration).substr(0, 10), share_cell(signer->share_tracked),
      share_cell(signer->share_hidden),
      is_known(signer->face_size) ? fmt::format("{:.0f} px", signer->face_size) : "unknown",
      as_markup(row.problems));
}

std::string page(std::span<const InputSummary> summaries, std::span<const Row> rows) {
  const auto done = std::ranges::count(summaries, "", &InputSummary::error);
  std::string text = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><title>facetier: quality by file</title>
<style>
body { font: 15px system-ui, sans-serif; margin: 2em; color: #222 }
table { border-collapse: collapse }
th, td { padding: 0.3em 0.8em; border-bottom: 1px solid #ddd; text-align: left; vertical-align: top }
th { position: sticky; top: 0; background: #fff; border-color: #222 }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.failed { background: #fde3e0 }
.doubtful { background: #fff4d6 }
</style>
<h1>Quality by file</h1>
)";
  text += fmt::format(
      "<p>{} of {} inputs were annotated. The worst come first. In yellow rows, the face is seen "
      "and "
      "uncovered in under {:.0f}% of the frames.</p>\n<table>\n<tr><th>File<th>Signer"
      "<th class=number>Length<th class=number>Tracked<th class=number>Behind a hand"
      "<th class=number>Face size<th>Warnings\n",
      done, summaries.size(), 100 * kDoubtful);
  for (const Row& row : rows) text += page_row(row);
  return text + "</table>\n</html>\n";
}

}  // namespace

std::vector<fs::path> write_quality(std::span<const InputSummary> summaries,
                                    const fs::path& folder) {
  const std::vector<Row> rows = worst_first(summaries, folder);
  OutputSet outputs(folder / "quality.csv");
  write_table(outputs.add(folder / "quality.csv"), rows);
  outputs.add(folder / "quality.html").write(page(summaries, rows));
  return outputs.commit().written;
}

}  // namespace facetier
