/* What the dynamics model and the image generator have in common. */
#ifndef EXERCISE_H
#define EXERCISE_H

#include <dtc/dtc.h>

/* Ends the program, with the cause, unless the call succeeded. */
void check(dtc_status status);

double terrain_height(double x, double y);

/* A core on the server at `address`, or in this process if that is null. It is given the terrain's heights.
 */
dtc_core* join_exercise(const char* address, uint32_t mode);

/* Sleeps until `step` seconds after the last call ended, or should have. */
void keep_pace(double step);

void print_digest(const dtc_core* core);

#endif
