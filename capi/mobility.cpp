#include <dtc/core_mobility.hpp>

#include "capi/batches.hpp"
#include "capi/commands.hpp"
#include "capi/mobility_twins.hpp"

using namespace dtc;
using namespace dtc::capi;

namespace {

template <class Handle>
dtc_status with_mobility(Handle* handle, auto&& work) noexcept {
  return guarded([&] { return work(not_null(handle, "mobility")->mobility); });
}

}  // namespace

dtc_status dtc_default_mobility_settings(dtc_mobility_settings* settings, size_t size) {
  return guarded([&] { Room(settings, size, "settings").fill(defaults<MobilitySettings>()); });
}

dtc_status dtc_connect_mobility(const dtc_core* core, const dtc_mobility_settings* settings,
                                dtc_mobility** mobility) {
  return guarded([&] {
    dtc_mobility*& made = cleared(mobility, "mobility");
    Result<Mobility> own =
        connect_mobility(not_null(core, "core")->core, read_optional<MobilitySettings>(settings, "settings"));
    if (own) made = new dtc_mobility{std::move(*own)};
    return own.status();
  });
}

void dtc_destroy_mobility(dtc_mobility* mobility) {
  delete mobility;
}

dtc_status dtc_mobility_forget(dtc_mobility* mobility, dtc_box2 area) {
  return with_mobility(mobility, [&](Mobility& own) { return own.forget(to_own<Box2>(area)); });
}

dtc_status dtc_get_mobility_statistics(const dtc_mobility* mobility, dtc_mobility_statistics* statistics,
                                       size_t size) {
  return with_mobility(mobility, [&](const Mobility& own) {
    Room(statistics, size, "statistics").fill(to_c(own.statistics()));
  });
}

dtc_status dtc_sight(dtc_mobility* mobility, const dtc_sight_line* lines, dtc_sighting* sightings,
                     size_t count, size_t sighting_size) {
  return with_mobility(mobility, [&](Mobility& own) {
    const std::vector<SightLine> asked = read_fixed<SightLine>(lines, count, "lines", "line");
    return answer_all<Sighting>(sightings, count, sighting_size, "sightings",
                                [&](std::span<Sighting> answers) { return own.sight(asked, answers); });
  });
}

dtc_status dtc_add_mover(dtc_mobility* mobility, const dtc_mover* mover, dtc_mover_id* id) {
  return with_mobility(mobility, [&](Mobility& own) {
    not_null(id, "id");
    return deliver(own.add_mover(read<Mover>(mover, "mover")), id);
  });
}

dtc_status dtc_remove_mover(dtc_mobility* mobility, dtc_mover_id id) {
  return with_mobility(mobility, [&](Mobility& own) { return own.remove_mover(to_own<MoverId>(id)); });
}

dtc_status dtc_get_going(dtc_mobility* mobility, dtc_mover_id mover, const dtc_stretch* stretches,
                         dtc_going* goings, size_t count, size_t going_size) {
  return with_mobility(mobility, [&](Mobility& own) {
    const std::span<const Stretch> asked = borrow<Stretch>(stretches, count, "stretches");
    return answer_all<Going>(goings, count, going_size, "goings", [&](std::span<Going> answers) {
      return own.going(to_own<MoverId>(mover), asked, answers);
    });
  });
}

dtc_status dtc_get_costs(dtc_mobility* mobility, dtc_mover_id mover, dtc_node_window window,
                         dtc_node_costs* costs, size_t count) {
  return with_mobility(mobility, [&](Mobility& own) {
    return own.costs(to_own<MoverId>(mover), to_own<NodeWindow>(window),
                     items(reinterpret_cast<NodeCosts*>(costs), count, "costs"));
  });
}

dtc_status dtc_set_movement_cost(dtc_mobility* mobility, dtc_movement_cost_fn command, void* context,
                                 size_t movement_size) {
  return with_mobility(mobility, [&](Mobility& own) {
    const Rows<Movement> rows(command != nullptr, movement_size, "movements");
    return own.set_command(command_of<MovementCost>(
        command, context,
        [rows](const auto& host, MoverId mover, std::span<const Movement> moves, std::span<double> costs) {
          Scratch::Lease room = rows.lease(moves.size());
          return host(to_c(mover), room.lay_out(moves, rows.stride()), costs.data(), moves.size());
        }));
  });
}

dtc_status dtc_default_route_request(dtc_route_request* request, size_t size) {
  return guarded([&] { Room(request, size, "request").fill(defaults<RouteRequest>()); });
}

dtc_status dtc_plan_route(dtc_mobility* mobility, dtc_mover_id mover, const dtc_route_request* request,
                          dtc_route_fn take, void* context) {
  return with_mobility(mobility, [&](Mobility& own) {
    const Host host{not_null(take, "take"), context};
    auto asked = read<RouteRequest>(request, "request");
    asked.mover = to_own<MoverId>(mover);
    PlannedRoute planned;
    if (Status status = own.plan({&asked, 1}, {&planned, 1}); !status) return status;
    const auto& [outcome, points, cost, length, id] = planned;
    const dtc_route route{
        sizeof route, static_cast<uint32_t>(outcome), 0, lend(std::span(points)), points.size(), cost, length,
        to_c(id)};
    Status status = host(&route);
    if (!status) static_cast<void>(own.remove_route(id));
    return status;
  });
}

dtc_status dtc_set_route_progress(dtc_mobility* mobility, dtc_route_id route, dtc_vec2 at) {
  return with_mobility(
      mobility, [&](Mobility& own) { return own.set_progress(to_own<RouteId>(route), to_own<Vec2>(at)); });
}

dtc_status dtc_remove_route(dtc_mobility* mobility, dtc_route_id route) {
  return with_mobility(mobility, [&](Mobility& own) { return own.remove_route(to_own<RouteId>(route)); });
}

dtc_status dtc_set_routes_cut(dtc_mobility* mobility, dtc_routes_cut_fn command, void* context,
                              size_t cut_size) {
  return with_mobility(mobility, [&](Mobility& own) {
    const Rows<RouteCut> rows(command != nullptr, cut_size, "cuts");
    return own.set_command(
        command_of<RoutesCut>(command, context, [rows](const auto& host, std::span<const RouteCut> cuts) {
          Scratch::Lease room = rows.lease(cuts.size());
          return host(room.lay_out(cuts, rows.stride()), cuts.size());
        }));
  });
}

dtc_status dtc_check_routes(dtc_mobility* mobility) {
  return with_mobility(mobility, [](Mobility& own) { return own.check_routes(); });
}
