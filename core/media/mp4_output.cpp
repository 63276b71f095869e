#include "core/media/mp4_output.h"

extern "C" {
#include <libavutil/opt.h>
}

namespace facetier {

Mp4Output::Mp4Output(PendingFile& file) : name_(file.target()) {
  av_log_set_level(AV_LOG_QUIET);
  file.close();
  const std::string url = ffmpeg::file_url(file.temporary());
  check(avformat_alloc_output_context2(&context_, nullptr, "mp4", url.c_str()));
}

Mp4Output::~Mp4Output() {
  avio_closep(&context_->pb);
  avformat_free_context(context_);
}

AVStream& Mp4Output::add_stream(const AVCodecParameters& parameters, AVRational time_base) {
  AVStream& stream = *avformat_new_stream(context_, nullptr);
  check(avcodec_parameters_copy(stream.codecpar, &parameters));
  stream.codecpar->codec_tag = 0;
  stream.time_base = time_base;
  return stream;
}

AVStream& Mp4Output::add_stream(AVCodecContext& encoder) {
  encoder.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  check(avcodec_open2(&encoder, nullptr, nullptr));
  const ffmpeg::Owner<AVCodecParameters, avcodec_parameters_free> parameters(
      avcodec_parameters_alloc());
  check(avcodec_parameters_from_context(parameters.get(), &encoder));
  return add_stream(*parameters, encoder.time_base);
}

void Mp4Output::start(const std::string& comment) {
  if (!comment.empty()) av_dict_set(&context_->metadata, "comment", comment.c_str(), 0);
  av_opt_set(context_->priv_data, "movflags", "+faststart", 0);
  check(avio_open(&context_->pb, context_->url, AVIO_FLAG_WRITE));
  check(avformat_write_header(context_, nullptr));
}

void Mp4Output::write(AVPacket& packet, AVRational time_base, const AVStream& stream) {
  av_packet_rescale_ts(&packet, time_base, stream.time_base);
  packet.stream_index = stream.index;
  check(av_interleaved_write_frame(context_, &packet));
}

void Mp4Output::encode(AVCodecContext& encoder, const AVFrame* frame, const AVStream& stream) {
  check(avcodec_send_frame(&encoder, frame));
  const ffmpeg::PacketPtr packet(av_packet_alloc());
  while (true) {
    const int result = avcodec_receive_packet(&encoder, packet.get());
    if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) return;
    check(result);
    write(*packet, encoder.time_base, stream);
  }
}

void Mp4Output::finish() {
  check(av_write_trailer(context_));
  check(avio_closep(&context_->pb));
}

}  // namespace facetier
