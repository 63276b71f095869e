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

/// A tier that is known for less of the time is marked on the page, and so is a row by their mean.
constexpr double kDoubtful = 0.8;
constexpr double kPoor = 0.5;

struct Row {
  const InputSummary* input;
  /// Null for an input that failed.
  const SignerSummary* signer;
  /// The outputs' name within their folder.
  std::string name;
  std::string problems;

  [[nodiscard]] double share_known() const {
    return signer != nullptr ? signer->share_known() : -1;
  }
  /// NaN if it has no such tier.
  [[nodiscard]] double share_known(const std::string& tier) const {
    for (const auto& [id, share] : signer != nullptr ? signer->known : decltype(signer->known)()) {
      if (id == tier) return share;
    }
    return std::nan("");
  }
};

std::string problems_of(const InputSummary& summary) {
  if (!summary.error.empty()) {
    const std::string name = utf8(summary.input) + ": ";
    return summary.error.substr(summary.error.starts_with(name) ? name.size() : 0);
  }
  return fmt::to_string(fmt::join(summary.remarks(false), "; "));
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
        row.share_known(), row.problems.empty(),
        row.signer != nullptr && is_known(row.signer->face_size) ? row.signer->face_size : 0);
  });
  return rows;
}

std::vector<std::string> tiers_in(std::span<const Row> rows) {
  std::vector<std::string> tiers;
  for (const Row& row : rows) {
    if (row.signer == nullptr) continue;
    for (const auto& [tier, share] : row.signer->known) {
      if (std::ranges::count(tiers, tier) == 0) tiers.push_back(tier);
    }
  }
  return tiers;
}

void write_table(PendingFile& file, std::span<const Row> rows) {
  const std::vector<std::string> tiers = tiers_in(rows);
  CsvWriter csv(file);
  for (const char* column :
       {"file", "signer", "status", "frames", "duration_ms", "share_tracked", "share_hidden",
        "face_size", "warnings", "error", "source", "share_known", "advice"})
    csv.text(column);
  for (const std::string& tier : tiers) csv.text("known_" + tier);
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
    csv.text(shown_path(row.input->input));
    if (row.signer != nullptr) csv.number(row.share_known()).text(row.signer->advice);
    else csv.text("").text("");
    for (const std::string& tier : tiers) csv.number(row.share_known(tier));
    csv.end_row();
  }
}

std::string share_cell(double share) {
  if (std::isnan(share)) return "<td>";
  return fmt::format("<td class='number {}'>{:.0f}%",
                     share < kPoor       ? "poor"
                     : share < kDoubtful ? "doubtful"
                                         : "good",
                     std::floor(100 * share + 1e-6));
}

std::string page_row(const Row& row, std::span<const std::string> tiers) {
  const SignerSummary* signer = row.signer;
  if (signer == nullptr)
    return fmt::format("<tr class=failed><td>{}<td colspan={}>failed<td>{}\n", as_markup(row.name),
                       tiers.size() + 4, as_markup(row.problems));
  std::string text = fmt::format(
      "<tr><td>{}<td>{}<td class=number>{}<td class=number>{}{}", as_markup(row.name),
      as_markup(signer->name), clock_time(row.input->duration).substr(0, 10),
      is_known(signer->face_size) ? fmt::format("{:.0f} px", signer->face_size) : "unknown",
      share_cell(row.share_known()));
  for (const std::string& tier : tiers) text += share_cell(row.share_known(tier));
  return fmt::format("{}<td>{}{}{}\n", text, as_markup(signer->advice),
                     signer->advice.empty() || row.problems.empty() ? "" : "<br>",
                     as_markup(row.problems));
}

std::string page(std::span<const InputSummary> summaries, std::span<const Row> rows) {
  const auto done = std::ranges::count(summaries, "", &InputSummary::error);
  std::string text = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><title>facetier: quality by file</title>
<style>
body { font: 15px system-ui, sans-serif; margin: 2em; color: #222 }
table { border-collapse: collapse }
th, td { padding: 0.3em 0.5em; border-bottom: 1px solid #ddd; text-align: left; vertical-align: top }
th { vertical-align: bottom; position: sticky; top: 0; background: #fff; border-color: #222 }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.tier { writing-mode: vertical-rl; transform: rotate(180deg); font-weight: normal }
.failed, .poor { background: #fde3e0 }
.doubtful { background: #fff4d6 }
</style>
<h1>Quality by file</h1>
)";
  text += fmt::format(
      "<p>{} of {} inputs were annotated. The worst come first. Each figure is the share of the "
      "time in which a tier is neither <i>unknown</i> nor <i>hidden</i>: yellow under {:.0f}%, and "
      "red under {:.0f}%.</p>\n"
      "<table>\n<tr><th>File<th>Signer<th class=number>Length<th class=number>Face<th "
      "class=number>Known",
      done, summaries.size(), 100 * kDoubtful, 100 * kPoor);
  const std::vector<std::string> tiers = tiers_in(rows);
  for (const std::string& tier : tiers)
    text += fmt::format("<th><div class=tier>{}</div>", as_markup(tier));
  text += "<th>What would help, and warnings\n";
  for (const Row& row : rows) text += page_row(row, tiers);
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
