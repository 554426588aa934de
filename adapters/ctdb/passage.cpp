#include "adapters/ctdb/passage.hpp"

#include <utility>

#include "adapters/ctdb/terrain.hpp"

namespace dtc::ctdb {
namespace {

double above_ground(const Base& base, const Vec3& at) {
  return at.z - Terrain(base).ground(plan(at)).height;
}

/// The first share at which the ray meets a wall or the roof, as it passes over a building.
double meet_shell(const Landmark& building, const Ray& ray, Stretch over, const Base& base) {
  const auto is_wall = [&](double share) {
    const Vec3 at = ray.at(share);
    if (share == 0 || share == 1 || at.z >= building.roof) return false;
    const double open = building.open_to(plan(at));
    return !(open > 0 && above_ground(base, at) < open);
  };
  if (is_wall(over.from)) return over.from;
  if ((ray.at(over.from).z < building.roof) != (ray.at(over.to).z < building.roof))
    return (building.roof - ray.start.z) / ray.along.z;
  return is_wall(over.to) ? over.to : infinity;
}

/// A stretch's ends, and where it enters or leaves a gap, in order.
std::vector<double> cuts_of(const Landmark& landmark, const Ray& ray, Stretch over) {
  std::vector<double> cuts{over.from, over.to};
  if (length(plan(ray.along)) < edge_tolerance) return cuts;
  for (const Gap& gap : landmark.gaps) {
    if (const auto part = within_disc(plan(ray.start) - gap.at, plan(ray.along), gap.width / 2)) {
      for (const double cut : {part->from, part->to}) cuts.push_back(std::clamp(cut, over.from, over.to));
    }
  }
  std::ranges::sort(cuts);
  return cuts;
}

/// Adds what lies between the underside and the top. The ground is taken as straight for 1 m at a time, or
/// for a quarter of the way from post to post.
void pass_draped(const Landmark& landmark, const Ray& ray, Stretch over, const Base& base, Passage& passage) {
  const double underside =
      std::max(landmark.underside, landmark.open_to(plan(ray.at((over.from + over.to) / 2))));
  if (over.from >= over.to || underside >= landmark.height) return;
  const Vec2 spacing = base.posts().lattice().step;
  const double pace = base.tin_count() > 0 ? 1 : std::max(1.0, std::min(spacing.x, spacing.y) / 4);
  const double metres = length(plan(ray.along)) * (over.to - over.from);
  const int steps = static_cast<int>(std::clamp(std::ceil(metres / pace), 1.0, 1e5));
  const double step = (over.to - over.from) / steps;
  double after = above_ground(base, ray.at(over.from));
  for (int i = 0; i < steps; ++i) {
    const double before = std::exchange(after, above_ground(base, ray.at(over.from + (i + 1) * step)));
    if (std::isnan(before + after)) continue;
    // What stands on the ground reaches down into any hole that is dug there.
    const auto part =
        clipped({}, before, after - before, underside > 0 ? underside : -infinity, landmark.height);
    if (!part) continue;
    passage.entry = std::min(passage.entry, over.from + (i + part->from) * step);
    passage.share += (part->to - part->from) * step;
  }
}

}  // namespace

Passage passage(const Landmark& landmark, const Ray& ray, Stretch within, const Base& base) {
  Passage passage;
  for (const Stretch over : landmark.footprint.stretches(ray)) {
    if (!std::isnan(landmark.roof)) {
      passage.entry = std::min(passage.entry, meet_shell(landmark, ray, over, base));
    } else if (const auto part = clipped(over, 0, 1, within.from, within.to);
               part && within.from <= within.to) {
      const std::vector<double> cuts = cuts_of(landmark, ray, *part);
      for (std::size_t i = 1; i < cuts.size(); ++i)
        pass_draped(landmark, ray, {cuts[i - 1], cuts[i]}, base, passage);
    }
  }
  return passage;
}

}  // namespace dtc::ctdb
