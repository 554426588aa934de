#include <array>

#include "adapters/nats/connection.hpp"
#include "tests/adapters/nats/node.hpp"
#include "tests/adapters/nats/server.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

/// The number of the server that leads the bucket, whose loss is the worst.
int leader(const Cluster& cluster) {
  const nats::Connection connection = must(nats::connect(options_for(cluster.servers[0]->url())));
  nats::Handle<jsCtx, jsCtx_Destroy> context;
  natsConnection_JetStream(nats::Into(context), connection.get(), nullptr);
  nats::Handle<jsStreamInfo, jsStreamInfo_Destroy> stream;
  js_GetStreamInfo(nats::Into(stream), context.get(), "KV_dtc-test", nullptr, nullptr);
  REQUIRE(stream);
  REQUIRE(stream->Cluster->ReplicasLen == 2);
  return std::stoi(stream->Cluster->Leader);
}

TEST_CASE(
    "three processes converge over a cluster whose leader is killed midway, and the bucket holds it all") {
  Cluster cluster;
  const TemporaryFolder folder;
  const std::array lanes{-1.2, 0.4, 2.0};
  Node alone;
  std::optional<Process> peers[3];
  for (int i = 0; i < 3; ++i) {
    peers[i].emplace(std::vector<std::string>{NATS_PEER, cluster.servers[i]->url(), std::to_string(lanes[i]),
                                              folder / "go"});
    alone.drive(0, 15, lanes[i]);
    alone.drive(16, 30, lanes[i]);
  }
  REQUIRE(alone.change({29, 2}) < -0.02);
  for (const auto& peer : peers) REQUIRE_MESSAGE(peer->prints("halfway"), peer->output());
  const int killed = leader(cluster);
  cluster.servers[killed]->kill();
  folder.write("go", "");

  for (const auto& peer : peers) {
    REQUIRE_MESSAGE(peer->prints("stored"), peer->output());
    CHECK(eventually([&] { return peer->output().ends_with(alone.digest() + "\n"); }));
  }
  for (auto& peer : peers) peer.reset();
  Node joiner(options_for(cluster.servers[(killed + 1) % 3]->url()));
  joiner.sync();
  CHECK(joiner.digest() == alone.digest());
}

TEST_CASE("a replicated bucket keeps the ruts of nodes that store the same tiles at once") {
  const Cluster cluster;
  const std::array lanes{0.8, 0.1, 1.5};
  std::array<Node, 3> nodes;
  for (int i = 0; i < 3; ++i) {
    nodes[i].drive(0, 60, lanes[i]);
    nats::LinkSettings options = options_for(cluster.servers[i]->url());
    options.replicas = 3;
    nodes[i].link.emplace(must(nats::Link::open(nodes[i].core, nodes[i].settings, options)));
  }
  // None is updated, so none hears of another's rut and stores it too.
  const auto store = [](std::span<Node> some) {
    for (Node& node : some) must(node.core.save());
    for (const Node& node : some) REQUIRE(eventually([&] { return node.link->progress().unstored == 0; }));
  };
  store(std::span(nodes).first(1));  // The server's check is sound for a key that is new.
  store(std::span(nodes).last(2));

  Node joiner(options_for(cluster.servers[0]->url()));
  joiner.sync();
  for (int x = 1; x < 60; ++x) {
    for (const double lane : lanes) REQUIRE(joiner.change({1.0 * x, lane}) < -0.02);
  }
}

#ifdef NATS_SAMPLE
TEST_CASE("the sample's second run finds the rut of its first") {
  const Server server;
  const auto depth_found = [&] {
    Process sample({NATS_SAMPLE, server.url()});
    REQUIRE_MESSAGE(sample.wait().status == 0, sample.output());
    return std::stoi(sample.output().substr(std::string_view("found a rut of ").size()));
  };
  CHECK(depth_found() == 0);
  CHECK(depth_found() > 20);
}
#endif

}  // namespace
}  // namespace dtc::test
