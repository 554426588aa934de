/* A box drops onto calm water and floats. Then a wind raises waves, and an IG gets their mesh. */
#include <stdio.h>
#include <stdlib.h>

#include <dtc/sea.h>

static void check(dtc_status status) {
  if (status == DTC_OK) return;
  fprintf(stderr, "%s\n", dtc_last_error());
  exit(EXIT_FAILURE);
}

typedef struct {
  dtc_sea* sea;
  dtc_modifier_id id;
} vessel;

static dtc_status launch(void* context, const dtc_hull_shape* shape) {
  vessel* own = context;
  return dtc_add_hull(own->sea, shape, &own->id);
}

int main(void) {
  dtc_settings settings;
  dtc_core* core;
  check(dtc_default_settings(&settings, sizeof settings));
  check(dtc_create(&settings, &core));

  /* Without terrain, the ground is level at z = 0, so this water is 200 m deep. */
  dtc_sea* sea;
  dtc_sea_state state;
  check(dtc_connect_sea(core, NULL, &sea));
  check(dtc_default_sea_state(&state, sizeof state));
  state.level = 200;
  state.wind = (dtc_vec2){0, 0};
  state.coast.spacing = 0;
  check(dtc_set_sea_state(sea, &state, 0));

  /* The host owns the dynamics. These only heave. */
  const double mass = 3280, step = 1.0 / 60;
  vessel box = {sea, {0, 0}};
  dtc_pose pose;
  dtc_reaction reaction;
  check(dtc_make_box_hull(4, 2, 1, launch, &box));
  check(dtc_default_pose(&pose, sizeof pose));
  pose.position.z = state.level + 0.5;
  for (int frame = 0; frame < 1200; ++frame) {
    check(dtc_set_hull_pose(sea, box.id, &pose));
    check(dtc_update(core, step));
    check(dtc_update_sea(sea));
    check(dtc_get_hull_reaction(sea, box.id, &reaction, sizeof reaction));
    pose.velocity.z += (reaction.force.z / mass - 9.81) * step;
    pose.position.z += pose.velocity.z * step;
  }
  printf("the box draws %.3f m\n", reaction.sinkage);

  dtc_sea_summary summary;
  state.wind = (dtc_vec2){10, 0};
  check(dtc_set_sea_state(sea, &state, 0));
  check(dtc_update_sea(sea));
  check(dtc_get_sea_summary(sea, &summary, sizeof summary));

  dtc_sea_buffer* buffer;
  dtc_sea_view view;
  dtc_sea_mesh mesh;
  check(dtc_create_sea_buffer(&buffer));
  check(dtc_default_sea_view(&view, sizeof view));
  view.eye.z = state.level + 10;
  view.columns = view.rows = 64;
  check(dtc_make_sea_mesh(sea, &view, buffer, &mesh, sizeof mesh));
  printf("waves of %.2f m, in %zu vertices\n", summary.significant_height, mesh.vertex_count);

  dtc_destroy_sea_buffer(buffer);
  dtc_destroy_sea(sea);
  dtc_destroy(core);
}
