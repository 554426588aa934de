#include <dtc/gdal/features.hpp>

#include <set>
#include <unordered_set>

#include "adapters/gdal/osm.hpp"
#include "adapters/gdal/placement.hpp"
#include "adapters/gdal/tags.hpp"
#include "services/base/box_index.hpp"
#include "services/base/hash.hpp"
#include "services/base/outline.hpp"
#include "services/base/plain_text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::gdal {
namespace {

constexpr auto extensions =
    std::to_array<std::string_view>({".osm", ".osm.gz", ".pbf", ".shp", ".gpkg", ".geojson"});
constexpr double entrance_reach = 0.5;  // m
constexpr std::string_view advice = "set features.area";

using Object = std::unique_ptr<void, void (*)(OGRFeatureH)>;
using Geometry = std::unique_ptr<void, void (*)(OGRGeometryH)>;

/// One point, line or polygon, in the map's coordinates. A polygon's rings are closed, the outer one first.
struct Piece {
  FeatureForm form;
  std::vector<std::vector<Vec2>> rings;
};

std::vector<Vec2> points_of(OGRGeometryH line) {
  std::vector<Vec2> points(static_cast<std::size_t>(OGR_G_GetPointCount(line)));
  for (int i = 0; Vec2 & point : points) {
    point = {OGR_G_GetX(line, i), OGR_G_GetY(line, i)};
    ++i;
  }
  return points;
}

/// Leaves out what has too few points to be anything, as at the edge of an extract.
std::vector<Piece> pieces_of(OGRGeometryH geometry) {
  const Geometry straight(OGR_G_GetLinearGeometry(geometry, 0, nullptr), OGR_G_DestroyGeometry);
  std::vector<Piece> pieces;
  for (std::vector<OGRGeometryH> parts{straight.get()}; !parts.empty();) {
    OGRGeometryH part = parts.back();
    parts.pop_back();
    if (!part || OGR_G_IsEmpty(part) != 0) continue;
    const OGRwkbGeometryType type = OGR_GT_Flatten(OGR_G_GetGeometryType(part));
    if (type == wkbPoint) {
      pieces.push_back({FeatureForm::point, {points_of(part)}});
    } else if (type == wkbLineString) {
      if (OGR_G_GetPointCount(part) >= 2) pieces.push_back({FeatureForm::line, {points_of(part)}});
    } else if (OGR_GT_IsSubClassOf(type, wkbPolygon) != 0) {
      OGR_G_CloseRings(part);
      Piece polygon{FeatureForm::area, {}};
      for (int i = 0; i < OGR_G_GetGeometryCount(part); ++i) {
        polygon.rings.push_back(points_of(OGR_G_GetGeometryRef(part, i)));
      }
      const auto is_empty = [](const std::vector<Vec2>& ring) { return ring.size() < 4; };
      if (is_empty(polygon.rings.front())) continue;
      std::erase_if(polygon.rings, is_empty);
      pieces.push_back(std::move(polygon));
    } else {
      for (int i = OGR_G_GetGeometryCount(part); i-- > 0;) parts.push_back(OGR_G_GetGeometryRef(part, i));
    }
  }
  return pieces;
}

/// From OpenStreetMap's id where there is one, and otherwise from the map's own coordinates.
FeatureId id_of(const Feature& feature, const Tags& tags, std::size_t part) {
  Hasher hash;
  hash.word(static_cast<std::uint64_t>(feature.kind)).word(static_cast<std::uint64_t>(feature.form));
  auto osm = tags.find("osm_way_id");
  if (osm == tags.end()) osm = tags.find("osm_id");
  if (osm != tags.end()) return hash.text(osm->first).text(osm->second).word(part).value() | 1U;
  for (const Vec2 point : feature.points) hash.number(point.x).number(point.y);
  return hash.value() | 1U;
}

class MapReader {
 public:
  MapReader(Georeference terrain, FeatureOptions options)
      : terrain_(std::move(terrain)), options_(std::move(options)) {
    for (FeatureRule& rule : options_.rules) {
      std::map<std::string, std::string> lower;
      for (const auto& [key, value] : rule.tags) {
        lower[lower_case(key)] = lower_case(value);
        if (std::ranges::any_of(value, [](unsigned char c) { return c > '~'; }))
          accented_.insert(lower_case(key));
      }
      rule.tags = std::move(lower);
    }
  }

  void read(const Source& source) {
    GdalCall call;
    label_ = source.label;
    Dataset dataset = open_osm(source, options_.rules, call);
    if (!dataset) dataset = open_vectors(source);
    if (!dataset) refuse_format(source, "OSM, GeoPackage, shapefile or GeoJSON");
    std::map<OGRLayerH, Placement> placements;
    for (int i = 0; i < GDALDatasetGetLayerCount(dataset.get()); ++i) {
      OGRLayerH layer = GDALDatasetGetLayer(dataset.get(), i);
      const std::string name = lower_case(OGR_L_GetName(layer));
      layers_.insert(name);
      if (!options_.layer.empty() && name != lower_case(options_.layer)) continue;
      if (options_.area == everywhere)
        check_object_count(OGR_L_GetFeatureCount(layer, FALSE), label_, advice);
      placements.try_emplace(layer,
                             options_.crs.empty() ? crs_of_file(OGR_L_GetSpatialRef(layer), source)
                                                  : crs_from_setting(options_.crs, "features.crs"),
                             terrain_);
    }
    // An OSM file can be read only in its own order, across the layers.
    OGRLayerH layer = nullptr;
    while (const Object object{GDALDatasetGetNextFeature(dataset.get(), &layer, nullptr, nullptr, nullptr),
                               OGR_F_Destroy}) {
      const auto placement = placements.find(layer);
      if (placement == placements.end() || !OGR_F_GetGeometryRef(object.get())) continue;
      Tags tags = tags_of(object.get());
      tags["@layer"] = lower_case(OGR_L_GetName(layer));
      for (const auto& [key, value] : tags) {
        if (accented_.contains(key)) check_encoding(value, label_);
      }
      parts_ = 0;
      for (Piece& piece : pieces_of(OGR_F_GetGeometryRef(object.get()))) take(piece, tags, placement->second);
    }
    if (!call.error().empty()) refuse_file(label_, {"the map is truncated or damaged", call.detail()});
  }

  std::vector<Feature> finish(const std::string& label) {
    if (!options_.layer.empty() && !layers_.contains(lower_case(options_.layer))) {
      refuse_file(label, {"features.layer is '", options_.layer, "', but its layers are ",
                          listed({layers_.begin(), layers_.end()})});
    }
    if (!fitted_ && !strange_keys_.empty()) {
      refuse_file(label, {"no rule fits any of its objects, whose tags are ",
                          listed({strange_keys_.begin(), strange_keys_.end()}), ": add to features.rules"});
    }
    std::ranges::sort(features_, {}, &Feature::id);
    attach_entrances();
    return std::move(features_);
  }

 private:
  void take(Piece& piece, const Tags& tags, const Placement& placement) {
    const auto rule = std::ranges::find_if(options_.rules, [&](const FeatureRule& candidate) {
      const FeatureForm form = candidate.like.form;
      return (form == piece.form || (form == FeatureForm::line && piece.form == FeatureForm::area)) &&
             fits(candidate, tags);
    });
    if (rule == options_.rules.end()) {
      for (const auto& tag : tags) strange_keys_.insert(tag.first);
      return;
    }
    fitted_ = true;
    if (rule->makes == FeatureRule::Makes::nothing) return;
    Feature feature = rule->like;
    describe(feature, tags);
    if (rule->makes == FeatureRule::Makes::entrance) {
      place(piece.rings.front(), placement);
      entrances_.push_back({piece.rings.front().front(), feature.width, feature.height});
    } else if (piece.form == FeatureForm::area &&
               (feature.form == FeatureForm::area || feature.kind != FeatureKind::obstacle)) {
      for (std::vector<Vec2>& ring : piece.rings) ring.pop_back();
      feature.form = FeatureForm::area;
      feature.points = piece.rings.front();
      feature.holes.assign(piece.rings.begin() + 1, piece.rings.end());
      keep(std::move(feature), tags, placement);
    } else {
      for (const std::vector<Vec2>& ring : piece.rings) {
        feature.points = ring;
        keep(feature, tags, placement);
      }
    }
  }

  void place(std::vector<Vec2>& points, const Placement& placement) const {
    const Vec2 first = points.front();
    placement.to_local(points);
    if (!std::ranges::all_of(points, [](Vec2 point) { return finite(point); })) {
      refuse_file(label_, {"the object at ", first, " has no place on the terrain: set features.crs"});
    }
  }

  void keep(Feature feature, const Tags& tags, const Placement& placement) {
    feature.id = id_of(feature, tags, parts_++);
    place(feature.points, placement);
    for (std::vector<Vec2>& hole : feature.holes) place(hole, placement);
    if (const Status status = validate(feature); !status) {
      refuse_file(label_, {status.error().message, "; see features.rules"});
    }
    if (overlap(extent(feature), options_.area) && ids_.insert(feature.id).second) {
      features_.push_back(std::move(feature));
      check_object_count(std::ssize(features_), label_, advice);
    }
  }

  void attach_entrances() {
    BoxIndex walled;
    for (std::size_t i = 0; i < features_.size(); ++i) {
      const FeatureKind kind = features_[i].kind;
      if (kind == FeatureKind::building || kind == FeatureKind::obstacle)
        walled.insert(extent(features_[i]), i);
    }
    for (const Opening& entrance : entrances_) {
      std::vector<std::uint64_t> near;
      walled.find(around(entrance.at, entrance_reach), near);
      const auto distance = [&](std::uint64_t i) { return distance_to_outline(features_[i], entrance.at); };
      const auto nearest = std::ranges::min_element(near, {}, distance);
      if (nearest == near.end() || distance(*nearest) > entrance_reach) continue;
      features_[*nearest].entrances.push_back(entrance);
      require(validate(features_[*nearest]));
    }
  }

  Georeference terrain_;
  FeatureOptions options_;
  std::string label_;
  std::size_t parts_ = 0;  ///< Of the object that is being read.
  bool fitted_ = false;
  std::set<std::string> accented_;  ///< Keys for which a rule has a value that is not ASCII.
  std::set<std::string> layers_;
  std::set<std::string> strange_keys_;
  std::unordered_set<FeatureId> ids_;
  std::vector<Feature> features_;
  std::vector<Opening> entrances_;
};

}  // namespace

Result<std::vector<Feature>> read_features(const std::filesystem::path& path, const Georeference& terrain,
                                           const FeatureOptions& options) {
  return guarded([&]() -> Result<std::vector<Feature>> {
    MapReader reader(terrain, options);
    for (const Source& source : locate(path, extensions)) reader.read(source);
    return reader.finish(path.string());
  });
}

}  // namespace dtc::gdal
