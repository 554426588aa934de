// Snow through the proxy, beside a local core's.

#include "tests/adapters/proxy/twins.hpp"
#include "tests/support/files.hpp"
#include "tests/support/winter.hpp"

namespace dtc::test {
namespace {

using proxy::Mode;

constexpr const char* drifted = "depth = 0.3\nwind_speed = 12\nice = 0.1\nroughness = 0.04\n";

/// Every 0.25 m of the line y = 0, from x = -5.
std::vector<SnowSample> profile(const Core& core) {
  std::vector<Vec2> places(200);
  for (std::size_t i = 0; i < places.size(); ++i) places[i].x = -5 + 0.25 * static_cast<double>(i);
  std::vector<SnowSample> samples(places.size());
  must(core.snow(places, samples));
  return samples;
}

std::vector<SnowTexel> texture(const Core& core) {
  std::vector<SnowTexel> texels(std::size_t{120} * 21);
  must(core.snow_texture({{-10, -5.25}, {50, 5.25}}, 120, texels));
  return texels;
}

std::vector<Reaction> cross(Core& core, Vec2 from, int steps) {
  Driver driver(core, from);
  std::vector<Reaction> reactions;
  for (int i = 0; i < steps; ++i) {
    must(driver.step());
    reactions.push_back(driver.reaction());
  }
  must(core.remove_modifier(driver.id()));
  return reactions;
}

TEST_CASE("a wheel meets the host's house, road and lake under snow, and a frame is still one exchange") {
  for (const Mode mode : both_modes) {
    Twins twins(mode);
    twins.each([](Core& core) {
      supply_village(core);
      must(core.set_command(deeper_in_the_east(0.01)));
      must(core.set_snow(drifted));
      must(core.flush());
    });
    // From here on the host knows the relief and the features, and the server does not.
    twins.same(texture);
    const std::uint64_t before = twins.remote.statistics().exchanges;
    const std::vector<Reaction> met = twins.same([](Core& core) { return cross(core, {-4, 0}, 1000); });
    must(twins.remote.flush());
    // Besides the frames: the flush, and the four blocks of features that meet at the origin.
    CHECK(twins.remote.statistics().exchanges - before == 1000 + 1 + 4);

    const auto at = [&](double x) { return met.at(static_cast<std::size_t>((x + 4) / 0.04)); };
    CHECK(at(-2).snow > 0.15);
    CHECK(at(8.5).snow == near(0.01, 0.002));
    CHECK(at(20).snow == near(0.02 + 0.01, 0.002));
    // By Gold's formula 10 cm of ice bear 350 kg, and the wheel weighs 510.
    CHECK(at(35).ice != IceContact::none);
    twins.same(settled);
    twins.same(texture);
    const std::vector<SnowSample> samples = twins.same(profile);
    CHECK(samples[160].ice == 0);
    CHECK(samples[190].ice == 0.1);
  }
}

TEST_CASE(
    "the server follows each change of rules, pack, features, terrain and command under a moving wheel") {
  const std::vector<std::function<Status(Core&)>> changes{
      [](Core& core) { return core.set_snow(drifted); },
      [](Core& core) { return core.add_snow(0.1); },
      [](Core& core) { return core.set_command(deeper_in_the_east(0.2)); },
      [](Core& core) { return core.set_command(deeper_in_the_east(0.05)); },
      [](Core& core) {
        return core.weather_snow(std::array{SnowWeather{.duration = 36'000, .snowfall = 2}});
      },
      [](Core& core) { return core.set_command(SupplySnow{}); },
      [](Core& core) { return core.remove_features(std::array<FeatureId, 1>{1}); },
      [](Core& core) { return core.put_features(std::array{house_in(9, {{5, -3}, {12, 3}})}); },
      [](Core& core) { return core.remove_features(std::array<FeatureId, 1>{9}); },
      [](Core& core) {
        return core.set_command(heights_from([](double /*x*/, double y) { return 0.6 * y; }));
      },
      [](Core& core) { return core.set_command(must(features_from({house_in(7, {{5, -3}, {30, 3}})}))); },
      [](Core& core) { return core.set_command(SupplyFeatures{}); },
      [](Core& core) { return core.set_snow(""); }};
  for (const Mode mode : both_modes) {
    Twins twins(mode);
    twins.same([&](Core& core) {
      supply_village(core);
      Driver driver(core, {0.5, 0});
      std::vector<Reaction> reactions(1);
      std::vector<std::string> digests;
      for (const auto& change : changes) {
        must(change(core));
        must(driver.step());
        CAPTURE(digests.size());
        CHECK(std::abs(driver.reaction().snow - reactions.back().snow) > 0.01);
        for (int i = 0; i < 24; ++i) {
          must(driver.step());
          reactions.push_back(driver.reaction());
        }
        must(core.flush());
        digests.push_back(must(core.digest()));
      }
      return proxy::encoded(reactions) + proxy::encoded(digests);
    });
  }
}

TEST_CASE("a blast and a trench on the server meet the host's own snow") {
  for (const Mode mode : both_modes) {
    // The order of slumping depends on the frame in which a pipelined host's supplies arrive.
    Twins twins(mode, {.physics = {.slumping = mode == Mode::blocking}});
    twins.same([](Core& core) {
      supply_village(core);
      must(core.set_command(deeper_in_the_east(0.2)));
      must(core.set_snow(drifted));
      must(core.detonate({{2, 0}, 2}));
      settled(core);
      must(core.order(Trench{{14, -1}, {14, 1}, 0.6, 0.3}));
      return settled(core);
    });
    const std::vector<SnowSample> samples = twins.same(profile);
    CHECK(samples[28].depth == 0);
    CHECK(samples[76].depth == 0);
    CHECK(samples[38].compaction > 0);
  }
}

TEST_CASE("a host hears of its blade's spray, in its own axes, unless its forces could not be applied") {
  for (const Mode mode : both_modes) {
    Twins twins(mode, {.axes = {.length_unit = 0.5}});
    const std::vector<Spray> heard = twins.same([](Core& core) {
      std::vector<Spray> all;
      must(core.set_snow(even_snow(0.25)));
      must(core.set_command(
          SnowSprayed([&](auto sprays) { all.insert(all.end(), sprays.begin(), sprays.end()); })));
      const ModifierId blade = must(core.add_modifier(Blade{3, 1}));
      for (int i = 0; i < 50; ++i) {
        must(core.set_pose(blade, {.position = {i * 0.2, 0, 0.02}, .velocity = {10, 0, 0}}));
        must(core.update(0.02));
      }
      const std::size_t count = all.size();
      must(core.set_command(
          ApplyForces([](auto) -> Status { return Error{ErrorCode::bad_file, "no axle"}; })));
      must(core.set_pose(blade, {.position = {10, 0, 0.02}, .velocity = {10, 0, 0}}));
      check_error(core.update(0.02), ErrorCode::bad_file, "no axle");
      CHECK(all.size() == count);
      must(core.set_command(SnowSprayed{}));
      return all;
    });
    REQUIRE(heard.size() > 40);
    CHECK(heard.back().at.x == near(9.8, 1e-9));
  }
}

TEST_CASE("a remote core refuses what a local one does, in the same words, and the snow stays") {
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  Twins twins;
  const auto refuses = [&](ErrorCode code, std::string_view words, const auto& call) {
    check_error(twins.same(call), code, words);
  };
  refuses(invalid, "no rules", [](Core& core) { return core.add_snow(0.1); });
  twins.each([](Core& core) { must(core.set_snow(even_snow(0.3))); });
  const std::string digest = twins.same(settled);

  refuses(invalid, "line 3", [](Core& core) { return core.set_snow("depth = 0.6\n\ndensty = 250"); });
  refuses(invalid, "depth", [](Core& core) { return core.add_snow(no_height); });
  refuses(invalid, "temperature",
          [](Core& core) { return core.weather_snow(std::array{SnowWeather{.temperature = 268}}); });
  std::array<SnowTexel, 10> texels;
  refuses(invalid, "whole rows", [&](Core& core) { return core.snow_texture({{0, 0}, {1, 1}}, 3, texels); });
  check_error(twins.remote.set_command(CompressSnow([](auto&&... /*arguments*/) {})), invalid,
              "use a local core");

  CHECK(twins.same(settled) == digest);
  twins.same([](Core& core) { return must(core.snow_rules()); });
  CHECK(twins.same([](Core& core) { return cross(core, {}, 5); }).back().snow == near(0.3, 0.002));
  CHECK(twins.server.connect().winter() == twins.local.winter());

  const Settings client{.network = {.role = NetworkRole::client}};
  check_error(twins.server.connect(client).set_snow("depth = 1"), invalid, "a client may not");
}

TEST_CASE(
    "a host's depth of snow that fails or is pending stops a wheel as it does locally, until it answers") {
  for (const Mode mode : both_modes) {
    Twins twins(mode);
    twins.same([](Core& core) {
      Status answer = pending();
      double depth = 0.2;
      must(core.set_snow("depth = 0"));
      must(core.set_command(SupplySnow([&](auto /*at*/, std::span<SnowLayer> layers) {
        for (SnowLayer& layer : layers) layer.depth = depth;
        return answer;
      })));
      Driver driver(core);
      driver.drive(3);
      CHECK(driver.reaction().contact == Contact::pending);
      answer = Error{ErrorCode::bad_file, "no survey"};
      std::vector outcomes{driver.step()};
      check_error(outcomes.back(), ErrorCode::bad_file, "the 'supply snow' command failed: no survey");
      answer = {};
      depth = -1;
      check_error(outcomes.emplace_back(driver.step()), ErrorCode::command_failed, "depth is -1");
      depth = 0.2;
      driver.drive(10);
      CHECK(driver.reaction().snow == near(0.2, 0.002));
      must(core.flush());
      must(core.set_command(SupplySnow{}));
      return proxy::encoded(outcomes) + must(core.digest());
    });
  }
}

TEST_CASE("another host's winter is under a blocking host's wheel in the very frame that brings it") {
  Twins twins;
  Core other = twins.server.connect();
  twins.each([](Core& core) {
    supply_village(core);
    must(core.set_command(deeper_in_the_east(0.1)));
  });
  std::vector<double> heard;
  must(twins.remote.set_command(
      SnowChanged([&](const Winter& winter, const Box2& /*area*/) { heard.push_back(winter.depth); })));
  const std::vector<std::function<Status(Core&)>> changes{[](Core& core) { return core.set_snow(drifted); },
                                                          [](Core& core) { return core.add_snow(0.2); }};
  for (const auto& change : changes) {
    must(first_failure({change(twins.local), change(other), other.flush()}));
    CHECK(twins.same([](Core& core) { return cross(core, {1, 0}, 20); }).front().contact ==
          Contact::touching);
    twins.same(profile);
  }
  CHECK(heard == std::vector{0.3, 0.5});
  CHECK(settled(other) == settled(twins.local));
}

TEST_CASE(
    "winter goes on through an outage, and the next server has the rules, the tracks and the commands") {
  for (const Mode mode : both_modes) {
    Twins twins(mode);
    twins.each([](Core& core) {
      supply_village(core);
      must(core.set_command(deeper_in_the_east(0.1)));
      must(core.set_snow(drifted));
      cross(core, {-4, 0}, 50);
      settled(core);
    });
    lose(twins.server, twins.remote);
    twins.same([](Core& core) {
      must(core.add_snow(0.05));
      return cross(core, {-1, 0}, 50);
    });
    regain(twins.server, twins.remote);
    twins.same([](Core& core) { return cross(core, {3, 0}, 150); });
    const std::string digest = twins.same(settled);
    CHECK(twins.same(profile)[20].compaction > 0.3);

    const Core late = twins.server.connect();
    CHECK(must(late.digest()) == digest);
    CHECK(late.winter().depth == 0.35);
  }
}

TEST_CASE("snow and tracks outlive their hosts in the server's store") {
  const TemporaryFolder folder;
  Served server({"--store", (folder / "a.dtc").string()});
  Core local = must(create_core());
  {
    Core remote = server.connect();
    for (Core* core : {&local, &remote}) {
      must(core->set_snow(drifted));
      cross(*core, {}, 50);
    }
    must(remote.save());
  }
  server.kill();
  server.start();
  const Core later = server.connect();
  CHECK(must(later.snow({1, 0})).compaction > 0.3);
  CHECK((proxy::encoded(profile(later)) == proxy::encoded(profile(local))));
}

}  // namespace
}  // namespace dtc::test
