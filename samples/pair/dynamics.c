/* A vehicle model at 500 Hz, which knows the terrain only as a height function. A truck drives east through
 * sand, and then a charge goes off.
 *
 * usage: pair_dynamics [ADDRESS [pipelined]]
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "exercise.h"

enum { WHEELS = 4, FRAMES = 2000 };
static const double step = 1.0 / 500;
static const double mass = 2000;    /* kg */
static const double inertia = 4000; /* kg m2, in pitch */
static const double gravity = 9.81;
static const double radius = 0.5;
static const dtc_vec2 hubs[WHEELS] = {{1.5, 0.9}, {1.5, -0.9}, {-1.5, 0.9}, {-1.5, -0.9}};

/* It surges, heaves and pitches on its tyres. The drive holds the wheels at one speed. */
typedef struct Truck {
  dtc_vec3 position, velocity; /* Of the point between the hubs. */
  double pitch, pitch_rate;    /* rad, nose down: about the y axis. */
  double spin;                 /* rad/s */
  dtc_modifier_id wheels[WHEELS];
} Truck;

static void add_wheels(dtc_core* core, Truck* truck) {
  dtc_wheel wheel;
  check(dtc_default_wheel(&wheel, sizeof wheel));
  wheel.radius = radius;
  wheel.width = 0.3;
  wheel.tyre_stiffness = 3e5;
  wheel.tyre_damping = 6e3;
  for (int i = 0; i < WHEELS; ++i) check(dtc_add_wheel(core, &wheel, DTC_BY_POSE, &truck->wheels[i]));
}

/* From the truck's centre to a hub. */
static dtc_vec3 arm_of(const Truck* truck, int wheel) {
  return (dtc_vec3){hubs[wheel].x * cos(truck->pitch), hubs[wheel].y, -hubs[wheel].x * sin(truck->pitch)};
}

static void place_wheel(dtc_core* core, const Truck* truck, int wheel) {
  const dtc_vec3 at = truck->position, arm = arm_of(truck, wheel);
  dtc_pose pose;
  check(dtc_default_pose(&pose, sizeof pose));
  pose.position = (dtc_vec3){at.x + arm.x, at.y + arm.y, at.z + arm.z};
  pose.velocity.x = truck->velocity.x + truck->pitch_rate * arm.z;
  pose.velocity.z = truck->velocity.z - truck->pitch_rate * arm.x;
  pose.angular_velocity.y = truck->spin;
  check(dtc_set_pose(core, truck->wheels[wheel], &pose));
}

/* Semi-implicit Euler. Returns the force of the ground. */
static dtc_vec3 take_step(dtc_core* core, Truck* truck) {
  for (int i = 0; i < WHEELS; ++i) place_wheel(core, truck, i);
  check(dtc_update(core, step));

  dtc_vec3 force = {0, 0, 0};
  double moment = 0;
  for (int i = 0; i < WHEELS; ++i) {
    dtc_reaction reaction;
    check(dtc_get_reaction(core, truck->wheels[i], &reaction, sizeof reaction));
    const dtc_vec3 arm = arm_of(truck, i);
    force.x += reaction.force.x;
    force.z += reaction.force.z;
    moment += reaction.moment.y + arm.z * reaction.force.x - arm.x * reaction.force.z;
  }

  truck->velocity.x += step * force.x / mass;
  truck->velocity.z += step * (force.z / mass - gravity);
  truck->pitch_rate += step * moment / inertia;
  truck->position.x += step * truck->velocity.x;
  truck->position.z += step * truck->velocity.z;
  truck->pitch += step * truck->pitch_rate;
  return force;
}

/* Leaves the ground at rest, and with the server. */
static void finish(dtc_core* core, const Truck* truck) {
  for (int i = 0; i < WHEELS; ++i) check(dtc_remove_modifier(core, truck->wheels[i]));
  dtc_explosion charge;
  check(dtc_default_explosion(&charge, sizeof charge));
  charge.at = (dtc_vec2){10, 12};
  charge.tnt = 5;
  check(dtc_detonate(core, &charge));

  dtc_statistics statistics;
  do {
    check(dtc_update(core, step));
    check(dtc_flush(core)); /* A pipelined core waits for its server here. */
    check(dtc_get_statistics(core, &statistics, sizeof statistics));
  } while (statistics.pending_work > 0);
}

int main(int argc, char** argv) {
  if (argc > 3 || (argc == 3 && strcmp(argv[2], "pipelined") != 0)) {
    fprintf(stderr, "usage: %s [ADDRESS [pipelined]]\n", argv[0]);
    return EXIT_FAILURE;
  }
  const char* address = argc > 1 ? argv[1] : NULL;
  dtc_core* core = join_exercise(address, argc == 3 ? DTC_PIPELINED : DTC_BLOCKING);

  const dtc_vec2 start = {-3, 5};
  Truck truck = {.position = {start.x, start.y, terrain_height(start.x, start.y) + radius + 0.05}};
  add_wheels(core, &truck);
  double load = 0; /* The mean. */
  for (int frame = 0; frame < FRAMES; ++frame) {
    truck.spin = fmin(frame * step, 2) * 1.5 / radius;
    load += take_step(core, &truck).z / (double)FRAMES;
    if (address) keep_pace(step);
  }
  finish(core, &truck);

  dtc_ground_sample rut;
  check(dtc_sample(core, (dtc_vec2){0, start.y + hubs[0].y}, &rut, sizeof rut));
  printf("distance %.2f m\nload %.0f N\nrut %.0f mm\n", truck.position.x - start.x, load, -rut.change * 1e3);
  print_digest(core);
  dtc_destroy(core);
}
