#include "formats/recognizer/description.h"

#include <fmt/format.h>

#include "core/base/installation.h"
#include "core/base/paths.h"
#include "formats/escape.h"
#include "formats/xml/xml.h"

namespace facetier {
namespace {

constexpr std::string_view kName = "facetier: head and face";
constexpr double kLatestOffset = 7'200'000;

/// The parameters in ELAN's panel.
struct Panel {
  xml::Element root;

  void add(std::string_view kind, std::string_view id, std::string_view info, bool basic,
           xml::Attributes attributes) const {
    const xml::Element element = root.append(kind, attributes);
    element.set_attribute("level", basic ? "basic" : "advanced");
    element.set_attribute("info", as_markup(info));
    element.set_text(id);
  }

  void choice(std::string_view id, std::string_view info, std::string_view choices) const {
    add("textparam", id, info, true,
        {{"convoc", choices}, {"default", choices.substr(0, choices.find(' '))}});
  }

  void number(const ParameterInfo& parameter, bool basic) const {
    // The slider's steps are as fine as the decimals of its ends.
    const bool whole = parameter.unit == "ms";
    const auto end = [&](double value) { return fmt::format("{:.{}f}", value, whole ? 0 : 3); };
    add("numparam", parameter.id,
        parameter.description + (parameter.unit.empty() ? "" : " (" + parameter.unit + ")"), basic,
        {{"type", whole ? "int" : "float"},
         {"min", end(parameter.lowest)},
         {"max", end(parameter.highest)},
         {"default", fmt::to_string(parameter.default_value)}});
  }
};

std::string cmdi(const AnnotatorSet& annotators) {
  using namespace recognizer;
  const xml::Document document("CMD");
  const xml::Element root = document.root();
  root.set_attribute("CMDVersion", "1.1");
  root.set_attribute("xmlns", "http://www.clarin.eu/cmd/");
  root.append("Header");
  root.append("Resources");
  const Panel panel{root.append("Components").append("RECOGNIZER")};
  // ELAN splits a command at white space, so the program's path is kept in the launchers.
  panel.root
      .append("recognizer", {{"recognizerType", "local"},
                             {"info", kName},
                             {"runLinux", "./facetier.sh"},
                             {"runMac", "./facetier.sh"},
                             {"runWin", "cmd.exe /c facetier.bat"}})
      .set_text("facetier");
  panel.root.append("documentation").set_text("help.html");

  panel.add("input", kVideo, "The video", true, {{"type", "video"}, {"optional", "false"}});
  panel.number({kOffset, "ms", "The video's offset, as in Edit, Linked Files", 0, 0, kLatestOffset},
               true);
  panel.choice(kSigner, "The signer, counted from the picture's left",
               fmt::format("{} S1 S2 S3 S4", kAllSigners));
  panel.choice(kMirrored, "The video is a mirror image, as from a phone's front camera", "no yes");
  panel.add("input", kSettings, "A settings file (TOML)", false,
            {{"type", "auxiliary"}, {"optional", "true"}});
  for (const AnnotatorSet::Entry& entry : annotators.entries()) {
    const AnnotatorInfo& info = entry.annotator->info();
    if (!info.tiers.empty()) panel.choice(info.id, info.id + ": " + info.description, "yes no");
    for (ParameterInfo parameter : info.parameters) {
      parameter.id = info.id + '.' + parameter.id;
      parameter.description = info.id + ": " + parameter.description;
      panel.number(parameter, false);
    }
  }
  // ELAN never loads an output of the type `multitier`.
  panel.add("output", kTiers, "The tiers", true, {{"type", "tier"}, {"optional", "false"}});
  panel.add("output", kCurves, "The curves", true, {{"type", "timeseries"}, {"optional", "false"}});
  panel.add("output", kAmplified,
            "Optional: an .mp4 for the video with its mouth movements exaggerated", true,
            {{"type", "auxiliary"}, {"optional", "true"}});
  return document.text();
}

std::string help_page(const AnnotatorSet& annotators) {
  std::string page = fmt::format(R"(<html>
<head><meta http-equiv="Content-Type" content="text/html; charset=UTF-8"><title>{0}</title></head>
<body>
<h1>{0}</h1>
<p>facetier {1} writes tiers and curves for what a signer's head and face do.</p>
<ol>
<li>Choose the video. If it has an offset under Edit, Linked Files, enter that too: ELAN does not pass it on.</li>
<li>Leave the outputs blank, and press Start. If it fails, Report says why.</li>
<li>Let ELAN load the tiers and the time series, and correct the tiers as you would any other.</li>
</ol>
<p>A stretch without an annotation is neutral. Left and right are the signer's own.</p>
)",
                                 kName, version());
  for (const TierInfo& tier : annotators.tiers()) {
    page += fmt::format("<h2>{}</h2>\n<p>{}</p>\n<ul>\n", as_markup(tier.id),
                        as_markup(tier.description));
    for (const LabelInfo& label : tier.vocabulary())
      page += fmt::format("<li><b>{}</b>: {}</li>\n", as_markup(label.value),
                          as_markup(label.description));
    page += "</ul>\n";
  }
  return page + "</body>\n</html>\n";
}

}  // namespace

std::vector<RecognizerFile> recognizer_files(const AnnotatorSet& annotators,
                                             const std::filesystem::path& program,
                                             std::span<const std::string> arguments) {
  constexpr std::string_view kMoved =
      "facetier has moved or is gone. Run facetier elan install again.";
  const auto for_shell = [](const std::string& text) {
    return '\'' + replaced(text, {{'\'', R"('\'')"}}) + '\'';
  };
  const auto for_batch = [](const std::string& text) {
    return '"' + replaced(text, {{'%', "%%"}, {'/', "\\"}}) + '"';
  };
  const auto command = [&](const auto& quoted) {
    std::string text = "elan recognize";
    for (const std::string& argument : arguments) text += ' ' + quoted(argument);
    return text;
  };
  // Cancel ends only ELAN's direct child, which `exec` makes the program itself.
  const std::string shell = fmt::format(
      "#!/bin/sh\nprogram={}\n[ -x \"$program\" ] && exec \"$program\" {}\n"
      "echo 'ERROR: {}'\necho 'RESULT: FAILED.'\n",
      for_shell(utf8(program)), command(for_shell), kMoved);
  const std::string batch = fmt::format(
      "@echo off\r\nchcp 65001 >nul <nul\r\nif not exist {0} goto gone\r\n{0} {1}\r\nexit /b\r\n"
      ":gone\r\necho ERROR: {2}\r\necho RESULT: FAILED.\r\n",
      for_batch(utf8(program)), command(for_batch), kMoved);
  return {{"facetier.cmdi", cmdi(annotators)},
          {"facetier.sh", shell, true},
          {"facetier.bat", batch},
          {"help.html", help_page(annotators)}};
}

}  // namespace facetier
