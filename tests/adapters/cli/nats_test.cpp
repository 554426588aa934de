#include "tests/adapters/cli/program.hpp"
#include "tests/adapters/cli/results.hpp"
#include "tests/adapters/nats/server.hpp"

namespace dtc::test {
namespace {

TEST_CASE("over NATS, a run that starts after the last has left finds its crater") {
  const Server server;
  const TemporaryFolder folder;
  const std::string scenario = folder.write("s.toml", R"(duration = 0.2
terrain.builtin = "flat"
network.peers = 1
explosion = [{at = [0, 0], tnt = 1}])");
  for (const char* peer : {"0", "1"})
    must_run(
        {"run", scenario, "--out", folder / peer, "--peer", peer, "--nats", server.url(), "--wait", "0"});
  CHECK(Raster(folder / "1" / "change.tif").at({0, 0}) < -0.1);
  CHECK(json_at(read_file(folder / "1" / "report.json"), "/digests") ==
        json_at(read_file(folder / "0" / "report.json"), "/digests"));
}

}  // namespace
}  // namespace dtc::test
