// The least that a command has to do, to set its time against.

#include "bench/bench.h"
#include "core/base/parallel.h"
#include "core/media/crop.h"
#include "core/media/video_reader.h"
#include "core/tracking/face_mesh.h"
#include "core/tracking/face_search.h"
#include "core/tracking/mesh_model.h"
#include "formats/xml/xml.h"

namespace facetier {

void decode_and_mesh(const std::filesystem::path& video) {
  const int threads = thread_count();
  const FaceMesh mesh;
  VideoReader reader(video, threads);
  // The mesh takes the same time on any face, so one crop stands for all.
  const Frame first = read_picture(video);
  const FaceBox box = find_face(mesh_model(), first).value().box;
  const cv::Mat3b crop =
      crop_rgb(first, image_from_crop(box, FaceMesh::kCropMargin, FaceMesh::kCropSide),
               {FaceMesh::kCropSide, FaceMesh::kCropSide});
  run_pipeline<bool>(
      4 * static_cast<size_t>(threads), [&](bool&) { return reader.next().has_value(); },
      {{Flow::kSideBySide, [&](bool& found) { found = mesh.run(crop).has_value(); }}});
}

void parse_alone(const std::filesystem::path& eaf) { xml::Document::load(eaf); }

}  // namespace facetier
