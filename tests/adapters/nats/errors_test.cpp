#include "adapters/nats/bucket.hpp"
#include "adapters/nats/layout.hpp"
#include "tests/adapters/nats/node.hpp"
#include "tests/adapters/nats/server.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

Status join(const nats::LinkSettings& options, const Settings& settings = zoned()) {
  Node node(settings);
  return nats::Link::open(node.core, settings, options).status();
}

TEST_CASE("with no server the error names the place, and not the password") {
  const Port port;
  const Status status = join(options_for("nats://ann:hush@127.0.0.1:" + port.number()));
  check_error(status, ErrorCode::command_failed, "cannot connect to NATS at 127.0.0.1:" + port.number());
  CHECK(outcome(status).find("hush") == std::string::npos);
}

TEST_CASE("a server without JetStream is refused, with the remedy") {
  const Server server(std::vector<std::string>{});
  check_error(join(options_for(server.url())), ErrorCode::command_failed, "start it with -js");
}

TEST_CASE("a lone server cannot hold replicas") {
  const Server server;
  nats::LinkSettings options = options_for(server.url());
  options.replicas = 3;
  check_error(join(options), ErrorCode::command_failed, "replicas");
}

TEST_CASE("a bucket of another terrain, zones or soils is refused, but another exercise is free") {
  const Server server;
  nats::LinkSettings options = options_for(server.url());
  Node first(options);
  first.drive(1, 3, 3);
  first.sync();

  Settings other = zoned();
  other.network.zone_cells = 2;
  check_error(join(options, other), ErrorCode::bad_file, "zone_cells 1");
  other = zoned();
  other.soils = {first.core.soils()[0]};
  other.soils[0].name = "own";
  check_error(join(options, other), ErrorCode::bad_file, "soil");
  other = zoned();
  other.terrain_name = "moor";
  check_error(join(options, other), ErrorCode::bad_file, "is for terrain 'unnamed'");
  options.exercise = "Moor_2-b";
  must(join(options, other));
}

TEST_CASE("a name that could reach other subjects is refused") {
  const Port port;
  nats::LinkSettings options = options_for(port.url());
  for (const std::string& name : std::vector<std::string>{"", "a.b", "*", ">", "a b", "a\r\nb", "\xc3\xa9",
                                                          std::string("a\0b", 3), std::string(65, 'a')}) {
    options.exercise = name;
    check_error(join(options), ErrorCode::invalid_argument, "1 to 64 letters");
  }
}

TEST_CASE("senseless options are refused") {
  const auto check = [](const nats::LinkSettings& options, std::string_view words) {
    check_error(nats::validate(options), ErrorCode::invalid_argument, words);
  };
  check({.servers = {}}, "no NATS server");
  for (const char* url : {"", "nats://", "nats://:1", "ann:hush", "a b"})
    check({.servers = {url}}, "not a URL");
  check({.replicas = 0}, "replicas");
  check({.timeout = no_height}, "timeout");
  check({.max_queue = 0}, "max_queue");
  check({.loads_per_poll = 0}, "loads_per_poll");
  check({.security = {.token = "a\"b"}}, "no quote");
  must(nats::validate({.servers = {"host", "tls://ann:p:w@host:1", "nats://[::1]"}}));
}

TEST_CASE("a region needs zones, and not too many") {
  const Port port;
  check_error(join(options_for(port.url(), {{0, 0}, {1, 1}}), {}), ErrorCode::invalid_argument, "zone_cells");
  check_error(join(options_for(port.url(), {{0, 0}, {no_height, 1}})), ErrorCode::invalid_argument, "NaN");
  check_error(join(options_for(port.url(), {{0, 0}, {205, 200}})), ErrorCode::limit_exceeded, "272 zones");
  check_error(join(options_for(port.url(), {{0, 0}, {infinity, infinity}})), ErrorCode::limit_exceeded,
              "zones");
}

TEST_CASE("subjects and keys are those of the manual") {
  const nats::Layout layout = must(nats::Layout::create(zoned(), "x"));
  CHECK(layout.subjects(7, must(layout.cover({{-1, 13}, {1, 14}}))) ==
        std::set<std::string>{"dtc.x.all", "dtc.x.peer.7", "dtc.x.zone.-1.1", "dtc.x.zone.0.1"});
  CHECK(layout.subject({.zone = Zone{-1, 1}}) == "dtc.x.zone.-1.1");
  CHECK(layout.subject({.to = 7, .zone = Zone{-1, 1}}) == "dtc.x.peer.7");
  CHECK(layout.key({EntryKey::Kind::tile, -1, 8}) == "tile.-1.1.-1.8");
}

TEST_CASE("a damaged entry is named and left alone, and the rest is stored and loaded") {
  const Server server;
  const nats::LinkSettings options = options_for(server.url());
  const nats::Connection connection = must(nats::connect(options));
  const std::string world = must(nats::Layout::create(zoned(), "test")).world();
  const nats::Bucket bucket = must(nats::Bucket::open(connection.get(), "dtc-test", world, options));
  const nats::Bytes junk(40, std::byte{7});
  REQUIRE(must(bucket.replace("tile.0.0.1.1", junk, 0)));
  CHECK(!must(bucket.replace("tile.0.0.1.1", junk, 0)));

  Node driver(options);
  check_error(driver.link->sync(60), ErrorCode::bad_file, "tile.0.0.1.1");
  driver.drive(1, 8, 2.4);
  CHECK(eventually([&] { return !driver.link->sync(0) && driver.link->progress().unstored == 1; }));
  check_error(driver.link->sync(0), ErrorCode::pending, "1 entries wait");
  CHECK(eventually(
      [&] { return driver.link->progress().trouble.starts_with("cannot merge with tile.0.0.1.1"); }));
  CHECK(must(bucket.get("tile.0.0.1.1")).data == junk);

  nats::Handle<kvStore, kvStore_Destroy> store;
  js_KeyValue(nats::Into(store), bucket.context(), "dtc-test");
  REQUIRE(kvStore_Delete(store.get(), "tile.0.0.1.1") == NATS_OK);
  driver.sync();
  driver.link.reset();
  Node joiner(options);
  joiner.sync();
  CHECK(joiner.digest() == driver.digest());
}

TEST_CASE("a password or a token is passed on, and a wrong one is refused without being shown") {
  const auto check = [](const Server& server, const nats::Security& right, const nats::Security& wrong) {
    nats::LinkSettings options = options_for(server.url());
    options.security = right;
    must(join(options));
    options.security = wrong;
    const Status status = join(options);
    check_error(status, ErrorCode::command_failed, "Authorization");
    CHECK(outcome(status).find("hush") == std::string::npos);
  };
  check(Server({"-js", "--user", "ann", "--pass", "hush"}), {.user = "ann", .password = "hush"},
        {.user = "ann", .password = "hush2"});
  check(Server({"-js", "--auth", "hush"}), {.token = "hush"}, {.token = "hush2"});
}

TEST_CASE("TLS checks both ends, and is not given up for a server without it") {
  const TemporaryFolder folder;
  const std::string certificate = folder / "certificate.pem";
  const std::string key = folder / "key.pem";
  REQUIRE(Process({OPENSSL_PROGRAM, "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                   "-nodes", "-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
                   key, "-out", certificate})
              .wait()
              .status == 0);
  const Server server(
      {"-js", "--tlsverify", "--tlscert", certificate, "--tlskey", key, "--tlscacert", certificate});
  nats::LinkSettings options = options_for(server.url());
  options.security = {.ca_file = certificate, .certificate_file = certificate, .key_file = key};
  must(join(options));
  options.security.ca_file.clear();
  check_error(join(options), ErrorCode::command_failed, "SSL");
  options.security = {.ca_file = certificate};
  check_error(join(options), ErrorCode::command_failed, "cannot connect");

  const Server plain;
  check_error(join(options_for("tls" + plain.url().substr(4))), ErrorCode::command_failed, "ecure");
}

}  // namespace
}  // namespace dtc::test
