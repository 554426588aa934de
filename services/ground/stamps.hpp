#pragma once

#include <array>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "services/ground/lattice.hpp"
#include "services/ground/post.hpp"

namespace dtc {

/// When a post was written, and by whom. The greater stamp wins.
struct Stamp {
  std::uint64_t time = 0;  ///< Microseconds on a hybrid logical clock.
  std::uint64_t writer = 0;
  friend auto operator<=>(const Stamp&, const Stamp&) = default;
};

struct StampedPost {
  PostIndex index;
  Post post;
  Stamp stamp;
  friend bool operator==(const StampedPost&, const StampedPost&) = default;
};

/// Whether a post wins over another at its place. Equal stamps come with unequal values only if a writer's
/// number is used twice; the values then decide, so that all cores still agree.
inline bool supersedes(const StampedPost& one, const StampedPost& other) {
  const auto rank = [](const StampedPost& each) {
    return std::tuple(each.stamp.time, each.stamp.writer, each.post.height, each.post.loose,
                      each.post.compaction, each.post.material, snow_word(each.post));
  };
  return rank(one) > rank(other);
}

/// The different stamps of some posts of one tile, in the order in which they first appear.
struct StampList {
  StampList() = default;
  explicit StampList(std::span<const StampedPost> posts);

  Stamp operator[](std::size_t i) const { return {times[i], writers[i]}; }

  std::uint32_t size = 0;
  // These are not cleared, since a list is made for every patch.
  std::array<std::uint64_t, tile_posts> times;
  std::array<std::uint64_t, tile_posts> writers;
  std::array<std::uint32_t, tile_posts> places;  ///< Of each post's stamp.
};

/// The stamps of a tile's posts: a small table, and an index per post.
class TileStamps {
 public:
  TileStamps() = default;
  explicit TileStamps(std::span<const StampedPost> posts);

  const Stamp& operator[](std::int32_t slot) const { return table_[index_[slot]]; }
  void set(std::int32_t slot, const Stamp& stamp) {
    if (table_.back() != stamp) add(stamp);
    index_[slot] = static_cast<std::uint16_t>(table_.size() - 1);
  }

  /// What each post added to the tile's digest when it was last stamped, once the replica has needed that.
  std::optional<std::array<std::uint64_t, tile_posts>>& digests() { return digests_; }

  /// These start to bring into the cache what finds the table, the table, and the stamps of some posts.
  void warm_head() const;
  void warm_table() const;
  void warm_posts(std::int32_t slot, std::size_t count) const;

 private:
  void add(const Stamp& stamp);
  void drop_unused();

  std::optional<std::array<std::uint64_t, tile_posts>> digests_;
  std::vector<Stamp> table_{Stamp{}};
  std::array<std::uint16_t, tile_posts> index_{};
};

}  // namespace dtc
