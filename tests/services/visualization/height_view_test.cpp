#include "services/visualization/height_view.hpp"

#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

using Node = std::pair<std::int64_t, std::int64_t>;

/// An engine that keeps the nodes that it was given, by column and row.
struct Engine {
  explicit Engine(const HeightLattice& its_lattice = {{}, {0.2, 0.2}}, const Settings& settings = {})
      : core(must(create_core(settings))),
        lattice(its_lattice),
        view(must(core.add_view({.form = ViewForm::heights, .max_wait = 5, .lattice = lattice}))) {
    must(core.set_command(view, ApplyHeights(&Engine::apply, this)));
  }

  Status apply(std::span<const HeightRectangle> rectangles) {
    if (broken) return Error{ErrorCode::internal, "out of textures"};
    for (const HeightRectangle& each : rectangles) {
      REQUIRE(std::ssize(each.nodes) == each.columns * each.rows);
      for (std::int64_t i = 0; i < std::ssize(each.nodes); ++i)
        nodes[{each.column + i % each.columns, each.row + i / each.columns}] = each.nodes[i];
    }
    return {};
  }

  void blast(Vec2 at, double tnt = 2) {
    must(core.detonate({at, tnt}));
    settle(core);
  }

  Vec2 place(const Node& node) const {
    return {lattice.origin.x + static_cast<double>(node.first) * lattice.step.x,
            lattice.origin.y + static_cast<double>(node.second) * lattice.step.y};
  }

  double change(const Node& node) const { return nodes.contains(node) ? nodes.at(node).change : 0; }

  /// Counts the nodes at which the engine differs from the core's queries, from `low` to `high` both ways.
  int faults(std::int64_t low, std::int64_t high) const {
    int found = 0;
    for (std::int64_t row = low; row <= high; ++row) {
      for (std::int64_t column = low; column <= high; ++column) {
        const GroundSample truth = must(core.sample(place({column, row})));
        bool sound = std::abs(change({column, row}) - truth.change) < 1e-6;
        if (const auto held = nodes.find({column, row}); held != nodes.end()) {
          const HeightNode& node = held->second;
          sound = sound && std::abs(node.height - truth.height) < 1e-5 && node.surface.soil == truth.soil &&
                  node.surface.material == core.soils()[truth.soil].material &&
                  std::abs(node.compaction - truth.compaction) < 1e-6;
        }
        found += sound ? 0 : 1;
      }
    }
    return found;
  }

  Core core;
  HeightLattice lattice;
  ViewId view;
  std::map<Node, HeightNode> nodes;
  bool broken = false;
};

TEST_CASE("a height map of any lattice, axes and units agrees with the core's queries at every node") {
  const std::array all_axes{Axes{}, Axes{Axis::z, Axis::x, Axis::y, 0.3048},
                            Axes{Axis::y, Axis::minus_x, Axis::minus_z, 0.01}};
  for (unsigned seed = 0; seed < seeds(12); ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const Axes& axes = all_axes[seed % 3];
    const double metre = 1 / axes.length_unit;
    const auto step = [&] { return dice.one_of({0.03, 0.1, 0.37}) * dice.one_of({-metre, metre}); };
    Engine engine({{dice(-0.3, 0.3) * metre, dice(-0.3, 0.3) * metre}, {step(), step()}},
                  {.strata = {{"dry-sand", 0.1}, {"heavy-clay"}}, .axes = axes});
    must(engine.core.set_command(heights_from([](double x, double y) { return 3 + 0.1 * x - 0.05 * y; })));
    for (int i = 0; i < 3; ++i) {
      engine.blast({dice(-1, 1) * metre, dice(-1, 1) * metre}, dice(0.5, 4));
      CHECK(must(engine.core.pick_up(engine.view)).error == 0);
    }
    CHECK(engine.nodes.size() > 20);
    CHECK(engine.faults(-30, 30) == 0);
  }
}

TEST_CASE("a height map shows a rut's compaction and disturbance") {
  Engine engine({{}, {0.1, 0.1}}, {.strata = {{"dry-sand"}}});
  drive(engine.core, {.radius = 0.4, .width = 0.3}, 5000, {-2, 0}, {2, 0});
  must(engine.core.pick_up(engine.view));
  CHECK(engine.nodes.at({0, 0}).compaction > 0.01);
  CHECK(engine.nodes.at({0, 0}).surface.disturbance == 1);
  CHECK(engine.faults(-30, 30) == 0);
}

TEST_CASE("a height map with an end gets no node beyond it, whichever way its columns run") {
  for (const Axes& axes : {Axes{}, Axes{Axis::y, Axis::x, Axis::z}}) {
    Engine engine({{-0.2, -0.3}, {0.1, 0.1}, 4, 7}, {.axes = axes});
    engine.blast({0, 0});
    must(engine.core.pick_up(engine.view));
    CHECK(engine.nodes.size() == 28);
    CHECK(engine.nodes.begin()->first == Node{0, 0});
    CHECK(engine.nodes.rbegin()->first == Node{3, 6});
    engine.blast({50, 0});
    CHECK(must(engine.core.pick_up(engine.view)).cells == 0);
  }
}

TEST_CASE_FIXTURE(Engine, "a height map catches up on ground that enters its region, and loses what leaves") {
  must(core.set_region(view, {{100, 100}, {110, 110}}));
  blast({4, 4});
  must(core.pick_up(view));
  CHECK(nodes.empty());
  must(core.set_region(view, {{1, 1}, {8, 8}}));
  must(core.update(0.01));
  must(core.pick_up(view));
  CHECK(change({20, 20}) < -0.1);
  CHECK(faults(0, 40) == 0);
  must(core.set_region(view, {{100, 100}, {110, 110}}));
  must(core.update(0.01));
  must(core.pick_up(view));
  CHECK(std::ranges::all_of(nodes, [](const auto& node) { return node.second.height == 0; }));
}

TEST_CASE_FIXTURE(Engine, "a height map without time gets the nearest first, and catches up") {
  must(core.set_budgets(view, {.max_time = 0}));
  must(core.set_eye(view, {4, 4, 2}));
  blast({-400, 4}, 4);
  blast({4, 4});
  PickUp done = must(core.pick_up(view));
  CHECK(change({20, 20}) < -0.1);
  CHECK(change({-2000, 20}) == 0);
  CHECK(done.error >= -must(core.height({-400, 4})));
  for (int i = 0; i < 100 && done.unfinished; ++i) done = must(core.pick_up(view));
  CHECK(!done.unfinished);
  CHECK(change({-2000, 20}) < -0.1);
  CHECK(faults(0, 40) == 0);
}

TEST_CASE_FIXTURE(Engine, "without an eye, a height map gets the largest change first") {
  must(core.set_budgets(view, {.max_time = 0}));
  blast({-20, 4}, 0.2);
  blast({4, 4}, 10);
  blast({20, 4}, 0.2);
  must(core.pick_up(view));
  CHECK(change({20, 20}) < -0.1);
}

TEST_CASE("a height map's pick-up leaves time for the engine's command") {
  const auto ground = bare_ground();
  HeightView view(*ground, {.budgets = {.max_time = 1}, .lattice = {{}, {0.1, 0.1}}});
  double now = 0;
  view.set(ApplyHeights([&](std::span<const HeightRectangle> rectangles) {
    now += 0.125 * static_cast<double>(rectangles.size());
  }));
  for (const int tiles : {1, 40}) {
    sculpt(*ground, {{0, 0}, {tiles * 16 - 1, 15}}, [&](double, double) { return 0.01 * tiles; });
    must(view.notify(ground->publish(), 0));
    now = 0;
    CHECK(must(view.pick_up({}, [&] { return now; })).unfinished == (tiles > 1));
  }
  CHECK(now == 1);
}

TEST_CASE_FIXTURE(Engine, "a page of a height map that comes in gets its changes again, and no others") {
  blast({4, 4});
  blast({40, 4});
  must(core.pick_up(view));
  nodes.clear();
  must(core.page_in(view, {{{0, 0}, {10, 10}}}));
  must(core.pick_up(view));
  CHECK(faults(0, 40) == 0);
  CHECK(!nodes.contains({200, 20}));
}

TEST_CASE_FIXTURE(Engine, "a cell of a height map whose supply is late or fails holds up no other") {
  blast({4, 4}, 5);
  blast({-6, 4});
  Status answer = pending();
  must(core.set_command(SupplyHeights([&](std::span<const Vec2> at, std::span<double> heights) {
    std::ranges::fill(heights, 0.0);
    return at[0].x > 0 ? answer : Status{};
  })));
  must(core.set_budgets(view, {.max_time = 0}));
  PickUp done{.unfinished = true};
  for (int i = 0; i < 100 && done.unfinished; ++i) done = must(core.pick_up(view));
  CHECK(!done.unfinished);
  CHECK(done.waiting == 1);
  CHECK(change({-30, 20}) < -0.1);
  must(core.update(6));
  check_error(core.pick_up(view), ErrorCode::pending, "cell (0, 0): a supply command has been pending");
  answer = Error{ErrorCode::bad_file, "the disk is gone"};
  CHECK(outcome(core.pick_up(view)).find("the disk is gone") != std::string::npos);
  answer = {};
  must(core.set_budgets(view, {}));
  CHECK(must(core.pick_up(view)).waiting == 0);
  CHECK(faults(-40, 40) == 0);
}

TEST_CASE_FIXTURE(Engine, "heights that the engine could not take are offered again") {
  blast({4, 4});
  broken = true;
  CHECK(outcome(core.pick_up(view)).find("out of textures") != std::string::npos);
  broken = false;
  must(core.pick_up(view));
  CHECK(faults(0, 40) == 0);
}

TEST_CASE("a node in a void has no height and no change") {
  Engine engine({{0.05, 0}, {0.1, 0.1}});
  must(engine.core.set_command(heights_from([](double x, double) { return x > 0.32 ? no_height : 0; })));
  engine.blast({0, 0});
  must(engine.core.pick_up(engine.view));
  CHECK(engine.nodes.at({2, 0}).height < -0.1);
  CHECK(std::isnan(engine.nodes.at({3, 0}).height));
  CHECK(engine.change({3, 0}) == 0);
}

TEST_CASE("a lattice that makes no sense, or is too fine, is refused") {
  Core core = core_on("dry-sand");
  const auto add = [&](const HeightLattice& lattice) {
    return core.add_view({.form = ViewForm::heights, .lattice = lattice});
  };
  must(add({{}, {0.0125, -0.0125}}));
  check_error(add({{}, {1, 0.012}}), ErrorCode::limit_exceeded, "at least 0.0125 m");
  check_error(add({{}, {no_height, 1}}), ErrorCode::invalid_argument, "lattice.step");
  check_error(add({{infinity, 0}}), ErrorCode::invalid_argument, "lattice.origin");
  check_error(add({.rows = -1}), ErrorCode::invalid_argument, "negative");
}

}  // namespace
}  // namespace dtc::test
