#include "services/modification/teams.hpp"

#include <bit>
#include <numeric>
#include <utility>

#include "services/base/hash.hpp"

namespace dtc {

std::uint32_t Teams::leader_of(std::uint32_t modifier) {
  while (leaders_[modifier] != modifier) modifier = leaders_[modifier] = leaders_[leaders_[modifier]];
  return modifier;
}

void Teams::link(std::span<const PostBox> reaches) {
  std::size_t tiles = 0;
  for (const PostBox& reach : reaches) for_each_tile(reach, [&](TileIndex /*tile*/) { ++tiles; });
  claims_.assign(std::bit_ceil(tiles + tiles / 4 + 1), {});
  const std::size_t mask = claims_.size() - 1;
  leaders_.resize(reaches.size());
  std::iota(leaders_.begin(), leaders_.end(), 0U);
  for (std::uint32_t modifier = 0; modifier < reaches.size(); ++modifier) {
    for_each_tile(reaches[modifier], [&](TileIndex tile) {
      std::size_t at = IndexHash()(tile) & mask;
      while (claims_[at].modifier != nobody && claims_[at].tile != tile) at = (at + 1) & mask;
      if (claims_[at].modifier == nobody) claims_[at] = {tile, modifier};
      const auto [first, second] = std::minmax({leader_of(claims_[at].modifier), leader_of(modifier)});
      leaders_[second] = first;
    });
  }
}

void Teams::form(std::span<const PostBox> reaches, std::size_t size) {
  const auto count = static_cast<std::uint32_t>(reaches.size());
  members_.resize(count);
  starts_.assign(1, 0);
  if (count <= size) {
    std::iota(members_.begin(), members_.end(), 0U);
    return starts_.push_back(count);
  }
  link(reaches);
  // A counting sort by leader.
  places_.assign(count, 0);
  for (std::uint32_t modifier = 0; modifier < count; ++modifier) ++places_[leader_of(modifier)];
  std::uint32_t end = 0;
  for (std::uint32_t& place : places_) {
    const std::uint32_t followers = std::exchange(place, end);
    end += followers;
    if (end > starts_.back() && (end - starts_.back() >= size || end == count)) starts_.push_back(end);
  }
  for (std::uint32_t modifier = 0; modifier < count; ++modifier)
    members_[places_[leader_of(modifier)]++] = modifier;
}

}  // namespace dtc
