#include "tests/capi/c_sea.hpp"
#include "tests/capi/workbench.hpp"

namespace dtc::test {
namespace {

constexpr dtc_vec2 here{1, 2};
constexpr char buoy[] = "#YY MM DD hh mm .1 .2\n2018 01 01 00 40 1.0 0.5\n";
constexpr dtc_vec3 eye{0, 0, 20};
constexpr std::array<dtc_vec3, 4> corners{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
constexpr std::array<dtc_face, 4> faces{{{{0, 2, 1}}, {{0, 1, 3}}, {{0, 3, 2}}, {{1, 2, 3}}}};

dtc_hull_shape tetrahedron() {
  dtc_hull_shape shape = by(dtc_default_hull_shape);
  shape.vertices = corners.data();
  shape.vertex_count = corners.size();
  shape.triangles = faces.data();
  shape.triangle_count = faces.size();
  return shape;
}

dtc_sea_view coarse_view() {
  dtc_sea_view view = by(dtc_default_sea_view);
  view.columns = view.rows = 8;
  return view;
}

}  // namespace

// It has no water, which would cost each of thousands of workbenches a spectrum.
void Workbench::set_up_sea() {
  const dtc_hull_shape shape = tetrahedron();
  ok(dtc_connect_sea(core_, environment_, &sea_));
  ok(dtc_create_sea_buffer(&sea_buffer_));
  ok(dtc_add_hull(sea_, &shape, &hull_));
  REQUIRE(std::memcmp(&hull_, &removed_modifier, sizeof hull_) == 0);
  ok(dtc_remove_hull(sea_, hull_));
  ok(dtc_add_hull(sea_, &shape, &hull_));
}

std::vector<Call> Workbench::sea_calls() {
  dtc_core* const core = core_;
  dtc_sea* const own = sea_;
  return {
      DEFAULTS(dtc_default_swell),
      DEFAULTS(dtc_default_sea_state),
      DEFAULTS(dtc_default_hull_shape),
      DEFAULTS(dtc_default_vessel_report),
      DEFAULTS(dtc_default_splash),
      DEFAULTS(dtc_default_water_sample),
      DEFAULTS(dtc_default_sea_view),
      CALL(dtc_connect_sea, core, nullptr, &made_sea_),
      CALL(dtc_update_sea, own),
      CALL(dtc_set_sea_log, own, AnyCommand{}, nullptr),
      CALL(dtc_set_sea_state, own, open_water(5), 0.0),
      CALL(dtc_drain_sea, own),
      CALL(dtc_get_sea_state, own, AnyCallback{}, nullptr, Size{sizeof(dtc_swell)}),
      CALL(dtc_set_wave_spectrum, own, AnyCommand{}, nullptr),
      CALL(dtc_read_buoy_spectra, buoy, Count{sizeof buoy}, AnyCallback{}, nullptr),
      CALL(dtc_make_box_hull, 4.0, 2.0, 1.0, AnyCallback{}, nullptr),
      CALL(dtc_make_boat_hull, 4.0, 2.0, 1.0, AnyCallback{}, nullptr),
      CALL(dtc_add_hull, own, tetrahedron(), Out{}),
      CALL(dtc_remove_hull, own, hull_),
      CALL(dtc_set_hull_pose, own, hull_, by(dtc_default_pose)),
      CALL(dtc_get_hull_reaction, own, hull_, Out{}, Size{sizeof(dtc_reaction)}),
      CALL(dtc_set_read_hull_poses, own, AnyCommand{}, nullptr, Size{sizeof(dtc_modifier_pose)}),
      CALL(dtc_set_apply_hull_forces, own, AnyCommand{}, nullptr, Size{sizeof(dtc_reaction)}),
      CALL(dtc_report_vessels, own, by(dtc_default_vessel_report), Count{1}),
      CALL(dtc_make_splash, own, by(dtc_default_splash)),
      CALL(dtc_spouts, own, AnyCallback{}, nullptr),
      CALL(dtc_get_sea_summary, own, Out{}, Size{sizeof(dtc_sea_summary)}),
      CALL(dtc_wave_trains, own, AnyCallback{}, nullptr),
      CALL(dtc_sea_heights, own, here, Out{}, Count{1}),
      CALL(dtc_water_samples, own, here, Out{}, Count{1}, Size{sizeof(dtc_water_sample)}),
      CALL(dtc_create_sea_buffer, &made_sea_buffer_),
      CALL(dtc_make_sea_mesh, own, coarse_view(), sea_buffer_, Out{}, Size{sizeof(dtc_sea_mesh)}),
      CALL(dtc_get_sea_light, own, Out{}, Size{sizeof(dtc_sea_light)}),
      CALL(dtc_sea_luminance, own, eye, by(dtc_default_water_sample), floats_.data(), Count{1}),
      CALL(dtc_fresnel_reflectance, 0.5, 1.34, Out{}),
  };
}

}  // namespace dtc::test
