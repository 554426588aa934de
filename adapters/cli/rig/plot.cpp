#include "adapters/cli/rig/plot.hpp"

#include <fmt/format.h>

#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <set>

#include "services/base/vector_math.hpp"

namespace dtc::cli::rig {
namespace {

// The layout, in pixels.
constexpr double page_width = 960;
constexpr double page_height = 420;
constexpr double legend_y = 74;
constexpr double frame_top = 96;
constexpr double frame_bottom = page_height - 52;
constexpr double left_margin = 68;
constexpr double right_margin = 20;
constexpr double letter_width = 7.5;

/// Okabe and Ito's, which the colour-blind can tell apart.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};

/// Leaves out what XML cannot hold: control characters, and bytes that are not UTF-8.
std::string escaped(const std::string& text) {
  std::string result;
  for (const char32_t code : boost::locale::conv::utf_to_utf<char32_t>(text)) {
    if (code < ' ' || code == 0xFFFE || code == 0xFFFF) continue;
    const bool plain = code < 0x7F && code != '<' && code != '>' && code != '&';
    result += plain ? std::string(1, static_cast<char>(code)) : fmt::format("&#{};", unsigned{code});
  }
  return result;
}

std::string text_at(Vec2 at, const std::string& text, std::string_view attributes = "") {
  return fmt::format("<text x='{:.1f}' y='{:.1f}'{}>{}</text>\n", at.x, at.y, attributes, escaped(text));
}

/// Maps a range that holds zero, widened to round numbers, onto pixels.
class Scale {
 public:
  Scale(const Axis& axis, double low, double high, double from, double to) : from_(from), to_(to) {
    const double largest = std::max(-low, high);
    std::string unit = axis.unit;
    if (unit == "m" && largest < 1) {
      unit = "mm";
      shown_ = 1e3;
    } else if ((unit.starts_with('N') || unit == "Pa") && largest >= 1e3) {
      unit = "k" + unit;
      shown_ = 1e-3;
    }
    label_ = unit.empty() ? axis.quantity : fmt::format("{} ({})", axis.quantity, unit);
    if (largest < 1e-9) high = 1 / shown_;
    const double rough = (high - low) / 6;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    for (const double multiple : {10, 5, 2, 1}) {
      if (multiple * power >= rough * 0.999) step_ = multiple * power;
    }
    first_ = static_cast<int>(std::floor(low / step_ + 0.01));
    last_ = static_cast<int>(std::ceil(high / step_ - 0.01));
  }

  double operator()(double value) const {
    return from_ + (to_ - from_) * (value / step_ - first_) / (last_ - first_);
  }
  const std::string& label() const { return label_; }

  /// Calls with each tick's pixel and text.
  void for_each_tick(auto&& visit) const {
    for (int i = first_; i <= last_; ++i) visit((*this)(i * step_), fmt::format("{:g}", i * step_ * shown_));
  }

 private:
  double from_;
  double to_;
  double shown_ = 1;
  double step_ = 1;
  int first_ = 0;
  int last_ = 1;
  std::string label_;
};

std::string drawn(const Series& series, const std::vector<Vec2>& pixels) {
  const char* colour = colours.at(series.colour % colours.size());
  const bool dots = series.mark == Mark::dots || pixels.size() == 1;
  std::string points;
  for (const Vec2 at : pixels) {
    points += dots ? fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='3.5'/>", at.x, at.y)
                   : fmt::format("{:.1f},{:.1f} ", at.x, at.y);
  }
  if (dots) return fmt::format("<g fill='{}'>{}</g>\n", colour, points);
  return fmt::format("<polyline fill='none' stroke='{}' stroke-width='2'{} points='{}'/>\n", colour,
                     series.mark == Mark::dashes ? " stroke-dasharray='6 6'" : "", points);
}

std::string drawn(const Panel& panel, double left, double right) {
  Box2 box;
  for (const Series& series : panel.series) {
    for (const Vec2 point : series.points) box = finite(point) ? joined(box, point) : box;
  }
  const Scale x(panel.x, box.min.x, box.max.x, left, right);
  const Scale y(panel.y, box.min.y, box.max.y, frame_bottom, frame_top);
  std::string svg;
  const auto rule = [&](Vec2 from, Vec2 to, bool zero) {
    svg += fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='{}'/>\n", from.x, from.y, to.x, to.y,
                       zero ? "#666" : "#e2e2e2");
  };
  x.for_each_tick([&](double at, const std::string& text) {
    rule({at, frame_top}, {at, frame_bottom}, text == "0");
    svg += text_at({at, frame_bottom + 18}, text, " text-anchor='middle'");
  });
  y.for_each_tick([&](double at, const std::string& text) {
    rule({left, at}, {right, at}, text == "0");
    svg += text_at({left - 7, at + 4}, text, " text-anchor='end'");
  });
  svg += text_at({(left + right) / 2, frame_bottom + 39}, x.label(), " text-anchor='middle'");
  svg += text_at({-(frame_top + frame_bottom) / 2, left - 46}, y.label(),
                 " text-anchor='middle' transform='rotate(-90)'");
  for (const Series& series : panel.series) {
    std::vector<Vec2> pixels;
    for (const Vec2 point : series.points) {
      if (finite(point)) pixels.push_back({x(point.x), y(point.y)});
    }
    svg += drawn(series, pixels);
  }
  return svg;
}

std::string legend(const Plot& plot) {
  std::string svg;
  std::set<std::string> shown{""};
  double x = left_margin;
  for (const Panel& panel : plot.panels) {
    for (const Series& series : panel.series) {
      if (!shown.insert(series.label).second) continue;
      svg += series.mark == Mark::dots ? drawn(series, {{x + 22, legend_y}})
                                       : drawn(series, {{x, legend_y}, {x + 30, legend_y}});
      svg += text_at({x + 36, legend_y + 4}, series.label);
      x += 56 + letter_width * static_cast<double>(series.label.size());
    }
  }
  return svg;
}

}  // namespace

std::string to_svg(const Plot& plot) {
  std::string svg = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='Helvetica, Arial, DejaVu Sans, sans-serif' font-size='13' fill='#222'>\n"
      "<title>{2}</title>\n<rect width='{0}' height='{1}' fill='white'/>\n",
      page_width, page_height, escaped(plot.title));
  svg += text_at({left_margin, 28}, plot.title, " font-size='17' font-weight='bold'");
  svg += text_at({left_margin, 49}, plot.subtitle, " fill='#555'");
  svg += legend(plot);
  const double width = page_width / static_cast<double>(plot.panels.size());
  double left = 0;
  for (const Panel& panel : plot.panels) {
    svg += drawn(panel, left + left_margin, left + width - right_margin);
    left += width;
  }
  return svg + "</svg>\n";
}

}  // namespace dtc::cli::rig
