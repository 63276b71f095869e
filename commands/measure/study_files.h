#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace facetier {

/// An EAF to measure.
struct StudyFile {
  std::filesystem::path eaf;
  /// Its path within the folder that was named, without the ending. No other has the same.
  std::string name;
  /// Its NAME.signals.csv; empty if none has been found.
  std::filesystem::path signals;
  /// The video, table or EAF that the signals were made from; empty if that is not known.
  std::filesystem::path source;
};

/// The EAFs that are named, and those in the folders that are, each once.
std::vector<StudyFile> list_study_files(std::span<const std::filesystem::path> named,
                                        std::vector<std::string>& errors);

/// Looks where an EAF's last run with --in-place wrote, unless there are `named` folders; then
/// beside it; and then in those folders, or else in the `usual` ones and in a default output folder
/// beside it. Of an EAF and annotate's copy of it, only the one saved last stays, with a warning.
void find_signals(std::vector<StudyFile>& files, std::span<const std::filesystem::path> named,
                  std::span<const std::filesystem::path> usual, std::vector<std::string>& warnings);

}  // namespace facetier
