#include "adapters/osg/tree.hpp"

#include <osg/AutoTransform>
#include <osg/Billboard>
#include <osg/Camera>
#include <osg/LOD>
#include <osg/Switch>
#include <set>

namespace dtc::scene {
namespace {

/// A group's child that may be ground.
struct Child {
  osg::Node* node;
  unsigned index;
  unsigned rank;
};

/// How many levels are finer than a child's, resident or not. Children that are seen from as near are one
/// level.
unsigned rank_in(const osg::LOD& lod, unsigned child) {
  const auto coarseness = [&](unsigned i) {
    return lod.getRangeMode() == osg::LOD::DISTANCE_FROM_EYE_POINT ? lod.getMinRange(i) : -lod.getMaxRange(i);
  };
  std::set<float> finer;
  for (unsigned i = 0; i < lod.getNumRanges(); ++i) {
    if (coarseness(i) < coarseness(child)) finer.insert(coarseness(i));
  }
  return static_cast<unsigned>(finer.size());
}

std::vector<Child> children_of(osg::Group& group, std::uint32_t mask) {
  const osg::Switch* choice = group.asSwitch();
  const auto* lod = dynamic_cast<const osg::LOD*>(&group);
  std::vector<Child> children;
  for (unsigned i = 0; i < group.getNumChildren(); ++i) {
    osg::Node* node = group.getChild(i);
    if ((node->getNodeMask() & mask) == 0 || dynamic_cast<Added*>(node)) continue;
    if ((choice && !choice->getValue(i)) || (lod && i >= lod->getNumRanges())) continue;
    children.push_back({node, i, lod ? rank_in(*lod, i) : 0});
  }
  return children;
}

bool follows_the_eye(const osg::Node& node) {
  return node.asCamera() || dynamic_cast<const osg::Billboard*>(&node) ||
         dynamic_cast<const osg::AutoTransform*>(&node);
}

Status check_new(const osg::Node& node) {
  if (std::string_view(node.libraryName()) == "osgTerrain" &&
      std::string_view(node.className()) == "TerrainTile") {
    return unusable(node,
                    "makes geometry that cannot be edited: draw its height field with an osg::ShapeDrawable");
  }
  if (dynamic_cast<const StandIn*>(&node)) {
    return unusable(node, "is already edited, in another place or by another attachment");
  }
  return {};
}

}  // namespace

Tree::Tree(Core& core, osg::Group& root, const AttachmentSettings& options)
    : core_(core),
      axes_(options.axes),
      mask_(options.mask),
      view_settings_(options.view),
      looks_(core.soils(), options),
      root_(root, nullptr, 0) {
  errors_.note(check_new(root));
}

Tree::~Tree() {
  drop(root_);
}

Status Tree::follow(const osg::Matrixd& above_root) {
  arrivals_.clear();
  follow(root_, above_root);
  // After all departures, so that the core never hears of two tiles in one place.
  for (Branch* branch : arrivals_) errors_.note(page_in(*branch));
  std::erase_if(levels_, [](const auto& level) { return level.second->empty(); });
  return std::exchange(errors_, FirstError()).status();
}

void Tree::follow(Branch& branch, const osg::Matrixd& above) {
  if (branch.original->asGeometry()) return follow_geometry(branch, above);
  if (!branch.original->asGroup() || follows_the_eye(*branch.original)) return;
  osg::Matrixd to_world = above;
  if (const osg::Transform* transform = branch.shown->asTransform()) {
    transform->computeLocalToWorldMatrix(to_world, nullptr);
  }
  match_children(branch);
  for (const auto& child : branch.children) follow(*child, to_world);
}

void Tree::match_children(Branch& branch) {
  const std::vector<Child> now = children_of(*branch.shown->asGroup(), mask_);
  const auto same = [](const Child& child, const std::unique_ptr<Branch>& known) {
    return child.node == known->shown && child.index == known->index && child.rank == known->rank;
  };
  if (std::ranges::equal(now, branch.children, same)) return;

  std::multimap<const osg::Node*, std::unique_ptr<Branch>> known;
  for (auto& child : branch.children) known.emplace(child->shown.get(), std::move(child));
  branch.children.clear();
  for (const Child& child : now) {
    auto found = known.extract(child.node);
    if (!found) errors_.note(check_new(*child.node));
    branch.children.push_back(found ? std::move(found.mapped())
                                    : std::make_unique<Branch>(*child.node, &branch, child.rank));
    Branch& kept = *branch.children.back();
    kept.index = child.index;
    if (kept.rank != child.rank) drop(kept);
    kept.rank = child.rank;
  }
  for (const auto& [node, gone] : known) drop(*gone);
}

void Tree::follow_geometry(Branch& branch, const osg::Matrixd& to_world) {
  const osg::Geometry& geometry = *branch.original->asGeometry();
  const osg::Array* vertices = geometry.getVertexArray();
  // NaN equals nothing, and would be read and reported in every frame.
  const Reading now{to_world.valid() ? to_world : osg::Matrixd::scale(0, 0, 0), vertices,
                    vertices ? vertices->getModifiedCount() : 0, geometry.getNumPrimitiveSets()};
  if (branch.reading == now) return;
  drop(branch);
  branch.reading = now;
  if (!dynamic_cast<const StandIn*>(&geometry)) arrivals_.push_back(&branch);
}

Status Tree::page_in(Branch& branch) {
  const auto mesh = Mesh::read(*branch.original->asGeometry(), branch.reading->to_world, axes_, next_id_);
  if (!mesh || (*mesh)->faces().empty()) return mesh.status();
  const LevelKey key = branch.level();
  if (!levels_.contains(key)) {
    Result<std::unique_ptr<Level>> level = Level::create(core_, view_settings_);
    if (!level) return level.error();
    levels_[key] = *std::move(level);
  }
  next_id_ += (*mesh)->faces().size();
  branch.mesh = *mesh;
  return levels_[key]->page_in(*mesh, [this, &branch]() -> Patch& {
    if (!branch.patch) branch.start_patch(looks_);
    return *branch.patch;
  });
}

void Tree::drop(Branch& branch) {
  for (const auto& child : branch.children) drop(*child);
  branch.children.clear();
  if (branch.mesh) errors_.note(levels_.at(branch.level())->page_out(*branch.mesh));
  branch.restore();
  branch.mesh = nullptr;
  branch.reading.reset();
}

}  // namespace dtc::scene
