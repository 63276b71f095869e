#pragma once

#include "core/media/ffmpeg.h"
#include "core/media/video_reader.h"

namespace facetier {

/// Opens a camera or a pipe, and reads as little ahead as it can. Nothing in the stream can reach a
/// network. Private to core/media.
ffmpeg::InputPtr open_live(const LiveSource& source);

}  // namespace facetier
