#pragma once

#include "services/visualization/mesh_view.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/fake_ig.hpp"
#include "tests/support/meshers.hpp"

namespace dtc::test {

/// The ground, a view and an IG, with no modifiers between. It checks every delta and every pick-up: a whole
/// mesh, unit normals that point up, the budgets for triangles, and an error that is not understated. The
/// pick-up that fails a check throws.
class Studio {
 public:
  /// s by which a pick-up's clock moves on each time that it is read.
  static constexpr double tick = 1e-4;

  explicit Studio(const Database& database, const ViewSettings& settings = {}, const Grid& grid = {});
  explicit Studio(const std::vector<Triangle>& triangles, const ViewSettings& settings = {},
                  const Grid& grid = {})
      : Studio(Database{triangles}, settings, grid) {}

  const FakeIg& ig() const { return ig_; }
  FakeIg& ig() { return ig_; }
  View& view() { return view_; }
  /// The commands that the view starts with, for a test to wrap.
  SupplyTriangles supply() { return ig_.supply(); }
  ApplyDelta apply();

  // The view hears of each of these at once.

  void edit(const Box2& area, const HeightFunction& change);
  void bowl(Vec2 centre, double radius, double depth);
  /// Undoes all edits.
  void restore();
  void wait(double seconds);
  void set_budgets(const Budgets& budgets);
  void set_eye(Vec2 eye);
  void set_region(const Box2& region);
  std::vector<Triangle> page_out(const Page& page);
  void page_in(const Page& page, const std::vector<Triangle>& triangles);

  Result<PickUp> pick_up();
  /// Picks up until that is not unfinished. Throws any error.
  PickUp finish();
  /// Finishes, lets the idle time pass, and finishes again.
  PickUp rest();
  /// Every error that pick-ups have reported.
  const std::vector<std::string>& log() const { return log_; }
  /// What the last pick-up took by its clock, in s.
  double elapsed() const { return clock_; }

  /// The largest difference between the mesh and the ground in the region, in and around all edits.
  double error(const Box2& area = everywhere) const;
  /// The most by which that passes what the budgets allow, away from held edges. Zero or less is good.
  double excess() const;
  /// The steepest slope of the change.
  double steepest() const;

 private:
  void for_each_error(const Box2& area, const std::function<void(Vec2, double)>& visit) const;
  std::string faults(double reported_error) const;

  std::unique_ptr<Ground> ground_;
  FakeIg ig_;
  MeshView view_;
  Budgets budgets_;
  std::optional<Vec2> eye_;
  PostBox followed_;
  PostBox edited_;
  double now_ = 0;
  double clock_ = 0;
  bool mending_ = false;  // A tile has come in, and may have cracks around it until the next delta.
  std::string fault_;
  std::optional<double> delta_error_;  // Of this pick-up's delta.
  std::vector<std::string> log_;
};

}  // namespace dtc::test
