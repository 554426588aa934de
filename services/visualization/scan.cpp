#include "services/visualization/scan.hpp"

namespace dtc {
namespace {

/// In spacings: a post this close to a face is on it.
constexpr double slack = 1e-6;

/// A face in spacings from a nearby post, and height units.
class Raster {
 public:
  Raster(const Grid& grid, const std::array<Vec3, 3>& face, PostIndex origin) {
    const Vec2 offset = place_of(grid, origin);
    for (std::size_t i = 0; i < 3; ++i) corners_[i] = (plan(face[i]) - offset) * (1 / grid.spacing);
    const Vec2 a = corners_[1] - corners_[0];
    const Vec2 b = corners_[2] - corners_[0];
    const double rise_a = (face[1].z - face[0].z) / height_unit;
    const double rise_b = (face[2].z - face[0].z) / height_unit;
    slope_ = Vec2{rise_a * b.y - rise_b * a.y, rise_b * a.x - rise_a * b.x} * (1 / cross(a, b));
    height_ = face[0].z / height_unit - dot(slope_, corners_[0]);
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec2 edge = corners_[(i + 1) % 3] - corners_[i];
      if (std::abs(edge.y) < slack) continue;  // The range of the rows stands in for a level edge.
      const double run = edge.x / edge.y;
      const double margin = slack * (1 + std::abs(run));
      edges_[edge_count_++] = {corners_[i].x - corners_[i].y * run + (edge.y > 0 ? margin : -margin), run,
                               edge.y > 0};
    }
  }

  std::pair<double, double> rows() const {
    const auto [low, high] = std::minmax({corners_[0].y, corners_[1].y, corners_[2].y});
    return {low - slack, high + slack};
  }

  /// The first and last post of a row, within the given ones.
  std::pair<std::int32_t, std::int32_t> span(std::int32_t y, double first, double last) const {
    for (std::size_t i = 0; i < edge_count_; ++i) {
      const double x = edges_[i].x + edges_[i].run * y;
      if (edges_[i].is_east) {
        last = std::min(last, x);
      } else {
        first = std::max(first, x);
      }
    }
    return {ceil_index(first), floor_index(last)};
  }

  float height(std::int32_t x, std::int32_t y) const {
    return static_cast<float>(height_ + slope_.x * x + slope_.y * y);
  }
  float slope() const { return static_cast<float>(slope_.x); }

 private:
  struct Edge {
    double x;
    double run;
    bool is_east;
  };

  std::array<Vec2, 3> corners_;
  std::array<Edge, 3> edges_{};
  std::size_t edge_count_ = 0;
  double height_ = 0;
  Vec2 slope_;
};

struct Record {
  float error = 0;
  PostIndex post;
};

/// Rows of one tile's height, with each row's posts on the face, counted from the raster's origin.
struct Band {
  std::int32_t first_row = 0;
  std::int32_t rows = 0;
  std::array<std::pair<std::int32_t, std::int32_t>, tile_side> spans;
};

void scan_tile(const Raster& raster, const Band& band, std::int32_t west, const ChangeField::Heights& heights,
               Record& record) {
  const float slope = raster.slope();
  for (std::int32_t row = 0; row < band.rows; ++row) {
    const std::int32_t y = band.first_row + row;
    const std::int32_t first = std::max(band.spans[row].first, west);
    const std::int32_t last = std::min(band.spans[row].second, west + tile_side - 1);
    if (first > last) continue;
    float drawn = raster.height(first, y);
    for (std::int32_t x = first, slot = slot_of({first, y}); x <= last; ++x, ++slot, drawn += slope) {
      const float error = std::abs(heights[slot] - drawn);
      if (error > record.error) record = {error, {x, y}};
    }
  }
}

}  // namespace

Worst worst_post(ChangeField& field, const std::array<Vec3, 3>& face, const PostBox& within,
                 const std::function<bool(TileIndex)>& include) {
  static constexpr ChangeField::Heights unchanged{};
  if (empty(within)) return {};
  const TileIndex corner = tile_of(within.min);
  const PostIndex origin = post_of(corner, 0);
  const Raster raster(field.grid(), face, origin);
  const bool level = face[0].z == 0 && face[1].z == 0 && face[2].z == 0;
  const std::int32_t last_row = std::min(floor_index(raster.rows().second), within.max.y - origin.y);

  Record record;
  Band band{std::max(ceil_index(raster.rows().first), within.min.y - origin.y)};
  for (; band.first_row <= last_row; band.first_row += band.rows) {
    band.rows = std::min(band.first_row | (tile_side - 1), last_row) - band.first_row + 1;
    std::int32_t west = max_post_index;
    std::int32_t east = -1;
    for (std::int32_t row = 0; row < band.rows; ++row) {
      const auto [first, last] = band.spans[row] =
          raster.span(band.first_row + row, within.min.x - origin.x, within.max.x - origin.x);
      if (first > last) continue;
      west = std::min(west, first);
      east = std::max(east, last);
    }
    for (std::int32_t x = west / tile_side * tile_side; x <= east; x += tile_side) {
      const TileIndex tile{corner.x + x / tile_side, corner.y + band.first_row / tile_side};
      const ChangeField::Heights* heights = field.tile(tile);
      if ((heights || !level) && include(tile))
        scan_tile(raster, band, x, heights ? *heights : unchanged, record);
    }
  }
  return {record.error * height_unit,
          place_of(field.grid(), {origin.x + record.post.x, origin.y + record.post.y})};
}

Worst worst_on_edge(ChangeField& field, const Vec3& from, const Vec3& to, const PostBox& within,
                    const std::function<bool(TileIndex)>& include) {
  const Grid& grid = field.grid();
  const Vec3 edge = to - from;
  Worst worst;
  const auto cross_lines = [&](double Vec2::* axis, std::int32_t low, std::int32_t high) {
    const double start = plan(from).*axis;
    const double run = plan(edge).*axis;
    if (std::abs(run) < slack * grid.spacing) return;
    const std::int32_t last = std::min(high, floor_index(std::max(start, start + run) / grid.spacing));
    for (std::int32_t line = std::max(low, ceil_index(std::min(start, start + run) / grid.spacing));
         line <= last; ++line) {
      const Vec3 drawn = from + edge * ((line * grid.spacing - start) / run);
      const PostIndex post = nearest_post(grid, plan(drawn));
      if (!contains(within, post)) continue;
      const double error = std::abs(field.at(plan(drawn)) - drawn.z);
      if (error > worst.error && include(tile_of(post))) worst = {error, plan(drawn)};
    }
  };
  cross_lines(&Vec2::x, within.min.x, within.max.x);
  cross_lines(&Vec2::y, within.min.y, within.max.y);
  return worst;
}

}  // namespace dtc
