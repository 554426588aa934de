#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/federation.hpp"

namespace dtc::test {
namespace {

constexpr SimulatedLinkSettings bad_link{.loss = 0.3, .latency = 0.05, .jitter = 0.1, .duplication = 0.1};

void shell(Federation& all, Core& core, int craters) {
  for (int i = 0; i < craters; ++i)
    sure(core.detonate({{17.0 * (i % 7) - 50, 23.0 * (i / 7)}, 10}));  // NOLINT(bugprone-integer-division)
  while (core.statistics().pending_work > 0 || all.time() == 0) all.run(0.5);
  all.run(0.5);
}

TEST_CASE(
    "five peers converge through loss, reordering, duplication, a partition, a restart and a late joiner") {
  for (unsigned seed = 0; seed < seeds(12); ++seed) {
    CAPTURE(seed);
    const Ordeal result = ordeal(seed, 5, false);
    CHECK(result.changed_tiles > 30);
    CHECK(result.quiet_sent < 1000);
  }
}

TEST_CASE("thirty peers with skewed clocks and pauses converge, and then each hears under 1 KB/s") {
  for (unsigned seed = 0; seed < (seeds(1) + 19) / 20; ++seed) {
    CAPTURE(seed);
    const Ordeal result = ordeal(seed, 30, true);
    CHECK(result.quiet_sent + result.quiet_received / 0.7 < 1000);
  }
}

TEST_CASE("two vehicles in one cell lose none of each other's ruts") {
  Federation alone;
  alone.join();
  Federation all(bad_link);
  all.join();
  all.join();
  all.link().set_group(all.federates()[0].end, 1);
  for (const std::size_t driver : {0U, 1U}) {
    const double y = 1.8 + 1.1 * static_cast<double>(driver);  // Both in the same tiles.
    alone.drive(alone[0], {1, y}, {11, y});
    all.drive(all[driver], {1, y}, {11, y});
  }
  all.link().set_group(all.federates()[0].end, 0);
  all.converge();
  alone.converge();
  CHECK(must(all[0].height({6, 2.9})) < -0.02);
  CHECK(must(all[1].digest()) == must(alone[0].digest()));
}

TEST_CASE("four passes of a wheel reach the same depth whether one simulator drives them or two take turns") {
  const auto depths = [](std::size_t drivers) {
    Federation all(bad_link);
    all.join();
    all.join();
    std::vector<double> found;
    for (std::size_t pass = 0; pass < 4; ++pass) {
      all.drive(all[pass % drivers], {-4, 0}, {4, 0}, 8000);
      all.converge();
      found.push_back(-must(all[0].height({0, 0})));
    }
    return found;
  };
  const std::vector<double> alone = depths(1);
  const std::vector<double> in_turns = depths(2);
  CHECK(alone[3] > alone[0] + 0.01);
  for (std::size_t pass = 0; pass < 4; ++pass) CHECK(in_turns[pass] == near(alone[pass], 0.002));
}

TEST_CASE("a message that is missed is asked for by its number, while the ground is still changing") {
  Federation all;
  all.join();
  all.join();
  all.run(2);
  all.drive(all[0], {0, 0}, {2, 0});
  all.link().set_group(all.federates()[1].end, 1);
  all.drive(all[0], {2, 0}, {4, 0});
  all.link().set_group(all.federates()[1].end, 0);
  CHECK(must(all[1].height({3, 0})) == 0);
  all.drive(all[0], {4, 0}, {7, 0});
  CHECK(must(all[1].height({3, 0})) < -0.02);
  CHECK(all[1].peers().at(0).messages_lost >= 4);
}

TEST_CASE("a late joiner catches up on much ground, in messages of the smallest size too") {
  for (const std::size_t size : {1200U, 256U}) {
    CAPTURE(size);
    Federation all(bad_link);
    const Settings settings{.network = {.message_size = size}};
    shell(all, all.join(settings).core, 14);
    const SimulatedLink::End tap = all.link().join();
    all.join(settings);
    all.converge();
    CHECK(must(all[1].changed_posts()).size() > 150);
    std::vector<std::byte> message;
    std::size_t longest = 0;
    do {
      message.clear();
      must(tap.receive()(message));
      longest = std::max(longest, message.size());
    } while (!message.empty());
    CHECK(longest <= size);
    CHECK(longest > size / 2);
  }
}

TEST_CASE("a core takes only its region, catches up when that moves, and is then as quiet as any") {
  Federation all(bad_link);
  shell(all, all.join().core, 14);
  Core& narrow = all.join().core;
  must(narrow.set_interest({{{-55, -5}, {-45, 5}}}));
  all.drive(all[0], {-42, 3}, {-30, 3});
  all.run(20);
  const auto same_at = [&](Vec2 at) {
    return must(narrow.height(at)) == must(all[0].height(at)) && must(narrow.height(at)) < -0.01;
  };
  CHECK(same_at({-50, 0}));
  CHECK(same_at({-41, 3}));
  CHECK(must(narrow.height({-33, 0})) == 0);
  CHECK(narrow.peers().at(0).agreement == Agreement::behind);

  must(narrow.set_interest({{{-40, -5}, {20, 30}}}));
  must(narrow.update(0));
  CHECK(narrow.peers().at(0).agreement == Agreement::differs);
  all.run(30);
  CHECK(same_at({-33, 0}));
  CHECK(same_at({1, 23}));
  const std::uint64_t before = all[0].statistics().bytes_sent + narrow.statistics().bytes_sent;
  all.run(20);
  CHECK(all[0].statistics().bytes_sent + narrow.statistics().bytes_sent - before < 2 * 20 * 150);
}

TEST_CASE("a reset reaches a peer that was cut off, which does not bring the old ground back") {
  Federation all(bad_link);
  for (int i = 0; i < 3; ++i) all.join();
  shell(all, all[0], 2);
  all.converge();
  all.link().set_group(all.federates()[2].end, 1);
  must(all[1].detonate({{40, 40}, 200}));  // Still being dug.
  all.run(Federation::step);
  must(all[1].reset());
  all.drive(all[2], {0, 9}, {4, 9});
  all.drive(all[1], {0, -9}, {4, -9});
  all.link().set_group(all.federates()[2].end, 0);
  all.converge();
  for (const Vec2 at : {Vec2{-50, 0}, Vec2{2, 9}, Vec2{40, 40}}) CHECK(must(all[2].height(at)) == 0);
  CHECK(must(all[2].height({2, -9})) < -0.02);
  CHECK(all[2].statistics().epoch == all[1].statistics().epoch);
}

TEST_CASE("resetting an area is a change like any other, and leaves the rest") {
  Federation all(bad_link);
  all.join();
  all.join();
  all.drive(all[0], {0, 0}, {8, 0});
  all.converge();
  must(all[1].reset({{3, -5}, {5, 5}}));
  all.converge();
  for (const double x : {3.0, 4.0, 5.0}) CHECK(must(all[0].height({x, 0})) == 0);
  for (const double x : {2.9, 5.1}) CHECK(must(all[0].height({x, 0})) < -0.02);
  check_error(all[0].reset({{no_height, 0}, {}}), ErrorCode::invalid_argument, "NaN");
}

}  // namespace
}  // namespace dtc::test
