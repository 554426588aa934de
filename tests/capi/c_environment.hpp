#pragma once

#include <vector>

#include <dtc/environment.h>

#include "tests/capi/c_host.hpp"

namespace dtc::test {

/// Has the core read the time from a variable, which must outlast it.
inline void follow_clock(dtc_core* core, double* now) {
  const auto clock = [](void* context, double* time) -> dtc_status {
    *time = *static_cast<double*>(context);
    return DTC_OK;
  };
  ok(dtc_set_clock(core, clock, now));
}

/// An environment through environment.h, which goes with the object.
class CEnvironment {
 public:
  explicit CEnvironment(dtc_core* core, const dtc_environment_settings* settings = nullptr) {
    ok(dtc_connect_environment(core, settings, &environment_));
  }
  CEnvironment(const CEnvironment&) = delete;
  CEnvironment& operator=(const CEnvironment&) = delete;
  ~CEnvironment() { dtc_destroy_environment(environment_); }

  operator dtc_environment*() const { return environment_; }

  void update() const { ok(dtc_update_environment(environment_)); }

  void send(const dtc_weather& weather, uint32_t data = DTC_ALL_WEATHER) const {
    dtc_weather_message message = by(dtc_default_weather_message);
    message.weather = &weather;
    message.data = data;
    ok(dtc_send_weather(environment_, &message, 1));
  }

  dtc_effect_id release(const dtc_smoke_source* smoke, const dtc_flare_round* flare, dtc_vec3 at,
                        dtc_effect_id id = 0) const {
    dtc_release order = by(dtc_default_release);
    order.smoke = smoke;
    order.flare = flare;
    order.at = at;
    order.id = id;
    ok(dtc_start_effect(environment_, &order, &id));
    return id;
  }

  dtc_weather weather(dtc_vec3 at, uint32_t level = DTC_FINEST_LEVEL) const {
    dtc_weather found;
    ok(dtc_get_weather(environment_, at, level, &found, sizeof found));
    return found;
  }

  /// Their sources are no longer there to be read.
  std::vector<dtc_effect> effects() const {
    std::vector<dtc_effect> all;
    const auto keep = [](void* to, const dtc_effect* effect) -> dtc_status {
      static_cast<std::vector<dtc_effect>*>(to)->push_back(*effect);
      return DTC_OK;
    };
    ok(dtc_effects(environment_, keep, &all));
    return all;
  }

 private:
  dtc_environment* environment_ = nullptr;
};

}  // namespace dtc::test
