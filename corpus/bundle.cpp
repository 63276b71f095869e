#include "corpus/bundle.h"

#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "corpus/file_kinds.h"

namespace facetier {
namespace fs = std::filesystem;

std::string Camera::place(size_t index, size_t count) const {
  if (!one_of_several) return fmt::format("S{}", index + 1);
  constexpr size_t kLetters = 26;
  return fmt::format(
      "S{}{}", number,
      std::string(count > 1 ? 1 + index / kLetters : 0, static_cast<char>('a' + index % kLetters)));
}

bool Camera::shows(std::string_view place) const {
  return !one_of_several ||
         place.substr(0, place.find_last_of("0123456789") + 1) == fmt::format("S{}", number);
}

bool Camera::is_called(const std::string& typed) const {
  const fs::path named = utf8_path(typed).lexically_normal();
  const fs::path own = file.empty() ? utf8_path(name) : fs::absolute(file).lexically_normal();
  return !typed.empty() &&
         (folded(utf8(recording_name(own))) == folded(typed) ||
          std::cmp_equal(common_tail(named, own), std::ranges::distance(named.relative_path())));
}

bool Bundle::name_signer(const std::string& who, const std::string& new_name) {
  std::string place = place_of(who);
  if (place.empty() && !who.empty() && !places.contains(folded(who))) {
    const auto camera =
        std::ranges::find_if(linked, [&](const Camera& one) { return one.is_called(who); });
    if (camera == linked.end()) return false;
    if (camera->one_of_several) place = camera->place(0, 1);
  }
  if (place.empty()) names.clear();
  names[place] = new_name;
  places[folded(new_name)] = place;
  return true;
}

std::string Bundle::place_of(const std::string& who) const {
  std::string key = folded(who);
  if (places.contains(key)) return places.at(key);
  if (!key.empty()) key[0] = key[0] == 's' ? 'S' : key[0];
  return is_numbered_signer(key) ? key : "";
}

std::string Bundle::name_at(const std::string& place, bool alone) const {
  if (names.contains(place)) return names.at(place);
  return alone && names.contains("") ? names.at("") : place;
}

std::optional<std::string> Bundle::id_at(const std::string& place) const {
  const auto found = signer_ids.find(signer_ids.contains("") ? "" : place);
  return found == signer_ids.end() ? std::nullopt : std::optional(found->second);
}

void Bundle::require_sound() const {
  if (!fault.empty()) throw FileError(fault);
}

bool is_numbered_signer(std::string_view name) {
  // "S2a" is the first of several in the second video, while "S001" is a corpus's own id.
  if (name.size() == 3 && name[2] >= 'a' && name[2] <= 'z') name.remove_suffix(1);
  return name.size() == 2 && name[0] == 'S' && name[1] >= '1' && name[1] <= '9';
}

size_t common_tail(fs::path one, fs::path other) {
  size_t count = 0;
  for (; one.has_filename() && folded(utf8(one.filename())) == folded(utf8(other.filename()));
       ++count) {
    one = one.parent_path();
    other = other.parent_path();
  }
  return count;
}

}  // namespace facetier
