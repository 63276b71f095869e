#include "core/media/video_reader.h"

#include <algorithm>
#include <span>

#include "core/base/error.h"
#include "core/media/container_edits.h"
#include "core/media/frame_filter.h"
#include "core/media/frame_layout.h"
#include "core/media/live_input.h"
#include "core/media/packet_skipper.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

using ffmpeg::kMillisecond;

/// A file that ends this much before its declared duration was cut short.
constexpr Milliseconds kTruncationSlack = 500;
/// Timestamps that fall back further than this belong to another recording joined on.
constexpr Milliseconds kClockRestart = 500;
constexpr Milliseconds kLongestVideo = Milliseconds{100} * 3'600'000;
constexpr int kMostFaultsInARow = 10'000;
constexpr size_t kMostWarnings = 20;

AVStream& video_stream(const AVFormatContext& input, const fs::path& file) {
  AVStream* best = nullptr;
  bool has_sound = false;
  const auto rank = [](const AVStream& stream) {
    return std::pair(stream.disposition & AV_DISPOSITION_DEFAULT,
                     int64_t{stream.codecpar->width} * stream.codecpar->height);
  };
  for (AVStream* stream : std::span(input.streams, input.nb_streams)) {
    has_sound |= stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO;
    const bool moving = stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
                        (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) == 0;
    if (moving && (best == nullptr || rank(*stream) > rank(*best))) best = stream;
  }
  if (best == nullptr) throw FileError(file, "has {}no video", has_sound ? "sound but " : "");
  return *best;
}

/// Small pictures decode far faster than they are tracked, and threads would only add cost.
int decoder_threads(const AVStream& stream, int limit) {
  const bool large = int64_t{stream.codecpar->width} * stream.codecpar->height > 1'000'000;
  return std::clamp(large ? limit : limit / 3, 1, 8);
}

bool has_own_mark(const AVFormatContext& input) {
  const AVDictionaryEntry* comment = av_dict_get(input.metadata, "comment", nullptr, 0);
  return comment != nullptr && std::string_view(comment->value).starts_with("facetier ");
}

}  // namespace

class VideoReader::Decoding {
 public:
  Decoding(const fs::path& file, ffmpeg::InputPtr input, int threads)
      : file_(file),
        input_(std::move(input)),
        stream_(video_stream(*input_, file)),
        decoder_(ffmpeg::open_decoder(stream_, decoder_threads(stream_, threads), file)),
        filter_(file),
        origin_(ffmpeg::start_time(*input_, stream_)),
        file_size_(avio_size(input_->pb)) {}

  std::optional<Frame> next() {
    while (true) {
      if (ffmpeg::FramePtr filtered = filter_.pop()) {
        const int64_t ticks = filtered->pts;
        const AVRational aspect =
            av_guess_sample_aspect_ratio(input_.get(), &stream_, filtered.get());
        Frame frame = wrap_frame(std::move(filtered), aspect);
        frame.ticks = ticks;
        frame.time = delivered_ = std::max(milliseconds(ticks), delivered_ + 1);
        return frame;
      }
      if (finished_) return std::nullopt;
      decode();
    }
  }

  void skip_until(Milliseconds time) {
    // The deinterlacer needs the frame before, and a key frame may be shown after others that need
    // it.
    constexpr Milliseconds kRunUp = 1000;
    if (time > delivered_ + kRunUp && (last_ticks_ >= 0 || !has_late_frames()))
      skipper_.skip_until(origin_ + av_rescale_q(time - kRunUp, kMillisecond, stream_.time_base));
  }

  [[nodiscard]] double progress() const {
    if (finished_) return 1;
    if (file_size_ <= 0) return 0;
    return std::min(static_cast<double>(read_to_) / static_cast<double>(file_size_), 1.0);
  }

  [[nodiscard]] TimeBase time_base() const {
    return {stream_.time_base.num, stream_.time_base.den};
  }

  void require_original() const {
    if (has_own_mark(*input_)) throw own_video_error(file_);
  }

  std::vector<TimeSpan> unread;
  std::vector<std::string> warnings;

 private:
  /// Rounded up, so that a player that goes to a frame's time shows that frame.
  [[nodiscard]] Milliseconds milliseconds(int64_t ticks) const {
    return av_rescale_q_rnd(ticks, stream_.time_base, kMillisecond, AV_ROUND_UP);
  }

  /// An AVI stores only when a frame is decoded. With B-frames, each comes out some frames later.
  [[nodiscard]] bool has_late_frames() const {
    return std::string_view(input_->iformat->name) == "avi" && stream_.codecpar->video_delay > 0;
  }

  void warn(std::string warning) {
    if (warnings.size() < kMostWarnings) warnings.push_back(std::move(warning));
    else warnings.back() = "further damaged stretches were skipped";
  }

  void note_fault() {
    damaged_ = true;
    if (++faults_in_a_row_ > kMostFaultsInARow) {
      throw FileError(file_, "cannot be decoded after {}", clock_time(sound_until_));
    }
  }

  void decode() {
    ffmpeg::FramePtr frame(av_frame_alloc());
    const int result = avcodec_receive_frame(decoder_.get(), frame.get());
    if (result == AVERROR(EAGAIN)) feed_decoder();
    else if (result == AVERROR_EOF) finish();
    else if (result < 0) note_fault();
    else accept(std::move(frame));
  }

  void feed_decoder() {
    if (const ffmpeg::PacketPtr ready = skipper_.pop()) {
      if (avcodec_send_packet(decoder_.get(), ready.get()) < 0) note_fault();
      return;
    }
    ffmpeg::PacketPtr packet(av_packet_alloc());
    const int result = av_read_frame(input_.get(), packet.get());
    if (input_->pb != nullptr && input_->pb->error != AVERROR_EOF) {
      ffmpeg::check(input_->pb->error, file_, "reading failed");
    }
    if (result < 0) {
      const bool at_end = result == AVERROR_EOF || (input_->pb != nullptr && avio_feof(input_->pb));
      if (at_end && skipper_.release()) return;
      if (at_end) avcodec_send_packet(decoder_.get(), nullptr);
      else if (result == AVERROR_INVALIDDATA || result == AVERROR(EAGAIN)) note_fault();
      else ffmpeg::check(result, file_, "reading failed");
      return;
    }
    read_to_ = std::max(read_to_, packet->pos);
    if (const int64_t stamp = std::max(packet->pts, packet->dts); stamp != AV_NOPTS_VALUE) {
      const AVStream& stream = *input_->streams[packet->stream_index];
      const int64_t end = stamp + packet->duration - ffmpeg::start_time(*input_, stream);
      packets_until_ = std::max(packets_until_, av_rescale_q(end, stream.time_base, kMillisecond));
    }
    if (packet->stream_index != stream_.index || packet->size == 0) return;
    if (!first_stamp_) {
      first_stamp_ = packet->dts;
      origin_ -= lead_after_trim(file_, *input_, *packet);
    }
    if (skipper_.push(std::move(packet))) avcodec_flush_buffers(decoder_.get());
  }

  [[nodiscard]] int64_t duration_ticks(const AVFrame& frame) const {
    if (frame.duration > 0) return frame.duration;
    const AVRational rate = stream_.r_frame_rate.num > 0 ? stream_.r_frame_rate : AVRational{25, 1};
    return std::max<int64_t>(av_rescale_q(1, av_inv_q(rate), stream_.time_base), 1);
  }

  /// Ticks since the container's start, ascending strictly.
  int64_t ticks_of(const AVFrame& frame) {
    if (frame.best_effort_timestamp == AV_NOPTS_VALUE) return expected_ticks_;
    const int64_t ticks = av_sat_sub64(frame.best_effort_timestamp, origin_);
    if (ticks > last_ticks_) return ticks;
    if (milliseconds(last_ticks_) - milliseconds(ticks) < kClockRestart) return last_ticks_ + 1;
    origin_ -= expected_ticks_ - ticks;
    warn(fmt::format("the timestamps start again at {}; later times are counted on from there",
                     clock_time(milliseconds(expected_ticks_))));
    return expected_ticks_;
  }

  void accept(ffmpeg::FramePtr frame) {
    faults_in_a_row_ = 0;
    if (last_ticks_ < 0 && has_late_frames() && !damaged_ &&
        frame->best_effort_timestamp != AV_NOPTS_VALUE &&
        first_stamp_.value_or(AV_NOPTS_VALUE) != AV_NOPTS_VALUE)
      origin_ += frame->best_effort_timestamp - first_stamp_.value_or(0);
    const int64_t ticks = last_ticks_ = ticks_of(*frame);
    if (milliseconds(ticks) > kLongestVideo) {
      throw FileError(file_, "its timestamps run past the limit of 100 hours");
    }
    expected_ticks_ = av_sat_add64(ticks, duration_ticks(*frame));

    const bool faulty =
        frame->decode_error_flags != 0 || (frame->flags & AV_FRAME_FLAG_CORRUPT) != 0;
    const bool stands_alone =
        (frame->flags & AV_FRAME_FLAG_KEY) != 0 || frame->pict_type == AV_PICTURE_TYPE_I;
    damaged_ |= faulty;
    if (damaged_ && (faulty || !stands_alone)) return;
    if (std::exchange(damaged_, false)) leave_unread(milliseconds(ticks), "damaged video");

    sound_until_ = milliseconds(expected_ticks_);
    frame->pts = ticks;
    apply_container_cropping(stream_, *frame);
    filter_.push(std::move(frame));
  }

  void leave_unread(Milliseconds end, std::string_view cause) {
    if (end <= sound_until_) return;
    unread.push_back({sound_until_, end});
    warn(fmt::format("{}: {} to {} could not be read", cause, clock_time(sound_until_),
                     clock_time(end)));
  }

  /// How long the container says that it is, or 0 if that is only an estimate.
  [[nodiscard]] Milliseconds declared_duration() const {
    if (input_->duration_estimation_method != AVFMT_DURATION_FROM_STREAM) return 0;
    const std::string_view format = input_->iformat->name;
    // FFmpeg shortens a cut AVI's duration to fit, but its header still has the number of ticks.
    if (format == "avi") return milliseconds(stream_.nb_frames);
    if (stream_.duration > 0 && format != "asf") return milliseconds(stream_.duration);
    // The others give the time of the end, which includes the start time.
    return (input_->duration - std::max<int64_t>(input_->start_time, 0)) / 1000;
  }

  void finish() {
    finished_ = true;
    filter_.flush();
    if (last_ticks_ < 0 || sound_until_ == 0) {
      throw FileError(file_, "has no frame that can be decoded; it may be truncated or damaged");
    }
    const Milliseconds declared = std::min(declared_duration(), kLongestVideo);
    if (declared > std::max(packets_until_, sound_until_) + kTruncationSlack) {
      leave_unread(declared, "the file is truncated");
    } else if (damaged_) {
      leave_unread(std::clamp(packets_until_, sound_until_ + 1, kLongestVideo + 1),
                   "damaged or truncated video");
    }
  }

  fs::path file_;
  ffmpeg::InputPtr input_;
  AVStream& stream_;
  ffmpeg::CodecPtr decoder_;
  PacketSkipper skipper_;
  FrameFilter filter_;

  int64_t origin_;
  std::optional<int64_t> first_stamp_;
  int64_t last_ticks_ = -1;
  int64_t expected_ticks_ = 0;
  Milliseconds delivered_ = -1;
  Milliseconds sound_until_ = 0;
  Milliseconds packets_until_ = 0;

  int64_t file_size_;
  int64_t read_to_ = 0;
  int faults_in_a_row_ = 0;
  bool damaged_ = false;
  bool finished_ = false;
};

VideoReader::VideoReader(const fs::path& file, int threads)
    : decoding_(std::make_unique<Decoding>(file, ffmpeg::open_input(file), threads)) {}
// Each further thread would hold back a frame.
VideoReader::VideoReader(const LiveSource& source)
    : decoding_(std::make_unique<Decoding>(utf8_path(source.title()), open_live(source), 1)) {}
VideoReader::~VideoReader() = default;

std::optional<Frame> VideoReader::next() { return decoding_->next(); }
void VideoReader::skip_until(Milliseconds time) { decoding_->skip_until(time); }
double VideoReader::progress() const { return decoding_->progress(); }
TimeBase VideoReader::time_base() const { return decoding_->time_base(); }
void VideoReader::require_original() const { decoding_->require_original(); }

const std::vector<TimeSpan>& VideoReader::unread() const { return decoding_->unread; }
const std::vector<std::string>& VideoReader::warnings() const { return decoding_->warnings; }

bool has_own_mark(const fs::path& file) { return has_own_mark(*ffmpeg::open_container(file)); }

FileError own_video_error(const fs::path& file) {
  return {file,
          "was amplified or drawn on by facetier, so it is never analysed; name the original"};
}

Frame read_picture(const fs::path& file) {
  std::optional<Frame> frame = VideoReader(file).next();
  if (!frame) throw FileError(file, "holds no picture");
  return *std::move(frame);
}

}  // namespace facetier
