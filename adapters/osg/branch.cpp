#include "adapters/osg/branch.hpp"

#include <algorithm>
#include <osg/Geode>
#include <osg/LOD>

namespace dtc::scene {

LevelKey Branch::level() const {
  LevelKey key;
  for (const Branch* branch = this; branch->parent; branch = branch->parent) {
    const bool counts = branch->rank > 0 || !key.empty();
    if (counts && dynamic_cast<osg::LOD*>(branch->parent->original.get()))
      key.insert(key.begin(), branch->rank);
  }
  return key;
}

void Branch::collect_finest(std::vector<std::shared_ptr<const Mesh>>& meshes) const {
  if (mesh) meshes.push_back(mesh);
  std::multimap<unsigned, const Branch*> by_rank;
  for (const auto& child : children) by_rank.emplace(child->rank, child.get());
  const std::size_t before = meshes.size();
  unsigned last_rank = 0;
  for (const auto& [its_rank, child] : by_rank) {
    if (its_rank != last_rank && meshes.size() > before) break;
    last_rank = its_rank;
    child->collect_finest(meshes);
  }
}

void Branch::start_patch(SoilLooks& looks) {
  // Some visitors take all of a Geode's children for drawables, and other groups give each child a meaning.
  osg::Group& group = parent->unshared();
  const osg::ref_ptr<osg::Group> holder = group.asGeode() ? &group : new osg::Geode;
  patch = std::make_unique<Patch>(*original->asGeometry(), mesh, *holder, looks);
  if (holder == &group) return show(&patch->stand_in());
  holder->addChild(&patch->stand_in());
  show(holder);
}

void Branch::restore() {
  patch = nullptr;
  if (shown != original) show(original);
  keeper_ = nullptr;
}

osg::Group& Branch::unshared() {
  if (parent) parent->unshared();
  if (parent && shown == original && original->getNumParents() > 1) {
    keeper_ = new osg::Group;
    keeper_->addChild(original);
    show(osg::clone(original.get()));
  }
  return *shown->asGroup();
}

void Branch::show(const osg::ref_ptr<osg::Node>& node) {
  // The index tells apart two places of one node in a group. If the host has taken the node out, nothing is
  // set.
  osg::Group& group = *parent->shown->asGroup();
  const bool in_place = index < group.getNumChildren() && group.getChild(index) == shown;
  group.setChild(in_place ? index : group.getChildIndex(shown), node);
  shown = node;
}

}  // namespace dtc::scene
