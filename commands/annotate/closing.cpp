#include <fmt/ranges.h>

#include "commands/annotate/command.h"
#include "commands/annotate/quality.h"
#include "core/base/json.h"
#include "core/base/partial_files.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

Json details_of(const InputSummary& summary) {
  Json signers = Json::array();
  for (const SignerSummary& signer : summary.signers) {
    signers.push_back({{"name", signer.name},
                       {"share_tracked", signer.share_tracked},
                       {"share_hidden", signer.share_hidden},
                       {"face_size", signer.face_size},
                       {"events", std::map(signer.events.begin(), signer.events.end())},
                       {"share_known", std::map(signer.known.begin(), signer.known.end())},
                       {"advice", signer.advice},
                       {"unknown_tiers", signer.unknown_tiers}});
  }
  return {{"input", utf8(summary.input)}, {"output", utf8(summary.output_base)},
          {"error", summary.error},       {"up_to_date", summary.up_to_date},
          {"frames", summary.frames},     {"duration_ms", summary.duration},
          {"signers", signers},           {"warnings", summary.warnings}};
}

/// A line for each thing that needs attention, however many inputs it is true of.
std::string attention(std::span<const InputSummary> summaries) {
  constexpr size_t kMostLines = 10;
  struct Remark {
    std::string kind;
    const InputSummary* first;
    std::string text;
    size_t more = 0;
  };
  std::vector<Remark> remarks;
  std::string text;
  for (const InputSummary& summary : summaries) {
    for (const std::string& warning : summary.corpus_warnings) text += "warning: " + warning + '\n';
    for (const std::string& remark : summary.remarks(summaries.size() > 1)) {
      // Remarks that differ only in their figures are of one kind.
      std::string kind = remark;
      std::erase_if(kind, [](char letter) { return letter >= '0' && letter <= '9'; });
      const auto known = std::ranges::find(remarks, kind, &Remark::kind);
      if (known != remarks.end() && summaries.size() > 1) ++known->more;
      else remarks.push_back({kind, &summary, remark});
    }
  }
  const size_t shown = summaries.size() > 1 ? std::min(remarks.size(), kMostLines) : remarks.size();
  for (const Remark& remark : std::span(remarks).first(shown)) {
    text += fmt::format("warning: {}: {}{}\n", utf8(remark.first->input), remark.text,
                        remark.more > 0 ? fmt::format(" (and {} more like it)", remark.more) : "");
  }
  if (shown < remarks.size())
    text += fmt::format("warning: {} more are in quality.html\n", remarks.size() - shown);
  return text;
}

}  // namespace

Report conclude_run(const AnnotateOptions& options, std::span<const InputSummary> summaries) {
  Report report;
  Json details;
  std::vector<fs::path> settled;
  for (const InputSummary& summary : summaries) {
    details["inputs"].push_back(details_of(summary));
    if (summary.error.empty()) report.text += summary.text(summaries.size() == 1);
    else report.errors.push_back(summary.error);
    std::ranges::copy(summary.files, std::back_inserter(report.files));
    std::ranges::copy(summary.tracks, std::back_inserter(settled));
  }
  report.details = details.dump(-1, ' ', false, Json::error_handler_t::replace);
  report.closing = attention(summaries);
  const size_t done = summaries.size() - report.errors.size();

  std::vector<std::string> next;
  const auto suggest = [&](std::string_view ending, std::string_view advice) {
    const auto has_ending = [&](const fs::path& file) { return utf8(file).ends_with(ending); };
    const auto file = std::ranges::find_if(report.files, has_ending);
    if (file == report.files.end()) return;
    const bool several = std::ranges::count_if(report.files, has_ending) > 1;
    next.push_back(
        fmt::format(fmt::runtime(advice), utf8(*file) + (several ? " and the others" : "")));
  };
  // Inputs that are all missing are a slip, which must not wipe an earlier run's table.
  const bool any_found = std::ranges::any_of(
      summaries, [](const InputSummary& one) { return !one.output_base.empty(); });
  const bool is_corpus = summaries.size() > 1 || (done > 0 && options.bundles.into.empty() &&
                                                  summaries[0].input != options.inputs[0]);
  try {
    if (any_found && is_corpus)
      std::ranges::copy(write_quality(summaries, options.output), std::back_inserter(report.files));
  } catch (const FileError& error) {
    report.closing += fmt::format("warning: no table of quality: {}\n", error.what());
  }
  if (any_found && (is_corpus || done > 0)) {
    report.closing += fmt::format("{} of {} input{} annotated; the results are in {}\n", done,
                                  summaries.size(), is_corpus ? "s" : "", utf8(options.output));
  }
  if (done > 0 && !options.save_profile.empty())
    next.push_back("the profile is " + utf8(report.files.emplace_back(options.save_profile)));
  suggest("quality.html", "see {} for how well each went");
  suggest(".overlay.mp4", "play {} to see what was found");
  suggest(".amplified.mp4", "play {} for the mouth amplified");
  suggest(".eaf", "open {} in ELAN");
  for (const std::string& line : next) report.closing += line + '\n';
  std::ranges::copy(report.files, std::back_inserter(settled));
  remove_partial_files(settled);
  return report;
}

}  // namespace facetier
