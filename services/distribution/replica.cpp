#include "services/distribution/replica.hpp"

namespace dtc {
namespace {

StampedPost stamped_post(const Tile& tile, std::int32_t slot) {
  return {post_of(tile.index, slot), tile.posts[slot], tile.stamps ? (*tile.stamps)[slot] : Stamp{}};
}

bool wins(const StampedPost& theirs, const Tile& tile) {
  return supersedes(theirs, stamped_post(tile, slot_of(theirs.index)));
}

void set_stamp(Tile& tile, std::int32_t slot, const Stamp& stamp) {
  if (!tile.stamps) tile.stamps = std::make_unique<TileStamps>();
  tile.stamps->set(slot, stamp);
}

}  // namespace

Replica::Replica(Ground& ground, std::uint64_t writer, double delay)
    : ground_(ground), writer_(writer), delay_(static_cast<std::uint64_t>(delay * microseconds)) {
  ground.delay_publication(delays());
}

void Replica::begin_epoch(std::uint64_t epoch) {
  epoch_ = epoch;
  witness(epoch);
  ground_.clear();
  digests_ = {};
  unstamped_.clear();
  unshown_.clear();
  unsaved_.clear();
}

void Replica::note(std::span<const TileChange> changes) {
  for (const TileChange& change : changes) {
    if (change.local.any()) unstamped_[change.tile->index] |= change.local;
  }
}

PostMask Replica::unstamped(const Tile& tile) const {
  PostMask mask = tile.written_locally;
  if (const auto found = unstamped_.find(tile.index); found != unstamped_.end()) mask |= found->second;
  return mask;
}

void Replica::record(const Tile& tile) {
  std::uint64_t digest = 0;
  for (std::int32_t slot = 0; slot < tile_posts; ++slot) {
    if ((*tile.stamps)[slot].time != 0) digest += digest_of(stamped_post(tile, slot));
  }
  digests_.set(tile.index, digest);
  ground_.mark_saved(tile.index, false);
  if (tracking_) unsaved_.insert(tile.index);
}

void Replica::hold_back(Tile& tile, const StampedPost& post, std::uint64_t now) {
  // A stamp from a fast clock waits no longer than one of ours.
  latest_now_ = std::max(latest_now_, now);
  unshown_[{std::min(post.stamp.time, latest_now_) + delay_, tile.index}].push_back(post);
  ++tile.unshown;
}

void Replica::show(std::uint64_t now) {
  latest_now_ = std::max(latest_now_, now);
  for (; !unshown_.empty() && unshown_.begin()->first.first <= latest_now_;
       unshown_.erase(unshown_.begin())) {
    const auto& [key, posts] = *unshown_.begin();
    Tile& tile = *ground_.find(key.second);
    for (const StampedPost& each : posts) ground_.show(tile, slot_of(each.index), each.post);
    tile.unshown -= static_cast<std::uint32_t>(posts.size());
    if (tile.unshown > 0) continue;
    // Between unequal clocks a post's values may come due out of order, so the last word is the tile's.
    const PostMask own = unstamped(tile);
    for (std::int32_t slot = 0; slot < tile_posts; ++slot) {
      if (!own.test(slot)) ground_.show(tile, slot, tile.posts[slot]);
    }
  }
}

Status Replica::stamp(std::uint64_t now, PostSet& stamped) {
  if (unstamped_.empty()) return {};
  time_ = std::max(time_ + 1, now);
  for (; !unstamped_.empty(); unstamped_.erase(unstamped_.begin())) {
    const bool idle = !ground_.find(unstamped_.begin()->first);
    const Result<Tile*> opened = ground_.open(unstamped_.begin()->first);
    if (!opened) return opened.status();
    Tile& tile = **opened;
    const PostMask& mask = unstamped_.begin()->second;
    mask.for_each([&](std::int32_t slot) {
      set_stamp(tile, slot, {time_, writer_});
      if (delays()) hold_back(tile, stamped_post(tile, slot), now);
    });
    stamped[tile.index] |= mask;
    record(tile);
    if (idle) ground_.close(tile);
  }
  return {};
}

Status Replica::for_each_run(std::span<const StampedPost> posts, const auto& visit) {
  Status outcome;
  for_each_tile_run(posts, [&](TileIndex index, std::span<const StampedPost> run) {
    if (const Result<Tile*> tile = ground_.open(index)) {
      visit(**tile, run);
    } else {
      outcome = tile.status();
    }
  });
  return outcome;
}

Status Replica::merge(std::span<const StampedPost> posts, std::uint64_t now, PostSet* taken) {
  return for_each_run(posts, [&](Tile& tile, std::span<const StampedPost> run) {
    // A local change that has no stamp yet will get a later one, so it wins here as it will everywhere.
    const PostMask own = unstamped(tile);
    PostMask won;
    for (const StampedPost& each : run) {
      const std::int32_t slot = slot_of(each.index);
      witness(each.stamp.time);
      if (own.test(slot) || !wins(each, tile)) {
        // One that was overtaken on its way is still shown in its turn, as it is elsewhere.
        if (delays() && each.stamp.time + delay_ > now && each != stamped_post(tile, slot))
          hold_back(tile, each, now);
        continue;
      }
      set_stamp(tile, slot, each.stamp);
      ground_.merge(tile, slot, each.post);
      if (delays()) hold_back(tile, each, now);
      won.set(slot);
    }
    if (!won.any()) return;
    record(tile);
    if (taken) (*taken)[tile.index] |= won;
  });
}

Status Replica::overrule(std::span<const StampedPost> posts) {
  return for_each_run(posts, [&](const Tile& tile, std::span<const StampedPost> run) {
    for (const StampedPost& each : run) {
      witness(each.stamp.time);
      if (wins(each, tile)) unstamped_[tile.index].set(slot_of(each.index));
    }
  });
}

Status Replica::keep_news(std::vector<StampedPost>& posts, std::uint64_t writer) {
  std::vector<StampedPost> news;
  Status status = for_each_run(posts, [&](const Tile& tile, std::span<const StampedPost> run) {
    std::ranges::copy_if(run, std::back_inserter(news), [&](const StampedPost& each) {
      return each.stamp.writer == writer || wins(each, tile);
    });
  });
  posts = std::move(news);
  return status;
}

Status Replica::write(std::span<const StampedPost> posts) {
  return for_each_run(posts, [&](Tile& tile, std::span<const StampedPost> run) {
    for (const StampedPost& each : run) ground_.write(tile, slot_of(each.index), each.post);
  });
}

Status Replica::undisturb(const PostBox& posts) {
  std::vector<TileIndex> tiles = digests_.tiles(posts);
  // A replay resets thousands of single tiles in one frame, so this may not walk them all.
  const TileIndex last = tile_of(posts.max);
  for (auto entry = unstamped_.lower_bound(tile_of(posts.min));
       entry != unstamped_.end() && entry->first <= last; ++entry) {
    if (!empty(common(posts, posts_of(entry->first)))) tiles.push_back(entry->first);
  }
  for (const TileIndex index : tiles) {
    const Result<Tile*> tile = ground_.open(index);
    if (!tile) return tile.status();
    for_each_post(common(posts, posts_of(index)),
                  [&](PostIndex post) { ground_.write(**tile, slot_of(post), {}); });
  }
  return {};
}

void Replica::track_saving(bool tracking) {
  tracking_ = tracking;
  unsaved_.clear();
  if (!tracking) return;
  for (const TileIndex tile : digests_.tiles(all_tiles)) {
    unsaved_.insert(tile);
    ground_.mark_saved(tile, false);
  }
}

void Replica::mark_saved(TileIndex tile) {
  unsaved_.erase(tile);
  const Tile* in_memory = ground_.find(tile);
  if (!unstamped_.contains(tile) && !(in_memory && in_memory->written_locally.any()))
    ground_.mark_saved(tile, true);
}

}  // namespace dtc
