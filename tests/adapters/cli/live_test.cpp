// Real processes in real time, on loopback. Those that can run side by side do.

#include <csignal>

#include "tests/adapters/cli/program.hpp"
#include "tests/adapters/cli/results.hpp"

namespace dtc::test {
namespace {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

bool holds(const std::string& text, std::string_view words) {
  INFO(text);
  return text.find(words) != std::string::npos;
}

Ending succeeded(Process& process) {
  Ending ending = process.wait();
  REQUIRE_MESSAGE(ending.status == 0, ending.err);
  return ending;
}

/// Peers 0 and 1 each make a crater, and peer 2 does nothing.
struct Field {
  Process start(const std::string& out, const Words& options) const {
    return start_dtcsim(Words{"run", scenario, "--out", folder / out} + options);
  }
  std::string report(const std::string& out, const std::string& pointer) const {
    return json_at(read_file(folder / out / "report.json"), pointer);
  }
  double change(const std::string& out, Vec2 at) const { return Raster(folder / out / "change.tif").at(at); }

  TemporaryFolder folder;
  std::string scenario = folder.write("s.toml", R"(duration = 0.2
terrain = {builtin = "flat", soil = "lean-clay"}
network.peers = 2
explosion = [{at = [0, 0], tnt = 1}, {at = [6, 0], tnt = 1, peer = 1}])");
  Words key{"--key-file", folder.write("key", std::string(64, '7'))};
  Words wrong_key{"--key-file", folder.write("wrong", std::string(64, '8'))};
};

TEST_CASE_FIXTURE(Field, "processes converge through a server, with a late joiner, and can be controlled") {
  Process server =
      start("server", key + Words{"--udp-serve", "0", "--stay", "inf", "--name", "a\x1b[2J\xff"});
  const Words address{"--udp", server.line_after("Live on UDP ")};
  const auto control = [&](const Words& words) {
    return start_dtcsim(Words{"exercise"} + words + Words{scenario} + address + key);
  };
  const Words shelf{"--folder", folder / "shelf"};
  Process gunner = start("gunner", key + address + Words{"--peer", "1"});
  Process text = control({"status"});
  Process json = control({"status", "--json"});
  Process foreign = control({"status", "--spacing", "0.2"});
  Process locked_out = start_dtcsim(Words{"exercise", "reset", scenario} + address + wrong_key);
  const std::string table = succeeded(text).out;
  CHECK(holds(table, "a\\x1b[2J\\xff  "));
  CHECK(holds(table, "agreed"));
  const std::string status = succeeded(json).out;
  CHECK(json_at(status, "/peers/0/name") == "\"a\\u001b[2J\xEF\xBF\xBD\"");
  CHECK(json_at(status, "/peers/0/agreement") == "\"agreed\"");
  CHECK(json_number(status, "/peers/0/lag") >= 0);
  CHECK(holds(succeeded(foreign).out, "refused: "));
  CHECK(holds(locked_out.wait().err, "no simulator of this exercise was heard"));
  succeeded(gunner);

  Process late = start("late", key + address + Words{"--peer", "2"});
  Process checkpoint = control(Words{"checkpoint", "two"} + shelf);
  succeeded(late);
  succeeded(checkpoint);
  CHECK(change("late", {0, 0}) < -0.1);
  CHECK(change("late", {6, 0}) < -0.1);
  CHECK(report("late", "/digests/0") == report("gunner", "/digests/0"));
  CHECK(holds(control(Words{"checkpoint", "two"} + shelf).wait().err, "--replace"));
  CHECK(holds(control(Words{"restore", "three"} + shelf).wait().err, "holds two"));
  CHECK(holds(control(Words{"restore", "two", "--spacing", "0.2"} + shelf).wait().err, "grid"));

  CHECK(holds(control({"reset"}).wait().err, "was reset, and every simulator agrees"));
  CHECK(
      holds(control(Words{"restore", "two"} + shelf).wait().err, "was restored, and every simulator agrees"));
  server.signal(SIGTERM);
  CHECK(holds(succeeded(server).err, "dropped for another key"));
  CHECK(report("server", "/digests/0") == report("late", "/digests/0"));
}

TEST_CASE_FIXTURE(Field, "processes converge over multicast, and a reset of an area spares the rest") {
  // The server only keeps a port to itself, so that no other test's group has it.
  Process holder = start("holder", {"--udp-serve", "0", "--stay", "inf", "--peer", "2"});
  const std::string address = holder.line_after("Live on UDP ");
  const Words group{"--multicast", "239.255.68.85" + address.substr(address.find(':'))};
  Process first = start("first", group + Words{"--stay", "inf"});
  Process second = start("second", group + Words{"--stay", "inf", "--peer", "1"});
  for (const Process* process : {&first, &second}) process->line_after("Live on");
  const Ending reset =
      must_run(Words{"exercise", "reset", "--area", "-3,-3,3,3", "--terrain", "flat"} + group);
  CHECK(holds(reset.err, "(2 of them)"));
  for (const Process* process : {&first, &second}) process->signal(SIGINT);
  for (Process* process : {&first, &second}) CHECK_FALSE(holds(succeeded(*process).err, "warning"));
  CHECK(report("first", "/digests/0") == report("second", "/digests/0"));
  CHECK(change("first", {6, 0}) < -0.1);
  const Raster changes(folder / "first" / "change.tif");
  CHECK((changes.transform[0] > 0 || changes.at({0, 0}) == 0));
}

TEST_CASE_FIXTURE(Field, "live options that make no sense are refused before anything is sent") {
  const Words run{"run", scenario, "--out", folder / "out"};
  check_failure(run + key, 2, "--key-file needs --udp");
  check_failure(run + Words{"--udp-serve", "0", "--key-file", ""}, 2, "--key-file");
  check_failure(run + Words{"--udp-serve", "0", "--ttl", "1"}, 2, "--multicast");
  check_failure(run + Words{"--udp-serve", "0", "--stay", "nan"}, 2, "seconds");
  check_failure(run + Words{"--udp-serve", "0", "--peer", "3"}, 1, "network.peers is 2");
  check_failure(run + Words{"--udp-serve", "0", "--key-file", scenario}, 1, "is no key");
  check_failure({"exercise", "status", scenario}, 2, "needs --udp");
  check_failure({"exercise", "status", "--udp-serve", "0"}, 2, "--terrain-name");
  check_failure({"exercise", "reset", scenario, "--udp-serve", "0", "--area", "3,0,1,1"}, 2, "west, south");
  check_failure({"exercise", "checkpoint", "../up", scenario, "--udp-serve", "0"}, 1, "no slash");
  check_failure({"exercise", "checkpoint", std::string(101, 'x'), scenario, "--udp-serve", "0"}, 1,
                "1 to 100");
}

}  // namespace
}  // namespace dtc::test
