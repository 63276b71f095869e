#include "core/media/png.h"

#include <stdexcept>

#include "core/media/ffmpeg.h"

namespace facetier {

std::string encode_png(const cv::Mat3b& rgb) {
  const ffmpeg::CodecPtr encoder(avcodec_alloc_context3(avcodec_find_encoder(AV_CODEC_ID_PNG)));
  const ffmpeg::FramePtr picture(av_frame_alloc());
  picture->width = encoder->width = rgb.cols;
  picture->height = encoder->height = rgb.rows;
  picture->format = encoder->pix_fmt = AV_PIX_FMT_RGB24;
  picture->data[0] = rgb.data;
  picture->linesize[0] = static_cast<int>(rgb.step);
  encoder->time_base = {1, 1};

  const ffmpeg::PacketPtr packet(av_packet_alloc());
  if (avcodec_open2(encoder.get(), nullptr, nullptr) < 0 ||
      avcodec_send_frame(encoder.get(), picture.get()) < 0 ||
      avcodec_receive_packet(encoder.get(), packet.get()) < 0) {
    throw std::runtime_error("this FFmpeg cannot write PNG");
  }
  return {packet->data, packet->data + packet->size};
}

}  // namespace facetier
