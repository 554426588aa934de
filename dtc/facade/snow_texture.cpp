#include "dtc/facade/backend.hpp"
#include "services/base/guard.hpp"
#include "services/base/vector_math.hpp"

namespace dtc {
namespace {

/// Texels are sampled in squares of this side, since places that are near each other share most of the work.
constexpr std::size_t side = 32;

SnowTexel texel_of(const SnowSample& sample) {
  return {static_cast<float>(sample.depth), static_cast<float>(sample.compaction),
          static_cast<float>(sample.ice > 0 ? std::max(sample.ice_rise, 1e-3) : 0),
          static_cast<float>(sample.depth - sample.original_depth)};
}

Status fill(const Core& core, const Box2& area, std::size_t columns, std::span<SnowTexel> texels) {
  const std::size_t rows = texels.size() / columns;
  const auto along = [](double min, double max, std::size_t index, std::size_t count) {
    return min + (max - min) * (static_cast<double>(index) + 0.5) / static_cast<double>(count);
  };
  Status outcome;
  std::vector<Vec2> places;
  std::vector<SnowSample> samples;
  for (std::size_t row = 0; row < rows; row += side) {
    for (std::size_t column = 0; column < columns; column += side) {
      const std::size_t width = std::min(side, columns - column);
      places.resize(width * std::min(side, rows - row));
      for (std::size_t i = 0; i < places.size(); ++i) {
        places[i] = {along(area.min.x, area.max.x, column + i % width, columns),
                     along(area.min.y, area.max.y, row + i / width, rows)};
      }
      samples.resize(places.size());
      if (Status status = core.snow(places, samples); !status) return status;
      for (std::size_t i = 0; i < places.size(); ++i) {
        texels[(row + i / width) * columns + column + i % width] = texel_of(samples[i]);
        if (samples[i].presence == Presence::pending && outcome) outcome = pending();
      }
    }
  }
  return outcome;
}

}  // namespace

Status Core::snow_texture(const Box2& area, std::size_t columns, std::span<SnowTexel> texels) const {
  return guarded([&]() -> Status {
    if (texels.size() > max_snow_texels)
      return fail(ErrorCode::limit_exceeded, {"a snow texture has at most ", max_snow_texels, " texels"});
    if (columns == 0 || texels.size() % columns != 0)
      return fail(ErrorCode::invalid_argument,
                  {texels.size(), " texels are no whole rows of ", columns, " columns"});
    if (!finite(area.min) || !finite(area.max) || area.min.x >= area.max.x || area.min.y >= area.max.y)
      return fail(ErrorCode::invalid_argument,
                  {"the area from ", area.min, " to ", area.max, " is empty, or has no end"});
    return fill(*this, area, columns, texels);
  });
}

}  // namespace dtc
