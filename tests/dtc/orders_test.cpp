// A client's explosions and earthworks, which the authority digs.

#include "tests/dtc/authority_scene.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

using enum NetworkRole;

constexpr Explosion shell{{0, 0}, 1};

/// Counts the explosions that a core works out, and has them leave no crater.
void count_explosions(Core& core, int& count) {
  must(core.set_command(SizeCrater([&](const Explosion& /*explosion*/, const Soil& /*soil*/, Crater& crater) {
    ++count;
    crater = {};
  })));
}

TEST_CASE("through loss and duplicates, each kind of order leaves the ground that one core would") {
  Settings settings = Range::settings(client);
  settings.network.message_size = 256;
  Range range(bad_link);
  auto& server = range.join(authority);
  auto& gunner = range.join(settings);
  Core lone = must(create_core(Range::settings(peer)));
  const std::vector<std::function<Status(Core&)>> orders{
      [](Core& core) { return core.detonate({{1, 2}, 1.5, -0.1}); },
      [](Core& core) { return core.order(Trench{{20, 1}, {22, 2}, 0.6, 0.3}); },
      [](Core& core) { return core.order(Berm{{40, 1}, {42, 2}, 0.3}); },
      [](Core& core) { return core.order(FightingPosition{{60, 1}, {62, 2}, 1.5, 1, 0.3}); },
      [](Core& core) { return core.order(LevelledArea{{0, 2}, {2, 3}, 1}); }};
  for (const auto& order : orders) {
    const std::string before = must(lone.digest());
    must(order(lone));
    settle(lone);
    REQUIRE(must(lone.digest()) != before);
    must(order(gunner.core));
    REQUIRE(range.settle());
    CHECK(must(server->digest()) == must(lone.digest()));
  }
}

TEST_CASE("a salvo is taken at 50 orders a second, each once") {
  Range range({.duplication = 0.5});
  auto& server = range.join(authority);
  auto& gunner = range.join(client);
  int count = 0;
  count_explosions(server.core, count);
  for (int i = 0; i < 600; ++i) must(gunner->detonate(shell));
  range.run(5);
  CHECK(count <= 100 + 5 * 50);
  CHECK(gunner->statistics().pending_work >= 250);
  must(range.link().set(bad_link));
  REQUIRE(range.settle());
  CHECK(count == 600);
}

TEST_CASE(
    "with no authority, a client says so and keeps its orders, even if it then learns of an old reset") {
  Range range;
  auto& gunner = range.join(client);
  must(gunner->detonate(shell));
  range.run(6);
  CHECK(gunner.warnings.find("no authority is heard") != std::string::npos);
  CHECK(gunner->statistics().pending_work == 1);
  CHECK(must(gunner->height({0, 0})) == 0);

  must(range.join(authority)->reset());
  REQUIRE(range.settle());
  CHECK(must(gunner->height({0, 0})) < -0.1);
}

TEST_CASE("an order is carried out once") {
  Settings settings = Range::settings(client);
  settings.network.writer = 7;
  Range range;
  auto* server = &range.join(authority);
  auto* gunner = &range.join(settings);
  int count = 0;
  count_explosions(server->core, count);
  must((*gunner)->detonate(shell));
  REQUIRE(range.settle());
  REQUIRE(count == 1);

  SUBCASE("after the client restarts as the same writer") {
    range.kill(*gunner);
    must(range.join(settings)->detonate(shell));
  }
  SUBCASE("after the authority restarts") {
    range.kill(*server);
    must((*gunner)->detonate(shell));
    range.run(1);
    count_explosions(range.join(authority).core, count);
  }
  SUBCASE("when the answer is lost, and the link is then down for minutes") {
    must((*gunner)->detonate(shell));
    range.run(200, [&](double /*time*/) { range.link().set_group(gunner->end, count - 1); });
    range.link().set_group(gunner->end, 0);
  }
  REQUIRE(range.settle());
  CHECK(count == 2);
}

TEST_CASE("a reset voids the orders that have not arrived") {
  Range range;
  auto& server = range.join(authority);
  auto& gunner = range.join(client);
  int count = 0;
  count_explosions(server.core, count);
  range.run(2);
  range.link().set_group(gunner.end, 1);
  must(gunner->detonate(shell));
  must(server->reset());
  range.run(1);
  range.link().set_group(gunner.end, 0);
  REQUIRE(range.settle());
  CHECK(count == 0);
  must(gunner->detonate(shell));
  REQUIRE(range.settle());
  CHECK(count == 1);
}

TEST_CASE("an order that cannot be done is a warning on the authority, and holds up no other") {
  Range range;
  auto& server = range.join(authority);
  auto& gunner = range.join(client);
  must(gunner->order(Trench{{0, 50}, {100'000, 50}}));
  must(gunner->order(Trench{{-1, 0}, {1, 0}, 1, 0.2}));
  REQUIRE(range.settle());
  CHECK(server.warnings.find("a client's order is dropped") != std::string::npos);
  CHECK(must(gunner->height({0, 0})) == near(-0.2, 1e-9));
}

}  // namespace
}  // namespace dtc::test
