#include <algorithm>
#include <cmath>
#include <set>

#include "adapters/sqlite/baked_tiles.hpp"
#include "adapters/sqlite/store_file.hpp"
#include "services/base/hash.hpp"

namespace dtc::sqlite {
namespace {

[[noreturn]] void refuse_size(double spacing) {
  const double square_km = std::pow(posts_across * spacing / 1000, 2) * max_baked_tiles;
  throw Failure{fail(ErrorCode::limit_exceeded, {"the area to bake is over the limit of ", max_baked_tiles,
                                                 " tiles, which at this spacing is ", square_km, " km2"})};
}

std::set<BakedTile> tiles_in(std::span<const Box2> areas, double spacing) {
  require(check_range("the spacing", spacing, 1e-6, 1e6));
  const double edge = max_post_index * spacing;
  const auto tile_at = [&](double place) {
    require(check_range("a coordinate of the area to bake", place, -edge, edge));
    return static_cast<std::int32_t>(std::floor(place / spacing / posts_across));
  };
  std::set<BakedTile> tiles;
  for (const Box2& area : areas) {
    const BakedTile low{tile_at(area.min.x), tile_at(area.min.y)};
    const BakedTile high{tile_at(area.max.x), tile_at(area.max.y)};
    if (area.min.x > area.max.x || area.min.y > area.max.y) {
      throw Failure{fail(ErrorCode::invalid_argument, {"the area to bake, from ", area.min, " to ", area.max,
                                                       ", must have its lower coordinates first"})};
    }
    if ((high.x - low.x + 1.0) * (high.y - low.y + 1.0) > max_baked_tiles) refuse_size(spacing);
    for (std::int32_t x = low.x; x <= high.x; ++x) {
      for (std::int32_t y = low.y; y <= high.y; ++y) tiles.insert({x, y});
    }
    if (tiles.size() > max_baked_tiles) refuse_size(spacing);
  }
  if (tiles.empty()) throw Failure{{ErrorCode::invalid_argument, "there is no area to bake"}};
  return tiles;
}

template <class Value>
Bytes sample(const auto& command, const Value& start, BakedTile tile, double spacing) {
  if (!command) return {};
  PerPost<Value> values;
  values.fill(start);
  require(command(places_of(tile, spacing), values));
  return encode(values);
}

}  // namespace

PerPost<Vec2> places_of(BakedTile tile, double spacing) {
  PerPost<Vec2> places;
  auto* place = places.begin();
  for (std::int32_t y = tile.y * posts_across; y < (tile.y + 1) * posts_across; ++y) {
    for (std::int32_t x = tile.x * posts_across; x < (tile.x + 1) * posts_across; ++x)
      *place++ = {x * spacing, y * spacing};
  }
  return places;
}

std::string identity_of(const Supply& supply) {
  Hasher hasher;
  hasher.number(supply.spacing).word(supply.usual.count);
  for (const Stratum& stratum : supply.usual.strata) hasher.word(stratum.soil).number(stratum.thickness);
  return supply.name + '\n' + std::to_string(hasher.value());
}

Bytes sample_tile(const Supply& supply, BakedTile tile, int layer) {
  return layer == layer_of<double> ? sample(supply.heights, no_height, tile, supply.spacing)
                                   : sample(supply.profiles, supply.usual, tile, supply.spacing);
}

Result<std::size_t> tiles_to_bake(std::span<const Box2> areas, double spacing) {
  return guarded_value([&] { return tiles_in(areas, spacing).size(); });
}

Result<Baked> bake(Store& store, const Supply& supply, std::span<const Box2> areas,
                   const BakeProgress& progress) {
  return guarded_value([&] {
    const std::set<BakedTile> tiles = tiles_in(areas, supply.spacing);
    Baked baked;
    file_of(store)->write([&](Database& database) {
      database.run("DELETE FROM baked");
      write_note(database, supply_note, identity_of(supply));
      for (const BakedTile tile : tiles) {
        for (const int layer : {layer_of<double>, layer_of<SoilProfile>}) {
          const Bytes data = sample_tile(supply, tile, layer);
          if (data.empty()) continue;
          database.run("INSERT INTO baked VALUES(?1, ?2, ?3, ?4, seal(?1, ?2, ?3, ?4))", tile.x, tile.y,
                       layer, data);
          baked.bytes += data.size();
        }
        ++baked.tiles;
        if (progress) progress(baked.tiles, tiles.size());
      }
    });
    return baked;
  });
}

}  // namespace dtc::sqlite
