#include "core/annotation/plugin_loader.h"

#include <set>

#include "core/annotation/plugin.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace facetier {
namespace fs = std::filesystem;
namespace {

using Entry = void (*)(std::vector<AnnotatorPtr>&);

void require_same_version(const fs::path& file) {
  constexpr std::string_view kMark = FACETIER_PLUGIN_MARK;
  constexpr size_t kLongestVersion = 64;
  const std::string content = read_file(file);
  const size_t mark = content.find(kMark);
  if (mark == std::string::npos)
    throw FileError(file, "is not a facetier plugin: a shared library that uses FACETIER_PLUGIN");
  std::string version = content.substr(mark + kMark.size(), kLongestVersion);
  version.resize(std::min(version.find('\0'), version.size()));
  if (version != FACETIER_PLUGIN_VERSION) {
    throw FileError(file,
                    "was built for facetier {}, and this is {}; build it again against this one",
                    valid_utf8(version), FACETIER_PLUGIN_VERSION);
  }
}

Entry open_entry(const fs::path& file) {
  constexpr const char* kEntry = "facetier_plugin_annotators";
  // A bare name would be looked for among the system's libraries.
  const fs::path whole = fs::absolute(file);
#ifdef _WIN32
  const HMODULE library = LoadLibraryW(whole.c_str());
  const FARPROC entry = library != nullptr ? GetProcAddress(library, kEntry) : nullptr;
  if (entry == nullptr)
    throw FileError(file, "cannot be loaded ({})", std::system_category().message(GetLastError()));
#else
  void* library = dlopen(whole.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, kEntry) : nullptr;
  if (entry == nullptr) throw FileError(file, "cannot be loaded ({})", dlerror());
#endif
  return reinterpret_cast<Entry>(entry);
}

}  // namespace

std::string_view plugin_version() { return FACETIER_PLUGIN_VERSION; }

std::vector<AnnotatorPtr> load_plugin(const fs::path& file) {
  require_same_version(file);
  const Entry entry = open_entry(file);
  std::vector<AnnotatorPtr> annotators;
  try {
    entry(annotators);
    if (annotators.empty() || std::ranges::count(annotators, AnnotatorPtr()) > 0)
      throw std::runtime_error("gives no annotator");
    for (const AnnotatorPtr& annotator : annotators) check_declaration(annotator->info());
  } catch (const std::exception& error) {
    throw FileError(file, "{}", error.what());
  }
  return annotators;
}

void check_declaration(const AnnotatorInfo& annotator) {
  const auto check_id = [&](const std::string& id, const std::set<std::string>& reserved) {
    if (id.find_first_of("abcdefghijklmnopqrstuvwxyz") != 0 ||
        id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
      throw UsageError("annotator {}: '{}' is not a name of small letters, digits and underscores",
                       annotator.id, id);
    }
    if (reserved.contains(id))
      throw UsageError("annotator {}: the name '{}' is facetier's own", annotator.id, id);
  };
  // These are taken in ELAN's panel and in the tables' headers.
  check_id(annotator.id, {"video", "offset_ms", "signer", "mirrored", "settings", "tiers", "curves",
                          "amplified"});
  for (const SignalInfo& signal : annotator.signals) check_id(signal.id, {"time_ms", "signer"});
  for (const TierInfo& tier : annotator.tiers) {
    check_id(tier.id, {});
    for (const MeasureInfo& measure : tier.measures)
      check_id(measure.id, {"signer", "tier", "start_ms", "end_ms", "value", "confidence"});
    std::set<std::string> values;
    for (const LabelInfo& label : tier.vocabulary()) {
      if (trimmed(label.value).empty() || !values.insert(label.value).second)
        throw UsageError("annotator {}: the label '{}' is blank or taken", annotator.id,
                         label.value);
    }
  }
  for (const ParameterInfo& parameter : annotator.parameters) {
    check_id(parameter.id, {});
    if (!(parameter.lowest <= parameter.default_value &&
          parameter.default_value <= parameter.highest))
      throw UsageError("annotator {}: the default of {} is out of its range", annotator.id,
                       parameter.id);
  }
}

}  // namespace facetier
