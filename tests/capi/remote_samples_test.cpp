#include <csignal>

#include "tests/capi/samples.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

struct Served {
  Process server{{program("dtcsim"), "serve", "--listen", "127.0.0.1:0"}};
  std::string address = "127.0.0.1:" + server.line_after("listening on 127.0.0.1:");
};

/// Runs the dynamics model while the IG watches, and returns what the model printed.
std::string run_pair(const Served& served, const std::vector<std::string>& mode) {
  Process ig({program("pair_ig"), served.address});
  ig.line_after("watching");
  std::vector<std::string> words{program("pair_dynamics"), served.address};
  words.insert(words.end(), mode.begin(), mode.end());
  const std::string driven = output_of(Process(words));
  check_dynamics(driven);

  ig.signal(SIGTERM);
  const std::string drawn = output_of(std::move(ig));
  check_ig(drawn);
  CHECK(text_after(drawn, "digest") == text_after(driven, "digest"));
  return driven;
}

TEST_CASE_FIXTURE(Served, "the remote hello host prints what the local one does") {
  const std::string output = output_of(Process({program("hello_remote"), address}));
  check_hello(output);
  CHECK(output == output_of(Process({program("hello_c")})));
}

TEST_CASE_FIXTURE(Served, "the IG draws the ground of the dynamics model, which does as it does alone") {
  CHECK(run_pair(*this, {}) == output_of(Process({program("pair_dynamics")})));
}

TEST_CASE_FIXTURE(Served, "the IG draws the ground of a pipelined dynamics model") {
  run_pair(*this, {"pipelined"});
}

}  // namespace
}  // namespace dtc::test
