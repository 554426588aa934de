#include <algorithm>
#include <random>

#include <dtc/udp/link.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/saved_text.hpp"

namespace dtc::test {
namespace {

using udp::Key;
using udp::Link;
using udp::Multicast;
using udp::Unicast;

constexpr Key key{1, 2, 3};
constexpr Key other_key{1, 2, 4};

void say(const Link& link, std::string_view text) {
  must(link.send()(std::as_bytes(std::span(text)), {}));
}

std::string poll(const Link& link) {
  std::vector<std::byte> message;
  must(link.receive()(message));
  return {reinterpret_cast<const char*>(message.data()), message.size()};
}

std::string next(const Link& link) {
  std::string text;
  REQUIRE(eventually([&] { return !(text = poll(link)).empty(); }));
  return text;
}

Link client_of(const Link& server, const std::optional<Key>& secret = {}) {
  return must(Link::open(Unicast{.peers = {server.address()}}, secret));
}

TEST_CASE("a server on loopback learns its clients, and sends to each") {
  const Link server = must(Link::open(Unicast{.serve = true}));
  CHECK(server.address().starts_with("127.0.0.1:"));
  CHECK(poll(server).empty());
  const std::array clients{client_of(server), client_of(server)};
  for (const Link& client : clients) {
    CHECK(client.address().starts_with("127.0.0.1:"));
    say(client, "hello");
    CHECK(next(server) == "hello");
  }
  say(server, "welcome");
  for (const Link& client : clients) CHECK(next(client) == "welcome");
  CHECK(server.counts().clients == 2);
  CHECK(server.counts().sent == 2);
  CHECK(server.counts().received == 2);
}

TEST_CASE("a relay passes a client's datagram to the others, and not back") {
  const Link server = must(Link::open(Unicast{.serve = true, .relay = true}, key));
  const Link first = client_of(server, key);
  const Link second = client_of(server, key);
  say(first, "one");
  CHECK(next(server) == "one");
  say(second, "two");
  CHECK(next(server) == "two");
  say(server, "three");
  CHECK(next(first) == "two");
  CHECK(next(second) == "three");
}

TEST_CASE("a datagram with another key or none is counted, and makes no client") {
  const Link server = must(Link::open(Unicast{.serve = true}, key));
  say(client_of(server, other_key), "a message with another key");
  say(client_of(server), "a message with no key at all");
  say(client_of(server), "short");
  say(client_of(server, key), "right");
  CHECK(next(server) == "right");
  CHECK(server.counts().wrong_key == 3);
  CHECK(server.counts().clients == 1);
}

TEST_CASE("the tag is keyed BLAKE2b of the whole message, which stays readable") {
  const Link tap = must(Link::open(Unicast{.serve = true}));
  say(client_of(tap, key), "ruts");
  std::string datagram = next(tap);
  // From Python: hashlib.blake2b(b"ruts", key=bytes([1, 2, 3] + [0] * 29), digest_size=16)
  CHECK(datagram == std::string("ruts") +
                        std::string("\xa6\xfd\x7c\x82\x34\x61\x18\xa3\x1b\x2b\x8c\x30\x62\xc3\xf9\xa6", 16));
  const Link server = must(Link::open(Unicast{.serve = true}, key));
  const Link plain = client_of(server);
  say(plain, "c" + datagram.substr(1));
  say(plain, datagram);
  CHECK(next(server) == "ruts");
  CHECK(server.counts().wrong_key == 1);
}

TEST_CASE("a link that does not serve hears only its peers") {
  const Link server = must(Link::open(Unicast{.serve = true}));
  const Link client = client_of(server);
  say(client, "hello");
  next(server);
  say(client_of(client), "psst");
  say(server, "welcome");
  CHECK(next(client) == "welcome");
  CHECK(client.counts().strangers == 1);
}

TEST_CASE("a full server turns callers away") {
  const Link server = must(Link::open(Unicast{.serve = true, .max_clients = 1}));
  const Link first = client_of(server);
  say(first, "one");
  say(client_of(server), "two");
  say(first, "three");
  CHECK(next(server) == "one");
  CHECK(next(server) == "three");
  CHECK(server.counts().strangers == 1);
}

TEST_CASE("a silent client is forgotten, which makes room") {
  const Link server = must(Link::open(Unicast{.serve = true, .max_clients = 1, .client_expiry = 0.02}));
  const Link first = client_of(server);
  say(first, "one");
  CHECK(next(server) == "one");
  REQUIRE(eventually([&] { return server.counts().clients == 0; }));
  say(server, "anyone?");
  CHECK(server.counts().sent == 0);
  say(client_of(server), "two");
  CHECK(next(server) == "two");
}

TEST_CASE("the longest message passes with a key, and a longer one is refused at both ends") {
  const Link server = must(Link::open(Unicast{.serve = true}, key));
  const std::string longest(max_message_size, 'x');
  say(client_of(server, key), longest);
  CHECK((next(server) == longest));
  check_error(server.send()(std::vector<std::byte>(max_message_size + 1), {}), ErrorCode::invalid_argument,
              "size");
  const Link plain = must(Link::open(Unicast{.serve = true}));
  say(client_of(plain, key), longest);
  say(client_of(plain), "after");
  CHECK(next(plain) == "after");
  CHECK(plain.counts().bad_size == 1);
}

TEST_CASE("multicast reaches the other members of the group, but not the sender or another group") {
  const std::string port = must(Link::open(Unicast{.serve = true})).address().substr(9);
  const std::string stem = "239.255." + std::to_string(std::random_device()() % 256);
  const auto member = [&](const char* last) { return must(Link::open(Multicast{stem + last + port}, key)); };
  const std::array links{member(".1"), member(".1"), member(".1"), member(".2")};
  say(links[0], "one");
  say(links[1], "two");
  CHECK(next(links[0]) == "two");
  CHECK(next(links[1]) == "one");
  CHECK(next(links[2]) == "one");
  CHECK(next(links[2]) == "two");
  CHECK(poll(links[3]).empty());
}

TEST_CASE("senseless settings are refused, with the cause") {
  const auto refused = [](const auto& settings, std::string_view words) {
    check_error(Link::open(settings), ErrorCode::invalid_argument, words);
  };
  for (const char* address : {"", "127.0.0.1", "127.0.0.1:70000", "127.0.1:5", ":5", "::1:5", "5x", "-5"})
    refused(Unicast{.peers = {address}}, "is no address");
  refused(Unicast{}, "needs peers");
  refused(Unicast{.peers = {"0"}}, "one machine and one port");
  refused(Unicast{.serve = true, .max_clients = 0}, "max_clients");
  refused(Unicast{.listen = "0.0.0.0:0", .serve = true}, "needs a key");
  const Link server = must(Link::open(Unicast{.serve = true}));
  refused(Unicast{.listen = server.address(), .serve = true}, "cannot use the address " + server.address());
  refused(Unicast{.peers = {server.address()}, .serve = true, .relay = true}, "no list of peers");
  refused(Unicast{.listen = "[::1]:0", .peers = {server.address()}}, "cannot be reached");
  refused(Multicast{.group = server.address()}, "no IPv4 multicast group");
  refused(Multicast{.interface_address = "lo"}, "IPv4 addresses");
  refused(Multicast{.ttl = 256}, "ttl");
}

TEST_CASE("a key file holds 64 hexadecimal digits, and an error does not show it") {
  const TemporaryFolder folder;
  const std::string digits = "010203" + std::string(58, '0');
  for (const std::string& text : as_saved(digits + "\n"))
    CHECK((must(udp::read_key(folder.write("key", text))) == key));
  for (const std::string& text : {digits.substr(2), digits + "00", digits + "z", std::string()}) {
    const Result<Key> read = udp::read_key(folder.write("key", text));
    check_error(read, ErrorCode::bad_file, "64 hexadecimal digits");
    CHECK(outcome(read).find("0000") == std::string::npos);
  }
  check_error(udp::read_key(folder.write("key", digits + std::string(2000, ' '))), ErrorCode::limit_exceeded,
              "1024 bytes");
  check_error(udp::read_key(folder / "absent"), ErrorCode::bad_file, "cannot read");
  check_error(udp::read_key(folder / "."), ErrorCode::bad_file, "cannot read");
}

}  // namespace
}  // namespace dtc::test
