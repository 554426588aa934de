#include <csignal>
#include <sstream>

#include <dtc/dis/carrier.hpp>
#include <dtc/dis/socket.hpp>

#include "services/base/vector_math.hpp"
#include "tests/adapters/cli/program.hpp"
#include "tests/adapters/cli/results.hpp"
#include "tests/adapters/dis/exercise.hpp"

namespace dtc::test {
namespace {

/// The recorded vehicle's places by tshark, on the plane that touches the Earth at the scenario's origin.
std::vector<Vec2> recorded_drive(const std::filesystem::path& file) {
  const double longitude = radians(-157.86);
  const double latitude = radians(21.3);
  const Vec3 east{-std::sin(longitude), std::cos(longitude), 0};
  const Vec3 up{std::cos(latitude) * east.y, -std::cos(latitude) * east.x, std::sin(latitude)};
  const double e2 = 0.00669437999014;
  const Vec3 origin = Vec3{up.x, up.y, up.z * (1 - e2)} * (6378137 / std::sqrt(1 - e2 * up.z * up.z));
  std::istringstream lines(
      tshark(file, {"-Y", "dis.pdu_type == 1 && frame.time_relative <= 360", "-T", "fields", "-e",
                    "dis.entity_location.x", "-e", "dis.entity_location.y", "-e", "dis.entity_location.z"}));
  std::vector<Vec2> places;
  for (Vec3 place; lines >> place.x >> place.y >> place.z;)
    places.push_back({dot(place - origin, east), dot(place - origin, cross(up, east))});
  return places;
}

/// The deepest change along a line.
double deepest(const Raster& change, Vec2 from, Vec2 way) {
  double lowest = 0;
  for (int i = 0; i <= 40; ++i) {
    const Vec2 at = from + way * (i / 40.0);
    const Vec2 pixel{(at.x - change.transform[0]) / change.transform[1],
                     (at.y - change.transform[3]) / change.transform[5]};
    if (pixel.x >= 0 && pixel.x < change.width && pixel.y >= 0 && pixel.y < change.height)
      lowest = std::min(lowest, change.at(at));
  }
  return lowest;
}

TEST_CASE("the recorded exercise leaves ruts along the whole drive, and passes the outside check") {
  const auto scenario = outside_file("scenarios/dis-replay.toml");
  const auto recording = outside_file("data/dis/vrforces-drive.pcap");
  const auto checker = outside_file("tools/check-run");
  if (!scenario || !recording || !checker) return;
  const TemporaryFolder folder;
  CHECK(must_run({"run", *scenario, "--out", folder / "out"}).err.find("warning") == std::string::npos);
  const Ending verdict = run_program({*checker, folder / "out", *scenario});
  CHECK_MESSAGE(verdict.status == 0, verdict.out, verdict.err);

  const Raster change(folder / "out" / "change.tif");
  const std::vector<Vec2> drive = recorded_drive(*recording);
  double driven = 0;
  int bare = 0;
  for (std::size_t i = 1; i < drive.size(); ++i) {
    const Vec2 leg = drive[i] - drive[i - 1];
    const int steps = static_cast<int>(std::ceil(length(leg)));
    for (int step = 0; step < steps; ++step) {
      const Vec2 at = drive[i - 1] + leg * ((step + 0.5) / steps);
      for (const double side : {-1.5, 1.5})
        bare += deepest(change, at, left_of(leg) * (side / length(leg))) < -0.01 ? 0 : 1;
    }
    driven += length(leg);
  }
  MESSAGE("the drive is ", driven, " m long");
  CHECK(driven > 2350);
  CHECK(bare == 0);
}

/// A train drives east, and shells of a known and two unknown types land beside it.
struct Recorded {
  static std::string recording() {
    std::vector<std::string> datagrams{bytes_of({7, 4, 0, driving({0, 0}, 4, 24)})};
    for (const int country : {225, 222, 71}) {
      dis::Detonation burst = shell({10, 8.0 * static_cast<double>(datagrams.size())});
      burst.type.country = static_cast<std::uint16_t>(country);
      datagrams.push_back(bytes_of({6, 4, 0, burst}));
    }
    return pcap_of(datagrams, 0.5);
  }
  std::string scenario(const std::string& terrain, const std::string& dis = "exercise = 4") const {
    return folder.write("s.toml", "duration = 6\nterrain = {" + terrain + "}\n[dis]\n" + dis + R"(
replay = "exercise.pcap"
entity = [{type = "1.1.*.24", model = "truck"}]
munition = [{type = ["2.9.222", "2.8"], like = "shell-155mm"}])");
  }
  std::string report(const std::string& out, const std::string& pointer) const {
    return json_at(read_file(folder / out / "report.json"), pointer);
  }

  TemporaryFolder folder;
  std::filesystem::path file = folder.write("exercise.pcap", recording());
  std::string flat = "builtin = 'flat', lonlat = [0, 0]";
};

TEST_CASE_FIXTURE(Recorded, "a scenario's rows give types their gear and charge, and the rest is reported") {
  const Ending ending = must_run({"run", scenario(flat), "--out", folder / "out"});
  CHECK(ending.err.find("needs a [[dis.munition]]: 1") != std::string::npos);
  CHECK(report("out", "/dis/craters") == "2");
  const Raster change(folder / "out" / "change.tif");
  CHECK(change.at({10, 8}) < -0.3);
  CHECK(change.at({10, 16}) == near(change.at({10, 8}), 0.01));
  CHECK(change.at({-2.5, 1}) < -0.003);
  CHECK(change.at({12, -1}) < -0.003);
  CHECK(change.at({12, 0}) == 0);
  CHECK(change.transform[0] + change.width * change.transform[1] < 18);  // It stops with the recording.
  CHECK(read_file(folder / "out" / "modifiers.csv").find("truck 9:9:1,part 6") != std::string::npos);
}

TEST_CASE_FIXTURE(Recorded, "a raster's own coordinate system places the exercise") {
  // Longitude and latitude zero lie at 166,021.44 m east in zone 31, whose scale is 1.001 there.
  folder.write("dem.asc", "ncols 2\nnrows 2\nxllcorner 165900\nyllcorner -100\ncellsize 100\n5 5\n5 5\n");
  const std::string raster = "file = 'dem.asc', crs = 'EPSG:32631'";
  must_run({"run", scenario(raster), "--out", folder / "out"});
  CHECK(Raster(folder / "out" / "change.tif").at({166'031.45, 8}) < -0.3);
  check_failure({"run", scenario(raster + ", lonlat = [0, 0]"), "--out", folder / "out"}, 1,
                "use terrain.origin");
}

TEST_CASE_FIXTURE(Recorded, "a scenario that does not fit its recording says what to change") {
  const auto refused = [&](const std::string& path, std::string_view words) {
    check_failure({"run", path, "--out", folder / "out"}, 1, words);
  };
  refused(scenario("builtin = 'flat'"), "set terrain.lonlat");
  refused(scenario("builtin = 'flat', lonlat = [21, -157]"), "the longitude comes first");
  refused(scenario("builtin = 'flat', lonlat = [90, 40]"), "longitude and latitude [0.000, 0.000]");
  refused(scenario(flat, ""), "4 PDUs of other exercises");
  refused(scenario(flat, "exercise = 4\nport = 3001"), "dis.port");
  refused(scenario(flat, "listen = '0'"), "exclude each other");
  refused(scenario(flat, "ttl = 0"), "applies only with dis.listen");
  refused(scenario(flat, "vertical_datum = 'sea'"), "vertical_datum 'sea'");
  refused(
      folder.write("t.toml", "duration = 1\ndis = {replay = 'x', entity = [{type = '1.x', model = 'car'}]}"),
      "'1.x' is no entity type");
  folder.write("exercise.pcap", "not a capture");
  refused(scenario(flat), "no pcap or pcapng");
}

#ifdef DTC_WITH_SERVER
TEST_CASE_FIXTURE(Recorded, "a remote core gets the same ground from a recording as a local one") {
  const Process server = start_dtcsim({"serve", "--listen", "127.0.0.1:0"});
  must_run({"run", scenario(flat), "--out", folder / "local"});
  must_run({"run", scenario(flat), "--out", folder / "remote", "--deadline", "60", "--connect",
            server.line_after("listening on ")});
  CHECK(report("remote", "/dis/craters") == "2");
  CHECK(report("remote", "/digests") == report("local", "/digests"));
}
#endif

TEST_CASE_FIXTURE(Recorded, "two live processes that hear a Detonation end with one crater") {
  const dis::Socket outsider = must(dis::Socket::open({.listen = "239.255.68.84:0"}));
  const std::string live =
      folder.write("live.toml", "duration = 6\nterrain = {" + flat + "}\nnetwork.peers = 1\ndis.listen = '" +
                                    outsider.address() + "'");
  Process first = start_dtcsim({"run", live, "--out", folder / "0", "--udp-serve", "0", "--wait", "60"});
  const std::string server = first.line_after("Live on UDP ");
  Process second =
      start_dtcsim({"run", live, "--out", folder / "1", "--udp", server, "--peer", "1", "--wait", "60"});
  second.line_after("Live on ");
  must(outsider.send()(must(dis::write_pdu({.body = shell({3, 4})})), {}));
  for (Process* process : {&first, &second}) {
    const Ending ending = process->wait();
    REQUIRE_MESSAGE(ending.status == 0, ending.err);
  }
  CHECK(std::stoi(report("0", "/dis/craters")) + std::stoi(report("1", "/dis/craters")) == 1);
  CHECK(report("0", "/digests") == report("1", "/digests"));
  CHECK(Raster(folder / "1" / "change.tif").at({3, 4}) < -0.3);
}

TEST_CASE_FIXTURE(Recorded, "processes carry the ground on their gateways' port, and are controlled there") {
  const dis::Socket outsider = must(dis::Socket::open({.listen = "239.255.68.84:0"}));
  const std::string live = folder.write(
      "live.toml", "duration = 6\nterrain = {" + flat +
                       "}\nnetwork.peers = 1\ndis = {exercise = 4, listen = '" + outsider.address() +
                       "'}\nexplosion = [{at = [-10, 0], tnt = 1, peer = 1}]");
  Process first = start_dtcsim({"run", live, "--out", folder / "0", "--dis", "scenario", "--stay", "inf"});
  CHECK(first.line_after("Live on ") == "DIS exercise 4 at " + outsider.address());
  Process second =
      start_dtcsim({"run", live, "--out", folder / "1", "--dis", "scenario", "--peer", "1", "--wait", "60"});
  second.line_after("Live on ");
  must(outsider.send()(must(dis::write_pdu({7, 4, 0, shell({3, 4})})), {}));
  Process elsewhere = start_dtcsim({"exercise", "status", "--terrain", "flat", "--dis", outsider.address()});
  CHECK(elsewhere.wait().err.find("other DIS exercises") != std::string::npos);
  REQUIRE(second.wait().status == 0);
  const std::string status = must_run({"exercise", "status", live, "--dis", "scenario", "--json"}).out;
  first.signal(SIGTERM);
  REQUIRE(first.wait().status == 0);
  CHECK(std::stoi(report("0", "/dis/craters")) + std::stoi(report("1", "/dis/craters")) == 1);
  CHECK(report("0", "/digests") == report("1", "/digests"));
  CHECK(json_at(status, "/digest") == report("0", "/digests/0"));
  for (const Vec2 at : {Vec2{3, 4}, Vec2{-10, 0}}) CHECK(Raster(folder / "0" / "change.tif").at(at) < -0.1);
}

TEST_CASE_FIXTURE(Recorded, "by unicast, the transport's address takes the place of the gateway's own") {
  const std::string live =
      folder.write("live.toml", "duration = 6\nterrain = {" + flat + "}\ndis.listen = '0'");
  const dis::Socket outsider = must(dis::Socket::open({.listen = "0"}));
  Process process = start_dtcsim({"run", live, "--out", folder / "0", "--dis", "0", "--dis-send-to",
                                  outsider.address(), "--wait", "0", "--stay", "inf"});
  const dis::Socket gun =
      must(dis::Socket::open({.listen = "0", .send_to = {process.line_after("exercise 1 at ")}}));
  must(gun.send()(must(dis::write_pdu({.body = shell({3, 4})})), {}));
  Core peer = loam_core({.terrain_name = "flat at 0,0 placed at 0,0"});
  must(must(dis::Carrier::create({}, outsider.receive(), gun.send())).attach(peer));
  REQUIRE(eventually([&] {
    must(peer.update(0.02));
    return change_at(peer, {3, 4}) < -0.3;
  }));
  process.signal(SIGTERM);
  CHECK(process.wait().status == 0);
}

TEST_CASE_FIXTURE(Recorded, "options of the DIS transport that make no sense are refused") {
  const auto refused = [&](std::vector<std::string> options, int status, std::string_view words) {
    options.insert(options.begin(), {"run", scenario(flat), "--out", folder / "out"});
    check_failure(options, status, words);
  };
  refused({"--dis", "0"}, 1, "nobody to send to");
  refused({"--dis", "scenario"}, 1, "dis.listen");
  refused({"--dis", "0", "--dis-exercise", "256"}, 1, "--dis-exercise");
  refused({"--dis", "0", "--udp-serve", "0"}, 2, "excludes");
  refused({"--udp-serve", "0", "--dis-ttl", "0"}, 2, "requires --dis");
}

}  // namespace
}  // namespace dtc::test
