// Making a store, and the calls on it as a whole.

#include "adapters/ctdb/store.hpp"

#include <bit>

#include <dtc/settings.hpp>

#include "capi/commands.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::ctdb {

Store::Store(Base built, std::size_t limit)
    : base(std::move(built)), microterrain(base), landmarks(base.patches()), memory_limit(limit) {
  std::ranges::transform(standard_soils(), soils.begin(),
                         [](const Soil& soil) { return SoilAttributes{soil.material}; });
}

Vec3 checked(const Vec3& place, const char* name) {
  if (!in_range(place))
    capi::refuse({"'", name, "' has a coordinate that is not finite, or is beyond 1e9 m"});
  return place;
}

Box2 checked(const Box2& area, const char* name) {
  if (is_empty(area))
    capi::refuse({"'", name, "' runs from ", area.min, " to ", area.max, ", which is no rectangle"});
  return area;
}

}  // namespace dtc::ctdb

using namespace dtc;
using namespace dtc::capi;
using namespace dtc::ctdb;

namespace {

dtc_ctdb_settings default_settings() {
  const std::span<const Soil> soils = standard_soils();
  const auto usual = std::ranges::find(soils, Settings().strata[0].soil, &Soil::name);
  return {.size = sizeof(dtc_ctdb_settings),
          .spacing = {30, 30},
          .patch_posts = 16,
          .soil = static_cast<dtc_soil_id>(usual - soils.begin()),
          .memory_limit = std::size_t{256} << 20U};
}

SoilId checked_soil(dtc_soil_id soil) {
  if (soil >= max_soils) refuse({"'soil' is ", soil, ", and must be below ", max_soils});
  return static_cast<SoilId>(soil);
}

/// One that is out of range stays so.
SoilId narrowed(dtc_soil_id soil) {
  return static_cast<SoilId>(std::min<std::size_t>(soil, max_soils));
}

/// Only the top stratum comes back.
SupplyProfiles supply_profiles(dtc_supply_profiles_fn function, void* context) {
  if (!function) return {};
  return SupplyProfiles(
      [host = Host{function, context}](std::span<const Vec2> at, std::span<SoilProfile> all) {
        std::vector<dtc_soil_profile> lent;
        lent.reserve(all.size());
        for (const SoilProfile& profile : all)
          lent.push_back({1, 0, {{profile.strata[0].soil, 0, infinity}}});
        Status status = host(lend(at), lent.data(), lent.size());
        for (std::size_t i = 0; i < all.size(); ++i)
          all[i] = {std::min(lent[i].count, 1U), {{{narrowed(lent[i].strata[0].soil)}}}};
        return status;
      });
}

Result<std::unique_ptr<Store>> create(const dtc_ctdb_settings& settings) {
  const Source source{own(settings.bounds),
                      own(settings.spacing),
                      settings.patch_posts,
                      checked_soil(settings.soil),
                      supply_heights(settings.heights, settings.heights_context),
                      supply_triangles(settings.triangles, settings.triangles_context),
                      supply_profiles(settings.profiles, settings.profiles_context)};
  Result<Base> base = Base::build(source, {settings.memory_limit, sizeof(Store)},
                                  sizeof(FacetTree) + sizeof(Landmarks::List));
  if (!base) return base.error();
  auto store = std::make_unique<Store>(*std::move(base), settings.memory_limit);
  const Status status =
      Allowance(settings.memory_limit, 0).check("the terrain", static_cast<double>(store->bytes()));
  if (!status) return status.error();
  return store;
}

}  // namespace

dtc_status dtc_ctdb_default_settings(dtc_ctdb_settings* settings, size_t size) {
  return guarded([&] { Room(settings, size, "settings").fill(default_settings()); });
}

dtc_status dtc_ctdb_create(const dtc_ctdb_settings* settings, dtc_ctdb** store) {
  return guarded([&] {
    dtc_ctdb*& handle = cleared(store, "store");
    Result<std::unique_ptr<Store>> made = create(read_sized(settings, default_settings(), "settings"));
    if (made) handle = reinterpret_cast<dtc_ctdb*>(made->release());
    return made.status();
  });
}

void dtc_ctdb_destroy(dtc_ctdb* store) {
  delete reinterpret_cast<Store*>(store);
}

dtc_status dtc_ctdb_get_statistics(const dtc_ctdb* store, dtc_ctdb_statistics* statistics, size_t size) {
  return reading(store, [&](const Store& held) {
    Room(statistics, size, "statistics")
        .fill({.bounds = std::bit_cast<dtc_box2>(held.base.bounds()),
               .posts = held.base.posts().count(),
               .patches = held.base.patches().count(),
               .triangles = held.base.tin_count(),
               .microterrain = held.microterrain.count(),
               .features = held.landmarks.count(),
               .bytes = held.bytes()});
  });
}

dtc_status dtc_ctdb_set_memory_limit(dtc_ctdb* store, size_t bytes) {
  return writing(store, [&](Store& held) -> Status {
    if (bytes < held.bytes()) {
      return fail(ErrorCode::limit_exceeded,
                  {"the store holds ", held.bytes(), " bytes, which is over a memory_limit of ", bytes});
    }
    held.memory_limit = bytes;
    return {};
  });
}

dtc_status dtc_ctdb_get_attributes(const dtc_ctdb* store, dtc_soil_id soil, dtc_ctdb_attributes* attributes,
                                   size_t size) {
  return reading(store, [&](const Store& held) {
    const auto& [material, flags, wetness] = held.soils[checked_soil(soil)];
    Room(attributes, size, "attributes").fill({0, material, flags, wetness});
  });
}

dtc_status dtc_ctdb_set_attributes(dtc_ctdb* store, dtc_soil_id soil, const dtc_ctdb_attributes* attributes) {
  return writing(store, [&](Store& held) {
    SoilAttributes& kept = held.soils[checked_soil(soil)];
    const dtc_ctdb_attributes given =
        read_sized(attributes, {0, kept.material, kept.flags, kept.wetness}, "attributes");
    Status status = check_range("wetness", given.wetness, 0, 1);
    if (status) kept = {given.material, given.flags, given.wetness};
    return status;
  });
}
