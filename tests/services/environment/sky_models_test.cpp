#include <map>

#include <dtc/core_environment.hpp>

#include "services/base/vector_math.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

/// An environment with one IG, which keeps the clouds of its last frame.
struct SkyWatch {
  explicit SkyWatch(const Weather& weather, const EnvironmentSettings& settings = {}) {
    must(core.set_command(Clock([this](double& now) { now = clock; })));
    must(core.update(0));
    environment.emplace(must(connect_environment(core, settings)));
    agent = must(environment->add_agent());
    must(environment->set_command(agent, ReadCamera([this](CameraView& view) { view = camera; })));
    must(environment->set_command(agent, DrawEnvironment(&SkyWatch::take, this)));
    must(environment->send(UniformWeather{weather}));
    frame();  // The models learn of the camera from this one.
    frame();
  }

  void take(const EnvironmentFrame& frame) {
    clouds.clear();
    changed = 0;
    for (const Visual& visual : frame.visuals) {
      CHECK(visual.kind == PhenomenonKind::cloud);
      clouds[visual.id].assign(visual.sprites.begin(), visual.sprites.end());
      changed += visual.changed ? 1 : 0;
    }
  }

  void frame(double seconds = 0) {
    clock += seconds;
    must(core.update(0));
    must(environment->update());
    must(environment->draw(agent));
  }

  std::vector<Vec3> centres() const {
    std::vector<Vec3> all;
    for (const auto& cloud : clouds) {
      for (const Sprite& sprite : cloud.second) all.push_back(sprite.centre);
    }
    return all;
  }

  void check_sprites_are_in_cloud() const {
    const std::vector<Vec3> at = centres();
    std::vector<AirSample> samples(at.size());
    must(environment->air(at, samples));
    CHECK(at.size() > 100);
    CHECK(std::ranges::count(samples, 0.0, &AirSample::cloud_water) == 0);
  }

  Transmission through(Band band, const Vec3& to) const {
    return must(environment->transmittance(band, {.from = {0, 0, 2}, .to = to}));
  }

  double clock = 1000;
  Core core = core_on("dry-sand");
  std::optional<Environment> environment;
  AgentId agent;
  CameraView camera{.eye = {0, 0, 2}};
  std::map<EffectId, std::vector<Sprite>> clouds;
  std::size_t changed = 0;
};

TEST_CASE("the sky follows the time of day and the clouds") {
  SkyWatch watch({}, {.geo_origin = {-23.4, -135.8}});
  must(watch.environment->set_time(must(read_utc("1986-12-18T21:00Z")), 3600));
  watch.frame();
  CHECK(watch.environment->sky().illuminance == within_percent(123'786, 3));
  must(watch.environment->send(UniformWeather{{.low_cover = 1}}));
  watch.frame();
  CHECK(watch.environment->sky().illuminance == within_percent(123'786 * 0.349 / 0.786, 3));
  watch.frame(12);
  CHECK(watch.environment->sky().sun.elevation == near(2 * 23.4 - 90, 0.1));
}

TEST_CASE("the haze model that was activated last answers, and without one the air is clear") {
  SkyWatch watch({.meteorological_range = 5000});
  must(watch.environment->choose_models("uniform-weather\nbeer-haze\nband-haze"));
  watch.frame();
  CHECK(watch.through(Band::far_ir, {5000, 0, 2}).haze > 0.3);
  must(watch.environment->control_model("beer-haze", {}));
  watch.frame();
  CHECK(watch.through(Band::far_ir, {5000, 0, 2}).haze == near(0.02, 1e-5));
  must(watch.environment->control_model("beer-haze", {.active = false}));
  watch.frame();
  CHECK(watch.through(Band::far_ir, {5000, 0, 2}).haze == 1);
}

TEST_CASE("cloud sprites lie in the field's clouds as those drift, and as the wind turns") {
  Weather weather{.wind_east = 12, .low_cover = 0.3, .middle_cover = 0.2, .high_cover = 0.4};
  SkyWatch watch(weather);
  watch.check_sprites_are_in_cloud();
  for (const double seconds : {10.0, 100.0, 3000.0}) {
    watch.frame(seconds);
    watch.check_sprites_are_in_cloud();
  }
  set_wind(weather, 20, 170);
  must(watch.environment->send(UniformWeather{weather}));
  for (const double seconds : {0.0, 20.0}) {
    watch.frame(seconds);
    watch.check_sprites_are_in_cloud();
  }
}

TEST_CASE("cloud sprites keep to the cells that have cover, though the wind blows") {
  SkyWatch watch({.wind_east = -10});
  must(watch.environment->send(ObservedWeather{{.low_cover = 1}, mask_of(Datum::low_cover), {0, 0}, 6000}));
  for (const double seconds : {0.0, 600.0}) {
    watch.frame(seconds);
    watch.check_sprites_are_in_cloud();
  }
}

TEST_CASE("an unchanged frame sets no cloud again, and a moved camera only some") {
  SkyWatch watch({.low_cover = 0.5});
  const auto before = watch.clouds;
  watch.camera.eye.x += 10;
  watch.frame(1);
  watch.frame(1);
  CHECK(watch.changed == 0);

  watch.camera.eye.x += 2000;
  watch.frame();
  const std::size_t tiles = watch.clouds.size();
  watch.frame();
  CHECK((watch.changed > 0 && watch.changed < tiles / 2));
  CHECK(std::ranges::count_if(watch.clouds, [&](const auto& cloud) { return before.contains(cloud.first); }) >
        static_cast<std::ptrdiff_t>(tiles * 3 / 4));

  watch.camera.eye.y = 5e6;
  watch.frame();
  watch.frame();
  watch.check_sprites_are_in_cloud();
  CHECK(watch.environment->statistics().phenomena < 2 * tiles);
}

TEST_CASE("detail sets the number of cloud sprites, and leaves queries alone") {
  SkyWatch watch({.low_cover = 1});
  const double full = static_cast<double>(watch.centres().size());
  const double through = watch.through(Band::visible, {0, 0, 800}).cloud;
  CHECK(through < 0.5);
  must(watch.environment->control_model("clouds", {.detail = 0.25}));
  watch.frame();
  CHECK(static_cast<double>(watch.centres().size()) / full == near(0.25, 0.06));
  must(watch.environment->control_model("clouds", {.detail = 0}));
  watch.frame();
  CHECK(watch.clouds.empty());
  CHECK(watch.through(Band::visible, {0, 0, 800}).cloud == through);
}

TEST_CASE("clouds go with their cover or their model, and come back the same") {
  SkyWatch watch({.low_cover = 1});
  const std::vector<Vec3> before = watch.centres();
  must(watch.environment->control_model("clouds", {.active = false}));
  watch.frame();
  CHECK(watch.clouds.empty());
  CHECK(watch.through(Band::visible, {0, 0, 5000}).cloud == 1);
  must(watch.environment->control_model("clouds", {}));
  watch.frame();
  CHECK((watch.centres() == before));
  must(watch.environment->send(UniformWeather{}));
  watch.frame();
  CHECK(watch.clouds.empty());
}

}  // namespace
}  // namespace dtc::test
