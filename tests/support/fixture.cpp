#include "tests/support/fixture.h"

#include <cstdlib>
#include <random>

#include "core/base/files.h"
#include "core/base/installation.h"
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
  const fs::path folder = chosen != nullptr ? fs::path(chosen) : source_file("../shared/data");
  return fs::exists(folder / "signing") ? fs::canonical(folder) : fs::path();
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
  return run(installed_program(), arguments);
}

void InFolder::ffmpeg(const std::string& arguments) {
  const Outcome outcome = run(utf8_path(FFMPEG_PROGRAM), "-v error -nostdin -y " + arguments);
  if (outcome.status != 0) throw std::runtime_error("ffmpeg " + arguments + ": " + outcome.text);
}

std::string InFolder::sample() { return '"' + utf8(sample_clip()) + '"'; }

}  // namespace facetier
