#include "core/media/sound_copier.h"

extern "C" {
#include <libavfilter/avfilter.h>
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
}

#include <fmt/format.h>

#include <array>
#include <span>

namespace facetier {
namespace {

constexpr int kSampleRate = 48'000;
constexpr int kBitRate = 160'000;

}  // namespace

SoundCopier::SoundCopier(const std::filesystem::path& source, std::optional<Excerpt> excerpt,
                         Mp4Output& output)
    : output_(output), excerpt_(std::move(excerpt)), input_(ffmpeg::open_input(source)) {
  const int index = av_find_best_stream(input_.get(), AVMEDIA_TYPE_AUDIO, -1, -1, nullptr, 0);
  if (index < 0) return;
  source_ = input_->streams[index];
  for (AVStream* stream : std::span(input_->streams, input_->nb_streams)) {
    if (stream != source_) stream->discard = AVDISCARD_ALL;
  }
  if (source_->codecpar->codec_id == AV_CODEC_ID_AAC && source_->codecpar->extradata_size > 0) {
    target_ = &output.add_stream(*source_->codecpar, source_->time_base);
    return;
  }
  decoder_ = ffmpeg::open_decoder(*source_, 1, source);
  encoder_.reset(avcodec_alloc_context3(avcodec_find_encoder(AV_CODEC_ID_AAC)));
  encoder_->sample_fmt = AV_SAMPLE_FMT_FLTP;
  encoder_->sample_rate = kSampleRate;
  encoder_->bit_rate = kBitRate;
  encoder_->time_base = {1, kSampleRate};
  av_channel_layout_default(&encoder_->ch_layout, 2);
  target_ = &output.add_stream(*encoder_);
}

SoundCopier::~SoundCopier() { avfilter_graph_free(&resampler_); }

void SoundCopier::copy_until(Milliseconds time) {
  const ffmpeg::PacketPtr packet(av_packet_alloc());
  while (source_ != nullptr && copied_until_ <= time) {
    av_packet_unref(packet.get());
    if ((excerpt_ && copied_until_ >= excerpt_->end()) ||
        av_read_frame(input_.get(), packet.get()) < 0) {
      if (decoder_) transcode(nullptr);
      source_ = nullptr;
      return;
    }
    if (packet->stream_index != source_->index || packet->dts == AV_NOPTS_VALUE) continue;
    packet->dts -= ffmpeg::start_time(*input_, *source_);
    copied_until_ = av_rescale_q(packet->dts, source_->time_base, ffmpeg::kMillisecond);
    const std::optional<Milliseconds> cut = excerpt_ ? excerpt_->cut_before(copied_until_) : 0;
    if (!cut) continue;
    packet->pts = packet->dts -= av_rescale_q(*cut, ffmpeg::kMillisecond, source_->time_base);
    if (packet->dts <= last_dts_) continue;
    last_dts_ = packet->dts;
    if (decoder_) transcode(packet.get());
    else output_.write(*packet, source_->time_base, *target_);
  }
}

void SoundCopier::transcode(const AVPacket* packet) {
  // Damaged sound is left out, and the resampler fills its place with silence.
  avcodec_send_packet(decoder_.get(), packet);
  const ffmpeg::FramePtr frame(av_frame_alloc());
  while (avcodec_receive_frame(decoder_.get(), frame.get()) >= 0) {
    if (resampler_ == nullptr) build_resampler(*frame);
    if (av_buffersrc_add_frame(avfilter_graph_get_filter(resampler_, "abuffer@in"), frame.get()) >=
        0) {
      encode_resampled();
    }
  }
  if (packet != nullptr || resampler_ == nullptr) return;
  output_.check(
      av_buffersrc_add_frame(avfilter_graph_get_filter(resampler_, "abuffer@in"), nullptr));
  encode_resampled();
  output_.encode(*encoder_, nullptr, *target_);
}

void SoundCopier::build_resampler(const AVFrame& frame) {
  std::array<char, 256> layout{};
  av_channel_layout_describe(&frame.ch_layout, layout.data(), layout.size());
  const std::string description = fmt::format(
      "abuffer@in=time_base={}/{}:sample_rate={}:sample_fmt={}:channel_layout='{}',"
      "aresample={}:async=1:osf=fltp:ochl=stereo,asetnsamples={}:p=0,abuffersink@out",
      source_->time_base.num, source_->time_base.den, frame.sample_rate,
      av_get_sample_fmt_name(static_cast<AVSampleFormat>(frame.format)), layout.data(), kSampleRate,
      encoder_->frame_size);
  resampler_ = avfilter_graph_alloc();
  resampler_->nb_threads = 1;
  output_.check(
      avfilter_graph_parse_ptr(resampler_, description.c_str(), nullptr, nullptr, nullptr));
  output_.check(avfilter_graph_config(resampler_, nullptr));
}

void SoundCopier::encode_resampled() {
  AVFilterContext* sink = avfilter_graph_get_filter(resampler_, "abuffersink@out");
  const ffmpeg::FramePtr frame(av_frame_alloc());
  while (av_buffersink_get_frame(sink, frame.get()) >= 0) {
    output_.encode(*encoder_, frame.get(), *target_);
    av_frame_unref(frame.get());
  }
}

}  // namespace facetier
