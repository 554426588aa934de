// Intervisibility.

#include "adapters/ctdb/passage.hpp"
#include "adapters/ctdb/store.hpp"

using namespace dtc;
using namespace dtc::capi;
using namespace dtc::ctdb;

namespace {

/// m by which a line is lifted.
constexpr double lift = 0.001;

dtc_ctdb_sight look(const Store& store, const Vec3& from, const Vec3& to) {
  const Ray ray{from + Vec3{0, 0, lift}, to - from};
  double end = store.terrain().first_crossing(ray);
  dtc_ctdb_sight sight{};
  if (end <= 1) sight.blocked = DTC_CTDB_BLOCKED_BY_TERRAIN;
  double depth = 0;
  if (const std::optional<Stretch> inside = clipped({}, ray, store.base.bounds())) {
    for (const Landmark* landmark : store.landmarks.along(ray)) {
      const bool solid = landmark->extinction == infinity;
      if (!solid && end <= 1) continue;
      const Passage through = passage(*landmark, ray, {inside->from, std::min(inside->to, end)}, store.base);
      if (!solid) {
        depth += landmark->extinction * (through.share * length(ray.along));
      } else if (through.entry < end) {
        end = through.entry;
        sight.blocked = DTC_CTDB_BLOCKED_BY_FEATURE;
        sight.feature = landmark->id;
      }
    }
  }
  sight.visibility = end <= 1 ? 0 : std::exp(-depth);
  sight.end = for_c(end <= 1 ? ray.at(end) : to);
  return sight;
}

double exposure(const Store& store, const Vec3& eye, const Vec3& foot, double width, double height) {
  constexpr int rows = 16;
  const Vec2 toward = plan(foot - eye);
  const Vec2 across = length(toward) > 0 ? left_of(toward) * (1 / length(toward)) : Vec2{1, 0};
  const int reach = width > 0 ? 1 : 0;
  double total = 0;
  for (int column = -reach; column <= reach; ++column) {
    for (int row = 0; row < rows; ++row)
      total += look(store, eye, foot + with_z(across * (column * width / 3), (row + 0.5) * height / rows))
                   .visibility;
  }
  return total / (rows * (2 * reach + 1));
}

}  // namespace

dtc_status dtc_ctdb_intervisibility(const dtc_ctdb* store, dtc_vec3 from, dtc_vec3 to, dtc_ctdb_sight* sight,
                                    size_t size) {
  return reading(store, [&](const Store& held) {
    Room(sight, size, "sight").fill(look(held, checked(own(from), "from"), checked(own(to), "to")));
  });
}

dtc_status dtc_ctdb_exposure(const dtc_ctdb* store, dtc_vec3 eye, dtc_vec3 foot, double width, double height,
                             double* share) {
  return reading(store, [&](const Store& held) {
    not_null(share, "share");
    Status status =
        first_failure({check_range("width", width, 0, 1e4), check_range("height", height, 0, 1e4)});
    if (status) *share = exposure(held, checked(own(eye), "eye"), checked(own(foot), "foot"), width, height);
    return status;
  });
}
