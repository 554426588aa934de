// What an authority makes of its clients' ruts.

#include "tests/dtc/authority_scene.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

using enum NetworkRole;

/// Presses the posts within 0.3 m of a place, whatever the soil would bear.
void stamp(Range& range, Core& core, Vec2 at, double depth) {
  const Modify press([=](const Pose& /*pose*/, double /*step*/, const Patch& patch, Reaction& /*reaction*/) {
    std::ranges::fill(patch.press, depth);
  });
  const ModifierId id = must(core.add_modifier(OwnShape{0.3, press}));
  must(core.set_pose(id, {with_z(at, 0)}));
  range.run(Range::step);
  must(core.remove_modifier(id));
}

void roll(Range& range, Core& core) {
  const Wheel wheel;
  const ModifierId id = must(core.add_modifier(wheel, Coupling::by_load));
  range.run(5, [&](double time) {
    Pose pose = rolling(wheel, {2 * time, 0, 0}, 2);
    pose.load = 10'000;
    must(core.set_pose(id, pose));
  });
  must(core.remove_modifier(id));
  REQUIRE(range.settle());
}

TEST_CASE("two clients that take turns in a rut leave it as deep as one core without berms would") {
  Settings settings = Range::settings(peer);
  settings.physics.berms = false;
  Range alone;
  auto& lone = alone.join(settings);
  Range range(bad_link);
  auto& server = range.join(authority);
  const std::array clients{&range.join(client), &range.join(client)};
  for (std::size_t pass = 0; pass < 4; ++pass) {
    roll(alone, lone.core);
    roll(range, clients[pass % 2]->core);
  }
  double worst = 0;
  for (int x = 10; x < 90; ++x)
    worst = std::max(worst, std::abs(must(server->height({x * 0.1, 0})) - must(lone->height({x * 0.1, 0}))));
  CHECK(must(lone->height({5, 0})) < -0.02);
  CHECK(worst < 0.002);
  CHECK(mass_of(server.core).dug == 0);
  CHECK(server->statistics().reports_refused == 0);
}

TEST_CASE("a client that claims a crater is overruled") {
  Core elsewhere = must(create_core(Range::settings(peer)));
  std::vector<std::vector<std::byte>> entries;
  must(elsewhere.set_command(Clock([](double& time) { time = 1; })));
  must(elsewhere.detonate({{0, 0}, 2}));
  settle(elsewhere);
  must(elsewhere.set_command(Save([&](const SaveBatch& batch) {
    for (const Entry& entry : batch.entries) entries.emplace_back(entry.data.begin(), entry.data.end());
  })));
  must(elsewhere.save());

  Range range(bad_link);
  auto& server = range.join(authority);
  auto& liar = range.join(client);
  auto& bystander = range.join(client);
  int seen = 0;
  must(bystander->set_command(GroundChanged([&](std::span<const PostBox> /*posts*/) { ++seen; })));
  for (const auto& entry : entries) must(liar->load(entry, Loading::merge));
  range.run(Range::step);
  REQUIRE(must(liar->height({0, 0})) < -0.1);
  REQUIRE(range.settle());
  CHECK(must(liar->height({0, 0})) == 0);
  CHECK(mass_of(server.core).dug == 0);
  CHECK(server->statistics().reports_refused > 100);
  CHECK(seen == 0);
}

TEST_CASE("an authority presses no further than its own ground and its host allow") {
  Settings settings = Range::settings(authority);
  settings.network.max_report_depth = 0.3;
  Range range;
  auto& server = range.join(settings);
  auto& driver = range.join(client);
  double claimed = 0.2;
  double expected = 0;
  SUBCASE("max_report_depth") {
    claimed = 0.31;
  }
  SUBCASE("a hard stratum") {
    const SoilId loam = must(server->find_soil("sandy-loam"));
    const SoilId rock = must(server->find_soil("rock"));
    must(server->set_command(
        SupplyProfiles([=](std::span<const Vec2> /*at*/, std::span<SoilProfile> profiles) {
          std::ranges::fill(profiles, SoilProfile{2, {{{loam, 0.05}, {rock}}}});
        })));
    expected = 0.05;
  }
  SUBCASE("a void") {
    must(server->set_command(
        SupplyHeights([](std::span<const Vec2> /*at*/, std::span<double> /*heights*/) {})));
  }
  SUBCASE("the host's command") {
    // docs/authority.md shows this.
    must(server->set_command(CheckReports([](std::span<RutReport> reports) {
      for (RutReport& report : reports) report.press = std::min(report.press, 0.1);
    })));
    expected = 0.1;
  }
  SUBCASE("a command that asks for more, or for nonsense") {
    must(server->set_command(CheckReports([](std::span<RutReport> reports) {
      for (RutReport& report : reports) report.press = report.post.x == 0 ? 5 : no_height;
    })));
    expected = 0.2;
  }
  stamp(range, driver.core, {0, 0}, claimed);
  REQUIRE(range.settle());
  CHECK(must(driver->height({0, 0})) == near(-expected, 1e-9));
  CHECK(server->statistics().reports_refused > 0);
}

TEST_CASE("a rut that was pressed before the ground was dug does not come back") {
  Range range;
  auto& server = range.join(authority);
  auto& driver = range.join(client);
  range.link().set_group(driver.end, 1);
  must(server->order(Trench{{-2, 0}, {2, 0}, 2, 0.2}));
  range.run(2);
  stamp(range, driver.core, {0, 0}, 0.1);
  stamp(range, driver.core, {20, 0}, 0.1);
  range.run(1);
  range.link().set_group(driver.end, 0);
  REQUIRE(range.settle());
  CHECK(must(driver->height({0, 0})) == near(-0.2, 1e-9));
  CHECK(must(server->height({20, 0})) == near(-0.1, 1e-9));
  CHECK(mass_of(server.core).gained == 0);
}

TEST_CASE("a report waits for ground that the authority's host supplies late") {
  Range range;
  auto& server = range.join(authority);
  auto& driver = range.join(client);
  bool loaded = false;
  must(server->set_command(SupplyHeights([&](std::span<const Vec2> /*at*/, std::span<double> heights) {
    std::ranges::fill(heights, 0);
    return loaded ? Status{} : pending();
  })));
  stamp(range, driver.core, {0, 0}, 0.1);
  range.run(3);
  loaded = true;
  REQUIRE(range.settle());
  CHECK(must(server->height({0, 0})) == near(-0.1, 1e-9));
}

}  // namespace
}  // namespace dtc::test
