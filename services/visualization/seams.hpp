#pragma once

#include "services/visualization/survey.hpp"

namespace dtc {

/// A place on one parent's outline.
struct Spot {
  Parent* parent = nullptr;
  bool is_corner = false;
  std::uint32_t index = 0;  ///< Of the corner, or of the side.
  Vec2 at;
  double base = 0;
};

Spot corner_spot(Parent& parent, std::uint32_t corner);
Spot side_spot(Parent& parent, std::uint32_t side, Vec2 near);

/// One place, in every parent whose outline has it.
struct Seam {
  std::vector<Spot> spots;
  bool held = false;  ///< By a structure: it may not move.
};

/// Matches the parents' outlines. Equal edges match whatever their size. Open ones also match those that lie
/// along them to within the weld: unwelded vertices, and T-junctions.
class Seams {
 public:
  Seams(double weld, ParentStore& store, Survey& survey)
      : weld_(std::max(weld, rounding)), store_(store), survey_(survey) {}

  double weld() const { return weld_; }

  /// All spots that must move with the seed, or with the corner that it is too near. Its cell must be loaded.
  /// Where it is held, the parents get a barrier.
  void gather(const Spot& seed, Seam& seam);

  /// Between two places on an open side, the first T-junction or end of a structure that has no vertex there.
  /// Those of the given spots and sites are passed over. The cells on the way must be loaded.
  std::optional<Spot> first_junction(Parent& parent, std::uint32_t side, const Segment& way,
                                     std::span<const Spot> spots, std::array<const MeshSite*, 2> sites);

 private:
  /// The part of a side that another edge lies along, in m from its start.
  struct Overlap {
    double from;
    double to;
    bool opposed;  ///< It runs the other way.
    bool exact;
    double rise;  ///< m: the most by which their heights differ.
  };

  std::optional<Overlap> overlap_of(const Parent& parent, std::uint32_t side, const Parent& other,
                                    std::uint32_t edge) const;
  /// Calls `visit(other, edge, overlap)` for the structures' edges and the open sides that lie along a side
  /// and pass near the way.
  void for_each_along(const Parent& parent, std::uint32_t side, const Segment& way, auto&& visit);

  /// Returns whether every match was exact.
  bool spread(const Spot& seed, Seam& seam);
  void add(Spot spot, Seam& seam) const;
  void add_equal(const Spot& spot, Seam& seam);
  void add_loose_corners(const Spot& spot, Seam& seam);
  bool add_along(const Spot& spot, std::uint32_t side, Seam& seam);
  void check_hold(const Spot& spot, std::uint32_t side, Seam& seam);

  double weld_;
  ParentStore& store_;
  Survey& survey_;
  std::vector<Parent*> near_;
};

}  // namespace dtc
