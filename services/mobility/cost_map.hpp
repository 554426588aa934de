#pragma once

#include <list>

#include "services/mobility/cost_square.hpp"

namespace dtc::mobility {

/// A way out of a strategic square: the middle of a run of like crossings of its border.
struct SquareExit {
  GridPoint to;            ///< The node beyond the border.
  std::uint8_t slot = 0;   ///< The node before it.
  std::uint8_t entry = 0;  ///< The way into the next square.
  std::uint8_t heading = 0;
  std::uint8_t onward_count = 0;
  /// Its number in the last search from the start, and in the last from the goal. They check that it is
  /// theirs.
  std::array<std::uint32_t, 2> number{};
  std::uint32_t search = 0;  ///< The last search from the start that reached it,
  float cost = 0;            ///< and at what cost.
  /// The exits of the next square and the costs to them, once a search has looked them up.
  SquareExit* onward = nullptr;
  const float* onward_costs = nullptr;
};

/// The least costs across a square, after Botea, Müller and Schaeffer's HPA*. It knows the cost from every
/// node of its border, and so nothing in it depends on a neighbour's choice of exits.
struct StrategicSquare {
  std::vector<SquareExit> exits;
  /// By entry, which is 16 times the border and the place along it, and then by exit. The crossing is
  /// included.
  std::vector<float> costs;
};

using SquareCosts = std::array<float, square_nodes>;

/// The least cost from one node to each of its square, or from each to it, without leaving the square.
SquareCosts spread(const CostSquare& square, int slot, bool towards);

/// One mover's costs, surveyed when they are first needed.
class CostMap {
 public:
  CostMap(Landscape& land, Mover mover) : land_(land), mover_(std::move(mover)) {}
  void set_id(MoverId id) { id_ = id; }

  Landscape& land() const { return land_; }
  const Mover& mover() const { return mover_; }

  Result<std::shared_ptr<const CostSquare>> operative(GridPoint square);
  /// Null unless it is cached. The pointer holds until `forget` or `trim`.
  StrategicSquare* cached(GridPoint square);
  Result<StrategicSquare*> add_strategic(GridPoint square);

  /// Holds the nodes whose costs a change within a box can alter.
  Box2 affected_by(const Box2& box) const;
  void forget(const Box2& box);
  /// Keeps the strategic cache within its limit, by dropping the half that is farthest from a square.
  void trim(GridPoint keep);
  void count(MobilityStatistics& statistics) const;
  std::uint32_t begin_search() { return ++searches_; }
  std::uint64_t surveyed() const { return surveyed_; }

 private:
  using Recent = std::list<std::pair<GridPoint, std::shared_ptr<const CostSquare>>>;

  /// Makes a square's exits look their next squares up again.
  static void unlink(StrategicSquare& square);

  Landscape& land_;
  Mover mover_;
  MoverId id_;
  Recent recent_;  ///< The most recently used first.
  GridMap<Recent::iterator> operative_;
  GridMap<StrategicSquare> strategic_;
  std::uint64_t surveyed_ = 0;
  std::uint32_t searches_ = 0;
};

}  // namespace dtc::mobility
