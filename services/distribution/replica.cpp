#include "services/distribution/replica.hpp"

#include "services/base/warming.hpp"

namespace dtc {
namespace {

StampedPost stamped_post(const Tile& tile, std::int32_t slot) {
  return {post_of(tile.index, slot), tile.posts[slot], tile.stamp(slot)};
}

bool wins(const StampedPost& theirs, const Tile& tile) {
  const std::int32_t slot = slot_of(theirs.index);
  return theirs.stamp.time > tile.stamp(slot).time || supersedes(theirs, stamped_post(tile, slot));
}

PostMask unstamped(const Tile& tile) {
  PostMask mask = tile.written_locally;
  return mask |= tile.unstamped;
}

constexpr int stages_to_warm = Ground::stages_to_find + 2;

}  // namespace

PostMask mask_of(std::span<const StampedPost> posts) {
  PostMask mask;
  for (const StampedPost& each : posts) mask.set(slot_of(each.index));
  return mask;
}

Replica::Replica(Ground& ground, std::uint64_t writer, double delay)
    : ground_(ground), writer_(writer), delay_(static_cast<std::uint64_t>(delay * microseconds)) {
  ground.delay_publication(delays());
}

void Replica::begin_epoch(std::uint64_t epoch) {
  epoch_ = epoch;
  witness(epoch);
  ground_.clear();
  digests_ = {};
  to_stamp_.clear();
  unstamped_count_ = 0;
  unshown_.clear();
  unsaved_ = {};
}

void Replica::leave_unstamped(TileHead& tile, const PostMask& posts) {
  if (!tile.unstamped.any()) {
    to_stamp_.push_back(tile.index);
    ++unstamped_count_;
  }
  tile.unstamped |= posts;
}

void Replica::note(std::span<const TileChange> changes) {
  constexpr std::size_t lead = 8;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (i + lead < changes.size() && changes[i + lead].local.any())
      dtc::warm<TileHead>(changes[i + lead].tile);
    if (changes[i].local.any()) leave_unstamped(*changes[i].tile, changes[i].local);
  }
}

void Replica::warm(TileIndex index, int stage, const PostMask* posts) const {
  if (stage < Ground::stages_to_find) return ground_.warm(index, stage);
  digests_.warm(index, stage - Ground::stages_to_find);
  const Tile* tile = ground_.find(index);
  if (!tile) return;
  const PostMask& wanted = posts ? *posts : tile->unstamped;
  if (stage == Ground::stages_to_find) {
    if (tile->stamps) tile->stamps->warm_head();
    wanted.for_each_row([&](std::int32_t slot, std::size_t count) { dtc::warm(&tile->posts[slot], count); });
  } else if (tile->stamps) {
    tile->stamps->warm_table();
    wanted.for_each_row([&](std::int32_t slot, std::size_t count) { tile->stamps->warm_posts(slot, count); });
  }
}

void Replica::record(Tile& tile, const PostMask& posts) {
  const bool is_first = !tile.stamps->digests();
  auto& known = is_first ? tile.stamps->digests().emplace() : *tile.stamps->digests();
  std::uint64_t change = 0;
  (is_first ? PostMask::all() : posts).for_each([&](std::int32_t slot) {
    if (tile.stamp(slot).time == 0) return;
    const std::uint64_t digest = digest_of(stamped_post(tile, slot));
    change += digest - std::exchange(known[slot], digest);
  });
  if (is_first) {
    digests_.set(tile.index, change);
  } else {
    digests_.add(tile.index, change);
  }
  tile.saved = false;
  if (tracking_ && !std::exchange(tile.awaits_saving, true)) unsaved_.insert(tile.index);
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

Status Replica::stamp(TileIndex index, std::uint64_t now, PostSet& stamped) {
  const TileHead* head = ground_.head(index);
  if (!head || !head->unstamped.any()) return {};
  const bool idle = head->form != TileHead::Form::open;
  const Result<Tile*> opened = idle ? ground_.open(index) : ground_.find(index);
  if (!opened) return opened.status();
  Tile& tile = **opened;
  tile.unstamped.for_each([&](std::int32_t slot) {
    tile.set_stamp(slot, {time_, writer_});
    if (delays()) hold_back(tile, stamped_post(tile, slot), now);
  });
  stamped[index] |= tile.unstamped;
  record(tile, std::exchange(tile.unstamped, {}));
  --unstamped_count_;
  if (idle) ground_.close(tile);
  return {};
}

Status Replica::stamp(std::uint64_t now, PostSet& stamped, std::size_t most) {
  if (unstamped_count_ > 0) time_ = std::max(time_ + 1, now);
  const std::size_t count = most < unstamped_count_ ? most : to_stamp_.size();
  std::size_t done = 0;
  Status status;
  for_each_warmed(
      count, count > always_warm / 2 ? stages_to_warm : 0,
      [&](std::size_t i, int stage) { warm(to_stamp_[i], stage); },
      [&](std::size_t i) {
        if (status && (status = stamp(to_stamp_[i], now, stamped))) ++done;
      });
  to_stamp_.erase(to_stamp_.begin(), to_stamp_.begin() + static_cast<std::ptrdiff_t>(done));
  return status;
}

Status Replica::stamp(std::uint64_t now, PostSet& stamped, std::span<const TileIndex> tiles) {
  if (unstamped_count_ == 0) return {};
  time_ = std::max(time_ + 1, now);
  Status status;
  for_each_warmed(
      tiles.size(), Ground::stages_to_find, [&](std::size_t i, int stage) { ground_.warm(tiles[i], stage); },
      [&](std::size_t i) {
        if (status) status = stamp(tiles[i], now, stamped);
      });
  return status;
}

Status Replica::for_each_run(std::span<const StampedPost> posts, const auto& visit) {
  runs_.clear();
  for_each_tile_run(posts, [&](TileIndex index, std::span<const StampedPost> run) {
    runs_.push_back({index, run, mask_of(run)});
  });
  Status outcome;
  for_each_warmed(
      runs_.size(), stages_to_warm,
      [&](std::size_t i, int stage) { warm(runs_[i].tile, stage, &runs_[i].mask); },
      [&](std::size_t i) {
        if (const Result<Tile*> tile = ground_.open(runs_[i].tile)) {
          visit(**tile, runs_[i].posts);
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
      tile.set_stamp(slot, each.stamp);
      ground_.merge(tile, slot, each.post);
      if (delays()) hold_back(tile, each, now);
      won.set(slot);
    }
    if (!won.any()) return;
    record(tile, won);
    if (taken) (*taken)[tile.index] |= won;
  });
}

Status Replica::overrule(std::span<const StampedPost> posts) {
  return for_each_run(posts, [&](Tile& tile, std::span<const StampedPost> run) {
    PostMask lost;
    for (const StampedPost& each : run) {
      witness(each.stamp.time);
      if (wins(each, tile)) lost.set(slot_of(each.index));
    }
    if (lost.any()) leave_unstamped(tile, lost);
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
  const auto add = [&](TileIndex index) {
    const TileHead* head = ground_.head(index);
    if (head && head->unstamped.any() && !empty(common(posts, posts_of(index)))) tiles.push_back(index);
  };
  if (std::cmp_less(count(posts) / tile_posts, to_stamp_.size())) {
    for_each_tile(posts, add);
  } else {
    std::ranges::for_each(to_stamp_, add);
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
  unsaved_ = {};
  if (!tracking) return;
  for (const TileIndex tile : digests_.tiles(all_tiles)) {
    unsaved_.insert(tile);
    ground_.head(tile)->awaits_saving = true;
    ground_.mark_saved(tile, false);
  }
}

void Replica::mark_saved(TileIndex tile) {
  unsaved_.erase(tile);
  TileHead* head = ground_.head(tile);
  if (!head) return;
  head->awaits_saving = false;
  const Tile* open = ground_.find(tile);
  if (!head->unstamped.any() && !(open && open->written_locally.any())) ground_.mark_saved(tile, true);
}

}  // namespace dtc
