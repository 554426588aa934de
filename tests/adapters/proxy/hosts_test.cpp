// Several hosts on one server.

#include <csignal>
#include <future>

#include "tests/adapters/proxy/served.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/fake_ig.hpp"

namespace dtc::test {
namespace {

double level(double /*x*/, double /*y*/) {
  return 0;
}

TEST_CASE("a vehicle feels the crater of one host, and a third draws both, as on one local core") {
  Core alone = must(create_core());
  must(alone.detonate({{4, 0}, 0.5}));
  settled(alone);
  Driver expected(alone);

  const Served server;
  Core dynamics = server.connect();
  Core forces = server.connect();
  Core image = server.connect({.axes = {Axis::y, Axis::x, Axis::minus_z}});
  must(forces.detonate({{4, 0}, 0.5}));
  settled(forces);
  Driver driver(dynamics);
  double lowest = 0;
  for (int i = 0; i < 200; ++i) {
    must(expected.step());
    must(driver.step());
    REQUIRE(driver.reaction().force == expected.reaction().force);
    lowest = std::min(lowest, driver.reaction().position.z);
  }
  CHECK(lowest < 0.3);
  must(alone.remove_modifier(expected.id()));
  must(dynamics.remove_modifier(driver.id()));
  const std::string digest = settled(alone);
  for (Core* core : {&dynamics, &forces, &image}) CHECK(settled(*core) == digest);
  CHECK(must(image.height({0, 4})) == near(-must(alone.height({4, 0})), 1e-9));

  Core late = server.connect();
  CHECK(must(late.digest()) == digest);
  FakeIg ig(lattice({-8, -8}, 4, 6, 4, level));
  const ViewId view = ig.attach(late);
  must(late.update(0.01));
  must(late.pick_up(view));
  CHECK(ig.error({}, {{-20, -40}, {100, 40}}, [&](Vec2 at) { return sure(alone.height(at)); }) <=
        0.02 + error_slack);
}

TEST_CASE("hosts that change the same ground at once come to agree") {
  const Served server;
  std::vector<Core> cores;
  for (const proxy::Mode mode : {proxy::Mode::blocking, proxy::Mode::pipelined, proxy::Mode::pipelined})
    cores.push_back(server.connect({}, mode));
  std::vector<std::future<void>> runs;
  for (std::size_t i = 0; i < cores.size(); ++i) {
    runs.push_back(std::async(std::launch::async, [&core = cores[i], shift = 0.1 * static_cast<double>(i)] {
      Driver driver(core, {0, shift});
      driver.drive(50);
      sure(core.detonate({{3 + shift, 0}, 0.5}));
      driver.drive(150);
      sure(core.remove_modifier(driver.id()));
      settled(core);
    }));
  }
  for (std::future<void>& run : runs) run.get();
  for (Core& core : cores) settled(core);
  const std::string digest = must(server.connect().digest());
  for (Core& core : cores) CHECK(settled(core) == digest);
  CHECK(must(cores[0].height({7, 0.1})) < -0.005);
}

TEST_CASE("a host catches up on more ground than a message holds, at its start or after a pause") {
  const Served server;
  const Settings settings{.physics = {.slumping = false, .posts_per_update = 1'000'000}};
  Core digger = server.connect(settings);
  Core paused = server.connect(settings, proxy::Mode::pipelined);
  for (int i = 0; i < 40; ++i) must(digger.order(Trench{{0, 20.0 * i}, {100, 20.0 * i}, 1, 0.5}));
  const std::string digest = settled(digger);
  const std::size_t tiles = must(digger.changed_posts()).size();
  REQUIRE(tiles > 7000);
  CHECK(must(server.connect(settings).digest()) == digest);

  std::size_t most = 0;
  must(paused.set_command(
      GroundChanged([&](std::span<const PostBox> boxes) { most = std::max(most, boxes.size()); })));
  CHECK(eventually([&] { return paused.update(0.01) && must(paused.changed_posts()).size() == tiles; }));
  CHECK(most <= 512);
  CHECK(settled(paused) == digest);
}

TEST_CASE("an id means nothing to another host") {
  const Served server;
  Core owner = server.connect();
  Core other = server.connect();
  Driver driver(owner);
  const ViewId view = must(owner.add_view());
  const SnapshotId snapshot = must(owner.take_snapshot());
  for (const Status& status :
       {other.remove_modifier(driver.id()), other.set_pose(driver.id(), {}), other.remove_view(view),
        other.pick_up(view).status(), other.restore_snapshot(snapshot)})
    check_error(status, ErrorCode::stale_id, "stale");

  // Its own have the same numbers, on the wire too.
  REQUIRE(must(other.add_modifier(Foot{})) == driver.id());
  REQUIRE(must(other.add_view()) == view);
  must(other.update(0.01));
  must(other.remove_modifier(driver.id()));
  must(other.remove_view(view));
  must(other.update(0.01));
  driver.drive(20);
  CHECK(driver.reaction().force.z == within_percent(Driver::load, 0.1));
  CHECK(must(owner.pick_up(view)).triangles > 0);
}

TEST_CASE("a host that is stuck in a command, or has stopped updating, or has gone, holds up no other") {
  const Served server;
  Core idle = server.connect({}, proxy::Mode::pipelined);
  must(idle.set_command(heights_from(level)));
  must(idle.set_command(SizeCrater([](auto&&...) {})));
  must(idle.detonate({{0, 30}, 1}));
  for (int i = 0; i < 100; ++i) must(idle.update(0.01));

  Core stuck = server.connect();
  std::promise<void> entered;
  std::promise<void> released;
  must(stuck.set_command(SizeCrater([&](auto&&...) {
    entered.set_value();
    released.get_future().wait();
  })));
  must(stuck.detonate({{0, -30}, 1}));
  std::future<std::string> digging = std::async(std::launch::async, [&] { return settled(stuck); });
  entered.get_future().wait();

  Core busy = server.connect();
  Driver driver(busy);
  for (int i = 0; i < 10; ++i) {
    Core passing = server.connect({}, proxy::Mode::pipelined);
    Driver(passing, {0, 5.0 + i}).drive(20);
    must(busy.detonate({{20.0 * i, -10}, 50}));
    driver.drive(30);
  }
  must(busy.remove_modifier(driver.id()));
  settled(busy);
  CHECK(must(busy.height({0, -30})) == 0);

  released.set_value();
  digging.get();
  settled(idle);
  const std::string digest = settled(busy);
  CHECK(must(busy.height({0, -30})) < -0.1);
  CHECK(must(busy.height({0, 30})) < -0.1);
  CHECK(settled(stuck) == digest);
  CHECK(settled(idle) == digest);
}

TEST_CASE("a host's process that is frozen, and then killed, holds up no other") {
  const TemporaryFolder folder;
  Served server;
  const std::string scenario = folder.write("long.toml", R"(
    duration = 3000.0
    [terrain]
    builtin = "flat"
    [[wheel]]
    radius = 0.5
    width = 0.3
    load = 5000.0
    speed = 1.0
    path = [[0.0, 20.0], [3000.0, 20.0]]
  )");
  Process frozen(dtcsim("run", {scenario, "--out", folder / "out", "--connect", server.address()}));
  REQUIRE(server.process().prints("has come"));
  Core core = server.connect({.terrain_name = "flat at 0,0"});
  REQUIRE(eventually([&] { return core.update(0) && must(core.height({1, 20})) < 0; }));
  Driver driver(core);
  for (const int number : {SIGSTOP, SIGKILL}) {
    frozen.signal(number);
    must(core.detonate({{driver.at().x, -20}, 50}));
    driver.drive(200);
    CHECK(must(core.height(driver.at())) < -0.005);
  }
  CHECK(server.process().prints("has gone"));
}

TEST_CASE("a host that leaves has its bucket emptied and its crater finished") {
  const auto dig = [](Core& core) {
    const ModifierId bucket = must(core.add_modifier(Bucket{1, 0.5, 18}));
    for (int i = 0; i < 60; ++i) {
      must(core.set_pose(bucket, {.position = {i / 60.0, 0, -0.15}, .velocity = {1, 0, 0}}));
      must(core.update(1.0 / 60));
    }
    must(core.detonate({{20, 0}, 20}));
    must(core.update(0));
    CHECK(must(core.reaction(bucket)).carried > 100);
    CHECK(core.statistics().pending_work > 0);
    return bucket;
  };
  Core alone = must(create_core());
  must(alone.remove_modifier(dig(alone)));
  Served server;
  {
    Core leaving = server.connect();
    dig(leaving);
  }
  REQUIRE(server.process().prints("has gone"));
  CHECK(must(server.connect().digest()) == settled(alone));
}

TEST_CASE("a host hears only of the ground that interests it, and of a reset anywhere") {
  const Served server;
  Core digger = server.connect();
  Core watcher = server.connect();
  must(watcher.set_interest({{{-5, -5}, {5, 5}}}));
  must(watcher.update(0));
  for (const double x : {0, 60}) must(digger.detonate({{x, 0}, 1}));
  const std::string digest = settled(digger);
  settled(watcher);
  CHECK(must(watcher.height({0, 0})) < -0.1);
  CHECK(must(watcher.height({60, 0})) == 0);
  must(watcher.set_interest({}));
  CHECK(settled(watcher) == digest);

  proxy::ConnectionSettings client = server.client();
  client.region = {{55, -5}, {65, 5}};
  const Core late = must(proxy::connect({}, client));
  CHECK(must(late.height({0, 0})) == 0);
  CHECK(must(late.height({60, 0})) < -0.1);

  must(watcher.reset());
  must(digger.detonate({{30, 0}, 1}));
  Core alone = must(create_core());
  must(alone.detonate({{30, 0}, 1}));
  CHECK(settled(digger) == settled(alone));
  CHECK(digger.statistics().epoch == watcher.statistics().epoch);
}

TEST_CASE("a server's store holds what its hosts made, when one saves and when it stops") {
  const TemporaryFolder folder;
  Served server({"--store", folder / "ground.db"});
  const auto dig = [&](double x, bool saves) {
    Core core = server.connect();
    must(core.detonate({{x, 0}, 1}));
    const std::string digest = settled(core);
    if (saves) must(core.save());
    return digest;
  };
  std::string digest = dig(0, true);
  server.kill();
  server.start();
  CHECK(must(server.connect().digest()) == digest);

  digest = dig(10, false);
  server.process().signal(SIGTERM);
  CHECK(server.process().wait().status == 0);
  server.start();
  CHECK(!proxy::connect({.terrain_name = "elsewhere"}, server.client()));
  CHECK(must(server.connect().digest()) == digest);
}

}  // namespace
}  // namespace dtc::test
