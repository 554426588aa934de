#include "services/visualization/scan.hpp"

namespace dtc {
namespace {

/// In spacings: a post this close to a face is on it.
constexpr double slack = 1e-6;

/// A face in spacings from a nearby post, and height units. Lines run along u, one for each v.
class Raster {
 public:
  /// The corners run counter-clockwise in u and v.
  Raster(const Vec3& first, const Vec3& second, const Vec3& third) {
    const Vec3 a = second - first;
    const Vec3 b = third - first;
    slope_ = Vec2{a.z * b.y - b.z * a.y, b.z * a.x - a.z * b.x} * (1 / cross(plan(a), plan(b)));
    height_ = first.z - dot(slope_, plan(first));
    low_ = std::min(first.y, std::min(second.y, third.y)) - slack;
    high_ = std::max(first.y, std::max(second.y, third.y)) + slack;
    std::size_t starts = 0;
    std::size_t ends = 0;
    const auto add = [&](const Vec3& from, const Vec3& to) {
      const double rise = to.y - from.y;
      if (std::abs(rise) < slack) return;  // The range of the lines stands in for an edge along them.
      const double run = (to.x - from.x) / rise;
      const double margin = slack * (1 + std::abs(run));
      const double u = from.x - from.y * run;
      (rise > 0 ? ends_[ends++] : starts_[starts++]) = {rise > 0 ? u + margin : u - margin, run};
    };
    add(first, second);
    add(second, third);
    add(third, first);
  }

  double low() const { return low_; }
  double high() const { return high_; }
  double start(double v) const {
    return std::max(starts_[0].u + starts_[0].run * v, starts_[1].u + starts_[1].run * v);
  }
  double end(double v) const {
    return std::min(ends_[0].u + ends_[0].run * v, ends_[1].u + ends_[1].run * v);
  }
  float height(double u, double v) const { return static_cast<float>(height_ + slope_.x * u + slope_.y * v); }
  float slope() const { return static_cast<float>(slope_.x); }

 private:
  struct Edge {
    double u;
    double run;
  };

  std::array<Edge, 2> starts_{{{-infinity, 0}, {-infinity, 0}}};
  std::array<Edge, 2> ends_{{{infinity, 0}, {infinity, 0}}};
  double low_;
  double high_;
  double height_;
  Vec2 slope_;
};

/// Scans along rows, or with `Turned` along columns. `Barriers` says whether there are any.
/// This is the mesher's inner loop, and is one function so that its state stays in registers.
template <bool Turned, bool Barriers>
// NOLINTNEXTLINE(readability-function-cognitive-complexity)
void scan_lines(const ChangeField& field, const std::array<Vec3, 3>& face, const PostBox& within,
                Worst& worst) {
  const auto turn = [](auto index) { return Turned ? decltype(index){index.y, index.x} : index; };
  const TileIndex corner = tile_of(within.min);
  const PostIndex origin = post_of(corner, 0);
  const Vec2 offset = place_of(field.grid(), origin);
  const double scale = 1 / field.grid().spacing;
  const auto scaled = [&](const Vec3& at) {
    return with_z(turn((plan(at) - offset) * scale), at.z * (1 / height_unit));
  };
  const Raster raster(scaled(face[0]), scaled(face[Turned ? 2 : 1]), scaled(face[Turned ? 1 : 2]));
  const PostIndex low = turn(PostIndex{within.min.x - origin.x, within.min.y - origin.y});
  const PostIndex high = turn(PostIndex{within.max.x - origin.x, within.max.y - origin.y});
  const auto place = [&](PostIndex at) {
    return place_of(field.grid(), {origin.x + turn(at).x, origin.y + turn(at).y});
  };
  const bool level = face[0].z == 0 && face[1].z == 0 && face[2].z == 0;
  const float slope = raster.slope();
  constexpr std::int32_t stride = Turned ? tile_side : 1;

  float record = worst.error;
  PostIndex found;
  const auto compare = [&](float difference, PostIndex at) {
    const float error = std::abs(difference);
    if (error <= record) [[likely]]
      return;
    if (Barriers && barred(worst.barriers, place(at))) {
      worst.barred_error = std::max(worst.barred_error, error);
    } else {
      record = error;
      found = at;
    }
  };
  // For values from 0 to `last`, cutting off the fraction rounds down.
  const auto round_up = [](double value, std::int32_t last) {
    return last - static_cast<std::int32_t>(last - value);
  };
  const double first_line = std::max<double>(raster.low(), low.y);
  const double last_line = std::min<double>(raster.high(), high.y);
  if (first_line > last_line) return;
  std::int32_t held_tile = -1;
  const float* heights = nullptr;  // Of that tile, unless it has nothing to say.
  for (std::int32_t v = round_up(first_line, high.y); v <= static_cast<std::int32_t>(last_line); ++v) {
    const double from = std::max<double>(raster.start(v), low.x);
    const double to = std::min<double>(raster.end(v), high.x);
    if (from > to) continue;
    const auto last = static_cast<std::int32_t>(to);
    for (std::int32_t u = round_up(from, high.x); u <= last; ++u) {
      const std::int32_t stop = std::min(u | (tile_side - 1), last);
      if (const std::int32_t tile = (v >> 4) << 16 | u >> 4; tile != held_tile) [[unlikely]] {
        held_tile = tile;
        const TileIndex step = turn(TileIndex{u >> 4, v >> 4});
        const ChangeField::Patch* patch = field.tile({corner.x + step.x, corner.y + step.y});
        heights = patch && !(level && patch->peak <= record) ? patch->heights.data() : nullptr;
      }
      if (heights) {
        const float* height = heights + slot_of(turn(PostIndex{u, v}));
        for (float drawn = raster.height(u, v);; ++u, height += stride, drawn += slope) {
          compare(*height - drawn, {u, v});
          if (u == stop) break;
        }
      } else if (!level) {
        // Over unchanged ground the error is linear.
        compare(raster.height(u, v), {u, v});
        compare(raster.height(stop, v), {stop, v});
      }
      u = stop;
    }
  }
  if (record <= worst.error) return;
  worst.error = record;
  worst.at = place(found);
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
  // A line costs as much as several posts, so the fewer the better.
  if (!worst.barriers.empty()) {
    scan_lines<false, true>(field, face, within, worst);
  } else if (width(within) >= depth(within)) {
    scan_lines<false, false>(field, face, within, worst);
  } else {
    scan_lines<true, false>(field, face, within, worst);
  }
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
      if (error <= worst.error) return;
      const Vec2 place = plan(from) + plan(to - from) * (t + step);
      if (barred(worst.barriers, place)) {
        worst.barred_error = std::max(worst.barred_error, error);
      } else {
        worst.error = error;
        worst.at = place;
      }
    };
    if (first) compare(0);
    compare(next - t);
    if (const double apex = curve == 0 ? 0 : -linear / (2 * curve); apex > 0 && apex < next - t)
      compare(apex);
    t = next;
  }
}

}  // namespace dtc
