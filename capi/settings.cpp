#include "capi/settings.hpp"

#include "capi/creation.hpp"
#include "capi/handles.hpp"

namespace dtc::capi {
namespace {

dtc_settings default_settings() {
  static const Settings own;
  static const LentSettings lent(own);
  dtc_settings c = lent.c();
  c.network = nullptr;
  c.physics = nullptr;
  c.storage = nullptr;
  return c;
}

void check_count(const char* name, std::size_t count, std::size_t limit) {
  if (count > limit)
    throw Refusal{fail(ErrorCode::limit_exceeded, {name, " is ", count, ", and the limit is ", limit})};
}

std::vector<Soil> read_soils(const dtc_soil* first, std::size_t count) {
  check_count("soil_count", count, max_soils);
  std::vector<Soil> soils;
  read_each(first, count, defaults<Soil>(), "soils",
            [&](const dtc_soil& c) { soils.push_back(to_own<Soil>(c)); });
  return soils;
}

}  // namespace

Settings read_settings(const dtc_settings* given) {
  if (!given) return {};
  const dtc_settings c = read_sized(given, default_settings(), "settings");
  Settings settings;
  auto& [terrain_name, grid, soils, strata, axes, network, physics, reserved_memory, storage] = settings;
  take(terrain_name, c.terrain_name, "terrain_name");
  take(grid, c.grid, "grid");
  soils = read_soils(c.soils, c.soil_count);
  check_count("stratum_count", c.stratum_count, max_strata);
  strata.clear();
  for (const dtc_named_stratum& stratum : items(c.strata, c.stratum_count, "strata"))
    strata.push_back(to_own<NamedStratum>(stratum));
  take(axes, c.axes, "axes");
  network = read_optional<NetworkSettings>(c.network, "network");
  physics = read_optional<Physics>(c.physics, "physics");
  reserved_memory = c.reserved_memory;
  storage = read_optional<StorageSettings>(c.storage, "storage");
  return settings;
}

LentSettings::LentSettings(const Settings& settings)
    : network_(to_c(settings.network)), physics_(to_c(settings.physics)), storage_(to_c(settings.storage)) {
  const auto& [terrain_name, grid, soils, strata, axes, network, physics, reserved_memory, storage] =
      settings;
  for (const Soil& soil : soils) soils_.push_back(to_c(soil));
  for (const NamedStratum& stratum : strata) strata_.push_back(to_c(stratum));
  c_ = {sizeof c_,      terrain_name.c_str(), to_c(grid),      soils_.data(), soils_.size(), strata_.data(),
        strata_.size(), to_c(axes),           reserved_memory, &network_,     &physics_,     &storage_};
}

dtc_status create(const dtc_settings* settings, dtc_core** core,
                  const std::function<Result<Core>(const Settings&)>& make) noexcept {
  return guarded([&] {
    dtc_core*& handle = cleared(core, "core");
    Result<Core> made = make(read_settings(settings));
    if (made) handle = new dtc_core{std::move(*made)};
    return made.status();
  });
}

}  // namespace dtc::capi

using namespace dtc::capi;

dtc_status dtc_default_settings(dtc_settings* settings, size_t size) {
  return guarded([&] { Room(settings, size, "settings").fill(default_settings()); });
}
