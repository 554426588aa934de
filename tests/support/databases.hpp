#pragma once

// Terrain as IGs really have it.

#include <set>

#include "tests/support/dice.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {

struct Database {
  std::vector<Triangle> triangles;
  std::set<TriangleId> decks;

  /// Numbers the triangles after those that it has.
  void add(const std::vector<Triangle>& more);
  void add_decks(const std::vector<Triangle>& more);
};

double flat(double x, double y);
double hills(double x, double y);

/// A triangle whose texture coordinates are a tenth of x and y.
Triangle facet(const Vec3& a, const Vec3& b, const Vec3& c);
/// Two upright triangles on an edge. They hang from it if the height is below zero.
std::vector<Triangle> wall(const Vec3& from, const Vec3& to, double height);
/// Moves each vertex of each triangle on its own, by up to so much along each axis.
void jitter(std::vector<Triangle>& triangles, Dice& dice, double most);

struct RandomDatabase : Database {
  Vec2 centre;
  double reach = 0;         ///< m from the centre, within which edits are worth making.
  bool loose = false;       ///< Whether edges miss each other by more than the rounding of doubles.
  bool structures = false;  ///< Whether it may have walls or decks.
  std::string description;
};

/// Squares of one size, from 6 cm to 500 km: on the posts or not, turned or not, in both windings, and with
/// a random choice of flaws.
RandomDatabase any_database(Dice& dice);

}  // namespace dtc::test
