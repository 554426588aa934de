#pragma once

#include "services/sea/bed_chart.hpp"
#include "services/sea/surface.hpp"

namespace dtc::sea {

Status validate(const SeaView& view);

/// What a mesh shows.
struct Seascape {
  const SeaSurface& surface;
  const SeaSummary& summary;
  const SeaLight& light;
  const BedChart* soundings;  ///< Null without a coast.
};

/// The view must be valid.
void fill_mesh(const Seascape& sea, const SeaView& view, SeaMesh& mesh);

}  // namespace dtc::sea
