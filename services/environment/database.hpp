#pragma once

#include <array>
#include <functional>
#include <vector>

#include <dtc/weather.hpp>

namespace dtc::environment {

Status validate(const WeatherGrid& grid);
/// Its sides may be infinite.
Status validate(const Box3& region);

/// The weather as a hybrid octree: a grid of cells, any of which may be divided, and so on. A cell that is
/// divided holds the mean of its children. Each datum of a cell has the revision at which it last changed,
/// there or below, so any number of readers can each ask what is new to them.
class Database {
 public:
  /// The cells of level 0 in a box, from `first` to `last` along each axis.
  struct Range {
    std::array<std::uint32_t, 3> first{};
    std::array<std::uint32_t, 3> last{};
    friend bool operator==(const Range&, const Range&) = default;
  };

  /// The grid must be valid.
  explicit Database(const WeatherGrid& grid);

  const WeatherGrid& grid() const { return grid_; }
  std::size_t size() const { return cells_.size() - unused_.size() * children_; }
  /// m along each side of a cell of level 0.
  const Vec3& cell_size() const { return cell_size_; }
  /// The place must be finite.
  const Weather& at(const Vec3& place, std::uint32_t level = finest_level) const;
  /// Whether these data are known to be the same in all cells, so that one sample serves.
  bool is_uniform(DataMask data) const { return (varying_ & data) == 0; }

  Status refine(const Box3& region, std::uint32_t level);
  void coarsen(const Box3& region, std::uint32_t level);

  /// Returns whether it has set the weather of a cell with these bounds. The values must be in range.
  using Edit = std::function<bool(const Box3& cell, Weather& weather)>;
  /// Offers it the cells of a level that touch the region, or coarser ones where there are none. Only the
  /// data of the mask are taken, and they go down to all finer cells.
  void edit(const Box3& region, std::uint32_t level, DataMask data, const Edit& edit);
  void set_everywhere(DataMask data, const Weather& weather);
  /// Raises the flag of a global datum.
  void touch(Datum global);

  std::uint64_t revision() const { return revision_; }
  /// A region outside the grid has the nearest cells.
  Range range_of(const Box3& region) const;
  DataMask changes(const Box3& region, std::uint64_t since) const;
  /// The data that are not the same throughout two ranges.
  DataMask differences(const Range& one, const Range& other) const;

 private:
  struct Node {
    Weather weather;
    std::array<std::uint64_t, weather_data_count> changed{};
    std::uint64_t latest = 0;       // Of those.
    std::uint32_t first_child = 0;  // Zero if it has none.
  };
  struct Place {
    std::uint32_t index = 0;
    std::uint32_t level = 0;
    Box3 box;
  };

  bool is_flat() const { return grid_.layers == 1; }
  Box3 within_grid(const Box3& region) const;
  bool touches(const Box3& cell, const Box3& region) const;
  std::uint32_t root_index(const std::array<std::uint32_t, 3>& cell) const;
  void for_each_root(const Range& range, const auto& visit) const;
  Place child_of(const Place& parent, std::uint32_t number) const;
  /// Goes down through the cells that touch a region while `enter` says so, and calls `leave` on the way up.
  void walk(const Box3& region, const auto& enter, const auto& leave) const;
  void walk(const Place& place, const Box3& region, const auto& enter, const auto& leave) const;
  std::size_t cells_to_add(const Box3& region, std::uint32_t level) const;

  void assign(std::uint32_t index, DataMask data, const Weather& weather);
  void assign_down(std::uint32_t index, DataMask data, const Weather& weather);
  void average(std::uint32_t index, DataMask data);
  void divide(std::uint32_t index);
  void join(std::uint32_t index);
  void stamp(Node& node, Datum datum);

  WeatherGrid grid_;
  Vec3 cell_size_;
  std::uint32_t children_;  // 4 or 8.
  std::vector<Node> cells_;
  std::vector<std::uint32_t> unused_;  // The first of each family that was removed.
  std::uint64_t revision_ = 0;
  std::uint64_t next_ =
      0;  // The revision of the change under way, which `revision_` becomes if there is one.
  std::uint64_t weather_changed_ = 0;
  std::uint64_t time_changed_ = 0;
  std::uint64_t sky_changed_ = 0;
  DataMask varying_ = 0;
};

}  // namespace dtc::environment
