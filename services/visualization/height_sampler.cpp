#include "services/visualization/height_sampler.hpp"

#include "services/visualization/surface.hpp"

namespace dtc {
namespace {

struct Run {
  std::int64_t first = 0;
  std::int64_t count = 0;
};

/// The nodes from `low` to `high` along one axis.
Run nodes_between(double low, double high, double origin, double step, std::int64_t size) {
  const double a = (low - origin) / step;
  const double b = (high - origin) / step;
  auto first = static_cast<std::int64_t>(std::ceil(std::min(a, b)));
  auto last = static_cast<std::int64_t>(std::floor(std::max(a, b)));
  if (size > 0) {
    first = std::max<std::int64_t>(first, 0);
    last = std::min(last, size - 1);
  }
  return {first, std::max<std::int64_t>(last - first + 1, 0)};
}

}  // namespace

Status validate(const HeightLattice& lattice, const Grid& grid) {
  const double edge = max_post_index * grid.spacing;
  const double finest = grid.spacing / max_nodes_per_spacing;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const double step = std::abs(lattice.step.*axis);
    Status status = first_failure({check_range("lattice.origin, in m,", lattice.origin.*axis, -edge, edge),
                                   check_range("the size of lattice.step, in m,", step, 0, 1e6)});
    if (!status) return status;
    if (step < finest * (1 - 1e-9)) {
      return fail(
          ErrorCode::limit_exceeded,
          {"lattice.step is ", step, " m, which is over ", max_nodes_per_spacing,
           " nodes from one post to the next; make it at least ", finest, " m, or lower grid.spacing"});
    }
  }
  if (lattice.columns >= 0 && lattice.rows >= 0) return {};
  return fail(ErrorCode::invalid_argument, {"lattice.columns and lattice.rows may not be negative"});
}

HeightRectangle HeightSampler::reach(const PostBox& posts) const {
  // A post bears on the ground up to, and without, its neighbours. The slack covers rounding.
  const Box2 area = padded(area_of(ground_.grid(), posts), ground_.grid().spacing * (1 - 1e-6));
  const Run x = nodes_between(area.min.x, area.max.x, lattice_.origin.x, lattice_.step.x, lattice_.columns);
  const Run y = nodes_between(area.min.y, area.max.y, lattice_.origin.y, lattice_.step.y, lattice_.rows);
  return {x.first, y.first, x.count, y.count};
}

Status HeightSampler::supply(const HeightRectangle& rectangle) {
  places_.clear();
  for (std::int64_t row = rectangle.row; row < rectangle.row + rectangle.rows; ++row) {
    for (std::int64_t column = rectangle.column; column < rectangle.column + rectangle.columns; ++column) {
      places_.push_back(lattice_.origin + Vec2{static_cast<double>(column) * lattice_.step.x,
                                               static_cast<double>(row) * lattice_.step.y});
    }
  }
  heights_.resize(places_.size());
  profiles_.resize(places_.size());
  if (Status status = ground_.base().heights(places_, heights_); !status) return status;
  return ground_.base().profiles(places_, profiles_);
}

Status HeightSampler::sample(const PostBox& posts, const PostBox& followed, std::vector<HeightNode>& nodes) {
  if (Status status = supply(reach(posts)); !status) return status;

  // Copied, so that the ground's lock is not held for a fine lattice's many nodes.
  const PostBox window = padded(posts, 2);
  posts_.assign(static_cast<std::size_t>(count(window)), Post{});
  Status read = ground_.read(common(window, followed), [&](const PostBox& part, const TilePosts& tile) {
    for_each_post(part, [&](PostIndex at) { posts_[offset_in(window, at)] = tile[slot_of(at)]; });
  });
  if (!read) return read;
  const auto post = [&](PostIndex at) -> const Post& { return posts_[offset_in(window, at)]; };

  const Grid& grid = ground_.grid();
  for (std::size_t i = 0; i < places_.size(); ++i) {
    HeightNode& node = nodes.emplace_back();
    if (std::isnan(heights_[i])) continue;
    const double change =
        height_unit * bilinear(grid, places_[i], [&](PostIndex at) { return post(at).height; });
    const Column column(post(nearest_post(grid, places_[i])), profiles_[i], ground_.soils());
    node = {heights_[i] + change, static_cast<float>(change),
            static_cast<float>(column.post().compaction * height_unit), surface_of(column, ground_.soils())};
  }
  return {};
}

}  // namespace dtc
