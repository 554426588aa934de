#pragma once

#include <cstddef>
#include <cstdint>

namespace dtc::sqlite {

/// As in `EntryKey`.
inline constexpr std::int32_t posts_across = 16;
inline constexpr std::size_t posts_in_tile = std::size_t{posts_across} * posts_across;

}  // namespace dtc::sqlite
