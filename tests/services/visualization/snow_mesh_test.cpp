// `ViewForm::snow`: the snow's own meshes.
#include <dtc/terrain.hpp>

#include "tests/services/visualization/snowscape.hpp"

namespace dtc::test {
namespace {

constexpr double side = 12.8;         // m, of a cell,
constexpr std::size_t lattice = 512;  // which has 16 by 16 squares of 0.8 m.
/// The default `max_error`, and half of the mm to which a post holds snow.
constexpr double allowed = 0.0205;

void check_whole(CellEngine& engine) {
  CHECK(engine.cells.size() == 4);
  CHECK(open_length(engine.triangles()) == near(8 * side, 1e-6));
  CHECK(engine.scape.error(engine.triangles()) <= allowed);
}

TEST_CASE("the snow's meshes follow a tank, a plough and a blast, new snow and the summer") {
  for (const bool own_axes : {false, true}) {
    CAPTURE(own_axes);
    Snowscape scape(own_axes);
    CellEngine engine(scape);
    engine.pick_up();
    check_whole(engine);
    CHECK(engine.triangles().size() == 4 * lattice);
    const Surface fresh{must(scape.host().find_soil("snow")), material::snow, 0};
    CHECK(std::ranges::count(engine.triangles(), fresh, &MeshTriangle::surface) == 4 * lattice);

    scape.disturb();
    CHECK(scape.error(engine.triangles()) > 0.3);
    CHECK(engine.pick_up().error <= allowed);
    check_whole(engine);
    const std::vector<MeshTriangle> drawn = engine.triangles();
    CHECK(triangle_at(drawn, Snowscape::on_track).surface == Surface{fresh.soil, material::snow, 1});
    CHECK(triangle_at(drawn, Snowscape::in_lane).surface.material == material::sand);
    CHECK(triangle_at(drawn, {0.5, -7}).surface.material == material::sand);
    CHECK(triangle_at(drawn, {10, 10}).surface == fresh);

    for (const double more : {0.07, 1.5, -0.4}) {
      CAPTURE(more);
      must(scape.world().add_snow(more));
      scape.update();
      engine.pick_up();
      check_whole(engine);
    }
    CHECK(triangle_at(engine.triangles(), Snowscape::on_track).surface == fresh);
    CHECK(triangle_at(engine.triangles(), Snowscape::on_track).triangle.id < first_made_id);

    must(scape.world().set_snow(""));
    scape.update();
    engine.pick_up();
    CHECK(engine.cells.empty());

    // The crater in the soil shows through the next winter's snow.
    must(scape.world().set_snow(Snowscape::rules));
    scape.update();
    engine.pick_up();
    check_whole(engine);
    CHECK(engine.triangles().size() > 4 * lattice);
  }
}

TEST_CASE("snow that changes round a new building leaves no crack against the cells that stay") {
  Snowscape scape;
  CellEngine engine(scape);
  scape.disturb();
  engine.pick_up();
  // Its reach ends just inside the eastern cells, so the track and the crater cross from new into old.
  const Feature hut{1, FeatureKind::building, FeatureForm::area, {{15, 8}, {19, 8}, {19, 9}, {15, 9}}, {}, 0,
                    3};
  must(scape.world().put_features({&hut, 1}));
  scape.update();
  CHECK(engine.flags.back() == 2);
  engine.pick_up();
  check_whole(engine);
}

TEST_CASE("a change of all the snow raises the region's flags once, and no more until they are picked up") {
  Snowscape scape;
  CellEngine engine(scape, {.region = {{-60, -60}, {60, 60}}, .form = ViewForm::snow, .snow_step = 3.2});
  CHECK(engine.pick_up().cells == 100);
  for (int i = 0; i < 3; ++i) {
    must(scape.world().add_snow(0.1));
    scape.update();
  }
  CHECK(engine.flags == std::vector<std::size_t>{100, 100});
  engine.pick_up();
  scape.update();
  engine.pick_up();
  CHECK(engine.flags.size() == 2);
  CHECK(engine.delivered.size() == 200);
}

TEST_CASE("short of time, snow comes a cell at a time, the nearest to the eye first, and tracks catch up") {
  Snowscape scape;
  CellEngine engine(scape, {.region = Snowscape::region, .budgets = {.max_time = 0}, .form = ViewForm::snow});
  must(scape.host().set_eye(engine.view, {20, -5, 2}));
  for (std::size_t i = 1; i <= 4; ++i) {
    const bool unfinished = engine.pick_up().unfinished;
    if (i < 4) CHECK(unfinished);
    CHECK(engine.delivered.size() == i);
  }
  CHECK(engine.delivered == std::vector<CellIndex>{{0, -1}, {0, 0}, {-1, -1}, {-1, 0}});

  must(scape.world().detonate({{0, 0}, 0.1}));
  scape.update();
  for (int round = 0; round < 2; ++round) {
    for (int i = 0; i < 20; ++i) engine.pick_up();
    must(scape.world().add_snow(0.01));
    scape.update();
  }
  while (engine.pick_up().unfinished) {
  }
  check_whole(engine);
}

TEST_CASE("only the cells of the region that have snow or ice have a mesh") {
  Snowscape scape;
  CellEngine engine(scape);
  scape.disturb();
  engine.pick_up();
  const auto move = [&](const Box2& region) {
    must(scape.host().set_region(engine.view, region));
    scape.update();
    engine.pick_up();
  };
  move({{1, -12}, {20, 12}});
  CHECK(engine.cells.size() == 4);
  CHECK(engine.cells.begin()->first == CellIndex{0, -1});
  CHECK(open_length(engine.triangles()) == near(8 * side, 1e-6));
  move(Snowscape::region);
  check_whole(engine);

  // Bare ice, 2 m above a lake's bed, in the north-east alone.
  must(scape.world().reset());
  must(scape.world().set_snow("depth = 0"));
  must(scape.world().set_command(SupplySnow([](std::span<const Vec2> at, std::span<SnowLayer> layers) {
    for (std::size_t i = 0; i < at.size(); ++i) {
      if (at[i].x > 4 && at[i].y > 4) layers[i] = {.ice = 0.2, .ice_load = 1e4, .ice_rise = 2, .water = 2};
    }
  })));
  scape.update();
  engine.pick_up();
  REQUIRE(engine.cells.size() == 1);
  const MeshTriangle ice = triangle_at(engine.triangles(), {8.1, 8.3});
  CHECK(interpolated(ice.triangle, {8.1, 8.3}).position.z == near(Snowscape::slope({8.1, 8.3}) + 2, 1e-9));
  CHECK(ice.surface.material == material::snow);
  CHECK(triangle_at(engine.triangles(), {1, 1}).surface.material == material::sand);
}

TEST_CASE("snow that the engine refused, or pages in, comes again, with the slope's normals") {
  Snowscape scape;
  CellEngine engine(scape);
  engine.broken = true;
  check_error(scape.host().pick_up(engine.view), ErrorCode::internal, "out of buffers");
  engine.broken = false;
  engine.pick_up();
  check_whole(engine);
  engine.cells.erase({0, 0});
  must(scape.host().page_in(engine.view, {{{1, 1}, {2, 2}}}));
  engine.pick_up();
  check_whole(engine);
  CHECK(engine.delivered.size() == 5);
  for (const Vertex& vertex : engine.cells.at({0, 0})[0].triangle.vertices)
    CHECK(length(vertex.normal - normalized(Vec3{0, -0.04, 1})) < 1e-9);
}

TEST_CASE("a region without bounds, and a step that does not fit the cells, are refused") {
  Core core = core_on("dry-sand");
  check_error(core.add_view({.form = ViewForm::snow}), ErrorCode::limit_exceeded, "65536 cells");
  check_error(core.add_view({.form = ViewForm::heights, .on_snow = true}), ErrorCode::limit_exceeded,
              "cells");
  const Box2 largest{{1, 1}, {256 * side - 1, 256 * side - 1}};
  const ViewId view = must(core.add_view({.region = largest, .form = ViewForm::snow}));
  check_error(core.set_region(view, {{1, -1}, largest.max}), ErrorCode::limit_exceeded, "65536 cells");
  for (const double step : {0.0, -1.0, 1.0, 25.6, 0.025, no_height}) {
    check_error(core.add_view({.region = largest, .form = ViewForm::snow, .snow_step = step}),
                ErrorCode::invalid_argument, "snow_step");
  }
  must(core.update(0.01));
  CHECK(must(core.pick_up(view)).cells == 0);
}

TEST_CASE("the edge of an oblique ploughed road is smoother than with fixed diagonals") {
  for (const bool own_axes : {false, true}) {
    CAPTURE(own_axes);
    Snowscape scape(own_axes);
    const Vec2 along{std::cos(radians(140)), std::sin(radians(140))};
    const Feature road{1, FeatureKind::road, FeatureForm::line, {along * -50, along * 50}, {}, 6};
    must(scape.world().put_features({&road, 1}));
    CellEngine engine(scape);
    engine.pick_up();

    const SupplyHeights snow([&](std::span<const Vec2> at, std::span<double> heights) {
      std::ranges::transform(scape.snow({at.begin(), at.end()}), heights.begin(), &SnowSample::height);
    });
    std::vector<Triangle> plain;
    must(must(triangles_from(snow, 0.8))(Snowscape::region, plain));
    std::vector<MeshTriangle> fixed;
    for (const Triangle& triangle : plain) fixed.push_back({triangle});

    // The true depth is the same all along a line beside the road, so all its ups and downs are teeth.
    const auto teeth = [&](const std::vector<MeshTriangle>& triangles) {
      double sum = 0;
      for (const double offset : {2.8, 3.2, 3.6}) {
        std::vector<double> depths;
        for (int i = -50; i <= 50; ++i) {
          const Vec2 at = along * (0.15 * i) + left_of(along) * offset;
          depths.push_back(interpolated(triangle_at(triangles, at).triangle, at).position.z -
                           Snowscape::slope(at));
        }
        for (std::size_t i = 1; i < depths.size(); ++i) sum += std::abs(depths[i] - depths[i - 1]);
      }
      return sum;
    };
    CHECK(teeth(fixed) > 1);
    CHECK(teeth(engine.triangles()) < 0.5 * teeth(fixed));
  }
}

}  // namespace
}  // namespace dtc::test
