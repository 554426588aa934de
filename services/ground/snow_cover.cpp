#include "services/ground/snow_cover.hpp"

#include <algorithm>

#include "services/ground/supplying.hpp"

namespace dtc {

Status SnowField::layers(std::span<const Vec2> at, std::span<SnowLayer> layers) const {
  std::ranges::fill(layers, SnowLayer{});
  // Copies of a field share no address, so the guard is that of the type.
  const Supplying supplying(&SupplySnow::name);
  Status status = supplying.check();
  if (status) status = supply(at, layers);
  for (std::size_t i = 0; status && i < at.size(); ++i) {
    const auto& [depth, density, ice, ice_load, ice_rise, water] = layers[i];
    if (depth >= 0 && depth <= max_snow_depth && density >= 30 && density <= 700 && ice >= 0 &&
        ice_load >= 0 && ice_rise >= 0 && ice_rise <= 1000 && water >= 0 && water <= 1000)
      continue;
    status = fail(ErrorCode::command_failed,
                  {"the 'supply snow' command, at ", at[i], ": depth is ", depth, " and must be from 0 to ",
                   max_snow_depth, "; density ", density, ", from 30 to 700; ice ", ice, " and ice_load ",
                   ice_load, ", from 0; ice_rise ", ice_rise, " and water ", water, ", from 0 to 1000"});
  }
  if (!status) std::ranges::fill(layers, SnowLayer{});
  return status;
}

}  // namespace dtc
