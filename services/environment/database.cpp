#include "services/environment/database.hpp"

#include <span>
#include <tuple>
#include <utility>

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/data.hpp"

namespace dtc::environment {
namespace {

constexpr std::array<double Vec3::*, 3> axes{&Vec3::x, &Vec3::y, &Vec3::z};
constexpr std::uint64_t max_columns = 4096;
constexpr std::uint32_t max_layers = 32;

void leave_alone(const auto& /*place*/) {}

}  // namespace

Status validate(const WeatherGrid& grid) {
  const Vec3 size = grid.extent.max - grid.extent.min;
  if (!finite(size) || std::min({size.x, size.y, size.z}) < 1 ||
      length(grid.extent.min) + length(size) > 1e9) {
    return fail(ErrorCode::invalid_argument,
                {"the weather grid's extent must be finite, and at least 1 m along each axis"});
  }
  const double columns = static_cast<double>(grid.columns) * grid.rows;
  return first_failure({check_range("the weather grid's columns times rows", columns, 1, max_columns),
                        check_range("the weather grid's layers", grid.layers, 1, max_layers)});
}

Status validate(const Box3& region) {
  for (const auto axis : axes) {
    if (!(region.min.*axis <= region.max.*axis)) {
      return fail(ErrorCode::invalid_argument, {"a region's minimum may not be NaN, or above its maximum"});
    }
  }
  return {};
}

Database::Database(const WeatherGrid& grid)
    : grid_(grid),
      cell_size_{(grid.extent.max.x - grid.extent.min.x) / grid.columns,
                 (grid.extent.max.y - grid.extent.min.y) / grid.rows,
                 (grid.extent.max.z - grid.extent.min.z) / grid.layers},
      children_(is_flat() ? 4 : 8),
      cells_(std::size_t{grid.columns} * grid.rows * grid.layers) {}

Box3 Database::within_grid(const Box3& region) const {
  Box3 within;
  for (const auto axis : axes) {
    within.min.*axis = std::clamp(region.min.*axis, grid_.extent.min.*axis, grid_.extent.max.*axis);
    within.max.*axis = std::clamp(region.max.*axis, grid_.extent.min.*axis, grid_.extent.max.*axis);
  }
  return within;
}

// A region that ends on a cell's side does not touch it. A place on a side is in the cell above, as in `at`.
bool Database::touches(const Box3& cell, const Box3& region) const {
  for (std::size_t i = 0; i < (is_flat() ? 2U : 3U); ++i) {
    const auto axis = axes[i];
    const double low = region.min.*axis;
    const double high = region.max.*axis;
    const bool is_last = low == cell.max.*axis && low == grid_.extent.max.*axis;
    if (!(low < cell.max.*axis || is_last)) return false;
    if (!(cell.min.*axis < high || cell.min.*axis == low)) return false;
  }
  return true;
}

Database::Range Database::range_of(const Box3& region) const {
  const std::array counts{grid_.columns, grid_.rows, grid_.layers};
  Range range;
  for (std::size_t i = 0; i < 3; ++i) {
    const auto index = [&](const Vec3& place) {
      const double steps = (place.*axes[i] - grid_.extent.min.*axes[i]) / cell_size_.*axes[i];
      return static_cast<std::uint32_t>(std::clamp(steps, 0.0, counts[i] - 1.0));
    };
    range.first[i] = index(region.min);
    range.last[i] = index(region.max);
  }
  return range;
}

std::uint32_t Database::root_index(const std::array<std::uint32_t, 3>& cell) const {
  return (cell[2] * grid_.rows + cell[1]) * grid_.columns + cell[0];
}

void Database::for_each_root(const Range& range, const auto& visit) const {
  const std::array counts{grid_.columns, grid_.rows, grid_.layers};
  std::array<std::uint32_t, 3> cell{};
  for (cell[2] = range.first[2]; cell[2] <= range.last[2]; ++cell[2]) {
    for (cell[1] = range.first[1]; cell[1] <= range.last[1]; ++cell[1]) {
      for (cell[0] = range.first[0]; cell[0] <= range.last[0]; ++cell[0]) {
        Place place{.index = root_index(cell)};
        for (std::size_t i = 0; i < 3; ++i) {
          const auto axis = axes[i];
          const auto side = [&](std::uint32_t n) {
            return n == counts[i] ? grid_.extent.max.*axis : grid_.extent.min.*axis + cell_size_.*axis * n;
          };
          place.box.min.*axis = side(cell[i]);
          place.box.max.*axis = side(cell[i] + 1);
        }
        visit(place);
      }
    }
  }
}

Database::Place Database::child_of(const Place& parent, std::uint32_t number) const {
  Place child{cells_[parent.index].first_child + number, parent.level + 1, parent.box};
  for (std::size_t i = 0; i < (is_flat() ? 2U : 3U); ++i) {
    const double middle = (parent.box.min.*axes[i] + parent.box.max.*axes[i]) / 2;
    // It has a name because g++ 12 applies `.*` to a copy of a conditional expression.
    Vec3& corner = (number >> i & 1U) != 0 ? child.box.min : child.box.max;
    corner.*axes[i] = middle;
  }
  return child;
}

void Database::walk(const Place& place, const Box3& region, const auto& enter, const auto& leave) const {
  if (!touches(place.box, region) || !enter(place) || cells_[place.index].first_child == 0) return;
  for (std::uint32_t i = 0; i < children_; ++i) walk(child_of(place, i), region, enter, leave);
  leave(place);
}

void Database::walk(const Box3& region, const auto& enter, const auto& leave) const {
  // Rounding could put a side of the region in the cell beside.
  const Vec3 margin = cell_size_ * 1e-6;
  for_each_root(range_of({region.min - margin, region.max + margin}),
                [&](const Place& root) { walk(root, region, enter, leave); });
}

const Weather& Database::at(const Vec3& place, std::uint32_t level) const {
  if (varying_ == 0) return cells_.front().weather;
  const std::array<std::uint32_t, 3> root = range_of({place, place}).first;
  const Node* node = &cells_[root_index(root)];
  if (node->first_child == 0) return node->weather;
  std::array<double, 3> within{};  // From 0 to 1 across the cell, and past those outside the grid.
  for (std::size_t i = 0; i < 3; ++i) {
    within[i] = (place.*axes[i] - grid_.extent.min.*axes[i]) / cell_size_.*axes[i] - root[i];
  }
  for (std::uint32_t depth = 0; depth < level && node->first_child != 0; ++depth) {
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < (is_flat() ? 2U : 3U); ++i) {
      const bool upper = within[i] >= 0.5;
      number |= static_cast<std::uint32_t>(upper) << i;
      within[i] = within[i] * 2 - (upper ? 1 : 0);
    }
    node = &cells_[node->first_child + number];
  }
  return node->weather;
}

// It stops once it is past the limit, so a refusal is quick.
std::size_t Database::cells_to_add(const Box3& region, std::uint32_t level) const {
  std::size_t count = 0;
  const auto count_below = [&](const auto& self, const Place& place) -> void {
    if (place.level >= level || count > max_weather_cells || !touches(place.box, region)) return;
    count += children_;
    for (std::uint32_t i = 0; i < children_; ++i) {
      Place child = child_of(place, i);
      child.index = place.index;
      self(self, child);
    }
  };
  const auto enter = [&](const Place& place) {
    if (cells_[place.index].first_child == 0) count_below(count_below, place);
    return place.level < level;
  };
  walk(region, enter, leave_alone<Place>);
  return count;
}

Status Database::refine(const Box3& region, std::uint32_t level) {
  if (size() + cells_to_add(region, level) > max_weather_cells) {
    return fail(ErrorCode::limit_exceeded, {"level ", level, " in that region would make more than ",
                                            max_weather_cells, " cells of weather"});
  }
  const auto enter = [&](const Place& place) {
    if (place.level < level && cells_[place.index].first_child == 0) divide(place.index);
    return place.level < level;
  };
  walk(region, enter, leave_alone<Place>);
  return {};
}

void Database::coarsen(const Box3& region, std::uint32_t level) {
  next_ = revision_ + 1;
  const auto enter = [&](const Place& place) {
    if (place.level == level) join(place.index);
    return place.level < level;
  };
  walk(region, enter, [&](const Place& place) { average(place.index, all_weather); });
}

void Database::edit(const Box3& region, std::uint32_t level, DataMask data, const Edit& edit) {
  next_ = revision_ + 1;
  const auto enter = [&](const Place& place) {
    if (place.level < level && cells_[place.index].first_child != 0) return true;
    Weather weather = cells_[place.index].weather;
    if (edit(place.box, weather)) assign_down(place.index, data, weather);
    return false;
  };
  walk(region, enter, [&](const Place& place) { average(place.index, data); });
}

void Database::set_everywhere(DataMask data, const Weather& weather) {
  DataMask wanted = data & varying_;
  for_each_datum(data, [&](Datum datum) {
    if (value_of(weather, datum) != value_of(cells_.front().weather, datum)) wanted |= mask_of(datum);
  });
  if (wanted == 0) return;
  next_ = revision_ + 1;
  for_each_root(range_of(all_space), [&](const Place& root) { assign_down(root.index, wanted, weather); });
  varying_ &= ~data;
}

void Database::touch(Datum global) {
  (global == Datum::time ? time_changed_ : sky_changed_) = ++revision_;
}

DataMask Database::changes(const Box3& region, std::uint64_t since) const {
  DataMask found = (time_changed_ > since ? mask_of(Datum::time) : 0) |  //
                   (sky_changed_ > since ? mask_of(Datum::sky) : 0);
  if (weather_changed_ <= since) return found;
  const auto enter = [&](const Place& place) {
    const Node& node = cells_[place.index];
    if (node.latest <= since) return false;
    if (node.first_child != 0) return true;
    for_each_datum(all_weather & ~found, [&](Datum datum) {
      if (node.changed[static_cast<std::size_t>(datum)] > since) found |= mask_of(datum);
    });
    return false;
  };
  walk(within_grid(region), enter, leave_alone<Place>);
  return found;
}

DataMask Database::differences(const Range& one, const Range& other) const {
  const Weather& first = cells_[root_index(one.first)].weather;
  DataMask found = 0;
  const auto compare = [&](const Place& place) {
    for_each_datum(varying_ & ~found, [&](Datum datum) {
      if (value_of(cells_[place.index].weather, datum) != value_of(first, datum)) found |= mask_of(datum);
    });
    return found != varying_;
  };
  if (varying_ == 0) return 0;
  for (const Range& range : {one, other}) {
    for_each_root(range, [&](const Place& root) { walk(root, all_space, compare, leave_alone<Place>); });
  }
  return found;
}

void Database::stamp(Node& node, Datum datum) {
  node.changed[static_cast<std::size_t>(datum)] = node.latest = weather_changed_ = revision_ = next_;
}

void Database::assign(std::uint32_t index, DataMask data, const Weather& weather) {
  Node& node = cells_[index];
  for_each_datum(data, [&](Datum datum) {
    const double value = value_of(weather, datum);
    if (value == value_of(node.weather, datum)) return;
    put(node.weather, datum, value);
    stamp(node, datum);
    varying_ |= mask_of(datum);
  });
}

void Database::assign_down(std::uint32_t index, DataMask data, const Weather& weather) {
  assign(index, data, weather);
  Node& node = cells_[index];
  for (std::uint32_t i = 0; node.first_child != 0 && i < children_; ++i) {
    assign_down(node.first_child + i, data, weather);
    node.latest = std::max(node.latest, cells_[node.first_child + i].latest);
  }
}

void Database::average(std::uint32_t index, DataMask data) {
  const std::span<const Node> family(&cells_[cells_[index].first_child], children_);
  Weather mean;
  for_each_datum(data, [&](Datum datum) {
    const double first = value_of(family.front().weather, datum);
    double value = first;
    std::ptrdiff_t most = 0;
    for (const Node& child : family) {
      const double own = value_of(child.weather, datum);
      if (!is_choice(datum)) {
        value += (own - first) / children_;  // Exact if they are all alike.
        continue;
      }
      const auto votes =
          std::ranges::count(family, own, [&](const Node& other) { return value_of(other.weather, datum); });
      if (votes > most) std::tie(most, value) = std::pair(votes, own);
    }
    put(mean, datum, value);
  });
  assign(index, data, mean);
  for (const Node& child : family) cells_[index].latest = std::max(cells_[index].latest, child.latest);
}

void Database::divide(std::uint32_t index) {
  if (unused_.empty()) {
    unused_.push_back(static_cast<std::uint32_t>(cells_.size()));
    cells_.resize(cells_.size() + children_);
  }
  const std::uint32_t first = unused_.back();
  unused_.pop_back();
  std::fill_n(cells_.begin() + first, children_, cells_[index]);
  cells_[index].first_child = first;
}

// The cell takes over its children's flags, and raises one for each datum in which they differed from it.
void Database::join(std::uint32_t index) {
  Node& node = cells_[index];
  if (node.first_child == 0) return;
  for (std::uint32_t i = 0; i < children_; ++i) {
    join(node.first_child + i);
    const Node& child = cells_[node.first_child + i];
    for_each_datum(all_weather, [&](Datum datum) {
      std::uint64_t& changed = node.changed[static_cast<std::size_t>(datum)];
      changed = std::max(changed, child.changed[static_cast<std::size_t>(datum)]);
      if (value_of(child.weather, datum) != value_of(node.weather, datum)) stamp(node, datum);
    });
    node.latest = std::max(node.latest, child.latest);
  }
  unused_.push_back(std::exchange(node.first_child, 0));
}

}  // namespace dtc::environment
