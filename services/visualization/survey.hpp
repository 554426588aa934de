#pragma once

#include "services/visualization/parent_store.hpp"

namespace dtc {

/// Finds out, once each, what the IG's triangles are to one another. Every question names a place on or
/// beside the parent, whose cell must be loaded.
class Survey {
 public:
  Survey(const Grid& grid, double weld, ParentStore& store) : grid_(grid), weld_(weld), store_(store) {}

  Role role(Parent& parent, Vec2 at) {
    if (parent.role == Role::unknown) parent.role = classify(parent, at);
    return parent.role;
  }

  /// Whether ground with the very same edge lies across a side. Any other side is *open*.
  bool twinned(Parent& parent, std::uint32_t side, Vec2 at);

 private:
  Role classify(const Parent& parent, Vec2 at);
  /// How far the parent is from the floor at a place, if anything else lies over or under it there.
  std::optional<double> clearance(const Parent& parent, Vec2 at);

  Grid grid_;
  double weld_;
  ParentStore& store_;
  std::vector<Parent*> stacked_;
  std::vector<Parent*> beside_;
};

}  // namespace dtc
