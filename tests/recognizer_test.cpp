#include <fmt/ranges.h>

#include <sstream>

#include "commands/elan/install.h"
#include "commands/elan/recognize.h"
#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/base/paths.h"
#include "core/base/text.h"
#include "core/media/video_reader.h"
#include "formats/xml/xml.h"
#include "tests/support/fixture.h"

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#endif

namespace facetier {
namespace {

using testing::Contains;
using testing::ElementsAre;

class Recognizer : public InFolder {};

TEST_F(Recognizer, FindsEachElanAndRemovesOnlyItsOwnFiles) {
  EXPECT_THAT(error_of([] { find_elan_extensions(std::array{fs::path(".")}); }),
              HasSubstr("--dir"));
  for (const char* folder :
       {"ELAN_7.0.app/Contents/app/extensions", "elan-6.9/lib/app/extensions", "other/extensions"})
    fs::create_directories(folder);
  const std::vector<fs::path> found =
      find_elan_extensions(std::array{fs::path("."), fs::path("missing"), fs::path()});
  ASSERT_EQ(found.size(), 2);

  for (const fs::path& extensions : found)
    install_recognizer(extensions, "C:/100% mine/facetier.exe");
  EXPECT_THAT(read_file(found[0] / "facetier/facetier.bat"),
              HasSubstr(R"("C:\100%% mine\facetier.exe" elan recognize)"));
  write_file(found[1] / "facetier/help.html", "my notes");
  EXPECT_THAT(error_of([&] { install_recognizer(found[1], "x"); }), HasSubstr("help.html"));
  for (const fs::path& extensions : found) uninstall_recognizer(extensions);
  EXPECT_TRUE(fs::is_empty(found[0]));
  EXPECT_EQ(read_file(found[1] / "facetier/help.html"), "my notes");
  EXPECT_FALSE(fs::exists(found[1] / "facetier/facetier.cmdi"));
}

TEST_F(Recognizer, AnswersParametersThatAreNoXmlWithAFailure) {
  std::istringstream parameters("<PARAM><param");
  std::ostringstream report;
  EXPECT_FALSE(recognize(parameters, report));
  EXPECT_THAT(report.str(), testing::AllOf(HasSubstr("not well-formed"),
                                           testing::EndsWith("\nRESULT: FAILED.\n")));
}

#ifndef _WIN32

/// Starts a recognizer as ELAN's LocalRecognizer does: from the .cmdi alone, and with no shell.
class Host {
 public:
  /// `values` are what the user changed in the panel.
  explicit Host(std::map<std::string, std::string> values) {
    const xml::Document cmdi = xml::Document::load("extensions/facetier/facetier.cmdi");
    const xml::Document call("PARAM");
    call.root()
        .append("param", {{"name", "InvocationContext"}})
        .set_text("facetier 2026-03-01 14:05:09+0100");
    std::string command;
    for (const xml::Element& element :
         cmdi.root().child("Components")->child("RECOGNIZER")->children()) {
      if (element.name() == "recognizer") command = element.attribute("runLinux");
      if (element.name() == "recognizer" || element.name() == "documentation") continue;
      const std::string id = element.text();
      // ELAN drops a parameter without these.
      EXPECT_NE(element.attribute("info"), "") << id;
      std::string value = values.contains(id) ? values[id] : element.attribute("default");
      values.erase(id);
      if (element.name() == "numparam") {
        EXPECT_LT(parse_number(element.attribute("min")).value(),
                  parse_number(element.attribute("max")).value());
        value = fmt::format("{:#}", std::stof(value));
      }
      if (element.name() == "output" && value.empty() && element.attribute("optional") == "false") {
        value = utf8(outputs[element.attribute("type")] = fs::absolute("Q&A é_" + id + "123.xml"));
        write_file(utf8_path(value), "");
      }
      call.root().append("param", {{"name", id}}).set_text(value);
    }
    EXPECT_THAT(values, testing::IsEmpty());
    start(command, call.text());
  }

  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host() { end(); }

  /// Empty at the end of the stream.
  std::string line() {
    std::string text;
    for (char letter = 0; read(from_child_, &letter, 1) == 1 && letter != '\n';) text += letter;
    return text;
  }

  /// All that is printed, which must end in the result.
  std::string report(const std::string& result) {
    std::vector<std::string> lines;
    for (std::string text; !(text = line()).empty();) {
      if (text.starts_with("PROGRESS: ")) {
        EXPECT_LT(parse_number(text.substr(10)).value(), 1);
      }
      lines.push_back(text);
    }
    std::string all = fmt::to_string(fmt::join(lines, "\n"));
    EXPECT_EQ(
        std::ranges::count_if(lines, [](const auto& text) { return text.starts_with("RESULT"); }),
        1)
        << all;
    EXPECT_THAT(all, testing::EndsWith("RESULT: " + result + "."));
    return all;
  }

  void cancel() const { kill(child_, SIGTERM); }

  /// Closes the pipe, and gives the signal that ended the program; 0 if none did.
  int end() {
    int status = 0;
    if (child_ == 0) return 0;
    close(from_child_);
    waitpid(std::exchange(child_, 0), &status, 0);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  }

  /// By type.
  std::map<std::string, fs::path> outputs;

 private:
  void start(std::string command, const std::string& parameters) {
    const std::array<char*, 2> arguments{command.data()};
    // The program must need nothing from its environment, but the sanitizers have their settings
    // there.
    std::vector<std::string> settings{"XDG_CACHE_HOME=" + utf8(fs::absolute("cache"))};
    for (const char* name : {"ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"}) {
      if (const char* value = std::getenv(name))
        settings.push_back(fmt::format("{}={}", name, value));
    }
    std::vector<char*> environment(settings.size() + 1);
    std::ranges::transform(settings, environment.begin(),
                           [](std::string& one) { return one.data(); });
    std::array<int, 2> in{};
    std::array<int, 2> out{};
    ASSERT_EQ(pipe(in.data()) + pipe(out.data()), 0);
    child_ = fork();
    if (child_ == 0) {
      dup2(in[0], STDIN_FILENO);
      dup2(out[1], STDOUT_FILENO);
      dup2(out[1], STDERR_FILENO);
      for (const int handle : {in[0], in[1], out[0], out[1]}) close(handle);
      if (chdir("extensions/facetier") == 0)
        execve(command.c_str(), arguments.data(), environment.data());
      _exit(1);
    }
    EXPECT_EQ(write(in[1], parameters.data(), parameters.size()), std::ssize(parameters));
    for (const int handle : {in[0], in[1], out[1]}) close(handle);
    from_child_ = out[0];
  }

  pid_t child_ = 0;
  int from_child_ = -1;
};

class InElan : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    fs::create_directory("extensions");
    ASSERT_EQ(facetier("elan install --dir extensions").status, 0);
    fs::copy_file(sample_clip(), utf8_path("Q&A é.mp4"));
    video = utf8(fs::absolute(utf8_path("Q&A é.mp4")));
  }

  /// The start of each annotation of a value, by tier.
  static std::map<std::string, std::vector<Milliseconds>> starts(const fs::path& file,
                                                                 const std::string& value) {
    std::map<std::string, std::vector<Milliseconds>> found;
    const xml::Document tiers = xml::Document::load(file);
    for (const xml::Element& tier : tiers.root().children("TIER")) {
      auto& times = found[tier.attribute("columns")];
      for (const xml::Element& span : tier.children("span")) {
        EXPECT_EQ((span.attribute("start") + span.attribute("end")).find_first_of(".-"),
                  std::string::npos);
        if (span.child("v")->text() == value) times.push_back(std::stoll(span.attribute("start")));
      }
    }
    return found;
  }

  std::string video;
};

TEST_F(InElan, ReturnsTiersAndCurvesInAnnotationTime) {
  // The launcher must quote the program's path.
  fs::create_symlink(installed_program(), "it's $HOME");
  install_recognizer("extensions", fs::absolute("it's $HOME"));
  Host plain({{"video", video}, {"amplified", utf8(fs::absolute("big.mp4"))}});
  EXPECT_THAT(plain.report("DONE"), HasSubstr("PROGRESS: "));
  const std::vector<Milliseconds> blinks = starts(plain.outputs["tier"], "blink")["eyes@S1"];
  ASSERT_EQ(blinks.size(), 2);
  EXPECT_TRUE(has_own_mark("big.mp4"));

  write_file("names.toml", "[tiers]\neyes = 'Eye lids'\n");
  Host shifted({{"video", "//" + video},
                {"offset_ms", "1000"},
                {"brows", "no"},
                {"head_pose.yaw", "20.5"},
                {"settings", utf8(fs::absolute("names.toml"))}});
  EXPECT_THAT(shifted.report("DONE"), HasSubstr("tracks reused"));
  auto tiers = starts(shifted.outputs["tier"], "blink");
  EXPECT_THAT(tiers["Eye_lids@S1"], ElementsAre(blinks[0] - 1000, blinks[1] - 1000));
  EXPECT_FALSE(tiers.contains("brows@S1"));
  const xml::Document curves = xml::Document::load(shifted.outputs["timeseries"]);
  EXPECT_THAT(curves.root().attribute("columns"), testing::StartsWith("yaw@S1 pitch@S1"));
  EXPECT_EQ(curves.root().children("i").at(0).attribute("t"), "1");
}

TEST_F(InElan, ExplainsAFailureAndOverwritesNobodysFile) {
  EXPECT_THAT(Host({{"video", "/gone\nRESULT: DONE.\n.mp4"}}).report("FAILED"),
              HasSubstr("no such file"));
  write_file("story.eaf", "<ANNOTATION_DOCUMENT/>");
  EXPECT_THAT(Host({{"video", video}, {"tiers", utf8(fs::absolute("story.eaf"))}}).report("FAILED"),
              HasSubstr("not overwritten"));
  EXPECT_EQ(read_file("story.eaf"), "<ANNOTATION_DOCUMENT/>");
}

TEST_F(InElan, StopsOnCancelAndWhenNobodyListens) {
  ffmpeg(fmt::format("-stream_loop 200 -i {} -an -c copy long.mp4", sample()));
  for (const int expected : {SIGTERM, SIGPIPE}) {
    Host host({{"video", utf8(fs::absolute("long.mp4"))}});
    ASSERT_THAT(host.line(), testing::StartsWith("PROGRESS: "));
    if (expected == SIGTERM) host.cancel();
    // With SIGPIPE ignored, the program ends by itself.
    EXPECT_THAT((std::array{expected, expected == SIGPIPE ? 0 : expected}), Contains(host.end()));
    EXPECT_TRUE(fs::is_empty(host.outputs["tier"]));
  }
}

#endif

}  // namespace
}  // namespace facetier
