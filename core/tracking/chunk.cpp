#include "core/tracking/chunk.h"

#include "core/tracking/face_search.h"

namespace facetier {
namespace {

/// While a face is missing, frames are searched this far apart. Following it back fills the rest.
constexpr std::ptrdiff_t kSearchInterval = 4;

/// Fits frames from `first` on, in steps of 1 or -1, until the face is lost or already there.
void follow(const FaceModel& model, Chunk& chunk, FaceBox box, std::ptrdiff_t first, int step) {
  for (auto i = first; i >= 0 && i < std::ssize(chunk.frames); i += step) {
    std::vector<Face>& present = chunk.faces[i];
    if (present.size() >= kMostFaces || is_taken(box, present)) return;
    auto face = model.fit(chunk.frames[i], box);
    if (!face || is_taken(face->box, present)) return;
    box = face->box;
    present.push_back(*std::move(face));
  }
}

}  // namespace

void track_chunk(const FaceModel& model, Chunk& chunk) {
  const auto follow_from = [&](std::ptrdiff_t frame, size_t first_new) {
    for (const Face& face : std::span(chunk.faces[frame]).subspan(first_new)) {
      follow(model, chunk, face.box, frame + 1, 1);
      follow(model, chunk, face.box, frame - 1, -1);
    }
  };
  follow_from(0, 0);

  for (auto frame = kSearchInterval - 1; frame < std::ssize(chunk.frames);
       frame += kSearchInterval) {
    const size_t present = chunk.faces[frame].size();
    if (present >= std::max<size_t>(chunk.expected.size(), 1)) continue;
    search_frame(model, chunk.frames[frame], chunk.expected, chunk.faces[frame]);
    follow_from(frame, present);
  }
}

void join_chunks(const FaceModel& model, Chunk& earlier, Chunk& later) {
  for (const Face& face : earlier.faces.back()) {
    // A fit from a detection differs slightly from one that follows on, which would show as a
    // twitch.
    for (Face& seed : later.faces.front()) {
      if (!is_taken(face.box, {&seed, 1})) continue;
      auto followed = model.fit(later.frames.front(), face.box);
      if (followed && is_taken(followed->box, {&seed, 1})) seed = *std::move(followed);
    }
    follow(model, later, face.box, 0, 1);
  }
  for (const Face& face : later.faces.front()) {
    follow(model, earlier, face.box, std::ssize(earlier.frames) - 1, -1);
  }
}

}  // namespace facetier
