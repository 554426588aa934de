#pragma once

#include "services/sea/shoal.hpp"
#include "services/sea/train_sum.hpp"

namespace dtc::sea {

struct Shoal::Fields {
  Soundings grid;
  std::size_t per_sounding = 0;  ///< Blocks, of the longest trains. The others do not bend.
  std::vector<ShoalBlock> blocks;
  std::vector<float> kept;     ///< The share of the height that the surf leaves; the gains include it.
  std::vector<float> heights;  ///< m: the deviation of the surface.
};

}  // namespace dtc::sea
