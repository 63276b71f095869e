#pragma once

#include <map>
#include <optional>

#include "corpus/inputs.h"
#include "formats/eaf/links.h"
#include "formats/xml/xml.h"

namespace facetier {

/// One of a document's videos, or an OpenFace table in its place.
struct Camera {
  Input input;
  /// The time in the video at which annotation time starts.
  Milliseconds origin = 0;
  /// From 1. It stays the same from run to run, whichever videos are chosen or missing.
  int number = 1;
  bool one_of_several = false;
  /// Which of the EAF's media links, from 0, stands for it; none if it is not linked.
  std::optional<size_t> link;

  /// "S1", "S2"... from the left of an only video. Of several videos, each has its own number, with
  /// a letter if it shows several signers.
  [[nodiscard]] std::string signer_id(size_t index, size_t count) const;
  /// The property in which an EAF remembers the file name that has this number.
  static std::string property(int number);
};

/// The property in which an EAF remembers the place of the signer who has this name.
std::string place_property(const std::string& name);

/// Whether a user means a video by a name, with or without its ending and its folders.
bool names_video(const std::string& name, const std::filesystem::path& video);

/// Finds the videos of EAFs.
class CameraFinder {
 public:
  /// The folder to search where ELAN's own places fail; may be empty.
  explicit CameraFinder(const std::filesystem::path& media_folder);

  /// The videos that an EAF links, or else the recording of its name beside it. Throws a FileError
  /// if it links videos and none is found.
  std::vector<Camera> linked(const xml::Document& eaf, const std::filesystem::path& eaf_file,
                             std::vector<std::string>& warnings);

  /// These videos, each with the offset that the EAF has for it.
  static std::vector<Camera> named(const xml::Document& eaf, const std::filesystem::path& eaf_file,
                                   std::span<const std::filesystem::path> videos,
                                   std::vector<std::string>& warnings);

 private:
  [[nodiscard]] std::optional<std::filesystem::path> in_media_folder(
      const FileLink& link, const std::filesystem::path& eaf) const;
  std::optional<std::filesystem::path> namesake(const std::filesystem::path& eaf);

  /// By file name in lower case, since a link from Windows may differ in that.
  std::multimap<std::string, std::filesystem::path> media_;
  /// By folder, the recordings in it.
  std::map<std::filesystem::path, std::set<std::filesystem::path>> recordings_;
};

}  // namespace facetier
