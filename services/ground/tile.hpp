#pragma once

#include <array>
#include <bit>
#include <list>
#include <memory>
#include <memory_resource>
#include <vector>

#include <dtc/ground.hpp>
#include "services/ground/snow_column.hpp"
#include "services/ground/stamps.hpp"

namespace dtc {

/// A set of a tile's posts.
class PostMask {
 public:
  static PostMask all() {
    PostMask mask;
    mask.words_.fill(~std::uint64_t{0});
    return mask;
  }

  void set(std::int32_t slot) { words_[slot >> 6] |= std::uint64_t{1} << (slot & 63); }
  void reset(std::int32_t slot) { words_[slot >> 6] &= ~(std::uint64_t{1} << (slot & 63)); }
  bool test(std::int32_t slot) const { return ((words_[slot >> 6] >> (slot & 63)) & 1U) != 0; }
  bool any() const { return (words_[0] | words_[1] | words_[2] | words_[3]) != 0; }

  PostMask& operator|=(const PostMask& other) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
    return *this;
  }

  /// Calls `visit(slot)` in ascending order.
  void for_each(auto&& visit) const {
    for (std::int32_t i = 0; i < 4; ++i) {
      for (std::uint64_t bits = words_[i]; bits != 0; bits &= bits - 1)
        visit(i * 64 + std::countr_zero(bits));
    }
  }

  /// Calls `visit(slot, count)` for each row that has posts, from its first to its last.
  void for_each_row(auto&& visit) const {
    for (std::int32_t y = 0; y < tile_side; ++y) {
      const auto row = static_cast<std::uint16_t>(words_[y / 4] >> (y % 4 * 16));
      if (row != 0)
        visit(y * tile_side + std::countr_zero(row),
              static_cast<std::size_t>(std::bit_width(row) - std::countr_zero(row)));
    }
  }

  PostBox bounds(TileIndex tile) const {
    std::uint32_t rows = 0;
    std::uint32_t columns = 0;
    for (std::uint32_t y = 0; y < tile_side; ++y) {
      const auto row = static_cast<std::uint32_t>(words_[y >> 2U] >> (y % 4 * 16)) & 0xffffU;
      rows |= (row != 0 ? 1U : 0U) << y;
      columns |= row;
    }
    if (rows == 0) return {};
    return {post_of(tile, std::countr_zero(rows) * tile_side + std::countr_zero(columns)),
            post_of(tile, (31 - std::countl_zero(rows)) * tile_side + 31 - std::countl_zero(columns))};
  }

 private:
  std::array<std::uint64_t, 4> words_{};
};

using TilePosts = std::array<Post, tile_posts>;

/// What is known of a tile in any form. Other threads read all but the flags, under the ground's lock.
struct TileHead {
  enum class Form : std::uint8_t { open, packed, spilled };

  TileIndex index;
  PostBox changed;        ///< Holds every post that was ever published.
  std::int32_t peak = 0;  ///< No published post ever had a higher `peak_of`.
  Form form = Form::open;
  bool saved = false;     ///< The store holds it as it is.
  bool storable = false;  ///< Of a packed tile: it has posts, and all of them have a stamp.
  // The replica's.
  bool awaits_saving = false;
  PostMask unstamped;  ///< Local changes that have been published.
};

/// The undisturbed snow and ice of a tile.
struct TileSnow {
  std::array<Fall, tile_posts> falls;
  std::uint32_t turnover = 0;
  bool always_crawl = false;
};

/// Sixteen posts square, open. Only the driving thread uses it, but for `published` and its head.
struct Tile : TileHead {
  Tile(const TileHead& head, std::pmr::memory_resource* memory)
      : TileHead(head), profiles(memory), code(memory) {}

  // What a frame reads of every tile in use comes first, in few lines of the cache.

  // Whether and when it may be packed. Times are simulated seconds.
  std::uint32_t pins = 0;
  bool ever_written = false;
  bool ever_delayed = false;
  double used = 0;
  double expected_until = 0;
  std::pmr::list<Tile>::iterator place;

  // Written since the last publication.
  PostMask written;
  PostMask written_locally;
  bool listed = false;        ///< Among the ground's written tiles.
  std::uint32_t unshown = 0;  ///< Posts that wait to be shown, when publication is delayed.

  // The undisturbed ground, sampled when a modifier first comes near.
  std::uint32_t base_version = 0;  ///< Of the supply commands that it came from; zero until then.
  std::unique_ptr<TileSnow> snow;  ///< None in summer.
  Condition condition;
  std::pmr::vector<SoilProfile> profiles;

  std::unique_ptr<TileStamps> stamps;  ///< None until a post is stamped.
  std::pmr::vector<std::byte> code;    ///< From which it was opened, until a post or a stamp changes.

  std::array<std::uint8_t, tile_posts> profile_index{};
  std::array<double, tile_posts> base{};  ///< m; NaN in a void. Ice, or the bed under a hole in it, counts.
  TilePosts posts{};
  TilePosts published{};  ///< What other threads see, under the ground's lock.

  Stamp stamp(std::int32_t slot) const { return stamps ? (*stamps)[slot] : Stamp{}; }
  void set_stamp(std::int32_t slot, const Stamp& stamp) {
    if (!stamps) stamps = std::make_unique<TileStamps>();
    stamps->set(slot, stamp);
    code.clear();
  }
  const SoilProfile& profile(std::int32_t slot) const { return profiles[profile_index[slot]]; }
  double surface(std::int32_t slot) const { return base[slot] + posts[slot].height * height_unit; }
  /// Only if it has `snow`.
  SnowColumn snow_column(std::int32_t slot) const { return {posts[slot], snow->falls[slot], snow->turnover}; }
};

/// Starts to bring all of a tile but its posts into the cache.
void warm_head(const Tile& tile);

/// What one publication changed in one tile.
struct TileChange {
  Tile* tile = nullptr;    ///< Null for a packed tile that was cleared, of which no post is `local`.
  PostBox box;             ///< What other threads now see anew. It may be empty when publication is delayed.
  PostMask local;          ///< The posts that this core changed, as against those that it was sent.
  std::int32_t moved = 0;  ///< The furthest that a height moved, of soil and snow together.
  std::int32_t peak = 0;   ///< The tile's, where the box is not empty.
};

}  // namespace dtc
