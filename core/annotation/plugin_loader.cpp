#include "core/annotation/plugin_loader.h"

#include "core/annotation/plugin.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"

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

}  // namespace

std::string_view plugin_version() { return FACETIER_PLUGIN_VERSION; }

std::vector<AnnotatorPtr> load_plugin(const fs::path& file) {
  require_same_version(file);
  const auto entry = reinterpret_cast<Entry>(library_function(file, "facetier_plugin_annotators"));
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

}  // namespace facetier
