#include "services/sea/bed_chart.hpp"

#include "services/base/vector_math.hpp"

namespace dtc::sea {

Result<BedChart> BedChart::take(const Coast& coast, const ReadPlaces& bed) {
  const Vec2 size = coast.area.max - coast.area.min;
  const Vec2 steps{std::ceil(size.x / coast.spacing), std::ceil(size.y / coast.spacing)};
  BedChart all;
  all.coast_ = coast;
  all.columns_ = static_cast<std::size_t>(steps.x) + 1;
  all.rows_ = static_cast<std::size_t>(steps.y) + 1;
  all.step_ = {size.x / steps.x, size.y / steps.y};
  all.heights_.resize(all.columns_ * all.rows_);
  std::vector<Vec2> row(all.columns_);
  for (std::size_t first = 0; first < all.heights_.size(); first += row.size()) {
    for (std::size_t i = 0; i < row.size(); ++i) row[i] = all.place_of(first + i);
    if (const Status status = bed(row, std::span(all.heights_).subspan(first, row.size())); !status)
      return status.error();
  }
  return all;
}

Vec2 BedChart::place_of(std::size_t index) const {
  const std::size_t row = index / columns_;
  return coast_.area.min +
         Vec2{static_cast<double>(index % columns_) * step_.x, static_cast<double>(row) * step_.y};
}

bool BedChart::covers(Vec2 at) const {
  return overlap(coast_.area, {at, at});
}

double BedChart::at(Vec2 place) const {
  const double x =
      std::clamp((place.x - coast_.area.min.x) / step_.x, 0.0, static_cast<double>(columns_ - 1));
  const double y = std::clamp((place.y - coast_.area.min.y) / step_.y, 0.0, static_cast<double>(rows_ - 1));
  const std::size_t column = std::min(static_cast<std::size_t>(x), columns_ - 2);
  const std::size_t row = std::min(static_cast<std::size_t>(y), rows_ - 2);
  const double east = x - static_cast<double>(column);
  const double north = y - static_cast<double>(row);
  const double* z = &heights_[row * columns_ + column];
  const double south_side = z[0] + (z[1] - z[0]) * east;
  const double north_side = z[columns_] + (z[columns_ + 1] - z[columns_]) * east;
  const double height = south_side + (north_side - south_side) * north;
  return std::isnan(height) ? z[(north > 0.5 ? columns_ : 0) + (east > 0.5 ? 1 : 0)] : height;
}

double BedChart::open_depth(double level) const {
  double on_border = 0;
  double anywhere = 0;
  for (std::size_t i = 0; i < heights_.size(); ++i) {
    const double depth = std::isnan(heights_[i]) ? infinity : level - heights_[i];
    const bool is_border = i < columns_ || i + columns_ >= heights_.size() || (i + 1) % columns_ <= 1;
    anywhere = std::max(anywhere, depth);
    if (is_border) on_border = std::max(on_border, depth);
  }
  return on_border > 0 ? on_border : anywhere > 0 ? anywhere : infinity;
}

Result<bool> BedChart::match(const ReadPlaces& bed) const {
  constexpr std::size_t count = 97;
  const auto index_of = [&](std::size_t i) { return i * (heights_.size() - 1) / (count - 1); };
  std::array<Vec2, count> places;
  std::array<double, count> now{};
  for (std::size_t i = 0; i < count; ++i) places[i] = place_of(index_of(i));
  if (const Status status = bed(places, now); !status) return status.error();
  for (std::size_t i = 0; i < count; ++i) {
    const double before = heights_[index_of(i)];
    if (std::isnan(before) != std::isnan(now[i]) || std::abs(before - now[i]) > 1e-6) return false;
  }
  return true;
}

}  // namespace dtc::sea
