#pragma once

// Gaussian puffs, each with its image in the ground: what is along a line and at a place, and how to draw it.

#include <span>

#include <dtc/environment_agent.hpp>

namespace dtc::environment {

/// Names the first value that is out of range.
Status validate(const Phenomenon& phenomenon);

inline constexpr Box3 no_space{{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}};

/// Makes a box hold all that is within `half` of a place.
void extend(Box3& box, const Vec3& place, const Vec3& half);
/// Holds the puffs out to where they count as nothing.
Box3 reach_of(std::span<const Puff> puffs);

/// A straight line of some length, made ready to meet many puffs.
class Ray {
 public:
  Ray(const Vec3& from, const Vec3& to);

  /// It may say so of a box that the line passes close by.
  bool meets(const Box3& box) const;
  /// kg/m2 along the line.
  double load(std::span<const Puff> puffs) const;

 private:
  double load(const Puff& puff) const;

  Vec3 from_;
  Vec3 along_;
  Vec3 middle_;
  Vec3 half_;  // Of its box.
  double length_;
  Vec2 across_;  // A unit vector in plan.
};

/// kg/m3
double concentration(std::span<const Puff> puffs, const Vec3& at);

/// Adds the billows that draw a phenomenon's puffs.
void add_billows(const Phenomenon& phenomenon, std::vector<Sprite>& sprites);

}  // namespace dtc::environment
