#pragma once

#include <functional>
#include <mutex>

#include "services/base/index_map.hpp"
#include "services/base/shared.hpp"
#include "services/ground/tile.hpp"
#include "services/ground/tile_code.hpp"

namespace dtc {

struct TileCounts {
  std::size_t open = 0;
  std::size_t packed = 0;
  std::size_t spilled = 0;
  std::size_t bytes = 0;  ///< Of the open and the packed.
};

/// Where the tiles are. One is open while it is in use, packed once it is idle, and spilled to the store when
/// memory is short.
class Tiles {
 public:
  using Lock = std::unique_lock<std::mutex>;
  /// What `encode_tile` makes of a tile's posts that are changed or stamped; empty if there are none.
  using Code = std::vector<std::byte>;
  /// Gets a tile's code back from the store. Any thread may call it.
  using Fetch = std::function<Result<Code>(TileIndex)>;

  Tiles(const Grid& grid, std::pmr::memory_resource* memory)
      : grid_(grid), cell_tiles_(grid.cell_posts / tile_side), memory_(memory) {
    gathered_.reserve(tile_posts);
  }

  // For the driving thread.

  /// Other threads may call it under the lock.
  TileHead* find(TileIndex index) const;
  /// Starts to bring into the cache what `find` reads, in two stages, and in a third the head that it finds.
  void warm(TileIndex index, int stage) const;
  /// Makes, unpacks or fetches it. After a failure it is as it was.
  Result<Tile*> open(TileIndex index);
  /// Starts its idle time anew.
  void use(Tile& tile) {
    tile.used = now_;
    open_.splice(open_.end(), open_, tile.place);
  }
  double now() const { return now_; }
  std::pmr::list<Tile>& all_open() { return open_; }
  TileCounts counts() const;

  Result<Code> code(const TileHead& head) const;
  static std::vector<StampedPost> decode(TileIndex index, std::span<const std::byte> code);
  /// Appends those of the posts that have a stamp, row by row. The tile stays in its form.
  Status stamped_posts(const TileHead& head, const PostMask& wanted, std::vector<StampedPost>& posts) const;
  /// The code of all that have one.
  Result<Code> stamped_code(const TileHead& head) const;

  /// Packs or frees it now, unless it is in use. Returns whether it did.
  bool close(Tile& tile);
  void set_fetch(Fetch fetch);
  void mark_saved(TileHead& head, bool saved);
  /// Empties the packed and spilled tiles, each after a call of `last_look`.
  void clear_closed(const std::function<void(const TileHead&)>& last_look);
  /// Packs some of the tiles that have been idle for `pack_time`. Past the limit it spills, and packs sooner.
  void tidy(double now, double pack_time, std::size_t memory_limit);

  // For any thread.

  Lock lock() const { return Lock(mutex_); }
  /// The cells that exist in a box, in order.
  std::vector<CellIndex> cells_in(const PostBox& posts) const;
  /// They last while the lock is held, until the next call. It is released to decode or fetch a tile.
  /// One that is read `in_passing` goes to a smaller cache, so that a scan does not fill the large one.
  Result<const TilePosts*> published(TileIndex index, Lock& lock, bool in_passing = false) const;

 private:
  struct Packed : TileHead {
    std::pmr::vector<std::byte> code;  ///< Empty when it is spilled, too.
    std::uint64_t hash = 0;            ///< Of the code; zero for a tile without posts.
    std::pmr::list<Packed>::iterator place;
  };
  struct Cell {
    std::pmr::vector<TileHead*> tiles;  ///< Row by row, where they exist.
    std::int32_t count = 0;
  };
  struct Decoded {
    TileIndex index;
    std::uint64_t hash = 0;
    TilePosts posts{};
  };

  CellIndex cell_of(TileIndex index) const {
    return {floor_div(index.x, cell_tiles_), floor_div(index.y, cell_tiles_)};
  }
  std::int32_t place_in(CellIndex cell, TileIndex index) const {
    return (index.y - cell.y * cell_tiles_) * cell_tiles_ + index.x - cell.x * cell_tiles_;
  }
  /// Shows other threads a tile's new form, or with null that it is gone.
  void enter(TileIndex index, TileHead* head);
  std::pmr::list<Packed>& list_of(const Packed& packed);
  /// Frees the code, and files the tile as `form` says.
  void drop_code(Packed& packed, TileHead::Form form, std::uint64_t hash);
  /// Fails unless the store gives back the code that had that hash.
  Result<Code> fetch(TileIndex index, std::uint64_t hash) const;
  static std::span<const std::byte> encode(std::span<const StampedPost> posts, CodeBuffer& buffer);
  static Code encode(std::span<const StampedPost> posts);
  static void decode(TileIndex index, std::span<const std::byte> code, std::vector<StampedPost>& posts);
  static std::uint64_t hash_of(std::span<const std::byte> code);

  Grid grid_;
  std::int32_t cell_tiles_;
  std::pmr::memory_resource* memory_;

  // The least recently used come first.
  std::pmr::list<Tile> open_{memory_};
  std::pmr::list<Packed> saved_{memory_};
  std::pmr::list<Packed> unsaved_{memory_};
  std::pmr::list<Packed> spilled_{memory_};
  std::vector<StampedPost> gathered_;
  std::size_t code_bytes_ = 0;
  std::size_t opened_ = 0;  // Since the last `tidy`.
  double now_ = 0;
  Shared<Fetch> fetch_;
  bool can_fetch_ = false;

  mutable std::mutex mutex_;  // The driving thread takes it only to change what others read.
  IndexMap<CellIndex, Cell> cells_{memory_};
  mutable std::array<std::unique_ptr<Decoded>, 256> decoded_;
  mutable std::array<std::unique_ptr<Decoded>, 32> passing_;
};

/// Keeps a tile open, and at its address, while it lives. For the driving thread.
class Pin {
 public:
  Pin() = default;
  Pin(Tiles& tiles, Tile& tile) : tiles_(&tiles), tile_(&tile) { ++tile.pins; }
  Pin(const Pin& other) : tiles_(other.tiles_), tile_(other.tile_) {
    if (tile_) ++tile_->pins;
  }
  Pin(Pin&& other) noexcept : tiles_(other.tiles_), tile_(std::exchange(other.tile_, nullptr)) {}
  Pin& operator=(Pin other) noexcept {
    std::swap(tiles_, other.tiles_);
    std::swap(tile_, other.tile_);
    return *this;
  }
  ~Pin() {
    if (tile_ && --tile_->pins == 0) tiles_->use(*tile_);
  }

  Tile* get() const { return tile_; }
  Tile* operator->() const { return tile_; }

 private:
  Tiles* tiles_ = nullptr;
  Tile* tile_ = nullptr;
};

}  // namespace dtc
