#include <set>

#include "tests/support/checks.hpp"
#include "tests/support/federation.hpp"

namespace dtc::test {
namespace {

TEST_CASE("each peer's name, lag, clock offset and agreement are listed, or why it is refused") {
  Federation all({.latency = 0.2});
  all.join();
  all.join({.network = {.name = "tank"}}).skew = 7;
  all.join({.terrain_name = "moon", .network = {.name = "stranger"}});
  all.join({.network = {.role = NetworkRole::client}});
  std::vector<std::string> warnings;
  must(all[0].set_command(
      Log([&](Severity /*severity*/, std::string_view text) { warnings.emplace_back(text); })));
  all.drive(all[1], {0, 0}, {2, 0});
  all.run(10);
  const std::vector<Peer> peers = all[0].peers();
  REQUIRE(peers.size() == 3);
  CHECK(peers[0].name == "tank");
  CHECK(peers[0].lag.value_or(0) == near(0.2, Federation::step));
  CHECK(peers[0].clock_offset.value_or(0) == near(7, Federation::step));
  CHECK(peers[0].agreement == Agreement::agreed);
  CHECK(peers[1].name == "stranger");
  CHECK(peers[1].agreement == Agreement::refused);
  CHECK(peers[1].refusal.find("terrain_name") != std::string::npos);
  CHECK(peers[2].refusal.find("network.role") != std::string::npos);
  CHECK(warnings.size() == 2);

  all.kill(all.federates()[1]);
  all.run(5);
  CHECK(all[0].peers().at(0).silence > 4.5);
  all.run(60);
  CHECK(all[0].peers().size() == 2);
}

TEST_CASE("the cap on bandwidth holds in every second, and the ground still arrives") {
  Federation all({.loss = 0.2, .latency = 0.05});
  constexpr std::uint64_t cap = 4000;
  all.join({.network = {.max_bandwidth = cap}});
  all.join();
  for (int i = 0; i < 4; ++i) must(all[0].detonate({{15.0 * i, 0}, 30}));
  for (int second = 0; second < 5; ++second) {
    const std::uint64_t before = all[0].statistics().bytes_sent;
    all.run(1);
    CHECK(all[0].statistics().bytes_sent - before <= cap + 1200 + cap / 10);  // One message may overdraw it.
  }
  CHECK(all[0].statistics().bytes_sent > 4 * cap);
  CHECK(must(all[0].digest()) != must(all[1].digest()));
  all.converge();
}

TEST_CASE("ground that is near no peer is sent less often") {
  const auto messages = [](const Box2& near) {
    Federation all;
    all.join();
    must(all.join().core.set_interest({.nearby = near}));
    all.run(2);
    const std::uint64_t before = all[0].statistics().messages_sent;
    all.drive(all[0], {100, 0}, {124, 0});
    const std::uint64_t sent = all[0].statistics().messages_sent - before;
    CHECK(all.converge() <= 2.5);
    return sent;
  };
  CHECK(messages(around({110, 0}, 50)) >= 60);
  CHECK(messages(around({0, 0}, 50)) <= 30);
}

TEST_CASE("with a common delay, all show a change in the same frame, whatever their lag") {
  Federation all({.latency = 0.1, .jitter = 0.25});
  for (int i = 0; i < 4; ++i) all.join({.network = {.delay = 0.5}});
  all.run(2);
  const double start = all.time();
  must(all[0].detonate({{0, 0}, 30}));
  std::set<std::string> states;
  double first_shown = infinity;
  for (int frame = 0; frame < 100; ++frame) {
    all.run(Federation::step);
    const std::string own = must(all[0].digest());
    states.insert(own);
    if (states.size() == 2) first_shown = std::min(first_shown, all.time());
    for (std::size_t peer = 1; peer < 4; ++peer) REQUIRE(must(all[peer].digest()) == own);
  }
  CHECK(states.size() > 3);
  CHECK(first_shown - start >= 0.5);
  CHECK(first_shown - start < 1.5);
  must(all[1].reset());
  all.converge();
  CHECK(must(all[0].height({0, 0})) == 0);
}

TEST_CASE("with a delay, cores whose clocks differ still come to show the same") {
  Federation all({.loss = 0.2, .jitter = 0.8, .duplication = 0.2});
  for (const double skew : {0.0, 0.3, -0.4, 5.0}) all.join({.network = {.delay = 0.5}}).skew = skew;
  for (std::size_t turn = 0; turn < 8; ++turn) {
    must(all[turn % 4].detonate({{0.3 * static_cast<double>(turn), 0}, 5}));
    all.run(0.3);
  }
  all.converge();
  CHECK(must(all[3].height({1, 0})) < -0.1);
}

TEST_CASE("with zones, each message says where its posts lie") {
  Core sender = must(create_core({.network = {.zone_cells = 2}}));
  Core listener = must(create_core({}));
  std::set<Zone> zones;
  must(sender.set_command(Send([&](std::span<const std::byte> message, const Address& address) {
    if (!address.zone) return Status{};
    zones.insert(*address.zone);
    return address.zone == Zone{0, -1} ? listener.receive(message) : Status{};
  })));
  must(sender.detonate({{25.6, 0}, 30}));
  settle(sender);
  must(sender.flush());
  must(listener.update(0));
  CHECK(zones == std::set<Zone>{{0, -1}, {1, -1}, {0, 0}, {1, 0}});
  CHECK(must(listener.height({25, -0.5})) == must(sender.height({25, -0.5})));
  for (const PostBox& box : must(listener.changed_posts())) CHECK((box.max.x < 256 && box.max.y < 0));
}

TEST_CASE("settings of the network that make no sense are refused by name") {
  check_error(create_core({.network = {.name = std::string(33, 'x')}}), ErrorCode::invalid_argument,
              "network.name");
  check_error(create_core({.network = {.max_bandwidth = 10}}), ErrorCode::invalid_argument,
              "network.max_bandwidth");
  check_error(create_core({.network = {.delay = -1}}), ErrorCode::invalid_argument, "network.delay");
  check_error(create_core({.storage = {.save_interval = no_height}}), ErrorCode::invalid_argument,
              "storage.save_interval");
}

}  // namespace
}  // namespace dtc::test
