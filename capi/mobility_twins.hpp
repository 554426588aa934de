#pragma once

// Which struct of mobility.h stands for which of <dtc/mobility.hpp>.

#include <dtc/mobility.h>
#include <dtc/mobility.hpp>

#include "capi/twins.hpp"

struct dtc_mobility {  // NOLINT(readability-identifier-naming)
  dtc::Mobility mobility;
};

namespace dtc::capi {

// A new alternative needs a function in mobility.h.
static_assert(std::variant_size_v<MobilityCommand> == 2);

DTC_LAST(Gait, afloat, DTC_GAIT_AFLOAT);
DTC_LAST(Hindrance, aground, DTC_HINDRANCE_AGROUND);
DTC_LAST(RouteOutcome, pending, DTC_ROUTE_PENDING);
DTC_LAST(Visibility, no_ground, DTC_VISIBILITY_NO_GROUND);

DTC_ALIKE(MoverId, dtc_mover_id);
DTC_ALIKE(RouteId, dtc_route_id);
DTC_ALIKE(Exertion, dtc_exertion);
DTC_ALIKE(Stretch, dtc_stretch);
DTC_ALIKE(NodeWindow, dtc_node_window);
DTC_ALIKE(NodeCosts, dtc_node_costs);

DTC_TWINS(MobilitySettings, dtc_mobility_settings, node_spacing, soil_stride, base_step, operative_squares,
          strategic_squares, sight_step, min_transmittance);
DTC_TWINS(MobilityStatistics, dtc_mobility_statistics, squares_surveyed, operative_squares, strategic_squares,
          features, watched_routes);
DTC_TWINS(SightLine, dtc_sight_line, from, to, above_ground);
DTC_TWINS(Sighting, dtc_sighting, visibility, distance, feature, transmittance);
DTC_TWINS(Mover, dtc_mover, name, gait, mass, width, height, contacts, contact_width, contact_length, power,
          road_speed, cross_country_speed, max_slope, max_side_slope, step, gap, fording, clearance,
          push_over, carried_mass, sustainable_power, reserve);
DTC_TWINS(Going, dtc_going, hindrance, speed, power);
DTC_TWINS(Movement, dtc_movement, from, to, hindrance, on_road, soil, loose, compaction);
DTC_TWINS(RouteCut, dtc_route_cut, route, at, leg, hindrance);

// The mover has no default, and so is an argument of its own.
template <>
struct Twin<RouteRequest> {
  using C = dtc_route_request;
  static void each(auto& own, auto& c, const auto& pair) {
    [[maybe_unused]] auto& [mover, from, to, detour, slack, watch, max_new_squares, max_expansions] = own;
    DTC_RESCAN(DTC_PAIR_FIELD(from, to, detour, slack, watch, max_new_squares, max_expansions))
  }
};

}  // namespace dtc::capi
