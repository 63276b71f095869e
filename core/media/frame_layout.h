#pragma once

#include "core/media/ffmpeg.h"
#include "core/media/frame.h"

namespace facetier {

/// Wraps a planar YUV frame, reading its rotation, pixel shape and colour encoding. Its time is
/// left for the caller to set. Private to core/media.
Frame wrap_frame(ffmpeg::FramePtr decoded, AVRational pixel_aspect);

}  // namespace facetier
