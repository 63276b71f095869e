#include "tests/support/fixture.h"

#include <cstdlib>
#include <random>

#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/media/video_reader.h"
#include "formats/tables/table_reader.h"

namespace facetier {
namespace {

Outcome run(const fs::path& program, const std::string& arguments) {
  const fs::path log = ".log";
  const std::string command = fmt::format("\"{}\" {} > .log 2>&1", utf8(program), arguments);
  // NOLINTNEXTLINE(bugprone-command-processor): the arguments are the tests' own
  const int result = std::system(command.c_str());
#ifdef _WIN32
  Outcome outcome{result};
#else
  Outcome outcome{WIFEXITED(result) ? WEXITSTATUS(result) : -1};
#endif
  if (fs::file_size(log) > 0) outcome.text = read_file(log);
  fs::remove(log);
  return outcome;
}

}  // namespace

fs::path sample_clip() { return utf8_path(SAMPLE_CLIP); }
fs::path source_file(const std::string& name) { return utf8_path(SOURCE_FOLDER) / name; }

fs::path evaluation_data() {
  const char* chosen = std::getenv("FACETIER_DATA");
  return chosen != nullptr && fs::exists(fs::path(chosen) / "signing") ? fs::canonical(chosen)
                                                                       : fs::path();
}

Results::Results(const fs::path& base, const std::string& signer) {
  for (TableReader table(with_suffix(base, ".signals.csv"), {"time_ms", "signer"});
       table.next_row();) {
    if (table.text(1) != signer) continue;
    times.push_back(std::llround(table.number(0)));
    for (size_t i = 2; i < table.header().size(); ++i) {
      signals[table.key(i)].push_back(
          static_cast<float>(table.optional_number(i).value_or(kUnknown)));
    }
  }
  for (TableReader table(with_suffix(base, ".events.csv"), {"signer", "tier"}); table.next_row();) {
    if (table.text(0) != signer) continue;
    Event event{{std::llround(table.number(2)), std::llround(table.number(3))},
                table.text(4),
                static_cast<float>(table.optional_number(5).value_or(kUnknown))};
    for (size_t i = 6; i < table.header().size(); ++i) {
      if (const auto number = table.optional_number(i))
        event.measures.emplace_back(table.key(i), *number);
    }
    tiers[table.text(1)].events.push_back(event);
  }
}

std::vector<Event> Results::events(const std::string& tier, const std::string& value) const {
  std::vector<Event> found = tiers.contains(tier) ? tiers.at(tier).events : std::vector<Event>{};
  std::erase_if(found, [&](const Event& event) { return event.value != value; });
  return found;
}

std::string Results::value(const std::string& tier, Milliseconds time) const {
  const Event* event = tiers.contains(tier) ? tiers.at(tier).at(time) : nullptr;
  return event != nullptr ? event->value : "";
}

Series Results::during(const std::string& signal, TimeSpan span) const {
  Series values;
  for (size_t i = 0; i < times.size(); ++i) {
    if (span.contains(times[i])) values.push_back(signals.at(signal)[i]);
  }
  return values;
}

std::vector<Milliseconds> frame_times(const fs::path& video) {
  std::vector<Milliseconds> times;
  for (VideoReader reader(video); const auto frame = reader.next();) times.push_back(frame->time);
  return times;
}

void write_labels(const fs::path& file, const fs::path& video, const std::string& tier,
                  const std::vector<Event>& events) {
  std::string slots;
  std::string annotations;
  for (size_t i = 0; i < events.size(); ++i) {
    slots += fmt::format(
        R"(<TIME_SLOT TIME_SLOT_ID="s{0}" TIME_VALUE="{1}"/><TIME_SLOT TIME_SLOT_ID="e{0}" TIME_VALUE="{2}"/>)",
        i, events[i].span.start, events[i].span.end);
    annotations += fmt::format(
        R"(<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{0}" TIME_SLOT_REF1="s{0}" TIME_SLOT_REF2="e{0}">)"
        "<ANNOTATION_VALUE>{1}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>",
        i, events[i].value);
  }
  write_file(
      file,
      fmt::format(
          R"(<ANNOTATION_DOCUMENT><HEADER><MEDIA_DESCRIPTOR MEDIA_URL="file:///C:/gone/{}"/></HEADER>)"
          R"(<TIME_ORDER>{}</TIME_ORDER><TIER TIER_ID="{}">{}</TIER></ANNOTATION_DOCUMENT>)",
          utf8(video), slots, tier, annotations));
}

double measure_of(const Event& event, const std::string& id) {
  return std::map(event.measures.begin(), event.measures.end()).at(id);
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

void InFolder::SetUp() {
  before_ = fs::current_path();
  folder_ = fs::temp_directory_path() /
            utf8_path(fmt::format("facetier λέξη {:x}", std::random_device{}()));
  fs::create_directories(folder_);
  fs::current_path(folder_);
}

void InFolder::TearDown() {
  fs::current_path(before_);
  fs::remove_all(folder_);
}

Outcome InFolder::facetier(const std::string& arguments) {
  Outcome outcome = run(installed_program(), arguments);
  // Any other status is a crash, or a sanitizer's.
  EXPECT_THAT(outcome.status, testing::AnyOf(0, 1, 2)) << arguments << '\n' << outcome.text;
  return outcome;
}

std::string InFolder::succeed(const std::string& arguments) {
  const Outcome outcome = facetier(arguments);
  EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.text;
  return outcome.text;
}

void InFolder::ffmpeg(const std::string& arguments) {
  const Outcome outcome = run(utf8_path(FFMPEG_PROGRAM), "-v error -nostdin -y " + arguments);
  if (outcome.status != 0) throw std::runtime_error("ffmpeg " + arguments + ": " + outcome.text);
}

std::string InFolder::sample() { return '"' + utf8(sample_clip()) + '"'; }

}  // namespace facetier
