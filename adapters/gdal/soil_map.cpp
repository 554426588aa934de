#include <dtc/gdal/soil_map.hpp>

#include "adapters/gdal/call.hpp"
#include "adapters/gdal/projection.hpp"
#include "adapters/gdal/soil_classes.hpp"
#include "services/base/plain_text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::gdal {
namespace {

constexpr auto extensions =
    std::to_array<std::string_view>({".shp", ".gpkg", ".geojson", ".tif", ".tiff", ".asc"});

std::unique_ptr<const SoilLayer> open_layer(const std::filesystem::path& path, std::span<const Soil> soils,
                                            SoilMapOptions options) {
  SoilClasses classes(soils, options);
  std::vector<Source> sources = locate(path, extensions);
  // Several rasters are tiles. Among other files, each is a layer.
  const auto is_raster = [](const Source& source) { return !open_vectors(source); };
  if (sources.size() > 1 && !std::ranges::all_of(sources, is_raster)) {
    std::vector<std::string> names;
    names.reserve(sources.size());
    for (const Source& source : sources) names.push_back(std::filesystem::path(source.label).stem().string());
    sources = {sources[choose(names, options.layer, path.string(), "files", "soil_map.layer")]};
    options.layer.clear();
  }
  if (const Dataset vectors = open_vectors(sources.front())) {
    return read_soil_polygons(vectors.get(), sources.front(), classes, options);
  }
  const std::string name = lower_case(sources.front().label);
  if (name.ends_with("json") || name.ends_with(".shp")) {
    refuse_format(sources.front(), "shapefile or GeoJSON");
  }
  return open_soil_raster(sources, std::move(classes), options);
}

/// Takes places to the map, not the map to the terrain, so that long edges keep the course they were drawn
/// on.
class SoilMap {
 public:
  SoilMap(std::unique_ptr<const SoilLayer> layer, Georeference terrain, const std::string& label)
      : layer_(std::move(layer)), terrain_(std::move(terrain)) {
    const Crs& ours = projection_of(terrain_).file_crs();
    const Crs& theirs = layer_->crs();
    const Box2 box = layer_->bounds();
    middle_ = (box.min.x + box.max.x) / 2;
    period_ = ours.period();
    if (!ours.on_earth() || !theirs.on_earth()) return;
    period_ = theirs.period();
    if (period_ != 0 &&
        (std::max(-box.min.y, box.max.y) > period_ / 4 || std::max(-box.min.x, box.max.x) > period_)) {
      refuse_file(label, {"it should be in degrees, but reaches from ", box.min, " to ", box.max,
                          ": set soil_map.crs"});
    }
    if (!equivalent(ours, theirs)) transform_.emplace(ours, theirs);
  }

  void supply(std::span<const Vec2> places, std::span<SoilProfile> profiles) const {
    if (places.size() != profiles.size()) {
      refuse(ErrorCode::invalid_argument,
             {"there are ", places.size(), " places for ", profiles.size(), " profiles"});
    }
    std::vector<Vec2> on_map(places.begin(), places.end());
    projection_of(terrain_).to_file(on_map);
    if (transform_) transform_->forward(on_map);
    for (Vec2& place : on_map) place.x = wrapped(place.x, middle_, period_);
    layer_->look_up(on_map, profiles);
  }

 private:
  std::unique_ptr<const SoilLayer> layer_;
  Georeference terrain_;
  std::optional<Transform> transform_;
  double middle_ = 0;
  double period_ = 0;
};

}  // namespace

Result<SupplyProfiles> open_soil_map(const std::filesystem::path& path, const Georeference& terrain,
                                     std::span<const Soil> soils, const SoilMapOptions& options) {
  return guarded([&]() -> Result<SupplyProfiles> {
    const auto map =
        std::make_shared<const SoilMap>(open_layer(path, soils, options), terrain, path.string());
    return SupplyProfiles([map](std::span<const Vec2> places, std::span<SoilProfile> profiles) {
             return guarded([&] {
               map->supply(places, profiles);
               return Status{};
             });
           })
        .in_standard_axes();
  });
}

}  // namespace dtc::gdal
