#pragma once

#include <map>
#include <vector>

#include "services/ground/ground.hpp"
#include "services/visualization/horizon.hpp"

namespace dtc {

/// Posts of one tile that a view has to look at again.
struct ChangedPosts {
  PostBox box;
  std::int32_t moved = 0;  ///< No height in it has moved further, in height units.
  std::int32_t peak = 0;   ///< No height in it is further from zero.
};

/// The work that waits in one cell.
struct Mail {
  std::vector<ChangedPosts> changed;  ///< At most one entry per tile.
  bool idle = false;                  ///< Nothing has changed here for the idle time.
  bool snow = false;                  ///< The undisturbed snow is new to the view, or has left its region.
  bool hidden = false;                ///< Its changes are too small to be seen, until more of them are filed.

  void add(const ChangedPosts& posts);
  /// Takes over later mail.
  void add(Mail later);
};

/// What a view hears of the undisturbed snow.
struct SnowWatch {
  bool on = false;    ///< Changed ground is filed again where that snow changes.
  double margin = 0;  ///< m beyond a change within which the view's picture differs.
  PostBox blanket;    ///< The posts of the cells that are flagged then, whether changed or not.
};

/// One view's flags, a cell each. The driving thread raises them, and the IG's thread lowers them.
class Mailbox {
 public:
  /// `hides`: whether it keeps quiet about cells whose changes are too small to be seen.
  Mailbox(const Ground& ground, const Box2& region, const SnowWatch& watch, bool hides)
      : ground_(ground), watch_(watch), region_(region) {
    if (hides) horizon_.emplace(ground.grid());
  }

  const SnowWatch& watch() const { return watch_; }

  // These take effect in the next `post`.
  void set_region(const Box2& region);
  void set_idle_time(double seconds);

  /// Files the changes that lie in the region, and appends the cells whose flag went up. Changed ground that
  /// enters or leaves the region is filed too. `snow` holds the places where the undisturbed snow differs.
  void post(std::span<const TileChange> changes, const Box2& snow, double now,
            std::vector<CellIndex>& raised);

  struct Collection {
    PostBox followed;  ///< The posts of the cells in the region.
    std::map<CellIndex, Mail> cells;
    double now = 0;  ///< Simulated time at the last `post`, in s.
    PostBox snow;    ///< The posts of cells, in the region or not, among which the undisturbed snow differs.
    double hidden = 0;  ///< m: no change in a hidden cell is larger.
  };
  /// Lowers all flags. Cells that this sight reveals or hides get mail first.
  Collection collect(const Sight& sight);

 private:
  Mail& raise(CellIndex cell, std::vector<CellIndex>& raised);
  void file(const ChangedPosts& posts, std::vector<CellIndex>& raised);
  /// Files them, unless they are hidden.
  void offer(const ChangedPosts& posts, std::vector<CellIndex>& raised);
  /// Offers all that has changed in a box.
  void refile(const PostBox& posts, std::vector<CellIndex>& raised);
  /// Files all that has changed in a cell.
  void refile(CellIndex cell, std::vector<CellIndex>& raised);
  void follow(const PostBox& posts, std::vector<CellIndex>& raised);
  void raise_idle(std::vector<CellIndex>& raised);

  const Ground& ground_;
  SnowWatch watch_;
  std::mutex mutex_;
  std::optional<Box2> region_;  // Until it has taken effect.
  PostBox followed_;
  std::optional<Horizon> horizon_;
  std::vector<CellIndex> revealed_;  // Since they cannot be refiled under the ground's lock.
  std::map<CellIndex, Mail> flags_;
  PostBox snow_;
  bool wintered_ = false;  // The view shows snow, and there has been some.

  double now_ = 0;
  double idle_time_ = infinity;
  std::unordered_map<CellIndex, double, IndexHash> last_change_;  // Of the cells that are not idle.
  std::multimap<double, CellIndex> watched_;  // The same cells, by a time at or before their last change.
};

}  // namespace dtc
