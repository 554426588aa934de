#include "services/sea/fan.hpp"

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/sea/luminance.hpp"

namespace dtc::sea {
namespace {

constexpr double deepest = 10'000;

std::vector<std::uint32_t> triangles_of(std::uint32_t columns, std::uint32_t rows) {
  std::vector<std::uint32_t> all;
  all.reserve(std::size_t{6} * (columns - 1) * (rows - 1));
  for (std::uint32_t row = 0; row + 1 < rows; ++row) {
    for (std::uint32_t i = row * columns; i + 1 < (row + 1) * columns; ++i) {
      // The first row is one point.
      if (row > 0) all.insert(all.end(), {i, i + 1, i + columns + 1});
      all.insert(all.end(), {i, i + columns + 1, i + columns});
    }
  }
  return all;
}

/// Where the particles of a mesh rest. Rings are even near the eye, and then grow by a steady factor, so that
/// the work is the same wherever the eye is.
class Fan {
 public:
  Fan(const SeaView& view, const SeaSummary& sea)
      : turn_(radians(std::min(view.field / (view.columns - 2), 360.0 / (view.columns - 1)))),
        scale_(std::min(std::max({std::abs(view.eye.z - sea.level), sea.significant_height, 1.0}),
                        view.farthest)),
        apex_(plan(view.eye)) {
    // In whole columns, so that the waves do not swim as the eye turns. One column is spare for that.
    const double bearing = std::round(std::atan2(view.forward.x, view.forward.y) / turn_) * turn_;
    for (std::uint32_t i = 0; i < view.columns; ++i) {
      const double angle = bearing + turn_ * (i - (view.columns - 1) / 2.0);
      ways_.push_back({std::sin(angle), std::cos(angle)});
    }
    double back = 0;
    if (view.field < 360) {
      // The waves move the fan's sides, which must stay out of sight.
      back = (1 + 1.5 * sea.significant_height) / std::sin(radians(std::clamp(view.field, 10.0, 180.0)) / 2);
      apex_ = apex_ - Vec2{std::sin(bearing), std::cos(bearing)} * back;
    } else {
      ways_.back() = ways_.front();
    }
    growth_ = std::asinh((view.farthest + back) / scale_) / (view.rows - 1);
  }

  /// Returns their spacing.
  float fill_row(std::uint32_t row, std::span<Vec2> rests) const {
    const double radius = scale_ * std::sinh(growth_ * row);
    for (std::size_t i = 0; i < rests.size(); ++i) rests[i] = apex_ + ways_[i] * radius;
    return static_cast<float>(std::max(scale_ * std::sinh(growth_ * (row + 1)) - radius, radius * turn_));
  }

 private:
  double turn_;   // From column to column, clockwise.
  double scale_;  // m at which the rings begin to grow.
  Vec2 apex_;
  double growth_ = 0;
  std::vector<Vec2> ways_;
};

double depth_below(const Seascape& sea, const Vec3& at) {
  const double bed =
      sea.soundings != nullptr && sea.soundings->covers(plan(at)) ? sea.soundings->at(plan(at)) : no_height;
  return std::clamp(std::isnan(bed) ? sea.summary.depth : at.z - bed, 0.0, deepest);
}

}  // namespace

Status validate(const SeaView& view) {
  if (static_cast<double>(view.columns) * view.rows > max_sea_vertices)
    return fail(ErrorCode::limit_exceeded, {"a mesh of the sea has at most ", max_sea_vertices, " vertices"});
  return first_failure({check_range("the eye's distance from the origin", length(view.eye), 0, 1e8),
                        check_range("the length of the view's forward", length(view.forward), 0, 1e100),
                        check_range("the view's field", view.field, 0.01, 360),
                        check_range("the view's farthest", view.farthest, 1, 1e6),
                        check_range("the view's columns", view.columns, 4, max_sea_vertices),
                        check_range("the view's rows", view.rows, 2, max_sea_vertices)});
}

void fill_mesh(const Seascape& sea, const SeaView& view, SeaMesh& mesh) {
  if (mesh.columns != view.columns || mesh.rows != view.rows || mesh.indices.empty())
    mesh.indices = triangles_of(view.columns, view.rows);
  mesh.columns = view.columns;
  mesh.rows = view.rows;
  mesh.origin = with_z(plan(view.eye), sea.summary.level);
  mesh.vertices.resize(std::size_t{view.columns} * view.rows);
  const Vec2 below = plan(view.eye);
  WaterSample at_eye;
  sea.surface.find({&below, 1}, {&at_eye, 1});
  mesh.is_under_water = view.eye.z < at_eye.position.z;

  const Fan fan(view, sea.summary);
  std::vector<Vec2> rests(view.columns);
  std::vector<float> spacings(view.columns);
  std::vector<WaterSample> samples(view.columns);
  auto vertex = mesh.vertices.begin();
  for (std::uint32_t row = 0; row < view.rows; ++row) {
    std::ranges::fill(spacings, fan.fill_row(row, rests));
    sea.surface.displace(rests, spacings, samples);
    for (WaterSample& water : samples) {
      water.depth = depth_below(sea, water.position);
      *vertex++ = {
          to_floats(water.position, mesh.origin),
          to_floats(water.normal, {}),
          view.shade ? luminance_of(sea.light, water, view.eye, mesh.is_under_water) : std::array<float, 3>{},
          static_cast<float>(water.depth),
          static_cast<float>(water.foam),
          static_cast<float>(water.roughness),
          spacings.front(),
          water.presence == WaterPresence::frozen ? 1.0F : 0.0F};
    }
    // A whole ring closes exactly.
    if (view.field >= 360) *(vertex - 1) = *(vertex - view.columns);
  }
}

}  // namespace dtc::sea
