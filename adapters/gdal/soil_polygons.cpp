#include <ogr_api.h>

#include "adapters/gdal/call.hpp"
#include "adapters/gdal/polygon.hpp"
#include "adapters/gdal/soil_classes.hpp"
#include "services/base/box_index.hpp"
#include "services/base/plain_text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::gdal {
namespace {

using Feature = std::unique_ptr<void, void (*)(OGRFeatureH)>;
using Geometry = std::unique_ptr<void, void (*)(OGRGeometryH)>;

class SoilPolygons final : public SoilLayer {
 public:
  explicit SoilPolygons(Crs crs) : crs_(std::move(crs)) {}

  /// Where polygons overlap, the last one added counts, as when they are drawn.
  void add(Polygon polygon, const SoilProfile* profile) {
    if (polygon.empty()) return;
    bounds_ = united(bounds_, polygon.bounds());
    index_.insert(polygon.bounds(), areas_.size());
    areas_.push_back({std::move(polygon), profile ? std::optional(*profile) : std::nullopt});
  }
  bool empty() const { return areas_.empty(); }

  const Crs& crs() const override { return crs_; }
  Box2 bounds() const override { return bounds_; }

  void look_up(std::span<const Vec2> places, std::span<SoilProfile> profiles) const override {
    Box2 box = nowhere;
    for (const Vec2 place : places) {
      if (finite(place)) box = joined(box, place);
    }
    // One search serves places that lie together; scattered ones each have their own.
    std::vector<std::uint64_t> candidates = areas_touching(box);
    const bool scattered = candidates.size() > 32;
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (!finite(places[i])) continue;
      if (scattered) candidates = areas_touching({places[i], places[i]});
      const auto found = std::ranges::find_if(
          candidates, [&](std::uint64_t area) { return areas_[area].polygon.contains(places[i]); });
      if (found != candidates.end()) profiles[i] = areas_[*found].profile.value_or(profiles[i]);
    }
  }

 private:
  struct Area {
    Polygon polygon;
    std::optional<SoilProfile> profile;
  };

  std::vector<std::uint64_t> areas_touching(const Box2& box) const {
    std::vector<std::uint64_t> found;
    index_.find(box, found);
    std::ranges::sort(found, std::greater{});
    return found;
  }

  Crs crs_;
  Box2 bounds_ = nowhere;
  std::vector<Area> areas_;
  BoxIndex index_;
};

OGRLayerH choose_layer(GDALDatasetH dataset, const std::string& label, std::string_view setting) {
  std::vector<OGRLayerH> layers;
  std::vector<std::string> names;
  for (int i = 0; i < GDALDatasetGetLayerCount(dataset); ++i) {
    OGRLayerH layer = GDALDatasetGetLayer(dataset, i);
    const OGRwkbGeometryType type = OGR_GT_Flatten(OGR_L_GetGeomType(layer));
    if (type == wkbUnknown || type == wkbGeometryCollection || OGR_GT_IsSurface(type) != 0 ||
        OGR_GT_IsSubClassOf(type, wkbMultiSurface) != 0) {
      layers.push_back(layer);
      names.emplace_back(OGR_L_GetName(layer));
    }
  }
  return layers[choose(names, setting, label, "layers of polygons", "soil_map.layer")];
}

int choose_field(OGRLayerH layer, const std::string& label, std::string_view setting) {
  OGRFeatureDefnH definition = OGR_L_GetLayerDefn(layer);
  std::vector<std::string> names(static_cast<std::size_t>(OGR_FD_GetFieldCount(definition)));
  for (int i = 0; std::string & name : names) name = OGR_Fld_GetNameRef(OGR_FD_GetFieldDefn(definition, i++));
  return static_cast<int>(choose(names, setting, label, "attribute fields", "soil_map.field"));
}

/// Empty where the feature has none.
std::string class_of(OGRFeatureH feature, int field) {
  if (OGR_F_IsFieldSetAndNotNull(feature, field) == 0) return {};
  if (OGR_Fld_GetType(OGR_F_GetFieldDefnRef(feature, field)) == OFTReal) {
    return class_name(OGR_F_GetFieldAsDouble(feature, field));
  }
  return std::string(trimmed(OGR_F_GetFieldAsString(feature, field)));
}

/// GDAL drops a GeoJSON ring that has a null among its numbers, and says nothing.
bool has_null_coordinate(OGRFeatureH feature) {
  const char* native = OGR_F_GetNativeData(feature);
  std::string_view json = native ? native : "";
  constexpr std::string_view key = R"("coordinates":)";
  for (std::size_t at = json.find(key); at != std::string_view::npos; at = json.find(key)) {
    json.remove_prefix(at + key.size());
    const std::string_view numbers = json.substr(0, json.find_first_of("\"}"));
    if (numbers.find('[') < numbers.find("null") && numbers.find("null") != std::string_view::npos)
      return true;
  }
  return false;
}

Polygon polygon_of(OGRGeometryH geometry, const std::string& label) {
  std::vector<std::vector<Vec2>> rings(static_cast<std::size_t>(OGR_G_GetGeometryCount(geometry)));
  for (int number = 0; std::vector<Vec2> & ring : rings) {
    OGRGeometryH line = OGR_G_GetGeometryRef(geometry, number++);
    for (int i = 0; i < OGR_G_GetPointCount(line); ++i) {
      const Vec2 corner = ring.emplace_back(Vec2{OGR_G_GetX(line, i), OGR_G_GetY(line, i)});
      if (!(length(corner) < 1e15)) refuse_file(label, {"a polygon has a corner at ", corner});
    }
  }
  return Polygon(rings);
}

/// Points and lines have no area, and are passed over.
std::vector<Polygon> polygons_of(OGRGeometryH geometry, const std::string& label) {
  const Geometry straight(OGR_G_GetLinearGeometry(geometry, 0, nullptr), OGR_G_DestroyGeometry);
  std::vector<Polygon> polygons;
  for (std::vector<OGRGeometryH> parts{straight.get()}; !parts.empty();) {
    OGRGeometryH part = parts.back();
    parts.pop_back();
    if (!part) continue;
    if (OGR_GT_IsSubClassOf(OGR_GT_Flatten(OGR_G_GetGeometryType(part)), wkbPolygon) != 0) {
      polygons.push_back(polygon_of(part, label));
    } else {
      for (int i = 0; i < OGR_G_GetGeometryCount(part); ++i) parts.push_back(OGR_G_GetGeometryRef(part, i));
    }
  }
  return polygons;
}

}  // namespace

std::unique_ptr<const SoilLayer> read_soil_polygons(GDALDatasetH dataset, const Source& source,
                                                    const SoilClasses& classes,
                                                    const SoilMapOptions& options) {
  const GdalCall call;
  const std::string& label = source.label;
  OGRLayerH layer = choose_layer(dataset, label, options.layer);
  constexpr std::string_view advice = "cut out the terrain's with ogr2ogr";
  check_object_count(OGR_L_GetFeatureCount(layer, FALSE), label, advice);
  const int field = choose_field(layer, label, options.field);
  auto map =
      std::make_unique<SoilPolygons>(options.crs.empty() ? crs_of_file(OGR_L_GetSpatialRef(layer), source)
                                                         : crs_from_setting(options.crs, "soil_map.crs"));
  std::set<std::string> values;
  std::int64_t count = 0;
  while (const Feature feature{OGR_L_GetNextFeature(layer), OGR_F_Destroy}) {
    check_object_count(++count, label, advice);
    const std::string value = class_of(feature.get(), field);
    check_encoding(value, label);
    if (has_null_coordinate(feature.get()))
      refuse_file(label, {"a polygon of class '", value, "' has a null coordinate"});
    OGRGeometryH geometry = OGR_F_GetGeometryRef(feature.get());
    if (!geometry || value.empty()) continue;
    for (Polygon& polygon : polygons_of(geometry, label)) {
      values.insert(value);
      map->add(std::move(polygon), classes.find(value));
    }
  }
  if (!call.error().empty()) refuse_file(label, {"the map is truncated or damaged", call.detail()});
  if (map->empty()) refuse_file(label, {"it has no polygon with a class"});
  classes.check(values, label);
  return map;
}

}  // namespace dtc::gdal
