#include "services/snow/under_sea.hpp"

#include <algorithm>
#include <vector>

namespace dtc {

Status flood(const Tide& tide, const BaseSurface& base, std::span<const Vec2> at,
             std::span<SnowLayer> layers) {
  constexpr double melting = 0.1;   // m of water in which the snow thins to nothing.
  constexpr double deepest = 1000;  // m that a layer may have under its ice.
  std::vector<double> beds(at.size());
  if (Status status = base.heights(at, beds); !status) return status;
  for (std::size_t i = 0; i < at.size(); ++i) {
    SnowLayer& layer = layers[i];
    const double water = tide.level - beds[i];
    if (!(water > 0) || layer.ice > 0) continue;
    if (tide.frozen) {
      layer.ice = layer.ice_load = infinity;
      layer.ice_rise = layer.water = std::min(water, deepest);
    } else {
      layer.depth *= std::max(1 - water / melting, 0.0);
    }
  }
  return {};
}

}  // namespace dtc
