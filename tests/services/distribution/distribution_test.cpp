#include <proto/wire.pb.h>

#include <random>

#include "services/ground/tile_code.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

using Message = std::vector<std::byte>;

/// A core whose messages of posts are kept, and whose clock the test sets.
struct Station {
  Core core;
  std::vector<Message> sent;
  double time = 100;

  explicit Station(const Settings& settings = {}) : core(sure(create_core(settings))) {
    sure(core.set_command(Send([this](std::span<const std::byte> bytes, const Address& /*address*/) {
      wire::Envelope envelope;
      envelope.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
      if (envelope.has_posts()) sent.emplace_back(bytes.begin(), bytes.end());
    })));
    sure(core.set_command(Clock([this](double& now) { now = time; })));
  }

  void blast(Vec2 at, double tnt = 20) {
    sure(core.detonate({at, tnt}));
    settle(core);
    sure(core.flush());
  }

  void hear(const std::vector<Message>& messages) {
    for (const Message& message : messages) must(core.receive(message));
    must(core.update(1));
  }

  std::string digest() const { return sure(core.digest()); }
};

/// The message with a new checksum: CRC-32C, bit by bit.
Message sealed(wire::Envelope envelope, const std::string& extra = "") {
  envelope.clear_checksum();
  std::string bytes = envelope.SerializeAsString() + extra;
  std::uint32_t crc = ~0U;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ (crc % 2 * 0x82F63B78U);
  }
  wire::Envelope tail;
  tail.set_checksum(~crc);
  bytes += tail.SerializeAsString();
  const auto view = std::as_bytes(std::span(bytes));
  return {view.begin(), view.end()};
}

wire::Envelope opened(const Message& message) {
  wire::Envelope envelope;
  REQUIRE(envelope.ParseFromArray(message.data(), static_cast<int>(message.size())));
  return envelope;
}

TEST_CASE(
    "a second core reaches the same ground from messages alone, in any order, and sends none of it back") {
  Station a;
  Station b;
  drive(a.core, {}, 8000, {-6, 0.3}, {6, -1});
  a.blast({1, 1}, 100);
  CHECK(std::ranges::max(a.sent, {}, &Message::size).size() <= 1200);
  CHECK(a.digest() != b.digest());

  std::vector<Message> shuffled = a.sent;
  shuffled.insert(shuffled.end(), a.sent.begin(), a.sent.end());
  std::ranges::shuffle(shuffled, std::mt19937(1));
  b.hear(shuffled);
  CHECK(b.digest() == a.digest());
  CHECK(b.sent.empty());
  for (const Vec2 at : {Vec2{1, 1}, Vec2{-5, 0.2}, Vec2{3.2, 1}}) {
    const GroundSample here = must(a.core.sample(at));
    const GroundSample there = must(b.core.sample(at));
    CHECK(here.change != 0);
    CHECK(there.height == here.height);
    CHECK(there.compaction == here.compaction);
    CHECK(there.loose == here.loose);
  }
}

TEST_CASE("two writers in one tile keep each other's ruts, and agree where they cross") {
  Station a;
  Station b;
  drive(a.core, {}, 5000, {-3, 0.8}, {3, 0.8});
  drive(b.core, {}, 5000, {0.8, -3}, {0.8, 3});
  must(a.core.flush());
  must(b.core.flush());
  a.hear(b.sent);
  b.hear(a.sent);
  CHECK(a.digest() == b.digest());
  CHECK(must(a.core.sample({0.8, 0.1})).change < -0.02);
  CHECK(must(b.core.sample({0.1, 0.8})).change < -0.02);
}

TEST_CASE("a change made after hearing another wins over it, even by a slow clock") {
  Station fast;
  Station slow;
  fast.time = 400;
  fast.blast({0, 0});
  slow.hear(fast.sent);
  slow.blast({0.5, 0});
  const std::string latest = slow.digest();
  fast.hear(slow.sent);
  slow.hear(fast.sent);
  CHECK(fast.digest() == latest);
  CHECK(slow.digest() == latest);
}

TEST_CASE("a change that is not sent yet survives a peer's, and then wins there too") {
  Station a({.network = {.send_interval = 3600}});
  Station b;
  must(a.core.detonate({{0, 0}, 20}));
  settle(a.core);
  const double depth = must(a.core.height({0, 0}));
  b.blast({0, 0}, 5);
  a.hear(b.sent);
  CHECK(must(a.core.height({0, 0})) == depth);
  must(a.core.flush());
  b.hear(a.sent);
  CHECK(b.digest() == a.digest());
}

TEST_CASE("messages go out at the send interval, and come in through the receive command") {
  Station a({.network = {.send_interval = 0.5, .message_size = 60'000}});
  Station b;
  drive(a.core, {}, 5000, {0, 0}, {4, 0});
  CHECK(a.sent.size() == 4);
  must(a.core.flush());
  const std::size_t messages = a.sent.size();
  must(b.core.set_command(Receive([&](Message& message) {
    if (a.sent.empty()) return;
    message = a.sent.back();
    a.sent.pop_back();
  })));
  must(b.core.update(0));
  CHECK(b.digest() == a.digest());
  CHECK(b.core.statistics().messages_received == messages);
}

TEST_CASE("what a failing send could not carry goes with the next") {
  Core a = core_on("dry-sand");
  Core b = core_on("dry-sand");
  must(a.detonate({{0, 0}, 50}));
  settle(a);
  int calls = 0;
  must(a.set_command(Send([&](std::span<const std::byte> message, const Address& /*address*/) {
    if (++calls == 3) throw std::runtime_error("cable out");
    return b.receive(message);
  })));
  check_error(a.flush(), ErrorCode::command_failed, "'send' command threw: cable out");
  must(a.flush());
  must(b.update(0));
  CHECK(must(b.digest()) == must(a.digest()));
}

TEST_CASE("a message with any bit flipped, or cut anywhere, is refused and leaves the ground as it was") {
  Station a({.network = {.message_size = 256}});
  Station b;
  a.blast({0, 0});
  const std::string before = b.digest();
  const Message& whole = a.sent.front();
  std::size_t refused = 0;
  for (std::size_t bit = 0; bit < whole.size() * 8; ++bit) {
    Message damaged = whole;
    damaged[bit / 8] ^= std::byte{1} << (bit % 8);
    refused += b.core.receive(damaged).is(ErrorCode::bad_message) ? 1 : 0;
  }
  for (std::size_t size = 0; size < whole.size(); ++size)
    refused += b.core.receive(std::span(whole).first(size)).is(ErrorCode::bad_message) ? 1 : 0;
  CHECK(refused == whole.size() * 9);
  check_error(b.core.receive(Message(70'000)), ErrorCode::bad_message, "limit");
  must(b.core.update(0));
  CHECK(b.digest() == before);
  CHECK(b.core.statistics().messages_refused == refused + 1);
}

TEST_CASE("a sound message that makes no sense is refused whole, and unknown fields are ignored") {
  Station a;
  Station b;
  a.blast({0, 0});
  const auto changed = [&](auto&& change) {
    wire::Envelope envelope = opened(a.sent.front());
    change(envelope, *envelope.mutable_posts()->mutable_patches()->rbegin());
    return b.core.receive(sealed(envelope));
  };
  const auto holding = [&](const StampedPost& post) {
    CodeBuffer buffer;
    Stamp last;
    const std::span<const std::byte> code = encode_tile({&post, 1}, last, buffer);
    return changed([&](auto& envelope, auto&) {
      envelope.mutable_posts()->clear_patches();
      envelope.mutable_posts()->add_patches()->set_code(code.data(), code.size());
    });
  };
  check_error(changed([](auto&, auto& patch) { patch.mutable_code()->pop_back(); }), ErrorCode::bad_message,
              "makes no sense");
  check_error(holding({{}, {.height = INT32_MAX}, {1, 1}}), ErrorCode::bad_message, "height");
  check_error(holding({{}, {.loose = -1}, {1, 1}}), ErrorCode::bad_message, "loose");
  check_error(changed([](auto&, auto& patch) { patch.set_x(INT32_MIN); }), ErrorCode::bad_message,
              "outside the world");
  check_error(holding({}), ErrorCode::bad_message, "stamp");
  check_error(changed([](auto& envelope, auto&) { envelope.set_version(2); }), ErrorCode::foreign_message,
              "version 2");
  must(b.core.update(0));
  CHECK(must(b.core.changed_posts()).empty());

  const std::string field_100_is_1 = "\xa0\x06\x01";
  for (const Message& message : a.sent) must(b.core.receive(sealed(opened(message), field_100_is_1)));
  must(b.core.update(0));
  CHECK(b.digest() == a.digest());
}

TEST_CASE("a peer of another world is refused, with the reason") {
  const auto heard_from = [](const Settings& settings) {
    Station other(settings);
    other.blast({0, 0}, 1);
    return Station().core.receive(other.sent.front());
  };
  check_error(heard_from({.terrain_name = "moon"}), ErrorCode::foreign_message, "terrain_name");
  check_error(heard_from({.grid = {0.05}}), ErrorCode::foreign_message, "grid");
  check_error(heard_from({.soils = {{"mud"}}}), ErrorCode::foreign_message, "soils");
  check_error(heard_from({.network = {.exercise = 9}}), ErrorCode::foreign_message, "exercise 9");

  Station early;
  Station b;
  early.time = 1e6;
  early.blast({0, 0}, 1);
  must(b.core.receive(early.sent.front()));
  must(b.core.update(0.1));
  CHECK(b.core.peers().at(0).refusal.find("network.max_clock_lead") != std::string::npos);
  CHECK(b.core.statistics().messages_refused == 1);
  CHECK(must(b.core.changed_posts()).empty());
}

TEST_CASE("a full inbox refuses messages until the next update") {
  Station a;
  Station b({.network = {.max_inbox = 1U << 20U}});
  a.blast({0, 0});
  Status status;
  for (int i = 0; i < 10'000 && status; ++i) status = b.core.receive(a.sent.front());
  check_error(status, ErrorCode::limit_exceeded, "network.max_inbox");
  must(b.core.update(0));
  must(b.core.receive(a.sent.front()));
}

TEST_CASE("small messages for many tiles fill the inbox by the memory that those will take") {
  Station a;
  Station b({.network = {.max_inbox = 4U << 20U}});
  a.blast({0, 0});
  const StampedPost post{{}, {.height = -1}, {1, 1}};
  CodeBuffer buffer;
  Stamp last;
  const std::span<const std::byte> code = encode_tile({&post, 1}, last, buffer);
  wire::Envelope envelope = opened(a.sent.front());
  envelope.mutable_posts()->clear_patches();
  wire::Patch& patch = *envelope.mutable_posts()->add_patches();
  patch.set_code(code.data(), code.size());
  Status status;
  for (int x = 0; x < 5000 && status; ++x) {
    patch.set_x(x);
    status = b.core.receive(sealed(envelope));
  }
  check_error(status, ErrorCode::limit_exceeded, "network.max_inbox");
  must(b.core.update(0));
  CHECK(b.core.statistics().ground_bytes > 2U << 20U);
  CHECK(b.core.statistics().ground_bytes < 6U << 20U);
  must(b.core.receive(sealed(envelope)));
}

}  // namespace
}  // namespace dtc::test
