#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include <dtc/ground.hpp>
#include <dtc/sqlite/store.hpp>

namespace dtc::sqlite {

/// Of 16 by 16 posts: 0.64 km2 at the default spacing.
inline constexpr std::size_t max_baked_tiles = 250'000;

/// The undisturbed ground, as a host gives it to a core.
struct Supply {
  std::string name;         ///< Must change whenever the commands' answers do.
  double spacing = 0.1;     ///< m between posts. Baking helps a host whose own unit is the metre.
  SupplyHeights heights;    ///< If it is empty, no heights are baked.
  SupplyProfiles profiles;  ///< Likewise.
  SoilProfile usual;        ///< What the profiles start as: `Settings::strata`.
};

struct Baked {
  std::size_t tiles = 0;
  std::uint64_t bytes = 0;
};

/// Hears how many tiles are done, of how many. It may not write to the store.
using BakeProgress = std::function<void(std::size_t, std::size_t)>;

/// How many tiles touch the areas. Fails at once past the limit.
Result<std::size_t> tiles_to_bake(std::span<const Box2> areas, double spacing);

/// Samples the tiles that touch the areas, in place of any baked before. After an error the store is as it
/// was.
Result<Baked> bake(Store& store, const Supply& supply, std::span<const Box2> areas,
                   const BakeProgress& progress = {});

/// The same supply, with commands that read baked tiles from the store and ask the given ones for the rest.
/// They are as safe on any thread as those are. Fails if the store was baked from another supply.
Result<Supply> with_baked(const Store& store, Supply supply);

}  // namespace dtc::sqlite
