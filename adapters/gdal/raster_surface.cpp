#include "adapters/gdal/raster_surface.hpp"

#include <dtc/ground.hpp>

#include "adapters/gdal/call.hpp"

namespace dtc::gdal {
namespace {

/// m. A place this near to a triangle or a node is on it, so that rounding loses no pixel on a rim.
constexpr double snap = 1e-4;
/// Of a pixel. Triangles have straight edges, while a projection bends the lattice's lines.
constexpr double bend = 0.05;
/// m. The local projection grows without bound towards the far side of the Earth.
constexpr double reach = 1e7;

/// A square's corners are numbered column + 2 * row.
constexpr std::array<std::array<std::size_t, 3>, 2> halves{{{0, 1, 3}, {0, 3, 2}}};

std::int64_t floored(double value) {
  return static_cast<std::int64_t>(std::floor(std::clamp(value, -1e15, 1e15)));
}

/// Places evenly spread over a box, `parts + 1` to a side.
std::vector<Vec2> spread_over(const Box2& box, int parts) {
  std::vector<Vec2> places;
  for (int y = 0; y <= parts; ++y) {
    for (int x = 0; x <= parts; ++x) {
      places.push_back({std::lerp(box.min.x, box.max.x, 1.0 * x / parts),
                        std::lerp(box.min.y, box.max.y, 1.0 * y / parts)});
    }
  }
  return places;
}

/// The box of the finite places among the images of `spread_over`, with room for the curves between them.
Box2 box_about(std::span<const Vec2> places, int parts) {
  Box2 box = nowhere;
  double sag = 0;
  const auto side = static_cast<std::size_t>(parts) + 1;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (finite(places[i])) box = joined(box, places[i]);
    for (const auto& [along, stride] : {std::pair{i % side, std::size_t{1}}, {i / side, side}}) {
      if (along == 0 || along + 1 == side) continue;
      // A parabola leaves its chord by an eighth of its second difference.
      const double curve = length(places[i - stride] + places[i + stride] - places[i] * 2);
      if (std::isfinite(curve)) sag = std::max(sag, curve / 4);
    }
  }
  return padded(box, sag);
}

/// A triangle's plane at a place, and how far outside the triangle that is, in metres.
struct Hit {
  double height = no_height;
  double outside = snap;
};

Hit hit(const Vec3& a, const Vec3& b, const Vec3& c, Vec2 place) {
  const Vec2 ab = plan(b - a);
  const Vec2 ac = plan(c - a);
  const double area = cross(ab, ac);
  const double u = cross(place - plan(a), ac) / area;
  const double v = cross(ab, place - plan(a)) / area;
  Hit result{a.z + u * (b.z - a.z) + v * (c.z - a.z), 0};
  if (u < 0 || v < 0 || u + v > 1) {
    result.outside =
        std::abs(area) * std::max({-u / length(ac), -v / length(ab), (u + v - 1) / length(ac - ab)});
  }
  return result;
}

}  // namespace

/// Finds heights on one thread, keeping the last square, since places come in clusters.
class RasterSurface::Sampler {
 public:
  explicit Sampler(const RasterSurface& surface) : surface_(&surface), pixel_(surface.mosaic()) {}

  double height(Vec2 place, Vec2 index) {
    const Lattice& lattice = surface_->mosaic().lattice();
    const Window squares = intersection(window_about(padded({index, index}, bend)),
                                        {0, 0, lattice.columns - 1, lattice.rows - 1});
    Hit best;
    double lone_node = no_height;
    for (std::int64_t i = 0; i < squares.size() && best.outside > 0; ++i) {
      const auto& corners = square(squares.column + i % squares.columns, squares.row + i / squares.columns);
      for (const auto& [a, b, c] : halves) {
        const Hit found = hit(corners[a], corners[b], corners[c], place);
        if (std::isfinite(found.height) && found.outside < best.outside) best = found;
      }
      for (const Vec3& corner : corners) {
        if (best.outside > 0 && length(plan(corner) - place) < snap) lone_node = corner.z;
      }
    }
    return std::isnan(best.height) ? lone_node : best.height;
  }

  /// The squares that a box of indices touches.
  static Window window_about(const Box2& box) {
    const std::int64_t column = floored(box.min.x);
    const std::int64_t row = floored(box.min.y);
    return {column, row, floored(box.max.x) - column + 1, floored(box.max.y) - row + 1};
  }

 private:
  const std::array<Vec3, 4>& square(std::int64_t column, std::int64_t row) {
    Square& held = held_[column % 2 + row % 2 * 2];
    if (held.column == column && held.row == row) return held.corners;
    for (const std::int64_t down : {0, 1}) {
      std::array<Vec2, 2> places;
      surface_->place_nodes(column, row + down, places);
      held.corners[2 * down] = with_z(places[0], pixel_(column, row + down));
      held.corners[2 * down + 1] = with_z(places[1], pixel_(column + 1, row + down));
    }
    held.column = column;
    held.row = row;
    return held.corners;
  }

  struct Square {
    std::int64_t column = -1;
    std::int64_t row = -1;
    std::array<Vec3, 4> corners;
  };
  const RasterSurface* surface_;
  PixelReader pixel_;
  std::array<Square, 4> held_;
};

/// Finds the heights of a lattice that is straight, within squares that have no void. Otherwise it gives NaN.
class RasterSurface::StraightSampler {
 public:
  explicit StraightSampler(const RasterSurface& surface)
      : pixel_(surface.mosaic()), last_(surface.mosaic().lattice().last_index()) {}

  double height(Vec2 index) {
    if (!(index.x >= 0 && index.y >= 0 && index.x < last_.x && index.y < last_.y)) return no_height;
    const auto column = static_cast<std::int64_t>(index.x);
    const auto row = static_cast<std::int64_t>(index.y);
    Square& held = held_[column % 4 + row % 2 * 4];
    if (held.column != column || held.row != row)
      held = {column,
              row,
              {pixel_(column, row), pixel_(column + 1, row), pixel_(column, row + 1),
               pixel_(column + 1, row + 1)}};
    const auto [u, v] = index - as_index(column, row);
    const auto [first, along, down, opposite] = held.corners;
    const double both = std::min(u, v);
    return first + (u - both) * (along - first) + (v - both) * (down - first) + both * (opposite - first);
  }

 private:
  struct Square {
    std::int64_t column = -1;
    std::int64_t row = -1;
    std::array<double, 4> corners{};
  };
  PixelReader pixel_;
  Vec2 last_;
  std::array<Square, 8> held_;
};

RasterSurface::RasterSurface(std::unique_ptr<const Mosaic> mosaic,
                             std::shared_ptr<const Projection> projection)
    : mosaic_(std::move(mosaic)), projection_(std::move(projection)) {
  const int parts = projection_->linear() ? 1 : 32;
  std::vector<Vec2> places = spread_over({{}, mosaic_->lattice().last_index()}, parts);
  for (Vec2& place : places) place = mosaic_->lattice().place_of(place);
  projection_->to_local(places);
  bounds_ = box_about(places, parts);
  if (!projection_->linear()) bounds_ = common(bounds_, around({}, reach));

  constexpr double span = 1 << 20U;
  std::array<Vec2, 3> marks{{{0, 0}, {span, 0}, {0, span}}};
  projection_->to_file(marks);
  const auto index = [&](std::size_t mark) { return mosaic_->lattice().index_of(marks[mark]); };
  if (projection_->linear() && projection_->file_crs().period() == 0)
    straight_ = {index(0), (index(1) - index(0)) * (1 / span), (index(2) - index(0)) * (1 / span)};
}

std::array<Vec2, 2> RasterSurface::steps() const {
  const Lattice& lattice = mosaic_->lattice();
  // Backwards where a step forwards would pass a pole.
  const auto step = [&](Vec2 file_step) {
    std::array places{projection_->origin() + file_step, projection_->origin() - file_step};
    projection_->to_local(places);
    return finite(places[0]) ? places[0] : places[1] * -1;
  };
  return {step(lattice.column_step), step(lattice.row_step)};
}

void RasterSurface::place_nodes(std::int64_t column, std::int64_t row, std::span<Vec2> places) const {
  for (Vec2& place : places) place = mosaic_->lattice().place_of(as_index(column++, row));
  projection_->to_local(places);
}

void RasterSurface::heights(std::span<const Vec2> places, std::span<double> heights) const {
  if (places.size() != heights.size()) {
    refuse(ErrorCode::invalid_argument,
           {"there are ", places.size(), " places for ", heights.size(), " heights"});
  }
  if (!straight_) return any_heights(places, heights);
  StraightSampler sampler(*this);
  const auto [origin, east, north] = *straight_;
  for (std::size_t i = 0; i < places.size(); ++i)
    heights[i] = sampler.height(origin + east * places[i].x + north * places[i].y);
  const auto is_known = [](double height) { return std::isfinite(height); };
  for (auto first = heights.begin();
       (first = std::find_if_not(first, heights.end(), is_known)) != heights.end();) {
    const std::span unknown(first, std::find_if(first, heights.end(), is_known));
    any_heights(places.subspan(first - heights.begin(), unknown.size()), unknown);
    first += std::ssize(unknown);
  }
}

void RasterSurface::any_heights(std::span<const Vec2> places, std::span<double> heights) const {
  const Lattice& lattice = mosaic_->lattice();
  const double middle = lattice.centre().x;
  const Box2 known = padded(bounds_, snap);
  std::vector<Vec2> in_file(places.begin(), places.end());
  projection_->to_file(in_file);
  Sampler sampler(*this);
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Vec2 index =
        lattice.index_of({wrapped(in_file[i].x, middle, projection_->file_crs().period()), in_file[i].y});
    const bool near = finite(index) && overlap(known, {places[i], places[i]});
    heights[i] = near ? sampler.height(places[i], index) : no_height;
  }
}

std::vector<Window> RasterSurface::squares_under(const Box2& area) const {
  const Lattice& lattice = mosaic_->lattice();
  const int parts = projection_->linear() ? 1 : 4;
  std::vector<Vec2> places = spread_over(area, parts);
  projection_->to_file(places);
  const double period = projection_->file_crs().period();
  std::vector<Window> windows;
  for (int turns = period == 0 ? 0 : -1; turns <= (period == 0 ? 0 : 1); ++turns) {
    std::vector<Vec2> indices = places;
    for (Vec2& index : indices) index = lattice.index_of(index + Vec2{turns * period, 0});
    const Window window = intersection(Sampler::window_about(padded(box_about(indices, parts), bend)),
                                       {0, 0, lattice.columns - 1, lattice.rows - 1});
    if (window.empty()) continue;
    // Windows that meet, as they may in a very large area, would give some squares twice.
    if (!windows.empty() && !intersection(windows.back(), window).empty()) {
      return {{0, window.row, lattice.columns - 1, window.rows}};
    }
    windows.push_back(window);
  }
  return windows;
}

void RasterSurface::triangles(const Box2& area, std::vector<Triangle>& triangles) const {
  // A box that is inverted, or has a NaN, does not overlap itself.
  if (!overlap(area, area) || !overlap(area, bounds_)) return;
  const std::vector<Window> windows = squares_under(common(area, bounds_));
  std::uint64_t count = 0;
  for (const Window& window : windows) count += 2 * static_cast<std::uint64_t>(window.size());
  if (count > max_supplied_triangles) {
    refuse(ErrorCode::limit_exceeded, {"the area from ", area.min, " to ", area.max, " has about ", count,
                                       " triangles, and one call may give ", max_supplied_triangles});
  }
  const std::size_t before = triangles.size();
  try {
    for (const Window& window : windows) append_triangles(window, area, triangles);
  } catch (...) {
    triangles.resize(before);
    throw;
  }
}

void RasterSurface::append_triangles(const Window& squares, const Box2& area,
                                     std::vector<Triangle>& triangles) const {
  const Lattice& lattice = mosaic_->lattice();
  const Vec2 last = lattice.last_index();
  PixelReader pixel(*mosaic_);
  std::vector<Vec2> places(static_cast<std::size_t>(squares.columns) + 1);
  const auto vertices_of = [&](std::int64_t row) {
    place_nodes(squares.column, row, places);
    std::vector<Vertex> vertices;
    vertices.reserve(places.size());
    for (std::int64_t column = squares.column; const Vec2 place : places) {
      const Vec2 index = as_index(column, row);
      vertices.push_back({with_z(place, pixel(column++, row)), {index.x / last.x, 1 - index.y / last.y}});
    }
    return vertices;
  };
  std::vector<Vertex> next = vertices_of(squares.row);
  for (std::int64_t row = squares.row; row < squares.row + squares.rows; ++row) {
    const std::vector<Vertex> first = std::exchange(next, vertices_of(row + 1));
    for (std::int64_t i = 0; i < squares.columns; ++i) {
      const std::array corners{first[i], first[i + 1], next[i], next[i + 1]};
      TriangleId id = 2 * static_cast<TriangleId>(row * (lattice.columns - 1) + squares.column + i);
      for (const auto& [a, b, c] : halves) {
        Triangle triangle{id++, {corners[a], corners[b], corners[c]}};
        const Vec3& start = corners[a].position;
        const double turn = cross(plan(corners[b].position - start), plan(corners[c].position - start));
        if (turn < 0) std::swap(triangle.vertices[1], triangle.vertices[2]);
        if (turn != 0 && finite(triangle) && overlap(dtc::bounds(triangle), area))
          triangles.push_back(triangle);
      }
    }
  }
}

}  // namespace dtc::gdal
