// A box drops onto calm water and floats. Then a wind raises waves, and an IG gets their mesh.
#include <cstdio>
#include <cstdlib>

#include <dtc/dtc.hpp>
#include <dtc/sea.hpp>

namespace {

void check(const dtc::Status& status) {
  if (status) return;
  std::fprintf(stderr, "%s\n", status.error().message.c_str());
  std::exit(EXIT_FAILURE);
}

template <class T>
T check(dtc::Result<T> result) {
  check(result.status());
  return *std::move(result);
}

}  // namespace

int main() {
  // Without terrain, the ground is level at z = 0, so this water is 200 m deep.
  dtc::Core core = check(dtc::create_core({}));
  dtc::Sea sea = check(dtc::connect_sea(core));
  dtc::SeaState state{.level = 200, .wind = dtc::Vec2{0, 0}, .coast = {.spacing = 0}};
  check(sea.set_state(state));

  // The host owns the dynamics. These only heave.
  const double mass = 3280;
  const double step = 1.0 / 60;
  const dtc::ModifierId box = check(sea.add_hull(check(dtc::box_hull(4, 2, 1))));
  dtc::Pose pose{.position = {0, 0, state.level + 0.5}};
  dtc::Reaction reaction;
  for (int frame = 0; frame < 1200; ++frame) {
    check(sea.set_pose(box, pose));
    check(core.update(step));
    check(sea.update());
    reaction = check(sea.reaction(box));
    pose.velocity.z += (reaction.force.z / mass - 9.81) * step;
    pose.position.z += pose.velocity.z * step;
  }
  std::printf("the box draws %.3f m\n", reaction.sinkage);

  state.wind = dtc::Vec2{10, 0};
  check(sea.set_state(state));
  check(sea.update());
  dtc::SeaMesh mesh;
  check(sea.mesh({.eye = {0, 0, state.level + 10}, .columns = 64, .rows = 64}, mesh));
  std::printf("waves of %.2f m, in %zu vertices\n", sea.summary().significant_height, mesh.vertices.size());
}
