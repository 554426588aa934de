#pragma once

// Messages to bytes and back. Only this and patches.cpp know the schema.

#include "services/distribution/message.hpp"

namespace dtc {

/// The most bytes that the envelope's own fields take, and that a node takes in it.
inline constexpr std::size_t envelope_size = 80;
inline constexpr std::size_t node_size = 25;

/// Writes a message with the first of these posts in place of its own, and returns how many fitted in `limit`
/// bytes: one at least. Posts of one tile must follow each other, row by row.
std::size_t encode(const Message& message, std::span<const StampedPost> posts, std::size_t limit,
                   std::vector<std::byte>& bytes);

/// Writes a message of no sender with one tile, whose posts are in their code already.
std::vector<std::byte> wrap_code(const Message& message, TileIndex tile, std::span<const std::byte> code);
/// That code again, unread; none unless the message is sound, and holds that tile alone.
std::optional<std::vector<std::byte>> unwrap_code(std::span<const std::byte> bytes, TileIndex tile);

/// One of another version comes back with a refusal, and no more than its sender and heartbeat.
Result<Message> decode(std::span<const std::byte> bytes);

/// Why a message of their world cannot be used in ours; empty if it can.
std::string difference(const World& ours, const World& theirs);

Status check_soils(std::span<const StampedPost> posts, std::size_t soil_count);

}  // namespace dtc
