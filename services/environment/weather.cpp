#include <array>

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/data.hpp"

namespace dtc {
namespace {

struct Spec {
  std::string_view name;
  double Weather::* member;  // Null for an enumeration.
  double low;
  double high;
};

constexpr double highest_base = 30'000;

constexpr std::array<Spec, weather_data_count> specs{{
    {"temperature", &Weather::temperature, -100, 70},
    {"humidity", &Weather::humidity, 0, 100},
    {"pressure", &Weather::pressure, 100, 120'000},
    {"wind_east", &Weather::wind_east, -150, 150},
    {"wind_north", &Weather::wind_north, -150, 150},
    {"meteorological_range", &Weather::meteorological_range, 1, 1e6},
    {"aerosol", nullptr, 0, static_cast<double>(Aerosol::radiation_fog)},
    {"rain", &Weather::rain, 0, 500},
    {"snowfall", &Weather::snowfall, 0, 100},
    {"fog_height", &Weather::fog_height, 0, 5000},
    {"fog_range", &Weather::fog_range, 1, 1e6},
    {"low_cover", &Weather::low_cover, 0, 1},
    {"middle_cover", &Weather::middle_cover, 0, 1},
    {"high_cover", &Weather::high_cover, 0, 1},
    {"low_base", &Weather::low_base, 0, highest_base},
    {"middle_base", &Weather::middle_base, 0, highest_base},
    {"high_base", &Weather::high_base, 0, highest_base},
    {"low_form", nullptr, 0, static_cast<double>(CloudForm::nimbostratus)},
    {"stability", nullptr, 0, static_cast<double>(Stability::f)},
}};

bool is_member(Datum datum) {
  return static_cast<std::size_t>(datum) < specs.size();
}

const Spec& spec_of(Datum datum) {
  return specs[static_cast<std::size_t>(datum)];
}

using environment::farthest_place;
using environment::validate_place;

Status validate_form(const UniformWeather& message) {
  return environment::validate(message.weather, message.data);
}

Status validate_form(const ObservedWeather& message) {
  return first_failure({environment::validate(message.weather, message.data),
                        validate_place("a station's place", with_z(message.at, 0)),
                        check_range("a station's radius", message.radius, 0, farthest_place)});
}

Status validate_form(const GriddedWeather& grid) {
  const double count = static_cast<double>(grid.columns) * grid.rows * grid.layers;
  if (count > max_grid_values) {
    return fail(ErrorCode::limit_exceeded, {"a grid of ", count, " values is past the limit of ",
                                            max_grid_values, ": send it in parts"});
  }
  if (count == 0 || count != static_cast<double>(grid.values.size())) {
    return fail(ErrorCode::invalid_argument, {"a grid of ", grid.columns, " by ", grid.rows, " by ",
                                              grid.layers, " has ", grid.values.size(), " values"});
  }
  Status status = first_failure({validate_place("a grid's first place", grid.first),
                                 check_range("a grid's step in x", grid.step.x, 0.001, farthest_place),
                                 check_range("a grid's step in y", grid.step.y, 0.001, farthest_place),
                                 check_range("a grid's step in z", grid.step.z, 0.001, farthest_place)});
  for (std::size_t i = 0; status && i < grid.values.size(); ++i) {
    status = environment::validate(grid.datum, grid.values[i]);
  }
  return status;
}

}  // namespace

std::string_view name_of(Datum datum) {
  if (is_member(datum)) return spec_of(datum).name;
  if (datum == Datum::time) return "time";
  return datum == Datum::sky ? "sky" : "";
}

double value_of(const Weather& weather, Datum datum) {
  if (!is_member(datum)) return no_height;
  if (const auto member = spec_of(datum).member) return weather.*member;
  if (datum == Datum::aerosol) return static_cast<double>(weather.aerosol);
  return datum == Datum::low_form ? static_cast<double>(weather.low_form)
                                  : static_cast<double>(weather.stability);
}

Status set_value(Weather& weather, Datum datum, double value) {
  Status status = environment::validate(datum, value);
  if (status) environment::put(weather, datum, value);
  return status;
}

void set_wind(Weather& weather, double speed, double from) {
  weather.wind_east = -speed * std::sin(radians(from));
  weather.wind_north = -speed * std::cos(radians(from));
}

namespace environment {

Status validate_place(std::string_view name, const Vec3& place) {
  if (length(place) <= farthest_place) return {};
  return fail(ErrorCode::invalid_argument, {name, " must be finite, and within 100,000 km of the origin"});
}

bool is_choice(Datum datum) {
  return spec_of(datum).member == nullptr;
}

void put(Weather& weather, Datum datum, double value) {
  const Spec& spec = spec_of(datum);
  const double held = std::clamp(value, spec.low, spec.high);
  if (spec.member != nullptr) {
    weather.*spec.member = held;
    return;
  }
  const auto number = static_cast<std::uint8_t>(held);
  if (datum == Datum::aerosol) weather.aerosol = Aerosol{number};
  if (datum == Datum::low_form) weather.low_form = CloudForm{number};
  if (datum == Datum::stability) weather.stability = Stability{number};
}

Status validate(Datum datum, double value) {
  if (!is_member(datum)) {
    return fail(ErrorCode::invalid_argument,
                {"datum ", static_cast<unsigned>(datum), " is not a member of the weather"});
  }
  const Spec& spec = spec_of(datum);
  if (Status status = check_range(spec.name, value, spec.low, spec.high); !status) return status;
  if (spec.member == nullptr && value != std::floor(value)) {
    return fail(ErrorCode::invalid_argument, {spec.name, " is a choice, and cannot be ", value});
  }
  return {};
}

Status validate(const Weather& weather, DataMask data) {
  if ((data & ~all_weather) != 0) {
    return fail(ErrorCode::invalid_argument, {"the mask holds data that are not members of the weather"});
  }
  Status status;
  for_each_datum(data, [&](Datum datum) {
    if (status) status = validate(datum, value_of(weather, datum));
  });
  return status;
}

Status validate(const WeatherMessage& message) {
  return std::visit([](const auto& form) { return validate_form(form); }, message);
}

}  // namespace environment
}  // namespace dtc
