/* An IG with triangles of its own, which hears a vehicle host over UDP. When it is interrupted, it writes a
 * shaded plan of them.
 *
 * usage: ig TERRAIN_NAME ADDRESS PICTURE.pgm
 */
#define _POSIX_C_SOURCE 200809L

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <dtc/udp.h>

enum { COLUMNS = 12, ROWS = 7, OWN = 2 * COLUMNS * ROWS, ROOM = 20000, PIXELS = 80 /* to a square's side */ };
static const double side = 2, west = -4, south = -4; /* m */

typedef struct Scene {
  dtc_triangle triangles[OWN + ROOM];
  size_t count;
} Scene;

static volatile sig_atomic_t interrupted = 0;

static void interrupt(int number) {
  interrupted = number;
}

static void check(dtc_status status) {
  if (status == DTC_OK) return;
  fprintf(stderr, "%s\n", dtc_last_error());
  exit(EXIT_FAILURE);
}

static dtc_status print(void* context, uint32_t severity, const char* message) {
  (void)context, (void)severity;
  fprintf(stderr, "%s\n", message);
  return DTC_OK;
}

static dtc_vertex node(int column, int row) {
  const double x = west + column * side;
  return (dtc_vertex){.position = {x, south + row * side, 120 + 0.6 * sin(x / 12)}};
}

static void load(Scene* scene) {
  for (int square = 0; square < COLUMNS * ROWS; ++square) {
    const int x = square % COLUMNS, y = square / COLUMNS;
    const uint64_t id = scene->count;
    scene->triangles[scene->count++] = (dtc_triangle){id, {node(x, y), node(x + 1, y), node(x + 1, y + 1)}};
    scene->triangles[scene->count++] =
        (dtc_triangle){id + 1, {node(x, y), node(x + 1, y + 1), node(x, y + 1)}};
  }
}

/* A real IG has an index. */
static dtc_triangle* find(Scene* scene, uint64_t id) {
  dtc_triangle* triangle = scene->triangles;
  while (triangle->id != id) ++triangle;
  return triangle;
}

static dtc_status apply_delta(void* context, const dtc_delta* delta) {
  Scene* scene = context;
  for (size_t i = 0; i < delta->deleted_count; ++i) {
    dtc_triangle* gone = find(scene, delta->deleted[i]);
    *gone = scene->triangles[--scene->count];
  }
  for (size_t i = 0; i < delta->modified_count; ++i)
    *find(scene, delta->modified[i].triangle.id) = delta->modified[i].triangle;
  for (size_t i = 0; i < delta->added_count; ++i) scene->triangles[scene->count++] = delta->added[i].triangle;
  return DTC_OK;
}

static dtc_core* join(const char* terrain_name, const char* address, dtc_udp_link** link) {
  dtc_settings settings;
  check(dtc_default_settings(&settings, sizeof settings));
  settings.terrain_name = terrain_name;
  dtc_core* core;
  check(dtc_create(&settings, &core));
  check(dtc_set_log(core, print, NULL));

  dtc_udp_unicast_settings udp;
  check(dtc_udp_default_unicast_settings(&udp, sizeof udp));
  udp.listen = address;
  udp.serve = 1;
  check(dtc_udp_open_unicast(&udp, NULL, link));
  check(dtc_udp_attach(*link, core));
  return core;
}

static dtc_view_id add_view(dtc_core* core, Scene* scene, dtc_terrain** terrain) {
  dtc_budgets budgets;
  check(dtc_default_budgets(&budgets, sizeof budgets));
  budgets.max_error = 0.01;
  budgets.max_triangles = ROOM;
  dtc_view_settings settings;
  check(dtc_default_view_settings(&settings, sizeof settings));
  settings.budgets = &budgets;
  settings.region = (dtc_box2){{west, south}, {west + (int)COLUMNS * side, south + (int)ROWS * side}};

  dtc_view_id view;
  check(dtc_add_view(core, &settings, &view));
  check(dtc_terrain_from_triangles(scene->triangles, scene->count, DTC_AXIS_Z, terrain));
  check(dtc_set_view_triangles(core, view, dtc_terrain_triangles, *terrain));
  check(dtc_set_apply_delta(core, view, apply_delta, scene, sizeof(dtc_mesh_triangle)));
  return view;
}

static void run_frame(dtc_core* core, dtc_view_id view) {
  dtc_pick_up_result result;
  dtc_update(core, 0.02); /* The log hears of any error. */
  dtc_pick_up(core, view, &result, sizeof result);
}

/* Lit from the north-west. */
static void paint(const dtc_triangle* triangle, unsigned char picture[][COLUMNS * PIXELS]) {
  const dtc_vec3 a = triangle->vertices[0].position, b = triangle->vertices[1].position,
                 c = triangle->vertices[2].position;
  const dtc_vec3 u = {b.x - a.x, b.y - a.y, b.z - a.z}, v = {c.x - a.x, c.y - a.y, c.z - a.z};
  const dtc_vec3 n = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
  const double light = (0.5 * (n.y - n.x) + 0.7 * n.z) / sqrt(n.x * n.x + n.y * n.y + n.z * n.z);
  const double pixel = side / (int)PIXELS;
  const double right = fmax(a.x, fmax(b.x, c.x)), top = fmax(a.y, fmax(b.y, c.y));
  for (int y = (int)((fmin(a.y, fmin(b.y, c.y)) - south) / pixel); south + (y + 0.4) * pixel < top; ++y) {
    for (int x = (int)((fmin(a.x, fmin(b.x, c.x)) - west) / pixel); west + (x + 0.5) * pixel < right; ++x) {
      const double dx = west + (x + 0.5) * pixel - a.x, dy = south + (y + 0.4) * pixel - a.y;
      const double s = (dx * v.y - dy * v.x) / n.z, t = (dy * u.x - dx * u.y) / n.z;
      if (fmin(fmin(s, t), 1 - s - t) > -1e-9)
        picture[ROWS * PIXELS - 1 - y][x] = (unsigned char)(255 * fmax(light, 0.1));
    }
  }
}

static int write_picture(const Scene* scene, const char* path) {
  static unsigned char picture[ROWS * PIXELS][COLUMNS * PIXELS];
  for (size_t i = 0; i < scene->count; ++i) paint(&scene->triangles[i], picture);
  FILE* file = fopen(path, "wb");
  if (!file) return 0;
  fprintf(file, "P5\n%d %d\n255\n", COLUMNS * PIXELS, ROWS * PIXELS);
  const int whole = fwrite(picture, sizeof picture, 1, file) == 1;
  return fclose(file) == 0 && whole;
}

int main(int argc, char** argv) {
  if (argc != 4) {
    fprintf(stderr, "usage: ig TERRAIN_NAME ADDRESS PICTURE.pgm\n");
    return EXIT_FAILURE;
  }
  signal(SIGINT, interrupt);
  static Scene scene;
  load(&scene);
  dtc_udp_link* link;
  dtc_terrain* terrain;
  dtc_core* core = join(argv[1], argv[2], &link);
  const dtc_view_id view = add_view(core, &scene, &terrain);
  const char* address;
  check(dtc_udp_get_address(link, &address));
  printf("listening on %s\n", address);
  fflush(stdout);

  const struct timespec frame = {0, 20000000};
  for (int last = 0; !last; nanosleep(&frame, NULL)) {
    last = interrupted;
    run_frame(core, view);
  }

  char digest[DTC_DIGEST_SIZE];
  check(dtc_digest(core, digest, sizeof digest));
  printf("%zu triangles\ndigest %s\n", scene.count, digest);
  dtc_destroy(core);
  dtc_destroy_terrain(terrain);
  dtc_udp_destroy(link);
  if (write_picture(&scene, argv[3])) return EXIT_SUCCESS;
  perror(argv[3]);
  return EXIT_FAILURE;
}
