#include <atomic>
#include <cstring>
#include <thread>

#include <dtc/sqlite/bake.hpp>

#include "tests/adapters/sqlite/stores.hpp"

using namespace dtc;
using namespace dtc::test;
using sqlite::Store;
using sqlite::Supply;

namespace {

/// Hills that cross zero, a void, and strata that vary. It counts the whole tiles that it is asked for.
Supply hills(std::atomic<int>& tiles, double lift = 0) {
  const SupplyHeights heights = heights_from([lift](double x, double y) {
    return x > 6 && y > 6 ? no_height : lift + 0.2 * std::sin(x / 3) * std::cos(y / 2);
  });
  return {.name = "hills",
          .heights = SupplyHeights([&tiles, heights](std::span<const Vec2> at, std::span<double> out) {
            if (at.size() == 256) ++tiles;
            return heights(at, out);
          }),
          .profiles = SupplyProfiles([](std::span<const Vec2> at, std::span<SoilProfile> out) {
            for (std::size_t i = 0; i < at.size(); ++i) {
              out[i] = at[i].x < 0.35 ? SoilProfile{2, {{{0, 0.1 + std::abs(at[i].y) / 50}, {2}}}}
                                      : SoilProfile{1, {{{1}}}};
            }
          })};
}

Host host_on(const Supply& supply) {
  Host host;
  must(host.core.set_command(supply.heights));
  must(host.core.set_command(supply.profiles));
  return host;
}

std::vector<Vec2> posts_of_tile(int x, int y) {
  std::vector<Vec2> places;
  for (int row = 0; row < 16; ++row) {
    for (int column = 0; column < 16; ++column)
      places.push_back({(16 * x + column) * 0.1, (16 * y + row) * 0.1});
  }
  return places;
}

const std::vector<Box2> square{{{-7.9, -7.9}, {7.9, 7.9}}};  // 10 by 10 tiles of 1.6 m.

}  // namespace

TEST_CASE("baked ground digs as the terrain does, which is asked only outside the baked area") {
  const TemporaryFolder folder;
  std::atomic<int> tiles = 0;
  Store store = must(Store::open(folder / "a.dtc"));
  CHECK(must(bake(store, hills(tiles), square)).tiles == 100);
  Host plain = host_on(hills(tiles));
  Host baked = host_on(must(with_baked(store, hills(tiles))));
  for (const Vec2 at : {Vec2{0, 0}, Vec2{-8, 0}}) {
    plain.blast(at);
    tiles = 0;
    baked.blast(at);
    CHECK((tiles == 0) == (at.x == 0));
    CHECK(baked.digest() == plain.digest());
  }
  CHECK(must(baked.core.height({1.234, 0.567})) == must(plain.core.height({1.234, 0.567})));
}

TEST_CASE("baked commands give every bit back, on several threads") {
  const TemporaryFolder folder;
  std::atomic<int> tiles = 0;
  std::atomic<int> asked = 0;
  std::atomic<int> equal = 0;
  Store store = must(Store::open(folder / "a.dtc"));
  const Supply own = hills(tiles);
  must(bake(store, own, square));
  const Supply baked = must(with_baked(store, hills(asked)));
  asked = 0;
  const auto compare = [&] {
    for (int tile = 0; tile < 100; ++tile) {
      const std::vector<Vec2> at = posts_of_tile(tile % 10 - 5, tile / 10 - 5);
      std::array<std::array<double, 256>, 2> heights{};
      std::array<std::array<SoilProfile, 256>, 2> profiles{};
      if (own.heights(at, heights[0]) && baked.heights(at, heights[1]) && own.profiles(at, profiles[0]) &&
          baked.profiles(at, profiles[1]) && profiles[0] == profiles[1] &&
          std::memcmp(heights[0].data(), heights[1].data(), sizeof heights[0]) == 0)
        ++equal;
    }
  };
  std::thread other(compare);
  compare();
  other.join();
  CHECK(equal == 200);
  CHECK(asked == 0);
}

TEST_CASE("data baked from another supply is refused, even under the same name") {
  const TemporaryFolder folder;
  std::atomic<int> tiles = 0;
  Store store = must(Store::open(folder / "a.dtc"));
  must(bake(store, hills(tiles), square));
  Supply other = hills(tiles);
  SUBCASE("by name") {
    other.name = "dales";
  }
  SUBCASE("by spacing") {
    other.spacing = 0.2;
  }
  SUBCASE("by its answers") {
    other = hills(tiles, 0.01);
  }
  check_error(with_baked(store, other), ErrorCode::bad_file, "bake it again");
}

TEST_CASE("a bake that is too large is refused before any sampling, and one that fails keeps the last") {
  const TemporaryFolder folder;
  std::atomic<int> tiles = 0;
  Store store = must(Store::open(folder / "a.dtc"));
  const auto attempt = [&](const Box2& area) { return bake(store, hills(tiles), {&area, 1}); };
  check_error(attempt({{0, 0}, {1e6, 1e6}}), ErrorCode::limit_exceeded, "0.64 km2");
  check_error(attempt({{0, 0}, {no_height, 1}}), ErrorCode::invalid_argument, "area to bake");
  check_error(attempt({{5, 0}, {0, 1}}), ErrorCode::invalid_argument, "lower coordinates first");
  CHECK(tiles == 0);

  must(bake(store, hills(tiles), square));
  const Supply broken{.name = "broken", .heights = heights_from([](double x, double) {
                                          return x < 3 ? 0 : throw std::runtime_error("no disc");
                                        })};
  check_error(bake(store, broken, square), ErrorCode::command_failed, "no disc");
  Host host = host_on(must(with_baked(store, hills(tiles))));
  tiles = 0;
  host.blast({0, 0});
  CHECK(tiles == 0);
}
