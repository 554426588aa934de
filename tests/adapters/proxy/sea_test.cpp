// Waves, wakes and splashes between the hosts of one server.

#include <dtc/core_environment.hpp>
#include <dtc/core_mobility.hpp>
#include <dtc/sea.hpp>

#include "tests/adapters/proxy/c_client.hpp"
#include "tests/adapters/proxy/turnstile.hpp"
#include "tests/adapters/proxy/twins.hpp"
#include "tests/capi/c_sea.hpp"

namespace dtc::test {
namespace {

using proxy::Mode;

constexpr double millimetre = 1e-3;
constexpr Vec2 offshore{-300, 0};  // In 15 m of water.
constexpr Vec2 inland{100, 0};

SeaState breeze_on_the_beach() {
  return {.wind = Vec2{9, 4}, .swells = {{1, 10, 250}}, .coast = {{{-400, -200}, {120, 200}}, 8}, .seed = 5};
}

SeaState calm() {
  return {.wind = Vec2{}, .coast = {.spacing = 0}};
}

/// A core with a sea, on the exercise's clock. Its beach rises by 1 in 20, and meets the water at x = 0.
struct Shore {
  Shore(Core made, const double& now) : core(std::move(made)) {
    must(core.set_command(Clock([&now](double& time) { time = now; })));
    must(core.set_command(heights_from([](double x, double /*y*/) { return std::max(x / 20, -20.0); })));
  }

  /// Hears all that the server has, and tells it all that follows.
  void meet() {
    settled(core);
    must(sea.update());
    settled(core);
  }

  void set(const SeaState& state, double fade = 0) {
    must(sea.set_state(state, fade));
    meet();
  }

  std::vector<double> heights(const std::vector<Vec2>& at) const {
    std::vector<double> found(at.size());
    must(sea.heights(at, found));
    return found;
  }

  Core core;
  Sea sea = must(connect_sea(core));
};

/// So many places from one to another.
std::vector<Vec2> line(Vec2 from, Vec2 to, int count = 200) {
  std::vector<Vec2> places;
  for (int i = 0; i < count; ++i) {
    const double share = i / (count - 1.0);
    places.push_back({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)});
  }
  return places;
}

const std::vector<Vec2> toward_the_beach = line({-390, -60}, {-2, 40});
const std::vector<Vec2> far_out = line({-1e6, 0}, {-1e6 + 500, 300});

/// Checks that the first has waves of at least that height there, and that the second has the same.
void check_same_waves(const Shore& expected, const Shore& found, const std::vector<Vec2>& at, double least) {
  const std::vector<double> ours = expected.heights(at);
  const std::vector<double> theirs = found.heights(at);
  CHECK(std::ranges::max(ours) - std::ranges::min(ours) > least);
  std::size_t differing = 0;
  for (std::size_t i = 0; i < at.size(); ++i) differing += theirs[i] == near(ours[i], millimetre) ? 0 : 1;
  CHECK(differing == 0);
}

void check_same_sea(const Shore& expected, const Shore& found) {
  CHECK(found.sea.state() == expected.sea.state());
  check_same_waves(expected, found, toward_the_beach, 1);
  check_same_waves(expected, found, far_out, 1);
}

TEST_CASE("one host's sea reaches another and one that joins a day late, and is a local core's to 1 mm") {
  for (const Mode mode : both_modes) {
    double now = 1000;
    const Served server;
    Shore local(must(create_core({})), now);
    Shore first(server.connect({}, mode), now);
    Shore second(server.connect({}, mode), now);
    for (Shore* shore : {&local, &first}) shore->set(breeze_on_the_beach());
    now += 7;
    for (Shore* shore : {&local, &first, &second}) shore->meet();
    for (const Shore* shore : {&first, &second}) check_same_sea(local, *shore);

    // The late one comes in the middle of a change, which another host made.
    now += 86'400;
    SeaState gale = breeze_on_the_beach();
    gale.wind = Vec2{16, -3};
    for (Shore* shore : {&local, &second}) shore->set(gale, 60);
    now += 25;
    Shore late(server.connect({}, mode), now);
    for (Shore* shore : {&local, &first, &second, &late}) shore->meet();
    for (const Shore* shore : {&first, &second, &late}) check_same_sea(local, *shore);

    must(late.sea.drain());
    late.meet();
    first.meet();
    CHECK(!first.sea.summary().exists);
  }
}

TEST_CASE("the waves follow one host's weather on all hosts, which agree all through the change") {
  for (const Mode mode : both_modes) {
    double now = 1000;
    const Served server;
    Shore forecaster(server.connect({}, mode), now);
    Shore watcher(server.connect({}, mode), now);
    Environment environment = must(connect_environment(forecaster.core));
    forecaster.sea = must(connect_sea(forecaster.core, &environment));
    const auto blow = [&](double wind) {
      must(environment.send(UniformWeather{{.wind_east = wind}, wind_data}));
      must(environment.update());
    };
    blow(10);
    SeaState state = breeze_on_the_beach();
    state.wind.reset();
    state.swells.clear();
    state.response_time = 20;
    forecaster.set(state);
    blow(15);
    for (int turn = 0; turn < 10; ++turn) {
      now += 4;
      for (Shore* shore : {&forecaster, &watcher}) shore->meet();
      check_same_sea(forecaster, watcher);
    }
    CHECK(watcher.sea.summary().wind == Vec2{15, 0});
  }
}

TEST_CASE("meshes, queries and hulls add nothing to the bytes of a frame") {
  double now = 1000;
  const Served server;
  const Turnstile turnstile(server);
  Shore shore(must(proxy::connect({}, {turnstile.address(), Mode::blocking, 60})), now);
  constexpr int frames = 30;
  const auto bytes_of = [&](const auto& work) {
    const std::size_t before = turnstile.bytes();
    work();
    return static_cast<double>(turnstile.bytes() - before);
  };
  const auto bytes_a_frame = [&](const auto& work) {
    const std::uint64_t before = shore.core.statistics().exchanges;
    const double bytes = bytes_of([&] {
      for (int frame = 0; frame < frames; ++frame, now += 0.02) {
        must(shore.core.update(0.02));
        must(shore.sea.update());
        work();
      }
    });
    CHECK(shore.core.statistics().exchanges - before == frames);
    return bytes / frames;
  };
  shore.meet();
  const double dry = bytes_a_frame([] {});
  const double open_sea = bytes_of([&] { shore.set({.wind = Vec2{10, 0}, .coast = {.spacing = 0}}); });
  const double coast = bytes_of([&] { shore.set(breeze_on_the_beach()); });

  const ModifierId hull = must(shore.sea.add_hull(must(box_hull(4, 2, 1))));
  must(shore.sea.set_pose(hull, {.position = {offshore.x, offshore.y, -0.5}}));
  SeaMesh mesh;
  std::vector<WaterSample> samples(toward_the_beach.size());
  const double busy = bytes_a_frame([&] {
    must(shore.sea.mesh({.eye = {-200, 0, 10}, .columns = 64, .rows = 64}, mesh));
    must(shore.sea.samples(toward_the_beach, samples));
  });
  MESSAGE("bytes: ", dry, " a frame without a sea, and ", busy, " with one; ", open_sea,
          " to set an open sea, and ", coast, " with a coast and a swell");
  CHECK(mesh.vertices.size() == 4096);
  CHECK(dry > 10);
  // gRPC's pings and window updates come when they will.
  CHECK(busy < dry + 30);
  CHECK(std::max(open_sea, coast) < 5000);
}

TEST_CASE("one host's wake and splash stir another's water as they do a local core's, unless not shared") {
  for (const Mode mode : both_modes) {
    double now = 1000;
    const Served server;
    Shore local(must(create_core({})), now);
    Shore helm(server.connect({}, mode), now);
    Shore observer(server.connect({}, mode), now);
    const auto pass = [&](double seconds) {
      for (Shore* shore : {&local, &helm, &observer}) shore->meet();
      now += seconds;
    };
    for (Shore* shore : {&local, &helm}) shore->set(calm());
    for (int second = 0; second <= 15; ++second) {
      const std::array ships{VesselReport{1, {-600, 6.0 * second}, {0, 6}, 15, 4, 1},
                             VesselReport{2, {-900, 6.0 * second}, {0, 6}, 15, 4, 1, false}};
      for (Shore* shore : {&local, &helm}) must(shore->sea.report(ships));
      pass(1);
    }
    const std::vector<Vec2> across_the_shared = line({-630, 55}, {-570, 55});
    const std::vector<Vec2> across_the_other = line({-930, 55}, {-870, 55});
    check_same_waves(local, observer, across_the_shared, 0.02);
    check_same_waves(local, helm, across_the_other, 0.02);
    CHECK(std::ranges::max(observer.heights(across_the_other)) == near(0, 1e-6));

    for (Shore* shore : {&local, &helm}) must(shore->sea.splash({offshore, 3, 1, 8}));
    for (int turn = 0; turn < 4; ++turn) pass(0.5);
    REQUIRE(observer.sea.spouts().size() == 1);
    CHECK(observer.sea.spouts()[0].splash.spout == 8);
    CHECK(observer.sea.spouts()[0].age == near(1.5, 1e-3));
    check_same_waves(local, observer, line({-315, 0}, {-285, 0}), 0.02);

    Shore late(server.connect({}, mode), now);
    for (Shore* shore : {&local, &late}) shore->meet();
    check_same_waves(local, late, across_the_shared, 0.02);
    CHECK(late.sea.spouts().size() == 1);
  }
}

TEST_CASE("an explosion in deep water makes one splash and no crater on the server, and one on land digs") {
  for (const Mode mode : both_modes) {
    double now = 1000;
    const Served server;
    Shore local(must(create_core({})), now);
    Shore gun(server.connect({}, mode), now);
    Shore observer(server.connect({}, mode), now);
    for (Shore* shore : {&local, &gun}) {
      must(shore->sea.set_state(calm()));
      must(shore->core.detonate({offshore, 10}));
      must(shore->core.detonate({inland, 10}));
    }
    for (int turn = 0; turn < 2; ++turn, now += 0.25) {
      for (Shore* shore : {&local, &gun, &observer}) shore->meet();
    }
    const double crater = must(local.core.sample(inland)).change;
    CHECK(crater < -0.2);
    for (const Shore* shore : {&gun, &observer}) {
      CHECK(must(shore->core.sample(offshore)).change == 0);
      CHECK(must(shore->core.sample(inland)).change == near(crater, 0.01));
      REQUIRE(shore->sea.spouts().size() == 1);
      CHECK(shore->sea.spouts()[0].splash.at == offshore);
    }

    // Its core knows of the water, so a host needs no sea of its own for that.
    Core bare = server.connect({}, mode);
    must(bare.set_command(heights_from([](double /*x*/, double /*y*/) { return -15; })));
    must(bare.detonate({{-300, 500}, 10}));
    settled(bare);
    CHECK(must(bare.sample({-300, 500})).change == 0);

    // The order of the calls holds, though both go in one request.
    must(gun.sea.drain());
    must(gun.core.detonate({offshore, 10}));
    gun.set(calm());
    observer.meet();
    CHECK(must(observer.core.sample(offshore)).change < -0.2);
  }
}

TEST_CASE("the sea goes on through an outage, and the next server has it as it was changed meanwhile") {
  for (const Mode mode : both_modes) {
    double now = 1000;
    Served server;
    Shore local(must(create_core({})), now);
    Shore shore(server.connect({}, mode), now);
    for (Shore* each : {&local, &shore}) each->set(calm());
    lose(server, shore.core);
    now += 5;
    for (Shore* each : {&local, &shore}) must(each->sea.set_state(breeze_on_the_beach()));
    now += 5;
    for (Shore* each : {&local, &shore}) must(each->sea.update());
    check_same_sea(local, shore);
    must(shore.core.detonate({offshore, 10}));
    regain(server, shore.core);

    Shore witness(server.connect({}, mode), now);
    witness.meet();
    check_same_sea(local, witness);
    CHECK(must(witness.core.sample(offshore)).change == 0);
  }
}

TEST_CASE("a server's store keeps the sea, until a host resets the exercise") {
  double now = 1000;
  const TemporaryFolder folder;
  Served server({"--store", folder / "ground.db"});
  Shore local(must(create_core({})), now);
  local.set(breeze_on_the_beach());
  {
    Shore shore(server.connect(), now);
    shore.set(breeze_on_the_beach());
    must(shore.core.save());
  }
  server.kill();
  server.start();
  now += 3600;
  Shore first(server.connect(), now);
  Shore second(server.connect(), now);
  for (Shore* shore : {&local, &first}) shore->meet();
  check_same_sea(local, first);

  must(second.core.reset());
  first.meet();
  CHECK(!first.sea.state());
  must(first.core.detonate({offshore, 10}));
  first.meet();
  CHECK(must(first.core.sample(offshore)).change < -0.2);
}

TEST_CASE("a host in C sends its sea and a splash through the server, and hears another's change") {
  for (const uint32_t mode : {DTC_BLOCKING, DTC_PIPELINED}) {
    double now = 1000;
    const Served server;
    Shore other(server.connect(), now);
    const CClient client = connect_in_c(server, mode);
    dtc_core* const core = client.get();
    follow_clock(core, &now);
    const CSea sea(core);

    dtc_sea_state state = open_water(10);
    state.level = 30;
    sea.set(state);
    const dtc_splash splash = by(dtc_default_splash);
    ok(dtc_make_splash(sea, &splash));
    ok(dtc_flush(core));
    now += 0.5;
    sea.update();
    other.meet();
    CHECK(other.sea.summary().significant_height == within_percent(2.46, 2));
    CHECK(other.heights({{500, 70}})[0] == near(sea.height({500, 70}), millimetre));
    CHECK(other.sea.spouts().size() == 1);

    other.set({.level = 31, .wind = Vec2{5, 0}, .coast = {.spacing = 0}});
    ok(dtc_flush(core));
    sea.update();
    CHECK(sea.summary().level == 31);
    CHECK(sea.height({500, 70}) == near(other.heights({{500, 70}})[0], millimetre));
  }
}

TEST_CASE("a remote core's wheels, snow and mobility know the sea as a local one's do") {
  for (const Mode mode : both_modes) {
    const double now = 1000;
    const Served server;
    Shore local(must(create_core({})), now);
    Shore remote(server.connect({}, mode), now);
    std::vector<double> ruts;
    for (Shore* shore : {&local, &remote}) {
      shore->set(calm());
      Mobility mobility = must(connect_mobility(shore->core));
      const Stretch seaward{offshore, offshore - Vec2{10, 0}};
      Going going;
      must(
          mobility.going(must(mobility.add_mover(must(standard_mover("tank")))), {&seaward, 1}, {&going, 1}));
      CHECK(going.hindrance == Hindrance::water);
      for (const double x : {-10, 10}) {
        drive(shore->core, Wheel{0.5, 0.35}, 5000, {x, 0}, {x, 4});
        settled(shore->core);
        ruts.push_back(-must(shore->core.sample({x, 2})).change);
      }
      must(shore->core.set_snow("depth = 0.2"));
      CHECK(must(shore->core.snow(offshore)).depth == 0);
      CHECK(must(shore->core.snow(inland)).depth > 0.1);
    }
    CHECK(ruts[0] > 1.2 * ruts[1]);
    CHECK(ruts[2] == near(ruts[0], millimetre));
    CHECK(ruts[3] == near(ruts[1], millimetre));
  }
}

}  // namespace
}  // namespace dtc::test
