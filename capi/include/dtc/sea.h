/* Waves, hulls, wakes and the light on them, over a core's ground. See docs/sea.md.
 * <dtc/sea.hpp> and the headers that it includes say more of each call and field.
 *
 * The conventions are those of dtc.h. Whatever the core's axes, all is in SI units, with x east, y north and
 * z up. A bearing is in degrees clockwise from +y. Colours are red, green and blue, linear.
 */
#ifndef DTC_SEA_H
#define DTC_SEA_H

#include <dtc/environment.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DTC_SEA_WATER_DENSITY 1025.0 /* kg/m3 */
#define DTC_SEA_REFRACTIVE_INDEX 1.34

/* ---- A sea on a core ---- */

/* The thread that drives the core drives it. Queries may use any thread. No command may destroy it. */
typedef struct dtc_sea dtc_sea;

/* There is no water until a state is set, here or at a replica. `environment` gives the wind and the light,
 * and may be null. Once that is destroyed, the sea keeps its last wind. Once the core is, calls that need it
 * fail with DTC_STALE_ID. Neither may happen during a call. */
dtc_status dtc_connect_sea(const dtc_core* core, const dtc_environment* environment, dtc_sea** sea);
/* Takes null too. */
void dtc_destroy_sea(dtc_sea* sea);

/* Brings the surface to the clock's time, follows the wind, and gives the hulls their forces. */
dtc_status dtc_update_sea(dtc_sea* sea);
dtc_status dtc_set_sea_log(dtc_sea* sea, dtc_log_fn command, void* context);

/* ---- Its state, which replicates and is saved ---- */

enum {
  DTC_SPECTRUM_PIERSON_MOSKOWITZ, /* A fully grown sea. */
  DTC_SPECTRUM_JONSWAP,           /* One that has grown over `fetch`. */
  DTC_SPECTRUM_MEASURED           /* It does not follow the wind. */
};

enum { DTC_MAX_SOUNDINGS = 270000, DTC_MAX_SPECTRAL_VALUES = 512, DTC_MAX_SWELLS = 4 };

typedef struct dtc_spectral_value {
  double frequency; /* Hz */
  double density;   /* m2/Hz */
} dtc_spectral_value;

/* Waves from a storm far away. */
typedef struct dtc_swell {
  size_t size;
  double height; /* m, significant. */
  double period; /* s */
  double from;   /* The bearing. */
  double spread; /* Degrees: the standard deviation of that. */
} dtc_swell;

/* Where the waves feel the ground: they slow, shorten, turn, grow and break, and stop at ice. */
typedef struct dtc_coast {
  dtc_box2 area;
  double spacing; /* m between soundings; zero for no coast. */
} dtc_coast;

/* The sea covers all ground that is below its level, and all voids. */
typedef struct dtc_sea_state {
  size_t size;
  double level;         /* The mean z of its surface. */
  uint32_t spectrum;    /* DTC_SPECTRUM_ */
  uint32_t trains;      /* From 8 to 256. Each swell adds 8. */
  dtc_vec2 wind;        /* m/s toward +x and +y, at 10 m. With NaN in both, it is the environment's, */
  double response_time; /* and the waves take on a change of that in so many s. */
  double fetch;         /* m */
  const dtc_spectral_value* measured; /* By rising frequency, with straight lines between. */
  size_t measured_count;
  double measured_from; /* The bearing of those waves. */
  double spread;        /* Degrees: the standard deviation of the waves' direction. */
  const dtc_swell* swells;
  size_t swell_count;
  double choppiness; /* From 0, sines, to 1, Gerstner's trochoids. */
  dtc_coast coast;
  double depth;    /* m, of all outside the coast; NaN for the greatest on its border. */
  uint32_t frozen; /* All of it. Within the coast, the core's ice counts too. */
  uint32_t seed;
} dtc_sea_state;

dtc_status dtc_default_swell(dtc_swell* swell, size_t size);
dtc_status dtc_default_sea_state(dtc_sea_state* state, size_t size);
/* Makes the sea, or changes it over `fade` seconds, on all replicas. A client of an authority may not. It is
 * DTC_PENDING while the ground of its coast is. */
dtc_status dtc_set_sea_state(dtc_sea* sea, const dtc_sea_state* state, double fade);
/* Takes the sea away likewise. */
dtc_status dtc_drain_sea(dtc_sea* sea);

/* Lends it to `take` as it was last set, here or at a replica. If there is no sea, `take` is not called. */
typedef dtc_status (*dtc_sea_state_fn)(void* context, const dtc_sea_state* state);
dtc_status dtc_get_sea_state(const dtc_sea* sea, dtc_sea_state_fn take, void* context, size_t swell_size);

/* Adjusts the density at each frequency, which starts as the state's own, without the swells. It is called by
 * the host that draws new trains. */
typedef dtc_status (*dtc_wave_spectrum_fn)(void* context, dtc_vec2 wind, dtc_spectral_value* values,
                                           size_t count);
dtc_status dtc_set_wave_spectrum(dtc_sea* sea, dtc_wave_spectrum_fn command, void* context);

/* What a buoy measured at one time. */
typedef struct dtc_buoy_spectrum {
  size_t size;
  double time;                      /* UTC, in s from 1970. */
  const dtc_spectral_value* values; /* For a state's `measured`. */
  size_t value_count;
} dtc_buoy_spectrum;

/* Reads a file of spectral wave density from the US National Data Buoy Center, as it was downloaded, and
 * lends `take` each spectrum in the order of time, until that fails. The size may count a terminating zero,
 * and none is needed. An error names the line. */
typedef dtc_status (*dtc_buoy_spectrum_fn)(void* context, const dtc_buoy_spectrum* spectrum);
dtc_status dtc_read_buoy_spectra(const char* text, size_t size, dtc_buoy_spectrum_fn take, void* context);

/* ---- Hulls. Their ids are apart from those of the core's modifiers. ---- */

enum { DTC_MAX_HULL_TRIANGLES = 20000, DTC_MAX_VESSELS = 10000 };

/* A closed hull in its own axes, with x forward and z up, round the point that its pose places. */
typedef struct dtc_hull_shape {
  size_t size;
  const dtc_vec3* vertices;
  size_t vertex_count;
  const dtc_face* triangles; /* Counter-clockwise from outside. It feels only waves longer than these. */
  size_t triangle_count;
  double pressure_drag; /* The coefficient of a face that is pushed squarely through the water. */
  double friction;      /* That of the wetted skin. */
  double damping;       /* Of heave, roll and pitch by the waves that they make, as a share of critical. */
  uint64_t wake_id;     /* If not zero, it leaves a wake under this number, which is the same on all hosts. */
} dtc_hull_shape;

typedef dtc_status (*dtc_hull_shape_fn)(void* context, const dtc_hull_shape* shape);

dtc_status dtc_default_hull_shape(dtc_hull_shape* shape, size_t size);
/* Both lend `take` a shape that is centred on the origin. The boat has a pointed bow and a shallow V. */
dtc_status dtc_make_box_hull(double length, double beam, double height, dtc_hull_shape_fn take,
                             void* context);
dtc_status dtc_make_boat_hull(double length, double beam, double height, dtc_hull_shape_fn take,
                              void* context);

dtc_status dtc_add_hull(dtc_sea* sea, const dtc_hull_shape* shape, dtc_modifier_id* id);
dtc_status dtc_remove_hull(dtc_sea* sea, dtc_modifier_id id);
dtc_status dtc_set_hull_pose(dtc_sea* sea, dtc_modifier_id id, const dtc_pose* pose);
/* Buoyancy and drag, as of the last update. In the water it is touching, and its `sinkage` is the draught. */
dtc_status dtc_get_hull_reaction(const dtc_sea* sea, dtc_modifier_id id, dtc_reaction* reaction, size_t size);
/* The same by two commands, which dtc_update_sea calls. */
dtc_status dtc_set_read_hull_poses(dtc_sea* sea, dtc_read_poses_fn command, void* context,
                                   size_t modifier_pose_size);
dtc_status dtc_set_apply_hull_forces(dtc_sea* sea, dtc_apply_forces_fn command, void* context,
                                     size_t reaction_size);

/* ---- Wakes and ripples. The core's explosions in the water make splashes too. ---- */

/* A ship under way, which leaves a wake. */
typedef struct dtc_vessel_report {
  size_t size;
  uint64_t id; /* The host's own number for it, which is the same on all hosts that report it. */
  dtc_vec2 at; /* Its middle. */
  dtc_vec2 velocity;
  double length, beam, draught;
  uint32_t shared; /* Whether replicas get it. Clear it for what each of them hears by itself. */
  uint32_t reserved;
} dtc_vessel_report;

dtc_status dtc_default_vessel_report(dtc_vessel_report* vessel, size_t size);
/* Report a ship at least once a second. */
dtc_status dtc_report_vessels(dtc_sea* sea, const dtc_vessel_report* vessels, size_t count);

/* Something that strikes the water, and sends out ripples. */
typedef struct dtc_splash {
  size_t size;
  dtc_vec2 at;
  double radius, depth; /* m, of the hollow that it makes. */
  double spout;         /* m to which it throws water, for an IG. */
  uint32_t shared;
  uint32_t reserved;
} dtc_splash;

dtc_status dtc_default_splash(dtc_splash* splash, size_t size);
dtc_status dtc_make_splash(dtc_sea* sea, const dtc_splash* splash);

/* ---- Queries, as of the last update: any thread ---- */

/* A splash that is under way. */
typedef struct dtc_spout {
  size_t size;
  uint64_t id;
  const dtc_splash* splash;
  double age; /* s */
} dtc_spout;

/* Calls `take` with each, until that fails. */
typedef dtc_status (*dtc_spout_fn)(void* context, const dtc_spout* spout);
dtc_status dtc_spouts(const dtc_sea* sea, dtc_spout_fn take, void* context);

/* The open sea. */
typedef struct dtc_sea_summary {
  size_t size;
  uint32_t exists;
  uint32_t code; /* The WMO's sea state, from 0 to 9. */
  double clock;  /* s by the core's clock. */
  double level, depth;
  double significant_height;
  double peak_period; /* Zero without waves. */
  double from;        /* The bearing of the mean wave. */
  dtc_vec2 wind;      /* That raised the newest trains. */
} dtc_sea_summary;

dtc_status dtc_get_sea_summary(const dtc_sea* sea, dtc_sea_summary* summary, size_t size);

/* In the open sea, a particle that rests at p rises by `amplitude cos(a)`, and moves along `direction` by
 * `-sway sin(a)`, where `a = wavenumber dot(direction, p) - angular_frequency t + phase`. Each train also
 * lifts all of the water by `wavenumber amplitude sway / 2`, which keeps its mean at the sea's level. */
typedef struct dtc_wave_train {
  double amplitude, sway;
  dtc_vec2 direction; /* In which it travels. */
  double wavenumber, angular_frequency, phase;
} dtc_wave_train;

/* Lends them all to `take`, with t counted from the last update, for an IG that sums them itself. */
typedef dtc_status (*dtc_wave_trains_fn)(void* context, const dtc_wave_train* trains, size_t count);
dtc_status dtc_wave_trains(const dtc_sea* sea, dtc_wave_trains_fn take, void* context);

/* The z of the surface straight above each place, whatever the ground; NaN if there is no sea. */
dtc_status dtc_sea_heights(const dtc_sea* sea, const dtc_vec2* at, double* heights, size_t count);

enum {
  DTC_WATER_OPEN,
  DTC_WATER_FROZEN, /* Its surface is level. */
  DTC_WATER_DRY     /* The ground is above the surface, or there is no sea. */
};

typedef struct dtc_water_sample {
  size_t size;
  uint32_t presence; /* DTC_WATER_ */
  uint32_t reserved;
  dtc_vec3 position; /* On the surface. Where the ground is above that, it is where the water would be. */
  dtc_vec3 normal;
  dtc_vec3 velocity; /* Of the water there. */
  double depth;      /* m from the surface down to the ground; infinite over a void. */
  double foam;       /* The share that is white, from 0 to 1. */
  double breaking;   /* The share of the waves' height that the surf has taken, from 0 to 1. */
  double roughness;  /* The mean square slope of the waves that are too short to be in `normal`. */
} dtc_water_sample;

dtc_status dtc_default_water_sample(dtc_water_sample* sample, size_t size);
/* All are filled for DTC_PENDING too, with an infinite depth where the ground is not known yet. */
dtc_status dtc_water_samples(const dtc_sea* sea, const dtc_vec2* at, dtc_water_sample* samples, size_t count,
                             size_t sample_size);

/* ---- The mesh: any thread, with one thread to a buffer ---- */

enum { DTC_MAX_SEA_VERTICES = 4194304 };

/* What a mesh is made for. */
typedef struct dtc_sea_view {
  size_t size;
  dtc_vec3 eye, forward;
  double field;           /* Degrees of bearing round `forward` that it covers, up to 360. */
  double farthest;        /* m in plan. */
  uint32_t columns, rows; /* The quality. Their product is the number of vertices, and sets the cost. */
  uint32_t shade;         /* Whether to fill in each vertex's `luminance`. */
  uint32_t reserved;
} dtc_sea_view;

typedef struct dtc_sea_vertex {
  float position[3]; /* m from the mesh's `origin`. */
  float normal[3];
  float luminance[3]; /* cd/m2 toward the eye. */
  float depth;        /* As in a dtc_water_sample, like the next two, but from 0 to 10,000. */
  float foam, roughness;
  float spacing; /* m to its neighbours. Waves under four times as long are faded out. */
  float ice;     /* 1 where it is frozen. */
} dtc_sea_vertex;

/* A fan of rings round the place below the eye, from the nearest outward. It goes on under the land. */
typedef struct dtc_sea_mesh {
  size_t size;
  dtc_vec3 origin; /* At the sea's level, below or above the eye. */
  uint32_t columns, rows;
  const dtc_sea_vertex* vertices; /* Row by row; none if there is no sea. */
  size_t vertex_count;
  const uint32_t* indices; /* Three to a triangle, counter-clockwise from above. They change only with the */
  size_t index_count;      /* columns and rows. */
  uint32_t is_under_water; /* Whether the eye is. */
  uint32_t reserved;
} dtc_sea_mesh;

/* The memory of a mesh. Keep one for each view from frame to frame. */
typedef struct dtc_sea_buffer dtc_sea_buffer;

dtc_status dtc_default_sea_view(dtc_sea_view* view, size_t size);
dtc_status dtc_create_sea_buffer(dtc_sea_buffer** buffer);
/* Takes null too. */
void dtc_destroy_sea_buffer(dtc_sea_buffer* buffer);
/* The mesh points into the buffer, until that is next given here, or destroyed. */
dtc_status dtc_make_sea_mesh(const dtc_sea* sea, const dtc_sea_view* view, dtc_sea_buffer* buffer,
                             dtc_sea_mesh* mesh, size_t size);

/* ---- Light: any thread ---- */

typedef struct dtc_sea_light {
  size_t size;
  dtc_vec3 toward_sun; /* Or toward the moon. */
  float sun[3];        /* lux on a surface that faces it. */
  float zenith[3];     /* cd/m2, as are the next two. */
  float horizon[3];    /* Away from the sun. */
  float glow[3];       /* What the horizon has more below the sun. */
} dtc_sea_light;

/* The environment's, or without one a clear noon's. */
dtc_status dtc_get_sea_light(const dtc_sea* sea, dtc_sea_light* light, size_t size);
/* cd/m2 from each sample toward an eye, before any haze. `luminances` takes three values for each. */
dtc_status dtc_sea_luminance(const dtc_sea* sea, dtc_vec3 eye, const dtc_water_sample* samples,
                             float* luminances, size_t count);
/* The share of unpolarised light that a smooth surface reflects. The cosine, from 0 to 1, is of the angle of
 * incidence, and the index is the far side's over the near side's. */
dtc_status dtc_fresnel_reflectance(double cosine, double index, double* reflectance);

#ifdef __cplusplus
}
#endif

#endif
