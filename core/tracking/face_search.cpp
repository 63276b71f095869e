#include "core/tracking/face_search.h"

#include <algorithm>

namespace facetier {
namespace {

constexpr float kSamePlace = 0.4F;
/// Around a face that was lost, this many times its size is searched.
constexpr float kSurroundings = 5;

void add_fitted(const FaceModel& model, const Frame& frame, const FaceBox& box,
                std::vector<Face>& faces) {
  if (faces.size() >= kMostFaces || is_taken(box, faces)) return;
  // The second fit starts from the kind of box that tracking gives, so the landmarks do not jump.
  auto face = model.fit(frame, box);
  if (face) face = model.fit(frame, face->box);
  if (face && !is_taken(face->box, faces)) faces.push_back(*std::move(face));
}

void add_detected(const FaceModel& model, const Frame& frame, std::span<const Detection> found,
                  std::span<const FaceBox> expected, std::vector<Face>& faces) {
  for (const Detection& detection : found) {
    const auto is_near = [&](const FaceBox& box) { return box.distance(detection.box) < 1; };
    const bool plausible =
        expected.empty() ? faces.empty() : std::ranges::any_of(expected, is_near);
    if (plausible || !detection.doubtful) add_fitted(model, frame, detection.box, faces);
  }
}

void search_area(const FaceModel& model, const Frame& frame, const FaceBox& area,
                 std::span<const FaceBox> expected, std::vector<Face>& faces) {
  std::vector<Detection> found = model.detect(frame, area);
  found.resize(std::min(found.size(), kMostFaces));
  add_detected(model, frame, found, expected, faces);
}

Eigen::Vector2f size_of(const Frame& frame) {
  return {frame.image_size.width, frame.image_size.height};
}

}  // namespace

bool is_taken(const FaceBox& box, std::span<const Face> faces) {
  return std::ranges::any_of(faces,
                             [&](const Face& f) { return f.box.distance(box) < kSamePlace; });
}

void search_frame(const FaceModel& model, const Frame& frame, std::span<const FaceBox> expected,
                  std::vector<Face>& faces) {
  const FaceBox whole{.centre = size_of(frame) / 2, .side = size_of(frame).maxCoeff()};
  search_area(model, frame, whole, expected, faces);
  for (const FaceBox& box : expected) {
    // The mesh holds on to turned and half-covered faces that the detector misses.
    add_fitted(model, frame, box, faces);
    const FaceBox around{
        .centre = box.centre, .side = kSurroundings * box.side, .angle = box.angle};
    if (!is_taken(box, faces) && around.side < whole.side)
      search_area(model, frame, around, expected, faces);
  }
}

void search_tiles(const FaceModel& model, const Frame& frame, std::vector<Face>& faces) {
  add_detected(model, frame, model.detect_small(frame), {}, faces);
}

std::optional<Face> find_face(const FaceModel& model, const Frame& picture) {
  std::vector<Face> faces;
  search_frame(model, picture, {}, faces);
  if (faces.empty()) {
    // A portrait may fill more of the picture than the detector expects.
    search_area(model, picture,
                {.centre = size_of(picture) / 2, .side = 2 * size_of(picture).maxCoeff()}, {},
                faces);
  }
  if (faces.empty()) search_tiles(model, picture, faces);
  if (faces.empty()) return std::nullopt;
  return std::move(faces.front());
}

}  // namespace facetier
