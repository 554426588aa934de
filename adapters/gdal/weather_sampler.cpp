#include "adapters/gdal/weather_sampler.hpp"

#include <cpl_string.h>

#include <dtc/weather_feed.hpp>

#include "adapters/gdal/call.hpp"
#include "adapters/gdal/raster_file.hpp"
#include "services/base/plain_text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::gdal {
namespace {

constexpr double max_file_values = 1e8;  // Of one field, which GDAL unpacks whole.

/// GDAL gives no system to a NetCDF file that has only latitudes and longitudes.
bool is_in_degrees(GDALDatasetH dataset) {
  for (CSLConstList item = GDALGetMetadata(dataset, nullptr); item && *item; ++item) {
    const std::string text = lower_case(*item);
    if (text.ends_with("#units=degrees_north") || text.ends_with("#units=degree_north")) return true;
  }
  return false;
}

/// The rows of a band that some places need, and its values between their points.
class Rows {
 public:
  Rows(GDALDatasetH dataset, const Crs& crs, const Field& field, std::span<const Vec2> places)
      : columns_(GDALGetRasterXSize(dataset)), rows_(GDALGetRasterYSize(dataset)), period_(crs.period()) {
    const std::string& label = field.source.label;
    if (GDALGetGeoTransform(dataset, t_.data()) != CE_None || !crs.on_earth() ||
        !std::isnormal(t_[1] * t_[5]) || t_[2] != 0 || t_[4] != 0) {
      refuse_file(label,
                  {"GDAL finds no regular grid on the Earth in it: regrid it to latitude and longitude"});
    }
    if (static_cast<double>(columns_) * rows_ > max_file_values)
      refuse(ErrorCode::limit_exceeded, {label, ": a field has over ", max_file_values, " values"});
    const double round = std::round(period_ / std::abs(t_[1]));
    if (round >= 1 && round <= columns_) round_ = static_cast<int>(round);

    int last = -1;
    first_ = rows_;
    for (const Vec2 place : places) {
      const std::optional<Vec2> index = index_of(place);
      if (!index) continue;
      first_ = std::min(first_, static_cast<int>(index->y));
      last = std::max(last, std::min(static_cast<int>(index->y) + 1, rows_ - 1));
    }
    if (last < 0) refuse_file(label, {"it covers no cell of the weather's grid"});
    read(GDALGetRasterBand(dataset, field.band), last - first_ + 1, label);
  }

  /// Bilinear, over those of the four points that have a value.
  double at(Vec2 place) const {
    const std::optional<Vec2> index = index_of(place);
    if (!index) return no_height;
    const Vec2 corner{std::floor(index->x), std::floor(index->y)};
    double sum = 0;
    double weights = 0;
    for (const Vec2 step : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
      const Vec2 point = corner + step;
      const double weight = (1 - std::abs(index->x - point.x)) * (1 - std::abs(index->y - point.y));
      if (weight <= 0) continue;
      const int column =
          round_ > 0 ? (static_cast<int>(point.x) + round_) % round_ : static_cast<int>(point.x);
      const double value =
          decoding_(stored_.at(static_cast<std::size_t>(point.y - first_) * columns_ + column));
      if (std::isnan(value)) continue;
      sum += weight * value;
      weights += weight;
    }
    return weights > 0 ? sum / weights : no_height;
  }

 private:
  /// The column and row, with fractions. Nothing, beyond half a step from the outermost points.
  std::optional<Vec2> index_of(Vec2 place) const {
    const double x = (wrapped(place.x, t_[0] + t_[1] * columns_ / 2, period_) - t_[0]) / t_[1];
    const double y = (place.y - t_[3]) / t_[5];
    const double slack = round_ > 0 ? 0.25 : 0;  // The step of a grid round the Earth is rounded.
    if (!(x >= -slack && x <= columns_ + slack && y >= 0 && y <= rows_)) return std::nullopt;
    return Vec2{round_ > 0 ? x - 0.5 : std::clamp(x - 0.5, 0.0, columns_ - 1.0),
                std::clamp(y - 0.5, 0.0, rows_ - 1.0)};
  }

  void read(GDALRasterBandH band, int count, const std::string& label) {
    const GdalCall call;
    stored_.resize(static_cast<std::size_t>(count) * columns_);
    const CPLErr outcome = GDALRasterIO(band, GF_Read, 0, first_, columns_, count, stored_.data(), columns_,
                                        count, GDT_Float64, 0, 0);
    if (outcome != CE_None) refuse_file(label, {"a field is truncated or damaged", call.detail()});
    decoding_ = {GDALGetRasterScale(band, nullptr), GDALGetRasterOffset(band, nullptr)};
    int declared = 0;
    const double nodata = GDALGetRasterNoDataValue(band, &declared);
    if (declared != 0) decoding_.voids.push_back(nodata);
    GDALFlushRasterCache(band);
  }

  int columns_;
  int rows_;
  double period_;
  std::array<double, 6> t_{};
  int round_ = 0;  // The columns in a turn of the Earth, if it has them all.
  int first_ = 0;
  std::vector<double> stored_;
  Decoding decoding_;
};

}  // namespace

std::vector<Vec2> y_axes(const Crs& map, const Placement& placement, std::span<const Vec2> places) {
  const bool angular = map.kind == Crs::Kind::geographic;
  const double step = (angular ? 1e-4 : 10) / map.unit;  // About 10 m.
  std::vector<Vec2> ends;
  for (const Vec2 place : places) {
    // Away from a pole.
    const Vec2 start = angular && place.y > 0 ? place - Vec2{0, step} : place;
    ends.insert(ends.end(), {start, start + Vec2{0, step}});
  }
  placement.to_local(ends);
  std::vector<Vec2> axes;
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    const Vec2 way = ends[i + 1] - ends[i];
    axes.push_back(std::isnormal(length(way)) ? way * (1 / length(way)) : Vec2{0, 1});
  }
  return axes;
}

WeatherSampler::WeatherSampler(const GriddedWeather& grid, const Georeference& terrain,
                               const std::optional<GeoOrigin>& geo_origin)
    : terrain_(terrain), columns_(grid.columns), globe_(crs_from_setting("EPSG:4326", "the globe")) {
  if (!projection_of(terrain).file_crs().on_earth()) {
    if (!geo_origin)
      refuse(ErrorCode::invalid_argument,
             {"the terrain has no place on the Earth: give its latitude and longitude"});
    require(validate(*geo_origin));
    terrain_ = georeference_of(std::make_shared<const Projection>(
        globe_, Vec2{geo_origin->longitude, geo_origin->latitude}, "geo_origin"));
    north_ = {std::sin(radians(geo_origin->north)), std::cos(radians(geo_origin->north))};
  }
  for (std::size_t i = 0; i < columns_ * grid.rows; ++i) {
    const Vec2 place = plan(place_of(grid, i));
    nodes_.push_back({cross(place, north_), dot(place, north_)});
  }
}

void WeatherSampler::open(const Field& field) {
  if (field.source.address == address_) return;
  dataset_ = open_weather(field.source);
  address_ = field.source.address;
  crs_ = crs_from_handle(GDALGetSpatialRef(dataset_.get()), field.source.label);
  const bool irregular = GDALGetMetadata(dataset_.get(), "GEOLOCATION") != nullptr;
  if (crs_.kind == Crs::Kind::none && !irregular && is_in_degrees(dataset_.get())) crs_ = globe_;
}

const WeatherSampler::Chart& WeatherSampler::chart(const Crs& crs) {
  const auto [entry, fresh] = charts_.try_emplace(crs.wkt, Chart{nodes_});
  if (fresh) {
    const Placement placement(crs, terrain_);
    placement.to_map(entry->second.places);
    entry->second.y_axes = y_axes(crs, placement, entry->second.places);
  }
  return entry->second;
}

std::vector<double> WeatherSampler::values(const Field& field) {
  open(field);
  const std::vector<Vec2>& places = chart(crs_).places;
  const Rows rows(dataset_.get(), crs_, field, places);
  std::vector<double> values;
  values.reserve(places.size());
  for (const Vec2 place : places)
    values.push_back(rows.at(place) * field.conversion.scale + field.conversion.offset);
  fill_voids(values);
  return values;
}

void WeatherSampler::turn(const Field& field, std::vector<double>& u, std::vector<double>& v) {
  open(field);
  const std::vector<Vec2>& axes = chart(field.along_grid ? crs_ : globe_).y_axes;
  const auto turned = [](Vec2 vector, Vec2 y_axis) { return y_axis * vector.y - left_of(y_axis) * vector.x; };
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const Vec2 wind = turned(turned({u[i], v[i]}, axes[i]), north_);
    u[i] = wind.x;
    v[i] = wind.y;
  }
}

void WeatherSampler::fill_voids(std::vector<double>& values) const {
  std::vector<std::size_t> known;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isnan(values[i])) known.push_back(i);
  }
  if (known.empty()) values.clear();
  for (std::size_t next = 0; next < known.size() && known.size() < values.size(); ++next) {
    const std::size_t i = known[next];
    const std::size_t west = i % columns_ == 0 ? i : i - 1;
    const std::size_t east = (i + 1) % columns_ == 0 ? i : i + 1;
    for (const std::size_t beside : {west, east, i < columns_ ? i : i - columns_, i + columns_}) {
      if (beside >= values.size() || !std::isnan(values[beside])) continue;
      values[beside] = values[i];
      known.push_back(beside);
    }
  }
}

}  // namespace dtc::gdal
