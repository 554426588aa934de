// What crosses the wire, and where commands run. tests/behaviour compares the results with a local core's.

#include <thread>

#include <dtc/proxy/server.hpp>

#include "tests/adapters/proxy/served.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/fake_ig.hpp"

namespace dtc::test {
namespace {

double hills(double x, double y) {
  return 3 + 0.3 * std::sin(x / 2) + 0.05 * y;
}

TEST_CASE("a frame over fresh ground takes one exchange, whatever supplies it, and a query takes none") {
  for (const CoreCommand& supply : {CoreCommand(heights_from(hills)),
                                    CoreCommand(must(triangles_from(lattice({-8, -8}, 2, 20, 8, hills))))}) {
    Served server;
    Core remote = server.connect();
    Core local = must(create_core());
    for (Core* core : {&remote, &local}) {
      must(core->set_command(supply));
      must(core->set_command(SupplyConditions([](auto at, std::span<Condition> conditions) {
        for (std::size_t i = 0; i < at.size(); ++i) conditions[i].wetness = at[i].x > 5 ? 0.5 : 0;
      })));
      must(core->set_command(SupplyProfiles([](auto at, std::span<SoilProfile> profiles) {
        for (std::size_t i = 0; i < at.size(); ++i) profiles[i].strata[0].soil = at[i].x > 9 ? 1 : 2;
      })));
    }
    const std::uint64_t before = remote.statistics().exchanges;
    Driver(remote).drive(400);
    Driver(local).drive(400);
    CHECK(remote.statistics().exchanges - before == 400);

    server.kill();
    CHECK(must(remote.digest()) == must(local.digest()));
    CHECK(must(remote.height({7, 0})) == must(local.height({7, 0})));
    CHECK(must(remote.sample({7, 0})).change < -0.005);
  }
}

TEST_CASE("commands run on the thread that calls the core, while an IG picks up on its own") {
  for (const proxy::Mode mode : {proxy::Mode::blocking, proxy::Mode::pipelined}) {
    const Served server;
    Core core = server.connect({}, mode);
    std::atomic<int> strays = 0;
    int calls = 0;
    const auto note = [&, driving = std::this_thread::get_id()](auto&&... /*arguments*/) {
      strays += std::this_thread::get_id() == driving ? 0 : 1;
      ++calls;
    };
    for (const CoreCommand& command :
         std::initializer_list<CoreCommand>{ReadPoses(note), ApplyForces(note), GroundChanged(note),
                                            SizeCrater(note), Send(note), Save(note)})
      must(core.set_command(command));
    FakeIg ig(lattice({-8, -8}, 4, 6, 4, [](double, double) { return 0; }));
    const ViewId view = ig.attach(core);
    must(core.set_command(view, CellsChanged(note)));
    {
      const std::jthread drawing([&](const std::stop_token& stop) {
        while (!stop.stop_requested()) strays += core.pick_up(view) ? 0 : 1;
      });
      must(core.detonate({{2, 4}, 1}));
      Driver(core).drive(200);
      settled(core);
    }
    CHECK(must(core.pick_up(view)).error <= 0.02);
    CHECK(strays == 0);
    CHECK(calls > 400);
    CHECK(ig.faults() == "");
    CHECK(ig.error({}, {{-60, -60}, {120, 70}}, [&](Vec2 at) { return sure(core.height(at)); }) <=
          0.02 + error_slack);
  }
}

TEST_CASE("a failing ApplyForces is reported, but the server has taken the step") {
  const Served server;
  Core core = server.connect();
  must(core.set_command(ApplyForces([](auto) -> Status { return Error{ErrorCode::bad_file, "no axle"}; })));
  Driver driver(core);
  check_error(driver.step(), ErrorCode::bad_file, "the 'apply forces' command failed: no axle");
  CHECK(must(core.height(driver.at())) < 0);
}

TEST_CASE("a scenario that is played on a server writes what a local run does") {
  const TemporaryFolder folder;
  const std::string token = folder.write("token", "0123456789abcdef\n");
  const Served server({"--token-file", token});
  const auto run = [&](const std::string& out, std::vector<std::string> options) {
    options.insert(options.end(),
                   {DTC_SAMPLES "/scenarios/own-soil.toml", "--out", folder / out, "--picture-width=320"});
    return Process(dtcsim("run", options)).wait();
  };
  CHECK(run("refused", {"--connect", server.address()}).err.find("token is wrong or missing") !=
        std::string::npos);
  REQUIRE(run("local", {}).status == 0);
  const Ending remote =
      run("remote", {"--connect", server.address(), "--token-file", token, "--deadline", "60"});
  INFO(remote.err);
  REQUIRE(remote.status == 0);
  for (const std::string file : {"/modifiers.csv", "/change.tif", "/after.obj"}) {
    INFO(file);
    CHECK((read_file(folder / ("local" + file)) == read_file(folder / ("remote" + file))));
  }
}

TEST_CASE("a program may hold a server of its own") {
  proxy::Server server = must(proxy::Server::start({.address = "localhost:0"}));
  Core core = must(proxy::connect({}, {.address = server.address(), .deadline = 60}));
  must(core.detonate({{0, 0}, 1}));
  settled(core);
  CHECK(must(core.height({0, 0})) < -0.1);
  check_error(proxy::Server::start({.address = server.address()}), ErrorCode::invalid_argument,
              "it is taken");
  must(server.stop());
  check_error(core.update(0.01), ErrorCode::unreachable, "has gone");
}

}  // namespace
}  // namespace dtc::test
