#pragma once

#include <span>
#include <vector>

#include "services/ground/lattice.hpp"

namespace dtc {

/// Divides modifiers into teams, of which no two share a tile. Teams may then write in any order, or at once,
/// and leave the same ground as if all modifiers had written in turn.
class Teams {
 public:
  /// Takes the posts that each modifier may write. A team has about `size` members, unless more share tiles.
  void form(std::span<const PostBox> reaches, std::size_t size);

  std::size_t count() const { return starts_.size() - 1; }
  /// Those that share a tile are in their first order.
  std::span<const std::uint32_t> members(std::size_t team) const {
    return std::span(members_).subspan(starts_[team], starts_[team + 1] - starts_[team]);
  }

 private:
  static constexpr std::uint32_t nobody = UINT32_MAX;
  struct Claim {
    TileIndex tile;
    std::uint32_t modifier = nobody;
  };

  /// The first of the modifiers that are linked to this one.
  std::uint32_t leader_of(std::uint32_t modifier);
  void link(std::span<const PostBox> reaches);

  std::vector<Claim> claims_;  // A hash table.
  std::vector<std::uint32_t> leaders_;
  std::vector<std::uint32_t> places_;
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> starts_{0};
};

}  // namespace dtc
