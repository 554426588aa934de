#pragma once

// The commands of `dtcsim rig`, which docs/rig.md describes. Values are in SI units and degrees.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <dtc/shape.hpp>

namespace dtc::cli::rig {

/// What every test in the bin needs.
struct Setup {
  std::string soil;             ///< By default the last of `soils`, or sandy loam.
  std::filesystem::path soils;  ///< [[soil]] tables, or a scenario that has some.
  std::filesystem::path out;
};

struct PlateRequest {
  Setup setup;
  double width = 0.3;
  std::optional<double> length;  ///< The width by default.
  double depth = 0.03;
};

struct WheelRequest {
  Setup setup;
  Wheel wheel;
  double load = 5000;  ///< Also for measurements that state none.
  std::vector<double> slips;
  std::filesystem::path measured;
};

struct BladeRequest {
  Setup setup;
  Blade blade;
  double depth = 0.2;
  double surcharge = 0;
  double distance = 10;
};

struct FitRequest {
  Setup setup;  ///< Its soil gives what the measurements do not. There are plots only if it has a folder.
  std::string name = "fitted";
  std::filesystem::path plate_tests;
  std::filesystem::path shear_tests;
  std::filesystem::path wheel_tests;
  Wheel wheel;
  std::vector<std::string> vary;  ///< The keys that the wheel tests decide.
};

Status plate(const PlateRequest& request);
Status wheel(const WheelRequest& request);
Status blade(const BladeRequest& request);
Status fit(const FitRequest& request);

}  // namespace dtc::cli::rig
