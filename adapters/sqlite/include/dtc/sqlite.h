/* Keeps a core's ground in an SQLite file. See docs/storage.md; the headers in dtc/sqlite say more of each
 * call and field.
 *
 * The conventions are those of dtc.h. Any thread may use a store, but for the calls that take a core, which
 * are for the one that drives that.
 */
#ifndef DTC_SQLITE_H
#define DTC_SQLITE_H

#include <dtc/dtc.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- A store ---- */

typedef struct dtc_sqlite_store dtc_sqlite_store;

enum {
  DTC_SQLITE_CREATE,     /* Makes the file if it is missing or empty. */
  DTC_SQLITE_MUST_EXIST, /* To read and write. */
  DTC_SQLITE_READ_ONLY   /* Any number of readers may open a store beside its one writer. */
};

typedef struct dtc_sqlite_store_settings {
  size_t size;
  uint32_t access;   /* DTC_SQLITE_ */
  uint32_t journal;  /* Keeps every save, for a replay. */
  size_t max_queue;  /* Bytes that may wait for the disk, beyond which a save waits too. */
  uint64_t max_size; /* Bytes, beyond which the store counts as full. */
} dtc_sqlite_store_settings;

dtc_status dtc_sqlite_default_store_settings(dtc_sqlite_store_settings* settings, size_t size);
/* Reads the whole file to check it. One that is refused is left as it was. `settings` may be null. */
dtc_status dtc_sqlite_open_store(const char* path, const dtc_sqlite_store_settings* settings,
                                 dtc_sqlite_store** store);
/* Takes null too. No command may have it as a context any longer. The file stays open for a core that is
 * attached, a replay, and baked ground. */
void dtc_sqlite_destroy_store(dtc_sqlite_store* store);

/* Sets the core's save and load commands. If the store holds ground, resume it next. */
dtc_status dtc_sqlite_attach(dtc_sqlite_store* store, dtc_core* core);
/* Gives every entry to dtc_load, with a DTC_LOADING_. It fails if the store is of another terrain. */
dtc_status dtc_sqlite_resume(dtc_sqlite_store* store, dtc_core* core, uint32_t loading);
/* The attached core's save command, with the store as its context, for whatever passes batches on. */
dtc_status dtc_sqlite_save(void* store, const dtc_save_batch* batch);
/* Returns once all that was saved is durable. Call dtc_save first, to include the latest changes. */
dtc_status dtc_sqlite_sync(dtc_sqlite_store* store);

/* What is on the disk, and will be there after a crash. */
typedef struct dtc_sqlite_acknowledged {
  size_t size;
  uint64_t batches; /* In the life of the file. Zero while it holds no ground. */
  double time;      /* Of the latest, in s by the core's clock. */
  uint64_t epoch;
} dtc_sqlite_acknowledged;

dtc_status dtc_sqlite_get_acknowledged(const dtc_sqlite_store* store, dtc_sqlite_acknowledged* acknowledged,
                                       size_t size);

/* Keeps text of the host's own, durably. */
dtc_status dtc_sqlite_set_note(dtc_sqlite_store* store, const char* name, const char* text);
/* Lends `take` the text, which is empty if there is none. A zero follows it, and is not counted. */
dtc_status dtc_sqlite_note(const dtc_sqlite_store* store, const char* name, dtc_bytes_fn take, void* context);

/* ---- A replay, which takes one undisturbed core to any time in a store's journal ---- */

typedef struct dtc_sqlite_replay dtc_sqlite_replay;

dtc_status dtc_sqlite_open_replay(const dtc_sqlite_store* store, dtc_sqlite_replay** replay);
/* Takes null too. */
void dtc_sqlite_destroy_replay(dtc_sqlite_replay* replay);
/* The times of the first and last saves, in s by the clock of the core that saved. */
dtc_status dtc_sqlite_get_replay_span(const dtc_sqlite_replay* replay, double* first, double* last);
/* The core's next update shows the last save at or before that time. `tiles` may be null, and otherwise gets
 * how many that took. */
dtc_status dtc_sqlite_seek(dtc_sqlite_replay* replay, dtc_core* core, double time, size_t* tiles);

/* ---- Baking: the undisturbed ground, sampled once into a store ---- */

typedef struct dtc_sqlite_supply {
  size_t size;
  const char* name;              /* Must change whenever the commands' answers do. */
  double spacing;                /* m between posts. */
  dtc_supply_heights_fn heights; /* If it is null, no heights are baked. */
  void* heights_context;
  dtc_supply_profiles_fn profiles; /* Likewise. */
  void* profiles_context;
  dtc_soil_profile usual; /* What the profiles start as: the core's strata. */
} dtc_sqlite_supply;

typedef struct dtc_sqlite_baked {
  size_t size;
  size_t tiles;
  uint64_t bytes;
} dtc_sqlite_baked;

/* It may not write to the store. */
typedef void (*dtc_sqlite_bake_progress_fn)(void* context, size_t tiles_done, size_t tiles);

dtc_status dtc_sqlite_default_supply(dtc_sqlite_supply* supply, size_t size);
/* Fails at once past the limit. */
dtc_status dtc_sqlite_tiles_to_bake(const dtc_box2* areas, size_t count, double spacing, size_t* tiles);
/* Samples the tiles that touch the areas, in place of any baked before. After an error the store is as it
 * was. `progress` may be null. */
dtc_status dtc_sqlite_bake(dtc_sqlite_store* store, const dtc_sqlite_supply* supply, const dtc_box2* areas,
                           size_t count, dtc_sqlite_bake_progress_fn progress, void* context,
                           dtc_sqlite_baked* baked, size_t size);

/* Reads baked tiles from the store, and asks the supply for the rest, whose contexts must last as long. */
typedef struct dtc_sqlite_baked_ground dtc_sqlite_baked_ground;

/* Fails if the store was baked from another supply. */
dtc_status dtc_sqlite_open_baked_ground(const dtc_sqlite_store* store, const dtc_sqlite_supply* supply,
                                        dtc_sqlite_baked_ground** ground);
/* Takes null too. No command may use it any longer. */
void dtc_sqlite_destroy_baked_ground(dtc_sqlite_baked_ground* ground);
/* As in `dtc_set_supply_heights(core, dtc_sqlite_heights, ground)`. */
dtc_status dtc_sqlite_heights(void* ground, const dtc_vec2* at, double* heights, size_t count);
dtc_status dtc_sqlite_profiles(void* ground, const dtc_vec2* at, dtc_soil_profile* profiles, size_t count);

#ifdef __cplusplus
}
#endif

#endif
