#include "services/sea/soundings.hpp"

namespace dtc::sea {
namespace {

std::size_t count_along(double extent, double spacing) {
  return std::max<std::size_t>(static_cast<std::size_t>(extent / spacing + 1e-9) + 1, 3);
}

SplineWeights weights_at(double offset, double spacing, std::size_t count, std::size_t stride) {
  const double cells = std::clamp(offset / spacing + 0.5, 0.0, static_cast<double>(count));
  const std::size_t middle = std::min(static_cast<std::size_t>(cells), count - 1);
  const auto t = static_cast<float>(cells - static_cast<double>(middle));
  const auto rate = static_cast<float>(1 / spacing);
  return {
      {(middle - (middle > 0 ? 1 : 0)) * stride, middle * stride, std::min(middle + 1, count - 1) * stride},
      {(1 - t) * (1 - t) / 2, 0.5F + t * (1 - t), t * t / 2},
      {(t - 1) * rate, (1 - 2 * t) * rate, t * rate}};
}

}  // namespace

Graded SplinePatch::of(std::span<const float> values) const {
  // From the middle value, so that an even field stays exactly even.
  const float middle = values[x.index[1] + y.index[1]];
  Graded sum{middle};
  for (std::size_t row = 0; row < 3; ++row) {
    float value = 0;
    float slope = 0;
    for (std::size_t column = 0; column < 3; ++column) {
      const float more = values[x.index[column] + y.index[row]] - middle;
      value += more * x.weight[column];
      slope += more * x.slope[column];
    }
    sum.value += value * y.weight[row];
    sum.gradient = sum.gradient + Vec2{slope * y.weight[row], value * y.slope[row]};
  }
  return sum;
}

Soundings::Soundings(const Coast& coast)
    : origin(coast.area.min),
      spacing(coast.spacing),
      columns(count_along(coast.area.max.x - origin.x, spacing)),
      rows(count_along(coast.area.max.y - origin.y, spacing)) {}

Vec2 Soundings::place(std::size_t index) const {
  const std::size_t row = index / columns;
  return origin + Vec2{static_cast<double>(index % columns), static_cast<double>(row)} * spacing;
}

SplinePatch Soundings::patch(Vec2 at) const {
  return {weights_at(at.x - origin.x, spacing, columns, 1),
          weights_at(at.y - origin.y, spacing, rows, columns)};
}

// A chamfer distance: once from the first corner, and once from the last.
void Soundings::spread_distances(std::span<float> distances) const {
  for (int pass = 0; pass < 2; ++pass) {
    for (std::size_t i = 0; i < distances.size(); ++i) {
      const auto reach = [&](std::size_t back, float step) {
        if (i >= back) distances[i] = std::min(distances[i], distances[i - back] + step);
      };
      const std::size_t column = i % columns;
      reach(columns, 1);
      if (column > 0) reach(1, 1);
      if (column > 0) reach(columns + 1, std::numbers::sqrt2_v<float>);
      if (column + 1 < columns) reach(columns - 1, std::numbers::sqrt2_v<float>);
    }
    std::ranges::reverse(distances);
  }
}

}  // namespace dtc::sea
