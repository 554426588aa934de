#include <dtc/sqlite/replay.hpp>

#include "tests/adapters/sqlite/stores.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/landmarks.hpp"

using namespace dtc;
using namespace dtc::test;
using sqlite::Replay;
using sqlite::Store;

TEST_CASE("a replay has the ground and the features of any time, forwards, backwards and across resets") {
  const TemporaryFolder folder;
  Host host;
  Store store = keep(host.core, folder / "a.dtc", {.journal = true});
  Dice dice(1);
  std::vector<std::string> digests{host.digest()};
  std::vector<std::size_t> features{0};
  for (int step = 1; step <= 20; ++step) {
    *host.time = step;
    if (step == 8 || step == 14) must(host.core.reset());
    if (step == 5) must(host.core.reset({{-1, -1}, {1, 1}}));
    if (step != 14) host.blast({dice(-3, 3), dice(-3, 3)});
    const Feature tree = tree_at(step % 3 + 1, {dice(-3, 3), dice(-3, 3)});
    if (step % 2 == 1) must(host.core.put_features({&tree, 1}));
    if (step % 4 == 0) must(host.core.remove_features({&tree.id, 1}));
    const RammingHull tank;
    if (step % 5 == 0) must(host.core.ram({&tank, 1}));
    digests.push_back(host.digest());
    features.push_back(must(host.core.features(everywhere)).size());
    host.save_at(step);
  }
  must(store.sync());
  CHECK(digest_in(folder / "a.dtc") == digests.back());

  Settings settings;
  SUBCASE("in the core's axes") {}
  SUBCASE("in a host's own") {
    settings.axes = {.east = Axis::z, .north = Axis::minus_x, .up = Axis::y, .length_unit = 0.01};
  }
  Replay replay = must(Replay::open(store));
  CHECK(must(replay.span()).first == 1);
  CHECK(must(replay.span()).last == 20);
  Host viewer(settings);
  for (int seek = 0; seek < 80; ++seek) {
    const double time = dice(0, 21);
    CAPTURE(time);
    must(replay.seek(viewer.core, time));
    CHECK(viewer.digest() == digests[static_cast<std::size_t>(time)]);
    CHECK(must(viewer.core.features(everywhere)).size() == features[static_cast<std::size_t>(time)]);
  }
  must(replay.seek(viewer.core, infinity));
  CHECK(viewer.digest() == digests.back());
  check_error(replay.seek(viewer.core, no_height), ErrorCode::invalid_argument, "not a number");
}

TEST_CASE("a seek touches only the ground that differs, and the host hears of it") {
  const TemporaryFolder folder;
  make_store(folder / "a.dtc");  // Craters at x = 5, 10 and 15 m, at 1, 2 and 3 s.
  Replay replay = must(Replay::open(must(Store::open(folder / "a.dtc", {sqlite::Access::read_only}))));
  Host viewer;
  const std::size_t all = must(replay.seek(viewer.core, 3));
  viewer.digest();
  CHECK(must(replay.seek(viewer.core, 3.5)) == 0);
  std::vector<PostBox> heard;
  must(viewer.core.set_command(
      GroundChanged([&](std::span<const PostBox> boxes) { heard.assign(boxes.begin(), boxes.end()); })));
  CHECK(must(replay.seek(viewer.core, 2)) < all / 2);
  viewer.digest();
  CHECK_FALSE(heard.empty());
  for (const PostBox& box : heard) CHECK(box.min.x > 125);
  CHECK(must(viewer.core.height({15, 0})) == 0);

  Host stranger({.terrain_name = "elsewhere"});
  check_error(replay.seek(stranger.core, 3), ErrorCode::bad_file, "terrain");
}

TEST_CASE("a journal that is started late begins with the ground saved before") {
  const TemporaryFolder folder;
  std::vector<std::string> digests;
  for (const bool journal : {false, true, false, true}) {
    Host host;
    Store store = keep(host.core, folder / "a.dtc", {.journal = journal});
    const auto step = static_cast<double>(digests.size());
    host.blast({5 * step, 0});
    host.save_at(step + 1);
    must(store.sync());
    if (digests.empty()) check_error(Replay::open(store), ErrorCode::bad_file, "no journal");
    digests.push_back(host.digest());
  }
  Replay replay = must(Replay::open(must(Store::open(folder / "a.dtc"))));
  Host viewer;
  for (const int time : {4, 1, 3, 2}) {
    must(replay.seek(viewer.core, time));
    CHECK(viewer.digest() == digests[time - 1]);
  }
}
