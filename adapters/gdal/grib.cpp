// Finds the weather in a GRIB2 file, by the numbers of the WMO's code tables.

#include <cpl_conv.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <sstream>

#include "adapters/gdal/call.hpp"
#include "adapters/gdal/weather_field.hpp"

namespace dtc::gdal {
namespace {

constexpr std::size_t max_gap = 4096;  // Bytes between messages, such as a bulletin's heading.

/// Messages on one grid, one after another. GDAL takes all of a file to be on the first message's.
struct Run {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  std::string grid;  // The start of section 3.
};

std::string grid_of(const FileBytes& file, const Run& message) {
  std::string grid;
  std::uint64_t at = message.start + 16;
  while (at < message.end - 4) {
    const std::uint64_t size = file.number(at, 4);
    if (size < 5) file.refuse_as_damaged();
    if (file.number(at + 4, 1) == 3) grid = file.text(at, std::min<std::uint64_t>(size, 256));
    at += size;
  }
  if (at != message.end - 4 || file.text(at, 4) != "7777" || grid.size() < 14) file.refuse_as_damaged();
  return grid;
}

std::vector<Run> runs_in(const Source& source) {
  const FileBytes file(source);
  std::vector<Run> runs;
  for (std::uint64_t at = 0;; at = runs.back().end) {
    const std::size_t gap = file.text(at, max_gap).find("GRIB");
    if (gap == std::string::npos) {
      if (runs.empty()) refuse_file(source.label, {"it is neither GRIB2 nor NetCDF"});
      // Some files are padded at their end, but a message beyond a long gap shows that one was lost.
      for (; at < file.size(); at += max_gap - 3) {
        if (file.text(at, max_gap).find("GRIB") != std::string::npos) file.refuse_as_damaged();
      }
      return runs;
    }
    Run message{at + gap};
    if (const std::uint64_t edition = file.number(message.start + 7, 1); edition != 2) {
      refuse_file(source.label, {edition == 1 ? "it is GRIB1, which 'grib_set -s edition=2' converts"
                                              : "it is neither GRIB2 nor NetCDF"});
    }
    const std::uint64_t size = file.number(message.start + 8, 8);
    if (size < 20 || size > file.size() - message.start) file.refuse_as_damaged();
    message.end = message.start + size;
    message.grid = grid_of(file, message);
    if (runs.empty() || runs.back().grid != message.grid) runs.push_back(message);
    runs.back().end = message.end;
  }
}

/// By flag table 3.3. Templates in latitude and longitude have it at octet 55, and projected ones at 47.
bool has_winds_along(std::string_view grid) {
  const auto octet = [&](std::size_t number) {
    return number <= grid.size() ? static_cast<unsigned char>(grid[number - 1]) : 0U;
  };
  const unsigned form = octet(13) << 8U | octet(14);
  const bool angular = form <= 3 || (form >= 40 && form <= 43) || form >= 32768;
  return (octet(angular ? 55 : 47) & 0x08U) != 0;
}

/// Of code table 4.5. The layers of cloud are NCEP's.
enum Surface : std::uint8_t {
  any_surface = 0,
  ground = 1,
  whole_air = 10,
  isobaric = 100,
  sea_level = 101,
  above_ground = 103,
  one_layer = 200,
  low_layer = 214,
  middle_layer = 224,
  high_layer = 234,
  in_the_air = 255,  // Ours: isobaric, or above the ground.
};

struct Parameter {
  int category;
  int number;
  Surface surface;
  Quantity quantity;
  Conversion conversion;
};

/// Of code table 4.2, for meteorology.
constexpr auto parameters = std::to_array<Parameter>({
    {0, 0, in_the_air, Quantity::temperature, from_kelvin},
    {0, 6, in_the_air, Quantity::dew_point, from_kelvin},
    {1, 1, in_the_air, Quantity::humidity},
    {1, 7, ground, Quantity::precipitation, from_water_flux},
    {1, 8, ground, Quantity::precipitation, from_water_flux},
    {1, 52, ground, Quantity::precipitation, from_water_flux},
    {1, 36, ground, Quantity::snow_share},
    {1, 195, ground, Quantity::snow_share},
    {2, 2, in_the_air, Quantity::wind_u},
    {2, 3, in_the_air, Quantity::wind_v},
    {3, 0, ground, Quantity::pressure},
    {3, 0, sea_level, Quantity::sea_pressure},
    {3, 1, sea_level, Quantity::sea_pressure},
    {3, 4, ground, Quantity::height, from_geopotential},
    {3, 4, isobaric, Quantity::height, from_geopotential},
    {3, 5, ground, Quantity::height},
    {3, 5, isobaric, Quantity::height},
    {3, 6, ground, Quantity::height},
    {6, 1, low_layer, Quantity::low_cover, from_percent},
    {6, 1, middle_layer, Quantity::middle_cover, from_percent},
    {6, 1, high_layer, Quantity::high_cover, from_percent},
    {6, 1, ground, Quantity::total_cover, from_percent},
    {6, 1, whole_air, Quantity::total_cover, from_percent},
    {6, 1, one_layer, Quantity::total_cover, from_percent},
    {6, 3, any_surface, Quantity::low_cover, from_percent},
    {6, 4, any_surface, Quantity::middle_cover, from_percent},
    {6, 5, any_surface, Quantity::high_cover, from_percent},
    {19, 0, ground, Quantity::visibility},
    {19, 0, above_ground, Quantity::visibility},
});

std::vector<double> numbers_in(GDALRasterBandH band, const char* key) {
  const char* text = GDALGetMetadataItem(band, key, nullptr);
  std::istringstream words(text ? text : "");
  words.imbue(std::locale::classic());
  return {std::istream_iterator<double>(words), {}};
}

/// By code table 4.4; zero for units of no fixed length.
double seconds_in(double unit) {
  constexpr std::array<double, 14> seconds{60, 3600, 86'400, 0, 0, 0, 0, 0, 0, 0, 10'800, 21'600, 43'200, 1};
  return unit >= 0 && unit < seconds.size() ? seconds.at(static_cast<std::size_t>(unit)) : 0;
}

/// Reads templates 4.0 and 4.8, and 4.1 and 4.11, which are the same for a member of an ensemble.
std::optional<Field> field_of(GDALRasterBandH band) {
  const std::vector<double> form = numbers_in(band, "GRIB_PDS_PDTN");
  const std::vector<double> product = numbers_in(band, "GRIB_PDS_TEMPLATE_ASSEMBLED_VALUES");
  if (numbers_in(band, "GRIB_DISCIPLINE") != std::vector{0.0} || form.empty() || product.size() < 15)
    return std::nullopt;
  const double surface = product[9];
  const bool in_air = surface == +isobaric || surface == +above_ground;
  const auto* known = std::ranges::find_if(parameters, [&](const Parameter& p) {
    return p.category == product[0] && p.number == product[1] &&
           (p.surface == in_the_air ? in_air : p.surface == any_surface || +p.surface == surface);
  });
  if (known == parameters.end()) return std::nullopt;

  Field field{known->quantity, known->conversion};
  if (in_air && known->surface != any_surface) {
    const double value = product[11] / std::pow(10, product[10]);
    // A second surface makes it the mean of a layer.
    if (product[12] != 255 || !(value >= 0 && value < 2e5)) return std::nullopt;
    (surface == +isobaric ? field.level.pressure : field.level.height) = value;
  }
  if (const std::vector<double> time = numbers_in(band, "GRIB_VALID_TIME"); !time.empty())
    field.time = time[0];
  const bool amount = known->category == 1 && known->number == 8;
  if (form[0] <= 1) return amount ? std::nullopt : std::optional(field);

  const std::size_t process = form[0] == 8 ? 23 : 26;
  if ((form[0] != 8 && form[0] != 11) || product.size() < process + 4) return std::nullopt;
  field.period = seconds_in(product[process + 2]) * product[process + 3];
  const bool mean = product[process] == 0 && !amount;
  const bool sum = product[process] == 1 && field.quantity == Quantity::precipitation && field.period > 0;
  if (sum) field.conversion.scale /= field.period;
  return mean || sum ? std::optional(field) : std::nullopt;
}

}  // namespace

std::vector<Field> grib_fields(const Source& source) {
  std::vector<Field> fields;
  for (const Run& run : runs_in(source)) {
    Source part = source;
    part.address = "/vsisubfile/" + std::to_string(run.start) + "_" + std::to_string(run.end - run.start) +
                   "," + source.address;
    const Dataset dataset = open_weather(part);
    for (int band = 1; band <= GDALGetRasterCount(dataset.get()); ++band) {
      std::optional<Field> field = field_of(GDALGetRasterBand(dataset.get(), band));
      if (!field) continue;
      field->along_grid = has_winds_along(run.grid);
      field->source = part;
      field->band = band;
      fields.push_back(*std::move(field));
    }
  }
  return fields;
}

}  // namespace dtc::gdal
