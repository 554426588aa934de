#include "adapters/viewer/winter/cover.hpp"

#include <algorithm>
#include <cmath>

namespace dtc::viewer {

std::vector<SnowTexel> cover_now(const Core& core, std::span<const Vec2> at, std::span<const double> ground) {
  if (!core.winter().has_rules) return {};
  std::vector<SnowSample> samples(at.size());
  // What a damaged file cannot give is drawn bare. A vehicle that goes there gets the error.
  static_cast<void>(core.snow(at, samples));
  std::vector<SnowTexel> cover(at.size());
  for (std::size_t i = 0; i < at.size(); ++i) {
    const SnowSample& snow = samples[i];
    if (snow.presence != Presence::ground || std::isnan(ground[i])) continue;
    const auto rise = static_cast<float>(snow.original_height - snow.original_depth - ground[i]);
    const float hole = rise > least_ice ? -rise : 0;
    cover[i] = {static_cast<float>(snow.depth), static_cast<float>(snow.compaction),
                snow.ice > 0 ? std::max(rise, least_ice) : hole,
                static_cast<float>(snow.depth - snow.original_depth)};
  }
  return cover;
}

std::vector<SnowTexel> cover_as_fallen(const Core& core, std::span<const Vec2> at,
                                       std::span<const double> ground) {
  std::vector<SnowTexel> cover = cover_now(core, at, ground);
  // The core keeps depths in whole mm. Rounding to those leaves no trace of a track.
  for (SnowTexel& each : cover)
    each = {std::round((each.depth - each.change) * 1000) / 1000, 0, std::abs(each.ice), 0};
  return cover;
}

}  // namespace dtc::viewer
