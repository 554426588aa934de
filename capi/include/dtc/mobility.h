/* Sight, going and routes for computer-generated forces, over a core's ground and features. See
 * docs/mobility.md. <dtc/mobility.hpp> says more of each call and field, under the same names.
 *
 * The conventions are those of dtc.h. Whatever the core's axes, all is in SI units, with x east, y north and
 * z up.
 */
#ifndef DTC_MOBILITY_H
#define DTC_MOBILITY_H

#include <dtc/dtc.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Mobility on a core ---- */

/* One thread at a time uses it, beside the one that drives the core. Its commands run on that thread, and may
 * not destroy it. Calls from within a command fail with DTC_BUSY, but for those of the routes-cut command. */
typedef struct dtc_mobility dtc_mobility;

typedef struct dtc_mobility_settings {
  size_t size;
  double node_spacing; /* m, from 0.5 to 10. A strategic square is 16 nodes a side. */
  uint32_t
      soil_stride; /* Soil is sampled at every so many nodes, and at all of a square's if those differ. */
  uint32_t reserved;
  double base_step;         /* m. If not 0, steps and gaps are sought in the undisturbed ground too. */
  size_t operative_squares; /* Cached per mover. */
  size_t strategic_squares;
  double sight_step;        /* m between heights, where a line is well clear of unchanged ground. */
  double min_transmittance; /* Foliage that passes less of the light blocks a line. */
} dtc_mobility_settings;

dtc_status dtc_default_mobility_settings(dtc_mobility_settings* settings, size_t size);
/* `settings` may be null. Once the core is destroyed, which may not happen during a call, calls fail with
 * DTC_STALE_ID. */
dtc_status dtc_connect_mobility(const dtc_core* core, const dtc_mobility_settings* settings,
                                dtc_mobility** mobility);
/* Takes null too. */
void dtc_destroy_mobility(dtc_mobility* mobility);

/* The movement-cost command, or one of the core's supplies of ground, soil or weather, now answers otherwise
 * in an area. */
dtc_status dtc_mobility_forget(dtc_mobility* mobility, dtc_box2 area);

typedef struct dtc_mobility_statistics {
  size_t size;
  uint64_t squares_surveyed;                     /* Since the start, over all movers. */
  uint64_t operative_squares, strategic_squares; /* In the caches now. */
  uint64_t features;                             /* Copied from the core. */
  uint64_t watched_routes;
} dtc_mobility_statistics;

dtc_status dtc_get_mobility_statistics(const dtc_mobility* mobility, dtc_mobility_statistics* statistics,
                                       size_t size);

/* ---- Sight ---- */

typedef struct dtc_sight_line {
  dtc_vec3 from, to;     /* Up to 100 km apart. */
  uint32_t above_ground; /* Each z is a height above the ground there, or above its snow and ice. */
  uint32_t reserved;
} dtc_sight_line;

enum {
  DTC_VISIBILITY_CLEAR,
  DTC_VISIBILITY_BEHIND_GROUND,
  DTC_VISIBILITY_BEHIND_FEATURE,
  DTC_VISIBILITY_PENDING,
  DTC_VISIBILITY_NO_GROUND /* An end that is `above_ground` has none. */
};

typedef struct dtc_sighting {
  size_t size;
  uint32_t visibility; /* DTC_VISIBILITY_ */
  uint32_t reserved;
  double distance;        /* m along the line to what blocks it, or to its end. */
  dtc_feature_id feature; /* What blocks it. */
  double transmittance;   /* The share of the light that passes; zero unless the line is clear. */
} dtc_sighting;

dtc_status dtc_sight(dtc_mobility* mobility, const dtc_sight_line* lines, dtc_sighting* sightings,
                     size_t count, size_t sighting_size);

/* ---- Movers ---- */

typedef struct dtc_mover_id {
  uint32_t index, generation;
} dtc_mover_id;

enum { DTC_GAIT_WHEELS, DTC_GAIT_TRACKS, DTC_GAIT_FEET, DTC_GAIT_AFLOAT };

/* A kind of vehicle, walker or boat. Lengths are in metres, and slopes are rise over run. */
typedef struct dtc_mover {
  size_t size;
  const char* name;
  uint32_t gait;     /* DTC_GAIT_ */
  uint32_t contacts; /* Tyres, tracks or feet that bear it at one time. */
  double mass;       /* kg, with its load. */
  double width, height;
  double contact_width, contact_length; /* Of the print of each contact on soft ground. */
  double power; /* W: a vehicle's at its wheels, or what a fresh walker spends on the march. */
  double road_speed, cross_country_speed; /* m/s */
  double max_slope, max_side_slope;
  double step;              /* The highest that it climbs. */
  double gap;               /* The widest that it spans. */
  double fording;           /* The deepest water; or a boat's draught. */
  double clearance;         /* It is stuck when it sinks deeper. */
  double push_over;         /* The thickest trunk that does not stop it. */
  double carried_mass;      /* Of a walker, like the next two: kg, of `mass`. */
  double sustainable_power; /* W that it can spend without tiring. */
  double reserve;           /* J that it can spend beyond that. */
} dtc_mover;

dtc_status dtc_default_mover(dtc_mover* mover, size_t size);
/* "car", "truck", "wheeled-carrier", "tracked-carrier", "tank", "soldier" and "boat". */
size_t dtc_standard_mover_count(void);
dtc_status dtc_get_standard_mover(size_t index, dtc_mover* mover, size_t size);
dtc_status dtc_find_standard_mover(const char* name, dtc_mover* mover, size_t size);
/* Names the first value that is out of range. */
dtc_status dtc_validate_mover(const dtc_mover* mover);

dtc_status dtc_add_mover(dtc_mobility* mobility, const dtc_mover* mover, dtc_mover_id* id);
/* Removes its routes too. */
dtc_status dtc_remove_mover(dtc_mobility* mobility, dtc_mover_id id);

/* A walker's energy cost in W. `terrain` is 1 on a paved road, and 2.1 in loose sand. */
dtc_status dtc_metabolic_rate(const dtc_mover* walker, double speed, double slope, double terrain,
                              double* rate);

/* A time of walking or rest. */
typedef struct dtc_exertion {
  double power;    /* W. At rest, it is the metabolic rate at no speed. */
  double duration; /* s */
} dtc_exertion;

/* Brings each fatigue, from 0 for fresh to 1 for spent, to the end of its exertion. */
dtc_status dtc_exert(const dtc_mover* walker, const dtc_exertion* exertions, double* fatigues, size_t count);

/* ---- Going ---- */

/* Why the way is closed. */
enum {
  DTC_HINDRANCE_NONE,
  DTC_HINDRANCE_NO_GROUND,
  DTC_HINDRANCE_SOFT_SOIL,
  DTC_HINDRANCE_SLOPE,
  DTC_HINDRANCE_SIDE_SLOPE,
  DTC_HINDRANCE_STEP,
  DTC_HINDRANCE_GAP,
  DTC_HINDRANCE_WATER,
  DTC_HINDRANCE_BUILDING,
  DTC_HINDRANCE_TREES,
  DTC_HINDRANCE_OBSTACLE,
  DTC_HINDRANCE_HOST, /* The movement-cost command closed it. */
  DTC_HINDRANCE_PENDING,
  DTC_HINDRANCE_SNOW,   /* It would bog down. */
  DTC_HINDRANCE_ICE,    /* The ice does not bear it, or blocks a boat. */
  DTC_HINDRANCE_AGROUND /* A boat has too little water. */
};

/* A straight way. */
typedef struct dtc_stretch {
  dtc_vec2 from, to; /* From 1 mm to 100 km apart. */
  double fatigue;    /* Of a walker, from 0 to 1. */
} dtc_stretch;

typedef struct dtc_going {
  size_t size;
  uint32_t hindrance; /* DTC_HINDRANCE_: the first on the way. */
  uint32_t reserved;
  double speed; /* The mean, in m/s in plan; zero if it is no-go. */
  double power; /* The mean of what a walker spends, in W. */
} dtc_going;

dtc_status dtc_get_going(dtc_mobility* mobility, dtc_mover_id mover, const dtc_stretch* stretches,
                         dtc_going* goings, size_t count, size_t going_size);

/* A rectangle of nodes. Node (x, y) stands at (x + 0.5, y + 0.5) times `node_spacing`. */
typedef struct dtc_node_window {
  int32_t x, y; /* Of the south-western node. */
  int32_t columns, rows;
} dtc_node_window;

/* The moves from a node, counter-clockwise from east. */
typedef struct dtc_node_costs {
  float cost[8];        /* Infinite where a move is closed. */
  uint8_t hindrance[8]; /* DTC_HINDRANCE_ */
} dtc_node_costs;

/* The operative cost map: rows from south to north, each from west to east. The status may be pending. */
dtc_status dtc_get_costs(dtc_mobility* mobility, dtc_mover_id mover, dtc_node_window window,
                         dtc_node_costs* costs, size_t count);

/* A move from a node to one of its eight neighbours. */
typedef struct dtc_movement {
  size_t size;
  dtc_vec2 from, to;
  uint32_t hindrance; /* DTC_HINDRANCE_ */
  uint32_t on_road;
  dtc_soil_id soil; /* At `from`, like the depths. */
  uint32_t reserved;
  double loose, compaction; /* m */
} dtc_movement;

/* Changes the cost of moves, which starts as their time in seconds, or as infinity where they are closed. */
typedef dtc_status (*dtc_movement_cost_fn)(void* context, dtc_mover_id mover, const dtc_movement* movements,
                                           double* costs, size_t count);
dtc_status dtc_set_movement_cost(dtc_mobility* mobility, dtc_movement_cost_fn command, void* context,
                                 size_t movement_size);

/* ---- Routes ---- */

typedef struct dtc_route_id {
  uint32_t index, generation;
} dtc_route_id;

typedef struct dtc_route_request {
  size_t size;
  dtc_vec2 from, to;
  double
      detour; /* m that the search may stray. If negative, 500 or a third of the distance, if that is more. */
  double slack;   /* m, up to 100: an end that is no-go moves to the nearest open node within this. */
  uint32_t watch; /* Keeps the route for dtc_check_routes, until it is cut or removed. */
  uint32_t max_new_squares; /* If not 0, the outcome is pending once this many have been surveyed. */
  uint32_t max_expansions;  /* Of the strategic search, about four to a square. */
  uint32_t reserved;
} dtc_route_request;

enum {
  DTC_ROUTE_FOUND,
  DTC_ROUTE_UNREACHABLE, /* There is no way within the detour. */
  DTC_ROUTE_START_BLOCKED,
  DTC_ROUTE_GOAL_BLOCKED,
  DTC_ROUTE_GAVE_UP, /* At `max_expansions`. */
  DTC_ROUTE_PENDING  /* Ask again; the work so far is kept. */
};

typedef struct dtc_route {
  size_t size;
  uint32_t outcome; /* DTC_ROUTE_ */
  uint32_t reserved;
  const dtc_vec2* points; /* The ends, and the turns between them. */
  size_t point_count;
  double cost;     /* s, unless the movement-cost command says otherwise. */
  double length;   /* m in plan */
  dtc_route_id id; /* If it is watched. */
} dtc_route;

typedef dtc_status (*dtc_route_fn)(void* context, const dtc_route* route);

dtc_status dtc_default_route_request(dtc_route_request* request, size_t size);
/* Calls `take` once, whatever the outcome. It may make any call; if it fails, the route is not watched. */
dtc_status dtc_plan_route(dtc_mobility* mobility, dtc_mover_id mover, const dtc_route_request* request,
                          dtc_route_fn take, void* context);
/* What lies before the node of the route that is nearest to this place can no longer cut it. */
dtc_status dtc_set_route_progress(dtc_mobility* mobility, dtc_route_id route, dtc_vec2 at);
dtc_status dtc_remove_route(dtc_mobility* mobility, dtc_route_id route);

typedef struct dtc_route_cut {
  size_t size;
  dtc_route_id route;
  dtc_vec2 at;        /* The last node that can be reached. */
  uint32_t leg;       /* The cut lies after this one of the route's points. */
  uint32_t hindrance; /* DTC_HINDRANCE_ */
} dtc_route_cut;

/* Hears once of each watched route that has been cut. It may make any call but dtc_check_routes. */
typedef dtc_status (*dtc_routes_cut_fn)(void* context, const dtc_route_cut* cuts, size_t count);
dtc_status dtc_set_routes_cut(dtc_mobility* mobility, dtc_routes_cut_fn command, void* context,
                              size_t cut_size);
/* Gives that command the watched routes that are now closed, and then removes them. If the command fails, or
 * the ground is pending, the next call tries again. */
dtc_status dtc_check_routes(dtc_mobility* mobility);

#ifdef __cplusplus
}
#endif

#endif
