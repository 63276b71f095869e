#pragma once

#include <set>

#include "corpus/bundle.h"
#include "corpus/file_finder.h"
#include "formats/eaf/links.h"
#include "formats/xml/xml.h"

namespace facetier {

/// Tells which video an EAF means.
class CameraFinder {
 public:
  /// The folders to search, in this order, where ELAN's own places fail.
  CameraFinder(std::vector<std::filesystem::path> folders, std::filesystem::path except)
      : folders_(std::move(folders)), except_(std::move(except)) {}

  /// Gives a bundle the videos that its EAF links, or else the recording of its name. One that is
  /// not found is a warning. If none is, and they are `needed`, that is a FileError.
  void find_linked(const xml::Document& eaf, Bundle& bundle, bool needed);

  /// Gives a bundle these videos, each with the offset that its EAF has for it.
  void take_named(const xml::Document& eaf, Bundle& bundle,
                  std::span<const std::filesystem::path> files);

  /// Once all are found: throws a FileError if a search has given a bundle what must be another's.
  void require_unclaimed(const Bundle& bundle) const;

 private:
  struct Index {
    /// By folded name, since a link from another system may differ in case or accents.
    std::multimap<std::string, std::filesystem::path> files;
    std::set<std::string> folders;
  };

  std::vector<Camera> linked_videos(const Bundle& bundle);
  std::filesystem::path search(const FileLink& link, const std::filesystem::path& eaf);
  std::filesystem::path namesake(const std::filesystem::path& eaf,
                                 const std::filesystem::path& folder);

  std::vector<std::filesystem::path> folders_;
  std::filesystem::path except_;
  FileFinder files_;
  /// By folder, made when first needed.
  std::map<std::filesystem::path, Index> indexes_;
  /// The videos that a link leads to, and by EAF one that only has its link's name.
  std::set<std::filesystem::path> claimed_;
  std::map<std::filesystem::path, std::filesystem::path> doubtful_;
};

}  // namespace facetier
