// Weather, smoke and dust between the hosts of one server.

#include <dtc/core_environment.hpp>

#include "tests/adapters/proxy/c_client.hpp"
#include "tests/adapters/proxy/twins.hpp"
#include "tests/capi/c_environment.hpp"

namespace dtc::test {
namespace {

using proxy::Mode;

constexpr double afternoon = 1'125'347'040;  // 2005-08-29T20:24:00Z
constexpr Weather downpour{.humidity = 100, .rain = 20, .low_cover = 1};
constexpr AirPath across_the_smoke{{20, -100, 2}, {20, 100, 2}};
const Settings clay{.strata = {{"clayey-soil"}}};

/// A core with an environment, on the exercise's clock.
struct Site {
  Site(Core made, const double& now) : core(timed(std::move(made), now)) {}

  static Core timed(Core core, const double& now) {
    must(core.set_command(Clock([&now](double& time) { time = now; })));
    return core;
  }

  /// Hears all that the server has, and tells it all that follows.
  void meet() {
    settled(core);
    must(environment.update());
    settled(core);
  }

  void soak() {
    must(environment.send(UniformWeather{downpour}));
    must(environment.update());
    must(environment.pass_time(6 * 3600));
    meet();
  }

  Transmission through(const AirPath& path) const {
    return must(environment.transmittance(Band::visible, path));
  }

  Core core;
  Environment environment = must(connect_environment(core));
};

SmokeSource smoke_pot() {
  return {.name = "pot", .extinction = {4, 2, 0.3, 0.1}, .burn_mass = 10, .burn_time = 600};
}

Condition condition_of(const Core& core) {
  Condition condition;
  must(core.conditions(std::array{Vec2{}}, {&condition, 1}));
  return condition;
}

/// The depth of a new rut along a line, as the server has it.
double rut(Core& core, double y) {
  Driver driver(core, {0, y});
  driver.drive(100);
  must(core.remove_modifier(driver.id()));
  settled(core);
  return -must(core.sample({2, y})).change;
}

/// A tank drives north along x = 0, and is at y = 500 when the clock says 1,015.
void drive_tank(Site& driver, const std::vector<Site*>& all, double& now, int seconds) {
  for (int second = 0; second < seconds; ++second) {
    const EntityReport tank{7, {0, 500 + 10 * (now - 1015)}, {0, 10}, 40'000, 3.5, true};
    must(driver.environment.report({&tank, 1}));
    driver.meet();
    now += 1;
    for (Site* site : all) site->meet();
  }
}

TEST_CASE("one host's weather, time, smoke and dust reach another, and one that joins late") {
  for (const Mode mode : both_modes) {
    double now = 1000;
    const Served server;
    Site first(server.connect({}, mode), now);
    Site second(server.connect({}, mode), now);
    const auto check_agrees = [&](const Site& site, const AirPath& across_the_trail) {
      CHECK(must(site.environment.weather({})).temperature == 28);
      CHECK(site.environment.time() == near(afternoon + 2 * (now - 1000), 0.01));
      CHECK(site.environment.sky().sun.azimuth == near(first.environment.sky().sun.azimuth, 1e-6));
      const double smoke = first.through(across_the_smoke).smoke;
      const double dust = first.through(across_the_trail).dust;
      REQUIRE(std::max(smoke, dust) < 0.9);
      CHECK(site.through(across_the_smoke).smoke == within_percent(smoke, 0.1));
      CHECK(site.through(across_the_trail).dust == within_percent(dust, 0.1));
    };
    must(first.environment.set_time(afternoon, 2));
    must(first.environment.send(UniformWeather{{.temperature = 28, .wind_east = 3}}));
    must(first.environment.start({smoke_pot()}));
    drive_tank(first, {&first, &second}, now, 20);
    check_agrees(second, {{-1000, 510, 2}, {1000, 510, 2}});

    // It gets all of the smoke, and the dust from the vehicle's last report on.
    Site late(server.connect({}, mode), now);
    late.meet();
    CHECK(late.through(across_the_smoke).smoke == within_percent(first.through(across_the_smoke).smoke, 0.1));
    drive_tank(first, {&first, &late}, now, 20);
    check_agrees(late, {{-1000, 710, 2}, {1000, 710, 2}});

    const EffectId id = late.environment.effects().at(0).id;
    must(late.environment.stop(id));
    late.meet();
    first.meet();
    CHECK(first.environment.effects().at(0).stop == near(now, 1e-3));
    CHECK(settled(first.core) == settled(late.core));
  }
}

TEST_CASE(
    "a remote host's rain softens the soil on the server as it does locally, under its own conditions too") {
  const SupplyConditions drained([](auto /*at*/, std::span<Condition> conditions) {
    for (Condition& condition : conditions) condition.wetness /= 2;
  });
  for (const Mode mode : both_modes) {
    const double now = 1000;
    const Served server;
    Site local(must(create_core(clay)), now);
    Site remote(server.connect(clay, mode), now);
    const auto both_ruts = [&](double y) {
      const double expected = rut(local.core, y);
      CHECK(rut(remote.core, y) == expected);
      return expected;
    };
    const double dry = both_ruts(0);
    for (Site* site : {&local, &remote}) site->soak();
    const double wet = both_ruts(5);
    CHECK(wet > 1.2 * dry);

    for (Site* site : {&local, &remote}) must(site->core.set_command(drained));
    const double half = both_ruts(10);
    CHECK((half > dry && half < wet));
    for (Site* site : {&local, &remote}) must(site->core.set_command(SupplyConditions{}));
    CHECK(both_ruts(15) == wet);
  }
}

TEST_CASE("another host's rain is under a wheel that has no environment, and a frame is still one exchange") {
  for (const Mode mode : both_modes) {
    for (const bool has_own_conditions : {false, true}) {
      const double now = 1000;
      const Served server;
      Site weather(server.connect(clay, mode), now);
      Core core = Site::timed(server.connect(clay, mode), now);
      must(core.set_command(heights_from([](double /*x*/, double /*y*/) { return 0; })));
      if (has_own_conditions)
        must(core.set_command(SupplyConditions([](auto /*at*/, auto /*conditions*/) {})));
      Driver driver(core);
      driver.drive(100);
      must(core.flush());
      weather.soak();
      const std::uint64_t before = core.statistics().exchanges;
      driver.drive(50);
      must(core.flush());
      driver.drive(100);
      must(core.flush());
      CHECK(core.statistics().exchanges - before == 150 + 2);
      CHECK(condition_of(core).wetness == condition_of(weather.core).wetness);
      const double wet = rut(weather.core, 5);
      CHECK(-must(core.sample({8, 0})).change == within_percent(wet, 3));
      CHECK(-must(core.sample({2, 0})).change < wet / 1.2);
    }
  }
}

TEST_CASE("a remote explosion raises one cloud of dust, which the other hosts see") {
  for (const Mode mode : both_modes) {
    double now = 1000;
    const Served server;
    Site gun(server.connect({}, mode), now);
    Site observer(server.connect({}, mode), now);
    Site local(must(create_core({})), now);
    for (Site* site : {&gun, &observer, &local}) site->meet();
    for (Site* site : {&gun, &local}) must(site->core.detonate({{0, 0}, 10}));
    for (int turn = 0; turn < 2; ++turn, now += 1) {
      for (Site* site : {&gun, &observer, &local}) site->meet();
    }
    const AirPath path{{0, -100, 3}, {0, 100, 3}};
    const double expected = local.through(path).dust;
    CHECK(expected < 0.5);
    for (const Site* site : {&gun, &observer}) {
      CHECK(site->environment.effects().size() == local.environment.effects().size());
      CHECK(site->through(path).dust == within_percent(expected, 1));
    }
  }
}

TEST_CASE("the environment goes on through an outage, and the next server has all of it") {
  for (const Mode mode : both_modes) {
    double now = 1000;
    Served server;
    Site site(server.connect(clay, mode), now);
    const double dry = rut(site.core, 0);
    must(site.environment.set_time(afternoon));
    site.meet();
    lose(server, site.core);
    must(site.environment.send(UniformWeather{downpour}));
    must(site.environment.update());
    must(site.environment.pass_time(6 * 3600));
    const EffectId id = must(site.environment.start({smoke_pot()}));
    now += 10;
    must(site.core.update(0.01));
    must(site.environment.update());
    CHECK(site.environment.statistics().puffs > 0);
    regain(server, site.core);

    Site witness(server.connect(clay, mode), now);
    witness.meet();
    CHECK(must(witness.environment.weather({})) == downpour);
    CHECK(witness.environment.time() == near(afternoon + 6 * 3600 + 10, 0.01));
    CHECK(witness.environment.effects().at(0).id == id);
    const double wet = rut(site.core, 5);
    CHECK(wet > 1.2 * dry);
    CHECK(rut(witness.core, 10) == within_percent(wet, 3));
  }
}

TEST_CASE("a server's store keeps the weather and the wet soil, until a host resets the exercise") {
  const double now = 1000;
  const TemporaryFolder folder;
  Served server({"--store", folder / "ground.db"});
  double wetness = 0;
  {
    Site site(server.connect(clay), now);
    site.soak();
    must(site.environment.start({smoke_pot()}));
    wetness = condition_of(site.core).wetness;
    must(site.core.save());
  }
  server.kill();
  server.start();
  Site first(server.connect(clay), now);
  Site second(server.connect(clay), now);
  first.meet();
  CHECK(must(first.environment.weather({})) == downpour);
  CHECK(first.environment.effects().size() == 1);
  CHECK(wetness > 0.5);
  CHECK(condition_of(first.core).wetness == wetness);
  const double wet = rut(first.core, 0);

  must(second.core.reset());
  first.meet();
  CHECK(must(first.environment.weather({})) == Weather{});
  CHECK(first.environment.effects().empty());
  CHECK(condition_of(first.core).wetness == 0);
  CHECK(rut(first.core, 0) < wet / 1.2);
}

TEST_CASE("a host in C sends its rain and smoke through the server, and hears another's time") {
  for (const uint32_t mode : {DTC_BLOCKING, DTC_PIPELINED}) {
    double now = 1000;
    const Served server;
    Site other(server.connect(), now);
    const CClient client = connect_in_c(server, mode);
    dtc_core* const core = client.get();
    follow_clock(core, &now);
    const CEnvironment environment(core);

    dtc_weather wet = by(dtc_default_weather);
    wet.rain = 20;
    environment.send(wet);
    environment.update();
    ok(dtc_pass_time(environment, 3600));
    dtc_smoke_source source;
    ok(dtc_get_standard_smoke_source(0, &source, sizeof source));
    const dtc_effect_id id = environment.release(&source, nullptr, {});
    ok(dtc_flush(core));
    now += 1;
    other.meet();
    CHECK(must(other.environment.weather({})).rain == 20);
    CHECK(other.environment.effects().at(0).id == id);
    CHECK(condition_of(other.core).wetness > 0.1);

    must(other.environment.set_time(afternoon));
    other.meet();
    ok(dtc_flush(core));
    environment.update();
    double time = 0;
    ok(dtc_get_time(environment, &time));
    CHECK(time == near(afternoon, 0.01));
  }
}

}  // namespace
}  // namespace dtc::test
