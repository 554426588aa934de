#include "tests/behaviour/c_commands.hpp"

namespace dtc::test {
namespace {

/// Runs a command whose last argument is an array that it may change.
template <class C, class Own>
dtc_status adjust_all(void* context, capi::TwinOf<Own>* first, size_t count, const auto&... before) {
  std::vector<Own> all = all_own<Own>(first, count);
  const dtc_status status = run<C>(context, before..., all);
  std::ranges::copy(all_c(all), first);
  return status;
}

template <class C, class Own>
dtc_status adjust_one(void* context, capi::TwinOf<Own>* c, const auto&... before) {
  Own own = to_own<Own>(*c);
  const dtc_status status = run<C>(context, before..., own);
  *c = to_c(own);
  return status;
}

template <class C>
dtc_status fill_bytes(void* context, dtc_byte_list* list, const auto&... before) {
  std::vector<std::byte> bytes;
  const dtc_status status = run<C>(context, before..., bytes);
  return status == DTC_OK ? dtc_append_bytes(list, bytes.data(), bytes.size()) : status;
}

dtc_status heights(void* context, const dtc_vec2* at, double* out, size_t count) {
  return run<SupplyHeights>(context, all_own<Vec2>(at, count), std::span(out, count));
}
dtc_status profiles(void* context, const dtc_vec2* at, dtc_soil_profile* out, size_t count) {
  return adjust_all<SupplyProfiles, SoilProfile>(context, out, count, all_own<Vec2>(at, count));
}
dtc_status conditions(void* context, const dtc_vec2* at, dtc_condition* out, size_t count) {
  return adjust_all<SupplyConditions, Condition>(context, out, count, all_own<Vec2>(at, count));
}
dtc_status changed(void* context, const dtc_post_box* boxes, size_t count) {
  return run<GroundChanged>(context, all_own<PostBox>(boxes, count));
}
dtc_status poses(void* context, dtc_modifier_pose* out, size_t count) {
  return adjust_all<ReadPoses, ModifierPose>(context, out, count);
}
dtc_status forces(void* context, const dtc_reaction* reactions, size_t count) {
  return run<ApplyForces>(context, all_own<Reaction>(reactions, count));
}
dtc_status response(void* context, const dtc_soil_contact* contact, dtc_soil_strength* strength) {
  return adjust_one<SoilResponse, SoilStrength>(context, strength, to_own<SoilContact>(*contact));
}
dtc_status crater(void* context, const dtc_explosion* explosion, const dtc_soil* soil, dtc_crater* out) {
  return adjust_one<SizeCrater, Crater>(context, out, to_own<Explosion>(*explosion), to_own<Soil>(*soil));
}
dtc_status send(void* context, const void* message, size_t size, const dtc_address* c) {
  const Address address{c->to, c->has_zone ? std::optional(to_own<Zone>(c->zone)) : std::nullopt};
  return run<Send>(context, std::span(static_cast<const std::byte*>(message), size), address);
}
dtc_status receive(void* context, dtc_byte_list* message) {
  return fill_bytes<Receive>(context, message);
}
dtc_status clock(void* context, double* time) {
  return run<Clock>(context, *time);
}
dtc_status log(void* context, uint32_t severity, const char* message) {
  return run<Log>(context, static_cast<Severity>(severity), message);
}
dtc_status run_tasks(void* context, dtc_task_fn task, void* tasks, size_t count) {
  auto one = std::bind_front(task, tasks);
  return run<RunTasks>(
      context, Tasks{count, [](void* own, size_t i) { (*static_cast<decltype(one)*>(own))(i); }, &one});
}
dtc_status reports(void* context, dtc_rut_report* out, size_t count) {
  return adjust_all<CheckReports, RutReport>(context, out, count);
}
dtc_status save(void* context, const dtc_save_batch* batch) {
  std::vector<Entry> entries;
  for (const dtc_entry& c : std::span(batch->entries, batch->entry_count))
    entries.push_back({to_own<EntryKey>(c.key), {static_cast<const std::byte*>(c.data), c.data_size}});
  return run<Save>(context, SaveBatch{batch->time, batch->epoch, entries, batch->last != 0});
}
dtc_status load(void* context, const dtc_entry_key* key, dtc_byte_list* data) {
  return fill_bytes<Load>(context, data, to_own<EntryKey>(*key));
}
dtc_status features(void* context, const dtc_box2* area, dtc_feature_list* list) {
  std::vector<Feature> found;
  const dtc_status status = run<SupplyFeatures>(context, to_own<Box2>(*area), found);
  return status == DTC_OK ? dtc_append_features(list, CFeatures(found).all.data(), found.size()) : status;
}
dtc_status feature_changes(void* context, const dtc_feature* all, const uint32_t* removed, size_t count) {
  std::vector<FeatureChange> changes(count);
  for (size_t i = 0; i < count; ++i) changes[i] = {own_feature(all[i]), removed[i] != 0};
  return run<FeaturesChanged>(context, changes);
}
dtc_status damage(void* context, const dtc_impact* c, const dtc_feature* feature,
                  const dtc_feature_state* offered, dtc_damage* out) {
  const Impact impact{to_own<Impact::Kind>(c->kind),
                      c->explosion ? to_own<Explosion>(*c->explosion) : Explosion{},
                      c->hull ? to_own<RammingHull>(*c->hull) : RammingHull{}};
  FeatureState state = capi::read_state(*offered);
  const dtc_status status = run<DamageFeature>(context, impact, own_feature(*feature), state);
  const dtc_feature_state amended = capi::lend_state(state);
  return status == DTC_OK ? dtc_amend_damage(out, &amended) : status;
}
dtc_status snow_depth(void* context, const dtc_vec2* at, dtc_snow_layer* out, size_t count) {
  return adjust_all<SupplySnow, SnowLayer>(context, out, count, all_own<Vec2>(at, count));
}
dtc_status snow_changed(void* context, const dtc_winter* winter, const dtc_box2* area) {
  return run<SnowChanged>(context, to_own<Winter>(*winter), to_own<Box2>(*area));
}
dtc_status compress(void* context, const dtc_snow_contact* contact, double* density) {
  return run<CompressSnow>(context, to_own<SnowContact>(*contact), *density);
}
dtc_status sprayed(void* context, const dtc_spray* sprays, size_t count) {
  return run<SnowSprayed>(context, all_own<Spray>(sprays, count));
}

struct Setter {
  dtc_core* core;
  Contexts& contexts;

  template <class Function, class... Sizes>
  dtc_status set(const auto& command, dtc_status (*setter)(dtc_core*, Function, void*, Sizes...),
                 std::type_identity_t<Function> function, Sizes... sizes) const {
    return setter(core, unless_empty<Function>(command, function), contexts.keep(command), sizes...);
  }

  dtc_status operator()(const SupplyHeights& c) const { return set(c, dtc_set_supply_heights, heights); }
  dtc_status operator()(const SupplyTriangles& c) const {
    return set(c, dtc_set_supply_triangles, supply_triangles);
  }
  dtc_status operator()(const SupplyProfiles& c) const { return set(c, dtc_set_supply_profiles, profiles); }
  dtc_status operator()(const SupplyConditions& c) const {
    return set(c, dtc_set_supply_conditions, conditions, sizeof(dtc_condition));
  }
  dtc_status operator()(const GroundChanged& c) const { return set(c, dtc_set_ground_changed, changed); }
  dtc_status operator()(const ReadPoses& c) const {
    return set(c, dtc_set_read_poses, poses, sizeof(dtc_modifier_pose));
  }
  dtc_status operator()(const ApplyForces& c) const {
    return set(c, dtc_set_apply_forces, forces, sizeof(dtc_reaction));
  }
  dtc_status operator()(const SoilResponse& c) const { return set(c, dtc_set_soil_response, response); }
  dtc_status operator()(const SizeCrater& c) const { return set(c, dtc_set_size_crater, crater); }
  dtc_status operator()(const Send& c) const { return set(c, dtc_set_send, send); }
  dtc_status operator()(const Receive& c) const { return set(c, dtc_set_receive, receive); }
  dtc_status operator()(const Clock& c) const { return set(c, dtc_set_clock, clock); }
  dtc_status operator()(const Log& c) const { return set(c, dtc_set_log, log); }
  dtc_status operator()(const RunTasks& c) const { return set(c, dtc_set_run_tasks, run_tasks); }
  dtc_status operator()(const CheckReports& c) const {
    return set(c, dtc_set_check_reports, reports, sizeof(dtc_rut_report));
  }
  dtc_status operator()(const Save& c) const { return set(c, dtc_set_save, save); }
  dtc_status operator()(const Load& c) const { return set(c, dtc_set_load, load); }
  dtc_status operator()(const SupplyFeatures& c) const { return set(c, dtc_set_supply_features, features); }
  dtc_status operator()(const FeaturesChanged& c) const {
    return set(c, dtc_set_features_changed, feature_changes, sizeof(dtc_feature));
  }
  dtc_status operator()(const DamageFeature& c) const { return set(c, dtc_set_damage_feature, damage); }
  dtc_status operator()(const SupplySnow& c) const {
    return set(c, dtc_set_supply_snow, snow_depth, sizeof(dtc_snow_layer));
  }
  dtc_status operator()(const SnowChanged& c) const { return set(c, dtc_set_snow_changed, snow_changed); }
  dtc_status operator()(const CompressSnow& c) const { return set(c, dtc_set_compress_snow, compress); }
  dtc_status operator()(const SnowSprayed& c) const {
    return set(c, dtc_set_snow_sprayed, sprayed, sizeof(dtc_spray));
  }
};

}  // namespace

dtc_status supply_triangles(void* context, const dtc_box2* area, dtc_triangle_list* list) {
  std::vector<Triangle> found;
  const dtc_status status = run<SupplyTriangles>(context, to_own<Box2>(*area), found);
  return status == DTC_OK ? dtc_append_triangles(list, all_c(found).data(), found.size()) : status;
}

dtc_status modify(void* context, const dtc_pose* pose, double step, const dtc_patch* c,
                  dtc_reaction* reaction) {
  const size_t count = c->columns * c->rows;
  const std::vector<SoilId> soils(c->soils, c->soils + count);
  const Patch patch{to_own<Vec2>(c->origin), c->spacing,      c->columns, c->rows,
                    {c->heights, count},     soils,           c->held,    {c->press, count},
                    {c->dig, count},         {c->heap, count}};
  return adjust_one<Modify, Reaction>(context, reaction, to_own<Pose>(*pose), step, patch);
}

dtc_status set_in_c(dtc_core* core, const CoreCommand& command, Contexts& contexts) {
  return std::visit(Setter{core, contexts}, command);
}

}  // namespace dtc::test
