#include "core/tracking/mesh_model.h"

#include "core/base/installation.h"
#include "core/face/mesh_topology.h"
#include "core/face/streams.h"
#include "core/media/crop.h"
#include "core/tracking/face_detector.h"
#include "core/tracking/face_mesh.h"
#include "core/tracking/hand_cover.h"

namespace facetier {
namespace {

constexpr int kMostPasses = 3;

FaceBox box_around(const Landmarks& landmarks, const Eigen::Matrix2Xf& all_points) {
  const Eigen::Vector3f eye_line =
      landmarks.col(region::eye(kLeft)[0]) - landmarks.col(region::eye(kRight)[0]);
  const Eigen::Rotation2Df turn(std::atan2(eye_line.y(), eye_line.x()));
  const Eigen::Matrix2Xf level = turn.inverse().matrix() * all_points;
  const Eigen::AlignedBox2f bounds(level.rowwise().minCoeff(), level.rowwise().maxCoeff());
  return {
      .centre = turn * bounds.center(), .side = bounds.sizes().maxCoeff(), .angle = turn.angle()};
}

class MeshModel final : public FaceModel {
 public:
  [[nodiscard]] std::string id() const override { return std::string(kMeshTrackerId); }
  [[nodiscard]] StreamLayout streams() const override {
    StreamLayout layout = pixel_streams();
    layout.streams.push_back(stream::kHandCover);
    return layout;
  }

  [[nodiscard]] float sure_confidence() const override { return 0.9995F; }

  [[nodiscard]] std::vector<Detection> detect(const Frame& frame,
                                              const FaceBox& area) const override {
    return detector_.detect(frame, area);
  }

  [[nodiscard]] std::optional<Face> fit(const Frame& frame, const FaceBox& start) const override {
    FaceBox box = start;
    for (int pass = 1;; ++pass) {
      const Transform placement = image_from_crop(box, FaceMesh::kCropMargin, FaceMesh::kCropSide);
      const cv::Mat3b crop = crop_rgb(frame, placement, {FaceMesh::kCropSide, FaceMesh::kCropSide});
      const auto mesh = mesh_.run(crop);
      if (!mesh) return std::nullopt;

      Eigen::Matrix3Xf points = mesh->points;
      points.topRows<2>() = placement * mesh->points.topRows<2>();
      points.row(2) *= placement.linear().col(0).norm();
      Face face;
      face.confidence = mesh->presence;
      face.landmarks = named_landmarks(points);
      face.box = box_around(face.landmarks, points.topRows<2>());
      if (!can_be_followed(face.box, frame)) return std::nullopt;
      if (pass == kMostPasses || is_settled(box, face.box)) {
        face.streams = read_pixel_streams(crop, placement.inverse(), face);
        const cv::Mat1b cover = cover_.find(mesh->cells, box, face.box);
        face.streams.insert(face.streams.end(), cover.begin(), cover.end());
        return face;
      }
      box = face.box;
    }
  }

 private:
  FaceDetector detector_;
  FaceMesh mesh_;
  HandCover cover_{installed_model("hands.json")};
};

}  // namespace

const FaceModel& mesh_model() {
  static const MeshModel model;
  return model;
}

}  // namespace facetier
