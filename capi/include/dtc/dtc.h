/* The Dynamic Terrain Core for C99, and for any language that can call C. See docs/c-api.md. The C++ headers
 * beside this one say more of each call and field, under the same names.
 *
 * A call that can fail returns a dtc_status, and dtc_last_error names the cause.
 *
 * A struct that starts with `size` may grow at its end; the others never change. Start one with its defaults
 * function. Wherever the library writes such a struct, give it your `sizeof`. A uint32_t that says yes or no
 * is 0 for no. Leave `reserved` fields at 0.
 *
 * A command is a function and a context, which it gets back first. A null function brings back the default.
 * What a command is given is lent until it returns.
 *
 * No other pointer may be null, unless a comment says so or its count is zero. The library copies what it
 * keeps, but for contexts.
 */
#ifndef DTC_DTC_H
#define DTC_DTC_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Version and errors ---- */

#define DTC_VERSION_MAJOR 0
#define DTC_VERSION_MINOR 1
#define DTC_VERSION_PATCH 0

typedef struct dtc_version {
  uint32_t major, minor, patch;
} dtc_version;

/* Of the library, which may be newer or older than this header. */
dtc_version dtc_get_version(void);

typedef int32_t dtc_status;
enum {
  DTC_OK = 0,
  DTC_INVALID_ARGUMENT = 1, /* A pointer, size, value or setting makes no sense. */
  DTC_STALE_ID = 2,         /* The thing was removed, or never existed. */
  DTC_LIMIT_EXCEEDED = 3,   /* Input is past a stated limit. */
  DTC_COMMAND_FAILED = 4,   /* A command failed, or gave an answer that makes no sense. */
  DTC_PENDING = 5,          /* Not known yet. A supply command returns this to be asked again later. */
  DTC_NO_GROUND = 6,        /* The place is a void, or outside the terrain. */
  DTC_BAD_MESSAGE = 7,      /* A message is damaged. */
  DTC_FOREIGN_MESSAGE = 8,  /* A message is sound, but of another exercise, terrain or version. */
  DTC_BAD_FILE = 9,         /* A file is missing, damaged, foreign or ambiguous. */
  DTC_BUSY = 10,            /* The same call is already running. */
  DTC_INTERNAL = 11,        /* Memory ran out, or the core is at fault. */
  DTC_UNREACHABLE = 12      /* A server did not answer in time, or refused us. */
};

/* Why this thread's last failing call failed. Never null; the thread's next failure overwrites it. */
const char* dtc_last_error(void);

/* For a command to fail in its own words: `return dtc_fail(DTC_BAD_FILE, "tile 7 is missing");` */
dtc_status dtc_fail(dtc_status status, const char* message);

/* ---- Geometry: metres east, north and up, unless dtc_settings.axes says otherwise ---- */

typedef struct dtc_vec2 {
  double x, y;
} dtc_vec2;

typedef struct dtc_vec3 {
  double x, y, z;
} dtc_vec3;

/* From a body's axes to the world's. Its length does not matter, but may not be zero. */
typedef struct dtc_quaternion {
  double w, x, y, z;
} dtc_quaternion;

typedef struct dtc_box2 {
  dtc_vec2 min, max;
} dtc_box2;

typedef struct dtc_box3 {
  dtc_vec3 min, max;
} dtc_box3;

typedef struct dtc_vertex {
  dtc_vec3 position;
  dtc_vec2 uv;
  dtc_vec3 normal; /* Zero stands for the triangle's own. */
} dtc_vertex;

/* A host numbers its triangles below this, and the core numbers its own from here up. */
#define DTC_FIRST_MADE_ID 0x8000000000000000u

typedef struct dtc_triangle {
  uint64_t id;
  dtc_vertex vertices[3]; /* In either winding. */
} dtc_triangle;

/* Three vertex numbers. */
typedef struct dtc_face {
  uint32_t corners[3];
} dtc_face;

/* Of a post, a cell or a zone: so many east and north of the origin. */
typedef struct dtc_index {
  int32_t x, y;
} dtc_index;

/* Posts, both corners included. */
typedef struct dtc_post_box {
  dtc_index min, max;
} dtc_post_box;

/* The orientation of a level body whose x axis points `angle` radians counter-clockwise from east. */
dtc_quaternion dtc_heading(double angle);

/* A position as floats from an origin of the IG's choice. Equal positions give equal floats. */
dtc_status dtc_to_floats(dtc_vec3 position, dtc_vec3 origin, float floats[3]);

/* ---- Lists that a command fills ---- */

typedef struct dtc_triangle_list dtc_triangle_list;
typedef struct dtc_face_list dtc_face_list;
typedef struct dtc_byte_list dtc_byte_list;

dtc_status dtc_append_triangles(dtc_triangle_list* list, const dtc_triangle* triangles, size_t count);
dtc_status dtc_append_faces(dtc_face_list* list, const dtc_face* faces, size_t count);
dtc_status dtc_append_bytes(dtc_byte_list* list, const void* bytes, size_t count);

/* ---- Soils ---- */

/* A place in a core's table of soils. */
typedef uint32_t dtc_soil_id;

/* The visual materials of the standard soils. A host's own soils may use any number. */
enum {
  DTC_MATERIAL_SAND,
  DTC_MATERIAL_LOAM,
  DTC_MATERIAL_CLAY,
  DTC_MATERIAL_GRAVEL,
  DTC_MATERIAL_ROCK,
  DTC_MATERIAL_PAVEMENT,
  DTC_MATERIAL_SNOW
};

/* Bekker-Wong pressure and Janosi shear. See docs/soil.md. */
typedef struct dtc_soil {
  size_t size;
  const char* name; /* The library's last as long as their core, or the library for a standard soil. */
  double n;
  double kc;                /* N/m^(n+1) */
  double kphi;              /* N/m^(n+2) */
  double cohesion;          /* Pa */
  double friction_angle;    /* degrees */
  double shear_modulus;     /* m */
  double repose_angle;      /* degrees, of the loose soil */
  double density;           /* kg/m3, undisturbed */
  double swell;             /* Growth in volume when dug, as a share. */
  double compressibility;   /* Share of a rut's depth that is compaction. */
  double elastic_modulus;   /* Pa/m */
  double crater_efficiency; /* Cooper's E */
  double wet_bearing;       /* The share of kc and kphi that is left when it is saturated, */
  double wet_shear;         /* and of cohesion and friction. */
  uint32_t hard;            /* Only explosions change it. */
  uint32_t material;
  float colour[3]; /* sRGB, from 0 to 1. */
  uint32_t reserved;
} dtc_soil;

dtc_status dtc_default_soil(dtc_soil* soil, size_t size);
size_t dtc_standard_soil_count(void);
dtc_status dtc_get_standard_soil(size_t index, dtc_soil* soil, size_t size);
dtc_status dtc_find_standard_soil(const char* name, dtc_soil* soil, size_t size);
/* Names the first value that is out of range. */
dtc_status dtc_validate_soil(const dtc_soil* soil);

typedef struct dtc_stratum {
  dtc_soil_id soil;
  uint32_t reserved;
  double thickness; /* m. The last stratum has no bottom, whatever this says. */
} dtc_stratum;

enum { DTC_MAX_STRATA = 6 };

/* What lies below a place, from the undisturbed surface down. */
typedef struct dtc_soil_profile {
  uint32_t count;
  uint32_t reserved;
  dtc_stratum strata[DTC_MAX_STRATA];
} dtc_soil_profile;

typedef struct dtc_named_stratum {
  const char* soil;
  double thickness; /* m */
} dtc_named_stratum;

/* ---- Settings ---- */

typedef struct dtc_grid {
  double spacing;     /* m between posts, from 0.005 to 10. */
  int32_t cell_posts; /* Along a cell's side: a multiple of 16, up to 1024. */
  uint32_t reserved;
} dtc_grid;

enum { DTC_AXIS_X, DTC_AXIS_Y, DTC_AXIS_Z, DTC_AXIS_MINUS_X, DTC_AXIS_MINUS_Y, DTC_AXIS_MINUS_Z };

/* The host's own axes and units, for places, poses, forces and triangles. */
typedef struct dtc_axes {
  uint32_t east, north, up; /* DTC_AXIS_ */
  uint32_t reserved;
  double length_unit; /* m */
  double force_unit;  /* N */
} dtc_axes;

enum { DTC_ROLE_PEER, DTC_ROLE_AUTHORITY, DTC_ROLE_CLIENT, DTC_ROLE_CONTROLLER };

typedef struct dtc_network_settings {
  size_t size;
  uint32_t exercise;       /* Messages of other exercises are refused. */
  uint32_t role;           /* DTC_ROLE_ */
  double send_interval;    /* s of simulated time; 0 sends every frame. */
  size_t message_size;     /* The longest message to send, in bytes, from 256 up. */
  double max_clock_lead;   /* s by which a peer's clock may be ahead of ours. */
  uint64_t writer;         /* Tells this core from its peers. 0 draws a new number at each start. */
  size_t max_inbox;        /* Bytes that decoded messages may fill until the next update. */
  const char* name;        /* For the peers' lists, up to 32 bytes. */
  double max_bandwidth;    /* Bytes to send per simulated second, from 2,000 up. */
  double distant_interval; /* s between sends of ground that is near no peer. */
  double delay;            /* s by the clock from a change until queries and views see it. */
  double max_report_depth; /* m of compaction beyond which an authority believes no client. */
  int32_t zone_cells;      /* If set, a message's posts lie in one square zone, so many cells wide. */
  uint32_t allow_control;  /* Whether an authority takes a controller's word. */
} dtc_network_settings;

/* Parts of the soil model that can be left out, and the bounds on its work. */
typedef struct dtc_physics {
  size_t size;
  uint32_t shear, slip_sinkage, berms, slumping;
  uint32_t posts_per_update; /* Craters, earthworks and slumping get this much work in each. */
  uint32_t reserved;
  double prefetch_time; /* s: the ground is asked for this far ahead of each modifier. */
} dtc_physics;

typedef struct dtc_storage_settings {
  size_t size;
  double save_interval; /* s of simulated time */
  double pack_time;     /* s of simulated time after which a tile that nothing uses is packed. */
  size_t memory_limit;  /* Bytes of tiles, beyond which saved ones are left to the load command. */
} dtc_storage_settings;

/* What is fixed for the life of a core. Peers must agree on the terrain's name, the grid and the soils. */
typedef struct dtc_settings {
  size_t size;
  const char* terrain_name;
  dtc_grid grid;
  const dtc_soil* soils; /* Added to the standard soils. All have one size. */
  size_t soil_count;
  const dtc_named_stratum* strata; /* From the top down, unless a command supplies profiles. */
  size_t stratum_count;
  dtc_axes axes;
  size_t reserved_memory;              /* Bytes set aside, so that new tiles need no allocation. */
  const dtc_network_settings* network; /* Null for the defaults, as are the next two. */
  const dtc_physics* physics;
  const dtc_storage_settings* storage;
} dtc_settings;

dtc_status dtc_default_network_settings(dtc_network_settings* settings, size_t size);
dtc_status dtc_default_physics(dtc_physics* physics, size_t size);
dtc_status dtc_default_storage_settings(dtc_storage_settings* settings, size_t size);
dtc_status dtc_default_settings(dtc_settings* settings, size_t size);

/* ---- The core ---- */

/* One thread at a time drives a core. The calls marked "any thread" may run beside that one. */
typedef struct dtc_core dtc_core;

/* A core in this process. Until it gets a supply command, its ground is level at height zero. */
dtc_status dtc_create(const dtc_settings* settings, dtc_core** core);

enum {
  DTC_BLOCKING, /* An update waits for the server, and gives the forces that a local core would. */
  DTC_PIPELINED /* An update never waits: it predicts the forces, and blends in the server's. */
};

/* How to reach a server. See docs/proxy.md. */
typedef struct dtc_connection {
  size_t size;
  const char* address; /* "127.0.0.1:7350" */
  uint32_t mode;       /* DTC_BLOCKING or DTC_PIPELINED */
  uint32_t reserved;
  double deadline;                  /* s to wait for the server, 2 by default. */
  const char* token;                /* May be null. */
  const char* trusted_certificates; /* PEM text. If it is given, TLS is used. May be null. */
  double blend_time;                /* s over which a correction is blended in, 0.05 by default. */
  dtc_box2 region;                  /* As for dtc_set_interest, from the start. Everywhere by default. */
} dtc_connection;

dtc_status dtc_default_connection(dtc_connection* connection, size_t size);

/* A core on a server, which takes the same calls as a local one. This is in the proxy's library. */
dtc_status dtc_connect(const dtc_settings* settings, const dtc_connection* connection, dtc_core** core);

/* Takes null too. No other call on the core may be running, so no command may do this. */
void dtc_destroy(dtc_core* core);

/* Runs one frame, `step` seconds long. An error stops only its own part, and the first is returned. */
dtc_status dtc_update(dtc_core* core, double step);

enum { DTC_SEVERITY_NOTE, DTC_SEVERITY_WARNING, DTC_SEVERITY_ERROR };

/* Hears of every error in a frame. */
typedef dtc_status (*dtc_log_fn)(void* context, uint32_t severity, const char* message);
dtc_status dtc_set_log(dtc_core* core, dtc_log_fn command, void* context);

/* Calls `task(tasks, i)` once for each i below `count`, on any threads, and returns when all have ended. */
typedef dtc_status (*dtc_task_fn)(void* tasks, size_t index);
typedef dtc_status (*dtc_run_tasks_fn)(void* context, dtc_task_fn task, void* tasks, size_t count);
dtc_status dtc_set_run_tasks(dtc_core* core, dtc_run_tasks_fn command, void* context);

/* Counts as of the last update. */
typedef struct dtc_statistics {
  size_t size;
  uint64_t tiles;        /* In memory, unpacked. */
  uint64_t pending_work; /* Above zero until explosions, earthworks and slumping are finished. */
  uint64_t posts_sent, bytes_sent, messages_sent, messages_received, messages_refused;
  uint64_t unsent_tiles, unsaved_tiles, packed_tiles, spilled_tiles;
  uint64_t ground_bytes;    /* Memory that tiles take, packed or not. */
  uint64_t reports_refused; /* Posts for which an authority did less than a client said. */
  uint64_t writer;          /* This core's number among its peers. */
  uint64_t epoch;           /* Rises with each reset of the exercise. */
  uint64_t exchanges;       /* Of a remote core: round trips to its server. */
  uint64_t unconfirmed;     /* Of a remote core: predicted frames that its server has yet to answer. */
} dtc_statistics;

/* Any thread. */
dtc_status dtc_get_statistics(const dtc_core* core, dtc_statistics* statistics, size_t size);

/* ---- Supplying the ground. These commands run on any thread that updates, queries or picks up. ---- */

/* Gives the undisturbed height at each place. The heights start as NaN, which means a void. */
typedef dtc_status (*dtc_supply_heights_fn)(void* context, const dtc_vec2* at, double* heights, size_t count);
dtc_status dtc_set_supply_heights(dtc_core* core, dtc_supply_heights_fn command, void* context);

/* Appends every triangle that touches the area. On a core, this and the heights replace each other. */
typedef dtc_status (*dtc_supply_triangles_fn)(void* context, const dtc_box2* area, dtc_triangle_list* list);
dtc_status dtc_set_supply_triangles(dtc_core* core, dtc_supply_triangles_fn command, void* context);

/* Gives the strata at each place. The profiles start as the settings' strata. */
typedef dtc_status (*dtc_supply_profiles_fn)(void* context, const dtc_vec2* at, dtc_soil_profile* profiles,
                                             size_t count);
dtc_status dtc_set_supply_profiles(dtc_core* core, dtc_supply_profiles_fn command, void* context);

typedef struct dtc_condition {
  size_t size;
  double wetness;     /* From 0, the soil as it is described, to 1, saturated. */
  double frost_depth; /* m */
} dtc_condition;

/* Adjusts the condition at each place, which starts as the environment's weather has left it. Set the command
 * again when its answers change. */
typedef dtc_status (*dtc_supply_conditions_fn)(void* context, const dtc_vec2* at, dtc_condition* conditions,
                                               size_t count);
dtc_status dtc_set_supply_conditions(dtc_core* core, dtc_supply_conditions_fn command, void* context,
                                     size_t condition_size);

/* Hears, once a frame, of the posts that changed for any reason. */
typedef dtc_status (*dtc_post_boxes_fn)(void* context, const dtc_post_box* boxes, size_t count);
dtc_status dtc_set_ground_changed(dtc_core* core, dtc_post_boxes_fn command, void* context);

/* ---- Ready-made supply commands, which any thread may call ---- */

typedef struct dtc_terrain dtc_terrain;

/* Gives NaN for a void. */
typedef double (*dtc_height_fn)(void* context, double x, double y);

/* Heights on a regular lattice. Each square is split from its first node to the opposite one. */
typedef struct dtc_height_array {
  size_t size;
  dtc_vec2 origin; /* Where the first height stands. */
  dtc_vec2 step;   /* From one column, and one row, to the next. Either may be negative. */
  size_t columns, rows;
  const float* heights; /* Row by row. */
  size_t height_count;
} dtc_height_array;

dtc_status dtc_default_height_array(dtc_height_array* array, size_t size);

/* These two make a context for dtc_terrain_heights, */
dtc_status dtc_terrain_from_function(dtc_height_fn height, void* context, dtc_terrain** terrain);
dtc_status dtc_terrain_from_array(const dtc_height_array* array, dtc_terrain** terrain);
/* and these for dtc_terrain_triangles. The second samples heights on a square lattice, `step` apart. */
dtc_status dtc_terrain_from_triangles(const dtc_triangle* triangles, size_t count, dtc_terrain** terrain);
dtc_status dtc_terrain_from_lattice(dtc_supply_heights_fn heights, void* context, double step,
                                    dtc_terrain** terrain);

/* As in `dtc_set_supply_heights(core, dtc_terrain_heights, terrain)`. */
dtc_status dtc_terrain_heights(void* terrain, const dtc_vec2* at, double* heights, size_t count);
dtc_status dtc_terrain_triangles(void* terrain, const dtc_box2* area, dtc_triangle_list* list);

/* Takes null too. No command may use the terrain any longer. */
void dtc_destroy_terrain(dtc_terrain* terrain);

/* ---- Queries: any thread ---- */

enum { DTC_PRESENCE_GROUND, DTC_PRESENCE_NONE, DTC_PRESENCE_PENDING };

typedef struct dtc_ground_sample {
  size_t size;
  uint32_t presence; /* DTC_PRESENCE_ */
  dtc_soil_id soil;  /* What lies at the surface now. */
  double height;
  dtc_vec3 normal;
  double change;     /* m above the undisturbed surface */
  double loose;      /* m of loose soil on top */
  double compaction; /* m by which the soil below has been pressed together */
} dtc_ground_sample;

/* These four fail with DTC_NO_GROUND or DTC_PENDING where there is no answer. */
dtc_status dtc_height(const dtc_core* core, dtc_vec2 at, double* height);
dtc_status dtc_normal(const dtc_core* core, dtc_vec2 at, dtc_vec3* normal);
dtc_status dtc_soil_at(const dtc_core* core, dtc_vec2 at, double depth, dtc_soil_id* soil);
dtc_status dtc_sample(const dtc_core* core, dtc_vec2 at, dtc_ground_sample* sample, size_t size);

/* Gives NaN over voids, and where the answer is pending, which the status then says. */
dtc_status dtc_heights(const dtc_core* core, const dtc_vec2* at, double* heights, size_t count);
dtc_status dtc_samples(const dtc_core* core, const dtc_vec2* at, dtc_ground_sample* samples, size_t count,
                       size_t sample_size);
/* The weather's wetness and frost, as the host's command has adjusted them. */
dtc_status dtc_conditions(const dtc_core* core, const dtc_vec2* at, dtc_condition* conditions, size_t count,
                          size_t condition_size);

/* The standard soils and the host's own. */
dtc_status dtc_soil_count(const dtc_core* core, size_t* count);
dtc_status dtc_get_soil(const dtc_core* core, dtc_soil_id id, dtc_soil* soil, size_t size);
dtc_status dtc_find_soil(const dtc_core* core, const char* name, dtc_soil_id* id);

/* Calls `take` once, with boxes that hold every post that has changed. None is over 16 posts a side. */
dtc_status dtc_changed_posts(const dtc_core* core, dtc_post_boxes_fn take, void* context);
/* Each post's change of height in metres: rows from south to north, each from west to east. */
dtc_status dtc_read_changes(const dtc_core* core, dtc_post_box posts, double* changes, size_t count);

enum { DTC_DIGEST_SIZE = 65 }; /* Room for any digest, and its terminating zero. */

/* Text that is equal on two cores when their ground, their snow and the edits of their features are equal. */
dtc_status dtc_digest(const dtc_core* core, char* digest, size_t size);

/* ---- Modifiers ---- */

/* An id that is all zero was never given out. Once its thing is removed, an id is stale for good. */
typedef struct dtc_modifier_id {
  uint32_t index, generation;
} dtc_modifier_id;

/* Where a modifier is at the end of the step. A body's axes are x forward, y left and z up. */
typedef struct dtc_pose {
  size_t size;
  dtc_vec3 position;
  dtc_quaternion orientation;
  dtc_vec3 velocity;
  dtc_vec3 angular_velocity; /* rad/s in the world's axes, a wheel's spin included. */
  double load;               /* N pressing down, when coupled by load. */
  double belt_speed;         /* Of a track: the forward speed that it would give without slip. */
} dtc_pose;

enum { DTC_CONTACT_NONE, DTC_CONTACT_TOUCHING, DTC_CONTACT_NO_GROUND, DTC_CONTACT_PENDING };

enum { DTC_ICE_NONE, DTC_ICE_BEARS, DTC_ICE_BROKEN };

/* What the ground does to a modifier in one step. */
typedef struct dtc_reaction {
  size_t size;
  dtc_modifier_id id;
  uint32_t contact; /* DTC_CONTACT_ */
  dtc_soil_id soil;
  dtc_vec3 force;         /* N in the world's axes */
  dtc_vec3 moment;        /* N m about `position` */
  dtc_vec3 position;      /* The pose's; when coupled by load, where the shape comes to rest. */
  dtc_vec3 normal;        /* Of the ground under the shape. */
  double sinkage;         /* m; for a blade, its depth of cut. */
  double slip;            /* From -1 (locked) to 1 (spinning on the spot). */
  double resistance;      /* N against motion, from compacting or cutting the soil */
  double traction;        /* N of shear that the soil can bear here */
  double carried;         /* kg of soil in a bucket, or piled before a blade */
  double stiffness;       /* N/m along the normal */
  double damping;         /* N s/m along the normal */
  double shear_stiffness; /* N/m along the ground */
  double snow;            /* m, as the modifier found it. */
  double spray;           /* kg of snow that it throws into the air a second. */
  uint32_t ice;           /* DTC_ICE_ */
  uint32_t reserved;
} dtc_reaction;

/* A cylinder about the y axis, centred on the pose. Sizes are in metres. */
typedef struct dtc_wheel {
  size_t size;
  double radius, width;
  double tyre_stiffness; /* N/m. Zero is a rigid wheel. */
  double tyre_damping;   /* N s/m */
  double grouser_height;
} dtc_wheel;

/* The part of a track that lies on the ground, centred on the pose. */
typedef struct dtc_track {
  size_t size;
  double length, width;
  double suspension_stiffness; /* N/m. Zero is a rigid track. */
  double suspension_damping;   /* N s/m */
  double grouser_height;
} dtc_track;

/* A flat, rigid sole centred on the pose. */
typedef struct dtc_foot {
  size_t size;
  double length, width;
} dtc_foot;

/* Any rigid body, which presses the ground with its underside. */
typedef struct dtc_mesh_shape {
  size_t size;
  const dtc_vec3* vertices;
  size_t vertex_count;
  const dtc_face* triangles; /* In either winding. */
  size_t triangle_count;
} dtc_mesh_shape;

/* A blade that faces along x, with the pose at the middle of its cutting edge. */
typedef struct dtc_blade {
  size_t size;
  double width, height;
  double rake;     /* Degrees from the ground behind the edge up to the face. */
  double friction; /* Degrees, between soil and blade. */
} dtc_blade;

/* A bucket whose floor lies along x and ends at the pose, the middle of its lip. */
typedef struct dtc_bucket {
  size_t size;
  double width;
  double capacity; /* m3 of loose soil */
  double friction; /* Degrees, between soil and bucket. */
} dtc_bucket;

/* The posts around a modifier of the host's own, row by row from the south-west. Like the pose and the
 * reaction beside it, it is in metres east, north and up, whatever the settings' axes say. */
typedef struct dtc_patch {
  size_t size;
  dtc_vec2 origin; /* Of the first post. */
  double spacing;
  size_t columns, rows;
  const double* heights; /* NaN in a void. */
  const dtc_soil_id* soils;
  double held;   /* kg of soil that the modifier holds. */
  double* press; /* m to lower each post by compaction. These three start at zero. */
  double* dig;   /* m to dig. The modifier then holds that soil. */
  double* heap;  /* kg to lay on it. */
} dtc_patch;

/* Takes one step, and fills in the force and whatever else it knows. It runs on the tasks' threads. */
typedef dtc_status (*dtc_modify_fn)(void* context, const dtc_pose* pose, double step, const dtc_patch* patch,
                                    dtc_reaction* reaction);

/* A modifier of the host's own. The core keeps the soil's mass, and lets it slump. */
typedef struct dtc_own_shape {
  size_t size;
  double reach; /* m that the patch reaches from the pose each way. */
  dtc_modify_fn modify;
  void* context;
  double soil_mass; /* kg that it holds at first, */
  dtc_soil_id soil; /* of this soil. */
  uint32_t reserved;
} dtc_own_shape;

dtc_status dtc_default_pose(dtc_pose* pose, size_t size);
dtc_status dtc_default_wheel(dtc_wheel* wheel, size_t size);
dtc_status dtc_default_track(dtc_track* track, size_t size);
dtc_status dtc_default_foot(dtc_foot* foot, size_t size);
dtc_status dtc_default_mesh_shape(dtc_mesh_shape* shape, size_t size);
dtc_status dtc_default_blade(dtc_blade* blade, size_t size);
dtc_status dtc_default_bucket(dtc_bucket* bucket, size_t size);
dtc_status dtc_default_own_shape(dtc_own_shape* shape, size_t size);

/* Couplings. */
enum {
  DTC_BY_POSE, /* The pose says how deep the shape is, and the core answers with the force. */
  DTC_BY_LOAD  /* The pose gives the load, and the core answers with the depth. Not for blades or buckets. */
};

/* A modifier is inactive until it has a pose. */
dtc_status dtc_add_wheel(dtc_core* core, const dtc_wheel* wheel, uint32_t coupling, dtc_modifier_id* id);
dtc_status dtc_add_track(dtc_core* core, const dtc_track* track, uint32_t coupling, dtc_modifier_id* id);
dtc_status dtc_add_foot(dtc_core* core, const dtc_foot* foot, uint32_t coupling, dtc_modifier_id* id);
dtc_status dtc_add_mesh_shape(dtc_core* core, const dtc_mesh_shape* shape, uint32_t coupling,
                              dtc_modifier_id* id);
dtc_status dtc_add_blade(dtc_core* core, const dtc_blade* blade, uint32_t coupling, dtc_modifier_id* id);
dtc_status dtc_add_bucket(dtc_core* core, const dtc_bucket* bucket, uint32_t coupling, dtc_modifier_id* id);
dtc_status dtc_add_own_shape(dtc_core* core, const dtc_own_shape* shape, uint32_t coupling,
                             dtc_modifier_id* id);
/* The next update lays down any soil that it holds. */
dtc_status dtc_remove_modifier(dtc_core* core, dtc_modifier_id id);
dtc_status dtc_set_pose(dtc_core* core, dtc_modifier_id id, const dtc_pose* pose);
/* As of the last update. */
dtc_status dtc_get_reaction(const dtc_core* core, dtc_modifier_id id, dtc_reaction* reaction, size_t size);

typedef struct dtc_modifier_pose {
  size_t size;
  dtc_modifier_id id;
  uint32_t active; /* Clear it to leave the modifier out of this frame. */
  uint32_t reserved;
  dtc_pose pose; /* Starts as the last one given. This struct grows only by it. */
} dtc_modifier_pose;

/* Fills in the pose of each modifier. */
typedef dtc_status (*dtc_read_poses_fn)(void* context, dtc_modifier_pose* poses, size_t count);
dtc_status dtc_set_read_poses(dtc_core* core, dtc_read_poses_fn command, void* context,
                              size_t modifier_pose_size);

/* Takes the reaction on each modifier, in the same order. If it fails, the step leaves no mark. */
typedef dtc_status (*dtc_apply_forces_fn)(void* context, const dtc_reaction* reactions, size_t count);
dtc_status dtc_set_apply_forces(dtc_core* core, dtc_apply_forces_fn command, void* context,
                                size_t reaction_size);

typedef struct dtc_soil_contact {
  size_t size;
  dtc_modifier_id id;
  dtc_vec2 at;
  dtc_soil_id soil;
  uint32_t reserved;
} dtc_soil_contact;

typedef struct dtc_soil_strength {
  size_t size;
  double n, kc, kphi, cohesion, friction_angle, shear_modulus; /* As in dtc_soil. */
  double frost_depth;                                          /* m of frozen crust */
  double crust_load;                                           /* N that the crust bears */
  double surcharge;                                            /* Pa on the ground before a blade */
} dtc_soil_strength;

/* Adjusts the strength for one modifier and one step. It runs on the tasks' threads. */
typedef dtc_status (*dtc_soil_response_fn)(void* context, const dtc_soil_contact* contact,
                                           dtc_soil_strength* strength);
dtc_status dtc_set_soil_response(dtc_core* core, dtc_soil_response_fn command, void* context);

/* ---- Explosions and earthworks, which the next updates dig. Sizes are in metres. ---- */

typedef struct dtc_explosion {
  size_t size;
  dtc_vec2 at;
  double tnt;    /* kg */
  double height; /* From the ground up to the charge's centre; negative when it is buried. */
  double crater_radius, crater_depth; /* With a radius, these take the place of the built-in model's. */
} dtc_explosion;

typedef struct dtc_crater {
  size_t size;
  double radius, depth;
} dtc_crater;

/* Adjusts the crater, which starts as the built-in model's. A radius of zero leaves the ground alone. */
typedef dtc_status (*dtc_size_crater_fn)(void* context, const dtc_explosion* explosion, const dtc_soil* soil,
                                         dtc_crater* crater);
dtc_status dtc_set_size_crater(dtc_core* core, dtc_size_crater_fn command, void* context);

/* The spoil lies along the left side. */
typedef struct dtc_trench {
  size_t size;
  dtc_vec2 from, to;
  double width, depth;
} dtc_trench;

/* Made from a shallow ditch along its right side. */
typedef struct dtc_berm {
  size_t size;
  dtc_vec2 from, to;
  double height;
} dtc_berm;

/* A pit for a vehicle, with a ramp behind it and a parapet. */
typedef struct dtc_fighting_position {
  size_t size;
  dtc_vec2 at;
  dtc_vec2 facing; /* A place that it faces. */
  double length, width, depth;
} dtc_fighting_position;

/* A strip that is cut and filled to its mean height. */
typedef struct dtc_levelled_area {
  size_t size;
  dtc_vec2 from, to;
  double width;
} dtc_levelled_area;

dtc_status dtc_default_explosion(dtc_explosion* explosion, size_t size);
dtc_status dtc_default_trench(dtc_trench* trench, size_t size);
dtc_status dtc_default_berm(dtc_berm* berm, size_t size);
dtc_status dtc_default_fighting_position(dtc_fighting_position* position, size_t size);
dtc_status dtc_default_levelled_area(dtc_levelled_area* area, size_t size);

dtc_status dtc_detonate(dtc_core* core, const dtc_explosion* explosion);
dtc_status dtc_order_trench(dtc_core* core, const dtc_trench* trench);
dtc_status dtc_order_berm(dtc_core* core, const dtc_berm* berm);
dtc_status dtc_order_fighting_position(dtc_core* core, const dtc_fighting_position* position);
dtc_status dtc_order_levelled_area(dtc_core* core, const dtc_levelled_area* area);

/* ---- Features. Sizes are in metres, and heights are above the undisturbed ground. ---- */

/* Chosen by whoever makes the feature, and the same on every machine. Never zero. */
typedef uint64_t dtc_feature_id;

enum {
  DTC_FEATURE_ROAD,     /* A line or an area. */
  DTC_FEATURE_BUILDING, /* An area. */
  DTC_FEATURE_TREE,     /* A point. */
  DTC_FEATURE_WOOD,     /* An area, or a line for a row of trees. */
  DTC_FEATURE_WATER,    /* A line or an area. */
  DTC_FEATURE_OBSTACLE  /* Of any form. */
};

enum { DTC_FEATURE_FORM_POINT, DTC_FEATURE_FORM_LINE, DTC_FEATURE_FORM_AREA };

/* A gap in a feature: all of it that is within half of `width` of a place, from the ground up to `height`. */
typedef struct dtc_opening {
  dtc_vec2 at;
  double width, height;
} dtc_opening;

typedef struct dtc_ring {
  const dtc_vec2* points;
  size_t point_count;
} dtc_ring;

/* What damage has done. All zero is none. */
typedef struct dtc_feature_state {
  uint32_t destroyed; /* A tree lies on the ground, a building is rubble, and any other feature is gone. */
  uint32_t reserved;
  double fall_direction;       /* Of a tree, in radians counter-clockwise from east. */
  const dtc_opening* breaches; /* A core does not keep their order. */
  size_t breach_count;
} dtc_feature_state;

/* Those in one array all have one size. */
typedef struct dtc_feature {
  size_t size;
  dtc_feature_id id;
  uint32_t kind; /* DTC_FEATURE_ */
  uint32_t form; /* DTC_FEATURE_FORM_ */
  const dtc_vec2* points;
  size_t point_count;
  const dtc_ring* holes; /* Of an area. */
  size_t hole_count;
  double width; /* Of a line or a point. A tree's is its crown's. */
  double height;
  double depth;                 /* Of water. */
  double trunk;                 /* Of a tree or a wood: a trunk's diameter. */
  double trunk_spacing;         /* Of a wood. */
  double crown_base;            /* The height at which foliage starts. */
  double opacity;               /* d metres of foliage or an obstacle pass exp(-opacity d) of the light. */
  double speed_limit;           /* Of a road, in m/s. */
  uint32_t paved, bridge;       /* Of a road. */
  const dtc_opening* entrances; /* Of a building, or gates in an obstacle. */
  size_t entrance_count;
  dtc_feature_state state;
} dtc_feature;

dtc_status dtc_default_feature(dtc_feature* feature, size_t size);
/* Names the first value that makes no sense. */
dtc_status dtc_validate_feature(const dtc_feature* feature);
/* Holds all of it, standing or fallen. */
dtc_status dtc_feature_extent(const dtc_feature* feature, dtc_box2* extent);

typedef struct dtc_feature_list dtc_feature_list;
dtc_status dtc_append_features(dtc_feature_list* list, const dtc_feature* features, size_t count);

/* Appends every feature that touches the area, whole; others do no harm. It runs on any thread that asks. */
typedef dtc_status (*dtc_supply_features_fn)(void* context, const dtc_box2* area, dtc_feature_list* list);
dtc_status dtc_set_supply_features(dtc_core* core, dtc_supply_features_fn command, void* context);

/* As in `dtc_set_supply_features(core, dtc_terrain_features, terrain)`. */
dtc_status dtc_terrain_from_features(const dtc_feature* features, size_t count, dtc_terrain** terrain);
dtc_status dtc_terrain_features(void* terrain, const dtc_box2* area, dtc_feature_list* list);

/* These three overrule the supply command. An edit holds at once, replicates and is saved. The first adds or
 * replaces all of the features, or none. */
dtc_status dtc_put_features(dtc_core* core, const dtc_feature* features, size_t count);
dtc_status dtc_remove_features(dtc_core* core, const dtc_feature_id* ids, size_t count);
dtc_status dtc_set_feature_states(dtc_core* core, const dtc_feature_id* ids, const dtc_feature_state* states,
                                  size_t count);

/* Calls `take` for each feature whose extent touches the area, in the order of their ids, until it fails.
 * The answer may be pending. Any thread. */
typedef dtc_status (*dtc_feature_fn)(void* context, const dtc_feature* feature);
dtc_status dtc_features(const dtc_core* core, dtc_box2 area, dtc_feature_fn take, void* context);

/* Hears, once a frame, of the features that were put, removed, damaged or brought back, here or at a peer.
 * Of one that is removed, or was never supplied to this core, only the id and the state hold. */
typedef dtc_status (*dtc_features_changed_fn)(void* context, const dtc_feature* features,
                                              const uint32_t* removed, size_t count);
dtc_status dtc_set_features_changed(dtc_core* core, dtc_features_changed_fn command, void* context,
                                    size_t feature_size);

/* A vehicle's body: an upright box over the ground. Those in one array all have one size. */
typedef struct dtc_hull {
  size_t size;
  dtc_vec2 at;     /* Its middle. */
  dtc_vec2 travel; /* Along its length, the way that it moves. Trees fall that way. */
  double length, width;
  double height;    /* Of its top. */
  double clearance; /* What is no higher passes beneath it. */
  double mass;      /* kg */
} dtc_hull;

dtc_status dtc_default_hull(dtc_hull* hull, size_t size);
/* Has each hull strike what it overlaps: call it at least once for each length that the hull moves.
 * `obstacles` may be null, and otherwise gets for each hull a feature that is still in its way, or zero. */
dtc_status dtc_ram(dtc_core* core, const dtc_hull* hulls, dtc_feature_id* obstacles, size_t count);

enum { DTC_IMPACT_BLAST, DTC_IMPACT_HULL };

typedef struct dtc_impact {
  size_t size;
  uint32_t kind; /* DTC_IMPACT_ */
  uint32_t reserved;
  const dtc_explosion* explosion; /* Of a blast, or else null. */
  const dtc_hull* hull;           /* Of a hull, or else null. */
} dtc_impact;

/* Hears of a feature that is struck, which still has its earlier state. It will have `state`, which is the
 * built-in model's, unless the command gives dtc_amend_damage another. */
typedef struct dtc_damage dtc_damage;
typedef dtc_status (*dtc_damage_feature_fn)(void* context, const dtc_impact* impact,
                                            const dtc_feature* feature, const dtc_feature_state* state,
                                            dtc_damage* damage);
dtc_status dtc_set_damage_feature(dtc_core* core, dtc_damage_feature_fn command, void* context);
dtc_status dtc_amend_damage(dtc_damage* damage, const dtc_feature_state* state);

/* ---- Snapshots of the ground, its features, the modifiers and the unfinished work ---- */

typedef struct dtc_snapshot_id {
  uint32_t index, generation;
} dtc_snapshot_id;

dtc_status dtc_take_snapshot(dtc_core* core, dtc_snapshot_id* id);
/* The snapshot stays. Views and peers see this as a change like any other. */
dtc_status dtc_restore_snapshot(dtc_core* core, dtc_snapshot_id id);
dtc_status dtc_remove_snapshot(dtc_core* core, dtc_snapshot_id id);

/* ---- Views: any thread. See docs/views.md and docs/height-maps.md. ---- */

/* One image generator's (IG's) picture of the ground, at one level of detail. */
typedef struct dtc_view_id {
  uint32_t index, generation;
} dtc_view_id;

/* What the IG can afford. Where these conflict, the error gives way. */
typedef struct dtc_budgets {
  size_t size;
  double max_error;          /* m between the mesh and the changed ground, at least 0.001. */
  double error_per_distance; /* The error may grow to this share of the distance from the eye. */
  size_t max_cell_triangles; /* Beyond the IG's own. SIZE_MAX is no limit. */
  size_t max_triangles;      /* The same, in the whole view. */
  double max_time;           /* s for a pick-up, commands included. */
  double idle_time;          /* s of simulated time without change, after which a cell sheds triangles. */
} dtc_budgets;

/* The nodes of an engine's height map. */
typedef struct dtc_height_lattice {
  dtc_vec2 origin, step;
  int64_t columns, rows; /* Zero for no end either way. */
} dtc_height_lattice;

enum { DTC_FORM_DELTAS, DTC_FORM_HEIGHTS, DTC_FORM_MESHES, DTC_FORM_SNOW };

typedef struct dtc_view_settings {
  size_t size;
  dtc_box2 region;            /* The view follows the cells that touch this. */
  const dtc_budgets* budgets; /* Null for the defaults. */
  uint32_t form;              /* DTC_FORM_ */
  uint32_t on_snow;           /* The IG's triangles or heights are those of the undisturbed snow. */
  double weld;                /* m. Edges of the IG's that miss each other by less move together. */
  double max_wait;            /* s of simulated time after which a pending supply is an error. */
  dtc_height_lattice lattice; /* Only for DTC_FORM_HEIGHTS. */
  double snow_step;           /* m between the vertices of undisturbed snow. */
} dtc_view_settings;

/* One of the IG's tiles: those of its triangles whose centre lies in the area, and whose id in the range. */
typedef struct dtc_page {
  size_t size;
  dtc_box2 area;
  uint64_t first, last;
} dtc_page;

typedef struct dtc_pick_up_result {
  size_t size;
  size_t cells;        /* Whose changes it took in. */
  size_t waiting;      /* Cells for which a supply command has yet to give a usable answer. */
  size_t triangles;    /* In the view now, beyond the IG's own. */
  double error;        /* m: the mesh is nowhere further from the ground. */
  uint32_t unfinished; /* Time ran out, and the next pick-up goes on. */
  uint32_t reserved;
} dtc_pick_up_result;

dtc_status dtc_default_budgets(dtc_budgets* budgets, size_t size);
dtc_status dtc_default_view_settings(dtc_view_settings* settings, size_t size);
/* Holds all of the IG's triangles. */
dtc_status dtc_default_page(dtc_page* page, size_t size);

dtc_status dtc_add_view(dtc_core* core, const dtc_view_settings* settings, dtc_view_id* id);
dtc_status dtc_remove_view(dtc_core* core, dtc_view_id id);
dtc_status dtc_set_region(dtc_core* core, dtc_view_id id, dtc_box2 region);
dtc_status dtc_set_budgets(dtc_core* core, dtc_view_id id, const dtc_budgets* budgets);
dtc_status dtc_set_eye(dtc_core* core, dtc_view_id id, dtc_vec3 eye);
/* The IG has dropped a tile, with all that deltas made of it. Say so, and the next, between pick-ups. */
dtc_status dtc_page_out(dtc_core* core, dtc_view_id id, const dtc_page* page);
/* The IG has loaded a tile, or swapped its level of detail, and draws it undisturbed. */
dtc_status dtc_page_in(dtc_core* core, dtc_view_id id, const dtc_page* page);
/* Lowers the view's flags, works within its budgets, and hands the IG the result in one call. */
dtc_status dtc_pick_up(dtc_core* core, dtc_view_id id, dtc_pick_up_result* result, size_t size);

/* Hears of the cells whose flag has gone up. A flag stays up, in silence, until the next pick-up. */
typedef dtc_status (*dtc_cells_changed_fn)(void* context, const dtc_index* cells, size_t count);
dtc_status dtc_set_cells_changed(dtc_core* core, dtc_view_id id, dtc_cells_changed_fn command, void* context);

/* Gives the triangles that the IG draws. */
dtc_status dtc_set_view_triangles(dtc_core* core, dtc_view_id id, dtc_supply_triangles_fn command,
                                  void* context);

typedef struct dtc_surface {
  dtc_soil_id soil;
  uint32_t material;
  float disturbance; /* From 0, untouched, to 1, bare. */
  uint32_t reserved;
} dtc_surface;

/* Adjusts the surface of each new or modified triangle. */
typedef dtc_status (*dtc_choose_material_fn)(void* context, const dtc_triangle* triangle,
                                             dtc_surface* surface);
dtc_status dtc_set_choose_material(dtc_core* core, dtc_view_id id, dtc_choose_material_fn command,
                                   void* context);

typedef struct dtc_mesh_triangle {
  size_t size;
  dtc_triangle triangle;
  uint64_t parent; /* The IG's own triangle that this lies in, or is. */
  dtc_surface surface;
} dtc_mesh_triangle;

/* A step from one whole mesh to the next. No id occurs twice in it. */
typedef struct dtc_delta {
  size_t size;
  const uint64_t* deleted;
  size_t deleted_count;
  const dtc_mesh_triangle* added;
  size_t added_count;
  const dtc_mesh_triangle* modified; /* The same in plan, with new heights, normals or surface. */
  size_t modified_count;
  dtc_box3 bounds; /* Holds all of them, before and after. */
  double error;
} dtc_delta;

/* Edits the IG's database, wholly or not at all. If this or one of the next two fails, the next pick-up
 * offers those changes again. */
typedef dtc_status (*dtc_apply_delta_fn)(void* context, const dtc_delta* delta);
dtc_status dtc_set_apply_delta(dtc_core* core, dtc_view_id id, dtc_apply_delta_fn command, void* context,
                               size_t mesh_triangle_size);

typedef struct dtc_height_node {
  size_t size;
  double height;    /* NaN in a void. */
  float change;     /* m above the undisturbed surface */
  float compaction; /* m */
  dtc_surface surface;
} dtc_height_node;

typedef struct dtc_height_rectangle {
  int64_t column, row; /* Of its first node. */
  int64_t columns, rows;
  const dtc_height_node* nodes; /* Row by row. */
} dtc_height_rectangle;

/* Copies rectangles into the engine's height map, in order: they may overlap. */
typedef dtc_status (*dtc_apply_heights_fn)(void* context, const dtc_height_rectangle* rectangles,
                                           size_t count);
dtc_status dtc_set_apply_heights(dtc_core* core, dtc_view_id id, dtc_apply_heights_fn command, void* context,
                                 size_t node_size);

typedef struct dtc_indexed_triangle {
  size_t size;
  uint32_t corners[3]; /* Places in the mesh's vertices. */
  uint32_t reserved;
  uint64_t id, parent;
  dtc_surface surface;
} dtc_indexed_triangle;

/* All that takes the place of the IG's triangles whose centre lies in one cell. */
typedef struct dtc_cell_mesh {
  size_t size;
  dtc_index cell;
  const dtc_vertex* vertices;
  size_t vertex_count;
  const dtc_indexed_triangle* triangles;
  size_t triangle_count;
  dtc_box3 bounds;
  uint32_t whole;    /* If not, only the parents named are replaced. */
  uint32_t restored; /* These are the IG's own triangles again, and the view forgets the cell. */
} dtc_cell_mesh;

/* Replaces the meshes of these cells, all or none. */
typedef dtc_status (*dtc_apply_meshes_fn)(void* context, const dtc_cell_mesh* meshes, size_t count);
dtc_status dtc_set_apply_meshes(dtc_core* core, dtc_view_id id, dtc_apply_meshes_fn command, void* context,
                                size_t mesh_size, size_t triangle_size);

/* A triangulation of one of the IG's triangles, in plan. The core numbers the vertices; 0, 1 and 2 are the
 * corners, and faces are counter-clockwise. After a failure, the next pick-up makes a new mesher. */
typedef struct dtc_mesher {
  size_t size;
  void* state;
  /* Adds a vertex strictly inside the outline. The face `nearby` holds it, or is close. */
  dtc_status (*insert)(void* state, uint32_t vertex, const dtc_vec2* at, const dtc_face* nearby,
                       dtc_face_list* removed, dtc_face_list* added);
  /* Adds a vertex to the outline, between the neighbours `from` and `to`. */
  dtc_status (*split)(void* state, uint32_t vertex, const dtc_vec2* at, uint32_t from, uint32_t to,
                      dtc_face_list* removed, dtc_face_list* added);
  /* Takes away any vertex but a corner. */
  dtc_status (*remove)(void* state, uint32_t vertex, dtc_face_list* removed, dtc_face_list* added);
  /* Appends each face that touches the area, once; others do no harm. */
  dtc_status (*find)(void* state, const dtc_box2* area, dtc_face_list* faces);
  /* Called once, if the command that made the mesher succeeded. May be null. */
  void (*destroy)(void* state);
} dtc_mesher;

/* Fills in a mesher that holds the one face {0, 1, 2}, with these corners. It starts at zero, but for its
 * size, beyond which nothing may be written. */
typedef dtc_status (*dtc_triangulate_fn)(void* context, const dtc_vec2 corners[3], dtc_mesher* mesher);
dtc_status dtc_set_triangulate(dtc_core* core, dtc_view_id id, dtc_triangulate_fn command, void* context);

/* ---- The network. See docs/messages.md. ---- */

enum { DTC_MAX_MESSAGE_SIZE = 65000 };

/* Who needs a message. A transport may ignore this, and give every message to all. */
typedef struct dtc_address {
  size_t size;
  uint64_t to;       /* The writer of the one peer that does, or else zero. */
  dtc_index zone;    /* Where its posts lie, */
  uint32_t has_zone; /* if it has any and `zone_cells` is set. */
  uint32_t reserved;
} dtc_address;

/* Carries one message to the peers. It may be lost, late, or arrive twice. */
typedef dtc_status (*dtc_send_fn)(void* context, const void* message, size_t size,
                                  const dtc_address* address);
dtc_status dtc_set_send(dtc_core* core, dtc_send_fn command, void* context);

/* Appends one message that has arrived, or nothing. It is called until it appends nothing. */
typedef dtc_status (*dtc_receive_fn)(void* context, dtc_byte_list* message);
dtc_status dtc_set_receive(dtc_core* core, dtc_receive_fn command, void* context);

/* Gives the exercise's time in seconds, from zero up, which orders the writes of different peers. */
typedef dtc_status (*dtc_clock_fn)(void* context, double* time);
dtc_status dtc_set_clock(dtc_core* core, dtc_clock_fn command, void* context);

/* What a client says that it has done to a post. */
typedef struct dtc_report {
  size_t size;
  uint64_t writer;
  dtc_index post;
  double press; /* m by which the authority will compact it. The command may lower this. */
} dtc_report;

/* Lets an authority's host check its clients' reports, after the core's own checks. */
typedef dtc_status (*dtc_check_reports_fn)(void* context, dtc_report* reports, size_t count);
dtc_status dtc_set_check_reports(dtc_core* core, dtc_check_reports_fn command, void* context,
                                 size_t report_size);

/* The ground that a core wants to hear of. */
typedef struct dtc_interest {
  size_t size;
  dtc_box2 region;
  dtc_box2 nearby; /* Outside this, it is content with `distant_interval`. */
} dtc_interest;

enum {
  DTC_AGREEMENT_UNKNOWN,
  DTC_AGREEMENT_DIFFERS,
  DTC_AGREEMENT_AHEAD,
  DTC_AGREEMENT_AGREED,
  DTC_AGREEMENT_REFUSED
};

/* Another core that was heard in the last minute of simulated time. */
typedef struct dtc_peer {
  size_t size;
  uint64_t writer;
  const char* name; /* As it gave it: any bytes, and then a zero. */
  size_t name_length;
  uint32_t role;       /* DTC_ROLE_ */
  uint32_t agreement;  /* DTC_AGREEMENT_ */
  const char* refusal; /* Why its messages are refused. */
  double silence;      /* s since it was last heard. */
  double lag;          /* s: half of a round trip. NaN until one has been made, as is the next. */
  double clock_offset; /* s by which its clock is ahead of ours. */
  uint64_t messages_lost;
} dtc_peer;

typedef dtc_status (*dtc_peer_fn)(void* context, const dtc_peer* peer);

/* Checks a peer's message, and keeps it for the next update to merge. Any thread. */
dtc_status dtc_receive(dtc_core* core, const void* message, size_t size);
/* Sends the local changes now, without waiting for the send interval. */
dtc_status dtc_flush(dtc_core* core);
dtc_status dtc_default_interest(dtc_interest* interest, size_t size);
dtc_status dtc_set_interest(dtc_core* core, const dtc_interest* interest);
/* Calls `take` for each peer, as of the last send, until it fails. Any thread. */
dtc_status dtc_peers(const dtc_core* core, dtc_peer_fn take, void* context);
/* Takes the whole exercise back to what was supplied, on every core, and drops unfinished digging. */
dtc_status dtc_reset(dtc_core* core);
/* Takes the posts in an area back to undisturbed, as a change like any other. */
dtc_status dtc_reset_area(dtc_core* core, dtc_box2 area);

/* ---- A network within one process, on simulated time: any thread ---- */

typedef struct dtc_link dtc_link;
typedef struct dtc_link_end dtc_link_end;

/* What befalls each message on its way to each end. */
typedef struct dtc_link_settings {
  size_t size;
  double loss;        /* The share that never arrives. */
  double latency;     /* s */
  double jitter;      /* Up to so many s are added at random. */
  double duplication; /* The share of those that arrive, which do so twice. */
  uint64_t seed;
} dtc_link_settings;

dtc_status dtc_default_link_settings(dtc_link_settings* settings, size_t size);
dtc_status dtc_create_link(const dtc_link_settings* settings, dtc_link** link);
/* Applies to messages sent from now on. */
dtc_status dtc_link_set(dtc_link* link, const dtc_link_settings* settings);
dtc_status dtc_link_advance(dtc_link* link, double seconds);
/* A new end, in group 0. It keeps the network alive. */
dtc_status dtc_link_join(dtc_link* link, dtc_link_end** end);
/* Makes or heals a partition: an end hears only its own group. */
dtc_status dtc_link_set_group(dtc_link* link, const dtc_link_end* end, int32_t group);
/* From now on the end hears nothing, and nobody hears it. */
dtc_status dtc_link_leave(dtc_link_end* end);
dtc_status dtc_link_traffic(const dtc_link_end* end, uint64_t* bytes_sent, uint64_t* bytes_received);

/* As in `dtc_set_send(core, dtc_link_send, end)`. */
dtc_status dtc_link_send(void* end, const void* message, size_t size, const dtc_address* address);
dtc_status dtc_link_receive(void* end, dtc_byte_list* message);

/* Both take null too. The end leaves, and no command may use it any longer. */
void dtc_destroy_link_end(dtc_link_end* end);
void dtc_destroy_link(dtc_link* link);

/* ---- Storage ---- */

/* All after the tile are records, whose x and y are no place. Later versions add kinds of records. */
enum {
  DTC_ENTRY_HEAD,          /* What holds for the whole exercise. There is one, with x and y zero. */
  DTC_ENTRY_TILE,          /* The 16 by 16 posts from (16 x, 16 y). */
  DTC_ENTRY_FEATURE,       /* One that was put or removed. */
  DTC_ENTRY_FEATURE_STATE, /* Whether one is destroyed. */
  DTC_ENTRY_BREACH,
  DTC_ENTRY_SNOW,    /* Its rules, or what the weather has made of it. */
  DTC_ENTRY_WEATHER, /* A message of weather, the time of day, or the soil's condition. */
  DTC_ENTRY_EFFECT   /* Smoke, a flare, or a vehicle that raises dust. */
};

typedef struct dtc_entry_key {
  uint32_t kind; /* DTC_ENTRY_ */
  int32_t x, y;
} dtc_entry_key;

typedef struct dtc_entry {
  dtc_entry_key key;
  uint32_t reserved;
  const void* data;
  size_t data_size;
} dtc_entry;

/* Entries that have changed. A save is spread over as many updates as it needs. */
typedef struct dtc_save_batch {
  size_t size;
  double time;    /* s by the clock. */
  uint64_t epoch; /* Rises with each reset of the exercise, which voids all earlier entries. */
  const dtc_entry* entries;
  size_t entry_count;
  uint32_t last; /* This batch ends a save: the moment to commit. */
  uint32_t reserved;
} dtc_save_batch;

/* Replaces entries in a store. After a failure they come again. */
typedef dtc_status (*dtc_save_fn)(void* context, const dtc_save_batch* batch);
dtc_status dtc_set_save(dtc_core* core, dtc_save_fn command, void* context);

/* Appends the data that was last saved under a key. It runs on any thread that reads the ground. */
typedef dtc_status (*dtc_load_fn)(void* context, const dtc_entry_key* key, dtc_byte_list* data);
dtc_status dtc_set_load(dtc_core* core, dtc_load_fn command, void* context);

enum {
  DTC_LOADING_RESUME,  /* The entry is from the store behind the save command. */
  DTC_LOADING_MERGE,   /* It is from elsewhere: merges it, and saves the result. */
  DTC_LOADING_RESTORE, /* Writes what it holds as new local changes, whatever their age and epoch. */
  DTC_LOADING_CLEAR    /* Takes all under its key back to undisturbed, as a local change. */
};

/* Gives the save command all that has changed, now. */
dtc_status dtc_save(dtc_core* core);
/* Takes in an entry of a store. Queries and views see it after the next update. */
dtc_status dtc_load(dtc_core* core, const void* entry, size_t size, uint32_t loading);

typedef dtc_status (*dtc_bytes_fn)(void* context, const void* bytes, size_t size);

/* Calls `take` with the entry that holds the later of each post or record of two. Any thread. */
dtc_status dtc_merge_entries(const void* first, size_t first_size, const void* second, size_t second_size,
                             dtc_bytes_fn take, void* context);

#ifdef __cplusplus
}
#endif

#endif
