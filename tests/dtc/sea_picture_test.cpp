#include <sstream>

#include "services/base/vector_math.hpp"
#include "tests/dtc/seaside.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {
namespace {

Vec3 place_of(const SeaMesh& mesh, std::size_t vertex) {
  const auto [x, y, z] = mesh.vertices[vertex].position;
  return mesh.origin + Vec3{x, y, z};
}

double green_from(const Sea& sea, const WaterSample& water, const Vec3& eye) {
  std::array<float, 3> luminance{};
  must(sea.luminance(eye, {&water, 1}, {&luminance, 1}));
  return luminance[1];
}

TEST_CASE("Fresnel's reflectance matches the table") {
  CHECK(fresnel_reflectance(std::cos(radians(49)), 1 / 1.34) == 1);
  CHECK(fresnel_reflectance(std::cos(radians(47)), 1 / 1.34) < 0.5);
  const auto path = outside_file("data/ocean/fresnel_computed.csv");
  if (!path) return;
  std::istringstream table(read_file(*path));
  table.ignore(100, '\n');
  int rows = 0;
  char comma = 0;
  for (double angle = 0, fresh = 0, salt = 0; table >> angle >> comma >> fresh >> comma >> salt; ++rows) {
    CHECK(fresnel_reflectance(std::cos(radians(angle)), 1.333) == near(fresh, 0.00005));
    CHECK(fresnel_reflectance(std::cos(radians(angle))) == near(salt, 0.00005));
  }
  CHECK(rows == 9);
}

TEST_CASE("near the eye a mesh is the surface, and far off it has lost the waves that it cannot hold") {
  Seaside side;
  must(side.sea.set_state(open_sea(10)));
  SeaMesh mesh;
  must(side.sea.mesh({.eye = {1e6, -2e5, 5}, .forward = {1, 1, -0.2}}, mesh));
  REQUIRE(mesh.vertices.size() == 65'536);
  int near_ones = 0;
  for (std::size_t i = 0; i < mesh.vertices.size(); i += 37) {
    const Vec3 at = place_of(mesh, i);
    const SeaVertex& vertex = mesh.vertices[i];
    if (vertex.spacing < 0.35) {
      ++near_ones;
      CHECK(side.water(plan(at)).position.z == near(at.z, 0.03));
    } else if (vertex.spacing > 150) {
      CHECK(at.z == near(0, 1e-3));
      // Cox and Munk's mean square slope for that wind.
      CHECK(vertex.roughness == within_percent(0.003 + 0.00512 * 10, 10));
    }
  }
  CHECK(near_ones > 100);
  CHECK(length(plan(place_of(mesh, 65'535) - mesh.origin)) == within_percent(50'000, 0.1));
}

TEST_CASE("a mesh covers its field once, facing up, wherever the eye is") {
  Seaside side;
  must(side.sea.set_state(open_sea(8)));
  SeaMesh mesh;
  for (const unsigned seed : chosen_seeds(12)) {
    CAPTURE(seed);
    Dice dice(seed);
    const double bearing = dice(-4, 4);
    const SeaView view{.eye = {dice(-1e5, 1e5), dice(-1e5, 1e5), dice.one_of({-3, 0, 2, 300})},
                       .forward = {std::sin(bearing), std::cos(bearing), 0},
                       .field = dice.one_of({20, 90, 200, 360}),
                       .farthest = 2000,
                       .columns = 48,
                       .rows = 40};
    must(side.sea.mesh(view, mesh));
    for (int i = 0; i < 10; ++i) {
      const double angle = bearing + radians(view.field) * (i < 2 ? 0.999 * (i - 0.5) : dice(-0.48, 0.48));
      const Vec2 at =
          plan(view.eye) + Vec2{std::sin(angle), std::cos(angle)} * (i < 2 ? 1500 : std::exp(dice(-2, 7.4)));
      int covers = 0;
      for (std::size_t t = 0; t < mesh.indices.size(); t += 3) {
        const auto corner = [&](std::size_t k) { return plan(place_of(mesh, mesh.indices[t + k % 3])) - at; };
        covers += cross(corner(0), corner(1)) > 0 && cross(corner(1), corner(2)) > 0 &&
                          cross(corner(2), corner(3)) > 0
                      ? 1
                      : 0;
      }
      CHECK(covers == 1);
    }
  }
  check_error(side.sea.mesh({.columns = 1U << 20U}, mesh), ErrorCode::limit_exceeded, "vertices");
  check_error(side.sea.mesh({.field = 0}, mesh), ErrorCode::invalid_argument, "field");
}

TEST_CASE("calm water mirrors the sky by Fresnel's law, and shows a shallow bed") {
  Seaside side;
  must(side.sea.set_state(open_sea(0)));
  must(side.air.send(UniformWeather{{.low_cover = 1, .middle_cover = 1}}));
  side.pass(1);
  const SeaLight light = side.sea.light();
  CHECK(green_from(side.sea, {}, {0, 1e4, 1}) == within_percent(light.horizon[1], 8));
  const double from_above = green_from(side.sea, {}, {0, 0, 100});
  CHECK(from_above > 0.0211 * light.zenith[1]);
  CHECK(from_above < 0.05 * light.zenith[1]);
  CHECK(green_from(side.sea, {.depth = 0.5}, {0, 0, 100}) > 4 * from_above);
  CHECK(green_from(side.sea, {.foam = 1}, {0, 0, 100}) > 10 * from_above);
  // From below, the sky shows within 48.3 degrees of the zenith.
  CHECK(green_from(side.sea, {}, {0, 9, -10}) > 10 * green_from(side.sea, {}, {0, 12, -10}));
}

TEST_CASE("the sun's glitter holds the light that Fresnel's law reflects, however rough the water") {
  const Core core = core_on("dry-sand");
  const Sea sea = must(connect_sea(core));
  const SeaLight light = sea.light();
  for (const double roughness : {0.005, 0.05}) {
    double lux = 0;
    for (double zenith = 0.25; zenith < 90; zenith += 0.5) {
      for (double bearing = 1; bearing < 180; bearing += 2) {
        const Vec3 way =
            with_z(Vec2{std::sin(radians(bearing)), std::cos(radians(bearing))} * std::sin(radians(zenith)),
                   std::cos(radians(zenith)));
        // The same sky lies in the other direction, without the sun.
        const double extra = green_from(sea, {.roughness = roughness}, way) -
                             green_from(sea, {.roughness = roughness}, {-way.x, -way.y, way.z});
        lux += bearing < 90 ? 2 * extra * way.z * std::sin(radians(zenith)) * radians(0.5) * radians(2) : 0;
      }
    }
    CHECK(lux == within_percent(0.0222 * light.sun[1] * light.toward_sun.z, 15));
  }
}

TEST_CASE("no wind, a hurricane, no depth, and an eye under water or at the horizon give sensible pictures") {
  for (const double wind : {0.0, 0.3, 80.0}) {
    for (const double depth : {0.0, 0.5, 4000.0}) {
      for (const Spectrum spectrum : {Spectrum::pierson_moskowitz, Spectrum::jonswap}) {
        CAPTURE(wind);
        CAPTURE(depth);
        Seaside side([depth](double, double) { return -depth; });
        must(side.sea.set_state({.spectrum = spectrum, .wind = Vec2{wind, 0}, .coast = {.spacing = 100}}));
        side.pass(7);
        CHECK(side.sea.summary().significant_height <= (depth > 0 ? std::min(0.61 * depth, 20.0) : 20));
        const WaterSample water = side.water({3, 4});
        CHECK((finite(water.position) && finite(water.velocity) && water.normal.z > 0 && water.depth >= 0));
        if (depth == 0) CHECK(water.presence == WaterPresence::dry);
        SeaMesh mesh;
        for (const double height : {-50.0, 0.0, 1e5}) {
          must(side.sea.mesh({.eye = {0, 0, height},
                              .forward = {0, height == 0 ? 1.0 : 0.0, -height},
                              .columns = 16,
                              .rows = 16},
                             mesh));
          if (height != 0) CHECK(mesh.is_under_water == (height < 0));
          CHECK(std::ranges::all_of(mesh.vertices, [](const SeaVertex& vertex) {
            return std::abs(vertex.position[2]) < 25 &&
                   std::isfinite(vertex.position[0] + vertex.normal[0]) && vertex.foam <= 1 &&
                   std::ranges::all_of(vertex.luminance, [](float each) { return each > 0 && each < 2e9; });
          }));
        }
      }
    }
  }
}

}  // namespace
}  // namespace dtc::test
