// Snow and ice.

#include "capi/batches.hpp"
#include "capi/commands.hpp"
#include "capi/snow_twins.hpp"
#include "capi/texts.hpp"

using namespace dtc;
using namespace dtc::capi;

dtc_status dtc_set_snow(dtc_core* core, const char* rules, size_t size) {
  return with_core(core, [&](Core& own) { return own.set_snow(text_of(rules, size, "rules")); });
}

dtc_status dtc_add_snow(dtc_core* core, double depth) {
  return with_core(core, [&](Core& own) { return own.add_snow(depth); });
}

dtc_status dtc_default_snow_weather(dtc_snow_weather* spell, size_t size) {
  return guarded([&] { Room(spell, size, "spell").fill(defaults<SnowWeather>()); });
}

dtc_status dtc_weather_snow(dtc_core* core, const dtc_snow_weather* spells, size_t count) {
  return with_core(
      core, [&](Core& own) { return own.weather_snow(read_all<SnowWeather>(spells, count, "spells")); });
}

dtc_status dtc_get_winter(const dtc_core* core, dtc_winter* winter, size_t size) {
  return with_core(core, [&](const Core& own) { Room(winter, size, "winter").fill(to_c(own.winter())); });
}

dtc_status dtc_snow_rules(const dtc_core* core, char* rules, size_t size) {
  return with_core(core, [&](const Core& own) {
    const Result<std::string> text = own.snow_rules();
    if (text) write_text(*text, rules, size, "rules");
    return text.status();
  });
}

dtc_status dtc_sample_snow(const dtc_core* core, dtc_vec2 at, dtc_snow_sample* sample, size_t size) {
  return with_core(core, [&](const Core& own) {
    return deliver(own.snow(to_own<Vec2>(at)), Room(sample, size, "sample"));
  });
}

dtc_status dtc_snow_samples(const dtc_core* core, const dtc_vec2* at, dtc_snow_sample* samples, size_t count,
                            size_t sample_size) {
  return with_core(core, [&](const Core& own) {
    const std::span<const Vec2> places = borrow<Vec2>(at, count, "at");
    auto* const first = reinterpret_cast<std::byte*>(items(samples, count, "samples").data());
    checked_size<dtc_snow_sample>(sample_size, "samples");
    std::vector<SnowSample> found(count);
    Status status = own.snow(places, found);
    for (size_t i = 0; i < count; ++i) write_bytes(to_c(found[i]), first + i * sample_size, sample_size);
    return status;
  });
}

dtc_status dtc_snow_texture(const dtc_core* core, dtc_box2 area, size_t columns, dtc_snow_texel* texels,
                            size_t count) {
  return with_core(core, [&](const Core& own) {
    return own.snow_texture(to_own<Box2>(area), columns,
                            items(reinterpret_cast<SnowTexel*>(texels), count, "texels"));
  });
}

dtc_status dtc_footprint(uint32_t posture, dtc_foot* foot, size_t size) {
  return guarded(
      [&] { Room(foot, size, "foot").fill(to_c(footprint(to_own<Posture>(posture, "posture")))); });
}

dtc_status dtc_set_supply_snow(dtc_core* core, dtc_supply_snow_fn command, void* context, size_t layer_size) {
  return with_core(core, [&](Core& own) {
    const Rows<SnowLayer> rows(command != nullptr, layer_size, "layer");
    return own.set_command(supply_by_place<SupplySnow>(command, context, rows));
  });
}

dtc_status dtc_set_snow_changed(dtc_core* core, dtc_snow_changed_fn command, void* context) {
  return set_command<SnowChanged>(core, command, context,
                                  [](auto host, const Winter& winter, const Box2& area) {
                                    const dtc_winter c_winter = to_c(winter);
                                    const dtc_box2 c_area = to_c(area);
                                    return host(&c_winter, &c_area);
                                  });
}

dtc_status dtc_set_compress_snow(dtc_core* core, dtc_compress_snow_fn command, void* context) {
  return set_command<CompressSnow>(core, command, context,
                                   [](auto host, const SnowContact& contact, double& density) {
                                     const dtc_snow_contact c_contact = to_c(contact);
                                     return host(&c_contact, &density);
                                   });
}

dtc_status dtc_set_snow_sprayed(dtc_core* core, dtc_snow_sprayed_fn command, void* context,
                                size_t spray_size) {
  return with_core(core, [&](Core& own) {
    const Rows<Spray> rows(command != nullptr, spray_size, "spray");
    return own.set_command(
        command_of<SnowSprayed>(command, context, [rows](auto host, std::span<const Spray> all) {
          return host(rows.lease(all.size()).lay_out(all, rows.stride()), all.size());
        }));
  });
}

dtc_status dtc_default_snow_cap_settings(dtc_snow_cap_settings* settings, size_t size) {
  return guarded([&] { Room(settings, size, "settings").fill(defaults<SnowCapSettings>()); });
}

dtc_status dtc_make_snow_cap(const dtc_vec3* positions, size_t position_count, const uint32_t* indices,
                             size_t index_count, const uint32_t* no_snow, size_t no_snow_count,
                             const dtc_snow_cap_settings* settings, dtc_snow_cap_fn take, void* context) {
  return guarded([&] {
    const Host host{not_null(take, "take"), context};
    const Result<SnowCap> own =
        snow_cap(borrow<Vec3>(positions, position_count, "positions"), items(indices, index_count, "indices"),
                 items(no_snow, no_snow_count, "no_snow"), read<SnowCapSettings>(settings, "settings"));
    if (!own) return own.status();
    const auto& [points, corners] = *own;
    const dtc_snow_cap cap{sizeof cap, lend(std::span(points)), points.size(), corners.data(),
                           corners.size()};
    return host(&cap);
  });
}
