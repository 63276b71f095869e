#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace facetier {

/// One row of a table of recordings.
struct RecordingRow {
  std::filesystem::path file;
  /// Empty if the signer is not known.
  std::string signer;
  /// "S1", "S2"... where the recording shows several; empty for its only signer.
  std::string position;
};

/// Whether a table has a column that names recordings.
bool is_recording_table(const std::filesystem::path& file);

/// Reads the columns `file` and `signer`, and `position` if it is there.
std::vector<RecordingRow> read_recording_table(const std::filesystem::path& file);

}  // namespace facetier
