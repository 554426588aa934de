// Times the storing of about 5,000 tiles of craters, and a late join with no live peer.
#include <doctest/doctest.h>

#include <chrono>

#include "tests/adapters/nats/node.hpp"
#include "tests/adapters/nats/server.hpp"
#include "tests/bench/figure.hpp"

namespace {

using namespace dtc::test;

double seconds(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void join(const std::string& name, const dtc::nats::LinkSettings& options, const std::string& digest) {
  std::optional<Node> joiner;
  const double time = seconds([&] { joiner.emplace(options).sync(); });
  print_figure(name, "s", time);
  print_figure(name, "tiles", static_cast<double>(sure(joiner->core.changed_posts()).size()));
  if (!digest.empty()) CHECK(joiner->digest() == digest);
}

void measure(const std::string& url, int replicas) {
  dtc::nats::LinkSettings options = options_for(url);
  options.replicas = replicas;
  std::size_t bytes = 0;
  options.also_save = dtc::Save([&](const dtc::SaveBatch& batch) {
    for (const dtc::Entry& entry : batch.entries) bytes += entry.data.size();
  });
  Node writer;
  for (int i = 0; sure(writer.core.changed_posts()).size() < 5000; ++i) {
    const int row = i / 16;
    sure(writer.core.detonate({.at = {10.0 * (i % 16), 10.0 * row}, .tnt = 20}));
    do {
      writer.frame();
    } while (writer.core.statistics().pending_work > 0);
  }
  writer.link.emplace(sure(dtc::nats::Link::open(writer.core, writer.settings, options)));
  const double time = seconds([&] { writer.sync(); });
  const std::string name = "nats/servers:" + std::to_string(replicas);
  print_figure(name + "/store", "s", time);
  print_figure(name + "/store", "entries", static_cast<double>(writer.link->progress().written));
  print_figure(name + "/store", "MB", static_cast<double>(bytes) / 1e6);
  writer.link.reset();
  join(name + "/join", options_for(url), writer.digest());
  join(name + "/join_16_zones", options_for(url, {{1, 1}, {50, 50}}), "");
}

}  // namespace

// The servers' folders need doctest's runner. CTest does not run this.
TEST_CASE("storing and joining") {
  measure(Server().url(), 1);
  measure(Cluster().servers[0]->url(), 3);
}
