#include "commands/annotate/task.h"

#include "core/base/json.h"

namespace facetier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tracked, camera, file, source)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SignerSummary, name, share_tracked, share_hidden, face_size,
                                   events, unknown_tiers, hidden, known, advice)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputSummary, input, output_base, error, frames, duration,
                                   reused_tracks, up_to_date, signers, left_out, warnings,
                                   corpus_warnings, notes, files, tracks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PooledProfile, signer, file, recordings, fault, strangers,
                                   example)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Camera, file, name, origin, link, number, one_of_several,
                                   output_base)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Bundle, file, has_eaf, name, output_base, linked, cameras,
                                   signer, chosen, names, places, names_are_ids, signer_ids,
                                   warnings, fault)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Task, bundle, tracks, recipe, summary)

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
