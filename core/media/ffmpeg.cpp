#include "core/media/ffmpeg.h"

#include <array>

#include "core/base/error.h"
#include "core/base/files.h"

namespace facetier::ffmpeg {
namespace {

/// Twice the area of 8K. A header that claims more is refused before memory is taken for it.
constexpr int64_t kMostPixels = int64_t{8192} * 8192;

/// A sound file of another kind must not be called damaged.
std::string_view no_video(const std::filesystem::path& file) {
  return av_guess_format(nullptr, utf8(file).c_str(), nullptr) != nullptr
             ? "is not a video, or is truncated or damaged"
             : "is not a video, an EAF or an OpenFace table";
}

}  // namespace

std::string describe(int error) {
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(error, text.data(), text.size());
  return text.data();
}

int check(int result, const std::filesystem::path& file, std::string_view failure) {
  if (result < 0) throw FileError(file, "{} ({})", failure, describe(result));
  return result;
}

std::string file_url(const std::filesystem::path& file) { return "file:" + utf8(file); }

void silence() {
  static const bool silenced = (av_log_set_level(AV_LOG_QUIET), true);
  static_cast<void>(silenced);
}

InputPtr open_container(const std::filesystem::path& file, const char* option, const char* value) {
  require_file(file);
  silence();
  AVDictionary* options = nullptr;
  av_dict_set(&options, "protocol_whitelist", "file", 0);
  av_dict_set(&options, "pattern_type", "none", 0);
  if (option != nullptr) av_dict_set(&options, option, value, 0);
  AVFormatContext* opened = nullptr;
  const int result = avformat_open_input(&opened, file_url(file).c_str(), nullptr, &options);
  av_dict_free(&options);
  InputPtr input(opened);
  check(result, file, no_video(file));
  return input;
}

InputPtr open_input(const std::filesystem::path& file) {
  InputPtr input = open_container(file);
  check(avformat_find_stream_info(input.get(), nullptr), file, no_video(file));
  return input;
}

CodecPtr open_decoder(const AVStream& stream, int threads, const std::filesystem::path& file) {
  const AVCodec* codec = avcodec_find_decoder(stream.codecpar->codec_id);
  if (codec == nullptr) {
    throw FileError(file, "FFmpeg cannot decode its codec ({})",
                    avcodec_get_name(stream.codecpar->codec_id));
  }
  if (int64_t{stream.codecpar->width} * stream.codecpar->height > kMostPixels) {
    throw FileError(file, "its pictures are larger than the limit of 8192 x 8192");
  }
  CodecPtr decoder(avcodec_alloc_context3(codec));
  check(avcodec_parameters_to_context(decoder.get(), stream.codecpar), file, "cannot be decoded");
  decoder->pkt_timebase = stream.time_base;
  decoder->thread_count = threads;
  decoder->thread_type = FF_THREAD_FRAME;
  decoder->max_pixels = kMostPixels;
  check(avcodec_open2(decoder.get(), codec, nullptr), file, "cannot be decoded");
  return decoder;
}

bool is_mp4(const AVFormatContext& input) {
  return std::string_view(input.iformat->name).starts_with("mov,");
}

int64_t start_time(const AVFormatContext& input, const AVStream& stream) {
  // FFmpeg's start time is that of the first frame, but an MP4's clock runs from 0 whenever that
  // comes. A far later one was copied from a broadcast's clock.
  constexpr int64_t kLatestStart = int64_t{60} * AV_TIME_BASE;
  if (input.start_time == AV_NOPTS_VALUE ||
      (is_mp4(input) && input.start_time > 0 && input.start_time < kLatestStart))
    return 0;
  return av_rescale_q(input.start_time, AVRational{1, AV_TIME_BASE}, stream.time_base);
}

}  // namespace facetier::ffmpeg
