#include <set>
#include <thread>

#include "tests/support/checks.hpp"
#include "tests/support/fake_ig.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

struct Watched {
  Core core = core_on("dry-sand");
  FakeIg ig{lattice({-20, -20}, 4, 20, 10, [](double x, double y) { return 0.1 * x + std::sin(y); })};
  ViewId view = ig.attach(core, {.region = {{0, 0}, {12, 12}}, .budgets = {.idle_time = 1000}});
  std::vector<CellIndex> heard;

  Watched() {
    sure(core.set_command(view, CellsChanged([this](std::span<const CellIndex> cells) {
                            heard.insert(heard.end(), cells.begin(), cells.end());
                          })));
  }

  void blast(Vec2 at, double tnt = 5) {
    sure(core.detonate({at, tnt}));
    settle(core);
  }

  double error() const {
    return ig.error({}, {{-200, -200}, {600, 200}}, [&](Vec2 at) { return sure(core.height(at)); });
  }
};

TEST_CASE_FIXTURE(Watched,
                  "a cell changed a hundred times before pick-up notifies once, and again after it") {
  std::set<std::string> states;
  for (int i = 0; i < 100; ++i) {
    blast({4 + 0.04 * i, 6}, 0.5);
    states.insert(must(core.digest()));
  }
  CHECK(states.size() == 100);
  CHECK(heard == std::vector<CellIndex>{{0, 0}});
  CHECK(must(core.pick_up(view)).cells == 1);
  CHECK(must(core.pick_up(view)).cells == 0);
  CHECK(ig.deltas() == 1);
  blast({6, 6});
  CHECK(heard.size() == 2);
}

TEST_CASE_FIXTURE(Watched,
                  "a cell outside the region of interest never notifies, until the region comes to it") {
  blast({30, 6});
  blast({-6, -6});
  CHECK(heard.empty());
  must(core.pick_up(view));
  CHECK(ig.deltas() == 0);

  must(core.set_region(view, everywhere));
  must(core.update(0));
  CHECK(std::set(heard.begin(), heard.end()) == std::set<CellIndex>{{2, 0}, {-1, -1}});
  must(core.pick_up(view));
  CHECK(error() <= 0.02 + error_slack);

  must(core.set_region(view, {{0, 0}, {1, 1}}));
  must(core.update(0));
  must(core.pick_up(view));
  must(core.set_budgets(view, {.idle_time = 0.01}));
  must(core.update(0.02));
  must(core.pick_up(view));
  CHECK(ig.pristine());
}

TEST_CASE_FIXTURE(Watched, "the idle time passes with the steps of updates") {
  blast({6, 6});
  must(core.pick_up(view));
  must(core.set_budgets(view, {.idle_time = 2}));
  for (int i = 0; i < 90; ++i) must(core.update(0.02));
  CHECK(heard.size() == 1);
  for (int i = 0; i < 20; ++i) must(core.update(0.02));
  CHECK(heard == std::vector<CellIndex>{{0, 0}, {0, 0}});
}

TEST_CASE_FIXTURE(Watched, "received changes reach the IG as local ones do") {
  Core other = core_on("dry-sand");
  connect(other, core);
  drive(other, {}, 6000, {1, 2}, {11, 9});
  must(other.flush());
  must(core.update(0));
  CHECK(heard == std::vector<CellIndex>{{0, 0}});
  CHECK(error() > 0.05);
  must(core.pick_up(view));
  CHECK(error() <= 0.02 + error_slack);
}

TEST_CASE_FIXTURE(Watched,
                  "triangles carry the soil that lies there, and the material that the host chooses") {
  const SoilId sand = must(core.find_soil("dry-sand"));
  const SoilId clay = must(core.find_soil("heavy-clay"));
  must(core.set_command(SupplyProfiles([&](auto /*at*/, std::span<SoilProfile> profiles) {
    std::ranges::fill(profiles, SoilProfile{2, {{{sand, 0.5}, {clay}}}});
  })));
  must(core.set_command(
      view, ChooseMaterial([](const Triangle& /*triangle*/, Surface& surface) { surface.material += 100; })));
  blast({6, 6}, 60);
  must(core.pick_up(view));
  int deep = 0;
  for (const auto& [id, drawn] : ig.drawn()) {
    const Box2 box = bounds(drawn.triangle);
    if (!overlap(box, around({6, 6}, 0.3))) continue;
    ++deep;
    CHECK(drawn.surface == Surface{clay, material::clay + 100, 1});
  }
  CHECK(deep > 0);
}

TEST_CASE("a view with no triangles of its own refines a lattice on the core's heights") {
  Core core = core_on("dry-sand");
  must(core.set_command(heights_from([](double x, double /*y*/) { return 5 + x / 10; })));
  const ViewId view = must(core.add_view());
  double lowest = infinity;
  must(core.set_command(view, ApplyDelta([&](const Delta& delta) { lowest = delta.bounds.min.z; })));
  must(core.detonate({{0, 0}, 100}));
  settle(core);
  must(core.pick_up(view));
  CHECK(lowest == near(must(core.height({0, 0})), 0.03));
}

TEST_CASE_FIXTURE(Watched,
                  "an IG picks up, queries and hands in messages on its own thread while the core runs") {
  must(core.set_command(view, CellsChanged{}));
  must(core.set_region(view, everywhere));
  Core other = core_on("dry-sand");
  connect(other, core);
  std::atomic<bool> stop = false;
  std::string faults;
  std::thread picker([&] {
    drive(other, {}, 6000, {0, -9}, {20, -12});
    sure(other.flush());
    while (!stop) faults += core.pick_up(view) && core.sample({3, 3}) ? ig.faults() : "a call failed";
  });
  for (int i = 0; i < 4; ++i) {
    must(core.detonate({{5.0 * i, 6}, 20}));
    drive(core, {}, 6000, {-5, 1.0 * i}, {25, 3.0 * i}, 10);
  }
  stop = true;
  picker.join();
  settle(core);
  must(core.pick_up(view));
  CHECK(faults + ig.faults() == "");
  CHECK(error() <= 0.02 + error_slack);
}

}  // namespace
}  // namespace dtc::test
