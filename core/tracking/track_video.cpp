#include "core/tracking/track_video.h"

#include "core/base/parallel.h"
#include "core/media/video_reader.h"
#include "core/tracking/chunk.h"
#include "core/tracking/face_search.h"
#include "core/tracking/people.h"

namespace facetier {
namespace {

// Each chunk costs one detection, and is held in memory whole.
constexpr size_t kChunkFrames = 96;
constexpr size_t kChunkBytes = size_t{76} << 20;
constexpr size_t kMostChunksInWork = 16;
/// Until this frame, chunks are half as long, so that a short clip has work for several threads.
constexpr size_t kShortClip = 5 * kChunkFrames;
/// While all known faces are present, small new ones are looked for this many frames apart.
constexpr size_t kTileSearchInterval = 192;
/// A lost face is looked for in its last place for this many frames.
constexpr size_t kPatience = 72;

/// Finds the faces in each chunk's first frame, helped by where earlier chunks had them.
class Seeder {
 public:
  explicit Seeder(const FaceModel& model) : model_(model) {}

  void seed(Chunk& chunk) {
    std::vector<Face>& faces = chunk.faces.front();
    search_frame(model_, chunk.frames.front(), boxes(), faces);
    if (frame_ >= next_tile_search_ || faces.size() < std::max<size_t>(last_count_, 1)) {
      search_tiles(model_, chunk.frames.front(), faces);
      next_tile_search_ = frame_ + kTileSearchInterval;
    }

    // While as many faces are present as before, one that is not in its place has only moved.
    const bool someone_is_missing = faces.size() < known_.size();
    std::erase_if(known_, [&](const Sighting& old) {
      return !someone_is_missing || is_taken(old.box, faces) || frame_ > old.frame + kPatience;
    });
    for (const Face& face : faces) known_.push_back({face.box, frame_});
    chunk.expected = boxes();
    last_count_ = faces.size();
    frame_ += chunk.frames.size();
  }

 private:
  struct Sighting {
    FaceBox box;
    size_t frame;
  };

  [[nodiscard]] std::vector<FaceBox> boxes() const {
    std::vector<FaceBox> result;
    result.reserve(known_.size());
    for (const Sighting& sighting : known_) result.push_back(sighting.box);
    return result;
  }

  const FaceModel& model_;
  std::vector<Sighting> known_;
  size_t last_count_ = 0;
  size_t frame_ = 0;
  size_t next_tile_search_ = 0;
};

void read_chunk(VideoReader& reader, size_t most_frames, Chunk& chunk) {
  for (size_t bytes = 0; bytes < kChunkBytes && chunk.frames.size() < most_frames;) {
    std::optional<Frame> frame = reader.next();
    if (!frame) break;
    for (const cv::Mat1b& plane : frame->planes) bytes += plane.total();
    chunk.frames.push_back(*std::move(frame));
  }
  chunk.faces.resize(chunk.frames.size());
}

}  // namespace

TrackInfo track_video(const std::filesystem::path& video, const FaceModel& model, int threads,
                      const FaceSink& sink, const Progress& progress) {
  VideoReader reader(video, threads);
  reader.require_original();
  TrackInfo info;
  info.tracker = model.id();
  info.layout = model.channels();
  Seeder seeder(model);
  PeopleFinder people(info.layout, model.sure_confidence());

  const auto deliver = [&](Chunk& chunk) {
    if (info.times.empty()) {
      info.image_width = chunk.frames[0].image_size.width;
      info.image_height = chunk.frames[0].image_size.height;
    }
    for (size_t i = 0; i < chunk.frames.size(); ++i) {
      people.add_frame(chunk.faces[i]);
      for (const Face& face : chunk.faces[i]) sink(face);
      info.times.push_back(chunk.frames[i].time);
    }
  };
  size_t decoded = 0;
  const auto decode = [&](Chunk& chunk) {
    read_chunk(reader, decoded < kShortClip ? kChunkFrames / 2 : kChunkFrames, chunk);
    decoded += chunk.frames.size();
    progress(reader.progress());
    return !chunk.frames.empty();
  };
  std::optional<Chunk> held;
  const auto join = [&](Chunk& chunk) {
    if (held) {
      join_chunks(model, *held, chunk);
      deliver(*held);
    }
    held = std::move(chunk);
  };
  run_pipeline<Chunk>(std::min<size_t>(threads + 1, kMostChunksInWork), decode,
                      {{Flow::kInOrder, [&](Chunk& chunk) { seeder.seed(chunk); }},
                       {Flow::kSideBySide, [&](Chunk& chunk) { track_chunk(model, chunk); }},
                       {Flow::kInOrder, join}});
  if (held) deliver(*held);

  info.unread = reader.unread();
  info.warnings = reader.warnings();
  info.people = people.finish(Timeline(info.times, info.unread));
  return info;
}

}  // namespace facetier
