#include "core/media/sound_reader.h"

extern "C" {
#include <libswresample/swresample.h>
}

#include "core/media/ffmpeg.h"

namespace facetier {
namespace {

/// Brings frames of any layout to one channel of floats.
class Mixer {
 public:
  explicit Mixer(int rate) : rate_(rate) {}

  /// None if the frame cannot be converted.
  ffmpeg::FramePtr mix(AVFrame& frame) {
    if (frame.ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
      av_channel_layout_default(&frame.ch_layout, frame.ch_layout.nb_channels);
    ffmpeg::FramePtr mixed(av_frame_alloc());
    av_channel_layout_default(&mixed->ch_layout, 1);
    mixed->sample_rate = rate_;
    mixed->format = AV_SAMPLE_FMT_FLT;
    if (swr_convert_frame(context_.get(), mixed.get(), &frame) >= 0) return mixed;
    // The layout has changed, and the next frame sets it up anew.
    swr_close(context_.get());
    return nullptr;
  }

 private:
  int rate_;
  ffmpeg::Owner<SwrContext, swr_free> context_{swr_alloc()};
};

}  // namespace

void read_sound(const std::filesystem::path& file, int rate, const SoundSink& sink) {
  const ffmpeg::InputPtr input = ffmpeg::open_input(file);
  const AVCodec* codec = nullptr;
  const int index = av_find_best_stream(input.get(), AVMEDIA_TYPE_AUDIO, -1, -1, &codec, 0);
  if (index < 0) return;
  for (AVStream* other : std::span(input->streams, input->nb_streams)) {
    if (other->index != index) other->discard = AVDISCARD_ALL;
  }
  const AVStream& stream = *input->streams[index];
  const ffmpeg::CodecPtr decoder = ffmpeg::open_decoder(stream, 1, file);
  const int64_t origin = ffmpeg::start_time(*input, stream);

  Mixer mixer(rate);
  const ffmpeg::PacketPtr packet(av_packet_alloc());
  const ffmpeg::FramePtr frame(av_frame_alloc());
  int64_t position = 0;
  for (bool more = true; more; av_packet_unref(packet.get())) {
    more = av_read_frame(input.get(), packet.get()) >= 0;
    if (more && packet->stream_index != index) continue;
    avcodec_send_packet(decoder.get(), more ? packet.get() : nullptr);
    while (avcodec_receive_frame(decoder.get(), frame.get()) >= 0) {
      if (frame->best_effort_timestamp != AV_NOPTS_VALUE) {
        const int64_t stamped = av_rescale_q(av_sat_sub64(frame->best_effort_timestamp, origin),
                                             stream.time_base, {1, rate});
        // Timestamps are rounded, so counting samples is the better guide within 10 ms.
        if (stamped < position - rate / 100 || stamped > position + rate / 100) position = stamped;
      }
      const ffmpeg::FramePtr mixed = mixer.mix(*frame);
      if (!mixed) continue;
      const std::span samples(reinterpret_cast<const float*>(mixed->data[0]), mixed->nb_samples);
      if (!sink(position, samples)) return;
      position = av_sat_add64(position, mixed->nb_samples);
    }
  }
}

}  // namespace facetier
