#pragma once

// Private to core/media: ownership and errors for FFmpeg's objects.

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace facetier::ffmpeg {

template <auto kFree>
struct Freer {
  template <class Object>
  void operator()(Object* object) const {
    kFree(&object);
  }
};

template <class Object, auto kFree>
using Owner = std::unique_ptr<Object, Freer<kFree>>;

using FramePtr = Owner<AVFrame, av_frame_free>;
using PacketPtr = Owner<AVPacket, av_packet_free>;
using CodecPtr = Owner<AVCodecContext, avcodec_free_context>;
using InputPtr = Owner<AVFormatContext, avformat_close_input>;

inline constexpr AVRational kMillisecond{1, 1000};

std::string describe(int error);

/// Throws a FileError if `result` is one of FFmpeg's error codes.
int check(int result, const std::filesystem::path& file, std::string_view failure);

/// A name that FFmpeg cannot take for another protocol's address.
std::string file_url(const std::filesystem::path& file);

/// Keeps FFmpeg from printing: faults are reported through our own errors and warnings.
void silence();

/// Opens a local file. Neither it nor a playlist inside it can reach any other protocol.
InputPtr open_container(const std::filesystem::path& file, const char* option = nullptr,
                        const char* value = nullptr);
/// The same, and decodes as much as it takes to know the streams.
InputPtr open_input(const std::filesystem::path& file);

CodecPtr open_decoder(const AVStream& stream, int threads, const std::filesystem::path& file);

bool is_mp4(const AVFormatContext& input);

/// Where a player's clock starts, in a stream's own units.
int64_t start_time(const AVFormatContext& input, const AVStream& stream);

}  // namespace facetier::ffmpeg
