#include "formats/tracks/face_block.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <opencv2/core.hpp>
#include <stdexcept>

#include "core/base/statistics.h"

namespace facetier {
namespace {

static_assert(std::endian::native == std::endian::little, "tracks are little-endian");

/// A step is a fourteenth of a pixel on a face 300 pixels high.
constexpr float kStepsPerSide = 4096;
constexpr int16_t kMissing = INT16_MIN;

struct Record {
  uint32_t frame;
  uint32_t tracklet;
  float confidence;
  float centre_x;
  float centre_y;
  float side;
  float angle;
  std::array<int16_t, Landmarks::SizeAtCompileTime> points;
};
static_assert(sizeof(Record) == 28 + 6 * kLandmarkCount);

Eigen::Vector3f origin(const FaceBox& box) { return {box.centre.x(), box.centre.y(), 0}; }

Record to_record(const Face& face) {
  Record record{face.frame,          face.tracklet, face.confidence, face.box.centre.x(),
                face.box.centre.y(), face.box.side, face.box.angle,  {}};
  const Landmarks steps =
      (face.landmarks.colwise() - origin(face.box)) * kStepsPerSide / face.box.side;
  std::ranges::transform(steps.reshaped(), record.points.begin(), [](float value) {
    return is_known(value) ? std::max<int16_t>(cv::saturate_cast<int16_t>(value), kMissing + 1)
                           : kMissing;
  });
  return record;
}

Face from_record(const Record& record) {
  Face face;
  face.frame = record.frame;
  face.tracklet = record.tracklet;
  face.confidence = record.confidence;
  face.box = {{record.centre_x, record.centre_y}, record.side, record.angle};
  constexpr float kFarthest = 1e6;
  if (!(face.box.centre.norm() < kFarthest && record.side > 0 && record.side < kFarthest &&
        std::isfinite(record.angle))) {
    throw std::runtime_error("a face lies nowhere");
  }
  std::ranges::transform(record.points, face.landmarks.data(), [&](int16_t steps) {
    return steps == kMissing ? kUnknown : static_cast<float>(steps) * record.side / kStepsPerSide;
  });
  face.landmarks.colwise() += origin(face.box);
  return face;
}

}  // namespace

std::string pack_faces(std::span<const Face> faces, size_t stream_bytes) {
  cv::Mat1b rows(static_cast<int>(faces.size()), static_cast<int>(sizeof(Record) + stream_bytes));
  for (int i = 0; i < rows.rows; ++i) {
    const Record record = to_record(faces[i]);
    std::memcpy(rows[i], &record, sizeof record);
    std::copy_n(faces[i].streams.begin(), stream_bytes, rows[i] + sizeof record);
  }
  for (int i = rows.rows - 1; i > 0; --i) {
    std::transform(rows[i], rows[i] + rows.cols, rows[i - 1], rows[i], std::minus<uint8_t>{});
  }
  const cv::Mat1b columns = rows.t();
  return {columns.ptr<char>(), columns.total()};
}

std::vector<Face> unpack_faces(std::string_view packed, size_t stream_bytes) {
  const size_t face_bytes = sizeof(Record) + stream_bytes;
  if (packed.empty() || packed.size() % face_bytes != 0) {
    throw std::runtime_error("a block is not whole");
  }
  cv::Mat1b columns(static_cast<int>(face_bytes), static_cast<int>(packed.size() / face_bytes));
  std::ranges::copy(packed, columns.ptr<char>());
  cv::Mat1b rows = columns.t();

  std::vector<Face> faces;
  faces.reserve(rows.rows);
  for (int i = 0; i < rows.rows; ++i) {
    if (i > 0)
      std::transform(rows[i], rows[i] + face_bytes, rows[i - 1], rows[i], std::plus<uint8_t>{});
    Record record{};
    std::memcpy(&record, rows[i], sizeof record);
    faces.push_back(from_record(record));
    faces.back().streams.assign(rows[i] + sizeof record, rows[i] + face_bytes);
  }
  return faces;
}

}  // namespace facetier
