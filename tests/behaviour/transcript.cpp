#include "tests/behaviour/transcript.hpp"

#include <charconv>
#include <cmath>

namespace dtc::test {

std::string exact(double value) {
  if (std::isnan(value)) return "nan";
  std::array<char, 32> text{};  // The shortest text that reads back as the same double.
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}
std::string exact(const std::string& text) {
  return text;
}
std::string exact(const Status& status) {
  return status ? "ok" : "error " + exact(status.error().code);
}
std::string exact(const Vec2& v) {
  return exactly(v.x, v.y);
}
std::string exact(const Vec3& v) {
  return exactly(v.x, v.y, v.z);
}
std::string exact(const Box2& box) {
  return exactly(box.min, box.max);
}
std::string exact(const Box3& box) {
  return exactly(box.min, box.max);
}
std::string exact(const Vertex& vertex) {
  return exactly(vertex.position, vertex.uv, vertex.normal);
}
std::string exact(const Triangle& triangle) {
  return exactly(triangle.id, triangle.vertices);
}
std::string exact(const PostBox& box) {
  return exactly(box.min.x, box.min.y, box.max.x, box.max.y);
}
std::string exact(const CellIndex& cell) {
  return exactly(cell.x, cell.y);
}
std::string exact(const Soil& soil) {
  return exactly(soil.name, soil.n, soil.kc, soil.kphi, soil.cohesion, soil.friction_angle,
                 soil.shear_modulus, soil.repose_angle, soil.density, soil.swell, soil.compressibility,
                 soil.elastic_modulus, soil.crater_efficiency, soil.wet_bearing, soil.wet_shear, soil.hard,
                 soil.material, soil.colour);
}
std::string exact(const GroundSample& sample) {
  return exactly(sample.presence, sample.height, sample.normal, sample.soil, sample.change, sample.loose,
                 sample.compaction);
}
std::string exact(const Pose& pose) {
  const auto [w, x, y, z] = pose.orientation;
  return exactly(pose.position, w, x, y, z, pose.velocity, pose.angular_velocity, pose.load, pose.belt_speed);
}
std::string exact(const Reaction& reaction) {
  const Reaction& r = reaction;
  return exactly(r.contact, r.force, r.moment, r.position, r.normal, r.sinkage, r.slip, r.resistance,
                 r.traction, r.soil, r.carried, r.stiffness, r.damping, r.shear_stiffness, r.snow, r.ice,
                 r.spray);
}
std::string exact(const Surface& surface) {
  return exactly(surface.soil, surface.material, surface.disturbance);
}
std::string exact(const MeshTriangle& triangle) {
  return exactly(triangle.triangle, triangle.parent, triangle.surface);
}
std::string exact(const Delta& delta) {
  return exactly(delta.deleted, delta.added, delta.modified, delta.bounds, delta.error);
}
std::string exact(const PickUp& pick_up) {
  return exactly(pick_up.cells, pick_up.waiting, pick_up.unfinished, pick_up.error, pick_up.triangles);
}
std::string exact(const HeightNode& node) {
  return exactly(node.height, node.change, node.compaction, node.surface);
}
std::string exact(const HeightRectangle& rectangle) {
  return exactly(rectangle.column, rectangle.row, rectangle.columns, rectangle.rows, rectangle.nodes);
}
std::string exact(const IndexedTriangle& triangle) {
  return exactly(triangle.corners, triangle.id, triangle.parent, triangle.surface);
}
std::string exact(const CellMesh& mesh) {
  return exactly(mesh.cell, mesh.vertices, mesh.triangles, mesh.bounds, mesh.whole, mesh.restored);
}
std::string exact(const Opening& opening) {
  return exactly(opening.at, opening.width, opening.height);
}
std::string exact(const Feature& feature) {
  const Feature& f = feature;
  return exactly(f.id, f.kind, f.form, f.points, f.holes, f.width, f.height, f.depth, f.trunk,
                 f.trunk_spacing, f.crown_base, f.extinction, f.speed_limit, f.paved, f.bridge, f.entrances,
                 f.state.destroyed, f.state.fall_direction, f.state.breaches);
}
std::string exact(const Winter& winter) {
  const Winter& w = winter;
  return exactly(w.has_rules, w.season, w.depth, w.density, w.ice, w.canopy, w.snowfall, w.wind_speed,
                 w.wind_from, w.surface_temperature, w.always_crawl);
}
std::string exact(const SnowSample& sample) {
  const SnowSample& s = sample;
  return exactly(s.presence, s.height, s.original_height, s.depth, s.original_depth, s.mass, s.density,
                 s.compaction, s.ice, s.ice_load, s.ice_rise);
}
std::string exact(const SnowTexel& texel) {
  return exactly(texel.depth, texel.compaction, texel.ice, texel.change);
}
std::string exact(const Spray& spray) {
  return exactly(spray.at, spray.velocity, spray.mass);
}

}  // namespace dtc::test
