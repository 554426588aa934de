#include <dtc/gdal.h>

#include "tests/adapters/gdal/rasters.hpp"
#include "tests/capi/misuse.hpp"

namespace dtc::test {
namespace {

using Georeference = Owned<dtc_gdal_georeference, dtc_gdal_destroy_georeference>;
using SoilMap = Owned<dtc_gdal_soil_map, dtc_gdal_destroy_soil_map>;
using Features = Owned<dtc_terrain, dtc_destroy_terrain>;

/// From 20 to 60 m east of the default raster's centre, and 20 m to either side.
constexpr const char* plot = R"({"type": "FeatureCollection",
  "crs": {"type": "name", "properties": {"name": "EPSG:32633"}},
  "features": [{"type": "Feature", "properties": {"use": "pond", "building": "yes"}, "geometry": {"type": "Polygon",
    "coordinates": [[[500125, 4999875], [500165, 4999875], [500165, 4999915], [500125, 4999915],
                     [500125, 4999875]]]}}]})";

/// Air of 285 K over the default raster.
path write_weather(const TemporaryFolder& folder) {
  return write_raster(folder / "air.nc", {.transform = {10, 0.5, 0, 50, 0, -0.5},
                                          .crs = "EPSG:4326",
                                          .value = [](int, int) { return 285; },
                                          .driver = "netCDF",
                                          .adjust =
                                              [](GDALDatasetH, GDALRasterBandH band) {
                                                GDALSetMetadataItem(band, "standard_name", "air_temperature",
                                                                    nullptr);
                                                GDALSetMetadataItem(band, "units", "K", nullptr);
                                              }});
}

struct CTerrain : Owned<dtc_gdal_terrain, dtc_gdal_destroy_terrain> {
  explicit CTerrain(const path& file, const dtc_gdal_raster_options* options = nullptr) {
    const char* const name = file.c_str();
    ok(dtc_gdal_open_terrain(&name, 1, options, &handle));
    ok(dtc_gdal_get_terrain_info(handle, &info, sizeof info));
  }

  dtc_gdal_terrain_info info{};
};

struct Files {
  TemporaryFolder folder;
  std::string ground = write_raster(folder / "ground.tif");
  /// With a flat roof, 30 m square, at 160 m.
  std::string surface = write_raster(
      folder / "surface.tif", {.value = [](int column, int row) {
        return std::abs(column - 10) < 2 && std::abs(row - 10) < 2 ? 160 : 100 + column + 2 * row;
      }});
  std::string map = folder.write("plot.geojson", plot);
  std::string weather = write_weather(folder);
  std::string changes = folder / "changes.tif";
  CTerrain terrain{ground};
  const dtc_gdal_georeference* georeference = terrain.info.georeference;
};

const Files& files() {
  static const Files made;
  return made;
}

dtc_gdal_soil_map_options by_use(const dtc_gdal_soil_class* classes) {
  dtc_gdal_soil_map_options options = by(dtc_gdal_default_soil_map_options);
  options.field = "use";
  options.classes = classes;
  options.class_count = 1;
  return options;
}

constexpr dtc_gdal_soil_class pond{"pond", {1, 0, {{3, 0, 1}}}};

struct Bench {
  Bench() {
    ok(dtc_gdal_open_soil_map(files().map.c_str(), files().georeference, core, &soils, &map.handle));
  }

  std::vector<Call> calls() {
    const Files& in = files();
    void* const terrain = in.terrain.handle;
    const dtc_vec2 here{0, 0};
    const Size feature_size{sizeof(dtc_feature)};
    return {
        DEFAULTS(dtc_gdal_default_raster_options),
        DEFAULTS(dtc_gdal_default_soil_map_options),
        DEFAULTS(dtc_gdal_default_feature_rule),
        DEFAULTS(dtc_gdal_default_feature_options),
        DEFAULTS(dtc_gdal_default_height_feature_options),
        DEFAULTS(dtc_gdal_default_weather_file_options),
        CALL(dtc_gdal_create_georeference, here, 1.0, &made_georeference.handle),
        CALL(dtc_gdal_get_georeference_info, in.georeference, Out{},
             Size{sizeof(dtc_gdal_georeference_info)}),
        CALL(dtc_gdal_to_local, in.georeference, here, Out{}),
        CALL(dtc_gdal_to_file, in.georeference, here, Out{}),
        CALL(dtc_gdal_geo_origin_of, in.georeference, Out{}),
        CALL(dtc_gdal_length_of_unit, "m", Out{}),
        CALL(dtc_gdal_open_terrain, &name, Count{1}, Optional{by(dtc_gdal_default_raster_options)},
             &made_terrain.handle),
        CALL(dtc_gdal_get_terrain_info, in.terrain.handle, Out{}, Size{sizeof(dtc_gdal_terrain_info)}),
        CALL(dtc_gdal_heights, terrain, here, Out{}, Count{1}),
        CALL(dtc_gdal_triangles, terrain, dtc_box2{}, reinterpret_cast<dtc_triangle_list*>(&triangles)),
        CALL(dtc_gdal_write_post_raster, in.changes.c_str(), in.georeference, 0.1, dtc_post_box{}, Count{1},
             AnyCallback{}, nullptr),
        CALL(dtc_gdal_open_soil_map, in.map.c_str(), in.georeference, static_cast<dtc_core*>(core),
             Optional{soils}, &made_map.handle),
        CALL(dtc_gdal_profiles, static_cast<void*>(map.handle), here, Out{}, Count{1}),
        CALL(dtc_gdal_read_features, in.map.c_str(), in.georeference,
             Optional{by(dtc_gdal_default_feature_options)}, AnyCallback{}, nullptr, feature_size),
        CALL(dtc_gdal_read_height_features, in.surface.c_str(), in.terrain.handle,
             Optional{by(dtc_gdal_default_height_feature_options)}, AnyCallback{}, nullptr, feature_size),
        CALL(dtc_gdal_read_weather_file, in.weather.c_str(), in.georeference,
             Optional{by(dtc_gdal_default_weather_file_options)}, AnyCallback{}, nullptr,
             Size{sizeof(dtc_weather_message)}),
    };
  }

  CCore core;
  const char* name = files().ground.c_str();
  dtc_gdal_soil_map_options soils = by_use(&pond);
  SoilMap map;
  std::vector<Triangle> triangles;
  Georeference made_georeference;
  Owned<dtc_gdal_terrain, dtc_gdal_destroy_terrain> made_terrain;
  SoilMap made_map;
};

TEST_CASE("each function of gdal.h takes a sound call, and refuses a spoilt argument by name") {
  check_misuse<Bench>(C_HEADER);
}

TEST_CASE(
    "in C, a raster gives a core its heights or triangles, by its options, and has a place on the Earth") {
  dtc_gdal_raster_options options = by(dtc_gdal_default_raster_options);
  ok(dtc_gdal_length_of_unit("feet", &options.vertical_unit));
  options.origin = {500'005, 4'999'995};
  options.nodata = 160;
  const CTerrain terrain(files().ground, &options);
  CHECK(terrain.info.step.x == near(10, 1e-6));
  CHECK(terrain.info.bounds.min.y == near(-200, 1e-6));
  const CCore core;
  ok(dtc_set_supply_heights(core, dtc_gdal_heights, terrain.handle));
  CHECK(core.height({50, -20}) == near(109 * 0.3048, 1e-3));
  ok(dtc_set_supply_triangles(core, dtc_gdal_triangles, terrain.handle));
  CHECK(core.height({50, -20}) == near(109 * 0.3048, 1e-3));
  double height = 0;
  CHECK(dtc_height(core, {199, -199}, &height) == DTC_NO_GROUND);

  dtc_vec2 place;
  ok(dtc_gdal_to_file(terrain.info.georeference, {50, -20}, &place));
  CHECK(place.y == near(4'999'975, 1e-6));
  dtc_gdal_georeference_info info;
  ok(dtc_gdal_get_georeference_info(terrain.info.georeference, &info, sizeof info));
  CHECK(info.working_origin.x == 500'005);
  CHECK(std::string(info.working_wkt).find("UTM zone 33N") != std::string::npos);
  dtc_geo_origin origin;
  ok(dtc_gdal_geo_origin_of(terrain.info.georeference, &origin));
  CHECK(origin.longitude == near(15, 1e-3));  // The zone's meridian.

  Georeference plain;
  check_status(dtc_gdal_create_georeference({10, 20}, 0, &plain.handle), DTC_INVALID_ARGUMENT, "'unit' is 0");
  ok(dtc_gdal_create_georeference({10, 20}, 2, &plain.handle));
  ok(dtc_gdal_to_local(plain, {13, 20}, &place));
  CHECK(place.x == 6);
}

TEST_CASE("in C, a raster is not mirrored on a core that has y up and counts in feet") {
  dtc_settings settings = by(dtc_default_settings);
  settings.axes = {DTC_AXIS_X, DTC_AXIS_MINUS_Z, DTC_AXIS_Y, 0, 0.3048, 1};
  const CCore core(settings);
  ok(dtc_set_supply_heights(core, dtc_gdal_heights, files().terrain.handle));
  // Its places in plan are (x, z), and z points south.
  CHECK(core.height({0, 10 / 0.3048}) * 0.3048 == near(132, 1e-3));
}

TEST_CASE("in C, a core's changes are written where GDAL finds them") {
  const CCore core;
  core.make_crater({0, 0});
  const dtc_post_box posts{{-20, -20}, {20, 20}};
  const dtc_gdal_read_posts_fn read = [](void* context, const dtc_post_box* box, double* values,
                                         size_t count) {
    return dtc_read_changes(static_cast<dtc_core*>(context), *box, values, count);
  };
  ok(dtc_gdal_write_post_raster(files().changes.c_str(), files().georeference, 0.1, &posts, 1, read,
                                static_cast<dtc_core*>(core)));
  const double written = probe(must(gdal::open_raster_terrain(path(files().changes))), {500'105, 4'999'895});
  CHECK(written < -0.1);
  CHECK(written == near(core.height({0, 0}), 1e-4));
}

TEST_CASE("in C, a map's class lays its soil") {
  const Bench bench;
  ok(dtc_set_supply_profiles(bench.core, dtc_gdal_profiles, bench.map.handle));
  for (const double east : {0, 40}) {
    dtc_soil_id soil = 0;
    ok(dtc_soil_at(bench.core, {east, 0}, 0, &soil));
    CHECK((soil == 3) == (east == 40));
  }
}

/// The kind and the height of the one feature that a call lends.
std::pair<uint32_t, double> only_feature(auto call, const std::string& file, auto* terrain,
                                         const auto& options) {
  std::pair<uint32_t, double> found;
  const dtc_gdal_features_fn take = [](void* context, const dtc_feature* features, size_t count) {
    if (count != 1) return dtc_fail(DTC_BAD_FILE, "there is not one feature");
    *static_cast<std::pair<uint32_t, double>*>(context) = {features->kind, features->height};
    Features supply;
    return dtc_terrain_from_features(features, count, &supply.handle);
  };
  ok(call(file.c_str(), terrain, &options, take, &found, sizeof(dtc_feature)));
  return found;
}

TEST_CASE(
    "in C, a host's rules come before the standard ones, and a raster of the surface shows a building") {
  const Files& in = files();
  dtc_gdal_feature_options options = by(dtc_gdal_default_feature_options);
  CHECK(only_feature(dtc_gdal_read_features, in.map, in.georeference, options).first == DTC_FEATURE_BUILDING);

  dtc_feature like = by(dtc_default_feature);
  like.kind = DTC_FEATURE_WATER;
  like.form = DTC_FEATURE_FORM_AREA;
  like.depth = 2;
  const dtc_gdal_tag tag{"use", "pond|lake"};
  const dtc_gdal_feature_rule rule{sizeof rule, &tag, 1, &like};
  options.rules = &rule;
  options.rule_count = 1;
  CHECK(only_feature(dtc_gdal_read_features, in.map, in.georeference, options).first == DTC_FEATURE_WATER);

  dtc_gdal_height_feature_options raised = by(dtc_gdal_default_height_feature_options);
  const auto [kind, height] =
      only_feature(dtc_gdal_read_height_features, in.surface, in.terrain.handle, raised);
  CHECK(kind == DTC_FEATURE_BUILDING);
  CHECK(height == near(30, 3));
  raised.kind = DTC_FEATURE_TREE;
  CHECK(only_feature(dtc_gdal_read_height_features, in.surface, in.terrain.handle, raised).first ==
        DTC_FEATURE_WOOD);
}

TEST_CASE("in C, a weather file's messages become an environment's weather") {
  const CCore core;
  Owned<dtc_environment, dtc_destroy_environment> air;
  ok(dtc_connect_environment(core, nullptr, &air.handle));
  const dtc_gdal_weather_file_fn send = [](void* context, const dtc_gdal_weather_file* file) {
    if (file->data != 1U << DTC_DATUM_TEMPERATURE) return dtc_fail(DTC_BAD_FILE, "it has other data");
    return dtc_send_weather(static_cast<dtc_environment*>(context), file->messages, file->message_count);
  };
  const auto read = [&](const dtc_gdal_weather_file_options* options) {
    return dtc_gdal_read_weather_file(files().weather.c_str(), files().georeference, options, send,
                                      air.handle, sizeof(dtc_weather_message));
  };
  ok(read(nullptr));
  dtc_weather weather;
  ok(dtc_get_weather(air, {0, 0, 2}, DTC_FINEST_LEVEL, &weather, sizeof weather));
  CHECK(weather.temperature == near(11.85, 0.01));

  dtc_gdal_weather_file_options options = by(dtc_gdal_default_weather_file_options);
  options.required = 1U << DTC_DATUM_HUMIDITY;
  check_status(read(&options), DTC_BAD_FILE, "humidity");
}

}  // namespace
}  // namespace dtc::test
