#include "formats/chart/chart.h"

#include <fmt/format.h>

#include <array>

#include "formats/chart/axis.h"
#include "formats/xml/xml.h"

namespace facetier {
namespace {

/// After Okabe and Ito, with grey for their yellow, which is faint on white.
constexpr std::array<std::string_view, Chart::kMostKeys> kColours{
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#888888"};
constexpr double kLeastWidth = 760;
constexpr double kCellWidth = 380;
constexpr double kEdge = 16;
constexpr double kLine = 19;
// Between a cell's border and its plot.
constexpr double kLeft = 70;
constexpr double kTop = 40;
constexpr double kBottom = 48;

std::string number(double value) { return fmt::format("{:.1f}", value); }

/// Whole letters, and an ellipsis if there are more than `most`.
std::string shortened(const std::string& text, size_t most) {
  for (size_t i = 0; i < text.size(); ++i) {
    if ((text[i] & 0xC0) != 0x80 && most-- == 0) return text.substr(0, i) + "…";
  }
  return text;
}

xml::Element write(const xml::Element& parent, double x, double y, std::string_view text,
                   std::string_view anchor = "start") {
  const xml::Element element =
      parent.append("text", {{"x", number(x)}, {"y", number(y)}, {"text-anchor", anchor}});
  element.set_text(text);
  return element;
}

xml::Element stroke(const xml::Element& parent, const std::string& path, std::string_view colour) {
  return parent.append("path", {{"d", path}, {"fill", "none"}, {"stroke", colour}});
}

void draw_line(const xml::Element& parent, const Chart& chart, size_t key,
               const std::string& path) {
  const xml::Element line = stroke(parent, path, kColours[key % kColours.size()]);
  line.set_attribute("stroke-width", "2");
  line.set_attribute("stroke-linejoin", "round");
  if (chart.keys[key].dashed) line.set_attribute("stroke-dasharray", "6 4");
}

float margin_at(const Chart::Curve& curve, size_t i) {
  return i < curve.margin.size() ? curve.margin[i] : kUnknown;
}

/// Draws one panel, with its corner at the origin.
class PanelPainter {
 public:
  PanelPainter(const xml::Element& group, const Chart& chart, const Chart::Panel& panel,
               const Extent& times, double width, double height)
      : group_(group),
        chart_(chart),
        panel_(panel),
        x_(times, kLeft, width - kEdge, false),
        y_(extent_of(panel), height - kBottom, kTop, true) {}

  void draw() const {
    const double title = kTop - (panel_.remark.empty() ? 8 : 21);
    write(group_, kLeft, title, shortened(panel_.title, 44)).set_attribute("font-weight", "bold");
    if (!panel_.remark.empty())
      write(group_, kLeft, kTop - 7, shortened(panel_.remark, 52)).set_attribute("fill", "#555555");
    for (const auto& [from, to] : chart_.shaded) {
      const std::string box = fmt::format("M{:.1f} {}H{:.1f}V{}H{:.1f}Z", x_.place(from), y_.from,
                                          x_.place(to), y_.to, x_.place(from));
      group_.append("path", {{"d", box}, {"fill", "#f0f0f0"}, {"stroke", "#cccccc"}});
    }
    draw_axes();
    for (const Chart::Curve& curve : panel_.curves) draw_band(curve);
    for (const Chart::Curve& curve : panel_.curves) draw_curve(curve);
  }

 private:
  /// A band that is far wider than the rest runs off the panel, or it would flatten every curve.
  static Extent extent_of(const Chart::Panel& panel) {
    Extent extent;
    Series margins;
    for (const Chart::Curve& curve : panel.curves) {
      for (const float y : curve.y) extent.add(y);
      margins.insert(margins.end(), curve.margin.begin(), curve.margin.end());
    }
    const double widest = std::fmax(extent.high - extent.low, median(margins));
    for (const Chart::Curve& curve : panel.curves) {
      for (size_t i = 0; i < curve.y.size(); ++i) {
        const double margin = std::min<double>(margin_at(curve, i), widest);
        extent.add(curve.y[i] - margin);
        extent.add(curve.y[i] + margin);
      }
    }
    return extent;
  }

  void draw_axes() const {
    const double middle = (x_.from + x_.to) / 2;
    if (extent_of(panel_).empty()) {
      write(group_, middle, (y_.from + y_.to) / 2, "unknown throughout", "middle");
    } else {
      for (const double tick : y_.ticks()) {
        stroke(group_, fmt::format("M{} {:.1f}H{}", x_.from, y_.place(tick), x_.to),
               tick == 0 ? "#aaaaaa" : "#e2e2e2");
        write(group_, x_.from - 6, y_.place(tick) + 4, fmt::format("{:g}", tick), "end");
      }
    }
    for (const double tick : x_.ticks()) {
      stroke(group_, fmt::format("M{:.1f} {}v4", x_.place(tick), y_.from), "#444444");
      write(group_, x_.place(tick), y_.from + 17, fmt::format("{:g}", tick), "middle");
    }
    stroke(group_, fmt::format("M{} {}V{}H{}", x_.from, y_.to, y_.from, x_.to), "#444444");
    write(group_, middle, y_.from + 35, shortened(chart_.x_label, 50), "middle");
    write(group_, -(y_.from + y_.to) / 2, kEdge + 6, panel_.y_label, "middle")
        .set_attribute("transform", "rotate(-90)");
  }

  [[nodiscard]] std::string point(size_t i, float y) const {
    return fmt::format("{:.1f} {:.1f} ", x_.place(chart_.x[i]),
                       std::clamp(y_.place(y), y_.to, y_.from));
  }

  void draw_band(const Chart::Curve& curve) const {
    std::string path;
    for (size_t i = 0; i < curve.y.size(); ++i) {
      const size_t first = i;
      for (; i < curve.y.size() && is_known(curve.y[i] + margin_at(curve, i)); ++i)
        path += (i == first ? "M" : "") + point(i, curve.y[i] + curve.margin[i]);
      for (size_t back = i; back-- > first;)
        path += point(back, curve.y[back] - curve.margin[back]);
    }
    if (path.empty()) return;
    group_.append(
        "path",
        {{"d", path}, {"fill", kColours[curve.key % kColours.size()]}, {"fill-opacity", "0.18"}});
  }

  void draw_curve(const Chart::Curve& curve) const {
    std::string path;
    for (size_t i = 0; i < curve.y.size(); ++i) {
      if (is_known(curve.y[i]))
        path += (i > 0 && is_known(curve.y[i - 1]) ? "" : "M") + point(i, curve.y[i]);
    }
    if (!path.empty()) draw_line(group_, chart_, curve.key, path);
  }

  xml::Element group_;
  const Chart& chart_;
  const Chart::Panel& panel_;
  Axis x_;
  Axis y_;
};

/// Gives the height that it takes.
double draw_heading(const xml::Element& root, const Chart& chart, double width) {
  double y = kEdge + 12;
  const xml::Element title = write(root, kEdge, y, shortened(chart.title, 70));
  title.set_attribute("font-size", "16");
  title.set_attribute("font-weight", "bold");
  for (const std::string& note : chart.notes)
    write(root, kEdge, y += kLine, shortened(note, 120)).set_attribute("fill", "#555555");
  const auto across = static_cast<size_t>(width / kCellWidth);
  y += 4;
  for (size_t key = 0; key < chart.keys.size(); ++key) {
    const double x = kEdge + kCellWidth * static_cast<double>(key % across);
    y += key % across == 0 ? kLine : 0;
    draw_line(root, chart, key, fmt::format("M{} {}h26", x, y - 4));
    write(root, x + 32, y,
          shortened(chart.keys[key].text, chart.keys[key].detail.empty() ? 56 : 22) + " " +
              chart.keys[key].detail);
  }
  return y + 8;
}

}  // namespace

std::string Chart::svg() const {
  const xml::Document document("svg");
  const xml::Element root = document.root();
  root.append("title").set_text(title);
  root.append("rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "white"}});
  const size_t columns = std::clamp<size_t>(panels.size(), 1, most_columns);
  const double width = std::max(kLeastWidth, kCellWidth * static_cast<double>(columns));
  const double cell_width = width / static_cast<double>(columns);
  const double cell_height = columns == 1 ? 400 : 280;
  double bottom = draw_heading(root, *this, width);

  Extent times;
  for (const Panel& panel : panels) {
    for (const Curve& curve : panel.curves) {
      for (size_t i = 0; i < curve.y.size(); ++i) times.add(is_known(curve.y[i]) ? x[i] : kUnknown);
    }
  }
  for (size_t i = 0; i < panels.size(); ++i) {
    bottom += i % columns == 0 ? cell_height : 0;
    const std::string corner = fmt::format(
        "translate({} {})", cell_width * static_cast<double>(i % columns), bottom - cell_height);
    PanelPainter(root.append("g", {{"transform", corner}}), *this, panels[i], times, cell_width,
                 cell_height)
        .draw();
  }
  root.set_attribute("xmlns", "http://www.w3.org/2000/svg");
  root.set_attribute("width", number(width));
  root.set_attribute("height", number(bottom));
  root.set_attribute("viewBox", fmt::format("0 0 {} {}", width, bottom));
  root.set_attribute("font-family", "Helvetica, Arial, sans-serif");
  root.set_attribute("font-size", "12");
  return document.text();
}

}  // namespace facetier
