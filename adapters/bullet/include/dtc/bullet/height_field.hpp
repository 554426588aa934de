#pragma once

#include <memory>

#include <dtc/axes.hpp>
#include <dtc/core.hpp>

// NOLINTBEGIN(readability-identifier-naming): these are Bullet's names.
class btCollisionObject;
class btCollisionWorld;
// NOLINTEND(readability-identifier-naming)

namespace dtc::bullet {

inline constexpr std::int64_t max_height_field_nodes = std::int64_t{1} << 26;

/// A static btHeightfieldTerrainShape that follows the ground, for bodies that do not change it. The world
/// must outlive it. The core may be moved; once it is destroyed, `pick_up` fails with `stale_id`. See
/// docs/bullet.md.
class HeightField {
 public:
  /// Reads the ground at every node, and adds the collider to the world. The lattice needs 2 by 2 nodes at
  /// least, and positive steps. `axes` must be the core's own `Settings::axes`.
  static Result<HeightField> create(Core& core, btCollisionWorld& world, const HeightLattice& lattice,
                                    const Axes& axes = {});

  HeightField(HeightField&& other) noexcept;
  HeightField& operator=(HeightField&& other) noexcept;
  /// Removes its view from the core, and its collider from the world.
  ~HeightField();

  /// Takes in the changes, and wakes the bodies over them. Call it between the world's steps.
  Result<PickUp> pick_up();

  /// For `Core::set_budgets` and the like.
  ViewId view() const;
  /// For friction and the like.
  btCollisionObject& object();

 private:
  struct State;
  explicit HeightField(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace dtc::bullet
