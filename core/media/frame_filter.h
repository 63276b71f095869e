#pragma once

#include <deque>
#include <filesystem>
#include <tuple>

#include "core/media/ffmpeg.h"

struct AVFilterGraph;
struct AVFilterContext;

namespace facetier {

/// Brings decoded frames to progressive 8-bit planar YUV. Frames that are so already pass
/// untouched. Private to core/media.
class FrameFilter {
 public:
  explicit FrameFilter(std::filesystem::path file) : file_(std::move(file)) {}
  FrameFilter(const FrameFilter&) = delete;
  FrameFilter& operator=(const FrameFilter&) = delete;
  ~FrameFilter();

  void push(ffmpeg::FramePtr frame);
  /// Releases the frames that the deinterlacer holds back.
  void flush();
  /// The next finished frame, or none. It has the pts that it came with.
  ffmpeg::FramePtr pop();

 private:
  void build(const AVFrame& frame);
  void collect();

  std::filesystem::path file_;
  bool deinterlacing_ = false;
  std::tuple<int, int, int, bool> built_for_;
  AVFilterGraph* graph_ = nullptr;
  AVFilterContext* source_ = nullptr;
  AVFilterContext* sink_ = nullptr;
  std::deque<ffmpeg::FramePtr> finished_;
};

}  // namespace facetier
