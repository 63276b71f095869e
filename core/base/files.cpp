#include "core/base/files.h"

#include <xxhash.h>

#include <cerrno>
#include <memory>
#include <system_error>
#include <vector>

#include "core/base/error.h"
#include "core/base/partial_files.h"
#include "core/base/platform.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

std::string last_system_error() { return std::generic_category().message(errno); }

std::string hexadecimal(XXH128_hash_t hash) {
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

template <class Consume>
void read_in_pieces(const fs::path& file, Consume consume) {
  std::ifstream stream(file, std::ios::binary);
  std::vector<char> piece(size_t{1} << 18);
  while (stream) {
    stream.read(piece.data(), std::ssize(piece));
    consume(std::string_view(piece.data(), stream.gcount()));
  }
  if (!stream.eof() || stream.bad()) {
    throw FileError(file, "cannot be read ({})", last_system_error());
  }
}

}  // namespace

void require_file(const fs::path& file) {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (status.type() == fs::file_type::not_found) throw FileError(file, "no such file");
  if (error) throw FileError(file, "cannot be read ({})", error.message());
  if (fs::is_directory(status)) throw FileError(file, "is a folder; name one file in it");
  if (!fs::is_regular_file(status)) throw FileError(file, "is not a regular file");
  if (fs::file_size(file) == 0) throw FileError(file, "the file is empty");
  if (!std::ifstream(file)) throw FileError(file, "cannot be read ({})", last_system_error());
}

std::string file_stamp(const fs::path& file) {
  std::error_code missing;
  return fmt::format(
      "{} {}", fs::file_size(file, missing),
      static_cast<std::int64_t>(fs::last_write_time(file, missing).time_since_epoch().count()));
}

std::string read_file(const fs::path& file, std::uintmax_t limit_megabytes) {
  require_file(file);
  if (fs::file_size(file) > limit_megabytes << 20) {
    throw FileError(file, "is larger than the limit of {} MB", limit_megabytes);
  }
  std::string content;
  content.reserve(fs::file_size(file));
  read_in_pieces(file, [&](std::string_view piece) { content += piece; });
  return content;
}

std::string fingerprint(std::string_view content) {
  return hexadecimal(XXH3_128bits(content.data(), content.size()));
}

std::string fingerprint_file(const fs::path& file) {
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  XXH3_128bits_reset(state.get());
  read_in_pieces(file, [&](std::string_view piece) {
    XXH3_128bits_update(state.get(), piece.data(), piece.size());
  });
  return hexadecimal(XXH3_128bits_digest(state.get()));
}

PendingFile::PendingFile(fs::path target)
    : target_(std::move(target)), temporary_(partial_file_for(target_)) {
  std::error_code error;
  if (target_.has_parent_path()) fs::create_directories(target_.parent_path(), error);
  if (error) throw FileError(target_.parent_path(), "cannot be created ({})", error.message());
  stream_.open(temporary_, std::ios::binary);
  if (!stream_) throw FileError(target_, "cannot be written ({})", last_system_error());
  if (fs::is_regular_file(target_, error)) copy_access(target_, temporary_);
}

PendingFile::~PendingFile() {
  stream_.close();
  std::error_code ignored;
  fs::remove(temporary_, ignored);
}

void PendingFile::write(std::string_view bytes) {
  if (!(stream_ << bytes)) {
    throw FileError(target_, "cannot be written ({})", last_system_error());
  }
}

void PendingFile::close() {
  if (stream_.is_open()) stream_.close();
  if (!stream_) throw FileError(target_, "cannot be written ({})", last_system_error());
}

void PendingFile::commit() {
  close();
  std::error_code error;
  fs::rename(temporary_, target_, error);
  if (error) throw FileError(target_, "cannot be written ({})", error.message());
}

void copy_whole_file(const fs::path& from, const fs::path& to) {
  PendingFile pending(to);
  read_in_pieces(from, [&](std::string_view piece) { pending.write(piece); });
  pending.commit();
}

void write_file(const fs::path& file, std::string_view content) {
  PendingFile pending(file);
  pending.write(content);
  pending.commit();
}

}  // namespace facetier
