// The calls of dis_environment.h.

#include <dtc/dis_environment.h>

#include <dtc/dis/environment_link.hpp>

#include "adapters/dis/c/handle.hpp"
#include "adapters/dis/c/rows.hpp"
#include "capi/environment_twins.hpp"

namespace dtc::dis {
namespace {

using namespace capi;

constexpr dtc_dis_effect default_effect{
    .size = sizeof(dtc_dis_effect), .name = "", .types = "", .warhead = -1};
constexpr dtc_dis_sample default_sample{.size = sizeof(dtc_dis_sample), .scale = 1};

dtc_dis_environment_link default_link() {
  static const EnvironmentLink own;
  return {.size = sizeof(dtc_dis_environment_link),
          .receive_effects = own.receive_effects,
          .receive_weather = own.receive_weather,
          .raise_dust = own.raise_dust,
          .send_effects = own.send_effects,
          .send_weather = own.send_weather,
          .first_process = own.first_process,
          .heartbeat = own.heartbeat,
          .timeout = own.timeout,
          .weather_heartbeat = own.weather_heartbeat};
}

EffectRow read_row(const dtc_dis_effect& c) {
  EffectRow row;
  auto& [name, types, source, warhead] = row;
  take(name, c.name, "name");
  types = read_types(c.types, c.name);
  if (!c.smoke == !c.flare) refuse({"'", name, "': give one of 'smoke' and 'flare'"});
  if (c.smoke) source = capi::read<SmokeSource>(c.smoke, "smoke");
  if (c.flare) source = capi::read<FlareRound>(c.flare, "flare");
  if (c.warhead >= 0) warhead = to_own<std::uint16_t>(static_cast<uint32_t>(c.warhead), "warhead");
  return row;
}

EnvironmentLink read_link(const dtc_dis_environment_link* given) {
  EnvironmentLink link;
  if (!given) return link;
  const dtc_dis_environment_link c = read_sized(given, default_link(), "link");
  // This stops compiling when the link gains a field.
  auto& [receive_effects, receive_weather, raise_dust, send_effects, send_weather, heartbeat, timeout,
         weather_heartbeat, first_process, obscurants, payloads, samples] = link;
  take(receive_effects, c.receive_effects, "receive_effects");
  take(receive_weather, c.receive_weather, "receive_weather");
  take(raise_dust, c.raise_dust, "raise_dust");
  take(send_effects, c.send_effects, "send_effects");
  take(send_weather, c.send_weather, "send_weather");
  take(first_process, c.first_process, "first_process");
  heartbeat = c.heartbeat;
  timeout = c.timeout;
  weather_heartbeat = c.weather_heartbeat;
  for (const dtc_dis_effect& row : read_rows(c.obscurants, c.obscurant_count, default_effect, "obscurants"))
    obscurants.push_back(read_row(row));
  for (const dtc_dis_effect& row : read_rows(c.payloads, c.payload_count, default_effect, "payloads"))
    payloads.push_back(read_row(row));
  for (const dtc_dis_sample& row : read_rows(c.samples, c.sample_count, default_sample, "samples")) {
    samples.push_back(
        {to_own<std::uint16_t>(row.type, "type"), to_own<Datum>(row.datum, "datum"), row.scale, row.offset});
  }
  return link;
}

}  // namespace
}  // namespace dtc::dis

using namespace dtc::capi;

dtc_status dtc_dis_default_effect(dtc_dis_effect* effect, size_t size) {
  return guarded([&] { Room(effect, size, "effect").fill(dtc::dis::default_effect); });
}

dtc_status dtc_dis_default_sample(dtc_dis_sample* sample, size_t size) {
  return guarded([&] { Room(sample, size, "sample").fill(dtc::dis::default_sample); });
}

dtc_status dtc_dis_default_environment_link(dtc_dis_environment_link* link, size_t size) {
  return guarded([&] { Room(link, size, "link").fill(dtc::dis::default_link()); });
}

dtc_status dtc_dis_attach(dtc_dis* gateway, dtc_environment* environment,
                          const dtc_dis_environment_link* link) {
  return with_environment(environment, [&](dtc::Environment& own) {
    return not_null(gateway, "gateway")->own->attach(own, dtc::dis::read_link(link));
  });
}

dtc_status dtc_dis_detach(dtc_dis* gateway) {
  return guarded([&] { not_null(gateway, "gateway")->own->detach(); });
}
