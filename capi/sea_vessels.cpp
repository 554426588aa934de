// Hulls, wakes and splashes.

#include "capi/batches.hpp"
#include "capi/sea_twins.hpp"
#include "capi/shared_commands.hpp"
#include "capi/tables.hpp"

namespace dtc::capi {

/// Pairs all but the two lists.
template <>
struct Twin<HullShape> {
  using C = dtc_hull_shape;
  static void each(auto& own, auto& c, const auto& pair) {
    [[maybe_unused]] auto& [vertices, triangles, pressure_drag, friction, damping, wake_id] = own;
    DTC_RESCAN(DTC_PAIR_FIELD(pressure_drag, friction, damping, wake_id))
  }
};

}  // namespace dtc::capi

using namespace dtc;
using namespace dtc::capi;

namespace {

HullShape read_hull(const dtc_hull_shape* given) {
  const dtc_hull_shape c = read_sized(given, defaults<HullShape>(), "shape");
  auto shape = to_own<HullShape>(c);
  shape.vertices = copy_of(borrow<Vec3>(c.vertices, c.vertex_count, "vertices"));
  shape.triangles = copy_of(borrow<Face>(c.triangles, c.triangle_count, "triangles"));
  return shape;
}

Status lend_hull(const Result<HullShape>& shape, dtc_hull_shape_fn take, void* context) {
  const Host host{not_null(take, "take"), context};
  if (!shape) return shape.status();
  dtc_hull_shape c = to_c(*shape);
  c.vertices = lend(std::span(shape->vertices));
  c.vertex_count = shape->vertices.size();
  c.triangles = lend(std::span(shape->triangles));
  c.triangle_count = shape->triangles.size();
  return host(&c);
}

}  // namespace

dtc_status dtc_default_hull_shape(dtc_hull_shape* shape, size_t size) {
  return give_defaults<HullShape>(shape, size, "shape");
}

dtc_status dtc_make_box_hull(double length, double beam, double height, dtc_hull_shape_fn take,
                             void* context) {
  return guarded([&] { return lend_hull(box_hull(length, beam, height), take, context); });
}

dtc_status dtc_make_boat_hull(double length, double beam, double height, dtc_hull_shape_fn take,
                              void* context) {
  return guarded([&] { return lend_hull(boat_hull(length, beam, height), take, context); });
}

dtc_status dtc_add_hull(dtc_sea* sea, const dtc_hull_shape* shape, dtc_modifier_id* id) {
  return with_sea(sea, [&](Sea& own) {
    not_null(id, "id");
    return deliver(own.add_hull(read_hull(shape)), id);
  });
}

dtc_status dtc_remove_hull(dtc_sea* sea, dtc_modifier_id id) {
  return with_sea(sea, [&](Sea& own) { return own.remove_hull(to_own<ModifierId>(id)); });
}

dtc_status dtc_set_hull_pose(dtc_sea* sea, dtc_modifier_id id, const dtc_pose* pose) {
  return with_sea(sea,
                  [&](Sea& own) { return own.set_pose(to_own<ModifierId>(id), read<Pose>(pose, "pose")); });
}

dtc_status dtc_get_hull_reaction(const dtc_sea* sea, dtc_modifier_id id, dtc_reaction* reaction,
                                 size_t size) {
  return with_sea(sea, [&](const Sea& own) {
    return deliver(own.reaction(to_own<ModifierId>(id)), Room(reaction, size, "reaction"));
  });
}

dtc_status dtc_set_read_hull_poses(dtc_sea* sea, dtc_read_poses_fn command, void* context,
                                   size_t modifier_pose_size) {
  return with_sea(
      sea, [&](Sea& own) { return own.set_command(read_poses_by(command, context, modifier_pose_size)); });
}

dtc_status dtc_set_apply_hull_forces(dtc_sea* sea, dtc_apply_forces_fn command, void* context,
                                     size_t reaction_size) {
  return with_sea(
      sea, [&](Sea& own) { return own.set_command(apply_forces_by(command, context, reaction_size)); });
}

dtc_status dtc_default_vessel_report(dtc_vessel_report* vessel, size_t size) {
  return give_defaults<VesselReport>(vessel, size, "vessel");
}

dtc_status dtc_report_vessels(dtc_sea* sea, const dtc_vessel_report* vessels, size_t count) {
  return with_sea(sea,
                  [&](Sea& own) { return own.report(read_all<VesselReport>(vessels, count, "vessels")); });
}

dtc_status dtc_default_splash(dtc_splash* splash, size_t size) {
  return give_defaults<Splash>(splash, size, "splash");
}

dtc_status dtc_make_splash(dtc_sea* sea, const dtc_splash* splash) {
  return with_sea(sea, [&](Sea& own) { return own.splash(read<Splash>(splash, "splash")); });
}

dtc_status dtc_spouts(const dtc_sea* sea, dtc_spout_fn take, void* context) {
  return with_sea(sea, [&](const Sea& own) {
    const Host host{not_null(take, "take"), context};
    for (const auto& [id, splash, age] : own.spouts()) {
      const dtc_splash c_splash = to_c(splash);
      const dtc_spout c{sizeof c, id, &c_splash, age};
      if (Status status = host(&c); !status) return status;
    }
    return Status{};
  });
}
