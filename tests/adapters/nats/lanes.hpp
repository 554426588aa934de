#pragma once

#include "tests/adapters/nats/node.hpp"
#include "tests/adapters/nats/server.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {

/// The ground that a core alone makes of these lanes, each from x = 1.
inline std::string digest_of_lanes(std::initializer_list<double> lanes, double east) {
  Node alone;
  for (const double lane : lanes) alone.drive(1, east, lane);
  REQUIRE(alone.change({2, *lanes.begin()}) < -0.02);
  return alone.digest();
}

/// Keeps a core's messages from the others, so that only the bucket carries its ground.
inline void mute(Node& node) {
  must(node.core.set_command(Send([](std::span<const std::byte>, const Address&) {})));
}

inline bool reaches(Node& node, const std::string& digest, Node* other = nullptr) {
  return eventually([&] {
    node.frame();
    if (other) other->frame();
    return node.digest() == digest;
  });
}

}  // namespace dtc::test
