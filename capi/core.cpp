// The frame, and what belongs to no one service.

#include <atomic>

#include "capi/shared_commands.hpp"

using namespace dtc;
using namespace dtc::capi;

namespace {

/// Keeps a task's exception out of the host's threads.
struct GuardedTasks {
  const Tasks& tasks;
  std::atomic<bool> broken = false;

  static dtc_status run(void* context, size_t index) {
    return guarded([&] {
      GuardedTasks& self = *static_cast<GuardedTasks*>(not_null(context, "tasks"));
      const auto& [count, task, task_context] = self.tasks;
      if (index >= count) refuse({"there is no task ", index, " among ", count});
      try {
        task(task_context, index);
      } catch (...) {
        self.broken = true;
        throw;
      }
    });
  }
};

template <class T>
void append(std::vector<T>& list, std::span<const T> more) {
  list.insert(list.end(), more.begin(), more.end());
}

}  // namespace

dtc_version dtc_get_version() {
  return {DTC_VERSION_MAJOR, DTC_VERSION_MINOR, DTC_VERSION_PATCH};
}

dtc_quaternion dtc_from_yaw(double yaw) {
  return to_c(from_yaw(yaw));
}

dtc_status dtc_to_floats(dtc_vec3 position, dtc_vec3 origin, float floats[3]) {
  return guarded([&] {
    std::ranges::copy(to_floats(to_own<Vec3>(position), to_own<Vec3>(origin)), not_null(floats, "floats"));
  });
}

dtc_status dtc_append_triangles(dtc_triangle_list* list, const dtc_triangle* triangles, size_t count) {
  return guarded([&] { append(vector_of<Triangle>(list), borrow<Triangle>(triangles, count, "triangles")); });
}

dtc_status dtc_append_faces(dtc_face_list* list, const dtc_face* faces, size_t count) {
  return guarded([&] { append(vector_of<Face>(list), borrow<Face>(faces, count, "faces")); });
}

dtc_status dtc_append_bytes(dtc_byte_list* list, const void* bytes, size_t count) {
  return guarded([&] { append(vector_of<std::byte>(list), bytes_of(bytes, count, "bytes")); });
}

void dtc_destroy(dtc_core* core) {
  delete core;
}

dtc_status dtc_update(dtc_core* core, double step) {
  return with_core(core, [&](Core& own) { return own.update(step); });
}

dtc_status dtc_set_log(dtc_core* core, dtc_log_fn command, void* context) {
  return with_core(core, [&](Core& own) { return own.set_command(log_by(command, context)); });
}

dtc_status dtc_set_run_tasks(dtc_core* core, dtc_run_tasks_fn command, void* context) {
  return set_command<RunTasks>(core, command, context, [](auto host, const Tasks& tasks) -> Status {
    GuardedTasks all{tasks};
    Status status = host(&GuardedTasks::run, &all, tasks.count);
    if (status && all.broken) return Error{ErrorCode::internal, "a task could not finish"};
    return status;
  });
}

dtc_status dtc_get_statistics(const dtc_core* core, dtc_statistics* statistics, size_t size) {
  return with_core(
      core, [&](const Core& own) { Room(statistics, size, "statistics").fill(to_c(own.statistics())); });
}

dtc_status dtc_take_snapshot(dtc_core* core, dtc_snapshot_id* id) {
  return with_core(core, [&](Core& own) {
    not_null(id, "id");
    return deliver(own.take_snapshot(), id);
  });
}

dtc_status dtc_restore_snapshot(dtc_core* core, dtc_snapshot_id id) {
  return with_core(core, [&](Core& own) { return own.restore_snapshot(to_own<SnapshotId>(id)); });
}

dtc_status dtc_remove_snapshot(dtc_core* core, dtc_snapshot_id id) {
  return with_core(core, [&](Core& own) { return own.remove_snapshot(to_own<SnapshotId>(id)); });
}
