#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/face/face.h"
#include "core/timeline/timeline.h"

namespace facetier {

/// A named series in a track, with a fixed number of bytes for each face.
struct Stream {
  std::string name;
  int version = 1;
  size_t bytes = 0;

  bool operator==(const Stream&) const = default;
};

/// Which streams a track has. All are optional: tracks from OpenFace have none.
struct StreamLayout {
  std::vector<Stream> streams;

  [[nodiscard]] size_t bytes() const;
  [[nodiscard]] bool has(const Stream& stream) const {
    return std::ranges::count(streams, stream) > 0;
  }
  [[nodiscard]] bool has_all(std::span<const Stream> wanted) const {
    return std::ranges::all_of(wanted, [&](const Stream& stream) { return has(stream); });
  }
  /// A face's bytes of one stream; empty if the track lacks it, or has another version of it.
  [[nodiscard]] std::span<const std::uint8_t> read(const Face& face, const Stream& stream) const;
};

/// Why a face is, or is not, given tiers.
enum class Role : std::uint8_t { kSigner, kPasserBy, kPicture };

/// Numbers that lie close together for faces of one person.
struct Likeness {
  std::vector<float> values;
  /// How far a turn, a hand or a small picture may have moved them.
  float doubt = 0;
};

/// Someone whose face was tracked.
struct Person {
  Role role = Role::kSigner;
  /// In ascending order.
  std::vector<std::uint32_t> tracklets;
  /// From the first frame with the face to the last.
  FrameRange seen;
  size_t face_count = 0;
  /// The mean position and size.
  FaceBox box;
  /// Kept only for a signer who is compared with other recordings.
  Likeness likeness;

  [[nodiscard]] bool has(const Face& face) const {
    return std::ranges::binary_search(tracklets, face.tracklet);
  }
};

/// All of a track but its faces.
struct TrackInfo {
  /// Of the video's content.
  std::string source_fingerprint;
  /// The tracker's id.
  std::string tracker;
  StreamLayout layout;
  /// As displayed; 0 if the faces do not come from a picture of known size.
  int image_width = 0;
  int image_height = 0;
  /// Of every decoded frame, with or without a face.
  std::vector<Milliseconds> times;
  std::vector<TimeSpan> unread;
  std::vector<std::string> warnings;
  /// From the picture's left.
  std::vector<Person> people;
};

/// The faces of one recording. They are kept in blocks and read a block at a time, since an hour's
/// would not fit in memory.
class Track {
 public:
  virtual ~Track() = default;

  [[nodiscard]] virtual const TrackInfo& info() const = 0;
  [[nodiscard]] virtual size_t block_count() const = 0;
  /// In order of frames. Several threads may read at once.
  [[nodiscard]] virtual std::vector<Face> read_block(size_t block) const = 0;
};

/// Visits each of a person's faces once, on several threads and in no set order.
void for_each_face(const Track& track, const Person& person,
                   const std::function<void(const Face&)>& visit);

/// Reads a track frame by frame, for work that decodes the video again.
class TrackCursor {
 public:
  explicit TrackCursor(const Track& track) : track_(track) {}

  /// Frames are asked for in ascending order. The faces last until the next call.
  [[nodiscard]] std::span<const Face> faces(size_t frame);
  [[nodiscard]] std::optional<Face> face(size_t frame, const Person& person);

 private:
  const Track& track_;
  size_t next_block_ = 0;
  std::vector<Face> block_;
};

}  // namespace facetier
