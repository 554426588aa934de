#include "tests/support/checks.hpp"
#include "tests/support/studio.hpp"

namespace dtc::test {
namespace {

TEST_CASE(
    "an IG that follows a wheel among slumping craters stays whole, catches up and then hears nothing") {
  Budgets budgets{.error_per_distance = 0.002};
  SUBCASE("with a budget for the view") {
    budgets.max_triangles = 300;
  }
  SUBCASE("with a budget for cells, and little time") {
    budgets.max_cell_triangles = 150;
    budgets.max_time = 2e-4;
  }
  Core core = core_on("dry-sand");
  FakeIg ig(lattice({-20, -20}, 20, 4, 2, flat));
  const ViewId view = ig.attach(core, {.budgets = budgets});
  int flags = 0;
  must(core.set_command(view, CellsChanged([&](std::span<const CellIndex> /*cells*/) { ++flags; })));
  const auto draw = [&] {
    const PickUp done = must(core.pick_up(view));
    REQUIRE(ig.faults({}, budgets) == "");
    return done;
  };
  const auto idle = [&] {
    for (int second = 0; second < 3; ++second) must(core.update(1));
    for (int i = 0; sure(core.pick_up(view)).unfinished; ++i) REQUIRE(i < 100'000);
  };

  for (int leg = 0; leg < 40; ++leg) {
    const Vec2 at{leg * 1.0, leg * 0.1};
    if (leg % 8 == 0) must(core.detonate({at + Vec2{3, -3}, 5}));
    must(core.set_eye(view, with_z(at, 2)));
    must(core.set_region(view, around(at, 8)));
    drive(core, {}, 6000, at, at + Vec2{1, 0.1}, 10);
    draw();
  }
  settle(core);
  idle();
  draw();
  CHECK(ig.pristine({{-20, -20}, {-1, 20}}));

  budgets = {};
  must(core.set_budgets(view, budgets));
  must(core.set_region(view, everywhere));
  idle();
  CHECK(draw().error <= 0.02 + error_slack);
  CHECK(ig.error({}, {{-20, -80}, {440, 80}}, [&](Vec2 at) { return sure(core.height(at)); }) <=
        0.02 + error_slack);

  const std::pair heard{flags, ig.deltas()};
  idle();
  CHECK((std::pair{flags, ig.deltas()} == heard));

  must(core.set_region(view, around({500, 500}, 1)));
  idle();
  CHECK(ig.pristine());
}

}  // namespace
}  // namespace dtc::test
