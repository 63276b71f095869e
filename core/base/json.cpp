#include "core/base/json.h"

#include "core/base/files.h"

namespace facetier {
namespace {

constexpr std::uintmax_t kMostMegabytes = 64;

}  // namespace

Json parse_json(std::string_view text) {
  constexpr int kDeepest = 32;
  return Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& value) {
    if (depth > kDeepest) throw std::runtime_error("nested too deeply");
    // Reading such a number as a count or an index would be undefined.
    if (value.is_number_float() && std::abs(value.get<double>()) > INT32_MAX)
      throw std::runtime_error("a number is too large");
    return true;
  });
}

std::string json_format_of(const std::filesystem::path& file) {
  const std::string text = read_file(file, kMostMegabytes);
  try {
    // Our own files name their format first as a rule, and may be large.
    constexpr std::string_view kOpening = R"({"format":")";
    if (text.starts_with(kOpening))
      return text.substr(kOpening.size(), text.find('"', kOpening.size()) - kOpening.size());
    return parse_json(text).at("format");
  } catch (const std::exception&) {
    return "";
  }
}

std::string JsonFormat::write(Json content) const {
  content["format"] = name;
  content["version"] = version;
  return content.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json JsonFormat::load(const std::filesystem::path& file) const {
  const std::string text = read_file(file, kMostMegabytes);
  Json content;
  try {
    content = parse_json(text);
  } catch (const std::exception& error) {
    throw FileError(file, "is not a {} file ({})", name, error.what());
  }
  if (!content.is_object() || content["format"] != name || !content["version"].is_number()) {
    throw FileError(file, "is not a {} file", name);
  }
  if (content["version"] > version) throw NewerFormat(file);
  return content;
}

}  // namespace facetier
