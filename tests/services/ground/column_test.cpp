#include "services/ground/column.hpp"

#include "tests/support/checks.hpp"
#include "tests/support/properties.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

struct Layers {
  SoilTable soils = sure(SoilTable::create({}));
  SoilProfile profile =
      sure(soils.profile(std::vector<NamedStratum>{{"sandy-loam", 0.2}, {"heavy-clay", 0.3}, {"rock"}}));
  Column column{{}, profile, soils};

  const std::string& top() const { return soils[column.soil()].name; }
};

TEST_CASE_FIXTURE(Layers, "digging exposes the strata, and yields their mass") {
  CHECK(top() == "sandy-loam");
  CHECK(column.soft_depth() == 5000);
  const Spoil spoil = column.dig(3000);
  CHECK(static_cast<double>(spoil.mass) * mass_unit == near(0.2 * 1600 + 0.1 * 1900, 0.1));
  CHECK(top() == "heavy-clay");
  CHECK(column.soft_depth() == 2000);
  CHECK(soils[column.soil(0.25)].name == "rock");
}

TEST_CASE_FIXTURE(Layers, "soil that is dug and put back has swollen") {
  Spoil spoil = column.dig(1000);
  column.heap(spoil, spoil.mass);
  CHECK(column.post().height * height_unit == near(0.1 * 0.25, 2e-4));
  CHECK(column.mass() == 0);
}

TEST_CASE_FIXTURE(Layers, "no sequence of operations on a column makes or loses soil") {
  check_property([&] {
    Column own{{}, profile, soils};
    Spoil held{100'000, 0};
    for (int i = 0; i < 50; ++i) {
      const int amount = *rc::gen::inRange(0, 4000);
      const int operation = *rc::gen::resize(100, rc::gen::inRange(0, 5));
      if (operation == 0) own.press(amount);
      if (operation == 1) held.add(own.scrape(amount));
      if (operation == 2) held.add(own.dig(amount));
      if (operation == 3) held.add(own.skim(amount));
      if (operation == 4) own.heap(held, amount);
      RC_ASSERT(own.mass() + held.mass == 100'000);
      RC_ASSERT(own.cut() >= 0);
    }
  });
}

TEST_CASE("the library holds the published values, and takes a host's own soils") {
  const Soil clay = must(standard_soil("clayey-soil"));
  CHECK(clay.n == 0.5);
  CHECK(clay.kc == near(13'190, 1e-6));
  CHECK(clay.kphi == near(692'150, 1e-6));
  CHECK(must(standard_soil("pavement")).hard);
  for (const Soil& soil : standard_soils()) must(validate(soil));

  Soil own = clay;
  own.name = "my-clay";
  Soil softer = must(standard_soil("gravel"));
  softer.kphi = 5e5;
  const Core core = must(create_core({.soils = {own, softer}, .strata = {{"my-clay", 1}, {"gravel"}}}));
  CHECK(core.soils().size() == standard_soils().size() + 1);
  CHECK(must(core.soil({0, 0})) == must(core.find_soil("my-clay")));
  CHECK(core.soils()[must(core.soil({0, 0}, 1.5))].kphi == 5e5);
}

TEST_CASE("a bad soil is named, with the value at fault") {
  check_error(standard_soil("Dry sand"), ErrorCode::invalid_argument, "nearest name is 'dry-sand'");
  check_error(create_core({.soils = {{.name = "mud", .n = -1}}}), ErrorCode::invalid_argument,
              "soil 'mud': n is -1");
  check_error(create_core({.soils = {{"mud"}, {"mud"}}}), ErrorCode::invalid_argument, "given twice");
  check_error(create_core({.strata = {}}), ErrorCode::invalid_argument, "0 strata");
}

}  // namespace
}  // namespace dtc::test
