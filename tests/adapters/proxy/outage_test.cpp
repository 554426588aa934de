#include <csignal>

#include "tests/adapters/proxy/served.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/fake_ig.hpp"

namespace dtc::test {
namespace {

using proxy::Mode;

constexpr std::array modes{Mode::blocking, Mode::pipelined};

/// Counts what a core's log hears.
struct Listener {
  explicit Listener(Core& core) {
    must(core.set_command(Log([this](Severity severity, std::string_view text) {
      if (severity == Severity::error) errors.emplace_back(text);
      if (text == "the server is back") ++returns;
    })));
  }
  std::vector<std::string> errors;
  int returns = 0;
};

/// Steps until one fails, and returns its error.
Status first_error(const std::function<Status()>& step) {
  Status status;
  CHECK(eventually([&] { return !(status = step()); }));
  return status;
}

TEST_CASE(
    "a server that is killed costs one error, the vehicle drives on, and the next server gets all of it") {
  for (const Mode mode : modes) {
    Served server;
    Core core = server.connect({}, mode);
    Listener heard(core);
    must(core.set_command(heights_from([](double /*x*/, double y) { return 5 + 0.01 * y; })));
    Driver driver(core);
    must(core.detonate({{0, 10}, 5}));
    driver.drive(100);
    settled(core);
    const double rut = must(core.height({2, 0}));
    const double crater = must(core.height({0, 10}));
    REQUIRE(rut < 4.995);
    REQUIRE(crater < 4.8);

    server.kill();
    check_error(first_error([&] { return driver.step(); }), ErrorCode::unreachable,
                server.address() + " has gone");
    must(core.detonate({{0, -10}, 5}));
    const Vec2 meanwhile{driver.at().x + 2, 0};
    for (int i = 0; i < 100; ++i) {
      must(driver.step());
      REQUIRE(driver.reaction().force.z == within_percent(Driver::load, 2));
    }
    CHECK(core.statistics().pending_work > 0);

    server.start();
    REQUIRE(eventually([&] { return driver.step() && heard.returns == 1; }));
    const Vec2 afterwards{driver.at().x + 2, 0};
    driver.drive(100);
    must(core.remove_modifier(driver.id()));
    const std::string digest = settled(core);
    CHECK(heard.errors.size() == 1);

    const Core witness = server.connect();
    CHECK(must(witness.digest()) == digest);
    CHECK(must(core.height({2, 0})) == rut);
    CHECK(must(core.height({0, 10})) == crater);
    CHECK(must(witness.height({0, -10})) == near(crater - 5.1, 0.001));
    for (const Vec2 at : {meanwhile, afterwards}) CHECK(must(witness.height(at)) == near(rut - 5, 0.003));
  }
}

TEST_CASE("a server that stalls costs one error, at the deadline, and is taken up again when it wakes") {
  for (const Mode mode : modes) {
    Served server;
    Core core = server.connect({}, mode, 1.5);
    Listener heard(core);
    Driver driver(core);
    driver.drive(50);
    must(core.flush());
    server.process().signal(SIGSTOP);
    check_error(first_error([&] { return driver.step(); }), ErrorCode::unreachable,
                "has not answered in 1.5 s");
    driver.drive(50);
    CHECK(heard.errors.size() == 1);
    check_error(core.save(), ErrorCode::unreachable, "has not answered");

    server.process().signal(SIGCONT);
    REQUIRE(eventually([&] { return driver.step() && heard.returns == 1; }));
    must(core.remove_modifier(driver.id()));
    const std::string digest = settled(core);
    CHECK(must(server.connect().digest()) == digest);
    for (double x = 0.5; x < driver.at().x; x += 0.5) CHECK(must(core.height({x, 0})) < -0.005);
  }
}

TEST_CASE("ruts that a pipelined host has predicted, and a dead server never confirmed, reach the next") {
  Served server;
  Core core = server.connect({}, Mode::pipelined);
  Core alone = must(create_core());
  Driver driver(core);
  driver.drive(50);
  must(core.flush());
  server.process().signal(SIGSTOP);
  driver.drive(100);
  must(core.remove_modifier(driver.id()));
  const std::string predicted = must(core.digest());
  Driver(alone).drive(150);
  CHECK(predicted == must(alone.digest()));

  server.kill();
  check_error(core.flush(), ErrorCode::unreachable, "has gone");
  server.start();
  must(core.flush());
  CHECK(must(server.connect().digest()) == predicted);
}

TEST_CASE("digging that a restart cuts short at any stage goes on, to the ground that it would have made") {
  const Settings settings{.physics = {.slumping = false, .posts_per_update = 1024}};
  const auto order = [](Core& core) {
    must(core.detonate({{0, 0}, 5}));
    must(core.order(Trench{{10, 0}, {14, 0}, 1, 1}));
    must(core.order(Berm{{20, 0}, {23, 0}, 0.6}));
  };
  Core alone = must(create_core(settings));
  order(alone);
  const std::string expected = settled(alone);

  Served server;
  Core core = server.connect(settings);
  order(core);
  int restarts = 0;
  for (must(core.update(0)); core.statistics().pending_work > 0 && restarts < 100; ++restarts) {
    server.kill();
    check_error(core.update(0), ErrorCode::unreachable, "has gone");
    server.start();
    must(core.flush());
    // Enough to survey again, and then to dig a little.
    const std::string before = must(core.digest());
    while (must(core.digest()) == before && core.statistics().pending_work > 0) must(core.update(0));
    for (int i = 0; i < 2; ++i) must(core.update(0));
  }
  CHECK(restarts >= 6);
  CHECK(settled(core) == expected);
}

TEST_CASE("a crater that an orderly restart on a store cuts short is dug once") {
  const Settings settings{.physics = {.slumping = false, .posts_per_update = 256}};
  Core alone = must(create_core(settings));
  const TemporaryFolder folder;
  Served server({"--store", folder / "ground.db"});
  Core core = server.connect(settings);
  for (Core* each : {&alone, &core}) must(each->detonate({{0, 0}, 20}));
  while (must(core.changed_posts()).empty()) must(core.update(0));
  REQUIRE(core.statistics().pending_work > 0);
  server.process().signal(SIGTERM);
  CHECK(server.process().wait().status == 0);
  check_error(core.update(0), ErrorCode::unreachable, "has gone");
  server.start();
  CHECK(settled(core) == settled(alone));
}

TEST_CASE("a new server gets the ground under 400 pipelined wheels with their first frame") {
  Served server;
  Core core = server.connect({}, Mode::pipelined);
  must(core.set_command(heights_from([](double /*x*/, double y) { return 0.01 * y; })));
  for (int i = 0; i < 400; ++i)
    sure(core.set_pose(sure(core.add_modifier(Wheel{}, Coupling::by_load)),
                       {.position = {0, 3.0 * i, 0}, .load = 900}));
  settled(core);
  server.kill();
  check_error(core.flush(), ErrorCode::unreachable, "has gone");
  server.start();
  must(core.flush());
  const std::uint64_t before = core.statistics().exchanges;
  must(core.update(0.01));
  must(core.flush());
  CHECK(core.statistics().exchanges - before == 2);
}

TEST_CASE("a host that comes back with an old reset does not wipe what a newcomer has made") {
  Served server;
  Core old = server.connect();
  must(old.reset());
  must(old.detonate({{0, 0}, 1}));
  settled(old);
  server.kill();
  check_error(old.update(0), ErrorCode::unreachable, "has gone");
  server.start();
  Core newcomer = server.connect();
  must(newcomer.detonate({{20, 0}, 1}));
  settled(newcomer);
  const std::string digest = settled(old);
  CHECK(settled(newcomer) == digest);
  for (const double x : {0, 20}) CHECK(must(newcomer.height({x, 0})) < -0.1);
}

TEST_CASE("a view waits through an outage, and its mesh is whole after each pick-up from the next server") {
  for (const Mode mode : modes) {
    Served server;
    Core core = server.connect({}, mode);
    Listener heard(core);
    FakeIg ig(lattice({-8, -8}, 2, 8, 8, [](double /*x*/, double /*y*/) { return 0; }));
    const ViewId view = ig.attach(core);
    must(core.set_budgets(view, {.max_error = 0.01}));
    int flags = 0;
    must(core.set_command(view, CellsChanged([&](auto /*cells*/) { ++flags; })));
    must(core.detonate({{1, 1}, 1}));
    settled(core);
    must(core.pick_up(view));
    const std::size_t drawn = ig.extra();

    server.kill();
    check_error(core.pick_up(view), ErrorCode::unreachable, "has gone");
    must(core.update(0.01));
    CHECK(must(core.pick_up(view)).waiting == 1);
    CHECK(ig.extra() == drawn);

    server.start();
    flags = 0;
    must(core.detonate({{-3, -3}, 1}));
    settled(core);
    CHECK(flags > 0);
    const PickUp again = must(core.pick_up(view));
    CHECK(again.triangles == ig.extra());
    CHECK(ig.faults() == "");
    CHECK(ig.error({}, {{-70, -70}, {70, 70}}, [&](Vec2 at) { return sure(core.height(at)); }) <=
          0.01 + error_slack);
    must(core.reset());
    settled(core);
    must(core.pick_up(view));
    CHECK(ig.pristine());
    CHECK(heard.errors.size() == 1);
  }
}

TEST_CASE("hosts that come back to a new server put their ground together, and a reset meanwhile holds") {
  Served server;
  Core first = server.connect();
  Core second = server.connect();
  must(first.detonate({{0, 0}, 1}));
  settled(first);
  must(second.detonate({{20, 0}, 1}));
  const std::string both = settled(second);
  const auto restart = [&] {
    server.kill();
    for (Core* core : {&first, &second}) check_error(core->update(0), ErrorCode::unreachable, "has gone");
    server.start();
  };
  restart();
  CHECK(settled(first) != both);
  CHECK(settled(second) == both);
  CHECK(settled(first) == both);

  const SnapshotId snapshot = must(first.take_snapshot());
  restart();
  check_error(first.restore_snapshot(snapshot), ErrorCode::stale_id, "lost with the connection");
  must(first.reset());
  must(first.detonate({{40, 0}, 1}));
  const std::string afterwards = settled(first);
  CHECK(settled(second) == afterwards);
  CHECK(settled(first) == afterwards);
  CHECK(must(second.height({20, 0})) == 0);
}

TEST_CASE("a host that finds no server, or a silent one, is told so") {
  Served server;
  server.process().signal(SIGSTOP);
  check_error(proxy::connect({}, server.client(Mode::blocking, 0.3)), ErrorCode::unreachable,
              "has not answered in 0.3 s");
  server.kill();
  check_error(proxy::connect({}, server.client(Mode::blocking, 1)), ErrorCode::unreachable,
              "no server answers at " + server.address());
}

}  // namespace
}  // namespace dtc::test
