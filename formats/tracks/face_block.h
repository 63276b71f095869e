#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/face/face.h"

namespace facetier {

/// Quantises faces and arranges their bytes so that they compress well (see docs/formats.md).
std::string pack_faces(std::span<const Face> faces, size_t stream_bytes);

/// Throws std::runtime_error if the bytes are not whole, plausible faces.
std::vector<Face> unpack_faces(std::string_view packed, size_t stream_bytes);

}  // namespace facetier
