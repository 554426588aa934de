#include "tests/behaviour/pair.hpp"

namespace dtc::test {
namespace {

TEST_CASE("two cores on a bad link come to the same ground, and know each other") {
  play([](Stage& stage) {
    Pair pair(stage, {.writer = 1, .name = "alpha"}, {.writer = 2, .name = "bravo"},
              {.loss = 0.2, .latency = 0.05});
    must(pair.a.detonate({{0, 0}, 1}));
    must(pair.b.detonate({{20, 0}, 1}));
    pair.run(10);
    CHECK(stage.settle(pair.a) == stage.settle(pair.b));
    CHECK(must(pair.a.height({20, 0})) < -0.1);

    const std::vector<Peer> peers = pair.a.peers();
    REQUIRE(peers.size() == 1);
    const Peer& peer = peers[0];
    stage.note("peer", peer.role, peer.agreement, peer.refusal, peer.silence, peer.lag.value_or(-1),
               peer.clock_offset.value_or(-1), peer.messages_lost);
    CHECK(peer.name == "bravo");
    CHECK(peer.writer == 2);
    CHECK(peer.agreement == Agreement::agreed);
    const Statistics counts = pair.a.statistics();
    stage.note("counts", counts.posts_sent, counts.bytes_sent, counts.messages_sent, counts.messages_received,
               counts.messages_refused, counts.unsent_tiles);
    CHECK(counts.writer == 1);
  });
}

TEST_CASE("a core takes only the ground that interests it, and catches up when that grows") {
  play([](Stage& stage) {
    Pair pair(stage, {.writer = 1}, {.writer = 2});
    must(pair.b.set_interest({{{-5, -5}, {5, 5}}, {{-1, -1}, {1, 1}}}));
    must(pair.a.detonate({{0, 0}, 1}));
    must(pair.a.detonate({{60, 0}, 1}));
    pair.run(4);
    stage.settle(pair.b);
    CHECK(must(pair.b.height({0, 0})) < -0.1);
    CHECK(must(pair.b.height({60, 0})) == 0);
    must(pair.b.set_interest({}));
    pair.run(6);
    CHECK(stage.settle(pair.a) == stage.settle(pair.b));
  });
}

TEST_CASE("a flush sends at once, by zone, and a message that is handed in is merged or refused") {
  play([](Stage& stage) {
    std::vector<std::vector<std::byte>> messages;
    std::vector<Zone> zones;
    Core sender =
        stage.core({.network = {.send_interval = 3600, .message_size = 500, .writer = 1, .zone_cells = 2}});
    must(sender.set_command(Clock([](double& time) { time = 50; })));
    must(sender.detonate({{30, -10}, 1}));
    const std::string digest = stage.settle(sender);
    must(sender.set_command(Send([&](std::span<const std::byte> message, const Address& address) {
      stage.note_stamped("message", message, address.to, address.zone.has_value());
      CHECK(message.size() <= 500);
      messages.emplace_back(message.begin(), message.end());
      if (address.zone) zones.push_back(*address.zone);
    })));
    must(sender.flush());
    REQUIRE(!zones.empty());
    CHECK(zones[0] == Zone{1, -1});

    Core hearer = stage.core();
    for (const std::vector<std::byte>& message : messages) must(hearer.receive(message));
    CHECK(stage.settle(hearer) == digest);
    Core stranger = stage.core({.terrain_name = "elsewhere"});
    stage.refused(stranger.receive(messages[0]), ErrorCode::foreign_message, "terrain");
  });
}

TEST_CASE("an authority's host limits what its client's ruts may press") {
  play([](Stage& stage) {
    Pair pair(stage, {.writer = 1, .role = NetworkRole::authority},
              {.writer = 2, .role = NetworkRole::client});
    if (stage.subject.pipelined) {
      check_error(pair.a.set_command(CheckReports([](auto /*reports*/) {})), ErrorCode::invalid_argument,
                  CheckReports::name);
      return stage.skip();
    }
    must(pair.a.set_command(CheckReports([&](std::span<RutReport> reports) {
      for (RutReport& report : reports) {
        stage.note("report", report.writer, report.post.x, report.post.y, report.press);
        if (report.post.x > 0) report.press = 0;
      }
    })));
    pair.run(1);
    const ModifierId foot = must(pair.b.add_modifier(Foot{1, 0.4}, Coupling::by_load));
    stage.step(pair.b, foot, {.load = 4e4});
    must(pair.b.remove_modifier(foot));
    pair.run(3);
    CHECK(must(pair.a.height({-0.3, 0})) < -0.005);
    CHECK(must(pair.a.height({0.3, 0})) == 0);
    CHECK(pair.a.statistics().reports_refused > 0);
    CHECK(stage.settle(pair.a) == stage.settle(pair.b));
    stage.refused(pair.b.reset(), ErrorCode::invalid_argument, "client");
  });
}

}  // namespace
}  // namespace dtc::test
