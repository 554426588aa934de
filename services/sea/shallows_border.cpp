// What happens on the border of a coast.

#include "services/sea/shallows.hpp"

namespace dtc::sea {
namespace {

/// Calls with each sounding of the border and the step to its neighbour inward, which wraps if it is
/// negative. A corner comes after that neighbour.
void for_border(const Soundings& grid, const auto& visit) {
  for (std::size_t row = 1; row + 1 < grid.rows; ++row) {
    visit(row * grid.columns, std::size_t{1});
    visit((row + 1) * grid.columns - 1, 0 - std::size_t{1});
  }
  for (std::size_t column = 0; column < grid.columns; ++column) {
    visit(column, grid.columns);
    visit(grid.size() - 1 - column, 0 - grid.columns);
  }
}

/// The mean change from one sounding to the next, within a reach of one.
Vec2 gradient_round(const Soundings& grid, std::span<const double> values, std::size_t index,
                    std::size_t reach) {
  const std::size_t row = index / grid.columns;
  const std::size_t column = index % grid.columns;
  const std::size_t west = column - std::min(column, reach);
  const std::size_t east = std::min(column + reach, grid.columns - 1);
  const std::size_t south = row - std::min(row, reach);
  const std::size_t north = std::min(row + reach, grid.rows - 1);
  Vec2 sum;
  for (std::size_t y = south; y <= north; ++y)
    sum.x += values[y * grid.columns + east] - values[y * grid.columns + west];
  for (std::size_t x = west; x <= east; ++x)
    sum.y += values[north * grid.columns + x] - values[south * grid.columns + x];
  return {sum.x / static_cast<double>((east - west) * (north - south + 1)),
          sum.y / static_cast<double>((north - south) * (east - west + 1))};
}

}  // namespace

std::vector<Vec2> contour_normals(const Soundings& grid, std::span<const double> depths) {
  // Where the bed is flat, the lie of the whole coast decides, and failing that the side itself.
  const Vec2 lie = gradient_round(grid, depths, 0, grid.size()) * 1e-3;
  std::vector<Vec2> normals(grid.size());
  for_border(grid, [&](std::size_t index, std::size_t inward) {
    Vec2 normal = gradient_round(grid, depths, index, 6) + lie;
    if (length(normal) < 1e-12) normal = inward == 1 || inward + 1 == 0 ? Vec2{1, 0} : Vec2{0, 1};
    normals[index] = normal * (1 / length(normal));
  });
  return normals;
}

void let_in(Shallows& shallows, std::span<const Vec2> normals, std::size_t train) {
  Shoal::Fields& fields = shallows.fields;
  const Soundings& grid = fields.grid;
  const std::size_t block = train / block_size;
  const std::size_t lane = train % block_size;
  const Vec2 open{shallows.trains[block].turns_x[lane], shallows.trains[block].turns_y[lane]};
  const auto at = [&](std::size_t index) -> ShoalBlock& {
    return fields.blocks[index * fields.per_sounding + block];
  };
  // Snell's law: only the wavenumber across the contours changes. This gives it in the open sea, and here.
  const auto across = [&](std::size_t index) {
    const float rung = shallows.bed[index].rung;
    const DepthBlock* row = &shallows.ladder[static_cast<std::size_t>(rung) * fields.per_sounding + block];
    const double turns =
        std::lerp(row->turns[lane], row[fields.per_sounding].turns[lane], rung - std::floor(rung));
    const double before = dot(open, normals[index]);
    const double change = square(turns) - dot(open, open);
    if (std::abs(change) < 1e-6 * square(turns)) return std::pair(before, before);
    return std::pair(before, std::copysign(std::sqrt(std::max(square(before) + change, 0.0)), before));
  };

  for_border(grid, [&](std::size_t index, std::size_t /*inward*/) {
    const auto [before, here] = across(index);
    const double flux = std::abs(here) > std::abs(before) ? before / here : 1;
    at(index).gain[lane] = shallows.bed[index].most_variance > 0 ? static_cast<float>(flux) : 0;
  });

  const bool is_eastward = open.x >= 0;
  const bool is_northward = open.y >= 0;
  const std::size_t corner =
      (is_eastward ? 0 : grid.columns - 1) + (is_northward ? 0 : grid.size() - grid.columns);
  const auto walk = [&](Vec2 way, std::size_t stride, std::size_t count) {
    double lag = 0;
    for (std::size_t i = 1; i < count; ++i) {
      const std::size_t index = way.x + way.y > 0 ? corner + i * stride : corner - i * stride;
      const auto [before, here] = across(index);
      lag += (here - before) * dot(normals[index], way);
      at(index).lag[lane] = static_cast<float>(lag);
    }
  };
  at(corner).lag[lane] = 0;
  walk({is_eastward ? 1.0 : -1.0, 0}, 1, grid.columns);
  walk({0, is_northward ? 1.0 : -1.0}, grid.columns, grid.rows);
}

void let_out(Shallows& shallows) {
  Shoal::Fields& fields = shallows.fields;
  for_border(fields.grid, [&](std::size_t index, std::size_t inward) {
    for (std::size_t block = 0; block < fields.per_sounding; ++block) {
      const auto lags = [&](std::size_t steps) -> std::array<float, block_size>& {
        return fields.blocks[(index + steps * inward) * fields.per_sounding + block].lag;
      };
      for (std::size_t lane = 0; lane < block_size; ++lane) {
        if (lags(0)[lane] == unreached) lags(0)[lane] = 2 * lags(1)[lane] - lags(2)[lane];
      }
    }
  });
}

void fill_border(Shoal::Fields& fields) {
  for_border(fields.grid, [&](std::size_t index, std::size_t inward) {
    const std::size_t inner = index + inward;
    fields.kept[index] = fields.kept[inner];
    fields.heights[index] = fields.heights[inner];
    for (std::size_t block = 0; block < fields.per_sounding; ++block)
      fields.blocks[index * fields.per_sounding + block].gain =
          fields.blocks[inner * fields.per_sounding + block].gain;
  });
}

}  // namespace dtc::sea
