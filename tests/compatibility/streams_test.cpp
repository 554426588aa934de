#include <algorithm>
#include <thread>

#include <dtc/dis/carrier.hpp>
#include <dtc/proxy.hpp>
#include <dtc/proxy/server.hpp>
#include <dtc/udp/link.hpp>

#include "tests/compatibility/conversation.hpp"
#include "tests/compatibility/releases.hpp"

using namespace dtc;
using namespace dtc::test;

namespace {

constexpr std::uint8_t from_authority = 0;
constexpr std::uint8_t from_client = 1;

void hear(Core& core, const Capture& capture, std::uint8_t source, double step) {
  for (const Packet& packet : capture) {
    if (packet.source != source) continue;
    must(core.receive(packet.bytes));
    must(core.update(step));
  }
}

/// Each reply's status, and each question's kind.
std::vector<std::string> turns_in(const Capture& conversation) {
  std::vector<std::string> turns;
  for (const Packet& packet : conversation) {
    if (is_from_host(packet)) continue;
    const proxy::ToHost message = to_host(packet);
    if (const auto* reply = std::get_if<proxy::Reply>(&message)) turns.push_back(outcome(reply->status));
    if (const auto* question = std::get_if<proxy::Question>(&message))
      turns.push_back("question " + std::to_string(question->index()));
  }
  return turns;
}

}  // namespace

TEST_CASE("each release's messages between peers merge to their ground, in either order") {
  for_each_release([](const std::filesystem::path& release) {
    Capture capture = read_capture(release / "peers.bin");
    for (int pass = 0; pass < 2; ++pass, std::ranges::reverse(capture)) {
      Core core = reader();
      for (const Packet& packet : capture) must(core.receive(packet.bytes));
      must(core.update(0));
      CHECK(core.statistics().messages_refused == 0);
      check_facts(release / "peers.tsv", all_facts(core));
    }
  });
}

TEST_CASE("each release's UDP datagrams pass the key") {
  for_each_release([](const std::filesystem::path& release) {
    const udp::Link link =
        must(udp::Link::open(udp::Unicast{.listen = "127.0.0.1:0", .serve = true}, fixture_key));
    Core core = reader();
    must(core.set_command(link.receive()));
    // A link without a key sends each datagram as it is.
    const Send send = must(udp::Link::open(udp::Unicast{.peers = {link.address()}})).send();
    std::uint64_t sent = 0;
    for (const Packet& packet : read_capture(release / "udp.bin")) {
      must(send(packet.bytes, {}));
      ++sent;
      for (int tries = 0; link.counts().received < sent && tries < 5000; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        must(core.update(0));
      }
      REQUIRE(link.counts().received == sent);
    }
    check_facts(release / "udp.tsv", ground_facts(core));
  });
}

TEST_CASE("each release's Data PDUs carry their ground") {
  for_each_release([](const std::filesystem::path& release) {
    const Capture pdus = read_capture(release / "dis.bin");
    std::size_t next = 0;
    const Receive receive([&](std::vector<std::byte>& bytes) {
      if (next < pdus.size()) bytes = pdus[next++].bytes;
    });
    Capture answers;
    Core core = reader();
    must(must(dis::Carrier::create({}, receive, into(answers))).attach(core));
    while (next < pdus.size()) must(core.update(0));
    check_facts(release / "dis.tsv", ground_facts(core));
  });
}

TEST_CASE("each release's names on NATS are today's") {
  for_each_release(
      [](const std::filesystem::path& release) { check_facts(release / "nats.tsv", nats_facts()); });
}

TEST_CASE("a client takes the ground of each release's authority") {
  for_each_release([](const std::filesystem::path& release) {
    Core client = reader(2, NetworkRole::client);
    hear(client, read_capture(release / "authority.bin"), from_authority, 0);
    check_facts(release / "authority.tsv", ground_facts(client));
  });
}

TEST_CASE("an authority digs what each release's client asked for") {
  for_each_release([](const std::filesystem::path& release) {
    Core authority = reader(1, NetworkRole::authority);
    Capture answers;
    must(authority.set_command(into(answers)));
    hear(authority, read_capture(release / "authority.bin"), from_client, 0.05);
    for (int frame = 0; frame < 40; ++frame) must(authority.update(0.05));
    check_facts(release / "authority-dug.tsv", dug_facts(authority));
  });
}

TEST_CASE("a server serves each release's remote host") {
  for_each_release([](const std::filesystem::path& release) {
    const Capture conversation = read_capture(release / "proxy.bin");
    // Both ends share the code, so today's replies are also laid out as that host reads them.
    check_facts(release / "proxy.tsv", reply_facts(conversation));

    const proxy::Server server = must(proxy::Server::start({.address = "127.0.0.1:0"}));
    CHECK(turns_in(say_again(server.address(), conversation)) == turns_in(conversation));
    const Core witness =
        must(proxy::connect(fixture_settings(99), {.address = server.address(), .deadline = 60}));
    check_facts(release / "proxy-dug.tsv", dug_facts(witness));
  });
}
