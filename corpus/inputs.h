#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace facetier {

/// A file that was named, or found in a folder or a table of recordings that was.
struct Input {
  std::filesystem::path file;
  /// Where in that folder it lies, or where below that table.
  std::filesystem::path subfolder;
  std::string fault;
  /// The ids that a table gives its signers, as in Bundle.
  std::map<std::string, std::string> signer_ids;
  bool found_in_folder = false;
};

struct Inputs {
  /// Each once.
  std::vector<Input> files;
  std::vector<std::filesystem::path> folders;
  /// A warning for what lies in those folders and may have been meant too.
  std::vector<std::string> passed_over;
};

bool lists_recordings(const std::filesystem::path& file);

/// From folders come videos other than facetier's own, OpenFace tables and EAFs, or the EAFs alone.
Inputs list_inputs(std::span<const std::filesystem::path> named,
                   const std::filesystem::path& except, bool only_eafs);

}  // namespace facetier
