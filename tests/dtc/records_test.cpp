#include <map>
#include <thread>

#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/federation.hpp"
#include "tests/support/landmarks.hpp"

namespace dtc::test {
namespace {

constexpr Box2 map{{-100, -100}, {2000, 600}};

Status put(Core& core, const Feature& feature) {
  return core.put_features({&feature, 1});
}
Status set_state(Core& core, FeatureId id, const FeatureState& state) {
  return core.set_feature_states({&id, 1}, {&state, 1});
}
Status remove(Core& core, FeatureId id) {
  return core.remove_features({&id, 1});
}

void supply_village(Core& core) {
  must(core.set_command(must(features_from({house_in(1, {{0, 0}, {10, 8}}), tree_at(2, {1500, 20})}))));
}

/// Keeps what `FeaturesChanged` says, as an IG would.
struct Models {
  explicit Models(Core& core) {
    must(core.set_command(FeaturesChanged([this](std::span<const FeatureChange> changes) {
      for (const FeatureChange& change : changes) heard[change.feature.id] = change;
      calls += 1;
      return works ? Status{} : Error{ErrorCode::busy, "later"};
    })));
  }
  std::map<FeatureId, FeatureChange> heard;
  int calls = 0;
  bool works = true;
};

TEST_CASE(
    "edits of any size converge through loss, a partition and a late join, to what one core makes of them") {
  for (unsigned seed = 0; seed < seeds(10); ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Federation all({.loss = 0.3, .latency = 0.05, .jitter = 0.2, .duplication = 0.1, .seed = seed});
    const Settings settings{.network = {.message_size = seed % 2 == 0 ? 256U : 1200U,
                                        .max_bandwidth = seed % 3 == 0 ? 20'000 : infinity}};
    for (int i = 0; i < 4; ++i) all.join(settings);
    Core alone = must(create_core());
    all.link().set_group(all.federates()[3].end, 1);
    for (int edit = 0; edit < 60; ++edit) {
      const auto id = static_cast<FeatureId>(dice(1, 20));
      const Feature fence = long_fence(id, {dice(0, 9), dice(0, 500)}, edit % 10 == 0 ? 1500 : 2 + edit);
      Core& editor = all[static_cast<std::size_t>(dice(0, 4))];
      for (Core* core : {&editor, &alone}) must(edit % 7 == 6 ? remove(*core, id) : put(*core, fence));
      all.run(0.1);
    }
    all.link().set_group(all.federates()[3].end, 0);
    all.converge();
    all.kill(all.federates()[0]);
    const Core& late = all.join(settings).core;
    all.converge();
    CHECK(must(late.features(map)).size() > 8);
    CHECK(must(late.features(map)) == must(alone.features(map)));

    all.run(30);
    const std::uint64_t sent = late.statistics().bytes_sent;
    all.run(20);
    CHECK(late.statistics().bytes_sent - sent < 20 * 200);
    for (const Peer& peer : late.peers()) CHECK((peer.writer == 1 || peer.agreement == Agreement::agreed));
  }
}

TEST_CASE("a peer that lacks only a record is not said to agree, and mends a loss without fetching all") {
  Federation all;
  all.join();
  all.join();
  for (FeatureId id = 1; id <= 10; ++id) must(put(all[0], long_fence(id, {0, 0}, 1000)));
  all.converge();
  all.run(3);
  CHECK(all[0].statistics().bytes_sent < 10 * 16'000 * 1.2);
  all.link().set_group(all.federates()[1].end, 1);
  must(put(all[0], tree_at(11, {5, 5})));
  all.run(1);
  CHECK(all[0].peers()[0].agreement == Agreement::behind);
  const std::uint64_t sent = all[0].statistics().bytes_sent;
  all.link().set_group(all.federates()[1].end, 0);
  all.converge();
  CHECK(all[0].statistics().bytes_sent - sent < 2000);
  CHECK(must(all[1].features(map)).size() == 11);
}

TEST_CASE("a writer that starts again with other records is heard from the start") {
  Federation all;
  all.join();
  all.join();
  must(put(all[0], long_fence(1, {0, 0}, 100)));
  all.converge();
  auto& [core, end, skew, paused_until, gone, behind] = all.federates()[0];
  core = must(create_core({.strata = {{"dry-sand"}}, .network = {.writer = 1}}));
  must(core.set_command(Clock([&](double& now) { now = 1000 + all.time(); })));
  must(put(core, tree_at(2, {5, 5})));
  must(core.set_command(Send([](auto /*lost*/, const Address& /*address*/) {})));
  all.run(0.2);
  must(first_failure({core.set_command(end.send()), core.set_command(end.receive())}));
  all.converge();
  CHECK(must(all[1].features(map)).size() == 2);
}

TEST_CASE("a reset spares the edits that were made after it, by a joiner or a peer that was cut off") {
  Federation all({.latency = 0.05});
  all.join();
  all.join();
  all.link().set_group(all.federates()[1].end, 1);
  must(put(all[1], tree_at(1, {0, 0})));
  all.run(1);
  must(all[0].reset());
  all.run(1);
  const std::vector later{tree_at(2, {10, 0}), tree_at(3, {20, 0})};
  must(put(all[1], later[0]));
  all.run(1);
  must(put(all.join().core, later[1]));
  all.link().set_group(all.federates()[1].end, 0);
  all.converge();
  CHECK(must(all[0].features(map)) == later);
}

TEST_CASE("nobody fetches back from a joiner what it is still catching up with") {
  Federation all({.latency = 0.05});
  for (int i = 0; i < 3; ++i) all.join();
  for (FeatureId id = 1; id <= 50; ++id) must(put(all[0], long_fence(id, {0, 0}, 1000)));
  all.run(10);
  const Core& late = all.join().core;
  CHECK(all.converge() > 2);
  all.run(10);
  CHECK(late.statistics().bytes_sent < 10'000);
}

TEST_CASE("a record that its writer replaced just before it died still comes from another peer") {
  Federation all;
  const auto& writer = all.join().end;
  const auto& other = all.join().end;
  must(put(all[0], tree_at(1, {0, 0})));
  all.run(3);
  all.link().set_group(other, 1);
  const auto& late = all.join().end;
  must(all[2].set_command(Send([](auto /*lost*/, const Address& /*address*/) {})));
  all.run(2);
  // The joiner has its heartbeat, and from now on gets only its answers.
  must(all[0].set_command(Send([&](std::span<const std::byte> message, const Address& address) {
    return address.to == 0 ? Status{} : writer.send()(message, address);
  })));
  must(put(all[0], tree_at(1, {5, 5})));
  all.run(0.2);
  must(all[2].set_command(late.send()));
  all.run(2);
  REQUIRE(must(all[2].features(map)).empty());
  all.kill(all.federates()[0]);
  all.link().set_group(other, 0);
  all.converge();
  CHECK(must(all[2].features(map)) == std::vector{tree_at(1, {0, 0})});
}

TEST_CASE("two cores that damage one house at once both leave their mark, and every IG hears of it") {
  Federation all({.loss = 0.2, .latency = 0.1});
  for (int i = 0; i < 4; ++i) all.join();
  for (int i = 0; i < 3; ++i) supply_village(all[i]);
  Models listening(all[2]);
  Models unsupplied(all[3]);
  must(all[0].detonate({{5, -1}, 10}));
  must(all[1].detonate({{5, 9}, 10}));
  const RammingHull tank{{1500, 20}, {0, -1}};
  must(all[1].ram({&tank, 1}));
  all.converge();
  CHECK(listening.heard[1].feature.state.breaches.size() == 2);
  CHECK(listening.heard[1].feature.points.size() == 4);
  CHECK(listening.heard[2].feature.points == std::vector<Vec2>{{1500, 20}});
  CHECK(listening.heard[2].feature.state.destroyed);
  CHECK(unsupplied.heard[2].feature == Feature{.id = 2, .state = listening.heard[2].feature.state});
  CHECK_FALSE(unsupplied.heard[2].removed);

  must(put(all[0], tree_at(3, {50, 50})));
  must(remove(all[0], 1));
  all.converge();
  CHECK(listening.heard[1].removed);
  CHECK_FALSE(listening.heard[3].removed);
  must(all[1].reset());
  all.converge();
  CHECK(listening.heard[1].feature == house_in(1, {{0, 0}, {10, 8}}));
  CHECK_FALSE(listening.heard[2].feature.state.destroyed);
  CHECK(listening.heard[3].removed);
  CHECK(must(all[2].digest()) == must(must(create_core()).digest()));
}

TEST_CASE("an IG without a supply hears that a supplied feature is back, when a put over it is undone") {
  Federation all;
  supply_village(all.join().core);
  Models unsupplied(all.join().core);
  must(all[0].put_features(std::array{house_in(1, {{0, 0}, {20, 20}}), tree_at(3, {50, 50})}));
  all.converge();
  CHECK(unsupplied.heard[1].feature.points.size() == 4);
  must(all[0].reset());
  all.converge();
  CHECK(unsupplied.heard[1].feature == Feature{.id = 1});
  CHECK_FALSE(unsupplied.heard[1].removed);
  CHECK(unsupplied.heard[3].removed);

  // Whoever put this one could not know of the supplied one, but later damage is still no removal.
  must(put(all[1], tree_at(2, {50, 50})));
  all.converge();
  must(all[0].reset());
  all.converge();
  must(set_state(all[0], 2, {true}));
  all.converge();
  CHECK(unsupplied.heard[2].feature.state.destroyed);
  CHECK_FALSE(unsupplied.heard[2].removed);
}

TEST_CASE("a later put or repair wins over a razing that it has not heard of, and a later breach does not") {
  Federation all;
  for (int i = 0; i < 2; ++i) supply_village(all.join().core);
  all.link().set_group(all.federates()[1].end, 1);
  must(set_state(all[0], 1, {true}));
  all.run(1);
  bool stands = true;
  SUBCASE("a put") {
    must(put(all[1], house_in(1, {{0, 0}, {10, 8}})));
  }
  SUBCASE("a repair") {
    must(first_failure({all[1].features(map).status(), set_state(all[1], 1, {})}));
  }
  SUBCASE("a breach") {
    must(all[1].ram(std::array{RammingHull{{-3, 4}}}));
    CHECK(must(all[1].features(map))[0].state.breaches.size() == 1);
    stands = false;
  }
  all.link().set_group(all.federates()[1].end, 0);
  all.converge();
  CHECK(must(all[0].features(map))[0].state.destroyed != stands);
}

TEST_CASE("an observer catches up when it is set, and hears again what it failed to take") {
  Core core = must(create_core());
  must(set_state(core, 2, {true, 1}));
  supply_village(core);
  must(put(core, tree_at(3, {0, 0})));
  Models models(core);
  models.works = false;
  check_error(core.update(0.1), ErrorCode::busy, "features changed");
  models.works = true;
  models.heard.clear();
  for (int i = 0; i < 3; ++i) must(core.update(0.1));
  CHECK(models.calls == 2);
  CHECK(models.heard.size() == 2);
  CHECK(must(core.features(map))[1].state == FeatureState{true, 1});
}

TEST_CASE("repair and snapshots undo damage, and the digest with it") {
  Core core = must(create_core());
  supply_village(core);
  const std::vector<Feature> whole = must(core.features(map));
  const std::string undisturbed = must(core.digest());
  must(set_state(core, 1, {false, 0, {{{0, 4}}, {{10, 4}}}}));
  const std::vector<Feature> breached = must(core.features(map));
  CHECK(must(core.digest()) != undisturbed);
  const SnapshotId snapshot = must(core.take_snapshot());
  must(set_state(core, 1, {}));
  CHECK(must(core.features(map)) == whole);
  CHECK(must(core.digest()) == undisturbed);
  must(first_failure({remove(core, 2), put(core, tree_at(3, {9, 9})), core.restore_snapshot(snapshot)}));
  CHECK(must(core.features(map)) == breached);
  must(put(core, whole[0]));
  CHECK(must(core.features(map)) == whole);
}

TEST_CASE("an authority passes on its clients' damage, and keeps the features to itself") {
  Federation all({.loss = 0.2, .latency = 0.05});
  for (const NetworkRole role : {NetworkRole::authority, NetworkRole::client, NetworkRole::client})
    supply_village(all.join({.network = {.role = role}}).core);
  all.run(3);
  check_error(put(all[1], tree_at(3, {9, 9})), ErrorCode::invalid_argument, "a client may not put");
  check_error(remove(all[1], 1), ErrorCode::invalid_argument, "a client may not remove");
  must(put(all[0], tree_at(3, {50, 50})));
  must(all[1].detonate({{5, -1}, 10}));
  all.converge();
  const std::vector<Feature> seen = must(all[2].features(map));
  REQUIRE(seen.size() == 3);
  CHECK(seen[0].state.breaches.size() == 1);

  // A client gets one from a store, and cannot bring it in that way either.
  Core forger = must(create_core());
  must(forger.set_command(Clock([](double& now) { now = 1000; })));
  must(forger.set_command(Save([&](const SaveBatch& batch) {
    for (const Entry& entry : batch.entries) must(all[1].load(entry.data, Loading::merge));
  })));
  must(first_failure({put(forger, tree_at(4, {60, 60})), forger.save()}));
  must(all[1].update(0));
  CHECK(must(all[1].features(map)).size() == 4);
  all.converge();
  CHECK(must(all[1].features(map)) == seen);
}

TEST_CASE("a client's snapshot takes back its own damage, and nobody else's edits") {
  Federation all({.loss = 0.2, .latency = 0.05});
  for (const NetworkRole role : {NetworkRole::authority, NetworkRole::client, NetworkRole::client})
    supply_village(all.join({.network = {.role = role}}).core);
  all.run(3);
  const SnapshotId snapshot = must(all[1].take_snapshot());
  must(put(all[0], tree_at(3, {50, 50})));
  must(set_state(all[1], 1, {true}));
  must(set_state(all[2], 2, {true}));
  all.converge();
  must(all[1].restore_snapshot(snapshot));
  all.converge();
  const std::vector<Feature> seen = must(all[1].features(map));
  REQUIRE(seen.size() == 3);
  CHECK_FALSE(seen[0].state.destroyed);
  CHECK(seen[1].state.destroyed);
}

TEST_CASE(
    "an authority that starts again without what it put takes that from its clients, and keeps their "
    "damage") {
  Federation all({.loss = 0.2, .latency = 0.05});
  for (const NetworkRole role : {NetworkRole::authority, NetworkRole::client})
    supply_village(all.join({.network = {.role = role}}).core);
  must(put(all[0], long_fence(3, {0, 50}, 1000)));
  must(set_state(all[1], 2, {true}));
  all.converge();
  all.kill(all.federates()[0]);
  all.join({.network = {.role = NetworkRole::authority}});
  all.converge();
  const std::vector<Feature> seen = must(all[1].features(map));
  REQUIRE(seen.size() == 2);
  CHECK(seen[1].state.destroyed);
  all.run(10);
  CHECK(all[2].peers().at(0).agreement == Agreement::agreed);
}

TEST_CASE("an authority takes a flood of damage at its rate, all of it, and another client's meanwhile") {
  Federation all;
  for (const NetworkRole role : {NetworkRole::authority, NetworkRole::client, NetworkRole::client})
    all.join({.network = {.role = role}});
  Models taken(all[0]);
  all.run(3);
  constexpr FeatureId flood = 9000;
  for (FeatureId id = 1; id <= flood; ++id) must(set_state(all[1], id, {true}));
  all.link().set_group(all.federates()[2].end, 1);
  must(set_state(all[2], flood + 1, {true}));
  all.run(1);
  all.link().set_group(all.federates()[2].end, 0);
  all.run(3);
  CHECK(taken.heard.size() > 5000);
  CHECK(taken.heard.size() <= 5000 + 4 * 500);
  CHECK(taken.heard.contains(flood + 1));
  CHECK(all.converge() < 15);
  CHECK(taken.heard.size() == flood + 1);
}

TEST_CASE("bad edits are refused whole, by name") {
  Core core = must(create_core());
  const std::array features{tree_at(1, {0, 0}), tree_at(2, {0, 0}, -1)};
  check_error(core.put_features(features), ErrorCode::invalid_argument, "feature 2: trunk");
  check_error(put(core, long_fence(3, {}, 1501)), ErrorCode::limit_exceeded, "1501 points");
  check_error(remove(core, 0), ErrorCode::invalid_argument, "may not be 0");
  check_error(set_state(core, 5, {true, infinity}), ErrorCode::invalid_argument, "feature 5");
  check_error(core.features({{1, 1}, {0, 0}}), ErrorCode::invalid_argument, "empty");
  CHECK(must(core.features(everywhere)).empty());

  Feature largest = wall_along(4, {{1, 1}, {2, 2}});
  largest.entrances.assign(max_put_points - 2, {{0.1, 0.2}, 0.3, 0.4});
  Core other = must(create_core());
  must(core.set_command(Save([&](const SaveBatch& batch) {
    for (const Entry& entry : batch.entries) must(other.load(entry.data));
  })));
  must(first_failure({put(core, largest), core.save(), other.update(0)}));
  CHECK(must(other.features(everywhere)) == std::vector{largest});
}

TEST_CASE("another thread reads whole features while they are supplied, put and damaged") {
  Core core = must(create_core());
  supply_village(core);
  std::atomic<bool> done = false;
  std::atomic<int> wrong = 0;
  std::thread reader([&] {
    while (!done) {
      const auto found = core.features(map);
      if (found ? found->empty() || (*found)[0].points.size() != 4 : !found.is(ErrorCode::pending)) ++wrong;
    }
  });
  Status status;
  for (int i = 0; i < 500 && status; ++i)
    status = first_failure(
        {set_state(core, 1, {i % 2 == 0}), put(core, tree_at(3, {1.0 * i, 0})), core.update(0.01)});
  done = true;
  reader.join();
  must(status);
  CHECK(wrong == 0);
}

}  // namespace
}  // namespace dtc::test
