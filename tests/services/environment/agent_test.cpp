#include <atomic>
#include <map>
#include <set>
#include <thread>

#include "services/base/vector_math.hpp"
#include "tests/services/environment/fieldwork.hpp"

namespace dtc::test {
namespace {

using Ids = std::set<EffectId>;

/// An IG that keeps what it is told, and checks that it is told enough.
struct Screen {
  Screen(Environment& environment, const AgentSettings& settings = {})
      : air(environment), id(sure(air.add_agent(settings))) {
    sure(air.set_command(id, ReadCamera([this](CameraView& view) { view = camera; })));
    sure(air.set_command(id, DrawEnvironment(&Screen::take, this)));
  }

  Status take(const EnvironmentFrame& frame) {
    if (fails) return Error{ErrorCode::internal, "the IG is busy"};
    changed.clear();
    for (const EffectId each : frame.gone) held.erase(each);
    for (const Visual& visual : frame.visuals) {
      if (visual.changed) held[visual.id].assign(visual.sprites.begin(), visual.sprites.end());
      if (visual.changed) changed.insert(visual.id);
    }
    CHECK(held.size() == frame.visuals.size());
    distances.clear();
    for (const auto& [visual, sprite] : frame.order)
      distances.push_back(length(frame.visuals[visual].sprites[sprite].centre - camera.eye));
    lights.clear();
    for (const LocalLight& light : frame.lights) lights.push_back(light.id);
    sky_changed = frame.sky_changed;
    return {};
  }

  Ids draw() {
    sure(air.draw(id));
    Ids ids;
    for (const auto& each : held) ids.insert(each.first);
    return ids;
  }

  Environment& air;
  AgentId id;
  CameraView camera;
  bool fails = false;
  std::map<EffectId, std::vector<Sprite>> held;
  Ids changed;
  std::vector<double> distances;
  std::vector<EffectId> lights;
  bool sky_changed = false;
};

Phenomenon blob(EffectId id, const Vec3& at) {
  return {.id = id, .sprites = {{.centre = at}}};
}

TEST_CASE("only the latest of a phenomenon is drawn, and only when it has changed") {
  Fieldwork field;
  Screen screen(field.air);
  must(field.air.set_phenomenon(blob(1, {10, 0, 0})));
  must(field.air.set_phenomenon(blob(1, {20, 0, 0})));
  must(field.air.set_phenomenon(blob(2, {30, 0, 0})));
  CHECK(screen.draw() == Ids{1, 2});
  CHECK(screen.held[1].at(0).centre.x == 20);
  CHECK(screen.sky_changed);
  must(field.air.set_phenomenon(blob(2, {40, 0, 0})));
  screen.draw();
  CHECK(screen.changed == Ids{2});
  CHECK_FALSE(screen.sky_changed);

  must(field.air.remove_phenomenon(1));
  must(field.air.set_phenomenon(blob(2, {50, 0, 0})));
  screen.fails = true;
  check_error(field.air.draw(screen.id), ErrorCode::internal, "the IG is busy");
  screen.fails = false;
  CHECK(screen.draw() == Ids{2});
  CHECK(screen.held[2].at(0).centre.x == 50);
}

TEST_CASE("what is outside the view is culled, and comes back with it") {
  Fieldwork field;
  Screen screen(field.air);
  screen.camera = {.horizontal_field = 90, .vertical_field = 40, .nearest = 5, .farthest = 1000};
  const std::vector<Vec3> places{{0, 100, 0},  {95, 100, 30}, {105, 100, 0}, {0, 100, 40},
                                 {0, -100, 0}, {0, 1010, 0},  {0, 2, 0}};
  for (std::size_t i = 0; i < places.size(); ++i) must(field.air.set_phenomenon(blob(i + 1, places[i])));
  CHECK(screen.draw() == Ids{1, 2});
  screen.camera.forward = {0, -3, 0};
  CHECK(screen.draw() == Ids{5});
  screen.camera = {};
  CHECK(screen.draw().size() == 7);
  screen.camera.up = screen.camera.forward;
  check_error(field.air.draw(screen.id), ErrorCode::invalid_argument, "parallel");
  must(field.air.remove_agent(screen.id));
  check_error(field.air.draw(screen.id), ErrorCode::stale_id, "agent");
}

TEST_CASE("a plume keeps its id, and its billows come from back to front") {
  Fieldwork field;
  Screen screen(field.air, {.sort = true});
  must(field.air.send(breeze(3)));
  const EffectId near = must(field.air.start({tracer(30), {0, 50, 0}}));
  const EffectId far = must(field.air.start({tracer(30), {-40, 60, 0}}));
  for (int i = 0; i < 10; ++i) {
    field.run(10);
    CHECK(screen.draw() == Ids{near, far});
    CHECK(screen.distances.size() == screen.held[near].size() + screen.held[far].size());
    CHECK(std::ranges::is_sorted(screen.distances, std::greater{}));
  }
  field.run(300);
  CHECK(screen.draw().empty());
  CHECK(field.air.effects().empty());
}

TEST_CASE("the billows hide about as much as the smoke does, thin or thick") {
  for (const double amount : {0.002, 0.02, 0.2}) {
    Fieldwork field;
    Screen screen(field.air);
    must(field.air.send(breeze(3)));
    must(field.air.start({.source = tracer(), .amount = amount, .id = 1}));
    field.run(100);
    screen.draw();
    double by_billows = 0;
    double by_smoke = 0;
    for (double x = 20; x < 200; x += 5) {
      for (double z = 0.5; z < 40; ++z) {
        double left = 1;
        for (const Sprite& sprite : screen.held[1]) {
          const double off = square((x - sprite.centre.x) / sprite.half_size.x) +
                             square((z - sprite.centre.z) / sprite.half_size.z);
          left *= 1 - sprite.opacity * std::exp(-square(2.2) * off / 2);
        }
        by_billows += 1 - left;
        by_smoke += 1 - field.through({x, -200, z}, {x, 200, z}).smoke;
      }
    }
    CHECK(by_billows == within_percent(by_smoke, 20));
  }
}

TEST_CASE("the lights go to the flares that matter most, which keep their places") {
  Fieldwork field;
  Screen screen(field.air, {.lights = 2});
  const auto light = [&](double y, double intensity, double burn_time = 100) {
    return must(field.air.start({FlareRound{"fixed", intensity, burn_time, 0}, {0, y, 100}}));
  };
  const EffectId distant = light(5000, 1e6);
  field.run(1);
  screen.draw();
  CHECK(screen.lights == std::vector<EffectId>{distant, 0});
  const EffectId bright = light(500, 1e6);
  light(300, 100);
  field.run(1);
  screen.draw();
  CHECK(screen.lights == std::vector{distant, bright});
  const EffectId close = light(50, 1e6, 5);
  field.run(1);
  screen.draw();
  CHECK(screen.lights == std::vector{close, bright});
  field.run(5);
  screen.draw();
  CHECK(screen.lights == std::vector{distant, bright});
}

TEST_CASE("a host's terrain command places effects, and may make them wait") {
  Fieldwork field;
  bool is_loaded = false;
  std::size_t largest_batch = 0;
  must(field.air.set_command(ReadTerrain([&](std::span<const Vec2> at, std::span<double> heights) {
    if (!is_loaded) return pending();
    largest_batch = std::max(largest_batch, at.size());
    std::ranges::fill(heights, 250);
    return Status{};
  })));
  CHECK(field.air.start({tracer()}).is(ErrorCode::pending));
  const EffectId id = must(field.air.start({.source = tracer(), .at = {0, 0, 251}, .above_ground = false}));
  field.run(1);
  is_loaded = true;
  field.run(1);
  CHECK(field.air.ground_level() == 250);
  CHECK(must(field.air.phenomenon(id)).puffs.front().ground == 250);
  CHECK(centre_of_mass(must(field.air.phenomenon(id))).z == near(251, 1e-6));
  CHECK(largest_batch > 1);
}

TEST_CASE("the ground's level waits for the core's pending terrain") {
  Fieldwork field;
  bool is_loaded = false;
  must(field.core.set_command(SupplyHeights([&](std::span<const Vec2>, std::span<double> heights) {
    if (is_loaded) std::ranges::fill(heights, 250);
    return is_loaded ? Status{} : pending();
  })));
  field.run(1);
  is_loaded = true;
  field.run(1);
  CHECK(field.air.ground_level() == 250);
}

TEST_CASE("other threads draw and ask while the weather changes, and see whole frames") {
  Fieldwork field;
  for (int i = 0; i < 10; ++i) must(field.air.start({.source = tracer(), .at = {0, 20.0 * i, 0}, .age = 10}));
  field.run(1);
  std::atomic<bool> is_over = false;
  std::atomic<int> faults = 0;
  std::atomic<int> frames = 0;
  const AgentId agent = must(field.air.add_agent());
  must(field.air.set_command(
      agent, DrawEnvironment([&](const EnvironmentFrame& frame) {
        faults += std::ranges::count(frame.visuals, PhenomenonKind::smoke, &Visual::kind) != 10 ? 1 : 0;
        ++frames;
      })));
  std::jthread reader([&] {
    while (!is_over) {
      const Result<Transmission> through = field.air.transmittance(Band::visible, {{1, -50, 1}, {1, 500, 1}});
      faults += field.air.draw(agent) && through && through->transmittance <= 1 ? 0 : 1;
    }
  });
  for (int i = 0; i < 100 || frames < 10; ++i) {
    faults += field.air.send(breeze(i % 5)) && field.air.refine(column({0, 0}, {i * 10.0, 10}), 2) ? 0 : 1;
    field.clock += 0.001;
    faults += field.air.update() ? 0 : 1;
  }
  is_over = true;
  reader.join();
  CHECK(faults == 0);
}

}  // namespace
}  // namespace dtc::test
