#include "core/media/live_input.h"

extern "C" {
#include <libavdevice/avdevice.h>
}

#include <algorithm>
#include <span>

#include "core/base/error.h"
#include "core/base/platform.h"

namespace facetier {
namespace {

/// Empty if the driver lists none.
std::string first_camera(const AVInputFormat& driver) {
  AVDeviceInfoList* listed = nullptr;
  avdevice_list_input_sources(&driver, nullptr, nullptr, &listed);
  const ffmpeg::Owner<AVDeviceInfoList, avdevice_free_list_devices> devices(listed);
  if (!devices) return "";
  for (const AVDeviceInfo* device : std::span(devices->devices, devices->nb_devices)) {
    if (std::ranges::count(std::span(device->media_types, device->nb_media_types),
                           AVMEDIA_TYPE_VIDEO) > 0) {
      return device->device_name;
    }
  }
  return "";
}

std::string camera_address(const AVInputFormat& driver, const std::string& name) {
  const std::string_view system = camera_driver();
  if (system == "avfoundation") return (name.empty() ? "default" : name) + ":none";
  if (system == "dshow") return "video=" + (name.empty() ? first_camera(driver) : name);
  const bool numbered = name.find_first_not_of("0123456789") == std::string::npos;
  return numbered ? "/dev/video" + (name.empty() ? "0" : name) : name;
}

}  // namespace

ffmpeg::InputPtr open_live(const LiveSource& source) {
  ffmpeg::silence();
  const std::filesystem::path title = utf8_path(source.title());
  const bool is_camera = source.kind == LiveSource::Kind::kCamera;
  const bool is_named = source.kind == LiveSource::Kind::kPipe;
  const AVInputFormat* driver = nullptr;
  std::string address = is_named ? ffmpeg::file_url(title) : "pipe:0";
  if (is_camera) {
    avdevice_register_all();
    driver = av_find_input_format(camera_driver());
    if (driver == nullptr)
      throw FileError(title, "this FFmpeg was built without {}", camera_driver());
    address = camera_address(*driver, source.name);
  }

  AVDictionary* options = nullptr;
  av_dict_set(&options, "protocol_whitelist", is_named ? "file" : "pipe", 0);
  av_dict_set(&options, "pattern_type", "none", 0);
  av_dict_set(&options, "analyzeduration", "100000", 0);
  av_dict_set(&options, "fpsprobesize", "0", 0);
  // This driver's own default, 29.97, is one that few cameras accept.
  if (is_camera && std::string_view(camera_driver()) == "avfoundation")
    av_dict_set(&options, "framerate", "30", 0);
  AVFormatContext* opened = nullptr;
  const int result = avformat_open_input(&opened, address.c_str(), driver, &options);
  av_dict_free(&options);
  ffmpeg::InputPtr input(opened);
  const std::string_view failure =
      is_camera ? "cannot be opened"
                : "gives no video in a format that streams, such as Matroska, NUT or MPEG-TS";
  ffmpeg::check(result, title, failure);
  ffmpeg::check(avformat_find_stream_info(input.get(), nullptr), title, failure);
  return input;
}

}  // namespace facetier
