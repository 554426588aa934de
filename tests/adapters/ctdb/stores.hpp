#pragma once

#include <dtc/ctdb/store.hpp>

#include "services/base/vector_math.hpp"
#include "tests/capi/c_host.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {

using ctdb::Handle;

/// The default view's error, and the rounding of a float near 1,000 m.
inline constexpr double threshold = 0.02;
inline constexpr double rounding = 1e-4;

double rolling_hills(double x, double y);
double level_ground(double x, double y);

/// Posts on a square about the origin.
Handle store_of(const HeightFunction& height, double reach = 60, double spacing = 7.5);
Handle store_of(std::vector<Triangle> triangles, const Box2& bounds);

/// NaN where there is no ground.
double elevation(const Handle& store, Vec2 at);
dtc_ctdb_statistics statistics(const Handle& store);
dtc_ctdb_ground ground(const Handle& store, Vec2 at);
dtc_ctdb_sight sight(const Handle& store, const Vec3& from, const Vec3& to);

/// A local core on the store's ground, joined to it.
struct Joined {
  explicit Joined(Handle held, const Settings& settings = {});
  /// Finishes the digging, and picks up.
  void catch_up();

  Handle store;
  Core core;
  ViewId view;
};

/// A crater, an earthwork or a rut within 25 m of the origin, dug to the end.
void edit_at_random(Core& core, Dice& dice);

/// Every post of a default grid in a box.
std::vector<Vec2> posts_in(const Box2& box);
/// The largest difference from the heights; infinity if only one side has a void.
double worst_difference(const Handle& store, std::span<const Vec2> at, std::span<const double> heights);
/// The same at every post that has changed in a core, and at those around them.
double worst_difference(const Handle& store, const Core& core);

}  // namespace dtc::test
