#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "services/base/hash.hpp"
#include "services/ground/base_surface.hpp"
#include "services/ground/column.hpp"
#include "services/ground/tile.hpp"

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

  // For the driving thread, and for its tasks while nothing writes.

  const Tile* find(TileIndex index) const;
  Tile* find(TileIndex index) { return const_cast<Tile*>(std::as_const(*this).find(index)); }
  /// Makes the tile if need be, without its base.
  Tile& touch(TileIndex index);
  /// The same for a tile that may have to come back from the store. It stays in memory until `tidy`.
  Result<Tile*> open(TileIndex index) { return &touch(index); }
  /// Appends a tile's posts that have a stamp, row by row, and leaves it as packed as it was.
  Status stamped_posts(TileIndex index, std::vector<StampedPost>& posts) const;
  /// Takes every post back to undisturbed and unstamped, as a change made elsewhere, which is never delayed.
  void clear();
  /// Whether the tile exists, with its base.
  bool ready(TileIndex index) const;
  /// Makes the tile, and samples its base, if need be.
  Status prepare(TileIndex index);
  Status prepare(const PostBox& posts);
  std::size_t tile_count() const { return tiles_.size(); }
  /// A pool for what grows with the area touched. It takes from the reserve first.
  std::pmr::memory_resource* memory() { return &pool_; }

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
    if (!tile.written.any()) begin_writing(tile);
    tile.written.set(slot);
    tile.posts[slot] = post;
    return true;
  }

  /// The tiles that have changed since a moment, as they were then.
  using Backup = std::unordered_map<TileIndex, std::array<Post, tile_posts>, IndexHash>;
  /// Starts a backup, which the ground keeps up for as long as it lives. Nothing may be unpublished.
  std::shared_ptr<const Backup> start_backup();
  /// Writes the backup's posts as local changes.
  void restore(const Backup& backup);

  /// Shows other threads what was written, and says what that was. The list lasts until the next call.
  std::span<const TileChange> publish();

  /// While this is set, `publish` shows only what `show` was given.
  void delay_publication(bool delayed) { delayed_ = delayed; }
  /// Has the next publication show a value that the post once had.
  void show(Tile& tile, std::int32_t slot, const Post& post) { showings_.push_back({&tile, slot, post}); }

  /// Gets a tile's stamped posts back from the store. Any thread may call it.
  using Fetch = std::function<Status(TileIndex, std::vector<StampedPost>&)>;
  void set_fetch(Fetch fetch) { fetch_ = std::move(fetch); }
  /// Whether the store holds the tile as it is now. Writing a post withdraws that.
  void mark_saved(TileIndex /*index*/, bool /*saved*/) {}

  // For any thread.

  /// Holds the lock while it lives.
  class Reader {
   public:
    explicit Reader(const Ground& ground) : ground_(ground), lock_(ground.mutex_) {}
    const Post& operator()(PostIndex index) {
      static constexpr Post undisturbed;
      if (!last_ || last_->index != tile_of(index)) last_ = ground_.find(tile_of(index));
      return last_ ? last_->published[slot_of(index)] : undisturbed;
    }

   private:
    const Ground& ground_;
    std::scoped_lock<std::mutex> lock_;
    const Tile* last_ = nullptr;
  };

  /// Calls `visit(part, tile)` under the lock, for each tile that has published changes in the box.
  void read(const PostBox& posts, const std::function<void(const PostBox&, const Tile&)>& visit) const;
  /// For each tile, the part of the box in which posts have changed; in order of place.
  std::vector<PostBox> changed_posts(const PostBox& posts = whole_world) const;

 private:
  /// Its tiles row by row, where they exist.
  using Cell = std::pmr::vector<Tile*>;

  struct Showing {
    Tile* tile;
    std::int32_t slot;
    Post post;
  };

  void begin_writing(Tile& tile);
  void publish_showings();
  Status sample_base(TileIndex index);

  /// The cells that exist in a box.
  std::vector<CellIndex> cells_in(const PostBox& posts) const;

  Grid grid_;
  std::int32_t cell_tiles_;
  SoilTable soils_;
  BaseSurface base_;

  std::vector<std::byte> reserve_;
  std::pmr::monotonic_buffer_resource upstream_;
  std::pmr::unsynchronized_pool_resource pool_;

  mutable std::mutex mutex_;  // The driving thread takes it only to change what others read.
  std::pmr::list<Tile> tiles_{&pool_};
  std::pmr::unordered_map<CellIndex, Cell, IndexHash> cells_{&pool_};
  std::pmr::vector<Tile*> written_{&pool_};
  std::pmr::vector<TileChange> changes_{&pool_};
  std::vector<std::weak_ptr<Backup>> backups_;
  std::vector<SoilProfile> sampled_profiles_;
  bool delayed_ = false;
  std::vector<Showing> showings_;
  Fetch fetch_;
};

}  // namespace dtc
