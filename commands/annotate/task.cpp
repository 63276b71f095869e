#include "commands/annotate/task.h"

#include "core/base/json.h"

namespace facetier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Input, file, output_base)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Source, path, fingerprint)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SavedTrack, camera, file, source)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SignerSummary, name, share_tracked, share_hidden, face_size,
                                   events, unknown_tiers, hidden)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputSummary, input, output_base, error, frames, duration,
                                   reused_tracks, up_to_date, signers, left_out, warnings,
                                   kept_tiers, notes, files, tracks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PooledProfile, signer, file, recordings, fault)

void to_json(Json& json, const Camera& camera) {
  json = {camera.input, camera.origin, camera.number, camera.one_of_several,
          camera.link ? Json(*camera.link) : Json()};
}

void from_json(const Json& json, Camera& camera) {
  camera = {json.at(0), json.at(1), json.at(2), json.at(3)};
  if (!json.at(4).is_null()) camera.link = json.at(4).get<size_t>();
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Document, file, has_eaf, output_base, cameras, signers, warnings,
                                   fault)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Task, document, tracks, recipe, summary)

// Unlike JSON, CBOR carries NaN, and a file name that is not UTF-8.
template <class Value>
std::string pack(const Value& value) {
  std::string bytes;
  Json::to_cbor(value, bytes);
  return bytes;
}

template <class Value>
Value unpack(std::string_view bytes) {
  return Json::from_cbor(bytes).get<Value>();
}

template std::string pack(const Task&);
template Task unpack(std::string_view);
template std::string pack(const PooledProfile&);
template PooledProfile unpack(std::string_view);

}  // namespace facetier
