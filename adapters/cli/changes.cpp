#include "adapters/cli/changes.hpp"

#include "adapters/scenario/snow_surface.hpp"

namespace dtc::cli {

Result<Changes> survey(const scenario::Exercise& exercise) {
  const Core& core = exercise.cores()[0];
  const double spacing = exercise.scenario().grid.spacing;
  Result<std::vector<PostBox>> boxes = core.changed_posts();
  if (!boxes) return boxes.error();
  Changes changes{*std::move(boxes)};
  std::vector<double> heights;
  for (const PostBox& box : changes.boxes) {
    changes.areas.push_back(
        {{box.min.x * spacing, box.min.y * spacing}, {box.max.x * spacing, box.max.y * spacing}});
    heights.resize(static_cast<std::size_t>(box.max.x - box.min.x + 1) * (box.max.y - box.min.y + 1));
    if (const Status read = scenario::read_visible_changes(core, spacing, box, heights); !read)
      return read.error();
    for (const double height : heights) {
      if (height != 0) ++changes.posts;
      changes.lowest = std::min(changes.lowest, height);
      changes.highest = std::max(changes.highest, height);
      (height < 0 ? changes.cut : changes.fill) += std::abs(height) * square(spacing);
    }
  }
  return changes;
}

Result<scenario::Patch> patch_about(const Changes& changes, const scenario::Exercise& exercise) {
  constexpr double longest_side = 300;  // In triangles.
  const double size = exercise.ig().shows_snow() ? exercise.snow_step() : exercise.terrain().triangle_size;
  const double margin = 2 * std::max(size, exercise.scenario().grid.spacing);
  std::vector<Box2> areas;
  Box2 all = changes.areas.empty() ? around({}, 5 * size) : nowhere;
  for (const Box2& area : changes.areas) {
    areas.push_back(padded(area, margin));
    all = united(all, areas.back());
  }
  const Vec2 sides = (all.max - all.min) * (1 / size);
  if (std::max(sides.x, sides.y) <= longest_side) areas = {all};
  return exercise.ig().patch(areas);
}

}  // namespace dtc::cli
