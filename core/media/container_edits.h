#pragma once

#include "core/media/ffmpeg.h"

namespace facetier {

/// An MP4 that was trimmed without encoding may start in the middle of a frame. FFmpeg then drops
/// that frame and moves all others forward, out of step with the sound. This is how far, in the
/// stream's units, given its first packet.
int64_t lead_after_trim(const std::filesystem::path& file, const AVFormatContext& input,
                        const AVPacket& first);

/// Cuts off the edges that the container says are not to be shown.
void apply_container_cropping(const AVStream& stream, AVFrame& frame);

}  // namespace facetier
