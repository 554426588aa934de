// Winter on a real map, and by real weather.
#include "adapters/scenario/feature_places.hpp"
#include "services/base/outline.hpp"
#include "tests/adapters/scenario/play.hpp"
#include "tests/support/facets.hpp"

namespace dtc::test {
namespace {

constexpr double depth = 0.4;                         // m
constexpr Box2 mapped{{-1500, -1000}, {1500, 2000}};  // The tile ends 1,112 m south of the origin.

std::unique_ptr<Exercise> snowy_bayreuth() {
  const auto data = outside_file("data/terrain/bayreuth");
  if (!data) return nullptr;
  auto exercise = must(Exercise::create(
      must(read_text("duration = 0\nsnow.depth = 0.4\nterrain = {origin = [11.55, 50.01], file = '" +
                     (*data / "N50E011.hgt.zip").string() + "'}\nfeatures = [{file = '" +
                     (*data / "north-bayreuth.osm.gz").string() + "'}]"))));
  play(*exercise);
  return exercise;
}

/// m of snow that the IG's triangles have there.
double drawn_depth(const Exercise& exercise, Vec2 at) {
  for (const Triangle& triangle : must(exercise.ig().patch(std::array{around(at, 0.01)})).before) {
    const auto is_left = [&](std::size_t i) {
      const Vec2 from = plan(triangle.vertices.at(i).position);
      return cross(plan(triangle.vertices.at((i + 1) % 3).position) - from, at - from) >= -1e-9;
    };
    if (is_left(0) && is_left(1) && is_left(2))
      return interpolated(triangle, at).position.z - must(exercise.cores()[0].height(at));
  }
  return no_height;
}

/// m from `edge` along `out` at which the snow first reaches 0.15 m.
double rise_from(Vec2 edge, Vec2 out, const auto& depth_at) {
  double along = -0.5;
  while (along < 2 && depth_at(edge + out * along) < 0.15) along += 0.02;
  return along;
}

/// Whether nothing but the road itself comes within 8 m, and that runs straight.
bool is_alone(const Core& core, Vec2 at, Vec2 leg_start) {
  bool alone = true;
  for (const Feature& feature : must(core.features(around(at, 8)))) {
    alone = alone && (feature.kind == FeatureKind::road || !scenario::covers(feature, at));
    for_each_edge(feature, [&](Vec2 from, Vec2 to) {
      alone = alone && (from == leg_start || distance({from, to}, at) > 8 + feature.width / 2);
    });
  }
  return alone;
}

TEST_CASE("Bayreuth's paved roads are ploughed, between banks whose edges are smooth at any angle") {
  const auto exercise = snowy_bayreuth();
  if (!exercise) return;
  const Core& core = exercise->cores()[0];
  const auto true_depth = [&](Vec2 at) { return must(core.snow(at)).depth; };
  int stretches = 0;
  double worst_true = 0;
  double worst_drawn = 0;
  for (const Feature& road : must(core.features(mapped))) {
    if (road.kind != FeatureKind::road || road.form != FeatureForm::line || !road.paved || road.bridge)
      continue;
    for_each_edge(road, [&](Vec2 from, Vec2 to) {
      const Vec2 middle = (from + to) * 0.5;
      if (!overlap(mapped, {middle, middle})) return;
      CHECK(true_depth(middle) <= 0.02);
      if (stretches == 60 || length(to - from) < 20 || !is_alone(core, middle, from)) return;
      ++stretches;
      const Vec2 along = (to - from) * (1 / length(to - from));
      const Vec2 out = left_of(along);
      const Vec2 edge = middle + out * (road.width / 2);
      CHECK(true_depth(edge + out * 0.9) > 1.2 * true_depth(edge + out * 5));
      Box2 rises = nowhere;  // The true one in x, and the drawn one in y.
      for (int i = 0; i < 16; ++i) {
        const Vec2 at = edge + along * (0.13 * i);
        rises =
            joined(rises, {rise_from(at, out, true_depth),
                           rise_from(at, out, [&](Vec2 place) { return drawn_depth(*exercise, place); })});
      }
      CHECK(rises.min.x > 0);
      CHECK(rises.max.x < 0.5);
      worst_true = std::max(worst_true, rises.max.x - rises.min.x);
      worst_drawn = std::max(worst_drawn, rises.max.y - rises.min.y);
    });
  }
  MESSAGE("edges waver by ", worst_true, " m, and by ", worst_drawn, " m in triangles");
  CHECK(stretches == 60);
  CHECK(worst_true < 0.05);
  // An edge that went from vertex to vertex would waver by a whole step.
  CHECK(worst_drawn < exercise->snow_step() / 2);
}

TEST_CASE("no snow lies in Bayreuth's buildings, and it does lie about them") {
  const auto exercise = snowy_bayreuth();
  if (!exercise) return;
  const Core& core = exercise->cores()[0];
  int buildings = 0;
  int snowed_in = 0;
  int snowed_about = 0;
  for (const Feature& building : must(core.features(mapped))) {
    if (building.kind != FeatureKind::building) continue;
    ++buildings;
    const auto [low, high] = padded(extent(building), 2);
    std::vector<Vec2> places;
    for (int i = 0; i < 400; ++i)  // A lattice by the golden ratio.
      places.push_back(
          {std::lerp(low.x, high.x, i / 400.0), std::lerp(low.y, high.y, std::fmod(i * 0.618034, 1))});
    std::vector<SnowSample> samples(places.size());
    must(core.snow(places, samples));
    double deepest = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
      deepest = std::max(deepest, samples[i].depth);
      if (samples[i].depth > 0 && scenario::covers(building, places[i])) ++snowed_in;
    }
    if (deepest > depth / 2) ++snowed_about;
  }
  MESSAGE(buildings, " buildings");
  CHECK(buildings > 100);
  CHECK(snowed_in == 0);
  CHECK(snowed_about > 0.95 * buildings);
}

TEST_CASE(
    "a scenario that plays Col de Porte's weather to 31 January has about the 0.94 m that were measured") {
  const auto file = outside_file("data/snow/met_CdP_0506.txt");
  if (!file) return;
  const auto exercise =
      must(on_sand("snow.depth = 0\nsnow_change = [{hours = [0, 2940], weather = '" + file->string() + "'}]",
                   "duration = 0"));
  play(*exercise);
  // Twice the error that the whole winter is allowed.
  CHECK(exercise->cores()[0].winter().depth == near(0.94, 0.24));
}

}  // namespace
}  // namespace dtc::test
