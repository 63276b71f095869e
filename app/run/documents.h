#pragma once

#include "app/run/cameras.h"

namespace facetier {

/// How videos and a linguist's own EAFs are brought together.
struct DocumentOptions {
  /// The EAF that the named videos belong to, whatever it links.
  std::filesystem::path into;
  /// Change the EAFs themselves, and not copies of them.
  bool in_place = false;
  /// Searched, with its subfolders, for videos that are not where an EAF says.
  std::filesystem::path media_folder;
  /// Of an EAF's videos, only these: by name, or by number from 1.
  std::vector<std::string> videos;
  /// For a video without an EAF, the time in it at which annotation time starts.
  Milliseconds time_origin = 0;

  /// Throws a UsageError that explains what is wrong.
  void check(std::span<const std::filesystem::path> inputs) const;
};

/// The work that leads to one EAF.
struct Document {
  /// The linguist's EAF, or else the only recording.
  std::filesystem::path file;
  bool has_eaf = false;
  /// Its outputs' path, without their endings.
  std::filesystem::path output_base;
  std::vector<Camera> cameras;
  std::vector<std::string> warnings;
  /// Why it cannot be worked on; empty if it can.
  std::string fault;
};

/// The work that named files and folders call for. A video and the EAF that links it are one.
std::vector<Document> find_documents(std::span<const std::filesystem::path> named,
                                     const std::filesystem::path& output_folder,
                                     const DocumentOptions& options);

}  // namespace facetier
