#pragma once

#include <map>
#include <vector>

#include "services/ground/ground.hpp"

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

  void add(const ChangedPosts& posts);
  /// Takes over later mail.
  void add(Mail later);
};

/// One view's flags, a cell each. The driving thread raises them, and the IG's thread lowers them.
class Mailbox {
 public:
  Mailbox(const Ground& ground, const Box2& region) : ground_(ground), region_(region) {}

  // These take effect in the next `post`.
  void set_region(const Box2& region);
  void set_idle_time(double seconds);

  /// Files the changes that lie in the region, and appends the cells whose flag went up. Changed ground that
  /// enters or leaves the region is filed too.
  void post(std::span<const TileChange> changes, double now, std::vector<CellIndex>& raised);

  struct Collection {
    PostBox followed;  ///< The posts of the cells in the region.
    std::map<CellIndex, Mail> cells;
    double now = 0;  ///< Simulated time at the last `post`, in s.
  };
  /// Lowers all flags.
  Collection collect();

 private:
  Mail& raise(CellIndex cell, std::vector<CellIndex>& raised);
  void file(const ChangedPosts& posts, std::vector<CellIndex>& raised);
  void follow(const PostBox& posts, std::vector<CellIndex>& raised);
  void raise_idle(std::vector<CellIndex>& raised);

  const Ground& ground_;
  std::mutex mutex_;
  std::optional<Box2> region_;  // Until it has taken effect.
  PostBox followed_;
  std::map<CellIndex, Mail> flags_;

  double now_ = 0;
  double idle_time_ = infinity;
  std::unordered_map<CellIndex, double, IndexHash> last_change_;  // Of the cells that are not idle.
  std::multimap<double, CellIndex> watched_;  // The same cells, by a time at or before their last change.
};

}  // namespace dtc
