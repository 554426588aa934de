#pragma once

#include "services/visualization/shedder.hpp"

namespace dtc {

/// Forgets a tile's parents, and takes the vertices out of the neighbours' open edges in its area, so that
/// they fit whatever the IG draws there next. Returns the cells that have to be loaded and renewed again.
std::vector<CellIndex> forget_page(Mesh& mesh, Shedder& shedder, const Page& page);

}  // namespace dtc
