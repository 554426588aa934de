/* What is fixed for the life of a core. Part of dtc.h. */
#ifndef DTC_SETTINGS_H
#define DTC_SETTINGS_H

#include <dtc/geometry.h>
#include <dtc/soil.h>

#ifdef __cplusplus
extern "C" {
#endif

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

/* The standard axes are the default ones: metres east, north and up. The environment, the sea and the
 * adapters work in those. These two convert a place, an offset or a velocity. */
dtc_status dtc_to_standard_axes(const dtc_axes* axes, dtc_vec3 own, dtc_vec3* standard);
dtc_status dtc_to_own_axes(const dtc_axes* axes, dtc_vec3 standard, dtc_vec3* own);
/* As dtc_from_yaw, in a host's axes. */
dtc_status dtc_from_yaw_in_axes(const dtc_axes* axes, double yaw, dtc_quaternion* orientation);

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
  double rut_lag;       /* s by which the rut of a rolling wheel may lag, which saves work. */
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

#ifdef __cplusplus
}
#endif

#endif
