#pragma once

#include "corpus/bundle.h"
#include "corpus/file_kinds.h"
#include "corpus/ledger.h"

namespace facetier {

/// What the user says of which video and which signer they mean.
struct BundleOptions {
  /// The EAF that the named videos belong to, whatever it links.
  std::filesystem::path into;
  /// Searched, with its subfolders, for videos that are not where an EAF says.
  std::filesystem::path media_folder;
  /// Of an EAF's videos, only these: by name, or by number from 1.
  std::vector<std::string> videos;
  /// Only this one, by place or by name.
  std::string signer;
  /// Names for the signers, by place or by video. They overrule those of the settings.
  std::map<std::string, std::string> participants;
  /// The recordings of one folder show one person, whose id is the folder's name.
  bool signer_folders = false;
  /// For a video without an EAF, the time in it at which annotation time starts.
  Milliseconds time_origin = 0;
};

enum class Purpose : std::uint8_t {
  /// Outputs are named for the bundle.
  kAnnotate,
  kAnnotateInPlace,
  /// Outputs are named for each video.
  kShow,
  /// Folders give only their EAFs, and the outputs are tracks that no name of a user's leads to.
  kLearn,
  /// Only EAFs, whose videos need not be there. Nothing is written for each.
  kRead,
};

/// What a command asks of the resolver.
struct BundleRequest {
  Purpose purpose = Purpose::kRead;
  BundleOptions options;
  std::filesystem::path output_folder;
  /// The settings' names for the signers.
  std::map<std::string, std::string> participants;
  /// The only folders in which to look for an earlier run, if not the usual ones.
  std::vector<std::filesystem::path> run_folders;
};

struct Corpus {
  /// One that cannot be resolved has a fault, which lists the choices.
  std::vector<Bundle> bundles;
  /// Of the corpus as a whole.
  std::vector<std::string> warnings;
};

/// The bundles that files, folders and tables of recordings stand for. A video and the EAF that
/// links it are one.
Corpus resolve(std::span<const std::filesystem::path> named, const BundleRequest& request);

/// The bundle of one file, which may be OpenFace's table. Throws a FileError for its fault.
Bundle resolve_recording(const std::filesystem::path& file, const BundleRequest& request);
/// The same for a file that must be a video or an EAF.
Bundle resolve_one(const std::filesystem::path& file, const BundleRequest& request);

/// Throws a FileError if another run has given the ledger's name to another input since.
void require_own(const Ledger& ledger, const Bundle& bundle, Purpose purpose);
/// The same, and records that the outputs are the bundle's. `video` is one of its own.
void claim(Ledger& ledger, const Bundle& bundle, Purpose purpose, const Source& video);

}  // namespace facetier
