#include "tests/capi/workbench.hpp"

namespace dtc::test {
namespace {

constexpr dtc_vec2 here{11, 12};

dtc_status keep_id(void* id, const dtc_route* route) {
  *static_cast<dtc_route_id*>(id) = route->id;
  return DTC_OK;
}

dtc_route_request watch_here() {
  dtc_route_request request = by(dtc_default_route_request);
  request.from = request.to = here;
  request.watch = 1;
  return request;
}

}  // namespace

void Workbench::set_up_mobility() {
  const dtc_mover mover = by(dtc_default_mover);
  const dtc_route_request request = watch_here();
  ok(dtc_connect_mobility(core_, nullptr, &mobility_));
  ok(dtc_add_mover(mobility_, &mover, &removed_mover));
  ok(dtc_remove_mover(mobility_, removed_mover));
  ok(dtc_add_mover(mobility_, &mover, &mover_));
  ok(dtc_plan_route(mobility_, mover_, &request, keep_id, &removed_route));
  ok(dtc_remove_route(mobility_, removed_route));
  ok(dtc_plan_route(mobility_, mover_, &request, keep_id, &route_));
}

std::vector<Call> Workbench::mobility_calls() {
  dtc_core* const core = core_;
  dtc_mover walker;
  ok(dtc_find_standard_mover("soldier", &walker, sizeof walker));
  return {
      CALL(dtc_default_mobility_settings, Out{}, Size{sizeof(dtc_mobility_settings)}),
      CALL(dtc_connect_mobility, core, nullptr, &made_mobility_),
      CALL(dtc_mobility_forget, mobility_, dtc_box2{{0, 0}, {5, 5}}),
      CALL(dtc_get_mobility_statistics, mobility_, Out{}, Size{sizeof(dtc_mobility_statistics)}),
      CALL(dtc_sight, mobility_, dtc_sight_line{{0, 0, 2}, {9, 0, 2}}, Out{}, Count{1},
           Size{sizeof(dtc_sighting)}),
      CALL(dtc_default_mover, Out{}, Size{sizeof(dtc_mover)}),
      CALL(dtc_get_standard_mover, 1U, Out{}, Size{sizeof(dtc_mover)}),
      CALL(dtc_find_standard_mover, "tank", Out{}, Size{sizeof(dtc_mover)}),
      CALL(dtc_validate_mover, walker),
      CALL(dtc_add_mover, mobility_, walker, Out{}),
      CALL(dtc_remove_mover, mobility_, mover_),
      CALL(dtc_metabolic_rate, walker, 1.0, 0.0, 1.0, Out{}),
      CALL(dtc_exert, walker, dtc_exertion{500, 60}, Out{}, Count{1}),
      CALL(dtc_get_going, mobility_, mover_, dtc_stretch{{}, here}, Out{}, Count{1}, Size{sizeof(dtc_going)}),
      CALL(dtc_get_costs, mobility_, mover_, dtc_node_window{0, 0, 1, 1}, Out{}, Count{1}),
      CALL(dtc_set_movement_cost, mobility_, AnyCommand{}, nullptr, Size{sizeof(dtc_movement)}),
      CALL(dtc_default_route_request, Out{}, Size{sizeof(dtc_route_request)}),
      CALL(dtc_plan_route, mobility_, mover_, watch_here(), AnyCallback{}, nullptr),
      CALL(dtc_set_route_progress, mobility_, route_, here),
      CALL(dtc_remove_route, mobility_, route_),
      CALL(dtc_set_routes_cut, mobility_, AnyCommand{}, nullptr, Size{sizeof(dtc_route_cut)}),
      CALL(dtc_check_routes, mobility_),
  };
}

}  // namespace dtc::test
