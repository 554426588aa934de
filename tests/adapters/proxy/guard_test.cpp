// Who may use a server, and how much of it.

#include <dtc/dtc.h>
#include <dtc/proxy/server.hpp>

#include "adapters/proxy/client/line.hpp"
#include "tests/adapters/proxy/served.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

using namespace proxy;

constexpr ErrorCode invalid = ErrorCode::invalid_argument;
const std::string token = "0123456789abcdef-secret";

/// A certificate for 127.0.0.1, and its key.
struct Identity {
  Identity() {
    REQUIRE(Process({OPENSSL_PROGRAM, "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                     "-nodes", "-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
                     key, "-out", certificate})
                .wait()
                .status == 0);
  }
  TemporaryFolder folder;
  std::string certificate = folder / "certificate.pem";
  std::string key = folder / "key.pem";
};

/// Speaks the protocol by hand.
struct Raw {
  explicit Raw(const Served& server, const Hello& hello = {.key = 1, .settings = Settings{}})
      : line(std::make_shared<Connection>(server.client(), standard_soils().size())), greeting(ask(hello)) {}

  Status ask(ToServer message) {
    line.send(std::move(message));
    while (const std::optional<Heard> heard = line.receive(at_length)) {
      if (const auto* reply = std::get_if<Reply>(&heard->message)) return reply->status;
    }
    return line.connection()->status();
  }

  Line line;
  Status greeting;
};

void check_refusal(const std::vector<std::string>& options, std::string_view words) {
  const Ending ending = Process(dtcsim("serve", options)).wait();
  INFO(ending.err);
  CHECK(ending.status > 0);
  CHECK(ending.err.find(words) != std::string::npos);
}

TEST_CASE("a server is on loopback by default, and refuses to start elsewhere without both TLS and a token") {
  CHECK(ServerSettings{}.address == "127.0.0.1:7350");
  const Identity identity;
  const std::string file = identity.folder.write("token", token);
  check_refusal({"--listen", "0.0.0.0:0"}, "is not loopback");
  check_refusal({"--listen", "0.0.0.0:0", "--token-file", file}, "is not loopback");
  check_refusal({"--listen", "[::]:0", "--certificate", identity.certificate, "--private-key", identity.key},
                "is not loopback");
}

TEST_CASE("a server's options that make no sense are refused by name") {
  const Identity identity;
  const auto check = [](std::vector<std::string> options, std::string_view words) {
    options.insert(options.end(), {"--listen", "127.0.0.1:0"});
    check_refusal(options, words);
  };
  check_refusal({"--listen", "7350"}, "host and a port");
  check({"--token-file", identity.folder.write("empty", "\n")}, "is empty");
  check({"--token-file", identity.folder.write("short", "hush")}, "16 to 1024");
  check({"--token-file", identity.folder / "missing"}, "missing");
  check({"--token-file", ""}, "empty");
  check({"--certificate", identity.certificate}, "--private-key");
  check({"--certificate", identity.key, "--private-key", identity.certificate}, "not a pair");
  check({"--max-hosts", "0"}, "max_hosts");
  check({"--store", identity.certificate}, "certificate.pem");
}

TEST_CASE("with TLS and a token, only a host that has the token and trusts the certificate gets in") {
  const Identity identity;
  const Served server({"--token-file", identity.folder.write("token", "\xef\xbb\xbf" + token + "\r\n"),
                       "--certificate", identity.certificate, "--private-key", identity.key});
  const std::string trusted = read_file(identity.certificate);
  const auto connect_with = [&](const std::string& secret, const std::string& certificates, double deadline) {
    return proxy::connect({}, {server.address(), Mode::blocking, deadline, secret, certificates});
  };
  Core core = must(connect_with(token, trusted, 60));
  const ViewId view = must(core.add_view());
  must(core.detonate({{0, 0}, 1}));
  settled(core);
  CHECK(must(core.pick_up(view)).triangles > 0);

  for (const std::string& wrong : {std::string(), token + "x", token.substr(1), token + token})
    check_error(connect_with(wrong, trusted, 60), invalid, "the token is wrong or missing");
  check_error(connect_with(token, "", 1), ErrorCode::unreachable, "TLS");
  check_error(connect_with(token, read_file(Identity().certificate), 1), ErrorCode::unreachable, "TLS");
  check_error(connect_with(token, identity.certificate, 1), invalid, "text of a PEM file");
}

TEST_CASE("a host's settings that make no sense, or are of another ground, are refused by name") {
  const Served server({"--max-hosts", "2"});
  const auto changed = [&](void (*change)(ConnectionSettings&)) {
    ConnectionSettings client = server.client();
    change(client);
    return proxy::connect({}, client);
  };
  check_error(changed([](auto& c) { c.address = "7350"; }), invalid, "host and a port");
  check_error(changed([](auto& c) { c.deadline = 0; }), invalid, "deadline");
  check_error(changed([](auto& c) { c.blend_time = no_height; }), invalid, "blend_time");
  check_error(changed([](auto& c) { c.token = "two words, and long enough"; }), invalid, "token");
  check_error(changed([](auto& c) { c.region.min.x = no_height; }), invalid, "region");
  check_error(proxy::connect({.network = {.delay = 1}}, server.client()), invalid, "network.delay");

  const Core first = server.connect({.terrain_name = "range"});
  constexpr ErrorCode foreign = ErrorCode::foreign_message;
  check_error(proxy::connect({.terrain_name = "beach"}, server.client()), foreign, "terrain_name 'range'");
  check_error(proxy::connect({.terrain_name = "range", .grid = {0.2}}, server.client()), foreign,
              "grid.spacing 0.1");
  check_error(
      proxy::connect({.terrain_name = "range", .soils = {{.name = "mine", .kphi = 1e6}}}, server.client()),
      foreign, "other soils");
  const Core second = server.connect({.terrain_name = "range"});
  check_error(proxy::connect({.terrain_name = "range"}, server.client()), ErrorCode::limit_exceeded,
              "max_hosts");
}

TEST_CASE("a C host's null pointers and short structs return a status") {
  const Served server;
  dtc_settings settings;
  dtc_connection_settings connection;
  REQUIRE(dtc_default_settings(&settings, sizeof settings) == DTC_OK);
  REQUIRE(dtc_default_connection_settings(&connection, sizeof connection) == DTC_OK);
  connection.address = server.address().c_str();
  dtc_core* core = nullptr;
  CHECK(dtc_connect(&settings, nullptr, &core) == DTC_INVALID_ARGUMENT);
  CHECK(dtc_connect(&settings, &connection, nullptr) == DTC_INVALID_ARGUMENT);
  connection.size = 0;
  CHECK(dtc_connect(&settings, &connection, &core) == DTC_INVALID_ARGUMENT);
  connection.size = offsetof(dtc_connection_settings, token);
  connection.deadline = 60;
  connection.token = "beyond its size, and so not read";
  CHECK(dtc_connect(&settings, &connection, &core) == DTC_OK);
  dtc_destroy(core);
}

TEST_CASE("a host is told of the limits on its views, snapshots, entries and modifiers") {
  const Served server;
  Core core = server.connect();
  for (int i = 0; i < 32; ++i) must(core.add_view());
  check_error(core.add_view(), ErrorCode::limit_exceeded, "32 views");
  for (int i = 0; i < 256; ++i) must(core.take_snapshot());
  check_error(core.take_snapshot(), ErrorCode::limit_exceeded, "256 snapshots");
  check_error(core.load(std::vector<std::byte>((12U << 20U) + 1)), ErrorCode::limit_exceeded,
              "12582912 bytes");
  for (int i = 0; i < 50'000; ++i) sure(core.add_modifier(Foot{}));
  check_error(core.add_modifier(Foot{}), ErrorCode::limit_exceeded, "50000 modifiers");
  must(core.update(0.01));
}

TEST_CASE("a client that breaks the protocol is refused, and the others go on") {
  const Served server;
  Core core = server.connect();
  Driver driver(core);
  const ViewId view = must(core.add_view());
  driver.drive(5);

  check_error(Raw(server, {.version = 99}).greeting, ErrorCode::foreign_message, "version 99");
  check_error(Raw(server, {.key = 7}).greeting, ErrorCode::unreachable, "no such host");
  check_error(Raw(server, {.settings = Settings{.grid = {-1}}}).greeting, invalid, "spacing");
  check_error(Raw(server).ask(Answer{}), ErrorCode::unreachable, "out of turn");
  check_error(Raw(server).ask(Request{Frame{}}), ErrorCode::bad_message, "out of turn");
  check_error(Raw(server).ask(Request{LoadEntry{Bytes(max_request_size)}}), ErrorCode::unreachable,
              "larger than max");

  Raw raw(server);
  must(raw.ask(Request{Join{}}));
  check_error(raw.ask(Request{NoCall{}, {RemoveModifier{driver.id()}}}), ErrorCode::stale_id, "modifier");
  check_error(raw.ask(Request{NoCall{}, {}, {{1, view, RemoveView{}}}}), ErrorCode::stale_id, "view");
  must(raw.ask(Request{Frame{0.02, {}, {{driver.id(), {.position = {0, 9, 0}, .load = 1e5}}}}}));
  check_error(raw.ask(Request{Frame{-1}}), invalid, "time step");
  check_error(raw.ask(Request{News{0, {{{0, 0}, Bytes(9, std::byte{0xff})}}}}), ErrorCode::bad_message,
              "damaged");
  check_error(raw.ask(Request{NoCall{}, {Job{1, Explosion{{0, 0}, 1}, Progress{.stage = 99}}}}),
              ErrorCode::bad_message, "");

  driver.drive(5);
  CHECK(driver.reaction().force.z == within_percent(Driver::load, 0.1));
  CHECK(must(core.height({0, 9})) == 0);
  CHECK(must(core.pick_up(view)).triangles > 0);
}

TEST_CASE("a stream that passes the message rate is made to wait, and no other is") {
  const Served server({"--max-message-rate", "10"});
  Core flooding = server.connect({}, Mode::pipelined, 1);
  for (int i = 0; i < 1500; ++i) must(flooding.update(0.001));
  Core modest = server.connect();
  Driver(modest).drive(5);
  must(flooding.update(0.001));
  // At that rate, the backlog is for two and a half minutes.
  CHECK(flooding.statistics().unconfirmed > 500);
}

}  // namespace
}  // namespace dtc::test
