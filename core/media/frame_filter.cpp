#include "core/media/frame_filter.h"

extern "C" {
#include <libavfilter/avfilter.h>
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
#include <libavutil/pixdesc.h>
}

#include <fmt/format.h>

namespace facetier {
namespace {

constexpr std::string_view kFailure = "its pictures cannot be converted";

bool is_planar_yuv(const AVFrame& frame) {
  const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
  return format.nb_components >= 3 && (format.flags & AV_PIX_FMT_FLAG_RGB) == 0 &&
         format.comp[0].depth == 8 && format.comp[2].plane == 2 && frame.linesize[0] > 0;
}

}  // namespace

FrameFilter::~FrameFilter() { avfilter_graph_free(&graph_); }

void FrameFilter::push(ffmpeg::FramePtr frame) {
  deinterlacing_ |= (frame->flags & AV_FRAME_FLAG_INTERLACED) != 0;
  if (const std::tuple kind{frame->width, frame->height, frame->format, deinterlacing_};
      kind != built_for_) {
    flush();
    built_for_ = kind;
  }
  if (!deinterlacing_ && is_planar_yuv(*frame)) {
    finished_.push_back(std::move(frame));
    return;
  }
  if (graph_ == nullptr) build(*frame);
  ffmpeg::check(av_buffersrc_add_frame(source_, frame.get()), file_, kFailure);
  collect();
}

void FrameFilter::flush() {
  if (graph_ == nullptr) return;
  ffmpeg::check(av_buffersrc_add_frame(source_, nullptr), file_, kFailure);
  collect();
  avfilter_graph_free(&graph_);
}

ffmpeg::FramePtr FrameFilter::pop() {
  if (finished_.empty()) return nullptr;
  auto frame = std::move(finished_.front());
  finished_.pop_front();
  return frame;
}

void FrameFilter::build(const AVFrame& frame) {
  graph_ = avfilter_graph_alloc();
  graph_->nb_threads = 1;
  const std::string description = fmt::format(
      "buffer@in=video_size={}x{}:pix_fmt={}:time_base=1/1000:colorspace={}:range={},"
      "scale=flags=bilinear+bitexact,format=yuv420p|yuv422p|yuv444p,{}buffersink@out",
      frame.width, frame.height, frame.format, static_cast<int>(frame.colorspace),
      static_cast<int>(frame.color_range),
      deinterlacing_ ? "bwdif=mode=send_frame:deint=interlaced," : "");
  ffmpeg::check(avfilter_graph_parse_ptr(graph_, description.c_str(), nullptr, nullptr, nullptr),
                file_, kFailure);
  ffmpeg::check(avfilter_graph_config(graph_, nullptr), file_, kFailure);
  source_ = avfilter_graph_get_filter(graph_, "buffer@in");
  sink_ = avfilter_graph_get_filter(graph_, "buffersink@out");
}

void FrameFilter::collect() {
  while (true) {
    ffmpeg::FramePtr frame(av_frame_alloc());
    const int result = av_buffersink_get_frame(sink_, frame.get());
    if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) return;
    ffmpeg::check(result, file_, kFailure);
    // The deinterlacer counts time in half ticks.
    frame->pts = av_rescale_q(frame->pts, av_buffersink_get_time_base(sink_), ffmpeg::kMillisecond);
    finished_.push_back(std::move(frame));
  }
}

}  // namespace facetier
