#pragma once

#include <deque>

#include "core/tracking/face_model.h"
#include "corpus/analyser.h"
#include "mouthing/footage.h"

namespace facetier {

/// One frame of a stream.
struct Moment {
  Milliseconds time = 0;
  std::optional<Face> face;
  /// The `mouth_picture`, where there is a face.
  cv::Mat1b mouth;
  FaceReading reading;
};

/// Some of a stream's frames as a recording of their own, whose time starts at the first.
class RecentTrack final : public Track, public Footage {
 public:
  RecentTrack(TrackInfo info, std::vector<std::shared_ptr<const Moment>> moments,
              const Measuring& measuring);

  /// In the stream's time.
  [[nodiscard]] Milliseconds origin() const { return moments_[0]->time; }
  [[nodiscard]] const Person& person() const { return info_.people[0]; }

  /// As the analyser would give it, but without the lips' evidence, and measuring no face again.
  [[nodiscard]] Observation observe() const;

  [[nodiscard]] const TrackInfo& info() const override { return info_; }
  [[nodiscard]] size_t block_count() const override { return 1; }
  [[nodiscard]] std::vector<Face> read_block(size_t block) const override;
  [[nodiscard]] Mouths mouths(const TrackInfo& track) const override;
  /// A stream's sound is not read.
  [[nodiscard]] Eigen::MatrixXf cepstra(Milliseconds /*duration*/) const override { return {}; }

 private:
  TrackInfo info_;
  std::vector<std::shared_ptr<const Moment>> moments_;
  Measuring measuring_;
};

/// Follows one face through frames as they come, and remembers the latest.
class LiveTracker {
 public:
  LiveTracker(const Analyser& analyser, Milliseconds memory);

  /// Returns whether the frame shows the face.
  bool add(const Frame& frame);
  /// The frames of this long before the latest, and the latest.
  [[nodiscard]] RecentTrack last(Milliseconds duration) const;

 private:
  [[nodiscard]] std::optional<Face> find(const Frame& frame);

  const FaceModel& model_;
  Milliseconds memory_;
  Extraction extraction_;
  TrackInfo info_;
  Measuring measuring_;
  std::deque<std::shared_ptr<const Moment>> moments_;
  /// Where and when the face was last seen.
  std::optional<FaceBox> box_;
  Milliseconds seen_at_ = 0;
  Milliseconds next_search_ = 0;
};

}  // namespace facetier
