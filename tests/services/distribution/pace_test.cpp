// Much change at once, which is stamped, sent and saved over several updates.

#include <map>
#include <set>

#include "services/distribution/distribution.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

constexpr double step = 0.01;

/// A ground, with its distribution, in which a post of each of many tiles changes in every update.
struct Busy {
  std::unique_ptr<Ground> ground = bare_ground();
  Distribution distribution;
  std::int32_t tiles;
  std::int32_t height = 0;

  explicit Busy(std::int32_t count, std::uint64_t writer = 1)
      : distribution(*ground, "unnamed", {.writer = writer}, {.save_interval = 0.5}), tiles(count) {}

  void update() {
    FirstError errors(Log{});
    distribution.merge(errors);
    --height;
    for (std::int32_t i = 0; i < tiles; ++i)
      ground->write(*sure(ground->open({i % 80, i / 80})), i % 256, {.height = height});
    distribution.note(ground->publish());
    distribution.advance(step, errors);
    sure(errors.status());
  }
  std::int32_t height_of(std::int32_t i) const {
    return sure(ground->published(post_of({i % 80, i / 80}, i % 256))).height;
  }
};

TEST_CASE("a set of tiles lists them as std::set does") {
  Dice dice(3);
  TileSet ours;
  std::set<TileIndex> theirs;
  for (int turn = 0; turn < 3000; ++turn) {
    const TileIndex tile{floor_index(dice(-3, 3)), floor_index(dice(-140, 140))};
    if (dice.one_in(2)) {
      ours.insert(tile);
      theirs.insert(tile);
    } else {
      ours.erase(tile);
      theirs.erase(tile);
    }
  }
  std::vector<TileIndex> listed;
  for (auto tile = ours.from(first_of_tiles); tile; tile = ours.from(after(*tile))) listed.push_back(*tile);
  CHECK(std::ranges::equal(listed, theirs));
  CHECK(ours.size() == theirs.size());
  CHECK((ours.last() == *theirs.rbegin()));
}

TEST_CASE("thousands of changing tiles are sent evenly, each once in its interval") {
  constexpr std::int32_t tiles = 2000;
  Busy sender(tiles);
  Busy peer(0, 2);
  sender.distribution.set(
      Send([&](auto message, const Address& /*to*/) { return peer.distribution.receive(message); }));
  // Its heartbeats alone, so that repair makes up for nothing.
  peer.distribution.set(Send([&](auto message, const Address& address) {
    return address.to == 0 ? sender.distribution.receive(message) : Status{};
  }));
  int interval = 10;  // In updates.
  SUBCASE("near a peer") {}
  SUBCASE("far from all") {
    must(peer.distribution.set_interest({.nearby = around({-500, 0}, 10)}));
    interval = 200;
  }
  const auto run = [&](int updates) {
    std::uint64_t most = 0;
    for (int i = 0; i < updates; ++i) {
      const std::uint64_t before = sender.distribution.traffic().posts_sent;
      sender.update();
      peer.update();
      most = std::max(most, sender.distribution.traffic().posts_sent - before);
    }
    return most;
  };
  run(150);
  CHECK(run(interval + 20) <= 1.25 * tiles / interval);
  std::int32_t stalest = 0;
  for (std::int32_t i = 0; i < tiles; ++i) stalest = std::max(stalest, peer.height_of(i) - sender.height);
  CHECK(stalest <= interval + 10);

  sender.tiles = 0;
  run(interval + 30);
  CHECK(sender.distribution.unsent_tiles() == 0);
  for (std::int32_t i = 0; i < tiles; ++i) REQUIRE(peer.height_of(i) == sender.height_of(i));
}

TEST_CASE("a save of thousands of tiles ends within its interval, though they go on changing") {
  constexpr std::int32_t tiles = 6000;
  Busy busy(tiles);
  std::map<EntryKey, std::vector<std::byte>> stored;
  std::size_t in_update = 0;
  int commits = 0;
  busy.distribution.set(Save([&](const SaveBatch& batch) {
    for (const Entry& entry : batch.entries) stored[entry.key].assign(entry.data.begin(), entry.data.end());
    in_update += batch.entries.size();
    commits += batch.last ? 1 : 0;
  }));
  for (int i = 0; i < 100; ++i) {
    busy.update();
    REQUIRE(std::exchange(in_update, 0) < 250);
  }
  CHECK(commits == 1);
  Busy resumed(0, 2);
  for (const auto& [key, data] : stored) sure(resumed.distribution.load(data, Loading::resume));
  resumed.update();
  for (std::int32_t i = 0; i < tiles; ++i) REQUIRE(resumed.height_of(i) <= -50);
}

}  // namespace
}  // namespace dtc::test
