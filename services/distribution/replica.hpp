#pragma once

#include <deque>
#include <map>

#include "services/distribution/digest_tree.hpp"
#include "services/distribution/tile_set.hpp"
#include "services/ground/ground.hpp"

namespace dtc {

/// Some posts of each of some tiles.
using PostSet = std::map<TileIndex, PostMask>;

PostMask mask_of(std::span<const StampedPost> posts);

/// The ground as replicated state: each post has a stamp, and the greater stamp wins. Times are in
/// microseconds.
class Replica {
 public:
  /// `delay` is in s.
  Replica(Ground& ground, std::uint64_t writer, double delay);

  const Ground& ground() const { return ground_; }
  const DigestTree& digests() const { return digests_; }
  std::uint64_t epoch() const { return epoch_; }
  /// The latest that it has given or seen.
  std::uint64_t time() const { return time_; }
  void witness(std::uint64_t time) { time_ = std::max(time_, time); }
  /// Voids all posts, and starts another epoch.
  void begin_epoch(std::uint64_t epoch);

  /// Hears of changes, and keeps the local ones to be stamped.
  void note(std::span<const TileChange> changes);
  std::size_t unstamped_tiles() const { return unstamped_count_; }
  /// Stamps so many tiles of those, the oldest first, and adds them to the set. Until then a post's value may
  /// be newer than its stamp.
  Status stamp(std::uint64_t now, PostSet& stamped, std::size_t most = SIZE_MAX);
  /// The same for these tiles, out of turn.
  Status stamp(std::uint64_t now, PostSet& stamped, std::span<const TileIndex> tiles);

  /// Adds the posts that won to `taken`, if that is given.
  Status merge(std::span<const StampedPost> posts, std::uint64_t now, PostSet* taken = nullptr);
  /// Has our own values stamped anew wherever these would win.
  Status overrule(std::span<const StampedPost> posts);
  /// Leaves out what is no news: the posts of other writers than this one that would not win.
  Status keep_news(std::vector<StampedPost>& posts, std::uint64_t writer);
  // These make local changes.
  Status write(std::span<const StampedPost> posts);
  Status undisturb(const PostBox& posts);

  bool delays() const { return delay_ > 0; }
  std::size_t unshown_tiles() const { return unshown_.size(); }
  /// Has the next publication show the changes whose delay is over.
  void show(std::uint64_t now);

  /// Starts to keep `unsaved`, with all tiles; or stops.
  void track_saving(bool tracking);
  const TileSet& unsaved() const { return unsaved_; }
  std::size_t unsaved_tiles() const { return unsaved_.size(); }
  void mark_saved(TileIndex tile);

 private:
  struct Run {
    TileIndex tile;
    std::span<const StampedPost> posts;
    PostMask mask;
  };

  /// Opens each run's tile, and calls `visit(tile, run)`.
  Status for_each_run(std::span<const StampedPost> posts, const auto& visit);
  void leave_unstamped(TileHead& tile, const PostMask& posts);
  Status stamp(TileIndex index, std::uint64_t now, PostSet& stamped);
  /// Starts to bring into the cache what it takes to stamp or merge these posts; by default, the unstamped.
  void warm(TileIndex index, int stage, const PostMask* posts = nullptr) const;
  /// After the stamps of these posts have changed.
  void record(Tile& tile, const PostMask& posts);
  void hold_back(Tile& tile, const StampedPost& post, std::uint64_t now);

  Ground& ground_;
  std::uint64_t writer_;
  std::uint64_t delay_;
  std::uint64_t epoch_ = 0;
  std::uint64_t time_ = 0;
  DigestTree digests_;
  /// The tiles with unstamped posts, and some that were stamped out of turn.
  std::pmr::deque<TileIndex> to_stamp_{ground_.memory()};
  std::size_t unstamped_count_ = 0;
  std::map<std::pair<std::uint64_t, TileIndex>, std::vector<StampedPost>> unshown_;  // By when they are due.
  std::uint64_t latest_now_ = 0;
  std::vector<Run> runs_;
  bool tracking_ = false;
  TileSet unsaved_;
};

}  // namespace dtc
