#pragma once

// Puffs, laid out so that a line is tried against thousands in some microseconds.

#include <cmath>
#include <span>

#include <dtc/environment_agent.hpp>

namespace dtc::environment {

/// Standard deviations past which a puff counts as nothing: 0.03 % of its peak is left there.
inline constexpr double puff_cut = 4;

/// A line of some length.
struct Ray {
  Ray(const Vec3& start, const Vec3& end);

  Vec3 from;
  Vec3 along;  ///< A unit vector, as is the next.
  Vec2 across;
  double metres;
};

/// A box that holds some puffs, turned to lie along them.
struct Envelope {
  Vec2 centre;
  Vec2 axis{1, 0};
  double length = 0;  ///< m from the centre to a side, as is the next.
  double width = 0;
  double bottom = 0;
  double top = 0;

  /// Whether the line, if it had no ends, would cross it in plan.
  bool is_in_line(const Ray& ray) const {
    const auto [x, y] = ray.across;
    return std::abs((centre.x - ray.from.x) * x + (centre.y - ray.from.y) * y) <=
           length * std::abs(axis.x * x + axis.y * y) + width * std::abs(axis.x * y - axis.y * x);
  }
  bool holds(const Vec3& at) const;
  Box3 bounds() const;
};

/// The puffs of one phenomenon, each with its image in the ground.
class Veil {
 public:
  Veil() = default;
  explicit Veil(std::span<const Puff> puffs);

  /// Only if there are puffs.
  const Envelope& envelope() const { return envelope_; }
  /// kg/m2 along the line.
  double load(const Ray& ray) const;

 private:
  static constexpr std::size_t lanes = 4;
  using Row = std::array<float, lanes>;

  /// So many puffs side by side, for vector instructions.
  struct Outline {
    Row x{}, y{};          ///< m from the envelope's centre.
    Row xx{}, xy{}, yy{};  ///< m2: the covariance in plan, out to the cut.
  };
  struct Body {
    Row z{};  ///< m from the envelope's bottom.
    Row cosine{}, sine{};
    Row per_x{}, per_y{}, per_z{};  ///< One over each sigma.
    Row image{};                    ///< Standard deviations down to the image's centre.
    Row weight{};                   ///< kg/m3: the mass over 2 pi and the three sigmas.
  };

  struct Chord;

  static float load(const Outline& outline, const Body& body, const Chord& chord);

  Envelope envelope_;
  std::vector<Outline> outlines_;
  std::vector<Body> bodies_;
};

}  // namespace dtc::environment
