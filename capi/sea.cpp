// A sea's life and its state.

#include <cmath>

#include <dtc/buoy.hpp>

#include "capi/batches.hpp"
#include "capi/environment_handle.hpp"
#include "capi/sea_twins.hpp"
#include "capi/shared_commands.hpp"
#include "capi/tables.hpp"
#include "capi/texts.hpp"

namespace dtc::capi {

/// Pairs all but the lists, and what may be missing.
template <>
struct Twin<SeaState> {
  using C = dtc_sea_state;
  static void each(auto& own, auto& c, const auto& pair) {
    [[maybe_unused]] auto& [level, spectrum, wind, response_time, fetch, measured, measured_from, spread,
                            swells, trains, choppiness, coast, depth, frozen, seed] = own;
    DTC_RESCAN(DTC_PAIR_FIELD(level, spectrum, response_time, fetch, measured_from, spread, trains,
                              choppiness, coast, frozen, seed))
  }
};

}  // namespace dtc::capi

using namespace dtc;
using namespace dtc::capi;

namespace {

dtc_sea_state without_lists(const SeaState& state) {
  dtc_sea_state c = to_c(state);
  c.wind = to_c(state.wind.value_or(Vec2{no_height, no_height}));
  c.depth = state.depth.value_or(no_height);
  return c;
}

SeaState read_state(const dtc_sea_state* given) {
  const dtc_sea_state c = read_sized(given, without_lists({}), "state");
  auto state = to_own<SeaState>(c);
  if (!std::isnan(c.wind.x) || !std::isnan(c.wind.y)) state.wind = to_own<Vec2>(c.wind);
  if (!std::isnan(c.depth)) state.depth = c.depth;
  state.measured = copy_of(borrow<SpectralValue>(c.measured, c.measured_count, "measured"));
  state.swells = read_all<Swell>(c.swells, c.swell_count, "swells");
  return state;
}

}  // namespace

dtc_status dtc_connect_sea(const dtc_core* core, const dtc_environment* environment, dtc_sea** sea) {
  return guarded([&] {
    dtc_sea*& handle = cleared(sea, "sea");
    Result<Sea> own =
        connect_sea(not_null(core, "core")->core, environment ? &environment->environment : nullptr);
    if (own) handle = new dtc_sea{std::move(*own)};
    return own.status();
  });
}

void dtc_destroy_sea(dtc_sea* sea) {
  delete sea;
}

dtc_status dtc_update_sea(dtc_sea* sea) {
  return with_sea(sea, [](Sea& own) { return own.update(); });
}

dtc_status dtc_set_sea_log(dtc_sea* sea, dtc_log_fn command, void* context) {
  return with_sea(sea, [&](Sea& own) { return own.set_command(log_by(command, context)); });
}

dtc_status dtc_default_swell(dtc_swell* swell, size_t size) {
  return give_defaults<Swell>(swell, size, "swell");
}

dtc_status dtc_default_sea_state(dtc_sea_state* state, size_t size) {
  return guarded([&] { Room(state, size, "state").fill(without_lists({})); });
}

dtc_status dtc_set_sea_state(dtc_sea* sea, const dtc_sea_state* state, double fade) {
  return with_sea(sea, [&](Sea& own) { return own.set_state(read_state(state), fade); });
}

dtc_status dtc_drain_sea(dtc_sea* sea) {
  return with_sea(sea, [](Sea& own) { return own.drain(); });
}

dtc_status dtc_get_sea_state(const dtc_sea* sea, dtc_sea_state_fn take, void* context, size_t swell_size) {
  return with_sea(sea, [&](const Sea& own) {
    const Host host{not_null(take, "take"), context};
    const Rows<Swell> rows(true, swell_size, "swell");
    const std::optional<SeaState> state = own.state();
    if (!state) return Status{};
    Scratch::Lease room = rows.lease(state->swells.size());
    dtc_sea_state c = without_lists(*state);
    c.measured = lend(std::span(state->measured));
    c.measured_count = state->measured.size();
    c.swells = room.lay_out(std::span(state->swells), rows.stride());
    c.swell_count = state->swells.size();
    return host(&c);
  });
}

dtc_status dtc_set_wave_spectrum(dtc_sea* sea, dtc_wave_spectrum_fn command, void* context) {
  return with_sea(sea, [&](Sea& own) {
    return own.set_command(
        command_of<WaveSpectrum>(command, context, [](auto host, Vec2 wind, std::span<SpectralValue> values) {
          return host(to_c(wind), reinterpret_cast<dtc_spectral_value*>(values.data()), values.size());
        }));
  });
}

dtc_status dtc_read_buoy_spectra(const char* text, size_t size, dtc_buoy_spectrum_fn take, void* context) {
  return guarded([&] {
    const Host host{not_null(take, "take"), context};
    const Result<std::vector<BuoySpectrum>> spectra = read_buoy_spectra(text_of(text, size, "text"));
    if (!spectra) return spectra.status();
    for (const auto& [time, values] : *spectra) {
      const dtc_buoy_spectrum c{sizeof c, time, lend(std::span(values)), values.size()};
      if (Status status = host(&c); !status) return status;
    }
    return Status{};
  });
}
