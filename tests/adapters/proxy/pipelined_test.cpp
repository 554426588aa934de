#include <csignal>

#include "adapters/proxy/client/blender.hpp"
#include "tests/adapters/proxy/served.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/fake_ig.hpp"

namespace dtc::test {
namespace {

constexpr proxy::Mode pipelined = proxy::Mode::pipelined;

double hills(double x, double y) {
  return 0.2 * std::sin(x) + 0.05 * y;
}

TEST_CASE("a pipelined host gets a local core's forces from a server that is stopped, and then its ground") {
  Served server;
  Core remote = server.connect({}, pipelined, 3600);
  Core local = must(create_core());
  for (Core* core : {&remote, &local}) must(core->set_command(heights_from(hills)));
  Driver driver(remote);
  Driver expected(local);
  server.process().signal(SIGSTOP);
  for (int i = 0; i < 600; ++i) {
    if (i == 300) {
      CHECK(remote.statistics().unconfirmed == 300);
      CHECK(must(remote.height({6, 0})) == must(local.height({6, 0})));
      server.process().signal(SIGCONT);
    }
    must(driver.step());
    must(expected.step());
    REQUIRE(driver.reaction().force == expected.reaction().force);
  }
  must(remote.flush());
  CHECK(remote.statistics().unconfirmed == 0);
  CHECK(must(remote.digest()) == must(local.digest()));
  CHECK(must(server.connect().digest()) == must(local.digest()));
}

TEST_CASE("a prediction that the server does not share is taken back") {
  const Served server;
  Core core = server.connect({}, pipelined);
  Core other = server.connect();
  must(other.order(Trench{{0, 0}, {8, 0}, 2, 0.5}));
  const std::string digest = settled(other);
  // It has not heard of the trench, so it presses on ground that has gone.
  const ModifierId foot = must(core.add_modifier(Foot{0.4, 0.4}));
  must(core.set_pose(foot, {.position = {4, 0, -0.03}}));
  must(core.update(0.01));
  CHECK(must(core.reaction(foot)).force.z > 1000);
  CHECK(settled(core) == digest);
  must(core.update(0.01));
  CHECK(must(core.reaction(foot)).force.z == 0);
}

TEST_CASE("a pipelined host's craters and trenches on its own terrain are those of a local core") {
  const Served server;
  Core remote = server.connect({.physics = {.slumping = false}}, pipelined);
  Core local = must(create_core({.physics = {.slumping = false}}));
  for (Core* core : {&remote, &local}) {
    must(core->set_command(heights_from(hills)));
    must(core->detonate({{0, 0}, 10}));
    must(core->order(Trench{{20, 0}, {30, 3}, 1, 1}));
  }
  REQUIRE(eventually([&] {
    for (int i = 0; i < 5; ++i) must(remote.update(0.01));
    // Nothing paces these frames.
    if (remote.statistics().unconfirmed > 200) must(remote.flush());
    return remote.statistics().pending_work == 0;
  }));
  CHECK(must(remote.digest()) == settled(local));
}

TEST_CASE("a pipelined pick-up with a time budget waits for no server, and survives paging in mid-flight") {
  Served server;
  Core core = server.connect({}, pipelined, 3600);
  FakeIg ig(lattice({-8, -8}, 4, 4, 4, [](double /*x*/, double /*y*/) { return 0; }));
  const ViewId view = ig.attach(core, {.budgets = {.max_time = 0}});
  must(core.detonate({{0, 1}, 1}));
  settled(core);
  server.process().signal(SIGSTOP);
  CHECK(must(core.pick_up(view)).unfinished);
  server.process().signal(SIGCONT);

  const Page east{{{0, -8}, {8, 8}}};
  // The IG fails a delta that does not fit what it holds.
  const auto pick_up = [&] { must(core.pick_up(view)); };
  for (int turn = 0; turn < 12; ++turn) {
    int picked = 0;
    eventually([&] { return pick_up(), ++picked > turn; });
    const std::vector<Triangle> originals = ig.unload(east);
    must(core.page_out(view, east));
    if (turn % 2 == 0) pick_up();
    ig.load(originals);
    must(core.page_in(view, east));
  }
  CHECK(eventually([&] { return !must(core.pick_up(view)).unfinished; }));
  CHECK(ig.error({}, {{-40, -40}, {40, 40}}, [&](Vec2 at) { return sure(core.height(at)); }) <=
        0.02 + error_slack);
  CHECK(ig.faults() == "");
}

TEST_CASE("a server that falls 2,000 frames behind is given up") {
  Served server;
  Core core = server.connect({}, pipelined, 3600);
  server.process().signal(SIGSTOP);
  for (int i = 0; i < 2000; ++i) must(core.update(0.001));
  check_error(core.update(0.001), ErrorCode::unreachable, "2000 frames behind");
}

TEST_CASE("a correction comes in as 1 - exp(-t / blend_time), never pulls, and ends with the contact") {
  proxy::Blender blender(0.05);
  const auto blended = [&](double force, Contact contact = Contact::touching) {
    Reaction reaction{{0, 1}, contact, {0, 0, force}};
    blender.blend({&reaction, 1}, 0.01);
    return reaction.force.z;
  };
  CHECK(blended(1000) == 1000);
  blender.compare(std::array{Reaction{{0, 1}, Contact::touching, {0, 0, 1000}}},
                  std::array{Reaction{{0, 1}, Contact::touching, {0, 0, 600}}});
  for (int step = 1; step <= 20; ++step)
    CHECK(blended(1000) == near(600 + 400 * std::exp(-step / 5.0), 1e-9));
  CHECK(blended(100) == 0);
  CHECK(blended(0, Contact::none) == 0);
  CHECK(blended(1000) == 1000);
}

TEST_CASE("the weight of soil that a bucket was predicted to hold, and does not, is blended away") {
  Served server;
  Core core = server.connect({}, pipelined, 3600);
  Core other = server.connect();
  must(other.order(Trench{{-2, 0}, {4, 0}, 3, 0.5}));
  settled(other);
  server.process().signal(SIGSTOP);
  const ModifierId bucket = must(core.add_modifier(Bucket{1, 0.5, 18}));
  for (int i = 0; i < 60; ++i) {
    must(core.set_pose(bucket, {.position = {i / 60.0, 0, -0.15}, .velocity = {1, 0, 0}}));
    must(core.update(1.0 / 60));
  }
  must(core.set_pose(bucket, {.position = {1, 0, 2}}));
  for (int i = 0; i < 2; ++i) must(core.update(0.01));
  const double predicted = must(core.reaction(bucket)).force.z;
  REQUIRE(predicted < -1000);

  server.process().signal(SIGCONT);
  must(core.flush());
  for (int step = 1; step <= 30; ++step) {
    must(core.update(0.01));
    CHECK(must(core.reaction(bucket)).force.z == near(predicted * std::exp(-step / 5.0), 1e-6));
  }
  must(core.remove_modifier(bucket));
  const std::string digest = settled(core);
  CHECK(digest == must(other.digest()));
}

}  // namespace
}  // namespace dtc::test
