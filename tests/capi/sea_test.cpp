// What sea.h carries across: each field, both ways.

#include <cstring>

#include <dtc/dtc.hpp>
#include <dtc/sea.hpp>

#include "tests/capi/c_environment.hpp"
#include "tests/capi/c_sea.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

/// A callback whose context is a lambda.
template <class Body, class... Arguments>
dtc_status run(void* body, Arguments... arguments) {
  (*static_cast<Body*>(body))(arguments...);
  return DTC_OK;
}

bool same(const dtc_vec3& c, const Vec3& own) {
  return Vec3{c.x, c.y, c.z} == own;
}

bool same(const float (&c)[3], const std::array<float, 3>& own) {
  return std::to_array(c) == own;
}

struct Harbour {
  Harbour() { follow_clock(core, &now); }

  double now = 1000;
  CCore core;
  CSea sea{core};
};

/// One sea, with no field at its default, in C and in C++.
struct BothSeas : Harbour {
  BothSeas() {
    swells[0] = {sizeof(dtc_swell), 0.5, 9, 200, 5};
    swells[1] = {sizeof(dtc_swell), 0.25, 14, 120, 6};
    sea.set(state);
    must(own_core.set_command(Clock([this](double& time) { time = now; })));
    must(own.set_state({.level = 12,
                        .spectrum = Spectrum::jonswap,
                        .wind = Vec2{9, -11},
                        .response_time = 45,
                        .fetch = 30'000,
                        .measured = {{0.1, 2}, {0.2, 1}},
                        .measured_from = 100,
                        .spread = 20,
                        .swells = {{0.5, 9, 200, 5}, {0.25, 14, 120, 6}},
                        .trains = 24,
                        .choppiness = 0.75,
                        .coast = {{{-100, -80}, {120, 90}}, 10},
                        .depth = 40,
                        .seed = 7}));
    now += 3;
    sea.update();
    must(own.update());
  }

  dtc_spectral_value measured[2] = {{0.1, 2}, {0.2, 1}};
  dtc_swell swells[2];
  dtc_sea_state state{.size = sizeof state,
                      .level = 12,
                      .spectrum = DTC_SPECTRUM_JONSWAP,
                      .trains = 24,
                      .wind = {9, -11},
                      .response_time = 45,
                      .fetch = 30'000,
                      .measured = measured,
                      .measured_count = 2,
                      .measured_from = 100,
                      .spread = 20,
                      .swells = swells,
                      .swell_count = 2,
                      .choppiness = 0.75,
                      .coast = {{{-100, -80}, {120, 90}}, 10},
                      .depth = 40,
                      .seed = 7};
  Core own_core = must(create_core({}));
  Sea own = must(connect_sea(own_core));
};

TEST_CASE("a state comes back as it was set, with swells of the host's size, until the sea is drained") {
  BothSeas both;
  int calls = 0;
  auto compare = [&](const dtc_sea_state* found) {
    ++calls;
    CHECK(std::memcmp(found->measured, both.measured, sizeof both.measured) == 0);
    const auto* second =
        reinterpret_cast<const dtc_swell*>(reinterpret_cast<const char*>(found->swells) + 48);
    CHECK((second->size == 48 && second->height == 0.25 && second->period == 14));
    CHECK((second->from == 120 && second->spread == 6));
    dtc_sea_state rest = *found;
    rest.measured = both.measured;
    rest.swells = both.swells;
    CHECK(std::memcmp(&rest, &both.state, sizeof rest) == 0);
  };
  ok(dtc_get_sea_state(both.sea, run<decltype(compare)>, &compare, 48));
  ok(dtc_drain_sea(both.sea));
  both.sea.update();
  ok(dtc_get_sea_state(both.sea, run<decltype(compare)>, &compare, 48));
  CHECK(calls == 1);
  CHECK(!both.sea.summary().exists);
  CHECK(std::isnan(both.sea.height({})));
}

TEST_CASE("the summary, samples and luminance are those of the same sea in C++") {
  const BothSeas both;
  const dtc_sea_summary summary = both.sea.summary();
  const SeaSummary expected = both.own.summary();
  CHECK((summary.exists && summary.clock == 1003 && summary.level == 12 && summary.depth == 40));
  CHECK((summary.wind.x == expected.wind.x && summary.wind.y == expected.wind.y));
  CHECK(summary.significant_height == expected.significant_height);
  CHECK((summary.peak_period == expected.peak_period && summary.from == expected.from));
  CHECK(summary.code == expected.code);

  const dtc_vec2 at[2] = {{3, 4}, {900, -50}};
  dtc_water_sample samples[2];
  float luminances[2][3];
  ok(dtc_water_samples(both.sea, at, samples, 2, sizeof samples[0]));
  ok(dtc_sea_luminance(both.sea, {0, 0, 30}, samples, &luminances[0][0], 2));
  std::array<WaterSample, 2> own;
  std::array<std::array<float, 3>, 2> own_luminances{};
  must(both.own.samples(std::array{Vec2{3, 4}, Vec2{900, -50}}, own));
  must(both.own.luminance({0, 0, 30}, own, own_luminances));
  for (std::size_t i = 0; i < 2; ++i) {
    const dtc_water_sample& c = samples[i];
    CHECK(c.presence == DTC_WATER_OPEN);
    CHECK(both.sea.height(at[i]) == near(own[i].position.z, 1e-4));
    CHECK((same(c.position, own[i].position) && same(c.normal, own[i].normal)));
    CHECK((same(c.velocity, own[i].velocity) && c.depth == own[i].depth && c.foam == own[i].foam));
    CHECK((c.breaking == own[i].breaking && c.roughness == own[i].roughness));
    CHECK((luminances[i][2] > 0 && same(luminances[i], own_luminances[i])));
  }
}

TEST_CASE("the mesh is that of the same sea in C++, and stays in its buffer from frame to frame") {
  BothSeas both;
  dtc_sea_buffer* buffer = nullptr;
  ok(dtc_create_sea_buffer(&buffer));
  const std::unique_ptr<dtc_sea_buffer, void (*)(dtc_sea_buffer*)> owner(buffer, dtc_destroy_sea_buffer);
  dtc_sea_view view{sizeof view, {5, 6, 20}, {1, 0, 0}, 120, 3000, 12, 10, 1};
  dtc_sea_mesh mesh;
  ok(dtc_make_sea_mesh(both.sea, &view, buffer, &mesh, sizeof mesh));
  SeaMesh own;
  must(both.own.mesh({{5, 6, 20}, {1, 0, 0}, 120, 3000, 12, 10}, own));
  CHECK((same(mesh.origin, {5, 6, 12}) && mesh.columns == 12 && mesh.rows == 10 && !mesh.is_under_water));
  CHECK(std::vector(mesh.indices, mesh.indices + mesh.index_count) == own.indices);
  REQUIRE(mesh.vertex_count == 120);
  for (std::size_t i = 0; i < mesh.vertex_count; ++i) {
    const dtc_sea_vertex& c = mesh.vertices[i];
    const SeaVertex& vertex = own.vertices[i];
    CHECK((same(c.position, vertex.position) && same(c.normal, vertex.normal)));
    CHECK((same(c.luminance, vertex.luminance) && c.depth == vertex.depth && c.foam == vertex.foam));
    CHECK((c.roughness == vertex.roughness && c.spacing == vertex.spacing && c.ice == vertex.ice));
  }

  const dtc_sea_mesh before = mesh;
  view.eye.z = 3;
  ok(dtc_make_sea_mesh(both.sea, &view, buffer, &mesh, sizeof mesh));
  CHECK((mesh.vertices == before.vertices && mesh.indices == before.indices && mesh.is_under_water));
  view.columns = view.rows = 4096;
  CHECK(dtc_make_sea_mesh(both.sea, &view, buffer, &mesh, sizeof mesh) == DTC_LIMIT_EXCEEDED);
}

TEST_CASE("the trains, summed as the header says, give a point of the surface") {
  Harbour harbour;
  harbour.sea.set(open_water(8));
  harbour.now += 17;
  harbour.sea.update();
  const dtc_vec2 rest{31, -12};
  dtc_vec3 particle{rest.x, rest.y, 0};
  auto sum = [&](const dtc_wave_train* trains, size_t count) {
    CHECK(count == 64);
    for (const dtc_wave_train& train : std::span(trains, count)) {
      const auto [east, north] = train.direction;
      CHECK(train.angular_frequency == within_percent(std::sqrt(9.80665 * train.wavenumber), 0.1));
      const double angle = train.wavenumber * (east * rest.x + north * rest.y) + train.phase;
      particle.x -= east * train.sway * std::sin(angle);
      particle.y -= north * train.sway * std::sin(angle);
      particle.z += train.amplitude * (std::cos(angle) + train.wavenumber * train.sway / 2);
    }
  };
  ok(dtc_wave_trains(harbour.sea, run<decltype(sum)>, &sum));
  CHECK(harbour.sea.height({particle.x, particle.y}) == near(particle.z, 1e-3));
}

TEST_CASE("the spectrum's command is given the wind, and four times the density doubles the waves") {
  const Harbour harbour;
  auto quadruple = [](dtc_vec2 wind, dtc_spectral_value* values, size_t count) {
    CHECK((wind.x == 10 && wind.y == 0));
    for (dtc_spectral_value& value : std::span(values, count)) value.density *= 4;
  };
  ok(dtc_set_wave_spectrum(harbour.sea, run<decltype(quadruple)>, &quadruple));
  harbour.sea.set(open_water(10));
  CHECK(harbour.sea.summary().significant_height == within_percent(2 * 2.46, 2));

  const auto refuse = [](void*, dtc_vec2, dtc_spectral_value*, size_t) {
    return dtc_fail(DTC_BAD_FILE, "no hindcast");
  };
  ok(dtc_set_wave_spectrum(harbour.sea, refuse, nullptr));
  const dtc_sea_state calm = open_water(1);
  check_status(dtc_set_sea_state(harbour.sea, &calm, 0), DTC_BAD_FILE, "no hindcast");
  CHECK(harbour.sea.summary().significant_height == within_percent(2 * 2.46, 2));
}

TEST_CASE("a buoy's file is lent in the order of time, and its spectrum makes a sea of its height") {
  const Harbour harbour;
  const char file[] =
      "\xef\xbb\xbf#YY  MM DD hh mm .0500 .1000 .1500\r\n"
      "2018 01 01 01 40  0.00  5.00  0.00\r\n"
      "2018 01 01 00 40  0.00 20.00  0.00\r\n";
  std::vector<double> times;
  std::vector<double> heights;
  auto raise = [&](const dtc_buoy_spectrum* spectrum) {
    dtc_sea_state state = open_water(0);
    state.spectrum = DTC_SPECTRUM_MEASURED;
    state.measured = spectrum->values;
    state.measured_count = spectrum->value_count;
    harbour.sea.set(state);
    times.push_back(spectrum->time);
    heights.push_back(harbour.sea.summary().significant_height);
  };
  ok(dtc_read_buoy_spectra(file, sizeof file, run<decltype(raise)>, &raise));
  REQUIRE(times == std::vector<double>{1'514'767'200, 1'514'770'800});
  // Four times the root of the triangle's area.
  CHECK(heights[0] == within_percent(4, 2));
  CHECK(heights[1] == within_percent(2, 2));

  const std::string garbled = std::string(file) + "2018 01 01 02 40 0.00 x 0.00\r\n";
  CHECK(dtc_read_buoy_spectra(garbled.data(), garbled.size(), run<decltype(raise)>, &raise) != DTC_OK);
  CHECK(std::string(dtc_last_error()).find("line 4") != std::string::npos);
}

TEST_CASE("the default state takes its wind and its light from the environment") {
  const CCore core;
  const CEnvironment environment(core);
  dtc_weather weather = by(dtc_default_weather);
  ok(dtc_set_wind(&weather, 10, 180));
  environment.send(weather);
  ok(dtc_set_time(environment, 1'125'306'000, 1));  // 09:00 UTC
  environment.update();
  const CSea sea(core, environment);
  dtc_sea_state state = by(dtc_default_sea_state);
  CHECK((std::isnan(state.wind.x) && std::isnan(state.wind.y) && std::isnan(state.depth)));
  state.coast.spacing = 0;
  sea.set(state);
  CHECK(sea.summary().significant_height == within_percent(2.46, 2));
  CHECK(sea.summary().from == near(180, 10));

  dtc_sky sky;
  dtc_sea_light light;
  ok(dtc_get_sky(environment, &sky, sizeof sky));
  ok(dtc_get_sea_light(sea, &light, sizeof light));
  REQUIRE(sky.sun.elevation > 10);
  CHECK(light.toward_sun.z == near(sky.sun.direction.z, 1e-3));
  CHECK(light.sun[0] == within_percent(sky.sun.illuminance * sky.sun.colour[0], 30));
  CHECK((same(light.zenith, std::to_array(sky.zenith)) && same(light.horizon, std::to_array(sky.horizon))));
  CHECK(same(light.glow, std::to_array(sky.glow)));
}

TEST_CASE("the two commands pose a hull, and give it the weight of the water that it displaces") {
  const Harbour harbour;
  dtc_sea_state state = open_water(0);
  state.level = 50;
  harbour.sea.set(state);
  const dtc_modifier_id id = add_box(harbour.sea);
  auto pose = [&](dtc_modifier_pose* poses, size_t count) {
    CHECK((count == 1 && poses->id.index == id.index && poses->id.generation == id.generation));
    poses->pose.position = {7, 8, 50.2};
    poses->active = 1;
  };
  dtc_reaction given{};
  auto keep = [&](const dtc_reaction* reactions, size_t /*count*/) { given = *reactions; };
  ok(dtc_set_read_hull_poses(harbour.sea, run<decltype(pose)>, &pose, sizeof(dtc_modifier_pose)));
  ok(dtc_set_apply_hull_forces(harbour.sea, run<decltype(keep)>, &keep, sizeof given));
  harbour.sea.update();
  CHECK(given.contact == DTC_CONTACT_TOUCHING);
  CHECK(given.sinkage == near(0.3, 1e-3));
  CHECK(given.force.z == within_percent(1025 * 9.80665 * 4 * 2 * 0.3, 0.2));
  dtc_reaction asked;
  ok(dtc_get_hull_reaction(harbour.sea, id, &asked, sizeof asked));
  CHECK(asked.force.z == given.force.z);
}

TEST_CASE("a boat's hull is lent as C++ makes it, and one without a size is refused") {
  const HullShape own = must(boat_hull(9, 3, 1.5));
  auto compare = [&](const dtc_hull_shape* c) {
    CHECK((c->vertex_count == own.vertices.size() && c->triangle_count == own.triangles.size()));
    CHECK(same(c->vertices[c->vertex_count - 1], own.vertices.back()));
    CHECK(std::to_array(c->triangles[c->triangle_count - 1].corners) == own.triangles.back());
    CHECK(
        (c->pressure_drag == own.pressure_drag && c->friction == own.friction && c->damping == own.damping));
  };
  ok(dtc_make_boat_hull(9, 3, 1.5, run<decltype(compare)>, &compare));
  check_status(dtc_make_boat_hull(9, 0, 1.5, run<decltype(compare)>, &compare), DTC_INVALID_ARGUMENT, "beam");
}

TEST_CASE("a ship's wake and a splash stir the water as they do in C++, and the splash is lent back") {
  BothSeas both;
  const double start = both.now;
  const dtc_splash splash{sizeof splash, {24, 6}, 2, 0.5, 6, 0};
  ok(dtc_make_splash(both.sea, &splash));
  must(both.own.splash({{24, 6}, 2, 0.5, 6, false}));
  both.now += 0.5;
  both.sea.update();
  must(both.own.update());
  std::vector<double> found;
  auto keep = [&](const dtc_spout* spout) {
    const dtc_splash& c = *spout->splash;
    found = {spout->age, c.at.x, c.at.y, c.radius, c.depth, c.spout, static_cast<double>(c.shared)};
  };
  ok(dtc_spouts(both.sea, run<decltype(keep)>, &keep));
  CHECK(found == std::vector<double>{0.5, 24, 6, 2, 0.5, 6, 0});

  for (int second = 0; second < 10; ++second, both.now += 1) {
    const double x = 5 * (both.now - start);
    const dtc_vessel_report ship{sizeof ship, 3, {x, 0}, {5, 0}, 12, 4, 1, 1};
    ok(dtc_report_vessels(both.sea, &ship, 1));
    must(both.own.report(std::array{VesselReport{3, {x, 0}, {5, 0}, 12, 4, 1}}));
    both.sea.update();
    must(both.own.update());
  }
  BothSeas unstirred;
  unstirred.now = both.now - 1;
  unstirred.sea.update();
  // Along a line, since one place may lie on a node of the wake.
  double stir = 0;
  for (const double x : {21.0, 25.0, 29.0, 33.0}) {
    double height = 0;
    must(both.own.heights(std::array{Vec2{x, 3}}, {&height, 1}));
    CHECK(both.sea.height({x, 3}) == near(height, 1e-6));
    stir = std::max(stir, std::abs(height - unstirred.sea.height({x, 3})));
  }
  CHECK(stir > 0.01);
}

TEST_CASE("samples over ground that is pending are filled, and the status says so") {
  const Harbour harbour;
  harbour.sea.set(open_water(0));
  const auto later = [](void*, const dtc_vec2*, double*, size_t) -> dtc_status { return DTC_PENDING; };
  ok(dtc_set_supply_heights(harbour.core, later, nullptr));
  const dtc_vec2 at{5000, 6};
  dtc_water_sample sample{};
  CHECK(dtc_water_samples(harbour.sea, &at, &sample, 1, sizeof sample) == DTC_PENDING);
  CHECK((sample.position.x == near(5000, 1e-3) && std::isinf(sample.depth)));
}

TEST_CASE("Fresnel's reflectance is ((n - 1) / (n + 1))^2 from above, and all at a graze") {
  double share = 0;
  ok(dtc_fresnel_reflectance(1, DTC_SEA_REFRACTIVE_INDEX, &share));
  CHECK(share == near(0.34 * 0.34 / (2.34 * 2.34), 1e-9));
  ok(dtc_fresnel_reflectance(0, DTC_SEA_REFRACTIVE_INDEX, &share));
  CHECK(share == near(1, 1e-9));
  check_status(dtc_fresnel_reflectance(NAN, 1.34, &share), DTC_INVALID_ARGUMENT, "cosine");
  check_status(dtc_fresnel_reflectance(1, 0, &share), DTC_INVALID_ARGUMENT, "index");
}

TEST_CASE("null pointers and numbers out of range within a state are refused by name, and the sea stays") {
  const Harbour harbour;
  harbour.sea.set(open_water(10));
  const auto refused = [&](const char* words, const auto& spoil) {
    dtc_sea_state state = open_water(3);
    spoil(state);
    check_status(dtc_set_sea_state(harbour.sea, &state, 0), DTC_INVALID_ARGUMENT, words);
  };
  const dtc_swell unsized{};
  refused("'spectrum' is 3", [](dtc_sea_state& s) { s.spectrum = 3; });
  refused("'measured' is null", [](dtc_sea_state& s) { s.measured_count = 2; });
  refused("'swells' is null", [](dtc_sea_state& s) { s.swell_count = 1; });
  refused("the size of 'swells' is 0", [&](dtc_sea_state& s) { s.swells = &unsized, s.swell_count = 1; });
  refused("wind", [](dtc_sea_state& s) { s.wind.y = NAN; });
  harbour.sea.update();
  CHECK(harbour.sea.summary().significant_height == within_percent(2.46, 2));
}

TEST_CASE("a sea outlives its core, and says that it is gone") {
  auto core = std::make_unique<CCore>();
  const CSea sea(*core);
  sea.set(open_water(5));
  core.reset();
  check_status(dtc_update_sea(sea), DTC_STALE_ID, "destroyed");
}

}  // namespace
}  // namespace dtc::test
