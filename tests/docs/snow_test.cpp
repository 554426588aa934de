// The snippets of docs/snow.md and docs/height-maps.md.

#include <algorithm>

#include <dtc/dtc.hpp>
#include <dtc/exceptions.hpp>
#include <dtc/snow_caps.hpp>

#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

struct Wintry {
  Wintry() { or_throw(core.set_snow("depth = 0.3\nroughness = 0")); }
  Core core = or_throw(create_core());
};

TEST_CASE_FIXTURE(Wintry, "snow is laid, read, raised and taken away") {
  dtc::or_throw(core.set_snow("depth = 0.3\nfreeze = \"lakes\""));  // Winter, on every replica.
  const dtc::SnowSample here = dtc::or_throw(core.snow({120, 45}));
  dtc::or_throw(core.add_snow(0.1));  // Deeper; tracks fill.
  dtc::or_throw(core.set_snow(""));   // Summer.
  CHECK(here.height == near(0.3, 0.03));
  CHECK(or_throw(core.snow({120, 45})).height == 0);
}

TEST_CASE_FIXTURE(Wintry, "a storm adds 12 kg of snow a square metre, at 100 kg a cubic metre") {
  const dtc::SnowWeather storm{.duration = 6 * 3600, .temperature = -3, .snowfall = 2};
  dtc::or_throw(core.weather_snow({&storm, 1}));
  CHECK(core.winter().depth == near(0.3 + 0.12, 0.03));
}

TEST_CASE_FIXTURE(Wintry, "a level roof with y up gets the winter's depth") {
  const std::vector<Vec3> positions{{0, 2, 0}, {0, 2, 4}, {4, 2, 4}, {4, 2, 0}};
  const std::vector<std::uint32_t> indices{0, 1, 2, 0, 2, 3};
  const std::vector<std::uint32_t> no_snow;
  const dtc::SnowCapSettings settings{.up = {0, 1, 0}, .depth = core.winter().depth};
  const dtc::SnowCap cap = dtc::or_throw(dtc::snow_cap(positions, indices, no_snow, settings));
  REQUIRE(!cap.positions.empty());
  CHECK(std::ranges::max(cap.positions, {}, &Vec3::y).y == near(2.3, 1e-9));
}

TEST_CASE_FIXTURE(Wintry, "a view of snow has a mesh for each cell of its region") {
  const dtc::ViewSettings settings{.region = {{-20, -20}, {20, 20}}, .form = dtc::ViewForm::snow};
  const dtc::ViewId view = dtc::or_throw(core.add_view(settings));
  std::size_t cells = 0;
  or_throw(
      core.set_command(view, ApplyMeshes([&](std::span<const CellMesh> meshes) { cells += meshes.size(); })));
  or_throw(core.update(0));
  or_throw(core.pick_up(view));
  CHECK(cells == 4 * 4);  // They are 12.8 m wide.
}

TEST_CASE_FIXTURE(Wintry, "a texture has the depth of the snow") {
  std::vector<dtc::SnowTexel> texels(std::size_t{512} * 512);
  dtc::or_throw(core.snow_texture({{-32, -32}, {32, 32}}, 512, texels));
  CHECK(texels.front().depth == near(0.3, 1e-3));
  CHECK(texels.back().depth == near(0.3, 1e-3));
}

}  // namespace
}  // namespace dtc::test
