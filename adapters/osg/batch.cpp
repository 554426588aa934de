#include "adapters/osg/batch.hpp"

#include "adapters/osg/arrays.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::scene {
namespace {

constexpr std::size_t capacity = 1024;
constexpr auto per_vertex = osg::Array::BIND_PER_VERTEX;

/// The second pass over some ground. It shows intersectors nothing, or they would hit the ground twice.
class SoilPass : public Added {
 public:
  explicit SoilPass(const osg::Geometry& ground) : ground_(&ground) {}
  using Added::accept;
  void accept(osg::PrimitiveFunctor& /*functor*/) const override {}
  void accept(osg::PrimitiveIndexFunctor& /*functor*/) const override {}
  osg::BoundingBox computeBoundingBox() const override { return ground_->getBoundingBox(); }

 private:
  osg::ref_ptr<const osg::Geometry> ground_;
};

}  // namespace

Batch::Batch(osg::Geometry& original, const Mesh& mesh, osg::Group& holder, SoilLooks& looks,
             std::optional<std::uint32_t> material)
    : mesh_(mesh),
      looks_(looks),
      material_(material),
      has_normals_(in_use(original.getNormalArray())),
      holder_(&holder),
      triangles_(new osg::DrawArrays(GL_TRIANGLES, 0, 0)),
      positions_(new osg::Vec3Array(per_vertex)),
      normals_(new osg::Vec3Array(per_vertex)) {
  osg::Geometry& ground = hold(new Added, original);
  ground.setStateSet(original.getStateSet());
  if (has_normals_) ground.setNormalArray(normals_);
  ground.setColorArray(follow(original.getColorArray(), true));
  for (unsigned unit = 0; unit < original.getNumTexCoordArrays(); ++unit) {
    ground.setTexCoordArray(unit, follow(original.getTexCoordArray(unit), false));
  }
  for (unsigned index = 0; index < original.getNumVertexAttribArrays(); ++index) {
    const osg::Array* array = original.getVertexAttribArray(index);
    ground.setVertexAttribArray(index, follow(array, array && array->getNormalize()));
  }
  if (!material) return;

  soil_colours_ = new osg::Vec4Array(per_vertex);
  soil_coordinates_ = new osg::Vec2Array(per_vertex);
  osg::Geometry& soil = hold(new SoilPass(ground), original);
  soil.setStateSet(looks.state(*material, original.getStateSet()));
  soil.setNormalArray(normals_);
  soil.setColorArray(soil_colours_);
  soil.setTexCoordArray(0, soil_coordinates_);
}

Batch::~Batch() {
  for (const auto& drawable : drawables_) holder_->removeChild(drawable);
}

osg::Geometry& Batch::hold(const osg::ref_ptr<osg::Geometry>& geometry, const osg::Geometry& original) {
  geometry->setName(original.getName());
  geometry->setNodeMask(original.getNodeMask());
  geometry->setDataVariance(osg::Object::DYNAMIC);
  geometry->setUseDisplayList(false);
  geometry->setUseVertexBufferObjects(true);
  geometry->setVertexArray(positions_);
  geometry->addPrimitiveSet(triangles_);
  holder_->addChild(geometry);
  return *drawables_.emplace_back(geometry);
}

osg::Vec4Array* Batch::follow(const osg::Array* array, bool fraction) {
  if (!in_use(array)) return nullptr;
  attributes_.push_back({array, new osg::Vec4Array(per_vertex), fraction});
  return attributes_.back().to;
}

void Batch::for_each_array(const auto& visit) {
  visit(*positions_);
  visit(*normals_);
  for (const Attribute& attribute : attributes_) visit(*attribute.to);
  if (!material_) return;
  visit(*soil_colours_);
  visit(*soil_coordinates_);
}

bool Batch::takes(std::optional<std::uint32_t> material) const {
  return material == material_ && ids_.size() < capacity;
}

void Batch::append(const MeshTriangle& triangle, const Cover& cover) {
  const Face& parent = mesh_.faces()[triangle.parent - mesh_.first()];
  const std::array<Vertex, 3>& vertices = triangle.triangle.vertices;
  const auto local = [&](std::size_t i) { return to_osg(vertices[i].position) * mesh_.to_local(); };
  const std::array<osg::Vec3d, 3> corners{local(0), local(1), local(2)};
  for (std::size_t i = 0; i < 3; ++i) {
    positions_->push_back(corners[i]);
    osg::Vec3d normal = has_normals_ && vertices[i].normal != Vec3{}
                            ? osg::Matrixd::transform3x3(mesh_.to_world(), to_osg(vertices[i].normal))
                            : (corners[1] - corners[0]) ^ (corners[2] - corners[0]);
    normal.normalize();
    normals_->push_back(normal);
    for (const Attribute& attribute : attributes_) {
      attribute.to->push_back(interpolated(vertices[i], [&](std::size_t corner) {
        return bound_element(*attribute.from, parent.corners[corner], parent.set, attribute.fraction);
      }));
    }
  }
  if (material_) append_soil(triangle, cover);
  ids_.push_back(triangle.triangle.id);
  changed();
}

void Batch::append_soil(const MeshTriangle& triangle, const Cover& cover) {
  if (ids_.empty()) {
    const Vec2 first = looks_.coordinates(triangle.triangle.vertices[0].position);
    soil_origin_ = {std::floor(first.x), std::floor(first.y)};
  }
  for (std::size_t i = 0; i < 3; ++i) {
    soil_colours_->push_back({looks_.tint(triangle.surface), cover[i]});
    const Vec2 at = looks_.coordinates(triangle.triangle.vertices[i].position) - soil_origin_;
    soil_coordinates_->push_back(osg::Vec2d(at.x, at.y));
  }
}

void Batch::erase(std::size_t slot) {
  const std::size_t last = ids_.size() - 1;
  for_each_array([&](auto& array) {
    for (std::size_t i = 0; i < 3; ++i) array[3 * slot + i] = array[3 * last + i];
    array.resize(3 * last);
  });
  ids_[slot] = ids_[last];
  ids_.pop_back();
  changed();
}

void Batch::changed() {
  triangles_->setCount(static_cast<GLsizei>(positions_->size()));
  for_each_array([](osg::Array& array) { array.dirty(); });
  for (const auto& drawable : drawables_) {
    drawable->dirtyBound();
    drawable->setShape(nullptr);  // A k-d tree that the host has built is now out of date.
  }
}

}  // namespace dtc::scene
