#pragma once

// The structs of the public interface, for the codec.

#include <dtc/core.hpp>
#include <dtc/settings.hpp>

#include "adapters/proxy/codec.hpp"

namespace dtc::proxy {

DTC_FIELDS(Vec2, x, y);
DTC_FIELDS(Vec3, x, y, z);
DTC_FIELDS(Quaternion, w, x, y, z);
DTC_FIELDS(Box2, min, max);
DTC_FIELDS(Box3, min, max);
DTC_FIELDS(Vertex, position, uv, normal);
DTC_FIELDS(Triangle, id, vertices);
DTC_FIELDS(ModifierId, index, generation);
DTC_FIELDS(ViewId, index, generation);
DTC_FIELDS(SnapshotId, index, generation);
DTC_FIELDS(Axes, east, north, up, length_unit, force_unit);

DTC_FIELDS(Grid, spacing, cell_posts);
DTC_FIELDS(PostIndex, x, y);
DTC_FIELDS(CellIndex, x, y);
DTC_FIELDS(PostBox, min, max);
DTC_FIELDS(Soil, name, n, kc, kphi, cohesion, friction_angle, shear_modulus, repose_angle, density, swell,
           compressibility, elastic_modulus, crater_efficiency, wet_bearing, wet_shear, hard, material,
           colour);
DTC_FIELDS(Stratum, soil, thickness);
DTC_FIELDS(SoilProfile, count, strata);
DTC_FIELDS(NamedStratum, soil, thickness);
DTC_FIELDS(Condition, wetness, frost_depth);
DTC_FIELDS(Opening, at, width, height);
DTC_FIELDS(FeatureState, destroyed, fall_direction, breaches);
DTC_FIELDS(Feature, id, kind, form, points, holes, width, height, depth, trunk, trunk_spacing, crown_base,
           extinction, speed_limit, paved, bridge, entrances, state);
DTC_FIELDS(SnowLayer, depth, density, ice, ice_load, ice_rise, water);

DTC_FIELDS(Pose, position, orientation, velocity, angular_velocity, load, belt_speed);
DTC_FIELDS(ModifierPose, id, pose, active);
DTC_FIELDS(Reaction, id, contact, force, moment, position, normal, sinkage, slip, resistance, traction, soil,
           carried, stiffness, damping, shear_stiffness, snow, ice, spray);
DTC_FIELDS(Wheel, radius, width, tyre_stiffness, tyre_damping, grouser_height);
DTC_FIELDS(Track, length, width, suspension_stiffness, suspension_damping, grouser_height);
DTC_FIELDS(Foot, length, width);
DTC_FIELDS(MeshShape, vertices, triangles);
DTC_FIELDS(Blade, width, height, rake, friction);
DTC_FIELDS(Bucket, width, capacity, friction);
DTC_FIELDS(Crater, radius, depth);
DTC_FIELDS(Explosion, at, tnt, height, crater);
DTC_FIELDS(Trench, from, to, width, depth);
DTC_FIELDS(Berm, from, to, height);
DTC_FIELDS(FightingPosition, at, facing, length, width, depth);
DTC_FIELDS(LevelledArea, from, to, width);
DTC_FIELDS(Physics, shear, slip_sinkage, berms, slumping, posts_per_update, prefetch_time, rut_lag);

DTC_FIELDS(Budgets, max_error, error_per_distance, max_cell_triangles, max_triangles, max_time, idle_time);
DTC_FIELDS(HeightLattice, origin, step, columns, rows);
DTC_FIELDS(ViewSettings, region, budgets, form, weld, max_wait, lattice, on_snow, snow_step);
DTC_FIELDS(Page, area, first, last);
DTC_FIELDS(Surface, soil, material, disturbance);
DTC_FIELDS(MeshTriangle, triangle, parent, surface);
DTC_FIELDS(PickUp, cells, waiting, unfinished, error, triangles);
DTC_FIELDS(HeightNode, height, change, compaction, surface);
DTC_FIELDS(IndexedTriangle, corners, id, parent, surface);

DTC_FIELDS(NetworkSettings, exercise, send_interval, message_size, max_clock_lead, writer, max_inbox, name,
           role, max_bandwidth, distant_interval, delay, zone_cells, max_report_depth, allow_control);
DTC_FIELDS(Interest, region, nearby);
DTC_FIELDS(Zone, x, y);
DTC_FIELDS(Address, to, zone);
DTC_FIELDS(Peer, writer, name, role, agreement, refusal, silence, lag, clock_offset, messages_lost);
DTC_FIELDS(RutReport, writer, post, press);
DTC_FIELDS(StorageSettings, save_interval, pack_time, memory_limit);
DTC_FIELDS(EntryKey, kind, x, y);

DTC_FIELDS(Settings, terrain_name, grid, soils, strata, axes, network, physics, reserved_memory, storage);
DTC_FIELDS(Statistics, tiles, pending_work, posts_sent, bytes_sent, messages_sent, messages_received,
           messages_refused, unsent_tiles, unsaved_tiles, packed_tiles, spilled_tiles, ground_bytes,
           reports_refused, writer, epoch, exchanges, unconfirmed);

}  // namespace dtc::proxy
