#include "services/snow/relief.hpp"

#include "services/base/curves.hpp"

namespace dtc::shaping {
namespace {

// The heights that a square needs, in sides from its south-west corner: its corners, and their neighbours.
constexpr std::array<Vec2, 12> stencil{
    {{0, 0}, {1, 0}, {0, 1}, {1, 1}, {-1, 0}, {2, 0}, {-1, 1}, {2, 1}, {0, -1}, {1, -1}, {0, 2}, {1, 2}}};
// Of each corner: to the west, east, south and north.
constexpr std::array<std::array<std::size_t, 4>, 4> neighbours{
    {{4, 1, 8, 2}, {0, 5, 9, 3}, {6, 3, 0, 10}, {2, 7, 1, 11}}};
// m upwind of a corner. The first two give the curvature, and all but the first the shelter.
constexpr std::array<double, 6> fetches{-32, 32, 8, 16, 64, 100};

/// Zero in a void at the edge of the ground, which has no slope to either side.
double gradient(double before, double here, double after) {
  const double slope = slope_across(before, here, after, SnowRelief::side);
  return std::isnan(slope) ? 0 : slope;
}

double share_on_slope(const SnowShape& shape, Vec2 uphill) {
  if (uphill == Vec2{}) return 1;
  const double steepness = length(uphill);
  const double held = 1 - eased(radians(shape.thins_from), radians(shape.steepest), std::atan(steepness));
  // The sine of the slope towards the sun, which is a half at 30 degrees.
  const double facing = -dot(uphill, towards(shape.sun_from)) / std::sqrt(1 + square(steepness));
  return held * std::clamp(1 - shape.sun * 2 * facing, 0.0, 1.0);
}

/// From -1, scoured, to 1, filled. Shelter is the Sx of Winstral et al. (2002), on one line; the weights are
/// those of Liston and Elder (2006).
double shelter(double here, std::span<const double> upwind) {
  double steepest = -infinity;
  for (std::size_t i = 1; i < fetches.size(); ++i) {
    if (const double slope = (upwind[i] - here) / fetches[i]; slope > steepest) steepest = slope;
  }
  const double hollow = ((upwind[0] + upwind[1]) / 2 - here) / fetches[1];
  const auto scaled = [](double slope, double full) {
    return std::isfinite(slope) ? std::clamp(std::atan(slope) / radians(full), -1.0, 1.0) : 0;
  };
  return 0.58 * scaled(steepest, 20) + 0.42 * scaled(hollow, 10);
}

}  // namespace

Result<SnowRelief> relief_of(const BaseSurface& base, const SnowShape& shape, Vec2 south_west) {
  std::array<Vec2, stencil.size() + 4 * fetches.size()> places;
  std::array<double, places.size()> heights{};
  std::size_t count = 0;
  for (const Vec2 offset : stencil) places[count++] = south_west + offset * SnowRelief::side;
  const double drift = drifting(shape.wind_speed);
  if (drift > 0) {
    const Vec2 upwind = towards(shape.wind_from);
    for (std::size_t i = 0; i < 4; ++i) {
      for (const double fetch : fetches) places[count++] = places[i] + upwind * fetch;
    }
  }
  const Status status = base.heights(std::span(places).first(count), std::span(heights).first(count));
  if (!status) return status.error();

  const auto* known =
      std::find_if(heights.data(), &heights[stencil.size() - 1], [](double h) { return !std::isnan(h); });
  SnowRelief relief;
  for (std::size_t i = 0; i < 4; ++i) {
    const auto [west, east, south, north] = neighbours[i];
    double share = share_on_slope(shape, {gradient(heights[west], heights[i], heights[east]),
                                          gradient(heights[south], heights[i], heights[north])});
    if (drift > 0)
      share *=
          1 + drift * shelter(heights[i], std::span(heights).subspan(stencil.size() + i * fetches.size()));
    relief.share[i] = static_cast<float>(share);
    relief.altitude[i] = static_cast<float>(std::isnan(heights[i]) ? *known : heights[i]);
  }
  return relief;
}

double share_at_altitude(const SnowShape& shape, double altitude) {
  if (std::isnan(altitude)) return 1;
  const double high = eased(shape.above, shape.above + shape.fade, altitude);
  const double low = 1 - eased(shape.below - shape.fade, shape.below, altitude);
  return shape.above > shape.below ? high + low : high * low;
}

}  // namespace dtc::shaping
