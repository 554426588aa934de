#include "tests/services/snow/snowy_land.hpp"

namespace dtc::test {
namespace {

/// Two lakes, a river that runs on through the first, and a river drawn by its banks.
std::vector<Feature> waters() {
  return {area_of(FeatureKind::water, rectangle({-50, -50}, {50, 50})),
          area_of(FeatureKind::water, rectangle({100, -50}, {200, 50})),
          line_of(FeatureKind::water, {{0, 0}, {0, 400}}, 8),
          area_of(FeatureKind::water, rectangle({-500, -220}, {500, -200}))};
}

std::vector<double> ice_of(const std::string& keys) {
  const SnowyLand land(even_snow + keys, waters());
  std::vector<double> ice;
  for (const SnowLayer& layer : land.layers(std::vector<Vec2>{{0, 20}, {150, 0}, {0, 200}, {0, -210}})) {
    CHECK(layer.depth == (layer.ice > 0 ? 0.3 : 0));
    ice.push_back(layer.ice);
  }
  CHECK(land.at(75, 0).ice == 0);
  CHECK(land.depth(50.5, 0) == 0.3);
  return ice;
}

TEST_CASE("the rules choose which waters freeze, and only those carry snow") {
  using Ice = std::vector<double>;
  CHECK(ice_of("") == Ice{0, 0, 0, 0});
  CHECK(ice_of("ice = 0.5") == Ice{0.5, 0.5, 0.3, 0.3});
  CHECK(ice_of("ice = 0.5\nfreeze = 'none'") == Ice{0, 0, 0, 0});
  CHECK(ice_of("freeze = 'lakes'") == Ice{infinity, infinity, 0, 0});
  CHECK(ice_of("freeze = 'rivers'\nice = 1\nriver_ice = 0.25") == Ice{0, 0, 0.25, 0.25});
  CHECK(ice_of("freeze = [3, 2]") == Ice{0, infinity, infinity, 0});
  CHECK(ice_of("ice = 'solid'\nexcept = [2]") == Ice{infinity, 0, infinity, infinity});
  const std::string east = "[[region]]\nbox = [[90, -60], [210, 60]]\n";
  CHECK(ice_of(east + "freeze = 'all'") == Ice{0, infinity, 0, 0});
  CHECK(ice_of("freeze = 'lakes'\n" + east + "ice = 0.1") == Ice{infinity, 0.1, 0, 0});
}

TEST_CASE("ice bears what Gold's formula gives, and grows alike in a region") {
  SnowyLand land("ice = 0.5\n[[region]]\nbox = [[90, -60], [210, 60]]\nice = 0.1\nice_strength = 7",
                 waters());
  CHECK(land.at(20, 0).ice_load == within_percent(8750 * 9.80665, 0.1));
  CHECK(land.at(150, 0).ice_load == within_percent(700 * 9.80665, 0.1));
  land.winter.ice = 0.6;
  CHECK(land.at(150, 0).ice == near(0.2, 1e-9));
  land.set_rules("ice = 'solid'");
  CHECK(land.at(20, 0).ice_load == infinity);
}

TEST_CASE("ice and its snow are level over a lake's bed, and lie on any other terrain") {
  SnowyLand land(even_snow + "ice = 0.3", waters());
  land.set_terrain([](Vec2 at) {
    return 700 - 0.8 * std::clamp(50 - std::max(std::abs(at.x), std::abs(at.y)), -20.0, 20.0);
  });
  CHECK(land.at(10, -10).ice_rise == near(16, 1e-9));
  CHECK(land.at(5, -40).ice_rise == near(8, 1e-9));
  CHECK(land.at(5, -40).water == near(8, 1e-9));
  CHECK(land.depth(5, 40) == 0.3);
  CHECK(land.at(150, 0).ice_rise == 0);
  CHECK(land.at(150, 0).water == 2);
  land.set_terrain([](Vec2 at) { return at.x / 200; });
  CHECK(land.at(-400, -210).ice_rise == 0);
  CHECK(land.at(-400, -210).water == 2);
}

TEST_CASE("a bridge has its road's snow, and neither ice nor banks") {
  std::vector<Feature> all = waters();
  all.push_back(line_of(FeatureKind::road, {{-20, 200}, {20, 200}}, 6));
  all.back().bridge = true;
  SnowyLand land(even_snow, all);
  CHECK(land.depth(0, 200) == 0.02);
  CHECK(land.depth(0, 204) == 0);
  land.set_rules(even_snow + "ice = 0.1");
  CHECK(land.at(0, 200).ice == 0);
  CHECK(land.depth(0, 204) == 0.3);
}

}  // namespace
}  // namespace dtc::test
