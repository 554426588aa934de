#include "services/sea/bed_chart.hpp"

namespace dtc::sea {

Result<BedChart> BedChart::take(const Coast& coast, const ReadPlaces& bed) {
  BedChart all(coast);
  std::vector<Vec2> row(all.grid_.columns);
  for (std::size_t first = 0; first < all.heights_.size(); first += row.size()) {
    for (std::size_t i = 0; i < row.size(); ++i) row[i] = all.grid_.place(first + i);
    if (const Status status = bed(row, std::span(all.heights_).subspan(first, row.size())); !status)
      return status.error();
  }
  return all;
}

bool BedChart::covers(Vec2 at) const {
  return overlap(coast_.area, {at, at});
}

double BedChart::at(Vec2 place) const {
  return grid_.between(heights_, place);
}

double BedChart::open_depth(double level) const {
  double on_border = 0;
  double anywhere = 0;
  for (std::size_t row = 0; row < grid_.rows; ++row) {
    for (std::size_t column = 0; column < grid_.columns; ++column) {
      const double bed = heights_[row * grid_.columns + column];
      const double depth = std::isnan(bed) ? infinity : level - bed;
      anywhere = std::max(anywhere, depth);
      if (row == 0 || row + 1 == grid_.rows || column == 0 || column + 1 == grid_.columns)
        on_border = std::max(on_border, depth);
    }
  }
  return on_border > 0 ? on_border : anywhere > 0 ? anywhere : infinity;
}

Result<bool> BedChart::match(const ReadPlaces& bed) const {
  constexpr std::size_t count = 97;
  const auto index_of = [&](std::size_t i) { return i * (heights_.size() - 1) / (count - 1); };
  std::array<Vec2, count> places;
  std::array<double, count> now{};
  for (std::size_t i = 0; i < count; ++i) places[i] = grid_.place(index_of(i));
  if (const Status status = bed(places, now); !status) return status.error();
  for (std::size_t i = 0; i < count; ++i) {
    const double before = heights_[index_of(i)];
    if (std::isnan(before) != std::isnan(now[i]) || std::abs(before - now[i]) > 1e-6) return false;
  }
  return true;
}

}  // namespace dtc::sea
