// `ViewSettings::on_snow`, and the snow texture.
#include <dtc/snow_triangles.hpp>

#include "tests/services/visualization/snowscape.hpp"
#include "tests/support/fake_ig.hpp"

namespace dtc::test {
namespace {

/// The default `max_error`, and half of the mm to which a post holds snow.
constexpr double allowed = 0.0205;

/// What an IG builds for itself.
std::vector<Triangle> undisturbed(Snowscape& scape, double step) {
  const SupplyHeights ground([](std::span<const Vec2> at, std::span<double> heights) {
    std::ranges::transform(at, heights.begin(), Snowscape::slope);
  });
  const SupplyHeights cover([&](std::span<const Vec2> at, std::span<double> depths) {
    std::ranges::transform(scape.snow({at.begin(), at.end()}), depths.begin(), &SnowSample::original_depth);
  });
  std::vector<Triangle> triangles;
  must(must(snow_triangles(ground, cover, step))(Snowscape::region, triangles));
  return triangles;
}

std::vector<MeshTriangle> drawn_by(const FakeIg& ig) {
  std::vector<MeshTriangle> triangles;
  for (const auto& [id, triangle] : ig.drawn()) triangles.push_back(triangle);
  return triangles;
}

TEST_CASE("deltas on snow show its tracks, and an IG that pages in the new snow sees them fill and go") {
  for (const bool supplies : {true, false}) {
    CAPTURE(supplies);
    Snowscape scape;
    Core& core = scape.host();
    const double step = supplies ? 2 : 0.8;
    FakeIg ig(undisturbed(scape, step));
    const ViewId view = ig.attach(core, {.on_snow = true});
    if (!supplies) must(core.set_command(view, SupplyTriangles{}));
    must(core.set_command(SnowChanged([&](const Winter& /*winter*/, const Box2& /*area*/) {
      ig.unload({});
      ig.load(undisturbed(scape, step));
      return core.page_in(view, {});
    })));
    const auto check = [&] {
      scape.update();
      must(core.pick_up(view));
      CHECK(ig.faults() == "");
      CHECK(scape.error(drawn_by(ig)) <= allowed);
    };
    const Box2 track = around(Snowscape::on_track, 1);
    scape.disturb();
    check();
    CHECK(triangle_at(drawn_by(ig), Snowscape::on_track).surface.material == material::snow);
    must(core.add_snow(0.07));
    check();
    CHECK_FALSE(ig.pristine(track));
    must(core.set_snow(""));
    check();
    must(core.update(Budgets{}.idle_time + 1));
    check();
    // The soil keeps a dent of a few mm, which is worth no triangle.
    const Triangle whole = triangle_at(drawn_by(ig), Snowscape::on_track + Vec2{0.3, 0.1}).triangle;
    CHECK(std::abs(signed_area(whole)) == near(step * step / 2, 1e-6));
    CHECK(triangle_at(drawn_by(ig), {0.5, -7}).surface.material == material::sand);
  }
}

TEST_CASE("new snow flags only the changed ground of a view without bounds, and none of a view of the soil") {
  Snowscape scape;
  CellEngine on_snow(scape, {.form = ViewForm::meshes, .on_snow = true});
  CellEngine on_soil(scape, {.form = ViewForm::meshes});
  scape.disturb();
  on_snow.pick_up();
  on_soil.pick_up();
  on_snow.flags = on_soil.flags = {};
  CHECK(interpolated(triangle_at(on_soil.triangles(), {10, -10}).triangle, {10, -10}).position.z ==
        near(Snowscape::slope({10, -10}), 1e-9));

  must(scape.world().add_snow(0.07));
  scape.update();
  CHECK(on_snow.flags == std::vector<std::size_t>{4});
  CHECK(on_soil.flags.empty());
  on_snow.pick_up();
  CHECK(on_snow.cells.size() == 4);
  CHECK(open_length(on_snow.triangles()) == near(8 * 12.8, 1e-6));
  CHECK(scape.error(on_snow.triangles()) <= allowed);
}

/// A height map of 61 by 61 nodes, 0.35 m apart, around the origin.
struct HeightEngine {
  static constexpr std::int64_t side = 61;

  explicit HeightEngine(Snowscape& seen) : scape(seen), nodes(side * side) {
    const HeightLattice lattice{scape.to_host(Vec2{-10.5, -10.5}), scape.to_host(Vec2{0.35, 0.35}), side,
                                side};
    view = must(scape.host().add_view({.form = ViewForm::heights, .lattice = lattice, .on_snow = true}));
    must(scape.host().set_command(view, ApplyHeights([this](std::span<const HeightRectangle> rectangles) {
                                    for (const HeightRectangle& each : rectangles) {
                                      for (std::int64_t i = 0; i < std::ssize(each.nodes); ++i)
                                        nodes.at((each.row + i / each.columns) * side + each.column +
                                                 i % each.columns) = each.nodes[i];
                                    }
                                  })));
    for (std::int64_t i = 0; i < side * side; ++i) {
      const auto [row, column] = std::div(i, side);
      places.push_back(lattice.origin + Vec2{static_cast<double>(column) * lattice.step.x,
                                             static_cast<double>(row) * lattice.step.y});
    }
  }

  /// Picks up, and returns how many nodes show snow.
  std::size_t check() {
    scape.update();
    CHECK(must(scape.host().pick_up(view)).error == 0);
    std::vector<SnowSample> samples(places.size());
    must(scape.host().snow(places, samples));
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      REQUIRE(nodes[i].height == near(samples[i].height, 1e-9));
      REQUIRE(nodes[i].change == near(scape.metres(samples[i].height - samples[i].original_height), 1e-6));
    }
    return std::ranges::count_if(
        nodes, [](const HeightNode& node) { return node.surface.material == material::snow; });
  }

  Snowscape& scape;
  ViewId view;
  std::vector<HeightNode> nodes;
  std::vector<Vec2> places;
};

TEST_CASE("a height map on snow agrees with the core at every node, all winter and after it") {
  for (const bool own_axes : {false, true}) {
    CAPTURE(own_axes);
    Snowscape scape(own_axes);
    HeightEngine engine(scape);
    const std::size_t all = engine.nodes.size();
    CHECK(engine.check() == all);
    scape.disturb();
    // The lane alone bares 2 m by 5 m, which is 80 nodes.
    CHECK(engine.check() < all - 60);
    must(scape.world().add_snow(1));
    CHECK(engine.check() == all);
    must(scape.world().set_snow(""));
    CHECK(engine.check() == 0);
  }
}

TEST_CASE("cells wait for snow that is pending or fails, and then catch up") {
  for (const ViewForm form : {ViewForm::meshes, ViewForm::heights, ViewForm::snow}) {
    CAPTURE(static_cast<int>(form));
    Snowscape scape;
    Core& core = scape.host();
    Status answer;
    must(core.set_command(SupplySnow([&](auto /*at*/, auto /*layers*/) { return answer; })));
    CellEngine engine(scape, {.region = Snowscape::region, .form = form, .on_snow = true});
    must(core.detonate({{6, 6}, 0.1}));
    scape.update();
    engine.pick_up();
    scape.disturb();

    answer = pending();
    const PickUp waited = engine.pick_up();
    CHECK(waited.waiting >= 4);
    CHECK(waited.error > 0.3);
    must(core.update(11));
    check_error(core.pick_up(engine.view), ErrorCode::pending, "max_wait");
    answer = Error{ErrorCode::internal, "no survey"};
    check_error(core.pick_up(engine.view), ErrorCode::internal, "no survey");
    // A failure is reported once, unless it holds up all the meshes.
    if (form == ViewForm::heights) CHECK(engine.pick_up().waiting == 4);

    answer = {};
    const PickUp done = engine.pick_up();
    CHECK(done.waiting == 0);
    CHECK(done.error <= allowed);
    if (form != ViewForm::heights) CHECK(scape.error(engine.triangles()) <= allowed);
  }
}

TEST_CASE("a snow texture of any resolution has the snow at its texels' centres, and shows a track packed") {
  for (const bool own_axes : {false, true}) {
    Snowscape scape(own_axes);
    scape.disturb();
    const Box2 area = scape.to_host(Box2{{-8, -10}, {8, 10}});
    for (const auto& [columns, rows] : {std::pair{1, 1}, {7, 50}, {33, 32}, {100, 65}}) {
      CAPTURE(columns);
      std::vector<SnowTexel> texels(static_cast<std::size_t>(columns) * rows);
      must(scape.host().snow_texture(area, columns, texels));
      for (int i = 0; i < columns * rows; ++i) {
        const auto [row, column] = std::div(i, columns);
        const SnowSample sample =
            must(scape.host().snow({std::lerp(area.min.x, area.max.x, (column + 0.5) / columns),
                                    std::lerp(area.min.y, area.max.y, (row + 0.5) / rows)}));
        REQUIRE(texels[i].depth == near(sample.depth, 1e-6));
        REQUIRE(texels[i].compaction == near(sample.compaction, 1e-4));
        REQUIRE(texels[i].change == near(sample.depth - 0.3, 1e-6));
      }
    }
    // One texel on the track, and the next 2 m north of it.
    std::array<SnowTexel, 2> pair;
    must(scape.host().snow_texture(scape.to_host(Box2{{-1, 5}, {1, 9}}), own_axes ? 2 : 1, pair));
    CHECK(pair[0].compaction > 0.9F);
    CHECK(pair[0].depth == within_percent(0.3 * 200 / 500, 15));
    CHECK(pair[1].compaction == 0);
    CHECK(pair[1].depth == 0.3F);
  }
}

TEST_CASE("a snow texture of a bad size, or for no area, is refused") {
  const Core core = core_on("dry-sand");
  std::vector<SnowTexel> texels(6);
  for (const std::size_t columns : {0, 4, 7})
    check_error(core.snow_texture(Snowscape::region, columns, texels), ErrorCode::invalid_argument, "rows");
  for (const Box2& area : {everywhere, Box2{{0, 0}, {0, 1}}, Box2{{0, 0}, {1, no_height}}})
    check_error(core.snow_texture(area, 3, texels), ErrorCode::invalid_argument, "area");
  texels.resize(max_snow_texels + 1);
  check_error(core.snow_texture(Snowscape::region, 1, texels), ErrorCode::limit_exceeded, "at most");
}

}  // namespace
}  // namespace dtc::test
