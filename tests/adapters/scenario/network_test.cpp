#include "tests/adapters/scenario/play.hpp"

namespace dtc::test {
namespace {

std::unique_ptr<Exercise> crater_with(const std::string& network, std::string_view time = "duration = 1") {
  return must(
      on_sand("explosion = [{at = [0, 0], tnt = 20, peer = 1}]\n[network]\npeers = 2\n" + network, time));
}

/// Plays, and gives the time at which each core first showed the crater, to the next tenth of a second.
std::vector<double> arrivals(Exercise& exercise) {
  std::vector<double> times(exercise.cores().size(), infinity);
  must(exercise.play([&](double time, std::span<const Reading>) {
    for (std::size_t peer = 0; peer < times.size(); ++peer) {
      if (change_at(exercise.cores()[peer], {}) < 0) times[peer] = std::min(times[peer], time);
    }
    return Status{};
  }));
  for (const Core& core : exercise.cores()) {
    CHECK(change_at(core, {}) < -0.1);
    CHECK(must(core.digest()) == must(exercise.cores()[0].digest()));
  }
  return times;
}

std::uint64_t bytes_of(const Exercise& exercise) {
  return exercise.cores()[1].statistics().bytes_sent;
}

TEST_CASE("peers on a lossy link end equal, at the cost of repair, and the same each time") {
  const std::string bad = "loss = 0.3\nlatency = 0.1\njitter = 0.08\nduplication = 0.1\nseed = 7";
  const std::array exercises{crater_with(""), crater_with(bad), crater_with(bad)};
  for (const auto& exercise : exercises) arrivals(*exercise);
  CHECK(bytes_of(*exercises[1]) > bytes_of(*exercises[0]));
  CHECK(bytes_of(*exercises[1]) == bytes_of(*exercises[2]));
}

TEST_CASE("a change reaches the others after the latency") {
  const std::vector<double> times = arrivals(*crater_with("latency = 0.6"));
  CHECK(times[1] <= 0.1);
  CHECK(times[0] == near(0.75, 0.151));
}

TEST_CASE("with a common delay, all show a change together") {
  const std::vector<double> times = arrivals(*crater_with("latency = 0.2\ndelay = 0.55"));
  CHECK(times[1] == near(0.7, 0.151));
  CHECK(times[0] == times[1]);
}

TEST_CASE("a peer that is cut off catches up once the partition heals, though that is after the end") {
  const auto exercise = crater_with("partition = [{to = 5, peers = [2]}]");
  const std::vector<double> times = arrivals(*exercise);
  CHECK(times[0] < 0.5);
  CHECK(times[2] == infinity);
  CHECK(exercise->settling_time() >= 4);
}

TEST_CASE("a cap on bandwidth spreads a crater over time") {
  const auto exercise = crater_with("max_bandwidth = 2000", "duration = 0");
  arrivals(*exercise);
  CHECK(bytes_of(*exercise) > 4000);
  CHECK(static_cast<double>(bytes_of(*exercise)) < 2000 * (exercise->settling_time() + 1));
}

TEST_CASE("in authority mode the local core is the authority, and a client's crater reaches all") {
  const auto exercise = crater_with("mode = 'authority'\nlatency = 0.3", "duration = 0");
  arrivals(*exercise);
  const std::vector<Peer> peers = exercise->cores()[2].peers();
  REQUIRE(peers.size() == 2);
  for (const Peer& peer : peers)
    CHECK(peer.role == (peer.name == "peer 0" ? NetworkRole::authority : NetworkRole::client));
}

TEST_CASE("peers that cannot settle end the play with their numbers") {
  check_error(crater_with("max_repair_time = 3\npartition = [{to = 1000, peers = [2]}]")->play(),
              ErrorCode::limit_exceeded, "within 3 s of the end; out of step: peer 2. Raise");
}

TEST_CASE("senseless network keys are refused with their line") {
  const auto refused = [](const std::string& keys, std::string_view words) {
    check_error(read_text("duration = 1\n[network]\npeers = 2\n" + keys), ErrorCode::bad_file, words);
  };
  refused("loss = 30", ":4: network.loss is 30");
  refused("mode = 'autority'", "the nearest is 'authority'");
  refused("partition = [{to = 5, peers = [3]}]", "network.partition.peers is 3");
  refused("partition = [{from = 6, to = 5, peers = [1]}]", "network.partition.to is 5");
}

}  // namespace
}  // namespace dtc::test
