#include "tests/support/synthetic_signer.h"

#include "core/media/crop.h"
#include "core/media/video_writer.h"

namespace facetier {

float during(float time, float start, float end, float ramp) {
  const float share = std::clamp(std::min(time - start, end - time) / ramp + 0.5F, 0.F, 1.F);
  return share * share * (3 - 2 * share);
}

void SyntheticSigner::film(const std::filesystem::path& file, float seconds, const Script& script,
                           int rate) const {
  facetier::film(file, seconds, rate, [&](float time) { return render(script(time)); });
}

void film(const std::filesystem::path& file, float seconds, int rate,
          const std::function<cv::Mat3b(float)>& render) {
  PendingFile pending(file);
  VideoWriter writer(pending, {.time_base = {1, rate}, .quality = 14});
  for (int index = 0; index < cvRound(seconds * static_cast<float>(rate)); ++index) {
    Frame frame = frame_from_rgb(render(static_cast<float>(index) / static_cast<float>(rate)));
    frame.ticks = index;
    writer.write(frame);
  }
  writer.finish();
  pending.commit();
}

}  // namespace facetier
