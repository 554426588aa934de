#pragma once

// Which struct of dtc.h stands for which of the facade. Those that point to arrays are converted where they
// are used, with a structured binding that likewise stops compiling when the facade's struct grows.

#include <dtc/core.hpp>
#include <dtc/settings.hpp>
#include <dtc/simulated_link.hpp>

#include "capi/twin.hpp"

namespace dtc::capi {

// A new alternative needs a function in dtc.h, and a scene in tests/behaviour.
static_assert(std::variant_size_v<CoreCommand> == 24);
static_assert(std::variant_size_v<ViewCommand> == 7);
static_assert(std::variant_size_v<Shape> == 7);
static_assert(std::variant_size_v<Earthwork> == 4);

DTC_LAST(Agreement, refused, DTC_AGREEMENT_REFUSED);
DTC_LAST(Axis, minus_z, DTC_AXIS_MINUS_Z);
DTC_LAST(Contact, pending, DTC_CONTACT_PENDING);
DTC_LAST(Coupling, by_load, DTC_BY_LOAD);
DTC_LAST(EntryKey::Kind, effect, DTC_ENTRY_EFFECT);
DTC_LAST(FeatureForm, area, DTC_FEATURE_FORM_AREA);
DTC_LAST(FeatureKind, obstacle, DTC_FEATURE_OBSTACLE);
DTC_LAST(IceContact, broken, DTC_ICE_BROKEN);
DTC_LAST(Impact::Kind, hull, DTC_IMPACT_HULL);
DTC_LAST(Loading, clear, DTC_LOADING_CLEAR);
DTC_LAST(NetworkRole, controller, DTC_ROLE_CONTROLLER);
DTC_LAST(Presence, pending, DTC_PRESENCE_PENDING);
DTC_LAST(Severity, error, DTC_SEVERITY_ERROR);
DTC_LAST(ViewForm, snow, DTC_VIEW_FORM_SNOW);

DTC_ALIKE(Vec2, dtc_vec2);
DTC_ALIKE(Vec3, dtc_vec3);
DTC_ALIKE(Quaternion, dtc_quaternion);
DTC_ALIKE(Box2, dtc_box2);
DTC_ALIKE(Box3, dtc_box3);
DTC_ALIKE(Vertex, dtc_vertex);
DTC_ALIKE(Triangle, dtc_triangle);
DTC_ALIKE(Face, dtc_face);
DTC_ALIKE(PostIndex, dtc_index);
DTC_ALIKE(CellIndex, dtc_index);
DTC_ALIKE(Zone, dtc_index);
DTC_ALIKE(PostBox, dtc_post_box);
DTC_ALIKE(Opening, dtc_opening);
DTC_ALIKE(ModifierId, dtc_modifier_id);
DTC_ALIKE(SnapshotId, dtc_snapshot_id);
DTC_ALIKE(ViewId, dtc_view_id);

DTC_TWINS(Soil, dtc_soil, name, n, kc, kphi, cohesion, friction_angle, shear_modulus, repose_angle, density,
          swell, compressibility, elastic_modulus, crater_efficiency, wet_bearing, wet_shear, hard, material,
          colour);
DTC_TWINS(Stratum, dtc_stratum, soil, thickness);
DTC_TWINS(SoilProfile, dtc_soil_profile, count, strata);
DTC_TWINS(NamedStratum, dtc_named_stratum, soil, thickness);
DTC_TWINS(Condition, dtc_condition, wetness, frost_depth);
DTC_TWINS(GroundSample, dtc_ground_sample, presence, height, normal, soil, change, loose, compaction);

DTC_TWINS(Grid, dtc_grid, spacing, cell_posts);
DTC_TWINS(Axes, dtc_axes, east, north, up, length_unit, force_unit);
DTC_TWINS(NetworkSettings, dtc_network_settings, exercise, send_interval, message_size, max_clock_lead,
          writer, max_inbox, name, role, max_bandwidth, distant_interval, delay, zone_cells, max_report_depth,
          allow_control);
DTC_TWINS(Physics, dtc_physics, shear, slip_sinkage, berms, slumping, posts_per_update, prefetch_time,
          rut_lag);
DTC_TWINS(StorageSettings, dtc_storage_settings, save_interval, pack_time, memory_limit);
DTC_TWINS(Statistics, dtc_statistics, tiles, pending_work, posts_sent, bytes_sent, messages_sent,
          messages_received, messages_refused, unsent_tiles, unsaved_tiles, packed_tiles, spilled_tiles,
          ground_bytes, reports_refused, writer, epoch, exchanges, unconfirmed);

DTC_TWINS(Pose, dtc_pose, position, orientation, velocity, angular_velocity, load, belt_speed);
DTC_TWINS(ModifierPose, dtc_modifier_pose, id, pose, active);
DTC_TWINS(Reaction, dtc_reaction, id, contact, force, moment, position, normal, sinkage, slip, resistance,
          traction, soil, carried, stiffness, damping, shear_stiffness, snow, ice, spray);
DTC_TWINS(Wheel, dtc_wheel, radius, width, tyre_stiffness, tyre_damping, grouser_height);
DTC_TWINS(Track, dtc_track, length, width, suspension_stiffness, suspension_damping, grouser_height);
DTC_TWINS(Foot, dtc_foot, length, width);
DTC_TWINS(Blade, dtc_blade, width, height, rake, friction);
DTC_TWINS(Bucket, dtc_bucket, width, capacity, friction);
DTC_TWINS(SoilContact, dtc_soil_contact, id, at, soil);
DTC_TWINS(SoilStrength, dtc_soil_strength, n, kc, kphi, cohesion, friction_angle, shear_modulus, frost_depth,
          crust_load, surcharge);
DTC_TWINS(RammingHull, dtc_ramming_hull, at, travel, length, width, height, clearance, mass);
DTC_TWINS(Crater, dtc_crater, radius, depth);
DTC_TWINS(Trench, dtc_trench, from, to, width, depth);
DTC_TWINS(Berm, dtc_berm, from, to, height);
DTC_TWINS(FightingPosition, dtc_fighting_position, at, facing, length, width, depth);
DTC_TWINS(LevelledArea, dtc_levelled_area, from, to, width);

DTC_TWINS(Budgets, dtc_budgets, max_error, error_per_distance, max_cell_triangles, max_triangles, max_time,
          idle_time);
DTC_TWINS(HeightLattice, dtc_height_lattice, origin, step, columns, rows);
DTC_TWINS(Page, dtc_page, area, first, last);
DTC_TWINS(PickUp, dtc_pick_up_result, cells, waiting, unfinished, error, triangles);
DTC_TWINS(Surface, dtc_surface, soil, material, disturbance);
DTC_TWINS(MeshTriangle, dtc_mesh_triangle, triangle, parent, surface);
DTC_TWINS(HeightNode, dtc_height_node, height, change, compaction, surface);
DTC_TWINS(IndexedTriangle, dtc_indexed_triangle, corners, id, parent, surface);

DTC_TWINS(Interest, dtc_interest, region, nearby);
DTC_TWINS(RutReport, dtc_rut_report, writer, post, press);
DTC_TWINS(SimulatedLinkSettings, dtc_simulated_link_settings, loss, latency, jitter, duplication, seed);
DTC_TWINS(EntryKey, dtc_entry_key, kind, x, y);

// A `dtc_crater` may grow, so it cannot lie within another struct.
template <>
struct Twin<Explosion> {
  using C = dtc_explosion;
  static void each(auto& own, auto& c, const auto& pair) {
    auto& [at, tnt, height, crater] = own;
    auto& [radius, depth] = crater;
    pair(at, c.at, "at");
    pair(tnt, c.tnt, "tnt");
    pair(height, c.height, "height");
    pair(radius, c.crater_radius, "crater_radius");
    pair(depth, c.crater_depth, "crater_depth");
  }
};

}  // namespace dtc::capi
