#pragma once

#include "core/media/mp4_output.h"
#include "core/timeline/excerpt.h"

struct AVFilterGraph;

namespace facetier {

/// Carries a file's sound into an MP4 at its own times: AAC as it is, anything else encoded as
/// AAC. A file without sound adds nothing. Private to core/media.
class SoundCopier {
 public:
  SoundCopier(const std::filesystem::path& source, std::optional<Excerpt> excerpt,
              Mp4Output& output);
  SoundCopier(const SoundCopier&) = delete;
  SoundCopier& operator=(const SoundCopier&) = delete;
  ~SoundCopier();

  /// Keeps pace with the video, so that the MP4 is interleaved without holding either in memory.
  void copy_until(Milliseconds time);

 private:
  void transcode(const AVPacket* packet);
  void build_resampler(const AVFrame& frame);
  void encode_resampled();

  Mp4Output& output_;
  std::optional<Excerpt> excerpt_;
  ffmpeg::InputPtr input_;
  const AVStream* source_ = nullptr;
  const AVStream* target_ = nullptr;
  ffmpeg::CodecPtr decoder_;
  ffmpeg::CodecPtr encoder_;
  AVFilterGraph* resampler_ = nullptr;
  int64_t last_dts_ = AV_NOPTS_VALUE;
  Milliseconds copied_until_ = 0;
};

}  // namespace facetier
