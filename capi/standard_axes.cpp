#include "capi/standard_axes.hpp"

#include <map>
#include <mutex>

#include "capi/handles.hpp"

namespace dtc::capi {
namespace {

struct Functions {
  std::mutex mutex;
  std::map<AnyFunction, bool (*)(const void*)> all;
};

Functions& functions() {
  static Functions known;
  return known;
}

dtc_status convert(const dtc_axes* axes, auto* result, const char* name, const auto& conversion) {
  return guarded([&] {
    auto& room = *not_null(result, name);
    const auto converted = conversion(to_own<Axes>(*not_null(axes, "axes")));
    if (converted) room = to_c(*converted);
    return converted.status();
  });
}

}  // namespace

void note_standard_axes(AnyFunction function, bool (*holds)(const void* context)) {
  const std::scoped_lock lock(functions().mutex);
  functions().all.emplace(function, holds);
}

bool has_standard_axes(AnyFunction function, const void* context) {
  const std::scoped_lock lock(functions().mutex);
  const auto noted = functions().all.find(function);
  if (noted == functions().all.end()) return is_standard_terrain(function, context);
  return !noted->second || (context && noted->second(context));
}

}  // namespace dtc::capi

using namespace dtc;
using namespace dtc::capi;

dtc_status dtc_to_standard_axes(const dtc_axes* axes, dtc_vec3 own, dtc_vec3* standard) {
  return convert(axes, standard, "standard",
                 [&](const Axes& hosts) { return to_standard_axes(hosts, to_own<Vec3>(own)); });
}

dtc_status dtc_to_own_axes(const dtc_axes* axes, dtc_vec3 standard, dtc_vec3* own) {
  return convert(axes, own, "own",
                 [&](const Axes& hosts) { return to_own_axes(hosts, to_own<Vec3>(standard)); });
}

dtc_status dtc_from_yaw_in_axes(const dtc_axes* axes, double yaw, dtc_quaternion* orientation) {
  return convert(axes, orientation, "orientation", [&](const Axes& hosts) { return from_yaw(hosts, yaw); });
}
