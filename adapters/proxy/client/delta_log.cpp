#include "adapters/proxy/client/delta_log.hpp"

#include "services/base/vector_math.hpp"

namespace dtc::proxy {
namespace {

void widen(Box3& box, const Triangle& triangle) {
  for (const Vertex& vertex : triangle.vertices) extend(box, vertex.position);
}

}  // namespace

void DeltaLog::supplied(std::span<const Triangle> triangles) {
  for (const Triangle& triangle : triangles) {
    if (triangle.id >= first_made_id) continue;
    Original& original = originals_[triangle.id];
    if (original.touched) continue;
    original = {triangle, {}, no_space};
    widen(original.bounds, triangle);
  }
}

void DeltaLog::applied(const OfferDelta& delta) {
  for (const TriangleId id : delta.deleted) {
    parents_.erase(id);
    if (const auto found = originals_.find(id); found != originals_.end())
      found->second.touched = found->second.deleted = true;
  }
  for (const auto* list : {&delta.added, &delta.modified}) {
    for (const auto& [triangle, parent, surface] : *list) {
      if (triangle.id != parent) parents_[triangle.id] = parent;
      const auto found = originals_.find(parent);
      if (found == originals_.end()) continue;
      Original& original = found->second;
      original.touched = true;
      original.deleted = triangle.id != parent;
      original.surface = {surface.soil, surface.material};
      widen(original.bounds, triangle);
    }
  }
}

void DeltaLog::forget(const Page& page) {
  std::erase_if(originals_, [&](const auto& each) {
    const Vec2 centre = plan(centre_of(each.second.triangle));
    return each.first >= page.first && each.first <= page.last && overlap(page.area, {centre, centre});
  });
  std::erase_if(parents_, [&](const auto& each) { return !originals_.contains(each.second); });
}

std::optional<OfferDelta> DeltaLog::undoing() const {
  OfferDelta delta{.bounds = no_space};
  for (const auto& [id, parent] : parents_) delta.deleted.push_back(id);
  for (const auto& [id, original] : originals_) {
    if (!original.touched) continue;
    (original.deleted ? delta.added : delta.modified).push_back({original.triangle, id, original.surface});
    for (const Vec3& corner : {original.bounds.min, original.bounds.max}) extend(delta.bounds, corner);
    delta.error = std::max(delta.error, original.bounds.max.z - original.bounds.min.z);
  }
  if (delta.added.empty() && delta.modified.empty()) return std::nullopt;
  return delta;
}

}  // namespace dtc::proxy
