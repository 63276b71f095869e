#include "core/face/mesh_topology.h"

#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/base/installation.h"

namespace facetier {
namespace {

// clang-format off
constexpr std::array<int, kLandmarkCount> kMeshPoints{
    70, 63, 105, 66, 107, 46, 53, 52, 65, 55,                                        // right brow
    300, 293, 334, 296, 336, 276, 283, 282, 295, 285,                                // left brow
    33, 7, 163, 144, 145, 153, 154, 155, 133, 173, 157, 158, 159, 160, 161, 246,     // right eye
    263, 249, 390, 373, 374, 380, 381, 382, 362, 398, 384, 385, 386, 387, 388, 466,  // left eye
    468, 469, 470, 471, 472, 473, 474, 475, 476, 477,                                // irises
    61, 146, 91, 181, 84, 17, 314, 405, 321, 375,                                    // outer lips
    291, 409, 270, 269, 267, 0, 37, 39, 40, 185,
    78, 95, 88, 178, 87, 14, 317, 402, 318, 324,                                     // inner lips
    308, 415, 310, 311, 312, 13, 82, 81, 80, 191,
    168, 197, 5, 4, 98, 97, 2, 326, 327,                                             // nose
    127, 234, 93, 132, 172, 136, 149, 148, 152, 377, 378, 365, 397, 361, 323, 454, 356,  // jaw
    10, 67, 297, 54, 284, 21, 251, 143, 372, 117, 346, 123, 352, 121, 350, 6};       // skull
// clang-format on

MeshTopology load_topology() {
  const auto json = nlohmann::json::parse(read_file(installed_model("face_mesh.json")));
  MeshTopology topology;
  for (const auto& part : json.at("regions")) {
    topology.parts.push_back({part.at("points"), part.at("axis")});
  }
  topology.reference.setZero(3, MeshTopology::kPoints);
  int column = 0;
  for (const auto& point : json.at("reference_face")) {
    topology.reference.col(column++) << point.at(0), point.at(1), point.at(2);
  }
  return topology;
}

Landmarks make_reference_face() {
  Landmarks face =
      Eigen::Vector3f(1, -1, -1).asDiagonal() * named_landmarks(mesh_topology().reference);
  const Eigen::Vector3f right = face.col(region::eye(kRight)[0]);
  const Eigen::Vector3f left = face.col(region::eye(kLeft)[0]);
  face = (face.colwise() - (right + left) / 2) / (left - right).norm();
  for (const Side side : {kRight, kLeft}) {
    const Eigen::Vector3f centre = points_of(face, region::eye(side)).rowwise().mean();
    face.middleCols(region::iris(side).first, region::iris(side).count).colwise() = centre;
  }
  return face;
}

}  // namespace

const MeshTopology& mesh_topology() {
  static const MeshTopology topology = load_topology();
  return topology;
}

Landmarks named_landmarks(const Eigen::Matrix3Xf& mesh) {
  return mesh(Eigen::placeholders::all, kMeshPoints);
}

const Landmarks& reference_face() {
  static const Landmarks face = make_reference_face();
  return face;
}

}  // namespace facetier
