#include "formats/eaf/curves.h"

#include <fmt/ranges.h>

#include "core/base/text.h"

namespace facetier {
namespace {

/// ELAN opens an empty window if a linked XML file has fewer lines.
constexpr size_t kLeastLines = 10;
/// In pixels. With more, a first window has no room for tiers.
constexpr size_t kCurvesHeight = 170;

}  // namespace

std::string elan_word(std::string name) {
  std::ranges::replace_if(name, [](unsigned char c) { return c <= ' '; }, '_');
  // A recognizer's tier would lose this.
  if (name.starts_with('#')) name[0] = '_';
  return name;
}

void write_curves(PendingFile& file, std::span<const SignerAnnotations> signers,
                  std::span<const std::string> signals) {
  std::vector<std::string> names;
  std::vector<const Series*> columns;
  for (const SignerAnnotations& signer : signers) {
    for (const std::string& id : signals) {
      names.push_back(elan_word(signer.qualified(id)));
      columns.push_back(&signer.annotations.signal(id));
    }
  }
  // Only the names need escaping. The rows are numbers, and too many for a DOM.
  const xml::Document head("TIMESERIES");
  head.root().set_attribute("columns", fmt::to_string(fmt::join(names, " ")));
  std::string text = head.text();
  file.write(text.replace(text.rfind("/>"), 2, ">"));

  size_t rows = 0;
  const auto write_row = [&](Milliseconds time, auto value_of) {
    if (time < 0) return;
    ++rows;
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
  const Timeline& timeline = signers.front().timeline;
  for (size_t frame = 0; frame < timeline.size(); ++frame) {
    // ELAN would draw a line across a gap that has no row.
    if (frame > 0 && !timeline.continues(frame)) {
      write_row(timeline.end(frame - 1), [](const Series&) { return kUnknown; });
    }
    write_row(timeline.start(frame), [&](const Series& column) { return column[frame]; });
  }
  file.write(std::string(kLeastLines - std::min(rows, kLeastLines), '\n') + "</TIMESERIES>\n");
}

xml::Document empty_preferences() {
  xml::Document preferences("preferences");
  preferences.root().set_attribute("version", "1.1");
  return preferences;
}

bool FirstView::add_to(const xml::Document& preferences) const {
  constexpr std::string_view kCount = "TimeSeriesViewer.NumberOfPanels";
  constexpr std::string_view kHeight = "LayoutManager.SplitPaneDividerLocation";
  constexpr std::string_view kPanel = "TimeSeriesViewer.Panel-";
  constexpr std::string_view kOrder = "MultiTierViewer.TierOrder";
  constexpr double kMostPanels = 1000;
  const xml::Element root = preferences.root();
  if (curves.empty()) return false;
  size_t panels = 0;
  const auto count_up_to = [&](std::string_view number) {
    panels = std::max(panels, static_cast<size_t>(
                                  std::clamp(parse_number(number).value_or(0), 0.0, kMostPanels)));
  };
  for (const xml::Element& list : root.children("prefList")) {
    const std::string key = list.attribute("key");
    if (!key.starts_with(kPanel)) continue;
    count_up_to(key.substr(kPanel.size()));
    for (const xml::Element& shown : list.children()) {
      if (std::ranges::count(curves, shown.text()) > 0) return false;
    }
  }
  if (const auto count = root.find("pref", "key", kCount)) {
    count_up_to(count->text());
    count->remove();
  }

  const auto set = [&](std::string_view key, size_t value) {
    root.append("pref", {{"key", key}}).append("Int").set_text(std::to_string(value));
  };
  panels += curves.size();
  set(kCount, panels);
  if (!root.find("pref", "key", kHeight)) set(kHeight, kCurvesHeight);
  for (size_t i = 0; i < curves.size(); ++i) {
    // Panel 1 is the bottom one.
    root.append("prefList", {{"key", fmt::format("{}{}", kPanel, panels - i)}})
        .append("String")
        .set_text(curves[i]);
  }
  if (tiers.empty() || root.find("prefList", "key", kOrder)) return true;
  // ELAN puts the tiers that are not listed after these.
  const xml::Element order = root.append("prefList", {{"key", kOrder}});
  for (const std::string& tier : tiers) order.append("String").set_text(tier);
  return true;
}

}  // namespace facetier
