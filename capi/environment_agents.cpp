// Phenomena, and the agents that draw them.

#include "capi/batches.hpp"
#include "capi/commands.hpp"
#include "capi/environment_twins.hpp"
#include "capi/tables.hpp"

namespace dtc::capi {

// Without its arrays.
template <>
struct Twin<Phenomenon> {
  using C = dtc_phenomenon;
  static void each(auto& own, auto& c, const auto& pair) {
    [[maybe_unused]] auto& [id, kind, puffs, extinction, colour, sprites, light, velocity] = own;
    DTC_RESCAN(DTC_PAIR_FIELD(id, kind, extinction, colour, light, velocity))
  }
};

}  // namespace dtc::capi

using namespace dtc;
using namespace dtc::capi;

namespace {

Status draw(const Host<dtc_draw_environment_fn>& host, const Rows<Sprite>& rows,
            const EnvironmentFrame& frame) {
  const auto& [clock, sky, haze, weather, sky_changed, visuals, gone, order, lights] = frame;
  std::size_t count = 0;
  for (const Visual& visual : visuals) count += visual.sprites.size();
  // The sprites have a block to themselves, since they are laid out while the visuals are.
  Scratch::Lease sprite_room = rows.lease(count);
  Scratch::Lease room =
      rows.lease(0, visuals.size() * sizeof(dtc_visual) + lights.size() * sizeof(dtc_local_light));
  const auto visual_in_c = [&](const Visual& visual) {
    const auto& [id, kind, changed, bounds, sprites] = visual;
    return dtc_visual{id,
                      static_cast<uint32_t>(kind),
                      changed,
                      to_c(bounds),
                      sprite_room.lay_out(sprites, rows.stride()),
                      sprites.size()};
  };
  const dtc_sky c_sky = to_c(sky);
  const dtc_haze_look c_haze = to_c(haze);
  const dtc_weather c_weather = to_c(weather);
  const dtc_environment_frame c{.size = sizeof c,
                                .clock = clock,
                                .sky = &c_sky,
                                .haze = &c_haze,
                                .weather = &c_weather,
                                .sky_changed = sky_changed,
                                .visuals = room.lay_out(visuals, sizeof(dtc_visual), visual_in_c),
                                .visual_count = visuals.size(),
                                .gone = gone.data(),
                                .gone_count = gone.size(),
                                .order = lend(order),
                                .order_count = order.size(),
                                .lights = room.lay_out(lights, sizeof(dtc_local_light)),
                                .light_count = lights.size()};
  return host(&c);
}

}  // namespace

dtc_status dtc_default_sprite(dtc_sprite* sprite, size_t size) {
  return give_defaults<Sprite>(sprite, size, "sprite");
}

dtc_status dtc_default_puff(dtc_puff* puff, size_t size) {
  return give_defaults<Puff>(puff, size, "puff");
}

dtc_status dtc_default_phenomenon(dtc_phenomenon* phenomenon, size_t size) {
  return give_defaults<Phenomenon>(phenomenon, size, "phenomenon");
}

dtc_status dtc_set_phenomenon(dtc_environment* environment, const dtc_phenomenon* phenomenon) {
  return with_environment(environment, [&](Environment& own) {
    const dtc_phenomenon c = read_sized(phenomenon, defaults<Phenomenon>(), "phenomenon");
    auto made = to_own<Phenomenon>(c);
    made.puffs = read_all<Puff>(c.puffs, c.puff_count, "puffs");
    made.sprites = read_all<Sprite>(c.sprites, c.sprite_count, "sprites");
    return own.set_phenomenon(std::move(made));
  });
}

dtc_status dtc_remove_phenomenon(dtc_environment* environment, dtc_effect_id id) {
  return with_environment(environment, [&](Environment& own) { return own.remove_phenomenon(id); });
}

dtc_status dtc_get_phenomenon(const dtc_environment* environment, dtc_effect_id id, dtc_phenomenon_fn take,
                              void* context, size_t puff_size, size_t sprite_size) {
  return with_environment(environment, [&](const Environment& own) {
    const Host host{not_null(take, "take"), context};
    const Rows<Puff> rows(true, puff_size, "puffs");
    checked_size<dtc_sprite>(sprite_size, "sprites");
    const Result<Phenomenon> found = own.phenomenon(id);
    if (!found) return found.status();
    dtc_phenomenon c = to_c(*found);
    c.puff_count = found->puffs.size();
    c.sprite_count = found->sprites.size();
    Scratch::Lease room = rows.lease(c.puff_count, c.sprite_count * sprite_size);
    c.puffs = room.lay_out(std::span(found->puffs), puff_size);
    c.sprites = room.lay_out(std::span(found->sprites), sprite_size);
    return host(&c);
  });
}

dtc_status dtc_default_agent_settings(dtc_agent_settings* settings, size_t size) {
  return give_defaults<AgentSettings>(settings, size, "settings");
}

dtc_status dtc_add_agent(dtc_environment* environment, const dtc_agent_settings* settings, dtc_agent_id* id) {
  return with_environment(environment, [&](Environment& own) {
    not_null(id, "id");
    return deliver(own.add_agent(read_optional<AgentSettings>(settings, "settings")), id);
  });
}

dtc_status dtc_remove_agent(dtc_environment* environment, dtc_agent_id id) {
  return with_environment(environment,
                          [&](Environment& own) { return own.remove_agent(to_own<AgentId>(id)); });
}

dtc_status dtc_set_read_camera(dtc_environment* environment, dtc_agent_id agent, dtc_read_camera_fn command,
                               void* context) {
  return with_environment(environment, [&](Environment& own) {
    return own.set_command(to_own<AgentId>(agent),
                           command_of<ReadCamera>(command, context, [](auto host, CameraView& camera) {
                             return adjust(camera, host);
                           }));
  });
}

dtc_status dtc_set_draw_environment(dtc_environment* environment, dtc_agent_id agent,
                                    dtc_draw_environment_fn command, void* context, size_t sprite_size) {
  return with_environment(environment, [&](Environment& own) {
    const Rows<Sprite> rows(command != nullptr, sprite_size, "sprites");
    const auto body = [rows](auto host, const EnvironmentFrame& frame) { return draw(host, rows, frame); };
    return own.set_command(to_own<AgentId>(agent), command_of<DrawEnvironment>(command, context, body));
  });
}

dtc_status dtc_draw(dtc_environment* environment, dtc_agent_id agent) {
  return with_environment(environment, [&](Environment& own) { return own.draw(to_own<AgentId>(agent)); });
}
