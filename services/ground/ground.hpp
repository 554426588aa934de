#pragma once

#include <unordered_map>

#include "services/ground/base_surface.hpp"
#include "services/ground/column.hpp"
#include "services/ground/reserve.hpp"
#include "services/ground/snow_cover.hpp"
#include "services/ground/tiles.hpp"

namespace dtc {

/// The one terrain state. The driving thread writes posts, and publishes them once a frame; other threads
/// see only what was published. They hold the lock for a few hundred posts at a time, and run no command
/// then.
class Ground {
 public:
  /// The grid and the profile must be valid.
  Ground(const Grid& grid, SoilTable soils, const SoilProfile& usual, std::size_t reserved_memory = 0);

  const Grid& grid() const { return grid_; }
  const SoilTable& soils() const { return soils_; }
  BaseSurface& base() { return base_; }
  const BaseSurface& base() const { return base_; }
  const SnowCover& snow() const { return snow_; }
  /// For the driving thread. Tiles sample it with their base.
  void set_snow(SnowField field) {
    snow_.set(std::move(field));
    base_.renew();
  }

  // For the driving thread, and for its tasks while nothing writes.

  /// Null unless the tile is open: it may be packed.
  const Tile* find(TileIndex index) const;
  Tile* find(TileIndex index) { return const_cast<Tile*>(std::as_const(*this).find(index)); }
  /// In any form; null if there is none.
  TileHead* head(TileIndex index) const { return tiles_.find(index); }
  static constexpr int stages_to_find = 3;
  /// Starts to bring into the cache what is needed to find a tile, in so many stages.
  void warm(TileIndex index, int stage) const { tiles_.warm(index, stage); }
  /// Makes, unpacks or fetches the tile if need be, without its base. It stays open until `tidy`.
  Result<Tile*> open(TileIndex index) { return tiles_.open(index); }
  /// Packs it again at once, unless it is in use: for work that goes through many idle tiles.
  void close(Tile& tile) { tiles_.close(tile); }
  Pin pin(Tile& tile) { return {tiles_, tile}; }
  /// Appends a tile's posts that have a stamp, row by row, and leaves it as packed as it was.
  Status stamped_posts(TileIndex index, std::vector<StampedPost>& posts,
                       const PostMask& wanted = PostMask::all()) const;
  /// Their code; empty if there are none.
  Result<Tiles::Code> stamped_code(TileIndex index) const;
  /// Takes every post back to undisturbed and unstamped, as a change made elsewhere, which is never delayed.
  void clear();
  /// Whether the tile is open, with its base.
  bool ready(TileIndex index) const;
  /// The same; and if so, it stays open for `time` seconds at least.
  bool expect(TileIndex index, double time);
  /// Opens the tile, and samples its base, if need be. While the store fails it is pending, so that the work
  /// waits, and `tidy` gives the error.
  Status prepare(TileIndex index);
  /// The tiles of the posts, but for those within `prepared`.
  Status prepare(const PostBox& posts, const PostBox& prepared = {});
  /// Packs idle tiles and spills saved ones, a few at a time. `now` is in simulated seconds.
  Status tidy(double now, double pack_time, std::size_t memory_limit) {
    tiles_.tidy(now, pack_time, memory_limit);
    return store_failure_ ? Status{} : std::exchange(store_failure_, {});
  }
  TileCounts counts() const { return tiles_.counts(); }
  /// A pool for what grows with the area touched. It takes from the reserve first.
  std::pmr::memory_resource* memory() { return &memory_; }

  /// The tile must have its base.
  Column column(const Tile& tile, std::int32_t slot) const {
    return {tile.posts[slot], tile.profile(slot), soils_};
  }

  /// A change made here.
  void write(Tile& tile, std::int32_t slot, const Post& post) {
    if (merge(tile, slot, post)) tile.written_locally.set(slot);
  }
  /// A change made elsewhere. Returns whether the post differed.
  bool merge(Tile& tile, std::int32_t slot, const Post& post) {
    if (tile.posts[slot] == post) return false;
    if (!tile.listed && !shared_) list(tile);
    if (tile.snow) follow_ice(tile, slot, post);
    tile.written.set(slot);
    tile.posts[slot] = post;
    tile.saved = false;
    return true;
  }

  /// Lets several threads write, each to tiles of its own, unless a backup prevents that. They do not list
  /// those tiles: the caller must, after `stop_sharing`.
  bool start_sharing();
  void stop_sharing() { shared_ = false; }
  /// Has the next publication look at a tile, which may be listed already.
  void list(Tile& tile);

  /// The tiles that have changed since a moment, as they were then.
  using Backup = std::unordered_map<TileIndex, Result<Tiles::Code>, IndexHash>;
  /// Starts a backup, which the ground keeps up for as long as it lives. Nothing may be unpublished.
  std::shared_ptr<const Backup> start_backup();
  /// Writes the backup's posts as local changes; or none, if the store fails.
  Status restore(const Backup& backup);

  /// Shows other threads what was written, and says what that was. The list lasts until the next call.
  std::span<const TileChange> publish();

  /// While this is set, `publish` shows only what `show` was given.
  void delay_publication(bool delayed) { delayed_ = delayed; }
  /// Has the next publication show a value that the post once had.
  void show(Tile& tile, std::int32_t slot, const Post& post) { showings_.push_back({pin(tile), slot, post}); }

  /// No tile is spilled while there is none.
  using Fetch = Tiles::Fetch;
  void set_fetch(Fetch fetch) { tiles_.set_fetch(std::move(fetch)); }
  /// Whether the store holds the tile as it is now. Writing a post withdraws that.
  void mark_saved(TileIndex index, bool saved) {
    if (TileHead* head = tiles_.find(index)) tiles_.mark_saved(*head, saved);
  }

  // For any thread.

  /// Holds the lock while it lives, except to decode or fetch a tile.
  class Reader {
   public:
    explicit Reader(const Ground& ground) : tiles_(ground.tiles_), lock_(tiles_.lock()) {}
    Post operator()(PostIndex index) {
      if (!posts_ || tile_ != tile_of(index)) turn_to(tile_of(index));
      return (*posts_)[slot_of(index)];
    }
    /// What was read is of no use unless this is a success.
    const Status& status() const { return status_; }

   private:
    void turn_to(TileIndex tile);

    const Tiles& tiles_;
    Tiles::Lock lock_;
    TileIndex tile_;
    const TilePosts* posts_ = nullptr;
    Status status_;
  };

  Result<Post> published(PostIndex index) const;
  /// Calls `visit(part, posts)` under the lock, for each tile that has published changes in the box. It stops
  /// at one that the store does not give back.
  Status read(const PostBox& posts, const std::function<void(const PostBox&, const TilePosts&)>& visit) const;
  /// Calls `visit(part, peak)` for the same tiles, which it need not decode or fetch.
  void outline(const PostBox& posts, const std::function<void(const PostBox&, std::int32_t)>& visit) const;
  /// For each tile, the part of the box in which posts have changed; in order of place.
  std::vector<PostBox> changed_posts(const PostBox& posts = whole_world) const;

 private:
  struct Showing {
    Pin tile;
    std::int32_t slot;
    Post post;
  };

  /// Moves the base where the post is about to open or close a hole in the ice.
  static void follow_ice(Tile& tile, std::int32_t slot, const Post& post);
  void back_up(const TileHead& tile);
  void publish_showings();
  void publish_written();
  Status sample_base(TileIndex index);

  /// Calls `visit(part, tile, lock)` for each tile that has published changes in the box.
  void for_each_changed(const PostBox& posts, const auto& visit) const;

  Grid grid_;
  SoilTable soils_;
  BaseSurface base_;
  SnowCover snow_;

  Reserve memory_;
  Tiles tiles_{grid_, &memory_};
  std::pmr::vector<Tile*> written_{&memory_};
  std::pmr::vector<TileChange> changes_{&memory_};
  std::vector<TileChange> cleared_;  // Of packed tiles, for the next publication.
  std::vector<std::weak_ptr<Backup>> backups_;
  std::vector<SoilProfile> sampled_profiles_;
  std::vector<SnowLayer> sampled_snow_;
  bool shared_ = false;
  bool delayed_ = false;
  std::vector<Showing> showings_;
  Status store_failure_;
};

}  // namespace dtc
