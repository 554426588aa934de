// Finds the weather in a NetCDF file, by the CF conventions or by the names that common converters give.

#include <cpl_conv.h>
#include <cpl_string.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <utility>

#include "adapters/gdal/call.hpp"
#include "adapters/gdal/netcdf_header.hpp"
#include "adapters/gdal/weather_field.hpp"
#include "services/base/plain_text.hpp"

namespace dtc::gdal {
namespace {

constexpr std::uint64_t max_unpacked_size = std::uint64_t{1} << 30U;

/// The library cannot read within an archive.
Source unpacked(const Source& source, const FileBytes& file) {
  if (!source.address.starts_with("/vsi")) return source;
  if (file.size() > max_unpacked_size) refuse_file(source.label, {"it holds over 1 GiB: unpack it first"});
  auto bytes = std::make_shared<std::string>(file.text(0, file.size()));
  const std::string address = CPLSPrintf("/vsimem/dtc-%p.nc", static_cast<void*>(bytes.get()));
  VSIFCloseL(
      VSIFileFromMemBuffer(address.c_str(), reinterpret_cast<GByte*>(bytes->data()), bytes->size(), FALSE));
  return {
      address, source.label, source.member,
      std::shared_ptr<void>(nullptr, [bytes, address](void* /*nothing*/) { VSIUnlink(address.c_str()); })};
}

struct Variable {
  Quantity quantity;
  std::string_view names;  // CF's, then ECMWF's, NCEP's and wgrib2's, each between blanks.
};

constexpr auto variables = std::to_array<Variable>({
    {Quantity::height, " geopotential_height geopotential surface_altitude z gh hgt orog hgt_surface "},
    {Quantity::temperature, " air_temperature t2m 2t t air tmp_2maboveground "},
    {Quantity::dew_point, " dew_point_temperature d2m 2d dpt_2maboveground "},
    {Quantity::humidity, " relative_humidity r2 2r r rhum rh_2maboveground "},
    {Quantity::wind_u, " eastward_wind x_wind grid_eastward_wind u10 10u u uwnd ugrd_10maboveground "},
    {Quantity::wind_v, " northward_wind y_wind grid_northward_wind v10 10v v vwnd vgrd_10maboveground "},
    {Quantity::pressure, " surface_air_pressure sp pres_surface "},
    {Quantity::sea_pressure,
     " air_pressure_at_mean_sea_level air_pressure_at_sea_level msl prmsl slp prmsl_meansealevel "},
    {Quantity::precipitation,
     " precipitation_flux lwe_precipitation_rate mtpr avg_tprate prate prate_surface "},
    {Quantity::visibility, " visibility_in_air vis vis_surface "},
    {Quantity::low_cover, " low_type_cloud_area_fraction lcc "},
    {Quantity::middle_cover, " medium_type_cloud_area_fraction mcc "},
    {Quantity::high_cover, " high_type_cloud_area_fraction hcc "},
    {Quantity::total_cover, " cloud_area_fraction tcc "},
});

struct Unit {
  Quantity first;  // It serves from this quantity to the next.
  Quantity last;
  std::string_view spellings;  // Without blanks, stars, dots and carets.
  Conversion conversion;
};

constexpr auto units = std::to_array<Unit>({
    {Quantity::height, Quantity::height, " m gpm meters metres "},
    {Quantity::height, Quantity::height, " m2s-2 m2/s2 ", from_geopotential},
    {Quantity::temperature, Quantity::dew_point, " k kelvin degk ", from_kelvin},
    {Quantity::temperature, Quantity::dew_point,
     " c degc celsius deg_c degree_c degree_celsius degrees_celsius "},
    {Quantity::humidity, Quantity::humidity, " % percent "},
    {Quantity::humidity, Quantity::humidity, " 1 ", {100}},
    {Quantity::wind_u, Quantity::wind_v, " ms-1 m/s "},
    {Quantity::wind_u, Quantity::wind_v, " kt knot knots ", {1852.0 / 3600}},
    {Quantity::wind_u, Quantity::wind_v, " km/h kmh-1 ", {1 / 3.6}},
    {Quantity::pressure, Quantity::sea_pressure, " pa pascals "},
    {Quantity::pressure, Quantity::sea_pressure, " hpa mb mbar millibar millibars ", {100}},
    {Quantity::precipitation, Quantity::precipitation, " kgm-2s-1 kg/m2/s mm/s mms-1 ", from_water_flux},
    {Quantity::precipitation, Quantity::precipitation, " ms-1 m/s ", {3.6e6}},
    {Quantity::precipitation, Quantity::precipitation, " mm/h mm/hr mmh-1 "},
    {Quantity::precipitation, Quantity::precipitation, " mm/day mmday-1 mmd-1 ", {1.0 / 24}},
    {Quantity::visibility, Quantity::visibility, " m "},
    {Quantity::visibility, Quantity::visibility, " km ", {1000}},
    {Quantity::low_cover, Quantity::total_cover, " % percent ", from_percent},
    {Quantity::low_cover, Quantity::total_cover, " 1 (0-1) 0-1 "},
});

bool is_among(const std::string& word, std::string_view words) {
  return words.find(" " + word + " ") != std::string_view::npos;
}

std::optional<Conversion> conversion_of(Quantity quantity, std::string spelling) {
  std::erase_if(spelling, [](char c) { return c == ' ' || c == '*' || c == '.' || c == '^'; });
  for (const Unit& unit : units) {
    if (quantity >= unit.first && quantity <= unit.last && is_among(spelling, unit.spellings))
      return unit.conversion;
  }
  return std::nullopt;
}

/// In lower case.
std::string item_of(GDALMajorObjectH object, const std::string& key) {
  const char* text = GDALGetMetadataItem(object, key.c_str(), nullptr);
  return lower_case(trimmed(text ? text : ""));
}

/// To UTC, from such as "hours since 1900-1-1 00:00:00.0".
std::optional<Conversion> time_conversion(const std::string& unit) {
  std::array<int, 6> n{};
  const std::string epoch = unit.substr(unit.find(" since ") + 7);
  if (std::sscanf(epoch.c_str(), "%4d-%2d-%2d%*[ t]%2d:%2d:%2d", n.data(), &n[1], &n[2], &n[3], &n[4],
                  &n[5]) < 3)
    return std::nullopt;
  const auto date = std::chrono::year(n[0]) / n[1] / n[2];
  const std::size_t length = std::string_view("smhd").find(unit[0]);
  // Before the Gregorian calendar, CF's is the Julian.
  if (!date.ok() || n[0] < 1583 || length > 3 || unit.starts_with("mo") || unit.starts_with("mil") ||
      unit.starts_with("mic"))
    return std::nullopt;
  std::array<int, 2> zone{};
  if (const std::size_t sign = epoch.find_first_of("+-", epoch.find(':')); sign != std::string::npos) {
    if (std::sscanf(epoch.c_str() + sign + 1, "%2d:%2d", zone.data(), &zone[1]) < 1) return std::nullopt;
    if (epoch[sign] == '-') zone = {-zone[0], -zone[1]};
  }
  const double day = std::chrono::sys_days(date).time_since_epoch() / std::chrono::duration<double>(1);
  return Conversion{std::array<double, 4>{1, 60, 3600, 86'400}.at(length),
                    day + (n[3] - zone[0]) * 3600 + (n[4] - zone[1]) * 60 + n[5]};
}

/// Sets the time and the level. False for a level of another kind, such as a model's own.
bool place_field(GDALDatasetH dataset, GDALRasterBandH band, Field& field) {
  const char* extra = GDALGetMetadataItem(dataset, "NETCDF_DIM_EXTRA", nullptr);
  const CPLStringList dimensions(CSLTokenizeString2(extra ? extra : "", "{,}", 0));
  for (int i = 0; i < dimensions.size(); ++i) {
    const std::string name = dimensions[i];
    const double value = CPLAtof(item_of(band, "NETCDF_DIM_" + name).c_str());
    const std::string unit = item_of(dataset, name + "#units");
    if (!std::isfinite(value)) return false;
    if (unit.find(" since ") != std::string::npos) {
      const std::string calendar = item_of(dataset, name + "#calendar");
      const std::optional<Conversion> to_utc = time_conversion(unit);
      if (!to_utc || !is_among(calendar, "  standard gregorian proleptic_gregorian "))
        refuse_file(field.source.label,
                    {"its times, in '", unit, "' ", calendar, ", cannot be brought to UTC"});
      field.time = value * to_utc->scale + to_utc->offset;
    } else if (const std::optional<Conversion> to_pascals = conversion_of(Quantity::pressure, unit)) {
      field.level.pressure = value * to_pascals->scale;
    } else if (unit == "m") {
      field.level.height = value;
    } else if (!item_of(dataset, name + "#positive").empty() || is_among(name, " lev level hybrid ")) {
      return false;
    }
  }
  return true;
}

void add_fields(const Source& source, GDALDatasetH dataset, std::vector<Field>& fields) {
  if (GDALGetRasterCount(dataset) == 0) return;
  GDALRasterBandH first = GDALGetRasterBand(dataset, 1);
  const std::string name = item_of(first, "NETCDF_VARNAME");
  const std::string standard = item_of(first, "standard_name");
  const std::string known = is_among(standard, "  unknown ") ? name : standard;
  const auto* variable =
      std::ranges::find_if(variables, [&](const Variable& v) { return is_among(known, v.names); });
  const std::string methods = item_of(first, "cell_methods");
  const bool extreme =
      methods.find("maximum") != std::string::npos || methods.find("minimum") != std::string::npos;
  // GDAL does not show a level that is no dimension, so these would pass for the ground's.
  const bool aloft = name.find("100") != std::string::npos;
  const bool isobaric = item_of(first, "GRIB_typeOfLevel").starts_with("isobaric");
  if (variable == variables.end() || extreme || aloft) return;
  const std::optional<Conversion> conversion = conversion_of(variable->quantity, item_of(first, "units"));
  if (!conversion && known.size() == 1) return;  // One letter may stand for anything.
  if (!conversion)
    refuse_file(source.label, {"the unit of ", name, ", '", item_of(first, "units"), "', is not known"});
  for (int band = 1; band <= GDALGetRasterCount(dataset); ++band) {
    Field field{.quantity = variable->quantity,
                .conversion = *conversion,
                .along_grid = standard.starts_with("grid_") || is_among(standard, " x_wind y_wind "),
                .source = source,
                .band = band};
    if (place_field(dataset, GDALGetRasterBand(dataset, band), field) &&
        (!isobaric || field.level.pressure > 0))
      fields.push_back(std::move(field));
  }
}

}  // namespace

std::vector<Field> netcdf_fields(const Source& source) {
  const FileBytes bytes(source);
  if (bytes.text(0, 3) == "CDF") check_classic_size(bytes);
  Source part = unpacked(source, bytes);
  if (part.address.find('"') != std::string::npos)
    refuse_file(source.label, {"GDAL cannot open a NetCDF file whose path holds a quotation mark"});
  const std::string whole = "NETCDF:\"" + part.address + "\"";
  part.address = whole;
  const Dataset dataset = open_weather(part);
  std::vector<Field> fields;
  add_fields(part, dataset.get(), fields);
  for (std::string& address : subdatasets_of(dataset.get())) {
    if (!address.starts_with(whole)) continue;
    part.address = std::move(address);
    add_fields(part, open_weather(part).get(), fields);
  }
  return fields;
}

}  // namespace dtc::gdal
