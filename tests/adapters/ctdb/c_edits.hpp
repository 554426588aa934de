#pragma once

// The bridge in C, on a core that is local or remote.

#include "tests/adapters/ctdb/stores.hpp"

namespace dtc::test {

inline void settle(dtc_core* core) {
  dtc_statistics counts{};
  do {
    ok(dtc_update(core, 0.01));
    ok(dtc_flush(core));
    ok(dtc_get_statistics(core, &counts, sizeof counts));
  } while (counts.pending_work > 0);
}

inline dtc_status pick_up(dtc_core* core, dtc_view_id view) {
  dtc_pick_up_result result{};
  dtc_status status = DTC_OK;
  do {
    status = dtc_pick_up(core, view, &result, sizeof result);
  } while (status == DTC_OK && result.unfinished);
  return status;
}

inline double worst_difference(const Handle& store, const dtc_core* core, double reach = 16) {
  const std::vector<Vec2> posts = posts_in(around({}, reach));
  std::vector<double> heights(posts.size());
  ok(dtc_heights(core, reinterpret_cast<const dtc_vec2*>(posts.data()), heights.data(), posts.size()));
  return worst_difference(store, posts, heights);
}

inline void check_random_edits(const Handle& store, dtc_core* core, unsigned seed) {
  CAPTURE(seed);
  Dice dice(seed);
  dtc_view_id view;
  ok(dtc_ctdb_supply_ground(store.get(), core));
  ok(dtc_ctdb_attach(store.get(), core, nullptr, &view));
  for (int edit = 0; edit < 6; ++edit) {
    const dtc_vec2 from{dice(-7, 7), dice(-7, 7)};
    const dtc_vec2 to{from.x + dice(2, 4), from.y + dice(-4, 4)};
    const dtc_explosion explosion{sizeof explosion, from, dice(2, 20)};
    const dtc_trench trench{sizeof trench, from, to, dice(0.6, 2), dice(0.5, 1.5)};
    const dtc_berm berm{sizeof berm, from, to, dice(0.5, 1)};
    if (edit % 3 == 0) ok(dtc_detonate(core, &explosion));
    if (edit % 3 == 1) ok(dtc_order_trench(core, &trench));
    if (edit % 3 == 2) ok(dtc_order_berm(core, &berm));
    settle(core);
    if (edit == 0) CHECK(worst_difference(store, core) > 5 * threshold);
    ok(pick_up(core, view));
    if (edit % 3 == 2) CHECK(worst_difference(store, core) <= threshold + rounding);
  }
  ok(dtc_remove_view(core, view));
}

}  // namespace dtc::test
