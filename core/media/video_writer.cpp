#include "core/media/video_writer.h"

extern "C" {
#include <libavutil/opt.h>
}

#include <limits>

#include "core/base/error.h"
#include "core/media/sound_copier.h"

namespace facetier {

class VideoWriter::Encoding {
 public:
  Encoding(PendingFile& file, VideoWriterOptions options)
      : options_(std::move(options)), output_(file) {
    const AVCodec* codec = avcodec_find_encoder_by_name("libx264");
    if (codec == nullptr) throw FileError(file.target(), "this FFmpeg was built without x264");
    encoder_.reset(avcodec_alloc_context3(codec));
  }

  /// A frame is encoded when the next arrives, which gives it its duration.
  void write(Frame frame) {
    if (options_.excerpt) {
      frame.ticks -= av_rescale_q(options_.excerpt->cut_before(frame.time).value(),
                                  ffmpeg::kMillisecond, time_base());
      frame.ticks = std::max<int64_t>(frame.ticks, held_ ? held_->ticks / options_.slow + 1 : 0);
    }
    frame.ticks *= options_.slow;
    if (held_) {
      duration_ = frame.ticks - held_->ticks;
      encode(*held_);
    }
    held_ = std::move(frame);
  }

  void finish() {
    if (held_) encode(*held_);
    if (stream_ == nullptr) output_.check(AVERROR(ENODATA));
    output_.encode(*encoder_, nullptr, *stream_);
    if (sound_) sound_->copy_until(std::numeric_limits<Milliseconds>::max());
    output_.finish();
  }

 private:
  [[nodiscard]] AVRational time_base() const {
    return {options_.time_base.numerator, options_.time_base.denominator};
  }

  void start(const Frame& frame) {
    encoder_->width = frame.planes[0].cols;
    encoder_->height = frame.planes[0].rows;
    encoder_->pix_fmt = AV_PIX_FMT_YUV420P;
    encoder_->sample_aspect_ratio = {1, 1};
    encoder_->time_base = time_base();
    // Only a hint for x264's choice of level; the ticks set the times.
    const double rate = 1 / (av_q2d(encoder_->time_base) * static_cast<double>(duration_));
    encoder_->framerate = av_d2q(std::clamp(rate, 1.0, 120.0), 1001);
    encoder_->colorspace = static_cast<AVColorSpace>(frame.colour.matrix);
    encoder_->color_primaries = static_cast<AVColorPrimaries>(frame.colour.primaries);
    encoder_->color_trc = static_cast<AVColorTransferCharacteristic>(frame.colour.transfer);
    encoder_->color_range = frame.colour.full_range ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    encoder_->thread_count = options_.threads;
    // Annotators step back and forth by frames, which is quick only near a key frame.
    encoder_->gop_size = 25;
    encoder_->max_b_frames = 0;
    encoder_->flags |= AV_CODEC_FLAG_FRAME_DURATION;
    av_opt_set(encoder_->priv_data, "preset", "veryfast", 0);
    if (options_.hurried)
      av_opt_set(encoder_->priv_data, "x264-params", "subme=1:me=dia:partitions=i8x8,i4x4", 0);
    av_opt_set_double(encoder_->priv_data, "crf", options_.quality, 0);
    stream_ = &output_.add_stream(*encoder_);
    if (!options_.sound_from.empty())
      sound_.emplace(options_.sound_from, options_.excerpt, output_);
    output_.start(options_.comment);
  }

  void encode(const Frame& frame) {
    if (stream_ == nullptr) start(frame);
    const ffmpeg::FramePtr picture(av_frame_alloc());
    picture->format = encoder_->pix_fmt;
    picture->width = encoder_->width;
    picture->height = encoder_->height;
    picture->pts = frame.ticks;
    picture->duration = duration_;
    for (int i = 0; i < 3; ++i) {
      picture->data[i] = frame.planes[i].data;
      picture->linesize[i] = static_cast<int>(frame.planes[i].step);
    }
    output_.encode(*encoder_, picture.get(), *stream_);
    if (sound_) sound_->copy_until(frame.time);
  }

  VideoWriterOptions options_;
  Mp4Output output_;
  ffmpeg::CodecPtr encoder_;
  const AVStream* stream_ = nullptr;
  std::optional<SoundCopier> sound_;
  std::optional<Frame> held_;
  /// That of the frame before stands for the last frame's. A player would drop an only frame of
  /// none.
  int64_t duration_ = std::max<int64_t>(av_rescale_q(1, {1, 25}, time_base()), 1);
};

VideoWriter::VideoWriter(PendingFile& file, VideoWriterOptions options)
    : encoding_(std::make_unique<Encoding>(file, std::move(options))) {}
VideoWriter::~VideoWriter() = default;

void VideoWriter::write(const Frame& frame) { encoding_->write(frame); }
void VideoWriter::finish() { encoding_->finish(); }

}  // namespace facetier
