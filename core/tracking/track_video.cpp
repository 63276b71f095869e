#include "core/tracking/track_video.h"

#include "core/base/parallel.h"
#include "core/media/video_reader.h"
#include "core/tracking/chunk.h"
#include "core/tracking/face_search.h"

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

TrackInfo track_video(const std::filesystem::path& video, const FaceModel& model,
                      const TrackNeeds& needs, int threads, const FaceSink& sink,
                      const Progress& progress) {
  VideoReader reader(video, threads);
  reader.require_original();
  Seeder seeder(model);
  Recorder recorder(model, model.streams(), needs, sink);

  const auto deliver = [&](Chunk& chunk) {
    for (size_t i = 0; i < chunk.frames.size(); ++i) recorder.add(chunk.frames[i], chunk.faces[i]);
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
  return recorder.finish(reader.unread(), reader.warnings());
}

std::optional<TrackInfo> extend_track(const std::filesystem::path& video, const Track& earlier,
                                      const FaceModel& model, const TrackNeeds& needs, int threads,
                                      const FaceSink& sink, const Progress& progress) {
  const TrackInfo& info = earlier.info();
  VideoReader reader(video, threads);
  Recorder recorder(model, info.layout, needs, sink);
  TrackCursor cursor(earlier);
  size_t count = 0;
  while (const std::optional<Frame> frame = reader.next()) {
    if (count == info.times.size() ||
        (count == 0 && frame->image_size != cv::Size(info.image_width, info.image_height)))
      return std::nullopt;
    const std::span<const Face> stored = cursor.faces(count++);
    std::vector<Face> faces(stored.begin(), stored.end());
    recorder.add(*frame, faces);
    progress(reader.progress());
  }
  if (count < info.times.size()) return std::nullopt;
  return recorder.finish(reader.unread(), reader.warnings());
}

}  // namespace facetier
