#include "formats/recognizer/protocol.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "formats/eaf/curves.h"
#include "formats/eaf/links.h"

namespace facetier {

RecognizerCall::RecognizerCall(std::string_view text) {
  const std::filesystem::path source = "ELAN's parameters";
  if (text.size() > kLongest) throw FileError(source, "are longer than the limit of 1 MB");
  const xml::Document call = xml::Document::parse(text, source);
  if (call.root().name() != "PARAM") throw FileError(source, "are XML, but not a PARAM list");
  for (const xml::Element& parameter : call.root().children("param"))
    values_[parameter.attribute("name")] = parameter.text();
}

std::string RecognizerCall::text(const std::string& id) const {
  return values_.contains(id) ? std::string(trimmed(values_.at(id))) : "";
}

std::optional<double> RecognizerCall::number(const std::string& id) const {
  const std::optional<double> value = parse_number(text(id));
  if (!value && !text(id).empty()) throw UsageError("{} must be a number, not '{}'", id, text(id));
  return value;
}

bool RecognizerCall::yes(const std::string& id, bool unset) const {
  const std::string answer = text(id);
  if (answer.empty()) return unset;
  if (answer != "yes" && answer != "no")
    throw UsageError("{} must be yes or no, not '{}'", id, answer);
  return answer == "yes";
}

std::filesystem::path RecognizerCall::path(const std::string& id) const {
  // A network share is no local path, but the user chose this one in ELAN's own dialog.
  const std::string local = local_path(text(id));
  return utf8_path(local.empty() ? text(id) : local);
}

std::string recognizer_tiers(std::span<const NamedTier> tiers) {
  const xml::Document document("TIERS");
  for (const NamedTier& tier : tiers) {
    const xml::Element element =
        document.root().append("TIER", {{"columns", elan_word(tier.name)}});
    for (const Event& event : tier.events) {
      // Whole milliseconds: ELAN takes a time with a dot for seconds, and can lose one.
      element
          .append("span", {{"start", std::to_string(event.span.start)},
                           {"end", std::to_string(event.span.end)}})
          .append("v")
          .set_text(event.value);
    }
  }
  return document.text();
}

bool is_recognizer_output(const std::filesystem::path& file) {
  try {
    const std::string root =
        xml::Document::load(file, {.contents_of = {"TIERS", "TIMESERIES"}}).root().name();
    return root == "TIERS" || root == "TIMESERIES";
  } catch (const FileError&) {
    return false;
  }
}

}  // namespace facetier
