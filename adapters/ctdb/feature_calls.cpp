#include "adapters/ctdb/store.hpp"

using namespace dtc;
using namespace dtc::capi;
using namespace dtc::ctdb;

namespace {

struct Usual {
  std::uint32_t flags;
  double width;
  double height;
  double extinction;
};

/// By kind. These are our estimates.
constexpr std::array<Usual, DTC_CTDB_OBSTACLE + 1> usual{{{DTC_CTDB_IS_ROAD, 6, 0, 0},
                                                          {DTC_CTDB_IS_NO_GO, 0, 6, infinity},
                                                          {DTC_CTDB_IS_WOODED, 6, 12, 0.5},
                                                          {DTC_CTDB_IS_WOODED, 0, 18, 0.1},
                                                          {DTC_CTDB_IS_WATER, 0, 0, 0},
                                                          {DTC_CTDB_IS_NO_GO, 1, 1, infinity}}};

dtc_ctdb_feature default_feature(std::uint32_t kind) {
  if (kind >= usual.size()) refuse({"'kind' is ", kind, ", and must be from 0 to ", usual.size() - 1});
  const auto& [flags, width, height, extinction] = usual[kind];
  return {.kind = kind, .flags = flags, .width = width, .height = height, .extinction = extinction};
}

/// Takes the defaults of the feature's own kind.
dtc_ctdb_feature read_feature(const dtc_ctdb_feature* feature) {
  return read_sized(feature, default_feature(read_sized(feature, {}, "feature").kind), "feature");
}

Result<Landmark> landmark_of(const dtc_ctdb_feature& feature, const Base& base) {
  if (feature.id == 0) refuse({"a feature's id may not be zero"});
  const Status status =
      first_failure({check_range("a feature's height", feature.height, 0, 1e4),
                     check_range("a feature's underside", feature.underside, 0, feature.height),
                     check_range("a feature's extinction", feature.extinction, 0, infinity)});
  if (!status) return status.error();
  const std::span<const dtc_vec2> given = items(feature.points, feature.point_count, "points");
  std::vector<Vec2> points(given.size());
  std::ranges::transform(given, points.begin(), [](dtc_vec2 point) { return own(point); });
  const std::span<const size_t> sizes = items(feature.part_sizes, feature.part_count, "part_sizes");
  Result<Footprint> footprint =
      Footprint::create(std::move(points), {sizes.begin(), sizes.end()}, feature.width);
  if (!footprint) return footprint.error();

  Landmark landmark{feature.id,    feature.kind,   feature.flags,     *std::move(footprint),
                    feature.width, feature.height, feature.underside, feature.extinction};
  landmark.gaps.reserve(items(feature.openings, feature.opening_count, "openings").size());
  for (const auto& [at, width, height] : std::span(feature.openings, feature.opening_count)) {
    if (!(in_range(with_z(own(at), width)) && width >= 0 && height >= 0)) {
      refuse({"a feature's opening at ", own(at), " is ", width, " m wide and ", height,
              " m high: it needs a finite place and width, and no negative size"});
    }
    landmark.gaps.push_back({own(at), width, height});
  }
  if (feature.kind == DTC_CTDB_BUILDING && feature.extinction == infinity) {
    for (const Vec2 point : landmark.footprint.points())
      landmark.roof = std::fmax(landmark.roof, Terrain(base).ground(point).height + feature.height);
  }
  return landmark;
}

static_assert(sizeof(Gap) == sizeof(dtc_ctdb_opening));

dtc_ctdb_feature lent(const Landmark& landmark) {
  const Footprint& footprint = landmark.footprint;
  return {sizeof(dtc_ctdb_feature),
          landmark.id,
          landmark.kind,
          landmark.flags,
          reinterpret_cast<const dtc_vec2*>(footprint.points().data()),
          footprint.points().size(),
          footprint.part_sizes().data(),
          footprint.part_sizes().size(),
          landmark.width,
          landmark.height,
          landmark.underside,
          landmark.extinction,
          reinterpret_cast<const dtc_ctdb_opening*>(landmark.gaps.data()),
          landmark.gaps.size()};
}

}  // namespace

dtc_status dtc_ctdb_default_feature(uint32_t kind, dtc_ctdb_feature* feature, size_t size) {
  return guarded([&] { Room(feature, size, "feature").fill(default_feature(kind)); });
}

dtc_status dtc_ctdb_put_feature(dtc_ctdb* store, const dtc_ctdb_feature* feature) {
  return writing(store, [&](Store& held) {
    Result<Landmark> landmark = landmark_of(read_feature(feature), held.base);
    return landmark ? held.landmarks.put(*std::move(landmark), held.allowance()) : landmark.status();
  });
}

dtc_status dtc_ctdb_remove_feature(dtc_ctdb* store, uint64_t id) {
  return writing(store, [&](Store& held) { return held.landmarks.remove(id); });
}

dtc_status dtc_ctdb_features(const dtc_ctdb* store, dtc_box2 area, dtc_ctdb_feature_fn take, void* context) {
  return guarded([&] {
    const Store& held = store_of(store);
    const Host host{not_null(take, "take"), context};
    std::shared_lock lock(held.mutex);
    const auto found = held.landmarks.within(checked(own(area), "area"));
    lock.unlock();
    Status status;
    for (std::size_t i = 0; status && i < found.size(); ++i) {
      const dtc_ctdb_feature feature = lent(*found[i]);
      status = host(&feature);
    }
    return status;
  });
}
