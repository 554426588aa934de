// What only a command in C can do: have another version's structs, and fail by a number.

#include <algorithm>
#include <cstddef>
#include <span>
#include <thread>
#include <vector>

#include "tests/capi/c_host.hpp"
#include "tests/capi/call.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

/// A struct as a later header might have it.
template <class C>
struct Later {
  C known;
  double added[2];
};

template <class C>
std::span<const Later<C>> as_later(const C* first, size_t count) {
  const std::span all(reinterpret_cast<const Later<C>*>(first), count);
  const auto sound = [](const Later<C>& each) {
    return each.known.size == sizeof each && each.added[0] == 0 && each.added[1] == 0;
  };
  CHECK(std::ranges::all_of(all, sound));
  return all;
}

dtc_modifier_id add_foot(dtc_core* core, double x, double load) {
  const dtc_foot foot = by(dtc_default_foot);
  dtc_pose pose = by(dtc_default_pose);
  pose.position.x = x;
  pose.load = load;
  dtc_modifier_id id{};
  ok(dtc_add_foot(core, &foot, DTC_BY_LOAD, &id));
  ok(dtc_set_pose(core, id, &pose));
  return id;
}

dtc_view_id add_view(dtc_core* core, uint32_t form) {
  dtc_view_settings settings = by(dtc_default_view_settings);
  settings.form = form;
  settings.lattice.step = {0.1, 0.1};
  dtc_view_id id{};
  ok(dtc_add_view(core, &settings, &id));
  return id;
}

TEST_CASE("a field that an older host lacks has its default, whatever lies after the struct") {
  const auto sinkage = [](const dtc_wheel& wheel) {
    const CCore core;
    dtc_modifier_id id{};
    dtc_pose pose = by(dtc_default_pose);
    pose.load = 5000;
    dtc_reaction reaction{};
    ok(dtc_add_wheel(core, &wheel, DTC_BY_LOAD, &id));
    ok(dtc_set_pose(core, id, &pose));
    ok(dtc_update(core, 0.01));
    ok(dtc_get_reaction(core, id, &reaction, sizeof reaction));
    return reaction.sinkage;
  };
  const double older = sinkage({offsetof(dtc_wheel, width), 0.4, 0.9});
  CHECK(older == sinkage({sizeof(dtc_wheel), 0.4, 0.3}));
  CHECK(older > sinkage({sizeof(dtc_wheel), 0.4, 0.9}));
}

TEST_CASE("an older host's poses and a later host's reactions come in arrays of their own stride") {
  struct OlderPose {
    size_t size;
    dtc_modifier_id id;
    uint32_t active, reserved;
    size_t pose_size;
    dtc_vec3 position;
  };
  const auto read = [](void*, dtc_modifier_pose* poses, size_t count) -> dtc_status {
    for (OlderPose& each : std::span(reinterpret_cast<OlderPose*>(poses), count)) {
      CHECK(each.size == sizeof each);
      CHECK(each.pose_size == sizeof(size_t) + sizeof(dtc_vec3));
      each.position.y = each.position.x + 1;
    }
    return DTC_OK;
  };
  const auto apply = [](void* to, const dtc_reaction* reactions, size_t count) -> dtc_status {
    for (const auto& each : as_later(reactions, count))
      static_cast<std::vector<dtc_reaction>*>(to)->push_back(each.known);
    return DTC_OK;
  };
  const CCore core;
  std::vector<dtc_reaction> reactions;
  add_foot(core, 2, 700);
  add_foot(core, 5, 900);
  ok(dtc_set_read_poses(core, read, nullptr, sizeof(OlderPose)));
  ok(dtc_set_apply_forces(core, apply, &reactions, sizeof(Later<dtc_reaction>)));
  ok(dtc_update(core, 0.01));
  REQUIRE(reactions.size() == 2);
  CHECK(reactions[0].position.y == 3);
  CHECK(reactions[1].position.y == 6);
  CHECK(reactions[1].force.z == within_percent(900, 0.1));
}

TEST_CASE("a later host finds the crater in each form of view, and in samples") {
  const auto delta = [](void* context, const dtc_delta* c) -> dtc_status {
    double& lowest = *static_cast<double*>(context);
    as_later(c->modified, c->modified_count);
    for (const auto& each : as_later(c->added, c->added_count))
      lowest = std::min(lowest, each.known.triangle.vertices[0].position.z);
    return DTC_OK;
  };
  const auto heights = [](void* context, const dtc_height_rectangle* first, size_t count) -> dtc_status {
    double& lowest = *static_cast<double*>(context);
    for (const dtc_height_rectangle& c : std::span(first, count)) {
      for (const auto& each : as_later(c.nodes, c.columns * c.rows))
        lowest = std::min(lowest, each.known.height);
    }
    return DTC_OK;
  };
  const auto meshes = [](void* context, const dtc_cell_mesh* first, size_t count) -> dtc_status {
    double& lowest = *static_cast<double*>(context);
    for (const auto& [mesh, added] : as_later(first, count)) {
      for (const auto& each : as_later(mesh.triangles, mesh.triangle_count))
        lowest = std::min(lowest, mesh.vertices[each.known.corners[0]].position.z);
    }
    return DTC_OK;
  };
  const CCore core;
  std::array<double, 3> lowest{};
  const std::array views{add_view(core, DTC_VIEW_FORM_DELTAS), add_view(core, DTC_VIEW_FORM_HEIGHTS),
                         add_view(core, DTC_VIEW_FORM_MESHES)};
  ok(dtc_set_apply_delta(core, views[0], delta, &lowest[0], sizeof(Later<dtc_mesh_triangle>)));
  ok(dtc_set_apply_heights(core, views[1], heights, &lowest[1], sizeof(Later<dtc_height_node>)));
  ok(dtc_set_apply_meshes(core, views[2], meshes, &lowest[2], sizeof(Later<dtc_cell_mesh>),
                          sizeof(Later<dtc_indexed_triangle>)));
  core.make_crater({0, 0});
  const double bottom = core.height({0, 0});
  REQUIRE(bottom < -0.1);
  for (size_t i = 0; i < views.size(); ++i) {
    dtc_pick_up_result result{};
    ok(dtc_pick_up(core, views[i], &result, sizeof result));
    CHECK(lowest[i] == near(bottom, 0.04));
  }

  const dtc_vec2 places[] = {{9, 9}, {0, 0}};
  Later<dtc_ground_sample> samples[2];
  ok(dtc_samples(core, places, &samples[0].known, 2, sizeof samples[0]));
  CHECK(as_later(&samples[0].known, 2)[1].known.height == bottom);
}

TEST_CASE("a command's failure keeps its status and its words, and never takes an older failure's") {
  const CCore core;
  add_foot(core, 0, 700);
  const auto update_with = [&](dtc_apply_forces_fn command) {
    ok(dtc_set_apply_forces(core, command, nullptr, sizeof(dtc_reaction)));
    return dtc_update(core, 0.01);
  };
  check_status(update_with([](auto...) { return dtc_fail(DTC_BAD_FILE, "no axle"); }), DTC_BAD_FILE,
               "the 'apply forces' command failed: no axle");
  check_status(update_with([](auto...) -> dtc_status { return DTC_BAD_FILE; }), DTC_BAD_FILE,
               "returned status 9 without calling dtc_fail");
  check_status(update_with([](auto...) { return dtc_fail(-257, "our own number"); }), DTC_COMMAND_FAILED,
               "our own number");
  check_status(update_with([](auto...) { return dtc_update(nullptr, 0); }), DTC_INVALID_ARGUMENT,
               "failed: 'core' is null");
  CHECK(core.height({0, 0}) == 0);
}

TEST_CASE("a command that leaves a number out of range, or half a mesher, has failed") {
  const CCore core;
  const dtc_view_id view = add_view(core, DTC_VIEW_FORM_DELTAS);
  core.make_crater({0, 0});
  int destroyed = 0;
  const auto half = [](void* context, const dtc_vec2*, dtc_mesher* mesher) -> dtc_status {
    mesher->state = context;
    mesher->destroy = [](void* state) { ++*static_cast<int*>(state); };
    return DTC_OK;
  };
  ok(dtc_set_triangulate(core, view, half, &destroyed));
  dtc_pick_up_result result{};
  check_status(dtc_pick_up(core, view, &result, sizeof result), DTC_COMMAND_FAILED, "a mesher needs insert");
  CHECK(destroyed > 0);

  const auto wild = [](void*, const dtc_vec2*, dtc_soil_profile* profiles, size_t) -> dtc_status {
    profiles[0].strata[0].soil = 65536;
    return DTC_OK;
  };
  ok(dtc_set_supply_profiles(core, wild, nullptr));
  dtc_soil_id soil = 0;
  check_status(dtc_soil_at(core, {50, 50}, 0, &soil), DTC_COMMAND_FAILED, "'soil' is 65536");
}

TEST_CASE("a task that does not exist is refused") {
  const CCore core;
  for (int i = 0; i < 40; ++i) add_foot(core, i, 700);
  const auto beyond = [](void*, dtc_task_fn task, void* tasks, size_t count) { return task(tasks, count); };
  ok(dtc_set_run_tasks(core, beyond, nullptr));
  check_status(dtc_update(core, 0.01), DTC_INVALID_ARGUMENT, "there is no task");
}

TEST_CASE("each thread has its own last error, which a success leaves and a long message fits") {
  CHECK(dtc_fail(DTC_BUSY, "ours") == DTC_BUSY);
  std::jthread([] {
    CHECK(std::string(dtc_last_error()).empty());
    CHECK(dtc_fail(DTC_OK, nullptr) == DTC_COMMAND_FAILED);
  }).join();
  by(dtc_default_wheel);
  dtc_fail(DTC_BUSY, dtc_last_error());
  CHECK(std::string(dtc_last_error()) == "ours");
  dtc_fail(DTC_BUSY, std::string(5000, 'x').c_str());
  CHECK(dtc_last_error() == std::string(1023, 'x'));
}

}  // namespace
}  // namespace dtc::test
