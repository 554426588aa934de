#include "services/mobility/trail.hpp"

#include <numbers>

namespace dtc::mobility {
namespace {

constexpr double half_length = 0.75;  // m of a rut that are read each way, which tell its heading.
constexpr int trail_headings = 12;    // In half a turn.
constexpr double faintest = 0.02;     // m by which a trail is lowered.
constexpr double straying = 0.005;    // m of lowering that are worth going 1 m further from the node.

/// Gives each value the mean of three that are a stride apart, so that the middle of a rut is its lowest.
void blur(std::vector<double>& values, std::size_t stride) {
  const std::vector<double> sharp = values;
  for (std::size_t i = stride; i + stride < values.size(); ++i) {
    values[i] = (sharp[i - stride] + sharp[i] + sharp[i + stride]) / 3;
  }
}

int margin_of(const Mover& mover, const Snowscape& snow) {
  return static_cast<int>(std::hypot(half_gauge(mover), half_length) / snow.step()) + 2;
}

}  // namespace

double half_gauge(const Mover& mover) {
  const bool one_rut = mover.gait == Gait::feet || mover.contacts == 1;
  return one_rut ? 0 : std::max(mover.width - mover.contact_width, 0.0) / 2;
}

double trail_reach(const Mover& mover, const Snowscape& snow) {
  return (margin_of(mover, snow) + (snow.fine_side() - 1) / 2.0) * snow.step();
}

std::optional<Trail> find_trail(const Mover& mover, const Snowscape& snow, Vec2 node) {
  const int margin = margin_of(mover, snow);
  const int side = snow.fine_side() + 2 * margin;
  const Vec2 corner = node - Vec2{1, 1} * trail_reach(mover, snow);
  const auto place = [&](int x, int y) { return corner + Vec2{x * snow.step(), y * snow.step()}; };
  std::vector<double> lowered;
  lowered.reserve(static_cast<std::size_t>(side) * side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) lowered.push_back(snow[place(x, y)].lowered);
  }
  if (std::ranges::max(lowered) < faintest) return {};
  blur(lowered, 1);
  blur(lowered, side);

  std::array<Vec2, trail_headings> aheads;
  std::array<std::array<int, 6>, trail_headings> offsets{};
  for (int heading = 0; heading < trail_headings; ++heading) {
    const double angle = std::numbers::pi * heading / trail_headings;
    const Vec2 ahead = aheads[heading] = {std::cos(angle), std::sin(angle)};
    for (int i = 0; i < 6; ++i) {
      const Vec2 offset =
          ahead * ((i % 3 - 1) * half_length) + left_of(ahead) * ((i < 3 ? 1 : -1) * half_gauge(mover));
      offsets[heading][i] =
          static_cast<int>(std::lround(offset.y / snow.step()) * side + std::lround(offset.x / snow.step()));
    }
  }
  std::optional<Trail> trail;
  double best = faintest;
  for (int y = margin; y < side - margin; ++y) {
    for (int x = margin; x < side - margin; ++x) {
      const double stray = straying * length(place(x, y) - node);
      for (int heading = 0; heading < trail_headings; ++heading) {
        double sum = 0;
        for (const int offset : offsets[heading]) sum += lowered[y * side + x + offset];
        if (sum / 6 - stray <= best) continue;
        best = sum / 6 - stray;
        trail = {place(x, y), aheads[heading]};
      }
    }
  }
  return trail;
}

Lying snow_along(const Mover& mover, const Snowscape& snow, const Segment& way, Vec2 ahead) {
  const int count = 1 + static_cast<int>(length(way.to - way.from) / snow.step());
  const Vec2 aside = left_of(ahead) * half_gauge(mover);
  Lying sum;
  for (int i = 0; i < count; ++i) {
    const Vec2 middle = way.from + (way.to - way.from) * ((i + 0.5) / count);
    for (const Vec2 place : {middle + aside, middle - aside}) {
      const Lying& lying = snow[place].snow;
      sum = {sum.depth + lying.depth, sum.mass + lying.mass};
    }
  }
  return {sum.depth / (2 * count), sum.mass / (2 * count)};
}

}  // namespace dtc::mobility
