#include "formats/eaf/curves.h"

#include <fmt/ranges.h>

#include "formats/xml/xml.h"

namespace facetier {
namespace {

/// ELAN opens an empty window if a linked XML file has fewer lines.
constexpr size_t kLeastLines = 10;
constexpr size_t kPanelHeight = 55;
constexpr size_t kTallestPanels = 420;

}  // namespace

void write_curves(PendingFile& file, const SignerAnnotations& signer,
                  std::span<const std::string> signals) {
  std::vector<std::string> names;
  std::vector<const Series*> columns;
  for (const std::string& id : signals) {
    names.push_back(signer.qualified(id));
    columns.push_back(&signer.annotations.signal(id));
  }
  // Only the names need escaping. The rows are numbers, and too many for a DOM.
  const xml::Document head("TIMESERIES");
  head.root().set_attribute("columns", fmt::to_string(fmt::join(names, " ")));
  std::string text = head.text();
  file.write(text.replace(text.rfind("/>"), 2, ">"));

  const auto write_row = [&](Milliseconds time, auto value_of) {
    text.clear();
    fmt::format_to(std::back_inserter(text), "<i t=\"{}\">", time);
    for (const Series* column : columns) {
      if (const float value = value_of(*column); is_known(value)) {
        fmt::format_to(std::back_inserter(text), "<v>{:.3f}</v>", value);
      } else {
        text += "<v>NaN</v>";
      }
    }
    file.write(text += "</i>\n");
  };
  const Timeline& timeline = signer.timeline;
  for (size_t frame = 0; frame < timeline.size(); ++frame) {
    // ELAN would draw a line across a gap that has no row.
    if (frame > 0 && !timeline.continues(frame)) {
      write_row(timeline.end(frame - 1), [](const Series&) { return kUnknown; });
    }
    write_row(timeline.start(frame), [&](const Series& column) { return column[frame]; });
  }
  file.write(std::string(kLeastLines - std::min(timeline.size(), kLeastLines), '\n') +
             "</TIMESERIES>\n");
}

std::string curve_preferences(std::span<const std::string> curves) {
  const xml::Document preferences("preferences");
  const xml::Element root = preferences.root();
  root.set_attribute("version", "1.1");
  const auto set = [&](std::string_view key, size_t value) {
    root.append("pref", {{"key", key}}).append("Int").set_text(std::to_string(value));
  };
  set("TimeSeriesViewer.NumberOfPanels", curves.size());
  set("LayoutManager.SplitPaneDividerLocation",
      std::min(kPanelHeight * curves.size(), kTallestPanels));
  for (size_t i = 0; i < curves.size(); ++i) {
    // Panel 1 is the bottom one.
    root.append("prefList", {{"key", fmt::format("TimeSeriesViewer.Panel-{}", curves.size() - i)}})
        .append("String")
        .set_text(curves[i]);
  }
  return preferences.text();
}

}  // namespace facetier
