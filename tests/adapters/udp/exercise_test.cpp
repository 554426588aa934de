#include <dtc/dtc.hpp>
#include <dtc/udp/link.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace dtc::test {
namespace {

// docs/udp.md shows this function.
Status join(Core& core, const std::string& server, const std::filesystem::path& key_file) {
  const Result<udp::Key> key = udp::read_key(key_file);
  if (!key) return key.status();
  const Result<udp::Link> link = udp::Link::open(udp::Unicast{.peers = {server}}, *key);
  return link ? link->attach(core) : link.status();
}

TEST_CASE("a core that joins a server late gets its crater, and the server gets the joiner's") {
  const TemporaryFolder folder;
  const std::filesystem::path key_file = folder.write("key", std::string(64, 'a'));
  const udp::Link link = must(udp::Link::open(udp::Unicast{.serve = true}, must(udp::read_key(key_file))));
  Core server = must(create_core());
  must(link.attach(server));
  must(server.detonate({.at = {0, 0}, .tnt = 5}));
  for (int frame = 0; frame < 100; ++frame) must(server.update(0.05));

  Core joiner = must(create_core());
  must(join(joiner, link.address(), key_file));
  must(joiner.detonate({.at = {20, 0}, .tnt = 5}));
  CHECK(eventually([&] {
    must(server.update(0.05));
    must(joiner.update(0.05));
    return must(server.digest()) == must(joiner.digest());
  }));
  CHECK(must(joiner.height({0, 0})) < -0.2);
  CHECK(must(server.height({20, 0})) < -0.2);
}

}  // namespace
}  // namespace dtc::test
