// The functions that the behavioural suite does not reach, because no `Core` stands behind them.

#include <cmath>
#include <numbers>

#include "capi/creation.hpp"
#include "tests/capi/c_host.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

double ramp(void* slope, double x, double /*y*/) {
  return *static_cast<double*>(slope) * x;
}

TEST_CASE("the library's version is the project's") {
  const auto [major, minor, patch] = dtc_get_version();
  CHECK(std::to_string(major) + "." + std::to_string(minor) + "." + std::to_string(patch) == DTC_VERSION);
}

TEST_CASE("headings and floats are what geometry says") {
  const dtc_quaternion north = dtc_from_yaw(std::numbers::pi / 2);
  CHECK(north.w == near(std::sqrt(0.5), 1e-15));
  CHECK(north.z == near(std::sqrt(0.5), 1e-15));
  std::array<float, 3> floats{};
  ok(dtc_to_floats({1e7 + 0.25, 2, 3}, {1e7, 0, 1}, floats.data()));
  CHECK(floats == std::array{0.25F, 2.0F, 2.0F});
}

TEST_CASE("a connection starts as documented, and is checked") {
  dtc_connection_settings connection = by(dtc_default_connection_settings);
  CHECK(std::string(connection.address) == "127.0.0.1:7350");
  CHECK(connection.mode == DTC_BLOCKING);
  CHECK(connection.deadline == 2);
  CHECK(connection.blend_time == 0.05);
  CHECK(std::string(capi::read_connection(&connection).token).empty());

  const auto read = [&] {
    const dtc_settings settings = by(dtc_default_settings);
    dtc_core* core = nullptr;
    return capi::create(&settings, &core, [&](const Settings&) {
      return Error{ErrorCode::unreachable, capi::read_connection(&connection).address};
    });
  };
  check_status(read(), DTC_UNREACHABLE, "127.0.0.1:7350");
  connection.mode = 2;
  check_status(read(), DTC_INVALID_ARGUMENT, "'mode' is 2");
  connection.address = nullptr;
  check_status(read(), DTC_INVALID_ARGUMENT, "'address' is null");
}

TEST_CASE("the standard soils are found by name and by place, and a changed one is validated") {
  dtc_soil sand{};
  ok(dtc_find_standard_soil("dry-sand", &sand, sizeof sand));
  CHECK(sand.n == 1.1);  // Wong's table.
  CHECK(sand.material == DTC_MATERIAL_SAND);
  int found = 0;
  dtc_soil each{};
  for (size_t i = 0; i < dtc_standard_soil_count(); ++i) {
    ok(dtc_get_standard_soil(i, &each, sizeof each));
    found += std::string(each.name) == sand.name;
  }
  CHECK(found == 1);
  check_status(dtc_get_standard_soil(dtc_standard_soil_count(), &each, sizeof each), DTC_INVALID_ARGUMENT,
               "no soil");
  check_status(dtc_find_standard_soil("dry-snad", &each, sizeof each), DTC_INVALID_ARGUMENT, "dry-sand");
  sand.density = -1;
  check_status(dtc_validate_soil(&sand), DTC_INVALID_ARGUMENT, "density");
}

TEST_CASE("a host in feet with y up converts places, and uses a terrain in metres") {
  dtc_settings settings = by(dtc_default_settings);
  settings.axes = {DTC_AXIS_X, DTC_AXIS_MINUS_Z, DTC_AXIS_Y, 0, 0.3048, 1};
  dtc_vec3 place{};
  ok(dtc_to_standard_axes(&settings.axes, {0, 0, 10}, &place));
  CHECK(place.y == near(-3.048, 1e-12));
  ok(dtc_to_own_axes(&settings.axes, {0, 0, 3.048}, &place));
  CHECK(place.y == near(10, 1e-12));
  dtc_quaternion north{};
  ok(dtc_from_yaw_in_axes(&settings.axes, std::numbers::pi / 2, &north));
  CHECK(north.y == near(std::sqrt(0.5), 1e-15));

  // Each rises by 1 in 4 to the north, from a height of 10 ft.
  const dtc_triangle in_metres{1, {{{0, 0, 3.048}}, {{8, 0, 3.048}}, {{0, 8, 5.048}}}};
  const dtc_triangle in_feet{1, {{{0, 10, 0}}, {{20, 10, 0}}, {{0, 15, -20}}}};
  std::array<dtc_terrain*, 2> terrains{};
  ok(dtc_terrain_from_triangles(&in_metres, 1, DTC_AXIS_Z, &terrains[0]));
  ok(dtc_terrain_in_standard_axes(terrains[0]));
  ok(dtc_terrain_from_triangles(&in_feet, 1, DTC_AXIS_Y, &terrains[1]));
  for (dtc_terrain* terrain : terrains) {
    const CCore core(settings);
    ok(dtc_set_supply_triangles(core, dtc_terrain_triangles, terrain));
    CHECK(core.height({2, -8}) == near(12, 1e-6));
  }
  for (dtc_terrain* terrain : terrains) dtc_destroy_terrain(terrain);
}

TEST_CASE("each ready-made terrain gives a ramp, which the single queries find") {
  double slope = 0.25;
  const float nodes[] = {0, 2, 0, 2};
  const dtc_height_array array{sizeof array, {0, 0}, {8, 8}, 2, 2, nodes, 4};
  const dtc_triangle triangle{1, {{{0, 0, 0}}, {{8, 0, 2}}, {{0, 8, 0}}}};
  std::array<dtc_terrain*, 4> terrains{};
  ok(dtc_terrain_from_function(ramp, &slope, &terrains[0]));
  ok(dtc_terrain_from_array(&array, &terrains[1]));
  ok(dtc_terrain_from_triangles(&triangle, 1, DTC_AXIS_Z, &terrains[2]));
  ok(dtc_terrain_from_lattice(dtc_terrain_heights, terrains[0], 4, DTC_AXIS_Z, &terrains[3]));
  for (size_t i = 0; i < terrains.size(); ++i) {
    INFO("terrain ", i);
    const CCore core;
    const auto supply = [&](bool heights) {
      ok(heights ? dtc_set_supply_heights(core, dtc_terrain_heights, terrains[i])
                 : dtc_set_supply_triangles(core, dtc_terrain_triangles, terrains[i]));
    };
    supply(i < 2);
    CHECK(core.height({3, 1}) == near(0.75, 1e-6));
    dtc_vec3 normal{};
    ok(dtc_normal(core, {3, 1}, &normal));
    CHECK(normal.x / normal.z == near(-0.25, 1e-5));
    dtc_ground_sample sample{};
    ok(dtc_sample(core, {2, 2}, &sample, sizeof sample));
    CHECK(sample.height == near(0.5, 1e-6));

    supply(i >= 2);
    check_status(dtc_normal(core, {3, 1}, &normal), DTC_INVALID_ARGUMENT, "this terrain holds");
  }
  for (dtc_terrain* terrain : terrains) dtc_destroy_terrain(terrain);
}

TEST_CASE("a link carries a crater once its partition has healed, and counts the bytes") {
  dtc_simulated_link_settings settings = by(dtc_default_simulated_link_settings);
  settings.latency = 0.1;
  dtc_simulated_link* link = nullptr;
  ok(dtc_create_simulated_link(&settings, &link));
  std::array<dtc_simulated_link_end*, 2> ends{};
  const std::array<CCore, 2> cores{CCore(), CCore()};
  for (size_t i = 0; i < 2; ++i) {
    ok(dtc_simulated_link_join(link, &ends[i]));
    ok(dtc_set_send(cores[i], dtc_simulated_link_send, ends[i]));
    ok(dtc_set_receive(cores[i], dtc_simulated_link_receive, ends[i]));
  }
  const auto run = [&] {
    for (int frame = 0; frame < 200; ++frame) {
      for (const CCore& core : cores) ok(dtc_update(core, 0.05));
      ok(dtc_simulated_link_advance(link, 0.05));
    }
  };
  ok(dtc_simulated_link_set_group(link, ends[1], 1));
  cores[0].make_crater({0, 0});
  run();
  CHECK(cores[1].height({0, 0}) == 0);
  ok(dtc_simulated_link_set_group(link, ends[1], 0));
  run();
  CHECK(cores[1].digest() == cores[0].digest());
  uint64_t sent = 0;
  uint64_t received = 0;
  ok(dtc_simulated_link_traffic(ends[1], &sent, &received));
  CHECK(received > sent);

  settings.loss = 2;
  check_status(dtc_simulated_link_set(link, &settings), DTC_INVALID_ARGUMENT, "loss");
  ok(dtc_simulated_link_leave(ends[1]));
  cores[0].make_crater({9, 0});
  run();
  CHECK(cores[1].height({9, 0}) == 0);
  dtc_destroy_simulated_link(link);
  for (dtc_simulated_link_end* end : ends) dtc_destroy_simulated_link_end(end);
}

TEST_CASE("merged entries hold the later of each post") {
  const auto save = [](void* to, const dtc_save_batch* batch) -> dtc_status {
    for (const dtc_entry& each : std::span(batch->entries, batch->entry_count)) {
      if (each.key.kind == DTC_ENTRY_TILE && each.key.x == 0 && each.key.y == 0)
        static_cast<std::string*>(to)->assign(static_cast<const char*>(each.data), each.data_size);
    }
    return DTC_OK;
  };
  const CCore core;
  std::array<std::string, 2> entries;
  for (std::string& entry : entries) {
    ok(dtc_set_save(core, save, &entry));
    core.make_crater({0.8, 0.8});
    ok(dtc_save(core));
  }
  const auto load = [](void* into, const void* bytes, size_t size) {
    return dtc_load(static_cast<dtc_core*>(into), bytes, size, DTC_LOADING_MERGE);
  };
  const CCore later;
  const auto& [older, newer] = entries;
  ok(dtc_merge_entries(newer.data(), newer.size(), older.data(), older.size(), load, later));
  ok(dtc_update(later, 0));
  CHECK(later.height({0.8, 0.8}) == core.height({0.8, 0.8}));
  CHECK(dtc_merge_entries("junk", 4, older.data(), older.size(), load, later) != DTC_OK);
}

}  // namespace
}  // namespace dtc::test
