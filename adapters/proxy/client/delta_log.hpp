#pragma once

#include <unordered_map>

#include "adapters/proxy/messages.hpp"

namespace dtc::proxy {

/// What a view's deltas have done to the IG's triangles. A new server starts from the IG's own, so all that
/// must then be undone.
class DeltaLog {
 public:
  void supplied(std::span<const Triangle> triangles);
  void applied(const OfferDelta& delta);
  /// The IG has dropped or reloaded these.
  void forget(const Page& page);
  /// None if the IG has its own triangles.
  std::optional<OfferDelta> undoing() const;

 private:
  struct Original {
    Triangle triangle;
    Surface surface;
    Box3 bounds;  ///< Of it, and of all that has taken its place.
    bool touched = false;
    bool deleted = false;
  };

  std::unordered_map<TriangleId, Original> originals_;
  std::unordered_map<TriangleId, TriangleId> parents_;  // Of the triangles that were made.
};

}  // namespace dtc::proxy
