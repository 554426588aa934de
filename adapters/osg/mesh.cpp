#include "adapters/osg/mesh.hpp"

#include <osg/TriangleIndexFunctor>

#include "adapters/osg/arrays.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::scene {
namespace {

struct FaceList {
  void operator()(unsigned a, unsigned b, unsigned c) { faces.push_back({{a, b, c}, set}); }
  std::vector<Face> faces;
  unsigned set = 0;
};

/// OpenGL ignores an unfinished last triangle, where OSG's functor reads past the end of its indices.
struct FaceReader : osg::TriangleIndexFunctor<FaceList> {
  void drawElements(GLenum mode, GLsizei count, const GLubyte* indices) override {
    draw(mode, count, indices);
  }
  void drawElements(GLenum mode, GLsizei count, const GLushort* indices) override {
    draw(mode, count, indices);
  }
  void drawElements(GLenum mode, GLsizei count, const GLuint* indices) override {
    draw(mode, count, indices);
  }
  void draw(GLenum mode, GLsizei count, const auto* indices) {
    TriangleIndexFunctor::drawElements(mode, mode == GL_TRIANGLES ? count - count % 3 : count, indices);
  }
};

}  // namespace

Vec2 in_plan(const Vec3& place, const Axes& axes) {
  const int up = static_cast<int>(axes.up) % 3;
  return {up == 0 ? place.y : place.x, up == 2 ? place.y : place.z};
}

Error unusable(const osg::Node& node, std::string_view why) {
  return fail(ErrorCode::invalid_argument,
              {"the ", node.libraryName(), "::", node.className(), " '", node.getName(), "' ", why,
               "; AttachmentSettings::mask can leave it out"});
}

Result<std::shared_ptr<const Mesh>> Mesh::read(const osg::Geometry& geometry, const osg::Matrixd& to_world,
                                               const Axes& axes, TriangleId first) {
  const auto mesh = std::make_shared<Mesh>();
  mesh->axes_ = axes;
  mesh->first_ = first;
  mesh->to_world_ = to_world;
  if (Status status = mesh->read_faces(geometry); !status) return status.error();
  if (mesh->faces_.empty()) return {mesh};
  if (!mesh->to_local_.invert(to_world) || !mesh->to_local_.valid()) {
    return unusable(geometry, "is under a transform that has no inverse");
  }
  if (Status status = mesh->read_vertices(geometry); !status) return status.error();
  return {mesh};
}

Status Mesh::read_faces(const osg::Geometry& geometry) {
  if (geometry.containsDeprecatedData()) return unusable(geometry, "needs a call of fixDeprecatedData");
  FaceReader reader;
  for (const auto& set : geometry.getPrimitiveSetList()) {
    if (set->getNumInstances() > 1) return unusable(geometry, "is instanced by a shader, in places unknown");
    set->accept(reader);
    ++reader.set;
  }
  faces_ = std::move(reader.faces);
  // Strips are joined by triangles with a repeated corner.
  std::erase_if(faces_, [](const Face& face) {
    const auto [a, b, c] = face.corners;
    return a == b || b == c || c == a;
  });
  return {};
}

Status Mesh::read_vertices(const osg::Geometry& geometry) {
  const osg::Array* vertices = geometry.getVertexArray();
  if (!vertices) return unusable(geometry, "has no vertex array");
  positions_.resize(vertices->getNumElements());
  for (unsigned i = 0; i < positions_.size(); ++i) {
    const osg::Vec4d local = element(*vertices, i);
    positions_[i] = from_osg(xyz(local) / local.w() * to_world_);
  }
  area_ = nowhere;
  for (const Face& face : faces_) {
    for (const unsigned corner : face.corners) {
      if (corner >= positions_.size()) return unusable(geometry, "has an index past the end of its vertices");
      if (!finite(positions_[corner])) return unusable(geometry, "has a vertex that is not finite");
      area_ = joined(area_, in_plan(positions_[corner], axes_));
    }
  }

  const osg::Array* normals = geometry.getNormalArray();
  if (!in_use(normals)) return {};
  normals_by_set_ = normals->getBinding() != osg::Array::BIND_PER_VERTEX;
  normals_.resize(normals_by_set_ ? geometry.getNumPrimitiveSets() : positions_.size());
  for (unsigned i = 0; i < normals_.size(); ++i) {
    // Normals go by the inverse's transpose.
    osg::Vec3d normal = osg::Matrixd::transform3x3(to_local_, xyz(bound_element(*normals, i, i, true)));
    normal.normalize();
    if (normal.valid()) normals_[i] = normal;
  }
  return {};
}

Triangle Mesh::triangle(std::size_t face) const {
  constexpr std::array<Vec2, 3> weights{{{0, 0}, {1, 0}, {0, 1}}};
  Triangle triangle{first_ + face};
  for (std::size_t i = 0; i < 3; ++i) {
    const unsigned corner = faces_[face].corners[i];
    const Vec3 normal =
        normals_.empty() ? Vec3{} : from_osg(normals_[normals_by_set_ ? faces_[face].set : corner]);
    triangle.vertices[i] = {positions_[corner], weights[i], normal};
  }
  return triangle;
}

void Mesh::find(const Box2& area, std::vector<Triangle>& triangles) const {
  if (!overlap(area, area_)) return;
  std::call_once(indexed_, [&] {
    for (std::size_t face = 0; face < faces_.size(); ++face) {
      Box2 box = nowhere;
      for (const unsigned corner : faces_[face].corners)
        box = joined(box, in_plan(positions_[corner], axes_));
      index_.insert(box, face);
    }
  });
  std::vector<std::uint64_t> found;
  index_.find(area, found);
  for (const std::uint64_t face : found) triangles.push_back(triangle(face));
}

SupplyTriangles surface_of(std::vector<std::shared_ptr<const Mesh>> meshes) {
  BoxIndex index;
  for (std::size_t i = 0; i < meshes.size(); ++i) index.insert(meshes[i]->area(), i);
  return SupplyTriangles([index = std::move(index), meshes = std::move(meshes)](
                             const Box2& area, std::vector<Triangle>& triangles) {
    std::vector<std::uint64_t> found;
    index.find(area, found);
    for (const std::uint64_t i : found) meshes[i]->find(area, triangles);
  });
}

}  // namespace dtc::scene
