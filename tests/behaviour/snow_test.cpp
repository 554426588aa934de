// The rules of snow, its weather, and its way to peers, stores and IGs.

#include <map>

#include "tests/behaviour/pair.hpp"
#include "tests/behaviour/shelf.hpp"
#include "tests/support/landmarks.hpp"
#include "tests/support/winter.hpp"

namespace dtc::test {
namespace {

/// Leaves a print of 1 by 0.6 m, under 50 kPa, which packs snow to nearly 500 kg/m3.
void tread(Stage& stage, Core& core, Vec2 at) {
  const ModifierId foot = must(core.add_modifier(Foot{1, 0.6}, Coupling::by_load));
  stage.move(core, foot, {.position = with_z(at, 0), .load = 30'000}, 4);
  must(core.remove_modifier(foot));
  stage.settle(core);
}

TEST_CASE("winter comes, outlasts faulty rules, deepens and goes, and the host hears of each change") {
  play([](Stage& stage) {
    Core core = stage.core();
    std::vector<double> heard;
    must(core.set_command(SnowChanged([&](const Winter& winter, const Box2& area) {
      stage.note("heard", winter, area);
      heard.push_back(winter.depth);
    })));
    const std::string summer = stage.settle(core);
    stage.refused(core.add_snow(0.1), ErrorCode::invalid_argument, "no rules");

    must(core.set_snow("# Even.\r\ndepth = 0.3\r\nroughness = 0\r\nseason = 'spring'"));
    CHECK(stage.snow(core, {4e5, -4e5}).mass == near(60, 1e-9));
    CHECK(core.winter().season == Season::spring);
    const std::string winter = stage.settle(core);
    CHECK(winter != summer);
    stage.refused(core.set_snow("depth = 0.6\ndensty = 250"), ErrorCode::invalid_argument, "line 2");
    CHECK(must(core.snow_rules()) == "depth = 0.3\nroughness = 0\nseason = 'spring'\n");
    CHECK(stage.settle(core) == winter);

    must(core.add_snow(0.2));
    stage.settle(core);
    CHECK(stage.snow(core, {3, 4}).height == near(0.5, 1e-9));
    CHECK(must(core.height({3, 4})) == 0);
    must(core.set_snow(""));
    stage.settle(core);
    CHECK(core.winter() == Winter{});
    CHECK(heard == std::vector{0.3, 0.5, 0.0});
  });
}

TEST_CASE("a storm lays its mass of snow and fills a print, frost grows ice, and a thaw takes the snow") {
  play([](Stage& stage) {
    Core core = stage.core();
    must(core.set_snow(even_snow(0.2)));
    tread(stage, core, {0, 0});
    CHECK(stage.snow(core, {0, 0}).depth < 0.1);
    // Without wind, no snow turns to vapour.
    const SnowWeather storm{.duration = 12 * 3600, .temperature = -10, .wind_speed = 0, .snowfall = 2};
    stage.refused(core.weather_snow(std::array{storm, SnowWeather{.temperature = 268}}),
                  ErrorCode::invalid_argument, "spell 2: temperature");
    must(core.weather_snow(std::array{storm, storm}));
    stage.settle(core);
    stage.note("winter", core.winter());
    CHECK(stage.snow(core, {5, 0}).mass == within_percent(40 + 48, 1));
    CHECK(stage.snow(core, {0, 0}).depth == stage.snow(core, {5, 0}).depth);
    CHECK(core.winter().ice == near(0.017 * std::sqrt(10), 0.005));  // Stefan's law, for 10 degree-days.
    must(core.weather_snow(
        std::array{SnowWeather{.duration = 1e6, .temperature = 10, .shortwave = 200, .longwave = 330}}));
    stage.settle(core);
    CHECK(stage.snow(core, {5, 0}).depth == 0);
  });
}

TEST_CASE("a house and a road that are put while running reshape the snow, for queries and for feet") {
  play([](Stage& stage) {
    Core core = stage.core();
    must(core.set_snow(even_snow(0.3)));
    const ModifierId foot = must(core.add_modifier(Foot{}, Coupling::by_load));
    CHECK(stage.move(core, foot, {.position = {15, 4, 0}, .load = 400}, 4).snow == near(0.3, 0.002));
    const Feature road{.id = 2,
                       .kind = FeatureKind::road,
                       .form = FeatureForm::line,
                       .points = {{-10, -30}, {-10, 30}},
                       .width = 6};
    must(core.put_features(std::array{house_in(1, {{10, 0}, {20, 8}}), road}));
    stage.settle(core);
    CHECK(stage.snow(core, {12, 4}).depth == 0);
    CHECK(stage.snow(core, {-10, 0}).depth == near(0.02, 1e-9));
    CHECK(stage.snow(core, {-6, 0}).depth > 0.4);
    CHECK(stage.move(core, foot, {.position = {17, 4, 0}, .load = 400}, 4).snow == 0);
    stage.settle(core);
  });
}

TEST_CASE("the host's own depth of snow counts for queries and for feet, and a faulty one is named") {
  play([](Stage& stage) {
    Core core = stage.core();
    double more = 0.5;
    must(core.set_snow(even_snow(0.3)));
    must(core.set_command(SupplySnow([&](std::span<const Vec2> at, std::span<SnowLayer> layers) {
      for (std::size_t i = 0; i < at.size(); ++i) layers[i].depth += at[i].x > 0 ? more : 0;
    })));
    CHECK(stage.snow(core, {-5, 0}).depth == near(0.3, 1e-9));
    const ModifierId foot = must(core.add_modifier(Foot{}, Coupling::by_load));
    CHECK(stage.move(core, foot, {.position = {5, 0, 0}, .load = 400}, 6).snow == near(0.8, 0.002));
    must(core.remove_modifier(foot));
    stage.settle(core);
    more = no_height;
    stage.refused(core.snow({900, 0}), ErrorCode::command_failed, SupplySnow::name);
  });
}

TEST_CASE("rules and prints cross a bad link, and both cores have equal depths") {
  play([](Stage& stage) {
    Pair pair(stage, {.writer = 1}, {.writer = 2}, {.loss = 0.2, .latency = 0.05});
    must(pair.a.set_snow("depth = 0.4\nroughness = 0.08\nseed = 5"));
    pair.run(6);
    tread(stage, pair.b, {0, 0});
    must(pair.b.add_snow(0.05));
    pair.run(8);
    CHECK(stage.settle(pair.a) == stage.settle(pair.b));
    CHECK(pair.a.winter().depth == 0.45);
    CHECK(must(pair.b.snow_rules()) == must(pair.a.snow_rules()));
    CHECK(stage.snow(pair.a, {0, 0}).compaction > 0.3);
    for (const Vec2 at : {Vec2{0, 0}, {7, 3}, {4e5, -3e5}})
      CHECK(exact(stage.snow(pair.a, at)) == exact(stage.snow(pair.b, at)));
  });
}

TEST_CASE("a store and a snapshot keep the rules and the prints, and a reset ends the winter") {
  play([](Stage& stage) {
    Shelf shelf;
    Core core = stage.core({.network = {.writer = 1}, .storage = {.save_interval = 3600}});
    shelf.attach(core);
    must(core.set_snow(even_snow(0.3)));
    tread(stage, core, {0, 0});
    const std::string trodden = exact(stage.snow(core, {0, 0}));
    must(core.save());
    CHECK(shelf.entries.contains({EntryKey::Kind::snow, 0, 0}));
    Core later = stage.core();
    for (const auto& [key, data] : shelf.entries) must(later.load(data));
    CHECK(stage.settle(later) == stage.settle(core));
    CHECK(exact(stage.snow(later, {0, 0})) == trodden);

    const SnapshotId snapshot = must(later.take_snapshot());
    must(later.add_snow(0.4));
    stage.settle(later);
    CHECK(stage.snow(later, {0, 0}).depth == near(0.7, 1e-9));
    must(later.restore_snapshot(snapshot));
    stage.settle(later);
    CHECK(exact(stage.snow(later, {0, 0})) == trodden);
    must(later.reset());
    stage.settle(later);
    CHECK_FALSE(later.winter().has_rules);
  });
}

TEST_CASE("an IG gets a print in the snow as a mesh, as a height map and as a texture") {
  play([](Stage& stage) {
    constexpr Box2 region{{1, 1}, {9, 9}};
    Core core = stage.core();
    std::vector<double> heights;
    std::map<std::pair<std::int64_t, std::int64_t>, HeightNode> map;
    const ViewId meshes = must(core.add_view({.region = region, .form = ViewForm::snow, .snow_step = 1.6}));
    must(core.set_command(meshes, ApplyMeshes([&](std::span<const CellMesh> all) {
                            stage.note("meshes", all);
                            heights.clear();
                            for (const IndexedTriangle& triangle : all.back().triangles) {
                              for (const auto corner : triangle.corners)
                                heights.push_back(all.back().vertices[corner].position.z);
                            }
                          })));
    const ViewId nodes = must(core.add_view(
        {.region = region, .form = ViewForm::heights, .lattice = {{1, 1}, {1, 1}, 9, 9}, .on_snow = true}));
    must(core.set_command(nodes, ApplyHeights([&](std::span<const HeightRectangle> rectangles) {
                            stage.note("heights", rectangles);
                            for (const HeightRectangle& r : rectangles) {
                              for (std::int64_t i = 0; i < std::ssize(r.nodes); ++i)
                                map[{r.column + i % r.columns, r.row + i / r.columns}] = r.nodes[i];
                            }
                          })));
    must(core.set_snow(even_snow(0.3)));
    stage.settle(core);
    must(core.pick_up(meshes));
    CHECK(heights.size() == 3 * 2 * 8 * 8);  // A cell is 12.8 m wide.

    tread(stage, core, {5, 5});
    const double print = stage.snow(core, {5, 5}).height;
    CHECK(print == near(0.3 * 200 / 500, 0.015));
    for (const ViewId view : {meshes, nodes}) stage.note("pick-up", must(core.pick_up(view)));
    CHECK(std::ranges::min(heights) == near(print, 0.02));
    CHECK(std::ranges::max(heights) == near(0.3, 0.002));
    CHECK(map.at({4, 4}).height == near(print, 1e-6));
    CHECK(map.at({0, 8}).height == near(0.3, 1e-6));

    std::array<SnowTexel, 9> texels;
    must(core.snow_texture(region, 3, texels));
    stage.note("texels", texels);
    CHECK(texels[4].change == near(print - 0.3, 1e-6));
    CHECK(texels[0].depth == 0.3F);
  });
}

}  // namespace
}  // namespace dtc::test
