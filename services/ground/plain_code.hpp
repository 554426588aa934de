#pragma once

// The second code of a tile, which guesses nothing: it takes half as many bytes again, and a quarter of the
// time. `decode_tile` reads either, and proto/patch.proto describes both.

#include "services/ground/tile_code.hpp"

namespace dtc {

/// As `encode_tile`. `stamps` is the list of those posts.
std::span<const std::byte> encode_plainly(std::span<const StampedPost> posts, const StampList& stamps,
                                          Stamp& last, CodeBuffer& buffer);

bool is_plain(std::span<const std::byte> code);
bool decode_plain(TileIndex tile, std::span<const std::byte> code, Stamp& last,
                  std::vector<StampedPost>& posts);

}  // namespace dtc
