#include "adapters/osg/patch.hpp"

#include "services/base/vector_math.hpp"

namespace dtc::scene {
namespace {

bool is_original(const MeshTriangle& triangle, const Triangle& parent) {
  const auto same = [](const Vertex& now, const Vertex& was) {
    return now.position == was.position && (was.normal == Vec3{} || length(now.normal - was.normal) < 1e-6);
  };
  return triangle.triangle.id == parent.id &&
         std::ranges::equal(triangle.triangle.vertices, parent.vertices, same);
}

}  // namespace

Patch::Patch(osg::Geometry& original, std::shared_ptr<const Mesh> mesh, osg::Group& holder, SoilLooks& looks)
    : original_(&original),
      mesh_(std::move(mesh)),
      holder_(&holder),
      looks_(looks),
      stand_in_(new StandIn(original, mesh_)) {}

void Patch::put(const MeshTriangle& triangle) {
  erase(triangle.triangle.id);
  const std::size_t face = triangle.parent - mesh_->first();
  const Triangle parent = mesh_->triangle(face);
  if (is_original(triangle, parent)) return stand_in_->show(face, true);

  const Cover cover = looks_.cover(triangle, parent);
  std::optional<std::uint32_t> material;
  if (cover != Cover{}) material = triangle.surface.material;
  auto batch = std::ranges::find_if(batches_, [&](const Batch& b) { return b.takes(material); });
  if (batch == batches_.end())
    batch = batches_.emplace(batch, *original_, *mesh_, *holder_, looks_, material);
  batches_.splice(batches_.begin(), batches_, batch);
  slots_[triangle.triangle.id] = {batch, batch->ids().size()};
  batch->append(triangle, cover);
}

void Patch::erase(TriangleId id) {
  if (id < first_made_id) stand_in_->show(id - mesh_->first(), false);
  const auto found = slots_.find(id);
  if (found == slots_.end()) return;
  const auto [batch, index] = found->second;
  slots_[batch->ids().back()].index = index;
  slots_.erase(found);
  batch->erase(index);
  if (batch->ids().empty()) {
    batches_.erase(batch);
  } else {
    batches_.splice(batches_.begin(), batches_, batch);
  }
}

}  // namespace dtc::scene
