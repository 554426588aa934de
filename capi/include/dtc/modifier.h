/* Modifiers: the shapes that press and cut the ground. Part of dtc.h. */
#ifndef DTC_MODIFIER_H
#define DTC_MODIFIER_H

#include <dtc/core.h>

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}
#endif

#endif
