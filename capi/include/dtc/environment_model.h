/* An environment's models, and the database that they work on. Each host chooses its own models.
 * Part of environment.h. */
#ifndef DTC_ENVIRONMENT_MODEL_H
#define DTC_ENVIRONMENT_MODEL_H

#include <dtc/core_environment.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  DTC_EVENT_INITIALIZE,          /* It has become active. The three settings and the messages follow. */
  DTC_EVENT_UPDATE,              /* Its interval has passed. */
  DTC_EVENT_ENVIRONMENT_MESSAGE, /* `weather` or `effect`, from this host or a replica. One may come again. */
  DTC_EVENT_ENTITY_MESSAGE,      /* `entity`, likewise. */
  DTC_EVENT_RERUN,               /* `changed`. It comes just before an update, and before the first. */
  DTC_EVENT_SET_DETAIL,          /* `value`, as for the next two. */
  DTC_EVENT_SET_INTERVAL,
  DTC_EVENT_SET_FIDELITY,
  DTC_EVENT_CLEAR /* It is no longer active. What it had set to be drawn is removed after this. */
};

/* The pointers are null unless the kind names them. */
typedef struct dtc_model_event {
  size_t size;
  uint32_t kind;    /* DTC_EVENT_ */
  uint32_t changed; /* A mask of its dependencies that have changed in the region of interest. */
  double clock;     /* s by the core's clock; of an entity message, when that was sent. */
  double value;
  const dtc_weather_message* weather;
  const dtc_effect* effect;
  const dtc_entity_report* entity;
} dtc_model_event;

/* If it fails in a rerun, the same changes come again. */
typedef dtc_status (*dtc_handle_event_fn)(void* context, const dtc_model_event* event);

typedef struct dtc_event_handler {
  uint32_t kind; /* DTC_EVENT_ */
  uint32_t reserved;
  dtc_handle_event_fn command; /* It may not be null. */
  void* context;
} dtc_event_handler;

/* What a host may change of a model while it runs. */
typedef struct dtc_model_controls {
  size_t size;
  uint32_t active;
  uint32_t reserved;
  double detail;   /* From 0 to 1: how much it gives to draw. */
  double interval; /* s by the clock between its updates, up to a day; 0 for every one. */
  double fidelity; /* From 0 to 1: how finely it computes. */
} dtc_model_controls;

typedef struct dtc_environment_model {
  size_t size;
  const char* name;                  /* Up to 64 lower-case letters, digits, hyphens and underscores. */
  const dtc_event_handler* handlers; /* Those of one kind run in this order. */
  size_t handler_count;
  uint32_t dependencies; /* A mask of data. */
  uint32_t reserved;
  const dtc_model_controls* controls; /* Null for the defaults. */
  const char* role; /* Of the models that have the same, the one that was activated last is active. */
} dtc_environment_model;

dtc_status dtc_default_model_controls(dtc_model_controls* controls, size_t size);
dtc_status dtc_default_environment_model(dtc_environment_model* model, size_t size);
/* Registers a model of the host's, after all others. It may then be named in a list. */
dtc_status dtc_add_model(dtc_environment* environment, const dtc_environment_model* model);
/* The list that an environment starts with. */
const char* dtc_standard_models(void);
/* Registers the models that the text names, one on a line, in place of all others. The size may count a
 * terminating zero, and none is needed. After an error, which names the line, all is as it was. */
dtc_status dtc_choose_models(dtc_environment* environment, const char* list, size_t size);
dtc_status dtc_control_model(dtc_environment* environment, const char* name,
                             const dtc_model_controls* controls);
/* Where changes of the weather make models run again. With null, see `interest_radius`. */
dtc_status dtc_set_environment_region(dtc_environment* environment, const dtc_box2* region);

typedef struct dtc_model_status {
  size_t size;
  const char* name;
  const dtc_model_controls* controls;
  uint64_t updates, reruns; /* Since it was registered. */
} dtc_model_status;

/* Calls `take` with each, in the order of registration, until that fails. */
typedef dtc_status (*dtc_model_status_fn)(void* context, const dtc_model_status* model);
dtc_status dtc_models(const dtc_environment* environment, dtc_model_status_fn take, void* context);

/* ---- The database. Changes stay on this host: they are for its models. A null region is all space. ---- */

enum { DTC_FINEST_LEVEL = 8 };

/* Divides the cells that touch the region down to a level. New cells start as their parents are. */
dtc_status dtc_refine_weather(dtc_environment* environment, const dtc_box3* region, uint32_t level);
/* Removes the cells below a level from those of that level that touch the region. */
dtc_status dtc_coarsen_weather(dtc_environment* environment, const dtc_box3* region, uint32_t level);
/* Sets a mask of data in the cells of a level that touch the region. Finer cells get the same, and coarser
 * ones the mean of their children. */
dtc_status dtc_set_weather_cells(dtc_environment* environment, const dtc_box3* region, uint32_t level,
                                 uint32_t data, const dtc_weather* weather);
dtc_status dtc_set_sky(dtc_environment* environment, const dtc_sky* sky);

/* Rises with each change in the database. */
dtc_status dtc_get_revision(const dtc_environment* environment, uint64_t* revision);
/* The update flags: a mask of the global data, and those in a region, that have changed since a revision. */
dtc_status dtc_get_changed_data(const dtc_environment* environment, const dtc_box3* region, uint64_t since,
                                uint32_t* data);

#ifdef __cplusplus
}
#endif

#endif
