#include <dtc/ctdb/features.hpp>
#include <dtc/simulated_link.hpp>

#include "tests/adapters/ctdb/stores.hpp"

namespace dtc::test {
namespace {

Feature wall() {
  return {.id = 1, .form = FeatureForm::line, .points = {{0, -20}, {0, 20}}, .width = 0.3, .height = 2.5};
}

FeatureId blocker(const Handle& store, double y, double z = 1.2) {
  return sight(store, {-15, y, z}, {15, y, z}).feature;
}

TEST_CASE("a store follows a core's features: a tank opens a line of sight, and a reset closes it") {
  Joined joined(store_of(level_ground));
  Feature far = wall();
  far.id = 2;
  far.points = {{500, 0}, {510, 0}};
  must(joined.core.set_command(must(features_from({wall(), far}))));
  must(ctdb::follow_features(joined.store, joined.core));
  CHECK(blocker(joined.store, 0) == 1);

  const RammingHull tank{.at = {-3, 0}};
  must(joined.core.ram({&tank, 1}));
  joined.catch_up();
  CHECK(blocker(joined.store, 0) == 0);
  CHECK(blocker(joined.store, 10) == 1);

  must(joined.core.reset());
  joined.catch_up();
  CHECK(blocker(joined.store, 0) == 1);

  must(joined.core.put_features({&far, 1}));
  must(joined.core.remove_features(std::array<FeatureId, 1>{1}));
  joined.catch_up();
  CHECK(blocker(joined.store, 10) == 0);
  CHECK(statistics(joined.store).features == 0);
}

TEST_CASE("a wall that a peer puts and destroys hides and then shows a line in the store") {
  Joined joined(store_of(level_ground));
  Core peer = Joined(store_of(level_ground)).core;
  SimulatedLink link = must(SimulatedLink::create({}));
  for (Core* core : {&joined.core, &peer}) {
    const SimulatedLink::End end = link.join();
    must(core->set_command(end.send()));
    must(core->set_command(end.receive()));
  }
  const auto exchange = [&] {
    for (int frame = 0; frame < 40; ++frame) {
      for (Core* core : {&joined.core, &peer}) must(core->update(0.05));
      link.advance(0.05);
    }
  };
  must(ctdb::follow_features(joined.store, joined.core));
  must(peer.put_features(std::array{wall()}));
  exchange();
  CHECK(blocker(joined.store, 0) == 1);
  must(peer.set_feature_states(std::array<FeatureId, 1>{1}, std::array{FeatureState{.destroyed = true}}));
  exchange();
  CHECK(blocker(joined.store, 0) == 0);
}

TEST_CASE("the C bridge follows a house through a breach, its ruin and its removal") {
  const Handle store = store_of(level_ground);
  const CCore core;
  const dtc_vec2 corners[] = {{-5, -5}, {5, -5}, {5, 5}, {-5, 5}};
  const dtc_opening door{{-5, 0}, 1, 2};
  dtc_feature house = by(dtc_default_feature);
  house.id = 7;
  house.kind = DTC_FEATURE_BUILDING;
  house.form = DTC_FEATURE_FORM_AREA;
  house.points = corners;
  house.point_count = 4;
  house.height = 8;
  house.entrances = &door;
  house.entrance_count = 1;
  ok(dtc_put_features(core, &house, 1));
  ok(dtc_ctdb_follow_features(store.get(), core));
  CHECK(sight(store, {-15, 0, 1}, {15, 0, 1}).end.x == near(5, 1e-6));

  const auto damage = [&](const dtc_feature_state& state) {
    ok(dtc_set_feature_states(core, &house.id, &state, 1));
    ok(dtc_update(core, 0.01));
  };
  const dtc_opening breach{{5, 0}, 2, 2};
  damage({.breaches = &breach, .breach_count = 1});
  CHECK(blocker(store, 0) == 0);
  CHECK(blocker(store, 3) == 7);
  damage({.destroyed = 1});
  CHECK(blocker(store, 3, 8 * rubble_share + 0.01) == 0);
  CHECK(blocker(store, 3, 8 * rubble_share - 0.01) == 7);
  ok(dtc_remove_features(core, &house.id, 1));
  ok(dtc_update(core, 0.01));
  CHECK(statistics(store).features == 0);

  check_status(dtc_ctdb_follow_features(nullptr, core), DTC_INVALID_ARGUMENT, "'store' is null");
  check_status(dtc_ctdb_follow_features(store.get(), nullptr), DTC_INVALID_ARGUMENT, "'core' is null");
  check_status(dtc_ctdb_put_core_feature(store.get(), nullptr), DTC_INVALID_ARGUMENT, "'feature' is null");
  check_status(dtc_ctdb_take_feature_changes(store.get(), &house, nullptr, 1), DTC_INVALID_ARGUMENT,
               "'removed' is null");

  ok(dtc_ctdb_set_memory_limit(store.get(), statistics(store).bytes));
  ok(dtc_put_features(core, &house, 1));
  CHECK(dtc_update(core, 0.01) == DTC_LIMIT_EXCEEDED);
}

}  // namespace
}  // namespace dtc::test
