#pragma once

#include "corpus/cameras.h"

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
  /// Those who share a profile with other recordings: their ids by their place, which is "S1",
  /// "S2"..., or "" for the only signer. An empty id leaves a signer unnamed.
  std::map<std::string, std::string> signers;
  std::vector<std::string> warnings;
  /// Why it cannot be worked on; empty if it can.
  std::string fault;

  /// None for someone whose profile is this recording's alone.
  [[nodiscard]] std::optional<std::string> signer_at(const std::string& place) const;
};

/// The work that named files, folders and tables of recordings call for. A video and the EAF that
/// links it are one.
std::vector<Document> find_documents(std::span<const std::filesystem::path> named,
                                     const std::filesystem::path& output_folder,
                                     const DocumentOptions& options);

/// Takes the recordings of each folder to show one signer, whose id is the folder's name.
void name_signers_by_folder(std::span<Document> documents);

}  // namespace facetier
