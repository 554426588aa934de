// Modifiers, explosions and earthworks.

#include "capi/shared_commands.hpp"

using namespace dtc;
using namespace dtc::capi;

namespace {

dtc_own_shape default_own_shape() {
  const auto& [reach, modify, soil_mass, soil] = OwnShape{};
  return {.size = sizeof(dtc_own_shape), .reach = reach, .soil_mass = soil_mass, .soil = soil};
}

Modify modify_by(dtc_modify_fn function, void* context) {
  const auto body = [scratch = std::make_shared<Scratch>()](auto host, const Pose& pose, double step,
                                                            const Patch& patch, Reaction& reaction) {
    const auto& [origin, spacing, columns, rows, heights, soils, held, press, dig, heap] = patch;
    Scratch::Lease room(*scratch, soils.size() * sizeof(dtc_soil_id));
    const dtc_soil_id* ids = room.lay_out(soils, sizeof(dtc_soil_id), [](dtc_soil_id id) { return id; });
    const dtc_patch c_patch{sizeof c_patch, to_c(origin), spacing,    columns,    rows, heights.data(), ids,
                            held,           press.data(), dig.data(), heap.data()};
    const dtc_pose c_pose = to_c(pose);
    return adjust(reaction, [&](dtc_reaction* c) { return host(&c_pose, step, &c_patch, c); });
  };
  return command_of<Modify>(function, context, body);
}

template <class Own>
Shape read_shape(const TwinOf<Own>* shape, const char* name) {
  return read<Own>(shape, name);
}

Shape read_mesh(const dtc_mesh_shape* shape, const char* name) {
  const dtc_mesh_shape c = read_sized(shape, {}, name);
  MeshShape mesh;
  auto& [vertices, triangles] = mesh;
  vertices = copy_of(borrow<Vec3>(c.vertices, c.vertex_count, "vertices"));
  triangles = copy_of(borrow<Face>(c.triangles, c.triangle_count, "triangles"));
  return mesh;
}

Shape read_own(const dtc_own_shape* shape, const char* name) {
  const dtc_own_shape c = read_sized(shape, default_own_shape(), name);
  return OwnShape{c.reach, modify_by(c.modify, c.context), c.soil_mass, to_own<SoilId>(c.soil, "soil")};
}

template <class C>
dtc_status add(dtc_core* core, Shape (*reader)(const C*, const char*), const C* shape, const char* name,
               uint32_t coupling, dtc_modifier_id* id) {
  return with_core(core, [&](Core& own) {
    not_null(id, "id");
    return deliver(own.add_modifier(reader(shape, name), to_own<Coupling>(coupling, "coupling")), id);
  });
}

template <class Own>
dtc_status order(dtc_core* core, const TwinOf<Own>* earthwork, const char* name) {
  return with_core(core, [&](Core& own) { return own.order(read<Own>(earthwork, name)); });
}

}  // namespace

dtc_status dtc_default_mesh_shape(dtc_mesh_shape* shape, size_t size) {
  return guarded([&] { Room(shape, size, "shape").fill({}); });
}
dtc_status dtc_default_own_shape(dtc_own_shape* shape, size_t size) {
  return guarded([&] { Room(shape, size, "shape").fill(default_own_shape()); });
}

dtc_status dtc_add_wheel(dtc_core* core, const dtc_wheel* wheel, uint32_t coupling, dtc_modifier_id* id) {
  return add(core, read_shape<Wheel>, wheel, "wheel", coupling, id);
}
dtc_status dtc_add_track(dtc_core* core, const dtc_track* track, uint32_t coupling, dtc_modifier_id* id) {
  return add(core, read_shape<Track>, track, "track", coupling, id);
}
dtc_status dtc_add_foot(dtc_core* core, const dtc_foot* foot, uint32_t coupling, dtc_modifier_id* id) {
  return add(core, read_shape<Foot>, foot, "foot", coupling, id);
}
dtc_status dtc_add_mesh_shape(dtc_core* core, const dtc_mesh_shape* shape, uint32_t coupling,
                              dtc_modifier_id* id) {
  return add(core, read_mesh, shape, "shape", coupling, id);
}
dtc_status dtc_add_blade(dtc_core* core, const dtc_blade* blade, uint32_t coupling, dtc_modifier_id* id) {
  return add(core, read_shape<Blade>, blade, "blade", coupling, id);
}
dtc_status dtc_add_bucket(dtc_core* core, const dtc_bucket* bucket, uint32_t coupling, dtc_modifier_id* id) {
  return add(core, read_shape<Bucket>, bucket, "bucket", coupling, id);
}
dtc_status dtc_add_own_shape(dtc_core* core, const dtc_own_shape* shape, uint32_t coupling,
                             dtc_modifier_id* id) {
  return add(core, read_own, shape, "shape", coupling, id);
}

dtc_status dtc_remove_modifier(dtc_core* core, dtc_modifier_id id) {
  return with_core(core, [&](Core& own) { return own.remove_modifier(to_own<ModifierId>(id)); });
}

dtc_status dtc_set_pose(dtc_core* core, dtc_modifier_id id, const dtc_pose* pose) {
  return with_core(core,
                   [&](Core& own) { return own.set_pose(to_own<ModifierId>(id), read<Pose>(pose, "pose")); });
}

dtc_status dtc_get_reaction(const dtc_core* core, dtc_modifier_id id, dtc_reaction* reaction, size_t size) {
  return with_core(core, [&](const Core& own) {
    return deliver(own.reaction(to_own<ModifierId>(id)), Room(reaction, size, "reaction"));
  });
}

dtc_status dtc_set_read_poses(dtc_core* core, dtc_read_poses_fn command, void* context,
                              size_t modifier_pose_size) {
  return with_core(
      core, [&](Core& own) { return own.set_command(read_poses_by(command, context, modifier_pose_size)); });
}

dtc_status dtc_set_apply_forces(dtc_core* core, dtc_apply_forces_fn command, void* context,
                                size_t reaction_size) {
  return with_core(
      core, [&](Core& own) { return own.set_command(apply_forces_by(command, context, reaction_size)); });
}

dtc_status dtc_set_soil_response(dtc_core* core, dtc_soil_response_fn command, void* context) {
  return set_command<SoilResponse>(
      core, command, context, [](auto host, const SoilContact& contact, SoilStrength& strength) {
        const dtc_soil_contact c_contact = to_c(contact);
        return adjust(strength, [&](dtc_soil_strength* c) { return host(&c_contact, c); });
      });
}

dtc_status dtc_set_size_crater(dtc_core* core, dtc_size_crater_fn command, void* context) {
  return set_command<SizeCrater>(
      core, command, context, [](auto host, const Explosion& explosion, const Soil& soil, Crater& crater) {
        const dtc_explosion c_explosion = to_c(explosion);
        const dtc_soil c_soil = to_c(soil);
        return adjust(crater, [&](dtc_crater* c) { return host(&c_explosion, &c_soil, c); });
      });
}

dtc_status dtc_detonate(dtc_core* core, const dtc_explosion* explosion) {
  return with_core(core, [&](Core& own) { return own.detonate(read<Explosion>(explosion, "explosion")); });
}

dtc_status dtc_order_trench(dtc_core* core, const dtc_trench* trench) {
  return order<Trench>(core, trench, "trench");
}
dtc_status dtc_order_berm(dtc_core* core, const dtc_berm* berm) {
  return order<Berm>(core, berm, "berm");
}
dtc_status dtc_order_fighting_position(dtc_core* core, const dtc_fighting_position* position) {
  return order<FightingPosition>(core, position, "position");
}
dtc_status dtc_order_levelled_area(dtc_core* core, const dtc_levelled_area* area) {
  return order<LevelledArea>(core, area, "area");
}
