#include "adapters/ctdb/store.hpp"

using namespace dtc;
using namespace dtc::capi;
using namespace dtc::ctdb;

namespace {

Facet checked_facet(const dtc_ctdb_polygon& polygon) {
  const std::array corners{own(polygon.corners[0]), own(polygon.corners[1]), own(polygon.corners[2])};
  if (!std::ranges::all_of(corners, in_range))
    refuse({"polygon ", polygon.id, " has a coordinate that is not finite, or is beyond 1e9 m"});
  if (polygon.soil >= max_soils)
    refuse({"polygon ", polygon.id, " has soil ", polygon.soil, ", which must be below ", max_soils});
  Facet facet = facet_of(polygon.id, corners);
  facet.soil = static_cast<SoilId>(polygon.soil);
  facet.disturbed = polygon.disturbed != 0;
  return facet;
}

}  // namespace

dtc_status dtc_ctdb_base_polygons(const dtc_ctdb* store, dtc_box2 area, dtc_ctdb_polygon_fn take,
                                  void* context) {
  return guarded([&] {
    const Base& base = store_of(store).base;
    const Host host{not_null(take, "take"), context};
    const Result<std::vector<Facet>> facets = base.facets(checked(own(area), "area"));
    Status status = facets.status();
    for (std::size_t i = 0; status && i < facets->size(); ++i) {
      const Facet& facet = (*facets)[i];
      const Vec2 centre = (facet.places[0] + facet.places[1] + facet.places[2]) * (1.0 / 3);
      const dtc_ctdb_polygon polygon{facet.id,
                                     {for_c(facet.corner(0)), for_c(facet.corner(1)), for_c(facet.corner(2))},
                                     base.posts().soil(centre)};
      status = host(&polygon);
    }
    return status;
  });
}

dtc_status dtc_ctdb_edit(dtc_ctdb* store, const uint64_t* removed, size_t removed_count,
                         const dtc_ctdb_polygon* inserted, size_t inserted_count) {
  return writing(store, [&](Store& held) {
    std::vector<Facet> facets;
    for (const dtc_ctdb_polygon& polygon : items(inserted, inserted_count, "inserted"))
      facets.push_back(checked_facet(polygon));
    return held.microterrain.edit(items(removed, removed_count, "removed"), facets, held.allowance());
  });
}

dtc_status dtc_ctdb_clear_microterrain(dtc_ctdb* store) {
  return writing(store, [](Store& held) { held.microterrain.clear(); });
}
