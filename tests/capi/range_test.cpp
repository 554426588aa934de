#include <csignal>

#include "tests/capi/samples.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

TEST_CASE("an IG in C opens a terrain file, hears a peer's crater, and finds it in its store again") {
  const TemporaryFolder folder;
  const std::string terrain = folder.write("hill.asc",
                                           "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 20\n"
                                           "99 100 101\n99 100 101\n99 100 101\n");
  const std::vector<std::string> first{program("range"), terrain, folder / "first.db"};
  Process listener(first);
  Process gunner({program("range"), terrain, folder / "second.db", listener.line_after("listening on ")});
  const std::string height = gunner.line_after("the origin is at ");
  CHECK((100 - std::stod(height)) * 1000 == within_percent(crater_depth(1), 10));
  CHECK(eventually([&] { return listener.prints("the origin is at " + height); }));
  for (Process* each : {&gunner, &listener}) {
    each->signal(SIGINT);
    CHECK(each->wait().status == 0);
  }
  CHECK(Process(first).line_after("the origin is at ") == height);
}

}  // namespace
}  // namespace dtc::test
