#pragma once

// Each fit reads one kind of test, and changes the values of the soil that such tests decide.

#include <filesystem>
#include <string>
#include <vector>

#include <dtc/shape.hpp>

#include "adapters/cli/rig/results.hpp"

namespace dtc::cli::rig {

inline constexpr std::size_t most_readings = 100'000;

struct Fit {
  std::vector<std::string> keys;   ///< Of the values that it set.
  std::vector<std::string> notes;  ///< The residual, and what the tests could not tell.
  Figure figure;
};

/// n, kc and kphi.
Result<Fit> fit_plate(const std::filesystem::path& path, Soil& soil);

/// Cohesion, friction angle and, where there are displacements, the shear modulus.
Result<Fit> fit_shear(const std::filesystem::path& path, Soil& soil);

/// The values with these keys, by driving the wheel in the bin.
Result<Fit> fit_wheel(const std::filesystem::path& path, const Wheel& wheel,
                      const std::vector<std::string>& keys, Soil& soil);

/// The figure and residual of readings against a formula. The table's columns are the value that tells one
/// test from another, x, the measured stress and the fitted one.
Fit fitted_curves(Figure figure, const std::string& label_unit, double label_scale);

}  // namespace dtc::cli::rig
