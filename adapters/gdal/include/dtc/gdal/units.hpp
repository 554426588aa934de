#pragma once

#include <string_view>

#include <dtc/result.hpp>

namespace dtc::gdal {

/// The length in metres of a unit as files and people spell it: "m", "Feet", "us-survey-foot", "cm"...
/// The error lists the known names.
Result<double> length_of_unit(std::string_view name);

}  // namespace dtc::gdal
