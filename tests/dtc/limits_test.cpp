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

/// Adds until that is refused, which must be after so many, and with the limit in the message.
template <class Add>
void check_room(int room, int limit, const Add& add) {
  int taken = 0;
  while (taken <= room && add()) ++taken;
  CHECK(taken == room);
  check_error(add(), ErrorCode::limit_exceeded, std::to_string(limit));
}

/// The same, and then that removing the first makes room for another.
template <class Add, class Remove>
void fill(int limit, const Add& add, const Remove& remove) {
  const auto first = must(add());
  check_room(limit - 1, limit, add);
  must(remove(first));
  must(add());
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
  fill(1024, [&] { return core.add_view(); }, [&](ViewId id) { return core.remove_view(id); });
  fill(4096, [&] { return core.take_snapshot(); }, [&](SnapshotId id) { return core.remove_snapshot(id); });
  const Mover tank = must(standard_mover("tank"));
  fill(
      10'000, [&] { return mobility.add_mover(tank); },
      [&](MoverId id) { return mobility.remove_mover(id); });
}

TEST_CASE("hulls are counted") {
  Core core = must(create_core({}));
  Sea sea = must(connect_sea(core));
  const HullShape wedge{.vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                        .triangles = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
  fill(10'000, [&] { return sea.add_hull(wedge); }, [&](ModifierId id) { return sea.remove_hull(id); });
}

TEST_CASE("orders do not pile up for a core that is never updated, or a client that has no authority") {
  for (const NetworkRole role : {NetworkRole::peer, NetworkRole::client}) {
    Core core = must(create_core({.network = {.role = role}}));
    check_room(100'000, 100'000, [&] { return core.detonate({{0, 0}, 1}); });
  }
  Core core = must(create_core({}));
  check_room(100'000, 100'000, [&] { return core.order(Trench{{0, 0}, {5, 0}}); });
}

TEST_CASE("the standard soils count among a core's") {
  Settings settings;
  while (settings.soils.size() + standard_soils().size() < 1024)
    settings.soils.push_back({"soil-" + std::to_string(settings.soils.size())});
  must(create_core(settings));
  settings.soils.push_back({"last"});
  check_error(create_core(settings), ErrorCode::limit_exceeded, "1024");
}

TEST_CASE("a feature's points and openings are counted") {
  Feature fence{.id = 1, .form = FeatureForm::line, .width = 0.1, .height = 1};
  for (int i = 0; i < 1'000'000; ++i) fence.points.push_back({i * 0.01, 0});
  fence.entrances.resize(10'000);
  fence.state.breaches.resize(10'000);
  must(validate(fence));
  for (std::vector<Opening>* openings : {&fence.entrances, &fence.state.breaches}) {
    openings->emplace_back();
    check_error(validate(fence), ErrorCode::limit_exceeded, "10000 openings");
    openings->pop_back();
  }
  fence.points.push_back({10'000, 0});
  check_error(validate(fence), ErrorCode::limit_exceeded, "1000000 points");
}

TEST_CASE("an environment's agents, phenomena, effects and models are counted") {
  Core core = must(create_core({}));
  Environment air = must(connect_environment(core, {.grid = {.columns = 1, .rows = 1}}));
  fill(256, [&] { return air.add_agent(); }, [&](AgentId id) { return air.remove_agent(id); });

  EffectId last = 0;
  check_room(200'000, 200'000, [&] { return air.set_phenomenon({.id = ++last}); });
  Phenomenon cloud{.id = 1, .puffs = std::vector<Puff>(4096), .sprites = std::vector<Sprite>(4096)};
  must(air.set_phenomenon(cloud));
  cloud.sprites.emplace_back();
  check_error(air.set_phenomenon(cloud), ErrorCode::limit_exceeded, "4096");
  cloud.sprites.pop_back();
  cloud.puffs.emplace_back();
  check_error(air.set_phenomenon(cloud), ErrorCode::limit_exceeded, "4096");

  check_error(air.start({FlareRound{std::string(65, 'x')}}), ErrorCode::limit_exceeded, "64 bytes");
  check_room(10'000, 10'000, [&] { return air.start({FlareRound{std::string(64, 'x')}}); });

  const EventHandler idle{ModelEventKind::update, HandleEvent([](const ModelEvent& /*event*/) {})};
  check_error(air.add_model({"busy", std::vector(257, idle)}), ErrorCode::limit_exceeded, "256 handlers");
  must(air.add_model({"busy", std::vector(256, idle)}));
  check_room(256 - static_cast<int>(air.models().size()), 256,
             [&] { return air.add_model({std::to_string(++last)}); });
}

TEST_CASE("the vehicles that raise dust are counted, and forgotten after a minute") {
  Core core = must(create_core({}));
  double clock = 1000;
  must(core.set_command(Clock([&](double& now) { now = clock; })));
  Environment air = must(connect_environment(core, {.grid = {.columns = 1, .rows = 1}}));
  must(air.choose_models(""));
  EntityReport truck{.velocity = {1, 0}, .shared = false};
  const auto report_another = [&] {
    ++truck.id;
    return air.report({&truck, 1});
  };
  check_room(100'000, 100'000, report_another);
  clock += 61;
  must(air.update());
  must(report_another());
}

TEST_CASE("a sea's swells and measured values are counted") {
  Core core = must(create_core({}));
  Sea sea = must(connect_sea(core));
  SeaState state{.spectrum = Spectrum::measured, .swells = std::vector<Swell>(4)};
  for (int i = 0; i < 512; ++i) state.measured.push_back({0.05 + i * 0.001, 0.1});
  must(sea.set_state(state));
  state.swells.emplace_back();
  check_error(sea.set_state(state), ErrorCode::limit_exceeded, "4 swells");
  state.swells.pop_back();
  state.measured.push_back({1, 0.1});
  check_error(sea.set_state(state), ErrorCode::limit_exceeded, "512 values");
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
