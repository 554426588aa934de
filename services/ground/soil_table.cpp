#include "services/ground/soil_table.hpp"

#include <algorithm>

#include "services/base/hash.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/ground/post.hpp"

namespace dtc {
namespace {

constexpr std::size_t max_name_size = 256;  // bytes

struct Property {
  std::string_view name;
  double Soil::* value;
  double low;
  double high;
};

constexpr std::array properties{
    Property{"n", &Soil::n, 0.05, 3},
    Property{"kc", &Soil::kc, 0, 1e12},
    Property{"kphi", &Soil::kphi, 1e3, 1e12},
    Property{"cohesion", &Soil::cohesion, 0, 1e9},
    Property{"friction_angle", &Soil::friction_angle, 0, 60},
    Property{"shear_modulus", &Soil::shear_modulus, 1e-4, 1},
    Property{"repose_angle", &Soil::repose_angle, 5, 80},
    Property{"density", &Soil::density, 50, 8000},
    Property{"swell", &Soil::swell, 0, 1},
    Property{"compressibility", &Soil::compressibility, 0.05, 1},
    Property{"elastic_modulus", &Soil::elastic_modulus, 1e5, 1e12},
    Property{"wet_bearing", &Soil::wet_bearing, 0.001, 10},
    Property{"wet_shear", &Soil::wet_shear, 0.001, 10},
    Property{"crater_efficiency", &Soil::crater_efficiency, 0, 10},
};

}  // namespace

Status validate(const Soil& soil) {
  if (soil.name.empty()) return fail(ErrorCode::invalid_argument, {"a soil has no name"});
  if (soil.name.size() > max_name_size)
    return fail(ErrorCode::limit_exceeded, {"a soil's name has at most ", max_name_size, " bytes"});
  for (const Property& property : properties) {
    if (Status status = check_range(property.name, soil.*property.value, property.low, property.high);
        !status) {
      return fail(ErrorCode::invalid_argument, {"soil '", soil.name, "': ", status.error().message});
    }
  }
  return {};
}

Result<SoilId> find_soil(std::span<const Soil> soils, std::string_view name) {
  const auto found = std::ranges::find(soils, name, &Soil::name);
  if (found != soils.end()) return static_cast<SoilId>(found - soils.begin());
  std::vector<std::string_view> names(soils.size());
  std::ranges::transform(soils, names.begin(),
                         [](const Soil& soil) -> std::string_view { return soil.name; });
  return fail(ErrorCode::invalid_argument,
              {"there is no soil '", name, "'; the nearest name is '", nearest_name(name, names), "'"});
}

Result<Soil> standard_soil(std::string_view name) {
  const Result<SoilId> id = find_soil(standard_soils(), name);
  if (!id) return id.error();
  return standard_soils()[*id];
}

Result<SoilTable> SoilTable::create(std::span<const Soil> own) {
  if (standard_soils().size() + own.size() > max_soils) {
    return fail(ErrorCode::limit_exceeded,
                {"soils: a core holds at most ", max_soils, ", the standard ones included"});
  }
  SoilTable table;
  table.soils_.assign(standard_soils().begin(), standard_soils().end());
  for (const Soil& soil : own) {
    if (Status status = dtc::validate(soil); !status) return status.error();
    if (std::ranges::count(own, soil.name, &Soil::name) > 1) {
      return fail(ErrorCode::invalid_argument, {"soil '", soil.name, "' is given twice"});
    }
    const auto same = std::ranges::find(table.soils_, soil.name, &Soil::name);
    (same == table.soils_.end() ? table.soils_.emplace_back() : *same) = soil;
  }
  for (const Soil& soil : table.soils_) {
    table.loose_height_.push_back(mass_unit * (1 + soil.swell) / (soil.density * height_unit));
    table.repose_slope_.push_back(std::tan(radians(soil.repose_angle)));
  }
  return table;
}

Result<SoilProfile> SoilTable::profile(std::span<const NamedStratum> strata) const {
  SoilProfile profile;
  profile.count = static_cast<std::uint32_t>(strata.size());
  for (std::size_t i = 0; i < std::min(strata.size(), max_strata); ++i) {
    const Result<SoilId> id = find_soil(soils_, strata[i].soil);
    if (!id) return id.error();
    profile.strata[i] = {*id, strata[i].thickness};
  }
  if (Status status = validate(profile); !status) return status.error();
  return profile;
}

Status SoilTable::validate(const SoilProfile& profile) const {
  if (profile.count < 1 || profile.count > max_strata) {
    return fail(ErrorCode::invalid_argument,
                {"a profile has ", profile.count, " strata, but must have 1 to ", max_strata});
  }
  for (std::uint32_t i = 0; i < profile.count; ++i) {
    const Stratum& stratum = profile.strata[i];
    if (stratum.soil >= soils_.size()) {
      return fail(ErrorCode::invalid_argument,
                  {"a profile names soil ", stratum.soil, ", of only ", soils_.size()});
    }
    if (i + 1 < profile.count && !(stratum.thickness >= 0)) {
      return fail(ErrorCode::invalid_argument,
                  {"a stratum's thickness is ", stratum.thickness, ", but must be 0 or more"});
    }
  }
  return {};
}

// Stores hold this, so a later property may count only where it is not at its default.
std::uint64_t SoilTable::hash() const {
  Hasher hasher;
  for (const Soil& soil : soils_) {
    hasher.text(soil.name).word(soil.hard ? 1 : 0);
    for (const Property& property : properties) hasher.number(soil.*property.value);
  }
  return hasher.value();
}

}  // namespace dtc
