#include "services/visualization/scan.hpp"

namespace dtc {
namespace {

/// In spacings: a post this close to a face is on it.
constexpr double slack = 1e-6;

void offer(Worst& worst, float error, Vec2 at) {
  if (barred(worst.barriers, at)) {
    worst.barred_error = std::max(worst.barred_error, error);
  } else {
    worst.error = error;
    worst.at = at;
  }
}

/// A face in spacings from a nearby post, and height units.
class Raster {
 public:
  Raster(const Grid& grid, const std::array<Vec3, 3>& face, PostIndex origin) {
    const Vec2 offset = place_of(grid, origin);
    const double scale = 1 / grid.spacing;
    const std::array corners{(plan(face[0]) - offset) * scale, (plan(face[1]) - offset) * scale,
                             (plan(face[2]) - offset) * scale};
    const Vec2 a = corners[1] - corners[0];
    const Vec2 b = corners[2] - corners[0];
    const double rise_a = face[1].z - face[0].z;
    const double rise_b = face[2].z - face[0].z;
    slope_ =
        Vec2{rise_a * b.y - rise_b * a.y, rise_b * a.x - rise_a * b.x} * (1 / (cross(a, b) * height_unit));
    height_ = face[0].z / height_unit - dot(slope_, corners[0]);
    south_ = std::min({corners[0].y, corners[1].y, corners[2].y}) - slack;
    north_ = std::max({corners[0].y, corners[1].y, corners[2].y}) + slack;
    std::size_t wests = 0;
    std::size_t easts = 0;
    const auto add = [&](Vec2 from, Vec2 to) {
      const double rise = to.y - from.y;
      if (std::abs(rise) < slack) return;  // The range of the rows stands in for a level edge.
      const double run = (to.x - from.x) / rise;
      const double margin = slack * (1 + std::abs(run));
      const double x = from.x - from.y * run;
      (rise > 0 ? east_[easts++] : west_[wests++]) = {rise > 0 ? x + margin : x - margin, run};
    };
    add(corners[0], corners[1]);
    add(corners[1], corners[2]);
    add(corners[2], corners[0]);
  }

  double south() const { return south_; }
  double north() const { return north_; }
  double west(double y) const {
    return std::max(west_[0].x + west_[0].run * y, west_[1].x + west_[1].run * y);
  }
  double east(double y) const {
    return std::min(east_[0].x + east_[0].run * y, east_[1].x + east_[1].run * y);
  }
  float height(double x, double y) const { return static_cast<float>(height_ + slope_.x * x + slope_.y * y); }
  float slope() const { return static_cast<float>(slope_.x); }

 private:
  struct Edge {
    double x;
    double run;
  };

  std::array<Edge, 2> west_{{{-infinity, 0}, {-infinity, 0}}};
  std::array<Edge, 2> east_{{{infinity, 0}, {infinity, 0}}};
  double south_;
  double north_;
  double height_;
  Vec2 slope_;
};

/// Keeps the worst post, which is counted from the raster's origin. `allowed(error, post)` may veto one.
PostIndex scan_rows(const ChangeField& field, const Raster& raster, PostIndex origin, const PostBox& within,
                    bool level, float& record, const auto& allowed) {
  PostIndex worst;
  const TileIndex corner = tile_of(origin);
  const float slope = raster.slope();
  const double west = within.min.x - origin.x;
  const std::int32_t east = within.max.x - origin.x;
  const std::int32_t last_row = std::min(floor_index(raster.north()), within.max.y - origin.y);
  for (std::int32_t y = std::max(ceil_index(raster.south()), within.min.y - origin.y); y <= last_row; ++y) {
    const double from = std::max(raster.west(y), west);
    const double to = std::min<double>(raster.east(y), east);
    if (from > to) continue;
    // Both lie from 0 to `east`, so cutting off the fraction rounds down.
    std::int32_t x = east - static_cast<std::int32_t>(east - from);
    const auto last = static_cast<std::int32_t>(to);
    const auto compare = [&](float difference) {
      const float error = std::abs(difference);
      if (error > record && allowed(error, PostIndex{x, y})) [[unlikely]] {
        record = error;
        worst = {x, y};
      }
    };
    while (x <= last) {
      const std::int32_t stop = std::min(x | (tile_side - 1), last);
      const ChangeField::Patch* patch = field.tile({corner.x + (x >> 4), corner.y + (y >> 4)});
      if (patch && !(level && patch->peak <= record)) {
        const float* row = &patch->heights[slot_of({0, y})];
        for (float drawn = raster.height(x, y); x <= stop; ++x, drawn += slope) compare(row[x & 15] - drawn);
      } else if (!level) {
        // Over unchanged ground the error is linear.
        compare(raster.height(x, y));
        x = stop;
        compare(raster.height(x, y));
      }
      x = stop + 1;
    }
  }
  return worst;
}

/// Narrows a range of shares of an edge to where one coordinate lies from `low` to `high`.
void clip(double start, double run, double low, double high, double& first, double& last) {
  if (std::abs(run) < slack) {
    if (start < low - slack || start > high + slack) last = -1;
    return;
  }
  const auto [near, far] = std::minmax({(low - start) / run, (high - start) / run});
  first = std::max(first, near);
  last = std::min(last, far);
}

/// The share of an edge at which one coordinate is next a whole number, clear of the share `t`.
double next_line(double start, double run, double t) {
  if (std::abs(run) < slack) return infinity;
  const double here = start + run * t;
  const double line = run > 0 ? floor_index(here + slack) + 1 : ceil_index(here - slack) - 1;
  return (line - start) / run;
}

}  // namespace

bool barred(std::span<const Segment> barriers, Vec2 at) {
  return std::ranges::any_of(barriers,
                             [&](const Segment& barrier) { return distance(barrier, at) < resolution; });
}

void scan_face(const ChangeField& field, const std::array<Vec3, 3>& face, const PostBox& within,
               Worst& worst) {
  const PostIndex origin = post_of(tile_of(within.min), 0);
  const Raster raster(field.grid(), face, origin);
  const bool level = face[0].z == 0 && face[1].z == 0 && face[2].z == 0;
  const auto place = [&](PostIndex post) {
    return place_of(field.grid(), {origin.x + post.x, origin.y + post.y});
  };
  const auto clear = [&](float error, PostIndex post) {
    offer(worst, error, place(post));
    return worst.error == error;
  };
  float record = worst.error;
  if (!worst.barriers.empty()) {
    scan_rows(field, raster, origin, within, level, record, clear);
    return;
  }
  const PostIndex post =
      scan_rows(field, raster, origin, within, level, record, [](float, PostIndex) { return true; });
  if (record > worst.error) offer(worst, record, place(post));
}

void scan_edge(const ChangeField& field, const Vec3& from, const Vec3& to, const PostBox& within,
               Worst& worst) {
  const Grid& grid = field.grid();
  const Vec2 start = (plan(from) - place_of(grid, within.min)) * (1 / grid.spacing);
  const Vec2 run = plan(to - from) * (1 / grid.spacing);
  const double base = from.z / height_unit;
  const double rise = (to.z - from.z) / height_unit;
  double t = 0;
  double last = 1;
  clip(start.x, run.x, -1, static_cast<double>(width(within)), t, last);
  clip(start.y, run.y, -1, static_cast<double>(depth(within)), t, last);

  // Within each square of four posts, the error is a parabola.
  for (bool first = true; t < last; first = false) {
    const double next = std::min({next_line(start.x, run.x, t), next_line(start.y, run.y, t), last});
    const Vec2 middle = start + run * ((t + next) / 2);
    const PostIndex low{floor_index(middle.x), floor_index(middle.y)};
    const auto post = [&](std::int32_t east, std::int32_t north) -> double {
      return field.post({within.min.x + low.x + east, within.min.y + low.y + north});
    };
    const double height = post(0, 0);
    const Vec2 slope{post(1, 0) - height, post(0, 1) - height};
    const double twist = post(1, 1) - height - slope.x - slope.y;
    const Vec2 at = start + run * t - Vec2{static_cast<double>(low.x), static_cast<double>(low.y)};
    const double constant = height + dot(slope, at) + twist * at.x * at.y - base - rise * t;
    const double linear = dot(slope, run) + twist * (at.x * run.y + at.y * run.x) - rise;
    const double curve = twist * run.x * run.y;
    const auto compare = [&](double step) {
      const auto error = static_cast<float>(std::abs(constant + (linear + curve * step) * step));
      if (error > worst.error) offer(worst, error, plan(from) + plan(to - from) * (t + step));
    };
    if (first) compare(0);
    compare(next - t);
    if (const double apex = curve == 0 ? 0 : -linear / (2 * curve); apex > 0 && apex < next - t)
      compare(apex);
    t = next;
  }
}

}  // namespace dtc
