#include "tests/support/synthetic_signer.h"

#include <numbers>
#include <set>

#include "core/media/crop.h"
#include "core/media/video_reader.h"
#include "core/media/video_writer.h"

namespace facetier {

float during(float time, float start, float end, float ramp) {
  const float share = std::clamp(std::min(time - start, end - time) / ramp + 0.5F, 0.F, 1.F);
  return share * share * (3 - 2 * share);
}

float wave(float time, float start, float end, float hertz) {
  return std::sin(2 * std::numbers::pi_v<float> * hertz * (std::clamp(time, start, end) - start));
}

void SyntheticSigner::film(const std::filesystem::path& file, float seconds, const Script& script,
                           int rate) const {
  facetier::film(file, seconds, rate, [&](float time) { return render(script(time)); });
}

namespace {

/// A picture that stands quite still for a second counts as frozen, so above the mouth the light
/// wavers in some frames. That is added without loss, and so leaves all else as it was encoded.
void waver(const std::filesystem::path& file, int rate, const std::set<int>& frames) {
  PendingFile pending(file);
  VideoWriter writer(pending, {.time_base = {1, rate}, .quality = 0});
  {
    VideoReader reader(file);
    for (int index = 0; const std::optional<Frame> read = reader.next(); ++index) {
      Frame frame = clone(*read);
      frame.ticks = index;
      if (frames.contains(index)) frame.planes[0].rowRange(0, frame.planes[0].rows / 2) += 2;
      writer.write(frame);
    }
  }
  writer.finish();
  pending.commit();
}

}  // namespace

void film(const std::filesystem::path& file, float seconds, int rate,
          const std::function<cv::Mat3b(float)>& render) {
  PendingFile pending(file);
  VideoWriter writer(pending, {.time_base = {1, rate}, .quality = 14});
  cv::Mat3b before;
  std::set<int> wavering;
  for (int index = 0, still = 0; index < cvRound(seconds * static_cast<float>(rate)); ++index) {
    const cv::Mat3b picture = render(static_cast<float>(index) / static_cast<float>(rate));
    still = index > 0 && cv::norm(picture, before, cv::NORM_INF) <= 1 ? still + 1 : 0;
    before = picture.clone();
    if (rate > 2 && still % (2 * rate / 3) == rate / 3) wavering.insert({index, index + 2});
    Frame frame = frame_from_rgb(picture);
    frame.ticks = index;
    writer.write(frame);
  }
  writer.finish();
  pending.commit();
  if (!wavering.empty()) waver(file, rate, wavering);
}

}  // namespace facetier
