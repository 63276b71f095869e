#include "commands/elan/install.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "corpus/analyser.h"
#include "corpus/output_set.h"
#include "formats/recognizer/description.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kFolder = "facetier";

fs::path own_folder(const fs::path& extensions) {
  if (std::error_code ignored; !fs::is_directory(extensions, ignored))
    throw FileError(extensions, "no such folder");
  return extensions / kFolder;
}

}  // namespace

std::vector<fs::path> find_elan_extensions(std::span<const fs::path> folders) {
  std::set<fs::path> found;
  std::error_code ignored;
  for (const fs::path& folder : folders) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
      if (!lower_case(utf8(entry.path().filename())).starts_with("elan")) continue;
      for (const char* place :
           {"Contents/app/extensions", "lib/app/extensions", "app/extensions", "extensions"}) {
        if (fs::is_directory(entry.path() / place, ignored))
          found.insert(fs::canonical(entry.path() / place));
      }
    }
  }
  if (found.empty())
    throw std::runtime_error(
        "no ELAN was found; name the folder `extensions` inside it with --dir");
  return {found.begin(), found.end()};
}

fs::path install_recognizer(const fs::path& extensions, const fs::path& program,
                            const RecognizerSetup& setup) {
  fs::path folder = own_folder(extensions);
  const Analyser analyser({.models = setup.models, .plugins = setup.plugins});
  OutputSet outputs(folder / kFolder);
  std::vector<std::string> arguments;
  for (const auto& [option, files] :
       {std::pair("--plugin", setup.plugins), {"--model", setup.models}}) {
    for (const fs::path& file : files)
      arguments.push_back(fmt::format("{}={}", option, utf8(fs::absolute(file))));
  }
  for (const RecognizerFile& file : recognizer_files(analyser.annotators(), program, arguments)) {
    if (!outputs.ledger().may_write(folder / file.name))
      throw FileError(folder / file.name,
                      "is not as facetier left it; move it away, and install again");
    PendingFile& pending = outputs.add(folder / file.name);
    pending.write(file.content);
    if (file.executable) {
      fs::permissions(pending.temporary(),
                      fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                      fs::perm_options::add);
    }
  }
  outputs.commit();
  return folder;
}

std::string uninstall_recognizer(const fs::path& extensions) {
  const fs::path folder = own_folder(extensions);
  if (!fs::exists(folder)) return fmt::format("facetier is not installed in {}", utf8(extensions));
  const size_t removed = OutputSet(folder / kFolder).remove();
  if (std::error_code not_empty; fs::remove(folder, not_empty)) return "removed " + utf8(folder);
  return fmt::format("removed {} files from {}; the rest there is not as facetier wrote it",
                     removed, utf8(folder));
}

}  // namespace facetier
