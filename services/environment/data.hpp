#pragma once

// The members of `Weather` by number, for code that treats them all alike.

#include <bit>

#include <dtc/weather.hpp>

namespace dtc::environment {

/// Calls `visit(datum)` for each member of `Weather` in the mask.
void for_each_datum(DataMask data, const auto& visit) {
  for (DataMask left = data & all_weather; left != 0; left &= left - 1) {
    visit(static_cast<Datum>(std::countr_zero(left)));
  }
}

/// Whether it is an enumeration, which has no values in between.
bool is_choice(Datum datum);
/// Brings a finite value into the datum's range, and sets it.
void put(Weather& weather, Datum datum, double value);

inline constexpr double farthest_place = 1e8;  ///< m from the origin.

Status validate_place(std::string_view name, const Vec3& place);
Status validate(Datum datum, double value);
/// The mask too, which may hold only members of `Weather`.
Status validate(const Weather& weather, DataMask data);
Status validate(const WeatherMessage& message);

}  // namespace dtc::environment
