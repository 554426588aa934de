#include "tests/adapters/cli/program.hpp"
#include "tests/adapters/cli/results.hpp"
#include "tests/adapters/nats/server.hpp"

namespace dtc::test {
namespace {

TEST_CASE("over NATS, a run that starts after the last has left finds its crater, and both keep a store") {
  const Server server;
  const TemporaryFolder folder;
  const std::string scenario = folder.write("s.toml", R"(duration = 0.2
terrain.builtin = "flat"
network.peers = 1
explosion = [{at = [0, 0], tnt = 1}])");
  check_failure({"run", scenario, "--out", folder / "0", "--nats", server.url(), "--nats-replicas", "3"}, 1,
                "replicas");
  const auto digests = [&](const std::string& out) {
    return json_at(read_file(folder / out / "report.json"), "/digests");
  };
  for (const std::string peer : {"0", "1"}) {
    const std::string store = folder / (peer + ".dtc");
    must_run({"run", scenario, "--out", folder / peer, "--peer", peer, "--nats", server.url(), "--wait", "0",
              "--store", store, "--journal"});
    CHECK(Raster(folder / peer / "change.tif").at({0, 0}) < -0.1);
    CHECK(digests(peer) == digests("0"));
    must_run({"replay", store, "--out", folder / "replayed"});
    CHECK(digests("replayed") == digests("0"));
  }
}

}  // namespace
}  // namespace dtc::test
