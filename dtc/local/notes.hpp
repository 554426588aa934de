#pragma once

// What an authority and its clients tell each other, to bytes and back. proto/notes.proto explains the
// fields.

#include <dtc/earthwork.hpp>
#include <dtc/explosion.hpp>
#include <dtc/shape.hpp>

#include "dtc/local/tool_path.hpp"
#include "services/modification/haul.hpp"

namespace dtc {

/// Blades and buckets that one client may have at a time.
inline constexpr std::size_t max_client_tools = 16;

using Order = std::variant<Explosion, Earthwork>;

struct ToolPath {
  std::uint64_t number = 0;
  Shape shape;  ///< A blade or a bucket.
  std::vector<PathPoint> points;
  bool removed = false;
};

struct ClientNote {
  std::uint64_t run = 0;
  std::optional<ToolPath> tool;
  std::uint64_t first_order = 0;
  std::vector<Order> orders;
};

struct ToolReceipt {
  std::uint64_t number = 0;
  std::uint64_t time = 0;
  bool removed = false;
  Haul haul;
};

struct AuthorityNote {
  std::uint64_t run = 0;
  std::uint64_t orders_taken = 0;
  std::optional<ToolReceipt> tool;
};

/// Leaves out the oldest points and the newest orders, as far as it must to fit in `limit` bytes.
std::vector<std::byte> encode(const ClientNote& note, std::size_t limit);
std::vector<std::byte> encode(const AuthorityNote& note);

/// These check poses and hauls. Shapes and orders are for the modification service to check.
Result<ClientNote> decode_client_note(std::span<const std::byte> bytes);
Result<AuthorityNote> decode_authority_note(std::span<const std::byte> bytes, std::size_t soil_count);

}  // namespace dtc
