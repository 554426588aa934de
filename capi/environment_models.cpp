#include <optional>

#include "capi/commands.hpp"
#include "capi/environment_twins.hpp"
#include "capi/tables.hpp"
#include "capi/texts.hpp"

using namespace dtc;
using namespace dtc::capi;

namespace {

constexpr dtc_environment_model default_model{.size = sizeof(dtc_environment_model), .name = "", .role = ""};

Status handle(const Host<dtc_handle_event_fn>& host, const ModelEvent& event) {
  const auto& [kind, clock, weather, effect, entity, changed, value] = event;
  dtc_model_event c{sizeof c, static_cast<uint32_t>(kind), changed, clock, value};
  std::optional<LentMessage> lent_weather;
  std::optional<LentEffect> lent_effect;
  std::optional<dtc_entity_report> lent_entity;
  if (weather) c.weather = &lent_weather.emplace(*weather).c;
  if (effect) c.effect = &lent_effect.emplace(*effect).c;
  if (entity) c.entity = &lent_entity.emplace(to_c(*entity));
  return host(&c);
}

EnvironmentModel read_model(const dtc_environment_model* given) {
  const dtc_environment_model c = read_sized(given, default_model, "model");
  EnvironmentModel model;
  auto& [name, handlers, dependencies, controls, role] = model;
  take(name, c.name, "name");
  for (const dtc_event_handler& each : items(c.handlers, c.handler_count, "handlers")) {
    if (each.reserved != 0) refuse({"handler ", handlers.size(), " sets its reserved field"});
    handlers.push_back({to_own<ModelEventKind>(each.kind, "kind"),
                        command_of<HandleEvent>(not_null(each.command, "command"), each.context, handle)});
  }
  dependencies = c.dependencies;
  controls = read_optional<ModelControls>(c.controls, "controls");
  take(role, c.role, "role");
  return model;
}

}  // namespace

dtc_status dtc_default_model_controls(dtc_model_controls* controls, size_t size) {
  return give_defaults<ModelControls>(controls, size, "controls");
}

dtc_status dtc_default_environment_model(dtc_environment_model* model, size_t size) {
  return guarded([&] { Room(model, size, "model").fill(default_model); });
}

dtc_status dtc_add_model(dtc_environment* environment, const dtc_environment_model* model) {
  return with_environment(environment, [&](Environment& own) { return own.add_model(read_model(model)); });
}

const char* dtc_standard_models() {
  const char* text = "";
  guarded([&] {
    static const std::string list(standard_models());
    text = list.c_str();
  });
  return text;
}

dtc_status dtc_choose_models(dtc_environment* environment, const char* list, size_t size) {
  return with_environment(environment,
                          [&](Environment& own) { return own.choose_models(text_of(list, size, "list")); });
}

dtc_status dtc_control_model(dtc_environment* environment, const char* name,
                             const dtc_model_controls* controls) {
  return with_environment(environment, [&](Environment& own) {
    return own.control_model(not_null(name, "name"), read<ModelControls>(controls, "controls"));
  });
}

dtc_status dtc_set_environment_region(dtc_environment* environment, const dtc_box2* region) {
  return with_environment(environment, [&](Environment& own) {
    return own.set_region(region ? std::optional(to_own<Box2>(*region)) : std::nullopt);
  });
}

dtc_status dtc_models(const dtc_environment* environment, dtc_model_status_fn take, void* context) {
  return with_environment(environment, [&](const Environment& own) {
    const Host host{not_null(take, "take"), context};
    for (const auto& [name, controls, updates, reruns] : own.models()) {
      const dtc_model_controls c_controls = to_c(controls);
      const dtc_model_status c{sizeof c, name.c_str(), &c_controls, updates, reruns};
      if (Status status = host(&c); !status) return status;
    }
    return Status{};
  });
}
