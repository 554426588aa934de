#include <set>

#include <dtc/gdal/weather_file.hpp>
#include <dtc/weather_feed.hpp>

#include "adapters/gdal/call.hpp"
#include "adapters/gdal/weather_sampler.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::gdal {
namespace {

constexpr auto extensions =
    std::to_array<std::string_view>({".grib2", ".grb2", ".grib", ".grb", ".nc", ".nc4"});
constexpr double mast_height = 10;  // m, up to which a value is the ground's.

/// One value for each node of the plan, or none at all.
using Plane = std::vector<double>;
/// By level. The ground's is at `Level{}`.
using Planes = std::map<Level, Plane>;

std::vector<Field> fields_in(const std::filesystem::path& path) {
  std::vector<Field> fields;
  for (const Source& source : locate(path, extensions)) {
    const std::string magic = FileBytes(source).text(0, 4);
    const bool netcdf = magic.starts_with("CDF") || magic == "\x89HDF";
    for (Field& field : netcdf ? netcdf_fields(source) : grib_fields(source)) {
      if (field.level.height <= mast_height) field.level.height = 0;
      fields.push_back(std::move(field));
    }
  }
  return fields;
}

/// The ground's height is often given once, at a time of its own.
bool is_timeless(const Field& field) {
  return !field.time || (field.quantity == Quantity::height && field.level == Level{});
}

void choose_time(const std::vector<Field>& fields, const std::optional<double>& wanted, WeatherFile& file) {
  std::set<double> times;
  for (const Field& field : fields) {
    if (!is_timeless(field)) times.insert(*field.time);
  }
  file.times.assign(times.begin(), times.end());
  if (times.empty()) return;
  file.time = *std::ranges::min_element(
      times, {}, [&](double time) { return wanted ? std::abs(time - *wanted) : time; });
}

/// Turns the fields of one time into data on a grid.
class Forecast {
 public:
  Forecast(const std::vector<Field>& fields, const Georeference& terrain, const WeatherFileOptions& options,
           WeatherFile& file)
      : options_(options), file_(file), sampler_(centres_of(options.grid), terrain, options.geo_origin) {
    for (const Field& field : fields) {
      if (!is_timeless(field) && field.time != file.time) continue;
      if (options.grid.layers == 1 && field.level != Level{}) continue;
      // An instant is better than a mean, and a short mean than a long one.
      const Field*& best = fields_[field.quantity][field.level];
      if (!best || field.period < best->period) best = &field;
    }
  }

  void read() {
    if (wants(mask_of(Datum::temperature))) add(Datum::temperature, planes(Quantity::temperature));
    if (wants(mask_of(Datum::humidity))) add(Datum::humidity, humidity());
    if (wants(mask_of(Datum::pressure))) add(Datum::pressure, pressure());
    if (wants(wind_data)) add_wind();
    if (wants(mask_of(Datum::rain, Datum::snowfall, Datum::meteorological_range))) add_falls_and_range();
    if (wants(mask_of(Datum::low_cover, Datum::middle_cover, Datum::high_cover))) add_clouds();
  }

 private:
  bool wants(DataMask data) const { return ((options_.data | options_.required) & data) != 0; }

  const Planes& planes(Quantity quantity) {
    const auto [entry, fresh] = planes_.try_emplace(quantity);
    if (!fresh) return entry->second;
    for (const auto& [level, field] : fields_[quantity]) {
      if (Plane plane = sampler_.values(*field); !plane.empty()) entry->second[level] = std::move(plane);
    }
    return entry->second;
  }

  const Plane& plane(Quantity quantity, const Level& level = {}) {
    static const Plane none;
    const Planes& all = planes(quantity);
    return all.contains(level) ? all.at(level) : none;
  }

  Planes humidity() {
    Planes all = planes(Quantity::humidity);
    for (const auto& [level, dew] : planes(Quantity::dew_point)) {
      const Plane& air = plane(Quantity::temperature, level);
      if (air.empty() || all.contains(level)) continue;
      for (std::size_t i = 0; i < air.size(); ++i)
        all[level].push_back(humidity_from_dew_point(air[i], dew[i]));
    }
    return all;
  }

  Planes pressure() {
    Planes all;
    const Plane& ground =
        plane(plane(Quantity::pressure).empty() ? Quantity::sea_pressure : Quantity::pressure);
    if (!ground.empty()) all[{}] = ground;
    for (const auto& [level, heights] : planes(Quantity::height)) {
      if (level.pressure > 0) all[level] = Plane(heights.size(), level.pressure);
    }
    return all;
  }

  void add_wind() {
    Planes east;
    Planes north;
    for (const auto& [level, u] : planes(Quantity::wind_u)) {
      const Plane& v = plane(Quantity::wind_v, level);
      if (!v.empty()) sampler_.turn(*fields_[Quantity::wind_u][level], east[level] = u, north[level] = v);
    }
    add(Datum::wind_east, east);
    add(Datum::wind_north, north);
  }

  void add_falls_and_range() {
    Plane rain = plane(Quantity::precipitation);
    Plane snow(rain.size());
    for (std::size_t i = 0; i < rain.size(); ++i) {
      const Plane& share = plane(Quantity::snow_share);
      const Plane& air = plane(Quantity::temperature);
      const bool cold = !air.empty() && air[i] <= warmest_snow;
      snow[i] = rain[i] * (!share.empty() ? share[i] : cold ? 1 : 0);
      rain[i] -= snow[i];
    }
    Plane range = plane(Quantity::visibility);
    for (std::size_t i = 0; i < range.size(); ++i)
      range[i] = range_from_visibility(range[i], rain.empty() ? 0 : rain[i], snow.empty() ? 0 : snow[i]);
    add(Datum::rain, rain);
    add(Datum::snowfall, snow);
    add(Datum::meteorological_range, range);
  }

  void add_clouds() {
    const Plane& low = plane(Quantity::low_cover);
    const Plane& middle = plane(Quantity::middle_cover);
    const Plane& high = plane(Quantity::high_cover);
    add(Datum::low_cover, low.empty() && middle.empty() && high.empty() ? plane(Quantity::total_cover) : low);
    add(Datum::middle_cover, middle);
    add(Datum::high_cover, high);
  }

  /// m above the ground at a node: the file's ground if it has one, so that its weather follows ours.
  double height_of(const Level& level, std::size_t node) {
    if (level.pressure <= 0) return level.height;
    const Plane& heights = plane(Quantity::height, level);
    const Plane& ground = plane(Quantity::height);
    const double standard = 44'330.8 * (1 - std::pow(level.pressure / 101'325, 0.190263));
    return (heights.empty() ? standard : heights[node]) -
           (ground.empty() ? options_.ground_level : ground[node]);
  }

  /// Heights and values above a node, rising, without the levels that lie in the ground.
  std::vector<Vec2> profile_of(const Planes& planes, std::size_t node) {
    std::vector<Vec2> profile;
    for (const auto& [level, values] : planes) profile.push_back({height_of(level, node), values[node]});
    std::ranges::sort(profile, {}, &Vec2::x);
    profile.erase(profile.begin(),
                  std::ranges::lower_bound(profile.begin(), profile.end() - 1, 0.0, {}, &Vec2::x));
    return profile;
  }

  void add(Datum datum, const Plane& plane) {
    if (!plane.empty()) add(datum, Planes{{Level{}, plane}});
  }

  void add(Datum datum, const Planes& planes) {
    if (planes.empty() || !wants(mask_of(datum))) return;
    WeatherGrid cells = options_.grid;
    if (planes.rbegin()->first == Level{}) cells.layers = 1;
    GriddedWeather grid = centres_of(cells, datum);
    const std::size_t nodes = std::size_t{grid.columns} * grid.rows;
    for (std::size_t node = 0; node < nodes; ++node) {
      const std::vector<Vec2> profile = profile_of(planes, node);
      for (std::size_t i = node; i < grid.values.size(); i += nodes) {
        // The layer that holds the ground has the weather at the ground.
        const double height = place_of(grid, i).z - options_.ground_level;
        const double value = value_at(profile, height > grid.step.z / 2 * (1 + 1e-9) ? height : 0, datum);
        grid.values[i] = static_cast<float>(within_range(datum, value));
      }
    }
    add_in_parts(grid, file_.messages);
    file_.data |= mask_of(datum);
  }

  static double value_at(const std::vector<Vec2>& profile, double height, Datum datum) {
    const auto above = std::ranges::upper_bound(profile, height, {}, &Vec2::x);
    if (above == profile.begin()) return above->y;
    const Vec2 below = above[-1];
    if (above == profile.end()) return below.y;
    const double share = (height - below.x) / (above->x - below.x);
    const bool exponential = datum == Datum::pressure && below.y > 0;
    return exponential ? below.y * std::pow(above->y / below.y, share) : std::lerp(below.y, above->y, share);
  }

  const WeatherFileOptions& options_;
  WeatherFile& file_;
  WeatherSampler sampler_;
  std::map<Quantity, std::map<Level, const Field*>> fields_;
  std::map<Quantity, Planes> planes_;
};

Status validate(const WeatherFileOptions& options) {
  const WeatherGrid& grid = options.grid;
  const Vec3 size = grid.extent.max - grid.extent.min;
  const double samples = static_cast<double>(grid.columns) * grid.rows * grid.layers;
  if (samples > max_weather_samples) {
    return fail(ErrorCode::limit_exceeded,
                {"a grid of ", samples, " cells is past the limit of ", max_weather_samples});
  }
  return first_failure(
      {check_range("the grid's number of cells", samples, 1, max_weather_samples),
       check_range("the grid's layers", grid.layers, 1, 32), check_range("the grid's width", size.x, 1, 1e7),
       check_range("the grid's length", size.y, 1, 1e7), check_range("the grid's height", size.z, 1, 1e7),
       check_range("ground_level", options.ground_level, -1e7, 1e7),
       check_range("the time", options.time.value_or(0), earliest_time, latest_time)});
}

}  // namespace

Result<WeatherFile> read_weather_file(const std::filesystem::path& path, const Georeference& terrain,
                                      const WeatherFileOptions& options) {
  return guarded([&]() -> Result<WeatherFile> {
    require(validate(options));
    GdalCall call;
    call.set_option("GRIB_NORMALIZE_UNITS", "NO");
    call.set_option("GRIB_PDS_ALL_BANDS", "YES");
    const std::vector<Field> fields = fields_in(path);
    WeatherFile file;
    choose_time(fields, options.time, file);
    Forecast(fields, terrain, options, file).read();
    const std::string where = std::string(options.grid.layers == 1 ? " at the ground" : "") +
                              (file.time ? " for " + utc_text(*file.time) : "");
    if (const DataMask lacking = options.required & all_weather & ~file.data; lacking != 0) {
      refuse_file(path.string(), {"it has no ", names_of(lacking), where, "; it has ",
                                  file.data == 0 ? "nothing that is asked for" : names_of(file.data)});
    }
    if (file.data == 0) {
      refuse_file(path.string(),
                  {"it has no ",
                   options.data == all_weather
                       ? "temperature, humidity, pressure, wind, precipitation, visibility or cloud"
                       : names_of(options.data),
                   where});
    }
    return file;
  });
}

Result<GeoOrigin> geo_origin_of(const Georeference& terrain) {
  return guarded([&]() -> Result<GeoOrigin> {
    if (!projection_of(terrain).file_crs().on_earth())
      return fail(ErrorCode::invalid_argument, {"the terrain has no place on the Earth"});
    const Crs globe = crs_from_setting("EPSG:4326", "the globe");
    const Placement placement(globe, terrain);
    Vec2 origin;
    placement.to_map({&origin, 1});
    const Vec2 north = y_axes(globe, placement, {&origin, 1})[0];
    const GeoOrigin geo_origin{origin.y, wrapped(origin.x, 0, 360),
                               std::atan2(north.x, north.y) / radians(1)};
    require(validate(geo_origin));
    return geo_origin;
  });
}

}  // namespace dtc::gdal
