#pragma once

#include <array>
#include <vector>

#include "services/ground/lattice.hpp"

namespace dtc {

/// When a post was written, and by whom. The greater stamp wins.
struct Stamp {
  std::uint64_t time = 0;  ///< Microseconds on a hybrid logical clock.
  std::uint64_t writer = 0;
  friend auto operator<=>(const Stamp&, const Stamp&) = default;
};

/// The stamps of a tile's posts: a small table, and an index per post.
class TileStamps {
 public:
  const Stamp& operator[](std::int32_t slot) const { return table_[index_[slot]]; }
  void set(std::int32_t slot, const Stamp& stamp);

 private:
  void drop_unused();

  std::vector<Stamp> table_{Stamp{}};
  std::array<std::uint16_t, tile_posts> index_{};
};

}  // namespace dtc
