#include <csignal>

#include "tests/adapters/nats/lanes.hpp"
#include "tests/adapters/nats/server.hpp"

namespace dtc::test {
namespace {

TEST_CASE(
    "ground made while the server is away is stored and watched when it is back, through a full queue") {
  Server server;
  nats::LinkSettings options = options_for(server.url());
  options.max_queue = 1;
  Settings settings = zoned();
  settings.storage.save_interval = 1000;
  Node driver(options, settings);
  mute(driver);
  Node watcher(options_for(server.url()));
  watcher.sync();
  driver.sync();
  server.kill();
  REQUIRE(eventually([&] { return !driver.link->progress().connected; }));
  driver.drive(1, 10, 3);
  check_error(driver.link->sync(0.01), ErrorCode::pending, "wait to be stored: no NATS server answers");
  driver.drive(1, 10, 6);
  CHECK(outcome(driver.core.save()).find("max_queue") != std::string::npos);
  CHECK(eventually([&] { return watcher.frame(), watcher.link->progress().dropped > 0; }));

  server.start();
  driver.sync();
  driver.link.reset();
  CHECK(reaches(watcher, digest_of_lanes({3, 6}, 10)));
}

TEST_CASE("frames go on while the server is frozen") {
  const Server server;
  Node driver(options_for(server.url()));
  server.signal(SIGSTOP);
  driver.drive(1, 30, 3);
  CHECK(driver.link->progress().unstored > 0);
  server.signal(SIGCONT);
  driver.sync();
  CHECK(driver.link->progress().unstored == 0);
}

}  // namespace
}  // namespace dtc::test
