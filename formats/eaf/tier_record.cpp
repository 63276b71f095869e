#include "formats/eaf/tier_record.h"

#include <algorithm>

#include "core/base/json.h"

namespace facetier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TierRecord::Word, value, meaning, entry)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TierRecord, kind, place, video, source, origin, words, annotator,
                                   setup)

namespace {

constexpr std::string_view kVersion = "2:";
constexpr float kConfidenceSteps = 1000;

TimeSpan span_at(const Json& numbers, size_t first) {
  constexpr Milliseconds kLatest = 1'000'000'000'000;
  const TimeSpan span{numbers.at(first), numbers.at(first + 1)};
  if (span.start < -kLatest || span.end > kLatest || span.end < span.start)
    throw std::out_of_range("a time");
  return span;
}

}  // namespace

std::optional<TierRecord> TierRecord::parse(std::string_view text) {
  if (!text.starts_with(kVersion)) return std::nullopt;
  try {
    const Json json = parse_json(text.substr(kVersion.size()));
    auto record = json.get<TierRecord>();
    const Json& events = json.at("proposed");
    for (size_t i = 0; i < events.size(); i += 4) {
      const Word& word = record.words.at(events.at(i + 2));
      const float steps = events.at(i + 3);
      record.history.proposed.push_back(
          {.span = span_at(events, i),
           .value = word.value,
           .confidence = steps < 0 ? kUnknown : std::min(steps / kConfidenceSteps, 1.F),
           .meaning = word.meaning});
    }
    for (size_t i = 0; i < json.at("checked").size(); i += 2)
      record.history.checked.push_back(span_at(json.at("checked"), i));
    record.origin = span_at(Json{record.origin, record.origin}, 0).start;
    return record;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::string TierRecord::text() const {
  std::vector<Word> all = words;
  std::vector<std::int64_t> events;
  for (const Event& event : history.proposed) {
    auto word = std::ranges::find(all, event.value, &Word::value);
    if (word == all.end()) word = all.insert(word, {event.value, event.label()});
    const std::int64_t steps =
        is_known(event.confidence) ? std::llround(double{kConfidenceSteps} * event.confidence) : -1;
    events.insert(events.end(), {event.span.start, event.span.end, word - all.begin(), steps});
  }
  std::vector<Milliseconds> checked;
  for (const TimeSpan span : history.checked) checked.insert(checked.end(), {span.start, span.end});
  Json json = *this;
  json.update({{"words", all}, {"proposed", events}, {"checked", checked}});
  return std::string(kVersion) + json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace facetier
