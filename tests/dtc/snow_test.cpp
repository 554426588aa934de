// Snow in a running core: its rules, its time, and its way to peers and stores.
#include "tests/dtc/authority_scene.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/federation.hpp"
#include "tests/support/landmarks.hpp"
#include "tests/support/winter.hpp"

namespace dtc::test {
namespace {

constexpr Wheel tyre{0.5, 0.4};

/// Every 0.7 m of a line across the origin, and some places hundreds of km off.
std::vector<double> depths(const Core& core) {
  std::vector<double> all;
  for (int i = -40; i <= 40; ++i) {
    all.push_back(must(core.snow({0.7 * i, 0})).depth);
    all.push_back(must(core.snow({12'345.6 * i, -11'111.1 * i})).depth);
  }
  return all;
}

TEST_CASE("winter comes and goes without a tile, and leaves the ground's own height alone") {
  Core core = core_on("sandy-loam");
  CHECK(must(core.snow({3, 4})).depth == 0);
  must(core.set_snow(even_snow(0.3)));
  const SnowSample sample = must(core.snow({4e5, -4e5}));
  CHECK(sample.depth == near(0.3, 1e-9));
  CHECK(sample.height == near(0.3, 1e-9));
  CHECK(sample.mass == near(60, 1e-9));
  CHECK(sample.compaction == 0);
  CHECK(must(core.height({3, 4})) == 0);
  must(core.update(0.1));
  CHECK(core.statistics().tiles == 0);
  CHECK(core.winter().season == Season::winter);
  must(core.set_snow(""));
  CHECK(must(core.snow({3, 4})).depth == 0);
  CHECK(core.winter() == Winter{});
  check_error(core.add_snow(0.1), ErrorCode::invalid_argument, "no rules");
}

TEST_CASE("faulty rules name their line, and leave the snow as it was") {
  Core core = snowy_core(0.3);
  const std::string digest = must(core.digest());
  const Status status = core.set_snow("# Deeper.\ndepth = 0.6\ndensty = 250\n");
  CHECK(outcome(status).find("line 3") != std::string::npos);
  CHECK(outcome(status).find("density") != std::string::npos);
  CHECK(must(core.snow({0, 0})).depth == near(0.3, 1e-9));
  CHECK(must(core.digest()) == digest);
}

TEST_CASE("a track lasts until new snow fills it, and does not outlast a summer") {
  Core core = snowy_core(0.3);
  drive(core, tyre, 20'000, {-3, 0}, {3, 0});
  const auto rut = [&] { return must(core.snow({0, 2})).depth - must(core.snow({0, 0})).depth; };
  const double fresh = rut();
  REQUIRE(fresh > 0.15);
  for (int hour = 0; hour < 5; ++hour) must(core.update(3600));
  CHECK(rut() == fresh);
  must(core.add_snow(0.1));
  CHECK(must(core.snow({0, 2})).depth == near(0.4, 1e-3));
  CHECK(rut() == near(fresh - 0.1, 2e-3));
  SUBCASE("by the weather") {
    const SnowWeather storm{.duration = 10 * 3600, .snowfall = 3};
    must(core.weather_snow({&storm, 1}));
  }
  SUBCASE("by a summer") {
    must(core.set_snow(""));
    must(core.set_snow(even_snow(0.4)));
  }
  CHECK(rut() == near(0, 1e-9));
  drive(core, tyre, 20'000, {-3, 0}, {3, 0});
  CHECK(rut() > 0.15);
}

TEST_CASE("a track in snow that is lowered never sinks into the ground") {
  Core core = snowy_core(0.6);
  drive(core, tyre, 20'000, {-3, 0}, {3, 0});
  for (int i = 0; i < 7; ++i) {
    must(core.add_snow(-0.1));
    const SnowSample sample = must(core.snow({0, 0}));
    CHECK(sample.depth >= 0);
    CHECK(sample.depth <= sample.original_depth);
  }
}

TEST_CASE("a building that is put while running has no snow in it, and the host hears where") {
  Core core = snowy_core(0.3);
  std::vector<Box2> heard;
  must(core.set_command(
      SnowChanged([&](const Winter& /*winter*/, const Box2& area) { heard.push_back(area); })));
  must(core.update(0.1));
  must(core.update(0.1));
  REQUIRE(heard == std::vector{everywhere});
  const ModifierId foot = must(core.add_modifier(Foot{}, Coupling::by_load));
  must(core.set_pose(foot, {.position = {105, 4, 0}, .load = 400}));
  must(core.update(0.1));
  CHECK(must(core.reaction(foot)).snow == near(0.3, 0.002));

  const Feature house = house_in(1, {{100, 0}, {110, 8}});
  must(core.put_features({&house, 1}));
  CHECK(must(core.snow({102, 4})).depth == 0);
  must(core.update(0.1));
  CHECK(must(core.reaction(foot)).snow == 0);
  REQUIRE(heard.size() == 2);
  CHECK(heard[1].min.x == near(90, 10));
  CHECK(heard[1].max.x == near(120, 10));

  const FeatureState razed{.destroyed = true};
  must(core.set_feature_states({&house.id, 1}, {&razed, 1}));
  must(core.update(0.1));
  CHECK(heard.size() == 2);
  must(core.remove_features({&house.id, 1}));
  CHECK(must(core.snow({102, 4})).depth == near(0.3, 1e-9));
}

TEST_CASE("the host's own depth of snow counts, may come late, and is checked") {
  Core core = snowy_core(0.3);
  Status answer = pending();
  double depth = 0.5;
  must(core.set_command(SupplySnow([&](std::span<const Vec2> at, std::span<SnowLayer> layers) {
    for (std::size_t i = 0; i < at.size(); ++i) layers[i].depth += at[i].x > 0 ? depth : 0;
    return answer;
  })));
  CHECK(core.snow({1, 0}).is(ErrorCode::pending));
  const ModifierId foot = must(core.add_modifier(Foot{}, Coupling::by_load));
  must(core.set_pose(foot, {.position = {5, 0, 0}, .load = 400}));
  must(core.update(0.1));
  CHECK(must(core.reaction(foot)).contact == Contact::pending);
  answer = {};
  must(core.update(0.1));
  CHECK(must(core.reaction(foot)).snow == near(0.8, 0.002));
  CHECK(must(core.snow({-1, 0})).depth == near(0.3, 1e-9));
  depth = no_height;
  check_error(core.snow({1, 0}), ErrorCode::command_failed, "'supply snow'");
}

TEST_CASE("a snapshot and a reset take the snow back") {
  Core core = snowy_core(0.3);
  const SnapshotId before = must(core.take_snapshot());
  const std::string digest = must(core.digest());
  drive(core, tyre, 20'000, {-3, 0}, {3, 0});
  must(core.add_snow(0.05));
  CHECK(must(core.digest()) != digest);
  must(core.restore_snapshot(before));
  CHECK(must(core.digest()) == digest);
  CHECK(must(core.snow({0, 0})).depth == near(0.3, 1e-9));
  must(core.reset());
  CHECK_FALSE(core.winter().has_rules);
}

TEST_CASE("winter reaches every replica and a late joiner in under 10 KB, with equal depths") {
  Federation federation({.loss = 0.2, .latency = 0.05});
  for (int i = 0; i < 3; ++i) federation.join();
  federation.run(3);
  const std::uint64_t before = federation[0].statistics().bytes_sent;
  must(federation[0].set_snow("depth = 0.4\nroughness = 0.08\n"));
  federation.converge();
  CHECK(federation[0].statistics().bytes_sent - before < 10'000);
  federation.drive(federation[1], {-5, 0}, {5, 0});
  const SnowWeather shower{.snowfall = 2};
  must(federation[2].weather_snow({&shower, 1}));
  federation.join();
  federation.converge();
  const std::vector<double> first = depths(federation[0]);
  CHECK(must(federation[0].snow({0, 0})).compaction > 0.2);
  CHECK(std::ranges::max(first) - must(federation[0].snow({0, 0})).depth > 0.1);
  for (std::size_t i = 1; i < 4; ++i) {
    CHECK(depths(federation[i]) == first);
    CHECK(federation[i].winter() == federation[0].winter());
    CHECK(must(federation[i].snow_rules()) == must(federation[0].snow_rules()));
  }
}

TEST_CASE("a store has the rules and the tracks") {
  Core core = snowy_core(0.3);
  std::vector<std::vector<std::byte>> entries;
  must(core.set_command(Save([&](const SaveBatch& batch) {
    for (const Entry& entry : batch.entries) entries.emplace_back(entry.data.begin(), entry.data.end());
  })));
  drive(core, tyre, 20'000, {-3, 0}, {3, 0});
  must(core.save());
  Core resumed = core_on("sandy-loam");
  for (const auto& entry : entries) must(resumed.load(entry));
  must(resumed.update(0));
  CHECK(must(resumed.snow({0, 0})).compaction > 0.9);
  CHECK(depths(resumed) == depths(core));
}

TEST_CASE("an authority believes a client's tracks, ploughs for it, and keeps the rules to itself") {
  Range range(bad_link);
  Range::Node& authority = range.join(NetworkRole::authority);
  Range::Node& client = range.join(NetworkRole::client);
  check_error(client->set_snow(even_snow(0.1)), ErrorCode::invalid_argument, "client");
  must(authority->set_snow(even_snow(0.3)));
  REQUIRE(range.settle());
  const ModifierId wheel = must(client->add_modifier(tyre, Coupling::by_load));
  const ModifierId blade = must(client->add_modifier(Blade{}));
  range.run(3, [&](double time) {
    must(client->set_pose(wheel, {.position = {2 * time, 0, 0}, .velocity = {2, 0, 0}, .load = 20'000}));
    must(client->set_pose(blade, {.position = {2 * time, 10, 0.02}, .velocity = {2, 0, 0}}));
  });
  const double pressed = must(client->snow({3, 0})).depth;
  must(client->remove_modifier(wheel));
  must(client->remove_modifier(blade));
  REQUIRE(range.settle());
  CHECK(pressed < 0.14);
  CHECK(must(authority->snow({3, 0})).depth == near(pressed, 1e-9));
  CHECK(must(client->snow({2, 10})).depth == near(0.02, 0.005));
  CHECK(snow_mass(authority.core, {{-5, -5}, {15, 18}}) == near(20 * 23 * 60, 1e-6));
}

}  // namespace
}  // namespace dtc::test
