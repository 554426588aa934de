#include <dtc/gdal/features.hpp>
#include <dtc/gdal/writers.hpp>

#include "adapters/gdal/png_writer.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/countryside.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {
namespace {

constexpr int side = 960;  // Nodes: 2.4 km.
constexpr NodeWindow window{-side / 2, -side / 2, side, side};

Vec2 place_of(int node) {
  const int row = node / side;
  return Vec2{node % side + window.x + 0.5, row + window.y + 0.5} * 2.5;
}

/// With a margin beside a line.
bool covers(const Feature& feature, Vec2 p, double margin) {
  bool inside = false;
  for (std::size_t ring = 0; ring <= feature.holes.size(); ++ring) {
    const std::vector<Vec2>& points = ring == 0 ? feature.points : feature.holes[ring - 1];
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Vec2 a = points[i];
      const Vec2 along = points[(i + 1) % points.size()] - a;
      if (feature.form == FeatureForm::area) {
        const double share = (p.y - a.y) / along.y;
        if ((a.y > p.y) != (a.y + along.y > p.y) && p.x < a.x + share * along.x) inside = !inside;
      } else if (i + 1 < points.size()) {
        const double share = std::clamp(dot(p - a, along) / dot(along, along), 0.0, 1.0);
        inside = inside || length(a + along * share - p) < feature.width / 2 + margin;
      }
    }
  }
  return inside;
}

/// Places a metre apart or less.
std::vector<Vec2> places_on(const std::vector<Vec2>& points) {
  std::vector<Vec2> places;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const int count = 1 + static_cast<int>(length(points[i] - points[i - 1]));
    for (int k = 0; k < count; ++k)
      places.push_back(points[i - 1] + (points[i] - points[i - 1]) * (1.0 * k / count));
  }
  return places;
}

struct Tally {
  double places = 0;
  double on_road = 0;
  double in_the_way = 0;  ///< In a building, or in deep water and on no road.

  void add(const SupplyFeatures& features, const std::vector<Vec2>& points) {
    for (const Vec2 place : places_on(points)) {
      std::vector<Feature> near;
      sure(features(around(place, 2), near));
      const auto in = [&](FeatureKind kind, double margin) {
        return std::ranges::any_of(near, [&](const Feature& feature) {
          return feature.kind == kind && (kind != FeatureKind::water || feature.depth > 0.8) &&
                 covers(feature, place, margin);
        });
      };
      const bool road = in(FeatureKind::road, 0.5);
      ++places;
      on_road += road ? 1 : 0;
      in_the_way += in(FeatureKind::building, 0) || (!road && in(FeatureKind::water, 0)) ? 1 : 0;
    }
  }
};

/// Lighter is quicker; water is blue, what else is closed is dark red, and routes are orange.
void draw(const char* file, std::span<const NodeCosts> costs, std::span<const PlannedRoute> routes) {
  std::vector<std::uint8_t> pixels(costs.size() * 3);
  const auto paint = [&](int x, int y, std::array<std::uint8_t, 3> colour) {
    std::ranges::copy(colour, pixels.begin() + std::ptrdiff_t{3} * ((side - 1 - y) * side + x));
  };
  for (int node = 0; node < side * side; ++node) {
    const double speed = 2.5 / std::ranges::min(costs[node].cost);
    const auto shade = static_cast<std::uint8_t>(std::min(255.0, 40 + 22 * std::round(speed)));
    std::array colour{shade, shade, shade};
    if (speed == 0) colour = {110, 30, 30};
    if (speed == 0 && costs[node].hindrance[0] == Hindrance::water) colour = {50, 110, 220};
    paint(node % side, node / side, colour);
  }
  for (const PlannedRoute& route : routes) {
    for (const Vec2 place : places_on(route.points)) {
      paint(static_cast<int>(place.x / 2.5 - window.x), static_cast<int>(place.y / 2.5 - window.y),
            {255, 110, 0});
    }
  }
  must(gdal::write_png(file, side, side, pixels));
}

}  // namespace

TEST_CASE("near Bayreuth, routes prefer roads, avoid water and buildings, and cost within 5 % of the least") {
  const auto folder = outside_file("data/terrain/bayreuth");
  if (!folder) return;
  const auto terrain = must(gdal::open_raster_terrain(*folder, {.origin = Vec2{11.588, 49.988}}));
  const SupplyFeatures features =
      must(features_from(must(gdal::read_features(*folder / "north-bayreuth.osm.gz", terrain.georeference))));
  Countryside land("sandy-loam", {}, {.operative_squares = 4000});
  must(land.core.set_command(terrain.heights));
  must(land.core.set_command(features));
  must(land.mobility.set_command(fence(1200)));
  const MoverId truck = land.add("truck");
  std::vector<NodeCosts> costs(std::size_t{side} * side);
  must(land.mobility.costs(truck, window, costs));

  Dice dice(1);
  const auto open_node = [&] {
    for (;;) {
      const int node =
          static_cast<int>(dice(100, side - 100)) * side + static_cast<int>(dice(100, side - 100));
      if (std::ranges::max(costs[node].cost) < infinity) return node;
    }
  };
  std::vector<PlannedRoute> routes;
  Tally planned;
  Tally straight;
  double worst = 0;
  for (int start = 0; start < 3; ++start) {
    const int from = open_node();
    const std::vector<double> least = least_costs(costs, window, from);
    for (int goal = 0; goal < 10; ++goal) {
      const int to = open_node();
      const PlannedRoute route = plan_one(land.mobility, {truck, place_of(from), place_of(to), 2400});
      REQUIRE(route.outcome == RouteOutcome::found);
      CHECK(route.cost >= least[to] * 0.9999);
      worst = std::max(worst, route.cost / least[to]);
      planned.add(features, route.points);
      straight.add(features, {place_of(from), place_of(to)});
      routes.push_back(route);
    }
  }
  MESSAGE("at worst ", worst, " of the least cost; on roads for ", planned.on_road / planned.places,
          " of the way, and straight lines for ", straight.on_road / straight.places);
  CHECK(worst < 1.05);
  CHECK(planned.on_road / planned.places > 0.5);
  CHECK(straight.on_road / straight.places < 0.2);
  CHECK(planned.in_the_way == 0);
  CHECK(straight.in_the_way > 100);
  if (const char* file = std::getenv("DTC_TEST_PICTURE")) draw(file, costs, routes);
}

}  // namespace dtc::test
