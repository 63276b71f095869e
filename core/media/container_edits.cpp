#include "core/media/container_edits.h"

#include <array>
#include <cstring>

namespace facetier {

int64_t lead_after_trim(const std::filesystem::path& file, const AVFormatContext& input,
                        const AVPacket& first) {
  if (!ffmpeg::is_mp4(input) || (first.flags & AV_PKT_FLAG_DISCARD) == 0 ||
      first.pts == AV_NOPTS_VALUE)
    return 0;
  // Read in this way, the times are exact, though the frames before the trim are not dropped.
  const ffmpeg::InputPtr plain = ffmpeg::open_container(file, "advanced_editlist", "0");
  const ffmpeg::PacketPtr packet(av_packet_alloc());
  for (; av_read_frame(plain.get(), packet.get()) >= 0; av_packet_unref(packet.get())) {
    if (packet->stream_index != first.stream_index || packet->pos < first.pos) continue;
    const int64_t lead = av_sat_sub64(packet->pts, first.pts);
    return packet->pos == first.pos && lead > 0 && lead < 2 * first.duration ? lead : 0;
  }
  return 0;
}

void apply_container_cropping(const AVStream& stream, AVFrame& frame) {
  const AVPacketSideData* side =
      av_packet_side_data_get(stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data,
                              AV_PKT_DATA_FRAME_CROPPING);
  std::array<uint32_t, 4> edges{};
  if (side == nullptr || side->size < sizeof edges) return;
  std::memcpy(edges.data(), side->data, sizeof edges);
  frame.crop_top = edges[0];
  frame.crop_bottom = edges[1];
  frame.crop_left = edges[2];
  frame.crop_right = edges[3];
  // A crop that leaves nothing is refused, and the picture then stays whole.
  av_frame_apply_cropping(&frame, AV_FRAME_CROP_UNALIGNED);
  frame.crop_top = frame.crop_bottom = frame.crop_left = frame.crop_right = 0;
}

}  // namespace facetier
