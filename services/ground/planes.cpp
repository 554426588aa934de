#include "services/ground/planes.hpp"

namespace dtc {
namespace {

enum Field : std::uint8_t { stamp, height, loose, compaction, soil, snow, snow_time, field_count };

constexpr std::uint32_t width_bits = 6;

/// A row of zeros, and then the tile's.
using Plane = std::array<std::uint32_t, tile_side + tile_posts>;

void write_plane(BitWriter& out, const Plane& plane) {
  BitWriter own = out;  // A local copy stays in registers.
  for (std::int32_t first = 0; first < tile_posts; first += tile_side) {
    std::array<std::uint32_t, tile_side> steps;
    std::uint32_t all = 0;
    for (std::int32_t x = 0; x < tile_side; ++x) {
      steps[x] = folded(plane[first + tile_side + x] - plane[first + x]);
      all |= steps[x];
    }
    const std::uint32_t width = width_of(all);
    own.put(width, width_bits);
    if (width > 28) {
      for (const std::uint32_t step : steps) own.put(step, width);
    } else if (width > 0) {
      for (std::int32_t x = 0; x < tile_side; x += 2)
        own.put(steps[x] | std::uint64_t{steps[x + 1]} << width, 2 * width);
    }
  }
  out = own;
}

bool read_plane(BitReader& in, Plane& plane) {
  std::fill_n(plane.begin(), tile_side, 0);
  for (std::int32_t first = 0; first < tile_posts; first += tile_side) {
    const std::uint32_t width = in.get(width_bits);
    if (width > 32) return false;
    std::array<std::uint32_t, tile_side> steps{};
    if (width > 0) in.get(width, steps);
    for (std::int32_t x = 0; x < tile_side; ++x)
      plane[first + tile_side + x] = plane[first + x] + unfolded(steps[x]);
  }
  return true;
}

}  // namespace

void write_planes(BitWriter& out, std::span<const StampedPost> posts, const StampList& stamps) {
  std::array<Plane, field_count> planes{};
  for (std::size_t i = 0; i < posts.size(); ++i) {
    const Post& post = posts[i].post;
    const std::int32_t at = tile_side + slot_of(posts[i].index);
    planes[stamp][at] = stamps.places[i] + 1;
    planes[height][at] = post.height;
    planes[loose][at] = post.loose;
    planes[compaction][at] = post.compaction;
    planes[soil][at] = post.material;
    planes[snow][at] = static_cast<std::uint32_t>(snow_word(post));
    planes[snow_time][at] = post.snow_time;
  }
  for (const Plane& plane : planes) write_plane(out, plane);
}

bool read_planes(BitReader& in, TileIndex tile, const StampList& stamps, std::vector<StampedPost>& posts) {
  std::array<Plane, field_count> planes;
  if (!std::ranges::all_of(planes, [&](Plane& plane) { return read_plane(in, plane); })) return false;
  const std::size_t first = posts.size();
  for (std::int32_t slot = 0; slot < tile_posts; ++slot) {
    const auto value = [&](Field field) { return planes[field][tile_side + slot]; };
    const auto whole = [&](Field field) { return static_cast<std::int32_t>(value(field)); };
    if (value(stamp) > stamps.size) return false;
    if (value(stamp) == 0) continue;
    StampedPost& added = posts.emplace_back();
    added.index = post_of(tile, slot);
    added.post = {whole(height),
                  whole(loose),
                  whole(compaction),
                  whole(soil),
                  static_cast<std::int16_t>(value(snow)),
                  static_cast<std::int16_t>(value(snow) >> 16U),
                  value(snow_time)};
    added.stamp = stamps[value(stamp) - 1];
  }
  return posts.size() > first;
}

}  // namespace dtc
