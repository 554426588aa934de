#pragma once

#include <dtc/sea.h>

#include "tests/capi/c_environment.hpp"

namespace dtc::test {

/// Deep water without a coast, under a wind of so many m/s toward the east.
inline dtc_sea_state open_water(double wind) {
  dtc_sea_state state = by(dtc_default_sea_state);
  state.wind = {wind, 0};
  state.coast.spacing = 0;
  return state;
}

/// Adds a box that is 4 m long, 2 m wide and 1 m high.
inline dtc_modifier_id add_box(dtc_sea* sea) {
  struct Launch {
    dtc_sea* sea;
    dtc_modifier_id id;
  } launch{sea, {}};
  const auto add = [](void* context, const dtc_hull_shape* shape) {
    auto* const to = static_cast<Launch*>(context);
    return dtc_add_hull(to->sea, shape, &to->id);
  };
  ok(dtc_make_box_hull(4, 2, 1, add, &launch));
  return launch.id;
}

/// A sea through sea.h, which goes with the object.
class CSea {
 public:
  explicit CSea(dtc_core* core, const dtc_environment* environment = nullptr) {
    ok(dtc_connect_sea(core, environment, &sea_));
  }
  CSea(const CSea&) = delete;
  CSea& operator=(const CSea&) = delete;
  ~CSea() { dtc_destroy_sea(sea_); }

  operator dtc_sea*() const { return sea_; }

  void update() const { ok(dtc_update_sea(sea_)); }

  void set(const dtc_sea_state& state) const {
    ok(dtc_set_sea_state(sea_, &state, 0));
    update();
  }

  double height(dtc_vec2 at) const {
    double height = 0;
    ok(dtc_sea_heights(sea_, &at, &height, 1));
    return height;
  }

  dtc_sea_summary summary() const {
    dtc_sea_summary found;
    ok(dtc_get_sea_summary(sea_, &found, sizeof found));
    return found;
  }

 private:
  dtc_sea* sea_ = nullptr;
};

}  // namespace dtc::test
