#include "adapters/osg/stand_in.hpp"

#include <algorithm>

#include "adapters/osg/arrays.hpp"

namespace dtc::scene {
namespace {

constexpr std::size_t faces_per_run = 4096;

}  // namespace

StandIn::StandIn(const osg::Geometry& original, std::shared_ptr<const Mesh> mesh)
    : osg::Geometry(original), mesh_(std::move(mesh)) {
  setDataVariance(DYNAMIC);
  setUseDisplayList(false);
  list_faces(original);
  setUseVertexBufferObjects(true);
  // Cached while all faces are shown, so that no edit has to compute it again.
  setInitialBound(original.getBoundingBox());
  if (dynamic_cast<osg::KdTree*>(getShape())) build_kd_tree();
}

void StandIn::list_faces(const osg::Geometry& original) {
  const std::vector<Face>& faces = mesh_->faces();
  PrimitiveSetList sets;
  std::vector<unsigned> sources;
  std::size_t face = 0;
  for (unsigned set = 0; set < original.getNumPrimitiveSets(); ++set) {
    // Points and lines stay.
    if (face == faces.size() || faces[face].set != set) sets.emplace_back(getPrimitiveSet(set));
    for (std::size_t count = 0; face < faces.size() && faces[face].set == set; ++face, ++count) {
      if (count % faces_per_run == 0) {
        runs_.push_back({face, new osg::DrawElementsUInt(GL_TRIANGLES)});
        runs_.back().indices->setElementBufferObject(new osg::ElementBufferObject);
        sets.emplace_back(runs_.back().indices);
      }
      for (const unsigned corner : faces[face].corners) runs_.back().indices->push_back(corner);
    }
    sources.resize(sets.size(), set);
  }
  setPrimitiveSetList(sets);
  _normalArray = for_sets(_normalArray, sources);
  _colorArray = for_sets(_colorArray, sources);
  _secondaryColorArray = for_sets(_secondaryColorArray, sources);
  _fogCoordArray = for_sets(_fogCoordArray, sources);
  for (auto& array : _vertexAttribList) array = for_sets(array, sources);
}

void StandIn::build_kd_tree() {
  kd_tree_ = new osg::KdTree;
  osg::KdTree::BuildOptions options;
  if (!kd_tree_->build(options, this)) kd_tree_ = nullptr;
  setShape(kd_tree_);
  if (!kd_tree_) return;

  // The tree lists each primitive as its number, a count and the corners, in the order drawn. It leaves out
  // those of no size.
  const std::vector<Face>& faces = mesh_->faces();
  const osg::KdTree::Indices& list = kd_tree_->getVertexIndices();
  in_kd_tree_.assign(faces.size(), 0);
  std::size_t face = 0;
  for (unsigned at = 2; at < list.size(); at += list[at - 1] + 2) {
    if (list[at - 1] != 3) continue;
    while (face < faces.size() && !std::equal(&list[at], &list[at] + 3, faces[face].corners.begin())) ++face;
    if (face < faces.size()) in_kd_tree_[face++] = at;
  }
}

void StandIn::show(std::size_t face, bool shown) {
  std::array<unsigned, 3> corners = mesh_->faces()[face].corners;
  if (!shown) corners.fill(corners[0]);
  const Run& run = *std::prev(std::ranges::upper_bound(runs_, face, {}, &Run::first));
  unsigned* indices = &(*run.indices)[3 * (face - run.first)];
  if (std::equal(corners.begin(), corners.end(), indices)) return;
  std::ranges::copy(corners, indices);
  run.indices->dirty();

  // A tree that the host has built since lists other faces than ours. Ours holds until one that it lacks is
  // shown.
  if (!dynamic_cast<osg::KdTree*>(getShape())) return;
  if (getShape() != kd_tree_ || (shown && in_kd_tree_[face] == 0)) {
    build_kd_tree();
  } else if (in_kd_tree_[face] != 0) {
    std::ranges::copy(corners, &kd_tree_->getVertexIndices()[in_kd_tree_[face]]);
  }
}

}  // namespace dtc::scene
