#include "services/visualization/parent_store.hpp"

#include "services/ground/triangle_set.hpp"

namespace dtc {
namespace {

Status check_ids(std::vector<Triangle>& triangles) {
  std::ranges::sort(triangles, {}, &Triangle::id);
  const auto twice = std::ranges::adjacent_find(
      triangles, [](const Triangle& a, const Triangle& b) { return a.id == b.id && a != b; });
  if (twice == triangles.end()) return {};
  return fail(ErrorCode::command_failed,
              {"the 'supply triangles' command gave two triangles with the id ", twice->id});
}

}  // namespace

Status ParentStore::load(const Box2& area, const SupplyTriangles& supply) {
  Status outcome;
  const PostBox posts{nearest_post(grid_, area.min), nearest_post(grid_, area.max)};
  for_each_cell(grid_, posts, [&](CellIndex cell) {
    if (!outcome || loaded_.contains(cell)) return;
    if (Status status = load(cell, supply); !status) {
      outcome = fail(status.error().code, {"cell (", cell.x, ", ", cell.y, "): ", status.error().message});
    }
  });
  return outcome;
}

Status ParentStore::load(CellIndex cell, const SupplyTriangles& supply) {
  const Box2 area = padded(area_of(grid_, posts_of(grid_, cell)), grid_.spacing);
  std::vector<Triangle> triangles;
  if (Status status = supply(area, triangles); !status) return status;
  if (Status status = check_supplied(triangles); !status) return status;
  // The IG may give what it draws now. Of that, we know our own triangles and those that we have moved.
  std::erase_if(triangles, [&](const Triangle& triangle) {
    return triangle.id >= first_made_id || !overlap(bounds(triangle), area) || !refinable(triangle);
  });
  if (Status status = check_ids(triangles); !status) return status;
  for (const Triangle& triangle : triangles) {
    if (!known_.insert(triangle.id).second) continue;
    index_.insert(bounds(triangle), entries_.size());
    entries_.push_back({triangle, nullptr});
  }
  loaded_.insert(cell);
  return {};
}

void ParentStore::find(const Box2& area, std::vector<Parent*>& parents) {
  found_.clear();
  index_.find(area, found_);
  for (const std::uint64_t index : found_) {
    Entry& entry = entries_[index];
    if (!entry.parent) entry.parent = std::make_unique<Parent>(entry.source);
    parents.push_back(entry.parent.get());
  }
}

std::optional<Vec2> ParentStore::corner_on(Vec2 from, Vec2 to) {
  found_.clear();
  index_.find(padded(joined({from, from}, to), weld), found_);
  const double size = length(to - from);
  const Vec2 direction = (to - from) * (1 / size);
  for (const std::uint64_t index : found_) {
    for (const Vertex& corner : entries_[index].source.vertices) {
      const Vec2 offset = plan(corner.position) - from;
      const double reach = dot(offset, direction);
      if (std::abs(cross(direction, offset)) < weld / 2 && reach > 4 * weld && reach < size - 4 * weld) {
        return plan(corner.position);
      }
    }
  }
  return std::nullopt;
}

}  // namespace dtc
