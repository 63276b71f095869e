#include "formats/tracks/track_file.h"

#include <zstd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>

#include "core/base/error.h"
#include "formats/tracks/face_block.h"

namespace facetier {
namespace {

constexpr std::string_view kMagic = "facetier tracks\n";
constexpr uint64_t kVersion = 1;
constexpr size_t kHeaderBytes = kMagic.size() + sizeof kVersion;
constexpr size_t kBlockFaces = 128;
constexpr size_t kLargestUnpacked = size_t{256} << 20;

std::string number_bytes(uint64_t number) {
  const auto bytes = std::bit_cast<std::array<char, sizeof number>>(number);
  return {bytes.begin(), bytes.end()};
}

uint64_t number_from(const std::string& bytes) {
  uint64_t number = 0;
  std::memcpy(&number, bytes.data(), sizeof number);
  return number;
}

std::optional<uint64_t> version_of(const std::filesystem::path& file) {
  std::string header(kHeaderBytes, '\0');
  if (!std::ifstream(file, std::ios::binary).read(header.data(), kHeaderBytes) ||
      !header.starts_with(kMagic))
    return std::nullopt;
  return number_from(header.substr(kMagic.size()));
}

size_t checked(size_t result) {
  if (ZSTD_isError(result) != 0) throw std::runtime_error(ZSTD_getErrorName(result));
  return result;
}

std::string compress(std::string_view bytes) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  packed.resize(checked(
      ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size())));
  return packed;
}

std::string decompress(std::string_view packed) {
  const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > kLargestUnpacked) throw std::runtime_error("a block has no valid size");
  std::string bytes(size, '\0');
  checked(ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()));
  return bytes;
}

template <class Read>
auto blaming(const std::filesystem::path& file, Read read) {
  try {
    return read();
  } catch (const std::exception& error) {
    throw FileError(file, "is a damaged tracks file ({})", error.what());
  }
}

}  // namespace

TrackWriter::TrackWriter(PendingFile& file) : file_(file), offsets_{kHeaderBytes} {
  file_.write(kMagic);
  file_.write(number_bytes(kVersion));
}

void TrackWriter::add(const Face& face) {
  if (block_.size() >= kBlockFaces && block_.back().frame != face.frame) write_block();
  block_.push_back(face);
}

void TrackWriter::write_block() {
  const std::string packed = compress(pack_faces(block_, block_.front().streams.size()));
  file_.write(packed);
  offsets_.push_back(offsets_.back() + packed.size());
  block_.clear();
}

void TrackWriter::finish(TrackInfo info) {
  if (!block_.empty()) write_block();
  file_.write(compress(to_json_text({std::move(info), offsets_})));
  file_.write(number_bytes(offsets_.back()));
  file_.close();
}

bool is_tracks_file(const std::filesystem::path& file) { return version_of(file).has_value(); }

TrackFile::TrackFile(std::filesystem::path file) : file_(std::move(file)) {
  require_file(file_);
  size_ = std::filesystem::file_size(file_);
  const std::optional<uint64_t> version = version_of(file_);
  if (!version) throw FileError(file_, "is not a tracks file");
  if (*version > kVersion) throw NewerFormat(file_);
  index_ = blaming(file_, [&] {
    const uint64_t trailer = size_ - sizeof(uint64_t);
    return parse_track_index(
        decompress(read_bytes(number_from(read_bytes(trailer, size_)), trailer)));
  });
}

std::string TrackFile::read_bytes(uint64_t from, uint64_t to) const {
  if (from > to || to > size_) throw std::runtime_error("it is cut short");
  std::string bytes(to - from, '\0');
  std::ifstream stream(whole_path_, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(from));
  if (!stream.read(bytes.data(), std::ssize(bytes))) throw std::runtime_error("reading failed");
  return bytes;
}

std::vector<Face> TrackFile::read_block(size_t block) const {
  return blaming(file_, [&] {
    auto faces =
        unpack_faces(decompress(read_bytes(index_.offsets[block], index_.offsets[block + 1])),
                     info().layout.bytes());
    if (!std::ranges::is_sorted(faces, {}, &Face::frame) ||
        faces.back().frame >= info().times.size()) {
      throw std::runtime_error("a face belongs to no frame");
    }
    return faces;
  });
}

}  // namespace facetier
