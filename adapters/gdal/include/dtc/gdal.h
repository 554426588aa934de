/* Reads terrain, soils, features and weather from the files that GDAL knows. See docs/terrain.md,
 * docs/features.md and docs/weather-feeds.md; the headers in dtc/gdal say more of each call and field.
 *
 * The conventions are those of dtc.h. Any thread may make these calls. Every `options` may be null. Local
 * metres are east, north and up, whatever a core's axes.
 */
#ifndef DTC_GDAL_H
#define DTC_GDAL_H

#include <dtc/environment.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Coordinates ---- */

/* Ties a terrain's local metres to its file's coordinates, in which longitude comes before latitude. */
typedef struct dtc_gdal_georeference dtc_gdal_georeference;

/* For a terrain with no coordinate system, such as a mesh, whose units are `unit` metres long. A raster
 * terrain has one of its own. */
dtc_status dtc_gdal_create_georeference(dtc_vec2 origin, double unit, dtc_gdal_georeference** georeference);
/* Takes null too. */
void dtc_gdal_destroy_georeference(dtc_gdal_georeference* georeference);

typedef struct dtc_gdal_georeference_info {
  size_t size;
  dtc_vec2 origin;         /* In file coordinates. */
  dtc_vec2 working_origin; /* In metres on the working grid, whose scale is true. */
  const char* working_wkt; /* Empty if it has no place on the Earth. It lasts as long as the georeference. */
} dtc_gdal_georeference_info;

dtc_status dtc_gdal_get_georeference_info(const dtc_gdal_georeference* georeference,
                                          dtc_gdal_georeference_info* info, size_t size);
dtc_status dtc_gdal_to_local(const dtc_gdal_georeference* georeference, dtc_vec2 file, dtc_vec2* local);
dtc_status dtc_gdal_to_file(const dtc_gdal_georeference* georeference, dtc_vec2 local, dtc_vec2* file);
/* For an environment's settings. It fails if the terrain has no place on the Earth. */
dtc_status dtc_gdal_geo_origin_of(const dtc_gdal_georeference* georeference, dtc_geo_origin* geo_origin);

/* In metres, of a unit as files and people spell it: "m", "Feet", "us-survey-foot"... */
dtc_status dtc_gdal_length_of_unit(const char* name, double* length);

/* ---- A terrain from rasters ---- */

typedef struct dtc_gdal_terrain dtc_gdal_terrain;

/* What a file leaves open or gets wrong. An empty text or a NaN, the defaults, leaves it to the file. */
typedef struct dtc_gdal_raster_options {
  size_t size;
  const char* crs;        /* "EPSG:4326", WKT or a PROJ string. */
  const char* band;       /* A band's or subdataset's number (from 1) or name, or a file's name in a zip. */
  double vertical_unit;   /* m */
  double horizontal_unit; /* m, for a file with no coordinate system. */
  double nodata;          /* A stored value that means a void. */
  dtc_vec2 origin;        /* In file coordinates. NaN stands for the centre. */
  size_t cache_bytes;     /* The most that the windows read so far may hold. */
} dtc_gdal_raster_options;

/* It lasts as long as its terrain. */
typedef struct dtc_gdal_terrain_info {
  size_t size;
  const char* name; /* For a core's `terrain_name`: equal wherever the data and the origin are equal. */
  dtc_box2 bounds;  /* Holds every node, in local metres. */
  dtc_vec2 step;    /* m from one column, and one row, to the next, at the origin. */
  const dtc_gdal_georeference* georeference;
} dtc_gdal_terrain_info;

dtc_status dtc_gdal_default_raster_options(dtc_gdal_raster_options* options, size_t size);
/* Opens files, and folders of files, as one terrain. Several must be tiles of one lattice. */
dtc_status dtc_gdal_open_terrain(const char* const* paths, size_t count,
                                 const dtc_gdal_raster_options* options, dtc_gdal_terrain** terrain);
dtc_status dtc_gdal_get_terrain_info(const dtc_gdal_terrain* terrain, dtc_gdal_terrain_info* info,
                                     size_t size);
/* As in `dtc_set_supply_heights(core, dtc_gdal_heights, terrain)`. Both describe exactly the same surface. */
dtc_status dtc_gdal_heights(void* terrain, const dtc_vec2* at, double* heights, size_t count);
dtc_status dtc_gdal_triangles(void* terrain, const dtc_box2* area, dtc_triangle_list* list);
/* Takes null too. No command may use the terrain any longer. */
void dtc_gdal_destroy_terrain(dtc_gdal_terrain* terrain);

/* Gives a value for each post, as dtc_read_changes does. */
typedef dtc_status (*dtc_gdal_read_posts_fn)(void* context, const dtc_post_box* posts, double* values,
                                             size_t count);
/* Writes a sparse GeoTIFF on the working grid, with a pixel centred on each post and zero outside the boxes.
 * Posts are `spacing` metres apart. */
dtc_status dtc_gdal_write_post_raster(const char* path, const dtc_gdal_georeference* georeference,
                                      double spacing, const dtc_post_box* boxes, size_t count,
                                      dtc_gdal_read_posts_fn read, void* context);

/* ---- A map of soils: polygons, or a raster of classes ---- */

typedef struct dtc_gdal_soil_map dtc_gdal_soil_map;

typedef struct dtc_gdal_soil_class {
  const char* value; /* A number is spelled in decimals, as "12". */
  dtc_soil_profile profile;
} dtc_gdal_soil_class;

/* The texts are empty by default. */
typedef struct dtc_gdal_soil_map_options {
  size_t size;
  const char* field; /* Of polygons: the attribute that holds the class, if there are several. */
  const char* layer; /* A layer's name, or a band's number or name, if there are several. */
  const char* crs;   /* Takes the place of the map's own. A map with none is in the terrain's. */
  const dtc_gdal_soil_class* classes; /* A class that names a soil needs no entry. */
  size_t class_count;
  uint32_t ignore_unmapped; /* Leaves the default profile under other classes, instead of failing. */
  uint32_t reserved;
} dtc_gdal_soil_map_options;

dtc_status dtc_gdal_default_soil_map_options(dtc_gdal_soil_map_options* options, size_t size);
/* The map is for cores that have this one's soils. */
dtc_status dtc_gdal_open_soil_map(const char* path, const dtc_gdal_georeference* georeference,
                                  const dtc_core* core, const dtc_gdal_soil_map_options* options,
                                  dtc_gdal_soil_map** map);
/* As in `dtc_set_supply_profiles(core, dtc_gdal_profiles, map)`. */
dtc_status dtc_gdal_profiles(void* map, const dtc_vec2* at, dtc_soil_profile* profiles, size_t count);
/* Takes null too. No command may use the map any longer. */
void dtc_gdal_destroy_soil_map(dtc_gdal_soil_map* map);

/* ---- Features, from a map or from a raster of the surface ---- */

typedef struct dtc_gdal_tag {
  const char* key;   /* An attribute, or "@layer". Case does not matter. */
  const char* value; /* "a|b" is either, and "*" is any but "no" or "false". */
} dtc_gdal_tag;

enum { DTC_GDAL_MAKES_FEATURE, DTC_GDAL_MAKES_ENTRANCE, DTC_GDAL_MAKES_NOTHING };

/* Says what a map's objects with certain tags are. Those in one array all have one size. */
typedef struct dtc_gdal_feature_rule {
  size_t size;
  const dtc_gdal_tag* tags; /* All must hold. */
  size_t tag_count;
  const dtc_feature* like; /* Its form says which objects the rule takes. Null for the defaults. */
  uint32_t makes;          /* DTC_GDAL_MAKES_ */
  uint32_t reserved;
} dtc_gdal_feature_rule;

typedef struct dtc_gdal_feature_options {
  size_t size;
  const dtc_gdal_feature_rule* rules; /* The first that fits an object counts. */
  size_t rule_count;
  uint32_t standard_rules; /* Whether those for OpenStreetMap's tags follow them, as they do by default. */
  uint32_t reserved;
  const char* layer; /* Reads only this one, unless it is empty. */
  const char* crs;   /* As for a map of soils. */
  dtc_box2 area;     /* Keeps only what touches this, in local metres. */
} dtc_gdal_feature_options;

enum { DTC_GDAL_ANY_KIND = 255 };

typedef struct dtc_gdal_height_feature_options {
  size_t size;
  uint32_t kind; /* DTC_FEATURE_BUILDING or _TREE. With DTC_GDAL_ANY_KIND, the shape of a top decides. */
  uint32_t above_ground; /* The raster holds heights above the ground already, and not elevations. */
  double min_height;     /* m */
  double widest_tree;    /* m. A wider canopy is a wood. */
  dtc_box2 area;         /* Reads only this, in local metres. */
  const dtc_gdal_raster_options* raster; /* May be null. */
} dtc_gdal_height_feature_options;

/* Is lent all of them at once, as dtc_terrain_from_features and dtc_put_features take them. */
typedef dtc_status (*dtc_gdal_features_fn)(void* context, const dtc_feature* features, size_t count);

dtc_status dtc_gdal_default_feature_rule(dtc_gdal_feature_rule* rule, size_t size);
dtc_status dtc_gdal_default_feature_options(dtc_gdal_feature_options* options, size_t size);
dtc_status dtc_gdal_default_height_feature_options(dtc_gdal_height_feature_options* options, size_t size);
/* Reads OSM, GeoPackage, shapefile or GeoJSON into the terrain's local metres. */
dtc_status dtc_gdal_read_features(const char* path, const dtc_gdal_georeference* georeference,
                                  const dtc_gdal_feature_options* options, dtc_gdal_features_fn take,
                                  void* context, size_t feature_size);
/* Finds buildings, trees and woods where a raster of the surface stands above the terrain. */
dtc_status dtc_gdal_read_height_features(const char* path, const dtc_gdal_terrain* terrain,
                                         const dtc_gdal_height_feature_options* options,
                                         dtc_gdal_features_fn take, void* context, size_t feature_size);

/* ---- Forecasts and analyses, in GRIB2 or NetCDF ---- */

typedef struct dtc_gdal_weather_file_options {
  size_t size;
  dtc_weather_grid grid; /* The file is sampled at the centres of these cells: give the environment's. */
  double ground_level;   /* The z of the ground. It matters with layers. */
  double time;           /* UTC: the nearest valid time is read. NaN, the default, stands for the first. */
  uint32_t data;         /* A mask of what to read, if the file has it, */
  uint32_t required;     /* and of what it may not lack. */
  const dtc_geo_origin* geo_origin; /* Places a terrain that has no coordinate system. May be null. */
} dtc_gdal_weather_file_options;

typedef struct dtc_gdal_weather_file {
  size_t size;
  const dtc_weather_message* messages; /* For dtc_send_weather. */
  size_t message_count;
  uint32_t data; /* A mask of what they set. */
  uint32_t reserved;
  double time;         /* When they are valid, or NaN if the file does not say. */
  const double* times; /* All the valid times in the file, rising. */
  size_t time_count;
} dtc_gdal_weather_file;

typedef dtc_status (*dtc_gdal_weather_file_fn)(void* context, const dtc_gdal_weather_file* file);

dtc_status dtc_gdal_default_weather_file_options(dtc_gdal_weather_file_options* options, size_t size);
/* Lends `take` the weather of a file, or of a zip or folder of them. */
dtc_status dtc_gdal_read_weather_file(const char* path, const dtc_gdal_georeference* georeference,
                                      const dtc_gdal_weather_file_options* options,
                                      dtc_gdal_weather_file_fn take, void* context, size_t message_size);

#ifdef __cplusplus
}
#endif

#endif
