#include "formats/tracks/track_index.h"

#include <algorithm>

#include "core/base/json.h"

namespace facetier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimeSpan, start, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FrameRange, begin, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Stream, name, version, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Likeness, values, doubt)
// NOLINTNEXTLINE(*-avoid-c-arrays, modernize-type-traits): the library's macro
NLOHMANN_JSON_SERIALIZE_ENUM(Role, {{Role::kSigner, "signer"},
                                    {Role::kPasserBy, "passer-by"},
                                    {Role::kPicture, "picture"}})

// NOLINTBEGIN(misc-use-internal-linkage): found by argument-dependent lookup
void to_json(Json& json, const FaceBox& box) { json = {box.centre.x(), box.centre.y(), box.side}; }
void from_json(const Json& json, FaceBox& box) {
  box = {.centre = {json.at(0).get<float>(), json.at(1).get<float>()}, .side = json.at(2)};
}
void to_json(Json& json, const StreamLayout& layout) { json = {{"channels", layout.streams}}; }
void from_json(const Json& json, StreamLayout& layout) {
  json.at("channels").get_to(layout.streams);
}
// NOLINTEND(misc-use-internal-linkage)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Person, role, tracklets, seen, face_count, box,
                                                likeness)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrackInfo, source_fingerprint, tracker, layout, image_width,
                                   image_height, times, unread, warnings, people)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrackIndex, info, offsets)

std::string to_json_text(const TrackIndex& index) { return Json(index).dump(); }

TrackIndex parse_track_index(const std::string& text) {
  constexpr size_t kLargestStream = size_t{1} << 16;
  constexpr Milliseconds kLatest = Milliseconds{1} << 40;
  auto index = parse_json(text).get<TrackIndex>();
  const TrackInfo& info = index.info;
  const auto is_time = [](Milliseconds time) { return time >= 0 && time < kLatest; };
  const bool sound =
      !index.offsets.empty() && std::ranges::is_sorted(index.offsets) &&
      std::ranges::all_of(info.times, is_time) &&
      std::ranges::adjacent_find(info.times, std::greater_equal{}) == info.times.end() &&
      std::ranges::all_of(info.unread,
                          [&](TimeSpan s) { return is_time(s.start) && is_time(s.end); }) &&
      std::ranges::all_of(info.layout.streams,
                          [](const Stream& c) { return c.bytes < kLargestStream; }) &&
      std::ranges::all_of(info.people, [&](const Person& person) {
        return std::ranges::is_sorted(person.tracklets) && person.seen.begin < person.seen.end &&
               person.seen.end <= info.times.size();
      });
  if (!sound) throw std::runtime_error("its index contradicts itself");
  return index;
}

}  // namespace facetier
