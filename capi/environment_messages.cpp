// Weather, time, effects and entities: what an environment sends to its replicas.

#include <dtc/weather_feed.h>
#include <dtc/weather_feed.hpp>

#include "capi/batches.hpp"
#include "capi/tables.hpp"
#include "capi/weather_messages.hpp"

namespace dtc::capi {
namespace {

// These pair what a struct has besides its weather, values or source.

void pair_station(auto& own, auto& c, const auto& pair) {
  [[maybe_unused]] auto& [weather, data, at, radius] = own;
  DTC_RESCAN(DTC_PAIR_FIELD(data, at, radius))
}

void pair_grid(auto& own, auto& c, const auto& pair) {
  [[maybe_unused]] auto& [datum, first, step, columns, rows, layers, values] = own;
  DTC_RESCAN(DTC_PAIR_FIELD(datum, first, step, columns, rows, layers))
}

constexpr auto outward = [](const auto& own, auto& c, const char* /*name*/) { put(own, c); };
constexpr auto inward = [](auto& own, const auto& c, const char* name) { take(own, c, name); };

dtc_weather_message default_message() {
  dtc_weather_message c{.size = sizeof c};
  const ObservedWeather station;
  const GriddedWeather grid;
  pair_station(station, c, outward);
  pair_grid(grid, c, outward);
  return c;
}

WeatherMessage read_message(const dtc_weather_message& c) {
  if (c.kind == DTC_WEATHER_UNIFORM) return UniformWeather{read<Weather>(c.weather, "weather"), c.data};
  if (c.kind == DTC_WEATHER_OBSERVED) {
    ObservedWeather station{read<Weather>(c.weather, "weather")};
    pair_station(station, c, inward);
    return station;
  }
  if (c.kind != DTC_WEATHER_GRIDDED)
    refuse({"'kind' is ", c.kind, ", and must be from 0 to ", int{DTC_WEATHER_GRIDDED}});
  GriddedWeather grid;
  pair_grid(grid, c, inward);
  grid.values = copy_of(items(c.values, c.value_count, "values"));
  return grid;
}

}  // namespace

template <>
struct Twin<Release> {
  using C = dtc_release;
  static void each(auto& own, auto& c, const auto& pair) {
    [[maybe_unused]] auto& [source, at, above_ground, velocity, amount, age, id, shared] = own;
    DTC_RESCAN(DTC_PAIR_FIELD(at, above_ground, velocity, amount, age, id, shared))
  }
};

template <>
struct Twin<Effect> {
  using C = dtc_effect;
  static void each(auto& own, auto& c, const auto& pair) {
    [[maybe_unused]] auto& [id, source, at, velocity, amount, start, stop, shared, is_ours] = own;
    DTC_RESCAN(DTC_PAIR_FIELD(id, at, velocity, amount, start, stop, shared, is_ours))
  }
};

LentMessage::LentMessage(const WeatherMessage& message) : c(default_message()) {
  if (const auto* grid = std::get_if<GriddedWeather>(&message)) {
    c.kind = DTC_WEATHER_GRIDDED;
    pair_grid(*grid, c, outward);
    c.values = grid->values.data();
    c.value_count = grid->values.size();
    return;
  }
  c.weather = &weather;
  if (const auto* station = std::get_if<ObservedWeather>(&message)) {
    c.kind = DTC_WEATHER_OBSERVED;
    pair_station(*station, c, outward);
    weather = to_c(station->weather);
  } else {
    const auto& [everywhere, data] = std::get<UniformWeather>(message);
    c.data = data;
    weather = to_c(everywhere);
  }
}

LentEffect::LentEffect(const Effect& effect) : c(to_c(effect)) {
  if (const auto* source = std::get_if<SmokeSource>(&effect.source)) {
    smoke = to_c(*source);
    c.smoke = &smoke;
  } else {
    flare = to_c(std::get<FlareRound>(effect.source));
    c.flare = &flare;
  }
}

}  // namespace dtc::capi

using namespace dtc;
using namespace dtc::capi;

dtc_status dtc_default_weather_message(dtc_weather_message* message, size_t size) {
  return guarded([&] { Room(message, size, "message").fill(default_message()); });
}

dtc_status dtc_send_weather(dtc_environment* environment, const dtc_weather_message* messages, size_t count) {
  return with_environment(environment, [&](Environment& own) {
    std::vector<WeatherMessage> all;
    read_each(messages, count, default_message(), "messages",
              [&](const dtc_weather_message& c) { all.push_back(read_message(c)); });
    return own.send(all);
  });
}

dtc_status dtc_weather_in_parts(const dtc_weather_message* grid, dtc_weather_messages_fn take, void* context,
                                size_t message_size) {
  return guarded([&] {
    const Host host{not_null(take, "take"), context};
    checked_size<dtc_weather_message>(message_size, "message");
    const dtc_weather_message c = read_sized(grid, default_message(), "grid");
    if (c.kind != DTC_WEATHER_GRIDDED) refuse({"'kind' is ", c.kind, ", and must be DTC_WEATHER_GRIDDED"});
    std::vector<WeatherMessage> parts;
    add_in_parts(std::get<GriddedWeather>(read_message(c)), parts);
    return lend_messages(parts, message_size,
                         [&](const dtc_weather_message* first) { return host(first, parts.size()); });
  });
}

dtc_status dtc_set_time(dtc_environment* environment, double time, double rate) {
  return with_environment(environment, [&](Environment& own) { return own.set_time(time, rate); });
}

dtc_status dtc_pass_time(dtc_environment* environment, double seconds) {
  return with_environment(environment, [&](Environment& own) { return own.pass_time(seconds); });
}

dtc_status dtc_default_release(dtc_release* release, size_t size) {
  return give_defaults<Release>(release, size, "release");
}

dtc_status dtc_start_effect(dtc_environment* environment, const dtc_release* release, dtc_effect_id* id) {
  return with_environment(environment, [&](Environment& own) {
    not_null(id, "id");
    const dtc_release c = read_sized(release, defaults<Release>(), "release");
    if (!c.smoke == !c.flare)
      refuse({"a release has either 'smoke' or 'flare', and this has ", c.smoke ? "both" : "neither"});
    auto asked = to_own<Release>(c);
    if (c.smoke) asked.source = read<SmokeSource>(c.smoke, "smoke");
    if (c.flare) asked.source = read<FlareRound>(c.flare, "flare");
    return deliver(own.start(asked), id);
  });
}

dtc_status dtc_stop_effect(dtc_environment* environment, dtc_effect_id id) {
  return with_environment(environment, [&](Environment& own) { return own.stop(id); });
}

dtc_status dtc_effects(const dtc_environment* environment, dtc_effect_fn take, void* context) {
  return with_environment(environment, [&](const Environment& own) {
    const Host host{not_null(take, "take"), context};
    for (const Effect& effect : own.effects()) {
      const LentEffect lent(effect);
      if (Status status = host(&lent.c); !status) return status;
    }
    return Status{};
  });
}

dtc_status dtc_default_entity_report(dtc_entity_report* entity, size_t size) {
  return give_defaults<EntityReport>(entity, size, "entity");
}

dtc_status dtc_report_entities(dtc_environment* environment, const dtc_entity_report* entities,
                               size_t count) {
  return with_environment(environment, [&](Environment& own) {
    return own.report(read_all<EntityReport>(entities, count, "entities"));
  });
}
