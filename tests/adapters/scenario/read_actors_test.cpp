#include <string>
#include <utility>
#include <vector>

#include "tests/adapters/scenario/scenario_text.hpp"

namespace dtc::test {
namespace {

using scenario::Scenario;

/// The keys start on line 2.
Result<Scenario> read_keys(std::string_view keys) {
  return read_text("duration = 10\n" + std::string(keys));
}

TEST_CASE("an explosion takes its charge and height from a munition, which a scenario can define") {
  const Scenario read = must(read_keys(R"(
munition = [{name = "rocket", tnt = 20, height = -0.4}, {name = "air-burst", like = "shell-155mm", height = 7}]
explosion = [{at = [0, 0], munition = "rocket"}, {at = [0, 0], munition = "air-burst"},
             {at = [0, 0], munition = "bomb-250kg"}, {at = [0, 0], munition = "bomb-250kg", height = 0}]
)"));
  std::vector<std::pair<double, double>> charges;
  for (const auto& [role, time, explosion] : read.detonations)
    charges.emplace_back(explosion.tnt, explosion.height);
  CHECK(charges == std::vector<std::pair<double, double>>{{20, -0.4}, {8, 7}, {100, -1.5}, {100, 0}});
}

TEST_CASE("a scenario can resize tracks, a blade and a bucket, and fit a blade to a tank") {
  const Scenario read = must(read_keys(R"(
vehicle = [{model = "breacher", at = [0, 0], blade_depth = 0.3}, {model = "mini", at = [0, 0]}]
[[model]]
name = "breacher"
like = "tank"
track_length = 5
track_width = 0.7
suspension_stiffness = 0
grouser_height = 0.05
blade_width = 4.2
blade_height = 0.8
blade_rake = 45
[[model]]
name = "mini"
like = "excavator"
bucket_width = 0.5
bucket_capacity = 0.1
reach = 4
)"));
  const scenario::VehicleModel& tank = read.drives.at(0).model;
  REQUIRE((tank.tracks && tank.blade));
  CHECK(std::vector{tank.mass, tank.tracks->length, tank.tracks->width, tank.tracks->suspension_stiffness,
                    tank.tracks->grouser_height, tank.blade->width, tank.blade->height,
                    tank.blade->rake} == std::vector<double>{60'000, 5, 0.7, 0, 0.05, 4.2, 0.8, 45});
  const auto& arm = read.drives.at(1).model.arm;
  REQUIRE(arm);
  CHECK(std::vector{arm->bucket.width, arm->bucket.capacity, arm->reach} == std::vector{0.5, 0.1, 4.0});
}

TEST_CASE("the physics keys are read") {
  const Physics physics = must(read_keys("physics = {berms = false, posts_per_update = 9000}")).physics;
  CHECK(!physics.berms);
  CHECK(physics.slumping);
  CHECK(physics.posts_per_update == 9000);
}

TEST_CASE("a bad machine, munition, order or condition is refused with its line") {
  const std::string digger = "[[vehicle]]\nmodel = 'excavator'\nat = [0, 0]\n";
  const std::vector<std::pair<std::string, std::string_view>> cases{
      {digger + "blade_depth = 0.1", ":5: vehicle.blade_depth applies only to a model with a blade"},
      {digger + "slip = 0.1", ":5: vehicle.slip applies only to a model with wheels"},
      {digger + "speed = 1", ":5: vehicle.speed and 'at'"},
      {digger + "dig_at = [6, 0]", ":2: vehicle.dump_at is missing"},
      {digger + "dig_at = [6, 0]\ndump_at = [0, 12]",
       ":6: vehicle.dump_at is 12 m from where the vehicle stops, but must be from 3 to 9"},
      {"[[vehicle]]\nmodel = 'dozer'\nat = [0, 0]\ncycles = 2", ":5: vehicle.cycles applies only"},
      {"[[vehicle]]\nmodel = 'dozer'\nat = [0, 0]\nblade_depth = 15", ":5: vehicle.blade_depth is 15"},
      {"[[vehicle]]\nmodel = 'doser'\nat = [0, 0]\nblade_depth = 1", "the nearest is 'dozer'"},
      {"[[model]]\nname = 'a'\nlike = 'car'\nblade_width = 2", ":5: model.blade_width applies only"},
      {"[[model]]\nname = 'a'\nlike = 'tank'\naxles = [0, 2]", ":5: model.axles applies only"},
      {"[[model]]\nname = 'a'\nlike = 'tank'\ngauge = 0.5", ":5: model.gauge is 0.5 m"},
      {"[[model]]\nname = 'a'\nlike = 'car'\ntyre_stiffness = 250", ":5: model.tyre_stiffness is 250 N/m"},
      {"[[explosion]]\nat = [0, 0]", ":2: explosion.tnt is missing; give it, or 'munition'"},
      {"[[explosion]]\nat = [0, 0]\nmunition = 'shell-155'", "the nearest is 'shell-155mm'"},
      {"[[explosion]]\nat = [0, 0]\nmunition = 'shell-155mm'\ntnt = 1", ":5: explosion.tnt and"},
      {"[[munition]]\nname = 'a'", ":2: munition.tnt is missing"},
      {"[[trench]]\nfrom = [1, 1]\nto = [1, 1]", ":4: trench.to must be at least 0.01 m from 'from'"},
      {"[[trench]]\nfrom = [0, 0]\nto = [1, 1]\ndepth = -1", ":5: trench.depth is -1"},
      {"[[berm]]\nfrom = [0, 0]\nto = [1, 1]\nhieght = 1", ":5: unknown key 'berm.hieght'"},
      {"[[berm]]\nfrom = [0, 0]\nto = [1, 1]\ntime = 11", ":5: berm.time is 11, after the duration"},
      {"[[fighting_position]]\nat = [0, 0]", ":2: fighting_position.facing is missing"},
      {"[[levelled_area]]\nfrom = [0, 0]\nto = [900, 0]\nwidth = 50", ":2: levelled_area brings the area"},
      {"[[trench]]\nfrom = [0, 0]\nto = [3000, 0]", ":4: trench.to is over 1500 m from 'from'"},
      {"[ground]\nwetness = 30", ":3: ground.wetness is 30, but must be from 0 to 1"},
      {"[physics]\nshear = 0", ":3: physics.shear must be true or false"},
      {"[[soil]]\nname = 'a'\nwet_shear = -1", ":4: soil.wet_shear is refused"},
  };
  for (const auto& [keys, words] : cases) check_error(read_keys(keys), ErrorCode::bad_file, words);
}

}  // namespace
}  // namespace dtc::test
