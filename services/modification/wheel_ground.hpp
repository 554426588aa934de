#pragma once

// Between a wheel and the posts: reading the ground under it, and leaving the rut and its berms.

#include <dtc/modifier.hpp>

#include "services/modification/imprint.hpp"

namespace dtc {

/// The ground under a wheel as the wheel found it, as a plane in the axes of `frame`.
struct Bed {
  Rectangle frame;    ///< At the contact, along the wheel. Its extent is not used.
  double height = 0;  ///< m
  Vec2 slope;
  double base_height = 0;  ///< The same of the undisturbed ground.
  Vec2 base_slope;
  double roughness = 0;   ///< m of unevenness that the wheel flattens.
  double compaction = 0;  ///< m, by earlier passes
  double soft_depth = 0;  ///< m down to a hard stratum
  SoilId soil = 0;

  Vec3 normal() const;
  /// Moves the frame, and leaves the planes where they are.
  void slide_to(Vec2 place);
  double height_at(Vec2 place) const { return height + dot(slope, frame.to_local(place - frame.origin)); }
};

class WheelGround {
 public:
  WheelGround(const Wheel& wheel, const Grid& grid);

  /// From the contact.
  double reach() const;
  /// The longest move along and across that one `press` can cover.
  Vec2 stride() const { return {half_length_, half_width_}; }
  void travel(double distance) { imprint_.travel(distance); }

  /// Starts to bring into the cache what `read` needs about this frame; or `press` and the berms, up to so
  /// many m behind it.
  void warm_reading(const Window& window, const Rectangle& frame) const;
  void warm_pressing(const Window& window, const Rectangle& frame, double depth, double swept) const;

  /// None over a void. The height of the axle is infinite for a wheel that follows the ground.
  std::optional<Bed> read(const Ground& ground, const Window& window, const Vec3& axle, Vec2 contact,
                          Vec2 forward) const;

  /// Makes the rut `depth` deep at the contact, and back over the `swept` metres that the wheel has come.
  /// `compaction_share` of it is pressed, and the rest is squeezed out, to be laid beside the wheel.
  void press(Ground& ground, const Window& window, const Bed& bed, double depth, double swept,
             double compaction_share);
  /// Lays down all that was squeezed out.
  void build_berms(Ground& ground, const Window& window);
  Spoil take_spoil() { return std::exchange(spoil_, {}); }
  std::int64_t held() const { return spoil_.mass; }

 private:
  void warm(const Window& window, const Rectangle& area) const;
  double found_height(const Site& site) const;
  /// Whether something rises before or behind the posts that make the bed, within the rim's reach.
  bool meets_step(const Window& window, const Bed& bed, const Vec3& axle, double crushed) const;
  /// Puts the bed where the highest posts hold the rim, for ground that is no plane.
  void rest_on_posts(const Window& window, const Vec3& axle, double crushed, Bed& bed) const;

  double radius_;
  double spacing_;
  double half_length_;  // Of the posts that make the bed.
  double half_width_;
  double berm_width_;
  Imprint imprint_;

  Spoil spoil_;
  Rectangle last_;       // Where the wheel last pressed, with the arc's extent.
  double unbermed_ = 0;  // m rolled since the last berm.
};

}  // namespace dtc
