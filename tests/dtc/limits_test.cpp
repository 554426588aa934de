#include <dtc/core_environment.hpp>
#include <dtc/core_mobility.hpp>
#include <dtc/dtc.hpp>
#include <dtc/sea.hpp>

#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

/// One item more than a call takes. Only the first is there, so a call that looks before it refuses is
/// caught.
template <class T>
std::span<T> too_many() {
  static T first;
  return {&first, 16'777'217};
}

TEST_CASE("a call with too many items is refused before any is read, also in a host's own axes") {
  Core core = must(create_core({.axes = {.length_unit = 0.3048}}));
  Mobility mobility = must(connect_mobility(core));
  const MoverId mover = must(mobility.add_mover(must(standard_mover("tank"))));
  Environment air = must(connect_environment(core, {.grid = {.columns = 1, .rows = 1}}));
  Sea sea = must(connect_sea(core));
  const std::span<const Vec2> places = too_many<Vec2>();
  for (int call = 0; const Status& status : {
                         core.heights(places, too_many<double>()),
                         core.samples(places, too_many<GroundSample>()),
                         core.conditions(places, too_many<Condition>()),
                         core.snow(places, too_many<SnowSample>()),
                         core.read_changes({{0, 0}, {16'777'216, 0}}, too_many<double>()),
                         core.put_features(too_many<Feature>()),
                         core.remove_features(too_many<FeatureId>()),
                         core.set_feature_states(too_many<FeatureId>(), too_many<FeatureState>()),
                         core.ram(too_many<RammingHull>()),
                         mobility.sight(too_many<SightLine>(), too_many<Sighting>()),
                         mobility.going(mover, too_many<Stretch>(), too_many<Going>()),
                         mobility.costs(mover, {0, 0, 673, 24'929}, too_many<NodeCosts>()),
                         mobility.plan(too_many<RouteRequest>(), too_many<PlannedRoute>()),
                         air.transmittance(Band::visible, too_many<AirPath>(), too_many<Transmission>()),
                         air.air(too_many<Vec3>(), too_many<AirSample>()),
                         air.report(too_many<EntityReport>()),
                         sea.heights(places, too_many<double>()),
                         sea.samples(places, too_many<WaterSample>()),
                         sea.luminance({}, too_many<WaterSample>(), too_many<std::array<float, 3>>()),
                         sea.report(too_many<VesselReport>()),
                     }) {
    CAPTURE(call);
    check_error(status, ErrorCode::limit_exceeded, "may have 16777216");
    ++call;
  }
}

TEST_CASE("views, snapshots and movers are counted, and removing one makes room") {
  Core core = must(create_core({}));
  Mobility mobility = must(connect_mobility(core));
  const auto fill = [](int most, const auto& add, const auto& remove) {
    const auto first = must(add());
    int held = 1;
    while (held < most && add()) ++held;
    CHECK(held == most);
    check_error(add(), ErrorCode::limit_exceeded, std::to_string(most));
    must(remove(first));
    must(add());
  };
  fill(1024, [&] { return core.add_view(); }, [&](ViewId id) { return core.remove_view(id); });
  fill(4096, [&] { return core.take_snapshot(); }, [&](SnapshotId id) { return core.remove_snapshot(id); });
  const Mover tank = must(standard_mover("tank"));
  fill(
      10'000, [&] { return mobility.add_mover(tank); },
      [&](MoverId id) { return mobility.remove_mover(id); });
}

TEST_CASE("pages do not pile up for a view that is never picked up") {
  Core core = must(create_core({}));
  const ViewId view = must(core.add_view());
  int taken = 0;
  while (taken < 2'000'000 && core.page_out(view, {})) ++taken;
  CHECK(taken == 1'000'000);
  check_error(core.page_in(view, {}), ErrorCode::limit_exceeded, "pick-up");
}

TEST_CASE("a mesh shape's vertices are counted, used or not") {
  Core core = must(create_core({}));
  MeshShape mesh{.vertices = {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}}, .triangles = {{0, 1, 2}}};
  mesh.vertices.resize(300'000);
  must(core.add_modifier(mesh));
  mesh.vertices.emplace_back();
  check_error(core.add_modifier(mesh), ErrorCode::limit_exceeded, "300001 vertices");
}

TEST_CASE("names have a length") {
  must(create_core({.terrain_name = std::string(1024, 'x'), .soils = {{std::string(256, 'x')}}}));
  check_error(create_core({.terrain_name = std::string(1025, 'x')}), ErrorCode::invalid_argument,
              "terrain_name");
  check_error(create_core({.soils = {{std::string(257, 'x')}}}), ErrorCode::limit_exceeded, "256 bytes");
}

TEST_CASE("the last of many routes or stretches is refused before any ground is read") {
  Core core = must(create_core({}));
  int asked = 0;
  must(core.set_command(heights_from([&](double /*x*/, double /*y*/) { return 0.0 * ++asked; })));
  Mobility mobility = must(connect_mobility(core));
  const MoverId mover = must(mobility.add_mover(must(standard_mover("tank"))));
  const std::array<Stretch, 2> stretches{{{{0, 0}, {50, 0}}, {{0, 0}, {100'001, 0}}}};
  std::array<Going, 2> goings;
  check_error(mobility.going(mover, stretches, goings), ErrorCode::invalid_argument, "length");

  std::vector<RouteRequest> requests{{mover, {0, 0}, {50, 0}}, {mover, {0, 0}, {100'001, 0}}};
  std::vector<PlannedRoute> routes(2);
  check_error(mobility.plan(requests, routes), ErrorCode::invalid_argument, "length");
  requests.assign(1'000'001, {.mover = mover, .to = {50, 0}, .watch = true});
  routes.resize(requests.size());
  check_error(mobility.plan(requests, routes), ErrorCode::limit_exceeded, "watched");
  CHECK(asked == 0);
}

}  // namespace
}  // namespace dtc::test
