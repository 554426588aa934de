#pragma once

#include <map>
#include <osg/Group>

#include "adapters/osg/branch.hpp"
#include "adapters/osg/level.hpp"
#include "services/base/first_error.hpp"

namespace dtc::scene {

using Levels = std::map<LevelKey, std::unique_ptr<Level>>;

/// The terrain's graph as we last saw it, with a branch for each path to a node. It pages geometries in and
/// out of their levels, and can undo all that it did to the graph.
class Tree {
 public:
  Tree(Core& core, osg::Group& root, const AttachmentSettings& options);
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;
  ~Tree();

  /// Catches up with the graph. A node that cannot be ground is left alone, and reported once.
  Status follow(const osg::Matrixd& above_root);

  const Levels& levels() const { return levels_; }
  /// For the levels to come.
  ViewSettings& view_settings() { return view_settings_; }
  const Branch& root() const { return root_; }

 private:
  void follow(Branch& branch, const osg::Matrixd& above);
  void match_children(Branch& branch);
  void follow_geometry(Branch& branch, const osg::Matrixd& to_world);
  Status page_in(Branch& branch);
  void drop(Branch& branch);

  Core& core_;
  Axes axes_;
  std::uint32_t mask_;
  ViewSettings view_settings_;
  SoilLooks looks_;
  Levels levels_;
  Branch root_;
  std::vector<Branch*> arrivals_;
  TriangleId next_id_ = 0;
  FirstError errors_;
};

}  // namespace dtc::scene
