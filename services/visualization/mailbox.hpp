#pragma once

#include <map>
#include <vector>

#include "services/ground/ground.hpp"

namespace dtc {

/// The work that waits in one cell.
struct Mail {
  std::vector<PostBox> changed;  ///< At most one box per tile.
  PostBox unfinished;  ///< The faces over these posts have changed, and have not been scanned since.
};

/// One view's flags, a cell each. The driving thread raises them, and the IG's thread lowers them.
class Mailbox {
 public:
  Mailbox(const Ground& ground, const Box2& region) : ground_(ground), region_(region) {}

  /// Takes effect in the next `post`.
  void set_region(const Box2& region);

  /// Files the changes that lie in the region, and appends the cells whose flag went up.
  void post(std::span<const TileChange> changes, std::vector<CellIndex>& raised);

  struct Collection {
    PostBox followed;  ///< The posts of the cells in the region.
    std::map<CellIndex, Mail> cells;
  };
  /// Lowers all flags.
  Collection collect();
  /// Raises a flag again, in silence.
  void put_back(CellIndex cell, const Mail& mail);

 private:
  void file(const PostBox& posts, std::vector<CellIndex>& raised);
  void follow(const PostBox& posts, std::vector<CellIndex>& raised);

  const Ground& ground_;
  std::mutex mutex_;
  std::optional<Box2> region_;  // Until it has taken effect.
  PostBox followed_;
  std::map<CellIndex, Mail> flags_;
};

}  // namespace dtc
