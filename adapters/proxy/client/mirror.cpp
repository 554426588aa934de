#include "adapters/proxy/client/mirror.hpp"

#include "services/base/random_number.hpp"
#include "services/distribution/message.hpp"

namespace dtc::proxy {
namespace {

void set_stamp(Tile& tile, std::int32_t slot, const Stamp& stamp) {
  if (tile.stamp(slot) != stamp) tile.set_stamp(slot, stamp);
}

}  // namespace

Mirror::Mirror(const Settings& settings, SoilTable soils, const SoilProfile& usual)
    : ground_(settings.grid, std::move(soils), usual, settings.reserved_memory),
      pack_time_(settings.storage.pack_time),
      latest_{0, random_number()} {}

void Mirror::begin_epoch(std::uint64_t epoch) {
  epoch_ = epoch;
  ground_.clear();
  records_.clear(epoch);
  guesses_.clear();
  latest_.time = std::max(latest_.time, epoch);
}

Status Mirror::hear(std::span<const StampedPost> posts, std::uint64_t frame) {
  // Not at every frame, since a wheel comes back to the same few tiles.
  if (std::exchange(confirmed_, frame) / 32 != frame / 32)
    std::erase_if(guesses_, [&](const auto& each) { return each.second.last + 32 <= frame; });
  Status status;
  for_each_tile_run(posts, [&](TileIndex index, std::span<const StampedPost> run) {
    const Result<Tile*> tile = ground_.open(index);
    if (!tile) {
      status = tile.status();
      return;
    }
    const auto guessed = guesses_.find(index);
    for (const auto& [at, post, stamp] : run) {
      const std::int32_t slot = slot_of(at);
      latest_.time = std::max(latest_.time, stamp.time);
      if (guessed != guesses_.end() && guessed->second.frames[slot] > frame) continue;
      ground_.merge(**tile, slot, post);
      set_stamp(**tile, slot, stamp);
    }
  });
  return status;
}

Status Mirror::catch_up(std::span<const StampedPost> posts, std::uint64_t frame) {
  const std::vector<TileIndex> idle = closed_tiles(ground_, posts);
  Status status = hear(posts, frame);
  publish(frame);
  close_again(ground_, idle);
  return status;
}

void Mirror::publish(std::uint64_t frame) {
  for (const TileChange& change : ground_.publish()) {
    if (!empty(change.box)) changed_.add(change.box);
    if (!change.local.any()) continue;
    Tile& tile = *ground_.find(change.tile->index);
    predicted_.add(change.local.bounds(tile.index));
    if (frame == 0) {
      change.local.for_each([&, stamp = next_stamp()](std::int32_t slot) { set_stamp(tile, slot, stamp); });
    } else {
      Guesses& guesses = guesses_[tile.index];
      guesses.last = frame;
      change.local.for_each([&](std::int32_t slot) { guesses.frames[slot] = frame; });
    }
  }
}

Status Mirror::tidy(double step) {
  return ground_.tidy(now_ += step, pack_time_, unlimited);
}

void Mirror::start_over() {
  const Stamp stamp = next_stamp();
  for (const auto& [index, guesses] : std::exchange(guesses_, {})) {
    const Result<Tile*> tile = ground_.open(index);
    for (std::int32_t slot = 0; tile && slot < tile_posts; ++slot) {
      if (guesses.frames[slot] > confirmed_) set_stamp(**tile, slot, stamp);
    }
  }
  confirmed_ = 0;
  predicted_.add(ground_.changed_posts());
}

Result<News> Mirror::upload(std::size_t tiles) {
  const std::vector<PostBox> parts = predicted_.take(tiles);
  std::vector<StampedPost> posts;
  if (const Status status = read_parts(ground_, parts, posts); !status) return status.error();
  std::erase_if(posts, [](const StampedPost& each) { return each.stamp.time == 0; });
  return pack(epoch_, posts);
}

}  // namespace dtc::proxy
