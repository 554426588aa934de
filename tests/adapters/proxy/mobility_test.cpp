#include "tests/adapters/proxy/served.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/countryside.hpp"

namespace dtc::test {

TEST_CASE("mobility on a remote core plans round a ditch as it does on a local one") {
  const Settings settings{.strata = {{"heavy-clay"}}};
  const auto replanned = [&](Core core) {
    Mobility mobility = must(connect_mobility(core, settings));
    const RouteRequest request{must(mobility.add_mover({})), {-30, 0}, {30, 0}, 30};
    const double straight = plan_one(mobility, request).length;
    must(core.order(Trench{{0, -12}, {0, 12}}));
    settled(core);
    const PlannedRoute route = plan_one(mobility, request);
    CHECK(route.length > straight + 5);
    return route.points;
  };
  const Served served;
  CHECK(replanned(served.connect(settings)) == replanned(must(create_core(settings))));
}

}  // namespace dtc::test
