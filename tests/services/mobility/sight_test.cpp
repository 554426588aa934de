#include "tests/support/checks.hpp"
#include "tests/support/countryside.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

using enum FeatureKind;

constexpr Box2 house{{8, 8}, {18, 15}};
constexpr Box2 copse{{-28, 5}, {-10, 28}};
constexpr Vec2 oak{15, -15};

Feature tree_at(FeatureId id, Vec2 at) {
  return {.id = id,
          .kind = tree,
          .points = {at},
          .width = 6,
          .height = 9,
          .trunk = 0.8,
          .crown_base = 3,
          .extinction = 0.4};
}

double inside(const Box2& box, Vec2 p) {
  return std::min({p.x - box.min.x, box.max.x - p.x, p.y - box.min.y, box.max.y - p.y});
}

double hills(double x, double y) {
  return 1.2 * std::sin(x / 5) * std::cos(y / 7) + 0.3 * std::abs(std::fmod(x + y + 100, 6) - 3);
}

struct Verdict {
  double depth = -infinity;  ///< The farthest that the line is inside anything solid.
  double foliage = 0;        ///< Its optical depth.
};

/// Steps of 2 cm, and the scene's shapes written out.
Verdict brute_force(const Core& core, Vec3 from, Vec3 to) {
  const int steps = 1 + static_cast<int>(length(to - from) / 0.02);
  std::vector<Vec2> places;
  for (int i = 0; i <= steps; ++i) places.push_back(plan(from + (to - from) * (1.0 * i / steps)));
  std::vector<double> ground(places.size());
  sure(core.heights(places, ground));
  Verdict verdict;
  for (int i = 0; i <= steps && verdict.depth < 0.1; ++i) {
    const Vec2 p = places[i];
    const double z = std::lerp(from.z, to.z, 1.0 * i / steps);
    const double up = z - hills(p.x, p.y);
    const double from_wall = length(p - Vec2{std::clamp(p.x, -25.0, -12.0), -20});
    verdict.depth = std::max({verdict.depth, ground[i] - z, std::min(inside(house, p), 5 - up),
                              std::min(0.4 - length(p - oak), 9 - up), std::min(0.25 - from_wall, 2 - up)});
    const double step = length(to - from) / steps;
    if (inside(copse, p) > 0 && up < 6) verdict.foliage += 0.25 * step;
    if (length(p - oak) < 3 && up > 3 && up < 9) verdict.foliage += 0.4 * step;
  }
  return verdict;
}

}  // namespace

TEST_CASE("sight agrees with a brute-force check on 10,000 random rays") {
  Countryside land("heavy-clay", hills);
  land.dig(Berm{{-15, -8}, {8, -4}, 1.5});
  land.dig(Trench{{0, 3}, {-4, 20}, 0.6, 1.5});
  must(land.core.detonate({{22, 0}, 60}));
  settle(land.core);
  Feature trees = block(2, wood, copse, 6);
  trees.extinction = 0.25;
  land.put({block(1, building, house, 5), trees, tree_at(3, oak),
            strip(4, obstacle, {{-25, -20}, {-12, -20}}, 0.5, 2)});

  Dice dice(3);
  const auto somewhere = [&] {
    Vec2 p = house.min;
    while (inside(house, p) > -0.2) p = {dice(-30, 30), dice(-30, 30)};
    return with_z(p, sure(land.core.height(p)) + dice(0.2, dice.one_of({1, 3, 10})));
  };
  std::vector<SightLine> lines(10'000);
  for (SightLine& line : lines) line = {somewhere(), somewhere()};
  std::vector<Sighting> sightings(lines.size());
  must(land.mobility.sight(lines, sightings));

  std::array<int, 5> kinds{};
  int grazing = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Verdict verdict = brute_force(land.core, lines[i].from, lines[i].to);
    const double thickest = -std::log(0.05);
    if (std::abs(verdict.depth) < 0.03 || (verdict.depth < 0 && std::abs(verdict.foliage - thickest) < 0.1)) {
      ++grazing;
      continue;
    }
    const bool clear = verdict.depth < 0 && verdict.foliage < thickest;
    ++kinds.at(static_cast<std::size_t>(sightings[i].visibility));
    INFO("line ", i, ", at a depth of ", verdict.depth, " and with foliage of ", verdict.foliage);
    CHECK(clear == (sightings[i].visibility == Visibility::clear));
    if (clear) CHECK(sightings[i].transmittance == near(std::exp(-verdict.foliage), 0.1));
  }
  MESSAGE(grazing, " grazing; ", kinds[0], " clear, ", kinds[1], " behind ground, ", kinds[2],
          " behind features");
  CHECK(grazing < 400);
  CHECK(std::min({kinds[0], kinds[1], kinds[2]}) > 1000);
}

TEST_CASE("a tank in a fighting position is hull-down") {
  Countryside land;
  const SightLine hull{{600, 0, 2.5}, {0, 0, 1.2}, true};
  CHECK(land.sight(hull).visibility == Visibility::clear);
  land.dig(FightingPosition{{0, 0}, {1, 0}});
  CHECK(land.sight(hull).visibility == Visibility::behind_ground);
  CHECK(land.sight(hull).distance == near(595, 3));
  CHECK(land.sight({hull.from, {0, 0, 2.9}, true}).visibility == Visibility::clear);
}

TEST_CASE("breaches, felling and removal open lines of sight") {
  Countryside land;
  Feature hut = block(1, building, {{10, -5}, {20, 5}}, 4);
  hut.entrances = {{{10, 0}, 1, 2}};
  land.put({hut, tree_at(2, {0, 50})});
  const SightLine through{{0, 0, 1.5}, {30, 0, 1.5}};
  CHECK(land.sight(through).feature == 1);
  CHECK(land.sight(through).distance == near(20, 1e-9));
  CHECK(land.sight({{0, 0, 2.5}, {30, 0, 2.5}}).distance == near(10, 1e-9));
  CHECK(land.sight({{15, 0, 10}, {15, 0, 1}}).distance == near(6, 1e-9));
  land.damage(1, {.breaches = {{{20, 0.5}, 2, 2}}});
  CHECK(land.sight(through).visibility == Visibility::clear);
  land.damage(1, {.destroyed = true});
  CHECK(land.sight({{0, 3, 1}, {30, 3, 1}}).visibility == Visibility::clear);
  const SightLine low{{0, 3, 0.2}, {30, 3, 0.2}};
  CHECK(land.sight(low).feature == 1);
  must(land.core.remove_features(std::array<FeatureId, 1>{1}));
  CHECK(land.sight(low).visibility == Visibility::clear);

  const SightLine crown{{-10, 51.8, 5}, {10, 51.8, 5}};
  CHECK(land.sight(crown).transmittance == near(std::exp(-0.4 * 4.8), 1e-9));
  land.damage(2, {.destroyed = true, .fall_direction = std::numbers::pi / 2});
  CHECK(land.sight(crown).transmittance == 1);
  CHECK(land.sight({{-10, 57, 0.5}, {10, 57, 0.5}}).distance == near(9.6, 1e-9));
}

}  // namespace dtc::test
