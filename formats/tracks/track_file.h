#pragma once

#include <filesystem>

#include "core/base/files.h"
#include "formats/tracks/track_index.h"

namespace facetier {

/// Streams faces into a tracks file (see docs/formats.md).
class TrackWriter {
 public:
  explicit TrackWriter(PendingFile& file);

  /// In order of frames.
  void add(const Face& face);
  void finish(TrackInfo info);

 private:
  void write_block();

  PendingFile& file_;
  std::vector<Face> block_;
  std::vector<std::uint64_t> offsets_;
};

/// Whether a file starts as a tracks file of any version does, damaged or not.
bool is_tracks_file(const std::filesystem::path& file);

/// A tracks file for reading. Damage is a FileError, from here or from a block. It holds no file
/// open, so a corpus of them can be at hand at once.
class TrackFile final : public Track {
 public:
  explicit TrackFile(std::filesystem::path file);

  [[nodiscard]] const TrackInfo& info() const override { return index_.info; }
  [[nodiscard]] size_t block_count() const override { return index_.offsets.size() - 1; }
  [[nodiscard]] std::vector<Face> read_block(size_t block) const override;

 private:
  [[nodiscard]] std::string read_bytes(std::uint64_t from, std::uint64_t to) const;

  std::filesystem::path file_;
  /// A program may change its folder while it holds a track.
  std::filesystem::path whole_path_ = std::filesystem::absolute(file_);
  std::uint64_t size_ = 0;
  TrackIndex index_;
};

}  // namespace facetier
