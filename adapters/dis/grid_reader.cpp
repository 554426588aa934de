#include "adapters/dis/grid_reader.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "services/base/hash.hpp"

namespace dtc::dis {
namespace {

using Coordinates = GriddedData::Coordinates;

bool is_whole(const std::vector<double>& numbers) {
  return std::ranges::all_of(numbers, [](double number) { return std::abs(number) < 1e30; });
}

bool is_monotonic(const std::vector<double>& axis) {
  return std::ranges::adjacent_find(axis, std::greater_equal()) == axis.end() ||
         std::ranges::adjacent_find(axis, std::less_equal()) == axis.end();
}

double index_on(const std::vector<double>& axis, double place) {
  if (axis.size() == 1) return 0;
  const bool rises = axis[1] > axis[0];
  const auto next = std::partition_point(axis.begin() + 1, axis.end() - 1,
                                         [&](double point) { return (point < place) == rises; });
  return static_cast<double>(next - axis.begin() - 1) + (place - next[-1]) / (*next - next[-1]);
}

GridAxis axis_of(const GriddedData& part, std::size_t number) {
  return number < part.axes.size() ? part.axes[number] : GridAxis{};
}

}  // namespace

std::optional<GridReader> GridReader::join(std::span<const GriddedData> parts) {
  const GriddedData& first = parts[0];
  if (first.axes.size() < 2 || first.axes.size() > 3 || first.components.empty() ||
      first.coordinates > Coordinates::lat_lon_depth || first.orientation != Euler{})
    return std::nullopt;
  std::size_t size = 1;
  for (const GridAxis& axis : first.axes) size *= axis.domain_points;
  // No more room is taken than the PDUs could fill.
  std::size_t given = 0;
  for (const GriddedData& part : parts) {
    for (const GridValues& component : part.components) given += component.values.size();
  }
  if (size == 0 || given < size * first.components.size()) return std::nullopt;

  GridReader grid;
  grid.coordinates_ = first.coordinates;
  for (std::size_t i = 0; i < 3; ++i) grid.axes_.at(i).assign(axis_of(first, i).domain_points, no_height);
  for (const GridValues& component : first.components) grid.sample_types_.push_back(component.sample_type);
  grid.values_.assign(first.components.size(), std::vector(size, no_height));
  for (const GriddedData& part : parts) {
    if (!grid.add(part)) return std::nullopt;
  }
  const bool sound = std::ranges::all_of(grid.values_, is_whole) &&
                     std::ranges::all_of(grid.axes_, is_whole) &&
                     std::ranges::all_of(grid.axes_, is_monotonic);
  return sound ? std::optional(std::move(grid)) : std::nullopt;
}

bool GridReader::add(const GriddedData& part) {
  const std::array<GridAxis, 3> own{axis_of(part, 0), axis_of(part, 1), axis_of(part, 2)};
  std::size_t size = 1;
  for (std::size_t i = 0; i < 3; ++i) {
    const GridAxis& axis = own.at(i);
    std::vector<double>& points = axes_.at(i);
    if (axis.domain_points != points.size() || axis.first + axis.points > axis.domain_points ||
        axis.interleaf > 1)
      return false;
    size *= axis.points;
  }
  if (size == 0 || part.coordinates != coordinates_ || part.components.size() != values_.size()) return false;
  for (std::size_t c = 0; c < values_.size(); ++c) {
    const GridValues& data = part.components[c];
    if (data.sample_type != sample_types_[c] || data.values.size() != size) return false;
    for (std::size_t k = 0; k < size; ++k) {
      const std::size_t line = k / own[0].points;
      const std::size_t row =
          (own[2].first + line / own[1].points) * axes_[1].size() + own[1].first + line % own[1].points;
      values_[c][row * axes_[0].size() + own[0].first + k % own[0].points] =
          data.values[k] * data.scale + data.offset;
    }
  }
  for (std::size_t i = 0; i < 3; ++i) {
    const GridAxis& axis = own.at(i);
    for (std::size_t k = 0; k < axis.points; ++k) {
      const double share = static_cast<double>(axis.first + k) / std::max(axis.domain_points - 1, 1);
      axes_.at(i)[axis.first + k] = axis.places.empty() ? std::lerp(axis.initial, axis.final, share)
                                                        : axis.places[k] * axis.scale + axis.offset;
    }
  }
  return true;
}

bool GridReader::is_geographic() const {
  return coordinates_ >= Coordinates::lat_lon_height;
}

std::array<double, 3> GridReader::indexes_of(const Vec3& place) const {
  const bool down =
      coordinates_ == Coordinates::east_north_down || coordinates_ == Coordinates::lat_lon_depth;
  const double middle = (axes_[1].front() + axes_[1].back()) / 2;
  const double y = is_geographic() ? middle + std::remainder(place.y - middle, 360) : place.y;
  return {index_on(axes_[0], place.x), index_on(axes_[1], y), index_on(axes_[2], down ? -place.z : place.z)};
}

bool GridReader::covers(const Vec3& place) const {
  const std::array<double, 3> at = indexes_of(place);
  return at[0] >= -0.5 && at[0] + 0.5 <= static_cast<double>(axes_[0].size()) && at[1] >= -0.5 &&
         at[1] + 0.5 <= static_cast<double>(axes_[1].size());
}

double GridReader::value(std::size_t component, const Vec3& place, bool interpolates) const {
  std::array<double, 3> at = indexes_of(place);
  for (std::size_t i = 0; i < 3; ++i) {
    at.at(i) = std::clamp(interpolates ? at.at(i) : std::round(at.at(i)), 0.0,
                          static_cast<double>(axes_.at(i).size() - 1));
  }
  double sum = 0;
  for (unsigned corner = 0; corner < 8; ++corner) {
    double weight = 1;
    std::size_t index = 0;
    for (std::size_t i = 3; i-- > 0;) {
      const double point = std::floor(at.at(i)) + (corner >> i & 1U);
      weight *= 1 - std::abs(at.at(i) - point);
      index = index * axes_.at(i).size() + static_cast<std::size_t>(point);
    }
    if (weight > 0) sum += weight * values_[component][index];
  }
  return sum;
}

std::uint64_t GridReader::digest() const {
  Hasher hasher;
  hasher.word(static_cast<std::uint64_t>(coordinates_));
  for (const std::uint16_t type : sample_types_) hasher.word(type);
  for (const std::span<const std::vector<double>> lists :
       {std::span<const std::vector<double>>(axes_), std::span(values_)}) {
    for (const std::vector<double>& list : lists) {
      for (const double number : list) hasher.number(number);
    }
  }
  return hasher.value();
}

}  // namespace dtc::dis
