#pragma once

// The values of a churned tile, field by field and row by row, with no branch that depends on a value.
// proto/patch.proto describes the code.

#include "services/ground/bits.hpp"
#include "services/ground/stamps.hpp"

namespace dtc {

/// `stamps` is the list of those posts.
void write_planes(BitWriter& out, std::span<const StampedPost> posts, const StampList& stamps);

/// Appends the posts, of which there is one at least, or returns false.
bool read_planes(BitReader& in, TileIndex tile, const StampList& stamps, std::vector<StampedPost>& posts);

}  // namespace dtc
