#include "formats/openface/openface.h"

#include <algorithm>

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/face/head_fit.h"
#include "core/face/points68.h"
#include "core/profile/population.h"
#include "core/tracking/face_search.h"
#include "core/tracking/people.h"
#include "formats/tables/table_reader.h"

namespace facetier {
namespace {

/// OpenFace goes on placing points after it has lost the face.
constexpr double kLeastConfidence = 0.7;
constexpr double kLatestSecond = 360'000;
constexpr int kPoints = Points68::ColsAtCompileTime;
/// 3D points are in millimetres from the camera. They are projected with this focal length.
constexpr float kFocalPixels = 1000;

TableReader open_table(const std::filesystem::path& file) {
  return {file, {"timestamp", "x_0", "y_67"}};
}

/// Where a row keeps what.
class Columns {
 public:
  explicit Columns(const TableReader& table)
      : time(table.column("timestamp")),
        confidence(table.find_column("confidence")),
        success(table.find_column("success")),
        has_depth_(table.find_column("z_0").has_value()) {
    // x_0 is 2D and X_0 is 3D. A spreadsheet may have changed the case, but 3D always comes last.
    const std::vector<std::string>& header = table.header();
    for (const char axis : std::string_view(has_depth_ ? "xyz" : "xy")) {
      for (int point = 0; point < kPoints; ++point) {
        const std::string name = fmt::format("{}_{}", axis, point);
        const std::string typed = fmt::format("{}_{}", static_cast<char>(axis - 'a' + 'A'), point);
        auto found = std::find(header.rbegin(), header.rend(), has_depth_ ? typed : name);
        if (found == header.rend()) {
          found = std::find_if(header.rbegin(), header.rend(),
                               [&](const auto& h) { return lower_case(h) == name; });
        }
        if (found == header.rend()) throw FileError(table.file(), "has no column '{}'", name);
        points_.push_back(header.rend() - found - 1);
      }
    }
  }

  [[nodiscard]] bool has_depth() const { return has_depth_; }

  /// None if a point is missing.
  [[nodiscard]] std::optional<Landmarks> landmarks(const TableReader& table) const {
    Points68 points = Points68::Zero();
    for (int i = 0; i < std::ssize(points_); ++i) {
      const std::optional<double> value = table.optional_number(points_[i]);
      if (!value) return std::nullopt;
      points(i / kPoints, i % kPoints) = static_cast<float>(*value);
    }
    if (!has_depth_) return with_reference_depth(from_68_points(points));

    // Seen along the line from the camera to the head, as a tracker sees a face in a picture.
    const Eigen::Vector3f centre = points.rowwise().mean();
    const Eigen::Matrix3f facing =
        Eigen::Quaternionf(centre.norm() + centre.z(), centre.y(), -centre.x(), 0)
            .normalized()
            .matrix();
    const float scale = kFocalPixels / centre.z();
    points = (scale * facing * (points.colwise() - centre)).colwise() +
             scale * Eigen::Vector3f(centre.x(), centre.y(), 0);
    return from_68_points(points);
  }

  size_t time;
  std::optional<size_t> confidence;
  std::optional<size_t> success;

 private:
  bool has_depth_;
  std::vector<size_t> points_;
};

std::optional<Face> read_face(const TableReader& table, const Columns& columns) {
  if (columns.success) {
    const std::string success = lower_case(table.text(*columns.success));
    if (success != "true" && (success == "false" || table.number(*columns.success) == 0))
      return std::nullopt;
  }
  const double confidence = columns.confidence ? table.number(*columns.confidence) : 1;
  if (confidence < kLeastConfidence) return std::nullopt;
  if (confidence > 1) throw table.error("the confidence is above 1");
  const std::optional<Landmarks> landmarks = columns.landmarks(table);
  if (!landmarks) return std::nullopt;

  constexpr float kFarthest = 1e5;
  const FaceBox box = box_of(*landmarks);
  if (!(box.side > 1 && box.side < kFarthest && box.centre.norm() < kFarthest)) return std::nullopt;
  return Face{.confidence = static_cast<float>(confidence), .box = box, .landmarks = *landmarks};
}

constexpr std::string_view kNeedsRate =
    "OpenFace writes such times for a folder of images, as it does not know their frame rate; fill "
    "the column timestamp with each frame's time in seconds";

/// With several faces, OpenFace writes no row for a frame in which it has none. `numbers` are the
/// frames', or else their times.
std::vector<TimeSpan> missing_rows(const std::vector<Milliseconds>& times,
                                   const std::vector<double>& numbers, bool are_times) {
  std::vector<float> steps;
  std::vector<float> intervals;
  for (size_t i = 1; i < times.size(); ++i) {
    steps.push_back(static_cast<float>(numbers[i] - numbers[i - 1]));
    intervals.push_back(static_cast<float>(times[i] - times[i - 1]));
  }
  std::vector<TimeSpan> missing;
  if (steps.empty()) return missing;
  // Times may be uneven without any loss.
  const float longest = (are_times ? 2.5F : 1.5F) * std::max(median(steps), 1.F);
  const auto interval = static_cast<Milliseconds>(median(intervals));
  if (times[0] > 2 * interval) missing.push_back({0, times[0]});
  for (size_t i = 0; i < steps.size(); ++i) {
    if (steps[i] > longest && times[i] + interval < times[i + 1])
      missing.push_back({times[i] + interval, times[i + 1]});
  }
  return missing;
}

}  // namespace

bool is_openface_table(const std::filesystem::path& file) { return !why_not_openface(file); }

std::optional<std::string> why_not_openface(const std::filesystem::path& file) {
  try {
    open_table(file);
    return std::nullopt;
  } catch (const FileError& error) {
    const std::string cause = std::string(error.what()).substr(utf8(file).size() + 2);
    return cause.ends_with("x_0, y_67") ? "" : cause;
  }
}

TrackInfo read_openface(const std::filesystem::path& file, const FaceSink& sink) {
  TableReader table = open_table(file);
  const Columns columns(table);
  const std::optional<size_t> frame_column = table.find_column("frame");
  TrackInfo info;
  info.tracker = std::string(columns.has_depth() ? kOpenFace3d : kOpenFace2d) += kOpenFaceVersion;
  PeopleFinder people(info.layout);

  // With several faces, a frame has a row for each.
  std::vector<Face> faces;
  const auto end_frame = [&] {
    people.add_frame(faces);
    std::ranges::for_each(faces, sink);
    faces.clear();
  };
  std::string frame;
  std::vector<double> numbers;
  while (table.next_row()) {
    const double seconds = table.number(columns.time);
    if (seconds < 0 || seconds > kLatestSecond)
      throw table.error("the timestamp is not a time in seconds");
    const Milliseconds time = std::llround(1000 * seconds);
    const std::string last_frame =
        std::exchange(frame, frame_column ? table.text(*frame_column) : "");
    if (info.times.empty() || time > info.times.back()) {
      if (!info.times.empty()) end_frame();
      info.times.push_back(time);
      numbers.push_back(frame_column ? parse_number(frame).value_or(0) : static_cast<double>(time));
    } else if (info.times.back() == 0 && frame != last_frame) {
      throw table.error(fmt::format("two frames have the time 0. {}", kNeedsRate));
    } else if (time < info.times.back() || frame != last_frame) {
      throw table.error(
          "the timestamp does not come after the one before; the rows must be in order of time, "
          "and the times must keep their decimals");
    }
    std::optional<Face> face = read_face(table, columns);
    if (face && faces.size() < kMostFaces && !is_taken(face->box, faces))
      faces.push_back(*std::move(face));
  }
  if (info.times.empty()) throw FileError(file, "has a header but no rows");
  end_frame();
  constexpr double kFastestCamera = 300;
  if (const double rate = Timeline(info.times).rate(); rate > kFastestCamera)
    throw FileError(file, "has {:.0f} frames a second, which no video of a signer has. {}", rate,
                    kNeedsRate);
  info.unread = missing_rows(info.times, numbers, !frame_column);
  people.finish(info);
  return info;
}

}  // namespace facetier
