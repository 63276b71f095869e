// How much of the signing clips is tracked, and what the speed and landmark benchmarks need.

#include <fmt/ranges.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "app/run/tracks.h"
#include "bench/bench.h"
#include "core/base/paths.h"
#include "core/media/crop.h"
#include "core/media/video_reader.h"
#include "core/tracking/face_mesh.h"
#include "core/tracking/face_search.h"
#include "core/tracking/mesh_model.h"
#include "formats/tracks/track_file.h"

namespace facetier {

void report_tracking(const Bench& bench) {
  const std::vector<Input> inputs =
      find_inputs(std::vector{bench.data / "signing"}, bench.work / "annotated/signing");
  std::vector<TrackInfo> tracks(inputs.size());
  run_jobs(input_sizes(inputs), ignore_progress, [&](const JobContext& job) {
    tracks[job.index] = track_input(inputs[job.index], bench.analyser.tracker(), job).track->info();
  });
  size_t single = 0;
  size_t frames = 0;
  size_t faces = 0;
  for (const TrackInfo& track : tracks) {
    const std::vector<Signer> signers = signers_of(track);
    single += signers.size() == 1 ? 1 : 0;
    frames += track.times.size();
    faces += signers.front().person.face_count;
  }
  fmt::print("{} of {} clips have one signer, tracked in {} of {} frames ({:.2f}%)\n", single,
             tracks.size(), faces, frames, 100.0 * faces / frames);
}

void run_floor(const std::filesystem::path& video) {
  const int threads = tbb::this_task_arena::max_concurrency();
  const FaceMesh mesh;
  VideoReader reader(video, threads);
  // The mesh takes the same time on any face, so one crop stands for all.
  const Frame first = read_picture(video);
  const FaceBox box = find_face(mesh_model(), first).value().box;
  const cv::Mat3b crop =
      crop_rgb(first, image_from_crop(box, FaceMesh::kCropMargin, FaceMesh::kCropSide),
               {FaceMesh::kCropSide, FaceMesh::kCropSide});
  const auto decode = [&](tbb::flow_control& control) {
    if (!reader.next()) control.stop();
    return 0;
  };
  tbb::parallel_pipeline(4 * static_cast<size_t>(threads),
                         tbb::make_filter<void, int>(tbb::filter_mode::serial_in_order, decode) &
                             tbb::make_filter<int, void>(tbb::filter_mode::parallel,
                                                         [&](int) { mesh.run(crop).value(); }));
}

void print_landmarks(const std::filesystem::path& tracks) {
  const TrackFile track(tracks);
  for (size_t block = 0; block < track.block_count(); ++block) {
    for (const Face& face : track.read_block(block)) {
      const Eigen::Matrix2Xf flat = face.landmarks.topRows<2>();
      fmt::print("{} {:.2f}\n", face.frame, fmt::join(std::span(flat.data(), flat.size()), " "));
    }
  }
}

}  // namespace facetier
