// Notes that no sound client would send.

#include "dtc/local/notes.hpp"

#include "services/distribution/distribution.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

/// An authority, and a client that is no more than its distribution service.
struct Faulty {
  Faulty() {
    client.set(Send([this](std::span<const std::byte> message, const Address& /*address*/) {
      return server.receive(message);
    }));
    must(server.set_command(Log([this](Severity /*severity*/, std::string_view text) { warnings += text; })));
  }

  void deliver(std::vector<std::byte> note) {
    client.post_note(std::move(note));
    must(client.flush());
    for (int i = 0; i < 20; ++i) must(server.update(0.05));
  }
  void deliver(const ClientNote& note) { deliver(encode(note, client.note_size())); }
  bool warned(std::string_view words) const { return warnings.find(words) != std::string::npos; }

  Core server = must(create_core({.network = {.role = NetworkRole::authority}}));
  std::unique_ptr<Ground> ground = bare_ground();
  Distribution client{*ground, "unnamed", {.role = NetworkRole::client}};
  std::string warnings;
};

/// A cut of 1 m to the east, 50 mm deep.
ToolPath stroke(std::uint64_t number, double y, const Shape& shape = Blade{0.5, 0.3}) {
  return {number, shape, {{1, false, {0, y, -0.05}}, {500'000, false, {1, y, -0.05}}}};
}

TEST_CASE_FIXTURE(Faulty, "a note that makes no sense is a warning that names the cause, and moves no soil") {
  deliver(std::vector{std::byte{0xff}});
  CHECK(warned("does not parse"));
  deliver({1, stroke(1, 0, Blade{1000})});
  CHECK(warned("a blade's width"));
  deliver({1, stroke(2, 1e12)});
  CHECK(warned("beyond 1e11 m"));
  deliver({1, {}, 1, {Explosion{{}, no_height}}});
  CHECK(warned("tnt"));
  CHECK(must(server.changed_posts()).empty());
}

TEST_CASE_FIXTURE(Faulty, "an authority moves no more than 16 tools for a client") {
  for (int i = 0; i < 16; ++i) client.post_note(encode({1, stroke(i, 2 * i)}, client.note_size()));
  deliver({1, stroke(16, 32)});
  CHECK(must(server.height({0.5, 30})) == near(-0.05, 1e-3));
  CHECK(must(server.height({0.5, 32})) == 0);
  CHECK(warned("at most 16"));
}

TEST_CASE_FIXTURE(Faulty, "a note that comes again after its tool has gone cuts nothing") {
  ToolPath path = stroke(1, 0);
  deliver({1, path});
  REQUIRE(must(server.height({0.5, 0})) == near(-0.05, 1e-3));
  must(server.update(10));
  must(server.reset({{-5, -5}, {5, 5}}));
  deliver({1, path});
  CHECK(must(server.height({0.5, 0})) == 0);
}

}  // namespace
}  // namespace dtc::test
