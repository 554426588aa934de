#pragma once

#include <bit>

#include "services/modification/window.hpp"

namespace dtc {

/// What a modifier has itself done to the posts around it. Adding that back gives the ground as the modifier
/// found it, which is smooth where its own print is as coarse as the grid.
class Imprint {
 public:
  struct Mark {
    std::int32_t lowered = 0;  ///< Height units in all,
    std::int32_t pressed = 0;  ///< and of those, by compaction.
    float set = 0;  ///< m that the soil has yielded, unrounded, for a modifier that works post by post.
  };

  /// A mark lasts until the modifier has moved `reach` metres from where it last pressed there.
  Imprint(double reach, double spacing)
      : side_(std::bit_ceil(static_cast<std::uint32_t>(reach / spacing) + 2)),
        life_(static_cast<std::uint32_t>(reach / tick) + 1),
        now_(life_),
        entries_(std::size_t{side_} * side_) {}

  void travel(double distance) {
    fraction_ += std::min(distance / tick, static_cast<double>(life_));
    const auto ticks = static_cast<std::uint32_t>(fraction_);
    fraction_ -= ticks;
    now_ += ticks;
  }

  /// The marks of one row of posts, by their x.
  auto row(std::int32_t y) const {
    return [entries = &entries_[place({0, y})], first_tag = tag({0, y}), mask = side_ - 1,
            oldest = now_ - life_, life = life_](std::int32_t x) {
      const Entry& entry = entries[x & mask];
      return entry.tag == first_tag + x && entry.when - oldest - 1 < life ? entry.mark : Mark{};
    };
  }
  Mark operator[](PostIndex post) const { return row(post.y)(post.x); }

  /// The marks of a run of posts that goes east, or their first part.
  std::span<const std::byte> bytes_of(PostIndex first, std::size_t count) const {
    return std::as_bytes(
        std::span(&entries_[place(first)], std::min<std::size_t>(count, side_ - (first.x & (side_ - 1)))));
  }

  void set(PostIndex post, const Mark& mark) { entries_[place(post)] = {tag(post), now_, mark}; }

 private:
  static constexpr double tick = 1e-3;  // m. The count wraps round without harm.

  struct Entry {
    std::uint32_t tag = 0;
    std::uint32_t when = 0;
    Mark mark;
  };

  static std::uint32_t tag(PostIndex post) { return (static_cast<std::uint32_t>(post.y) << 16U) + post.x; }
  std::uint32_t place(PostIndex post) const {
    return (post.y & (side_ - 1)) * side_ + (post.x & (side_ - 1));
  }

  std::uint32_t side_;
  std::uint32_t life_;
  std::uint32_t now_;
  double fraction_ = 0;
  std::vector<Entry> entries_;
};

/// Lowers a post by up to `depth` height units more, of which `compaction_share` overall by pressing.
/// What is squeezed out goes to `spoil`. Hard strata stop it.
void press_post(Ground& ground, const Site& site, std::int32_t depth, double compaction_share,
                Imprint::Mark& mark, Spoil& spoil);

}  // namespace dtc
