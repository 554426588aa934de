#include "tests/capi/workbench.hpp"

#include <dtc/dtc.hpp>

#include "capi/creation.hpp"
#include "capi/handles.hpp"

namespace dtc::test {
namespace {

constexpr dtc_triangle triangle{1, {{{0, 0, 0}}, {{9, 0, 0}}, {{0, 9, 0}}}};
constexpr std::array<dtc_vec3, 3> corners{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
constexpr dtc_face face{{0, 1, 2}};
constexpr std::array<float, 4> nodes{1, 2, 3, 4};
constexpr dtc_vec2 here{1, 2};
constexpr dtc_vec2 there{6, 2};
constexpr dtc_box2 area{{0, 0}, {5, 5}};

double level(void* /*context*/, double /*x*/, double /*y*/) {
  return 0;
}

dtc_feature boulder() {
  dtc_feature feature = by(dtc_default_feature);
  feature.id = 1;
  feature.points = &here;
  feature.point_count = 1;
  feature.width = feature.height = 1;
  return feature;
}

/// Reads its arguments as the proxy's `dtc_connect` does, and needs no server.
dtc_status connect_to_nothing(const dtc_settings* settings, const dtc_connection_settings* connection,
                              dtc_core** core) {
  return capi::create(settings, core, [&](const Settings& own) {
    capi::read_connection(connection);
    return create_core(own);
  });
}

/// A message and an entry of a core with the default settings.
struct Output {
  Output() {
    const CCore core;
    core.make_crater(here);
    const auto send = [](void* to, const void* bytes, size_t size, const dtc_address*) -> dtc_status {
      static_cast<std::string*>(to)->assign(static_cast<const char*>(bytes), size);
      return DTC_OK;
    };
    const auto save = [](void* to, const dtc_save_batch* batch) -> dtc_status {
      for (const dtc_entry& each : std::span(batch->entries, batch->entry_count))
        static_cast<std::string*>(to)->assign(static_cast<const char*>(each.data), each.data_size);
      return DTC_OK;
    };
    ok(dtc_set_send(core, send, &message));
    ok(dtc_set_save(core, save, &entry));
    ok(dtc_flush(core));
    ok(dtc_save(core));
  }

  std::string message;
  std::string entry;
};

}  // namespace

Workbench::Workbench() {
  const dtc_wheel wheel = by(dtc_default_wheel);
  const dtc_view_settings view = by(dtc_default_view_settings);
  ok(dtc_add_wheel(core_, &wheel, DTC_BY_LOAD, &removed_modifier));
  ok(dtc_remove_modifier(core_, removed_modifier));
  ok(dtc_add_view(core_, &view, &removed_view));
  ok(dtc_remove_view(core_, removed_view));
  ok(dtc_take_snapshot(core_, &removed_snapshot));
  ok(dtc_remove_snapshot(core_, removed_snapshot));
  ok(dtc_update(core_, 0.01));
  ok(dtc_add_wheel(core_, &wheel, DTC_BY_LOAD, &modifier_));
  ok(dtc_add_view(core_, &view, &view_));
  ok(dtc_take_snapshot(core_, &snapshot_));
  ok(dtc_set_send(core_, do_nothing, nullptr));
  ok(dtc_set_save(core_, do_nothing, nullptr));

  ok(dtc_terrain_from_function(level, nullptr, &heights_));
  ok(dtc_terrain_from_triangles(&triangle, 1, DTC_AXIS_Z, &triangles_));
  const dtc_feature feature = boulder();
  ok(dtc_terrain_from_features(&feature, 1, &features_));
  const dtc_simulated_link_settings link = by(dtc_default_simulated_link_settings);
  ok(dtc_create_simulated_link(&link, &link_));
  ok(dtc_simulated_link_join(link_, &end_));
  set_up_mobility();
  set_up_snow();
  set_up_environment();
  set_up_sea();
}

Workbench::~Workbench() {
  dtc_destroy(made_core_);
  for (dtc_sea* sea : {sea_, made_sea_}) dtc_destroy_sea(sea);
  for (dtc_sea_buffer* buffer : {sea_buffer_, made_sea_buffer_}) dtc_destroy_sea_buffer(buffer);
  for (dtc_environment* environment : {environment_, made_environment_}) dtc_destroy_environment(environment);
  for (dtc_mobility* mobility : {mobility_, made_mobility_}) dtc_destroy_mobility(mobility);
  for (dtc_terrain* terrain : {heights_, triangles_, features_, made_terrain_}) dtc_destroy_terrain(terrain);
  for (dtc_simulated_link* link : {link_, made_link_}) dtc_destroy_simulated_link(link);
  for (dtc_simulated_link_end* end : {end_, made_end_}) dtc_destroy_simulated_link_end(end);
}

std::vector<Call> Workbench::calls() {
  std::vector<Call> all;
  for (const auto some : {&Workbench::core_calls, &Workbench::ground_calls, &Workbench::modifier_calls,
                          &Workbench::feature_calls, &Workbench::view_calls, &Workbench::network_calls,
                          &Workbench::mobility_calls, &Workbench::snow_calls, &Workbench::weather_calls,
                          &Workbench::environment_calls, &Workbench::sea_calls})
    std::ranges::move((this->*some)(), std::back_inserter(all));
  return all;
}

std::vector<Call> Workbench::core_calls() {
  dtc_core* const core = core_;
  return {
      CALL(dtc_to_floats, corners[1], corners[2], floats_.data()),
      CALL(dtc_append_triangles, capi::as_list(triangle_list_), triangle, Count{1}),
      CALL(dtc_append_faces, capi::as_list(face_list_), face, Count{1}),
      CALL(dtc_append_bytes, capi::as_list(byte_list_), "abc", Count{3}),
      DEFAULTS(dtc_default_network_settings),
      DEFAULTS(dtc_default_physics),
      DEFAULTS(dtc_default_storage_settings),
      DEFAULTS(dtc_default_settings),
      DEFAULTS(dtc_default_connection_settings),
      CALL(dtc_create, Optional{by(dtc_default_settings)}, &made_core_),
      call_of("dtc_connect", connect_to_nothing, Optional{by(dtc_default_settings)},
              by(dtc_default_connection_settings), &made_core_),
      CALL(dtc_update, core, 0.01),
      CALL(dtc_set_log, core, AnyCommand{}, nullptr),
      CALL(dtc_set_run_tasks, core, AnyCommand{}, nullptr),
      CALL(dtc_get_statistics, core, Out{}, Size{sizeof(dtc_statistics)}),
      CALL(dtc_take_snapshot, core, Out{}),
      CALL(dtc_restore_snapshot, core, snapshot_),
      CALL(dtc_remove_snapshot, core, snapshot_),
  };
}

std::vector<Call> Workbench::ground_calls() {
  dtc_core* const core = core_;
  const Size soil_size{sizeof(dtc_soil)};
  const Size sample_size{sizeof(dtc_ground_sample)};
  dtc_soil soil = by(dtc_default_soil);
  soil.name = "own";
  return {
      DEFAULTS(dtc_default_soil),
      CALL(dtc_get_standard_soil, 0U, Out{}, soil_size),
      CALL(dtc_find_standard_soil, "rock", Out{}, soil_size),
      CALL(dtc_validate_soil, soil),
      CALL(dtc_set_supply_heights, core, AnyCommand{}, nullptr),
      CALL(dtc_set_supply_triangles, core, AnyCommand{}, nullptr),
      CALL(dtc_set_supply_profiles, core, AnyCommand{}, nullptr),
      CALL(dtc_set_supply_conditions, core, AnyCommand{}, nullptr, Size{sizeof(dtc_condition)}),
      CALL(dtc_set_ground_changed, core, AnyCommand{}, nullptr),
      DEFAULTS(dtc_default_height_array),
      CALL(dtc_terrain_from_function, level, nullptr, &made_terrain_),
      CALL(dtc_terrain_from_array,
           dtc_height_array{sizeof(dtc_height_array), {}, {1, 1}, 2, 2, nodes.data(), 4}, &made_terrain_),
      CALL(dtc_terrain_from_triangles, triangle, Count{1}, DTC_AXIS_Z, &made_terrain_),
      CALL(dtc_terrain_from_lattice, AnyCallback{}, nullptr, 2.0, DTC_AXIS_Z, &made_terrain_),
      CALL(dtc_terrain_in_standard_axes, heights_),
      CALL(dtc_to_standard_axes, by(dtc_default_settings).axes, corners[1], Out{}),
      CALL(dtc_to_own_axes, by(dtc_default_settings).axes, corners[1], Out{}),
      CALL(dtc_from_yaw_in_axes, by(dtc_default_settings).axes, 0.5, Out{}),
      CALL(dtc_terrain_heights, heights_, here, Out{}, Count{1}),
      CALL(dtc_terrain_triangles, triangles_, area, capi::as_list(triangle_list_)),
      CALL(dtc_height, core, here, Out{}),
      CALL(dtc_normal, core, here, Out{}),
      CALL(dtc_soil_at, core, here, 0.5, Out{}),
      CALL(dtc_sample, core, here, Out{}, sample_size),
      CALL(dtc_heights, core, here, Out{}, Count{1}),
      CALL(dtc_samples, core, here, Out{}, Count{1}, sample_size),
      CALL(dtc_conditions, core, here, Out{}, Count{1}, Size{sizeof(dtc_condition)}),
      CALL(dtc_soil_count, core, Out{}),
      CALL(dtc_get_soil, core, 0U, Out{}, soil_size),
      CALL(dtc_find_soil, core, "rock", Out{}),
      CALL(dtc_changed_posts, core, AnyCallback{}, nullptr),
      CALL(dtc_read_changes, core, dtc_post_box{}, Out{}, Count{1}),
      CALL(dtc_digest, core, digest_.data(), digest_.size()),
  };
}

std::vector<Call> Workbench::modifier_calls() {
  dtc_core* const core = core_;
  constexpr uint32_t coupling = DTC_BY_POSE;
  return {
      DEFAULTS(dtc_default_pose),
      DEFAULTS(dtc_default_wheel),
      DEFAULTS(dtc_default_track),
      DEFAULTS(dtc_default_foot),
      DEFAULTS(dtc_default_mesh_shape),
      DEFAULTS(dtc_default_blade),
      DEFAULTS(dtc_default_bucket),
      DEFAULTS(dtc_default_own_shape),
      CALL(dtc_add_wheel, core, by(dtc_default_wheel), coupling, Out{}),
      CALL(dtc_add_track, core, by(dtc_default_track), coupling, Out{}),
      CALL(dtc_add_foot, core, by(dtc_default_foot), coupling, Out{}),
      CALL(dtc_add_mesh_shape, core, dtc_mesh_shape{sizeof(dtc_mesh_shape), corners.data(), 3, &face, 1},
           coupling, Out{}),
      CALL(dtc_add_blade, core, by(dtc_default_blade), coupling, Out{}),
      CALL(dtc_add_bucket, core, by(dtc_default_bucket), coupling, Out{}),
      CALL(dtc_add_own_shape, core, dtc_own_shape{sizeof(dtc_own_shape), 1, do_nothing}, coupling, Out{}),
      CALL(dtc_remove_modifier, core, modifier_),
      CALL(dtc_set_pose, core, modifier_, by(dtc_default_pose)),
      CALL(dtc_get_reaction, core, modifier_, Out{}, Size{sizeof(dtc_reaction)}),
      CALL(dtc_set_read_poses, core, AnyCommand{}, nullptr, Size{sizeof(dtc_modifier_pose)}),
      CALL(dtc_set_apply_forces, core, AnyCommand{}, nullptr, Size{sizeof(dtc_reaction)}),
      CALL(dtc_set_soil_response, core, AnyCommand{}, nullptr),
      CALL(dtc_set_size_crater, core, AnyCommand{}, nullptr),
      DEFAULTS(dtc_default_explosion),
      DEFAULTS(dtc_default_trench),
      DEFAULTS(dtc_default_berm),
      DEFAULTS(dtc_default_fighting_position),
      DEFAULTS(dtc_default_levelled_area),
      CALL(dtc_detonate, core, dtc_explosion{sizeof(dtc_explosion), here, 1}),
      CALL(dtc_order_trench, core, dtc_trench{sizeof(dtc_trench), here, there, 1, 1}),
      CALL(dtc_order_berm, core, dtc_berm{sizeof(dtc_berm), here, there, 1}),
      CALL(dtc_order_fighting_position, core,
           dtc_fighting_position{sizeof(dtc_fighting_position), here, there, 5, 3, 1}),
      CALL(dtc_order_levelled_area, core, dtc_levelled_area{sizeof(dtc_levelled_area), here, there, 3}),
  };
}

std::vector<Call> Workbench::feature_calls() {
  dtc_core* const core = core_;
  const dtc_feature feature = boulder();
  return {
      DEFAULTS(dtc_default_feature),
      CALL(dtc_validate_feature, feature),
      CALL(dtc_feature_extent, feature, Out{}),
      CALL(dtc_append_features, capi::as_list(feature_list_), feature, Count{1}),
      CALL(dtc_set_supply_features, core, AnyCommand{}, nullptr),
      CALL(dtc_terrain_from_features, feature, Count{1}, &made_terrain_),
      CALL(dtc_terrain_features, features_, area, capi::as_list(feature_list_)),
      CALL(dtc_put_features, core, feature, Count{1}),
      CALL(dtc_remove_features, core, feature.id, Count{1}),
      CALL(dtc_set_feature_states, core, feature.id, feature.state, Count{1}),
      CALL(dtc_features, core, area, AnyCallback{}, nullptr),
      CALL(dtc_set_features_changed, core, AnyCommand{}, nullptr, Size{sizeof(dtc_feature)}),
      DEFAULTS(dtc_default_ramming_hull),
      CALL(dtc_ram, core, by(dtc_default_ramming_hull), nullptr, Count{1}),
      CALL(dtc_set_damage_feature, core, AnyCommand{}, nullptr),
      CALL(dtc_amend_damage, capi::as_damage(damage_), feature.state),
  };
}

std::vector<Call> Workbench::view_calls() {
  dtc_core* const core = core_;
  return {
      DEFAULTS(dtc_default_budgets),
      DEFAULTS(dtc_default_view_settings),
      DEFAULTS(dtc_default_page),
      CALL(dtc_add_view, core, Optional{by(dtc_default_view_settings)}, Out{}),
      CALL(dtc_remove_view, core, view_),
      CALL(dtc_set_region, core, view_, area),
      CALL(dtc_set_budgets, core, view_, by(dtc_default_budgets)),
      CALL(dtc_set_eye, core, view_, corners[1]),
      CALL(dtc_page_out, core, view_, by(dtc_default_page)),
      CALL(dtc_page_in, core, view_, by(dtc_default_page)),
      CALL(dtc_pick_up, core, view_, Out{}, Size{sizeof(dtc_pick_up_result)}),
      CALL(dtc_set_cells_changed, core, view_, AnyCommand{}, nullptr),
      CALL(dtc_set_view_triangles, core, view_, AnyCommand{}, nullptr),
      CALL(dtc_set_choose_material, core, view_, AnyCommand{}, nullptr),
      CALL(dtc_set_apply_delta, core, view_, AnyCommand{}, nullptr, Size{sizeof(dtc_mesh_triangle)}),
      CALL(dtc_set_apply_heights, core, view_, AnyCommand{}, nullptr, Size{sizeof(dtc_height_node)}),
      CALL(dtc_set_apply_meshes, core, view_, AnyCommand{}, nullptr, Size{sizeof(dtc_cell_mesh)},
           Size{sizeof(dtc_indexed_triangle)}),
      CALL(dtc_set_triangulate, core, view_, AnyCommand{}, nullptr),
  };
}

std::vector<Call> Workbench::network_calls() {
  static const Output output;
  const auto& [message, entry] = output;
  dtc_core* const core = core_;
  return {
      CALL(dtc_set_send, core, AnyCommand{}, nullptr),
      CALL(dtc_set_receive, core, AnyCommand{}, nullptr),
      CALL(dtc_set_clock, core, AnyCommand{}, nullptr),
      CALL(dtc_set_check_reports, core, AnyCommand{}, nullptr, Size{sizeof(dtc_rut_report)}),
      CALL(dtc_receive, core, message.data(), Count{message.size()}),
      CALL(dtc_flush, core),
      DEFAULTS(dtc_default_interest),
      CALL(dtc_set_interest, core, by(dtc_default_interest)),
      CALL(dtc_peers, core, AnyCallback{}, nullptr),
      CALL(dtc_reset, core),
      CALL(dtc_reset_area, core, area),
      DEFAULTS(dtc_default_simulated_link_settings),
      CALL(dtc_create_simulated_link, Optional{by(dtc_default_simulated_link_settings)}, &made_link_),
      CALL(dtc_simulated_link_set, link_, by(dtc_default_simulated_link_settings)),
      CALL(dtc_simulated_link_advance, link_, 1.0),
      CALL(dtc_simulated_link_join, link_, &made_end_),
      CALL(dtc_simulated_link_set_group, link_, end_, 1),
      CALL(dtc_simulated_link_leave, end_),
      CALL(dtc_simulated_link_traffic, end_, Out{}, Out{}),
      CALL(dtc_simulated_link_send, end_, "abc", Count{3}, dtc_address{sizeof(dtc_address)}),
      CALL(dtc_simulated_link_receive, end_, capi::as_list(byte_list_)),
      CALL(dtc_set_save, core, AnyCommand{}, nullptr),
      CALL(dtc_set_load, core, AnyCommand{}, nullptr),
      CALL(dtc_save, core),
      CALL(dtc_load, core, entry.data(), Count{entry.size()}, uint32_t{DTC_LOADING_MERGE}),
      CALL(dtc_merge_entries, entry.data(), Count{entry.size()}, entry.data(), Count{entry.size()},
           AnyCallback{}, nullptr),
  };
}

}  // namespace dtc::test
