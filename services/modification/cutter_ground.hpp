#pragma once

// Between a cutting edge and the posts: what lies before it, taking that away, and piling it up again.

#include "services/modification/pile.hpp"

namespace dtc {

/// A straight cutting edge, in a frame whose x axis is square to it and points the way that it cuts.
struct Edge {
  Rectangle frame;        ///< At its middle. The extent is not used.
  double half_width = 0;  ///< In plan.
  double height = 0;      ///< At its middle.
  double roll = 0;        ///< Rise per metre to the left.

  double height_at(double y) const { return height + roll * y; }
  /// Where it was before a move.
  Edge before(const Vec3& move) const {
    Edge edge = *this;
    edge.frame.origin = frame.origin - plan(move);
    edge.height -= move.z;
    return edge;
  }
};

/// The way that a tool's edge faces in plan, before it turns round.
inline Vec2 facing_of(const Basis& axes) {
  const double level = length(plan(axes.y));
  return level > 1e-6 ? left_of(plan(axes.y)) * (-1 / level) : Vec2{1, 0};
}

/// The edge along a tool's y axis. `direction` is 1, or -1 once it has turned round.
inline Edge edge_of(const Vec3& middle, const Basis& axes, double direction, double width, double spacing) {
  const double level = std::max(length(plan(axes.y)), 1e-6);
  return {{plan(middle), facing_of(axes) * direction},
          std::max(width * level / 2, 0.75 * spacing),
          middle.z,
          std::clamp(axes.y.z / level, -5.0, 5.0) * direction};
}

inline constexpr std::size_t edge_strips = 6;

/// What lies just before an edge. Depths are in m above it.
struct CutFace {
  struct Strip {
    double bank = 0;  ///< Of the strata, soft or hard.
    double hard = 0;
    double all = 0;  ///< Loose soil included.
  };
  std::array<Strip, edge_strips> strips{};  ///< From right to left.
  SoilId soil = 0;                          ///< Half-way down the cut.
  bool any_ground = false;
};

CutFace read_face(const Ground& ground, const Window& window, const Edge& edge);

/// The loose soil that lies higher than the edge, from the `uncut` metres that it has just passed to `reach`
/// before it.
struct Burden {
  double mass = 0;      ///< kg
  double pressure = 0;  ///< Pa, on the first `wedge` metres.
  SoilId material = 0;
};

Burden read_burden(const Ground& ground, const Window& window, const Edge& edge, double uncut, double reach,
                   double wedge);

/// Takes away all soft soil above the edge, from `behind` metres back up to the edge. Its path rose by
/// `climb` per metre. Under more than `deepest` metres it is stuck, and cuts nothing.
void cut(Ground& ground, const Window& window, const Edge& edge, double behind, double climb, double deepest,
         Spoil& spoil);

/// Lays the spoil before a face that is `height` tall, within `reach`. It runs out past the ends, sooner on
/// the side to which `drift` points (left if positive). What the face cannot hold stays in the spoil.
void push_pile(Ground& ground, const Window& window, const Edge& edge, double height, double reach,
               double drift, Pile& pile, Spoil& spoil);

/// Lays the spoil behind such a face, as if it had come over the top.
void spill_over(Ground& ground, const Window& window, const Edge& edge, double height, double reach,
                Pile& pile, Spoil& spoil);

}  // namespace dtc
