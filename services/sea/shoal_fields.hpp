#pragma once

#include "services/sea/shoal.hpp"
#include "services/sea/train_sum.hpp"

namespace dtc::sea {

struct Shoal::Fields {
  Soundings grid;
  std::size_t per_sounding = 0;  ///< Blocks, of the longest trains. The others do not bend.
  std::vector<ShoalBlock> blocks;
  std::vector<float> kept;      ///< The share of all trains' height that the depth leaves.
  std::vector<float> breaking;  ///< As in `WaterSample`.
  std::vector<float> heights;   ///< The deviation of the surface.
};

}  // namespace dtc::sea
