#include "app/training/photographs.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facetier {
namespace fs = std::filesystem;

std::vector<fs::path> find_photographs(std::span<const fs::path> folders, size_t most) {
  std::vector<fs::path> photographs;
  for (const fs::path& folder : folders) {
    if (!fs::is_directory(folder)) throw FileError(folder, "is not a folder");
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      const std::string ending = lower_case(utf8(entry.path().extension()));
      if (ending == ".jpg" || ending == ".jpeg" || ending == ".png")
        photographs.push_back(entry.path());
    }
    if (photographs.size() > most)
      throw FileError(folder, "there are more than the limit of {} photographs", most);
  }
  std::ranges::sort(photographs);
  return photographs;
}

}  // namespace facetier
