#pragma once

#include "core/base/files.h"
#include "core/media/ffmpeg.h"

namespace facetier {

/// An MP4 being written. Private to core/media.
class Mp4Output {
 public:
  explicit Mp4Output(PendingFile& file);
  Mp4Output(const Mp4Output&) = delete;
  Mp4Output& operator=(const Mp4Output&) = delete;
  ~Mp4Output();

  AVStream& add_stream(const AVCodecParameters& parameters, AVRational time_base);
  /// Opens an encoder that is set up, and gives it a stream.
  AVStream& add_stream(AVCodecContext& encoder);
  void start(const std::string& comment);

  void write(AVPacket& packet, AVRational time_base, const AVStream& stream);
  /// Encodes a frame, or with none drains the encoder, and writes what comes out.
  void encode(AVCodecContext& encoder, const AVFrame* frame, const AVStream& stream);
  void finish();

  int check(int result) const { return ffmpeg::check(result, name_, "cannot be written"); }

 private:
  std::filesystem::path name_;
  AVFormatContext* context_ = nullptr;
};

}  // namespace facetier
