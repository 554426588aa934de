#pragma once

// A tile's heights or profiles as bytes, bit for bit.

#include <array>

#include <dtc/soil.hpp>

#include "adapters/sqlite/database.hpp"
#include "adapters/sqlite/tiles.hpp"

namespace dtc::sqlite {

/// Row by row from the south-west.
template <class Value>
using PerPost = std::array<Value, posts_in_tile>;

Bytes encode(const PerPost<double>& heights);
Bytes encode(const PerPost<SoilProfile>& profiles);

/// False if the bytes make no sense.
bool decode(std::span<const std::byte> bytes, std::span<double, posts_in_tile> heights);
bool decode(std::span<const std::byte> bytes, std::span<SoilProfile, posts_in_tile> profiles);

}  // namespace dtc::sqlite
