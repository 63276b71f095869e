#include "commands/elan/recognize.h"

#include <chrono>
#include <sstream>

#include "commands/annotate/annotate.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/platform.h"
#include "formats/eaf/curves.h"
#include "formats/recognizer/description.h"
#include "formats/recognizer/protocol.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

using namespace recognizer;

/// The lines that ELAN reads.
class ElanReport {
 public:
  explicit ElanReport(std::ostream& stream) : stream_(stream) {}

  void line(std::string_view text) {
    // On Windows, Cancel ends only the launcher, and this is the one sign of it.
    if (!(stream_ << text << '\n' << std::flush)) throw Cancelled{};
  }

  /// With a word before each line, so that no file's name can pass for a result.
  void say(std::string_view word, std::string text) {
    std::ranges::replace(text, '\r', '\n');
    std::istringstream lines(text);
    for (std::string one; std::getline(lines, one);) line(fmt::format("{}: {}", word, one));
  }

  void progress(double share) {
    constexpr std::chrono::milliseconds kInterval{250};
    const auto now = std::chrono::steady_clock::now();
    if (now < next_) return;
    next_ = now + kInterval;
    // At 1, ELAN would look for the outputs at once.
    line(fmt::format("PROGRESS: {:.2f}", std::min(share, 0.99)));
  }

 private:
  std::ostream& stream_;
  std::chrono::steady_clock::time_point next_;
};

/// Keeps a video's tracks. The folders that have not been asked for in 30 days are removed.
fs::path cache_folder_for(const fs::path& file) {
  constexpr std::chrono::days kKeptFor{30};
  fs::path cache = folder_from("XDG_CACHE_HOME");
  if (cache.empty()) cache = user_cache_folder();
  cache = (cache.empty() ? fs::temp_directory_path() : cache) / "facetier" / "recognizer";
  fs::path folder = cache / fingerprint(utf8(fs::absolute(file)));
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw FileError(folder, "cannot be created ({})", error.message());
  const auto now = fs::file_time_type::clock::now();
  fs::last_write_time(folder, now, error);
  for (const fs::directory_entry& entry : fs::directory_iterator(cache, error)) {
    if (const auto used = entry.last_write_time(error); !error && used < now - kKeptFor)
      fs::remove_all(entry.path(), error);
  }
  return folder;
}

fs::path required_path(const RecognizerCall& call, const char* id) {
  fs::path path = call.path(id);
  if (path.empty()) throw UsageError("the parameter '{}' names no file", id);
  return path;
}

/// ELAN makes an output as an empty file, and offers the same one again next time.
fs::path output_path(const RecognizerCall& call, const char* id, bool (*is_ours)(const fs::path&)) {
  fs::path file = call.path(id);
  if (!file.empty() && fs::exists(file) &&
      !(fs::is_regular_file(file) && (fs::is_empty(file) || is_ours(file))))
    throw FileError(
        file, "is not an earlier output, so it is not overwritten; choose another file for '{}'",
        id);
  return file;
}

void choose_annotators(const RecognizerCall& call, const Analyser& analyser,
                       AnnotateOptions& options) {
  const std::vector<TierInfo> chosen = analyser.settings().chosen_tiers(analyser.annotators());
  for (const AnnotatorSet::Entry& entry : analyser.annotators().entries()) {
    const AnnotatorInfo& info = entry.annotator->info();
    for (const TierInfo& tier : info.tiers) {
      if (call.yes(info.id, true) && std::ranges::count(chosen, tier.id, &TierInfo::id) > 0)
        options.only.push_back(tier.id);
    }
    for (const ParameterInfo& parameter : info.parameters) {
      const std::string name = info.id + '.' + parameter.id;
      // ELAN sends every slider, as a Java float. One that was not moved leaves the settings file
      // its say.
      const double value = call.number(name).value_or(parameter.default_value);
      if (std::abs(value - parameter.default_value) > 1e-6 * (parameter.highest - parameter.lowest))
        options.analysis.parameters.emplace_back(name, value);
    }
  }
  if (options.only.empty()) throw UsageError("every annotator is switched off");
}

void run(const RecognizerCall& call, const RecognizerSetup& setup, ElanReport& report) {
  constexpr double kFarthest = 1e12;
  const fs::path video = required_path(call, kVideo);
  require_file(video);
  if (is_eaf(video)) throw FileError(video, "is an EAF, and the recognizer takes a video");
  required_path(call, kTiers);
  const fs::path tiers = output_path(call, kTiers, is_recognizer_output);
  const fs::path curves = output_path(call, kCurves, is_recognizer_output);
  const fs::path amplified = output_path(call, kAmplified, is_own_video);
  if (tiers == curves || tiers == amplified || (!curves.empty() && curves == amplified))
    throw UsageError("each output needs a file of its own");

  // The tracks are kept, so that a run with other parameters takes a moment.
  AnnotateOptions options{.inputs = {video}, .output = cache_folder_for(video)};
  options.analysis = {.models = setup.models,
                      .mirrored = call.yes(kMirrored, false),
                      .settings = call.path(kSettings),
                      .plugins = setup.plugins};
  options.bundles.time_origin =
      std::llround(std::clamp(call.number(kOffset).value_or(0), -kFarthest, kFarthest));
  if (call.text(kSigner) != kAllSigners) options.bundles.signer = call.text(kSigner);
  options.amplify = !amplified.empty();
  const Analyser analyser(options.analysis);
  choose_annotators(call, analyser, options);

  Annotated result;
  options.receive = [&](const Annotated& annotated) { result = annotated; };
  const Progress progress = [&](double share) { report.progress(share); };
  const InputSummary summary = annotate(options, progress).at(0);
  if (!summary.error.empty()) throw FileError(summary.error);

  // After a failure ELAN still offers what it finds, so the tiers come last.
  for (const auto& [cached, origin] : result.amplified) {
    copy_whole_file(cached, amplified);
    fs::remove(cached);
  }
  if (!curves.empty()) {
    PendingFile file(curves);
    write_curves(file, result.signers, curve_signals(analyser.annotators().signals()));
    file.commit();
  }
  write_file(tiers, recognizer_tiers(result.tiers));
  report.say("INFO", summary.text(true));
  for (const std::string& remark : summary.remarks(true)) report.say("INFO", "warning: " + remark);
}

}  // namespace

bool recognize(std::istream& parameters, std::ostream& report_stream,
               const RecognizerSetup& setup) {
  ElanReport report(report_stream);
  try {
    std::string text(RecognizerCall::kLongest + 1, '\0');
    text.resize(parameters.read(text.data(), std::ssize(text)).gcount());
    run(RecognizerCall(text), setup, report);
  } catch (const std::exception& error) {
    report.say("ERROR", error.what());
    report.line("RESULT: FAILED.");
    return false;
  }
  report.line("RESULT: DONE.");
  return true;
}

}  // namespace facetier
