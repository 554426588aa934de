#pragma once

#include <vector>

#include <dtc/soil.hpp>

namespace dtc {

/// A core's soils: the standard ones and the host's. It never changes, so any thread may read it.
class SoilTable {
 public:
  static Result<SoilTable> create(std::span<const Soil> own);

  std::span<const Soil> all() const { return soils_; }
  const Soil& operator[](std::size_t id) const { return soils_[id]; }
  /// Height units that one mass unit of the loose soil stands.
  double loose_height(std::size_t id) const { return loose_height_[id]; }
  double repose_slope(std::size_t id) const { return repose_slope_[id]; }

  Result<SoilProfile> profile(std::span<const NamedStratum> strata) const;
  Status validate(const SoilProfile& profile) const;
  /// Covers the names and all that bears on physics, but not the looks.
  std::uint64_t hash() const;

 private:
  std::vector<Soil> soils_;
  std::vector<double> loose_height_;
  std::vector<double> repose_slope_;
};

/// An unknown name's error gives the nearest known one.
Result<SoilId> find_soil(std::span<const Soil> soils, std::string_view name);

}  // namespace dtc
