#include <algorithm>
#include <cmath>

#include "adapters/sqlite/baked_tiles.hpp"
#include "adapters/sqlite/store_file.hpp"

namespace dtc::sqlite {
namespace {

/// Serves one layer. A core asks for a tile's posts in one call, in order. Its other questions are about a
/// few places, mostly between posts, and go to the terrain itself.
template <class Value, class Fallback>
struct Server {
  std::shared_ptr<StoreFile> file;
  std::string identity;
  double spacing;
  Fallback fallback;

  Status operator()(std::span<const Vec2> at, std::span<Value> values) const {
    const std::optional<BakedTile> tile = tile_of(at);
    if (!tile) return fallback(at, values);
    const Result<bool> served = guarded_value([&] { return serve(*tile, values); });
    if (!served) return served.status();
    return *served ? Status() : fallback(at, values);
  }

  std::optional<BakedTile> tile_of(std::span<const Vec2> at) const {
    const double edge = max_post_index * spacing;
    if (at.size() != posts_in_tile || !(std::abs(at[0].x) <= edge && std::abs(at[0].y) <= edge)) return {};
    const BakedTile tile{static_cast<std::int32_t>(std::lround(at[0].x / spacing / posts_across)),
                         static_cast<std::int32_t>(std::lround(at[0].y / spacing / posts_across))};
    return std::ranges::equal(at, places_of(tile, spacing)) ? std::optional(tile) : std::nullopt;
  }

  bool serve(BakedTile tile, std::span<Value> values) const {
    return file->read([&](Database& database) {
      Rows rows = database.query(
          "SELECT data FROM baked WHERE x = ? AND y = ? AND layer = ? AND sound(seal, x, y, layer, data) "
          "AND (SELECT text FROM notes WHERE name = ?) = ?",  // It may have been baked anew since.
          tile.x, tile.y, layer_of<Value>, supply_note, std::string_view(identity));
      if (!rows.next()) return false;
      if (!decode(rows.blob(0), values.template first<posts_in_tile>()))
        database.damaged("a baked tile makes no sense");
      return true;
    });
  }
};

/// Whether a few tiles, spread over what was baked, are still what the supply gives.
bool agrees(StoreFile& file, const Supply& supply) {
  constexpr std::int64_t samples = 8;
  struct Row {
    BakedTile tile;
    int layer = 0;
    Bytes data;
  };
  std::vector<Row> chosen;
  file.read([&](Database& database) {
    const std::int64_t last = database.integer("SELECT max(rowid) FROM baked");
    for (std::int64_t i = 0; i < samples; ++i) {
      Rows rows =
          database.query("SELECT x, y, layer, data FROM baked WHERE rowid > ? LIMIT 2", last * i / samples);
      while (rows.next()) {
        chosen.push_back(
            {{static_cast<std::int32_t>(rows.integer(0)), static_cast<std::int32_t>(rows.integer(1))},
             static_cast<int>(rows.integer(2)),
             rows.bytes(3)});
      }
    }
  });
  return std::ranges::all_of(chosen, [&](const Row& row) {
    const Result<Bytes> now = guarded_value([&] { return sample_tile(supply, row.tile, row.layer); });
    // A supply that cannot answer yet gives no evidence.
    return !now || now->empty() || *now == row.data;
  });
}

}  // namespace

Result<Supply> with_baked(const Store& store, Supply supply) {
  return guarded_value([&] {
    const std::shared_ptr<StoreFile> file = file_of(store);
    const std::string identity =
        file->read([](Database& database) { return read_note(database, supply_note); });
    if (identity.empty()) return supply;
    if (identity != identity_of(supply) || !agrees(*file, supply))
      throw Failure{fault(file->path(), "it was baked from another terrain, grid or soils; bake it again")};
    const auto serve = [&]<class Value, class Own>(Value /*kind*/, Own& command) {
      if (!command) return;
      const Own served(Server<Value, Own>{file, identity, supply.spacing, command});
      command = command.has_standard_axes() ? served.in_standard_axes() : served;
    };
    serve(double{}, supply.heights);
    serve(SoilProfile{}, supply.profiles);
    return supply;
  });
}

}  // namespace dtc::sqlite
