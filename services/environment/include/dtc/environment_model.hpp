#pragma once

// A model of the environment: some handlers of events, a trigger time, and the data that it depends on.

#include <string>
#include <vector>

#include <dtc/command.hpp>
#include <dtc/effects.hpp>

namespace dtc {

enum class ModelEventKind : std::uint8_t {
  initialize,           ///< It has become active. The three settings and the messages in force follow.
  update,               ///< Its interval has passed.
  environment_message,  ///< `weather` or `effect`, from this host or a replica. One may come again.
  entity_message,       ///< `entity`, likewise.
  rerun,                ///< `changed`. It comes just before an update, and before the first.
  set_detail,           ///< `value`, as for the next two.
  set_interval,
  set_fidelity,
  clear,  ///< It is no longer active. What it had set to be drawn is removed after this.
};

/// The pointers last for the call, and are null unless the kind names them.
struct ModelEvent {
  ModelEventKind kind = ModelEventKind::update;
  double clock = 0;  ///< s by the core's clock; of an entity message, when that was sent.
  const WeatherMessage* weather = nullptr;
  const Effect* effect = nullptr;
  const EntityReport* entity = nullptr;
  DataMask changed = 0;  ///< Of its dependencies, in the region of interest, since it last ran again.
  double value = 0;
};

/// If it fails in a rerun, the same changes come again.
DTC_COMMAND(HandleEvent, "handle event", const ModelEvent&);

struct EventHandler {
  ModelEventKind kind = ModelEventKind::update;
  HandleEvent command;
};

/// What a host may change of a model while it runs.
struct ModelControls {
  bool active = true;
  double detail = 1;    ///< From 0 to 1: how much it gives to draw.
  double interval = 0;  ///< s by the clock between its updates, up to a day; 0 for every one.
  double fidelity = 1;  ///< From 0 to 1: how finely it computes.
  friend bool operator==(const ModelControls&, const ModelControls&) = default;
};

inline constexpr std::size_t max_models = 256;

struct EnvironmentModel {
  std::string name;                    ///< Up to 64 lower-case letters, digits, hyphens and underscores.
  std::vector<EventHandler> handlers;  ///< Those of one kind run in this order.
  DataMask dependencies = 0;
  ModelControls controls;
  /// Of the models that have the same role, the one that was activated last is active. The built-in roles are
  /// "illumination", "haze", "clouds", "obscurants", "flares", "dust" and "ground".
  std::string role;
};

struct ModelStatus {
  std::string name;
  ModelControls controls;
  std::uint64_t updates = 0;  ///< Since it was registered, like the next.
  std::uint64_t reruns = 0;
};

}  // namespace dtc
