/* Saving and loading, for a host with a store of its own. Part of dtc.h. */
#ifndef DTC_STORAGE_H
#define DTC_STORAGE_H

#include <dtc/core.h>
#include <dtc/lists.h>

#ifdef __cplusplus
extern "C" {
#endif

/* All after the tile are records, whose x and y are no place. Later versions add kinds of records. */
enum {
  DTC_ENTRY_HEAD,          /* What holds for the whole exercise. There is one, with x and y zero. */
  DTC_ENTRY_TILE,          /* The 16 by 16 posts from (16 x, 16 y). */
  DTC_ENTRY_FEATURE,       /* One that was put or removed. */
  DTC_ENTRY_FEATURE_STATE, /* Whether one is destroyed. */
  DTC_ENTRY_BREACH,
  DTC_ENTRY_SNOW,    /* Its rules, or what the weather has made of it. */
  DTC_ENTRY_WEATHER, /* A message of weather, the time of day, the soil's condition, or the sea's state. */
  DTC_ENTRY_EFFECT   /* Smoke, a flare, a vehicle that raises dust, a wake or a splash. */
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
