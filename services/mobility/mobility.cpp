#include <dtc/mobility.hpp>

#include <utility>

#include "services/base/guard.hpp"
#include "services/base/slots.hpp"
#include "services/mobility/passage.hpp"
#include "services/mobility/route_watch.hpp"
#include "services/mobility/sight.hpp"

namespace dtc {
namespace {

using namespace mobility;

constexpr double longest = 100'000;  // m, of a line or a stretch.
constexpr std::size_t max_movers = 10'000;
constexpr std::size_t max_watched_routes = 1'000'000;

Error moved_from() {
  return {ErrorCode::invalid_argument, "this Mobility has been moved from"};
}

Status check_area(const Box2& area) {
  if (!is_empty(area)) return {};
  return fail(ErrorCode::invalid_argument, {"the area from ", area.min, " to ", area.max, " is empty"});
}

Status check_settings(const MobilitySettings& settings) {
  const double spacing = settings.node_spacing;
  return first_failure(
      {check_range("node_spacing", spacing, 0.5, 10),
       check_range("soil_stride", settings.soil_stride, 1, square_side),
       settings.base_step == 0 ? Status{}
                               : check_range("base_step", settings.base_step, spacing / 25, spacing),
       check_range("operative_squares", static_cast<double>(settings.operative_squares), 1, infinity),
       check_range("sight_step", settings.sight_step, 0.05, 100),
       check_range("min_transmittance", settings.min_transmittance, 1e-9, 1)});
}

}  // namespace

class Mobility::State {
 public:
  State(std::unique_ptr<Source> given, const MobilitySettings& settings)
      : source(std::move(given)), land(*source, settings) {}

  /// Runs a call, unless another is running, once the changes that came in meanwhile have been taken in.
  template <class Call>
  static auto run(State* state, Call call) -> decltype(call(*state)) {
    if (!state) return moved_from();
    if (state->busy_) return fail(ErrorCode::busy, {"mobility was called from one of its own commands"});
    const Flag flag(state->busy_);
    return guarded_in("mobility", [&]() -> decltype(call(*state)) {
      if (const Status status = state->take_news(); !status) return status.error();
      return call(*state);
    });
  }

  void forget(std::span<const Box2> boxes) {
    for (const Box2& box : boxes) {
      maps.for_each([&](MoverId, const std::unique_ptr<CostMap>& map) { map->forget(box); });
      routes.for_each([&](RouteId, RouteWatch& route) { route.note_change(box); });
    }
  }

  Result<CostMap*> map_of(MoverId id) {
    const std::unique_ptr<CostMap>* map = maps.find(id);
    if (!map) return stale("mover", id);
    return map->get();
  }

  Status check_ends(std::string_view name, Vec2 from, Vec2 to, double shortest) const {
    return first_failure(
        {land.check_place(name, from), land.check_place(name, to),
         check_range(std::string(name) + "'s length", length(to - from), shortest, longest)});
  }

  Status check_requests(std::span<const RouteRequest> requests) {
    std::size_t watched = routes.size();
    for (const RouteRequest& request : requests) {
      Status status =
          first_failure({map_of(request.mover).status(), check_ends("a route", request.from, request.to, 0),
                         check_range("detour", request.detour, -infinity, longest),
                         check_range("slack", request.slack, 0, 100)});
      if (!status) return status;
      if (request.watch && ++watched > max_watched_routes)
        return fail(ErrorCode::limit_exceeded, {"at most ", max_watched_routes, " routes may be watched"});
    }
    return {};
  }

  Status plan(const RouteRequest& request, PlannedRoute& answer, std::vector<RouteNode>& nodes) {
    Result<PlannedRoute> route = plan_route(**map_of(request.mover), request, nodes);
    if (route) answer = std::move(*route);
    return route.is(ErrorCode::pending) ? Status{} : route.status();
  }

  Status find_cuts(std::vector<RouteCut>& cuts) {
    Status first;
    routes.for_each([&](RouteId id, RouteWatch& route) {
      Result<std::optional<RouteCut>> cut = route.check();
      if (cut && *cut) cuts.emplace_back(**cut).route = id;
      if (!cut && !cut.is(ErrorCode::pending) && first) first = cut.status();
    });
    return first;
  }

  /// Is up for as long as it lives.
  class Flag {
   public:
    explicit Flag(bool& flag) : flag_(flag) { flag_ = true; }
    Flag(const Flag&) = delete;
    Flag& operator=(const Flag&) = delete;
    ~Flag() { flag_ = false; }

   private:
    bool& flag_;
  };

  std::unique_ptr<Source> source;
  Landscape land;
  Slots<MoverId, std::unique_ptr<CostMap>> maps;
  Slots<RouteId, RouteWatch> routes;
  RoutesCut routes_cut;
  bool reporting = false;
  std::uint64_t surveyed_by_removed = 0;

 private:
  Status take_news() {
    const Result<News> news = source->news();
    if (!news) return news.status();
    std::vector<Box2> changed;
    for (const PostBox& posts : news->posts) land.note_change(changed.emplace_back(land.box_of(posts)));
    if (news->snow || news->everything) land.winter = source->winter();
    // Snow is read by whole cells.
    if (land.winter.has_rules) {
      for (Box2& box : changed) box = padded(box, land.settings.node_spacing);
    }
    if (news->snow && !is_empty(*news->snow)) changed.push_back(*news->snow);
    for (const auto& [id, box] : news->features) land.features.drop(id, box, changed);
    if (news->everything) {
      land.features.clear();
      land.tide = source->tide();
      changed = {everywhere};
    }
    forget(changed);
    return {};
  }

  bool busy_ = false;
};

Result<Mobility> detail::MobilityMaker::create(std::unique_ptr<Source> source,
                                               const MobilitySettings& settings) {
  if (const Status status = check_settings(settings); !status) return status.error();
  return Mobility(std::make_shared<Mobility::State>(std::move(source), settings));
}

Mobility::Mobility(std::shared_ptr<State> state) : state_(std::move(state)) {}
Mobility::Mobility(Mobility&& other) noexcept = default;
Mobility& Mobility::operator=(Mobility&& other) noexcept = default;
Mobility::~Mobility() = default;

Status Mobility::set_command(MobilityCommand command) {
  return State::run(state_.get(), [&](State& state) -> Status {
    if (auto* cut = std::get_if<RoutesCut>(&command)) {
      state.routes_cut = std::move(*cut);
      return {};
    }
    state.land.movement_cost = std::get<MovementCost>(command);
    state.forget({&everywhere, 1});
    return {};
  });
}

Status Mobility::forget(const Box2& area) {
  return State::run(state_.get(), [&](State& state) {
    Status status = check_area(area);
    if (status) state.forget({&area, 1});
    return status;
  });
}

Status Mobility::sight(std::span<const SightLine> lines, std::span<Sighting> sightings) {
  return State::run(state_.get(), [&](State& state) -> Status {
    if (Status status = check_room(lines.size(), "lines", sightings.size()); !status) return status;
    std::ranges::fill(sightings, Sighting{});
    for (const auto& [from, to, above_ground] : lines) {
      Status status = first_failure({state.check_ends("a sight line", dtc::plan(from), dtc::plan(to), 0),
                                     check_range("a sight line's z", from.z, -1e8, 1e8),
                                     check_range("a sight line's z", to.z, -1e8, 1e8)});
      if (!status) return status;
    }
    return look(state.land, lines, sightings);
  });
}

Result<MoverId> Mobility::add_mover(const Mover& mover) {
  return State::run(state_.get(), [&](State& state) -> Result<MoverId> {
    if (const Status status = validate(mover); !status) return status.error();
    if (state.maps.size() >= max_movers)
      return fail(ErrorCode::limit_exceeded,
                  {"there may be ", max_movers, " movers; units of a kind share one"});
    const MoverId id = state.maps.add(std::make_unique<CostMap>(state.land, mover));
    (*state.map_of(id))->set_id(id);
    return id;
  });
}

Status Mobility::remove_mover(MoverId id) {
  return State::run(state_.get(), [&](State& state) -> Status {
    const Result<CostMap*> map = state.map_of(id);
    if (!map) return map.status();
    std::vector<RouteId> routes;
    state.routes.for_each([&](RouteId route, const RouteWatch& watch) {
      if (&watch.map() == *map) routes.push_back(route);
    });
    for (const RouteId route : routes) state.routes.remove(route);
    state.surveyed_by_removed += (*map)->surveyed();
    state.maps.remove(id);
    return {};
  });
}

Status Mobility::going(MoverId id, std::span<const Stretch> stretches, std::span<Going> goings) {
  return State::run(state_.get(), [&](State& state) -> Status {
    const Result<CostMap*> map = state.map_of(id);
    if (Status status =
            first_failure({map.status(), check_room(stretches.size(), "stretches", goings.size())});
        !status) {
      return status;
    }
    std::ranges::fill(goings, Going{Hindrance::pending});
    for (const Stretch& stretch : stretches) {
      Status status = first_failure({state.check_ends("a stretch", stretch.from, stretch.to, 1e-3),
                                     check_range("fatigue", stretch.fatigue, 0, 1)});
      if (!status) return status;
    }
    for (std::size_t i = 0; i < stretches.size(); ++i) {
      const Result<Going> going = going_along(state.land, (*map)->mover(), stretches[i]);
      if (going) goings[i] = *going;
      if (!going && !going.is(ErrorCode::pending)) return going.status();
    }
    return {};
  });
}

Status Mobility::costs(MoverId id, const NodeWindow& window, std::span<NodeCosts> costs) {
  return State::run(state_.get(), [&](State& state) -> Status {
    const Result<CostMap*> map = state.map_of(id);
    const GridPoint first{window.x, window.y};
    Status result = first_failure(
        {map.status(), state.land.check_place("a window", state.land.place_of(first)),
         check_range("a window's columns", window.columns, 1, 1e5),
         check_range("a window's rows", window.rows, 1, 1e5),
         check_room(static_cast<std::size_t>(window.columns) * window.rows, "nodes", costs.size())});
    if (!result) return result;
    NodeCosts unknown;
    unknown.cost.fill(closed);
    unknown.hindrance.fill(Hindrance::pending);
    const GridPoint low = square_of(first);
    const GridPoint high = square_of(first + GridPoint{window.columns - 1, window.rows - 1});
    const int across = high.x - low.x + 1;
    for (int i = 0; i < across * (high.y - low.y + 1); ++i) {
      const GridPoint index = low + GridPoint{i % across, i / across};
      const auto square = (*map)->operative(index);
      if (!square) result = square.status();
      if (!square && !square.is(ErrorCode::pending)) return result;
      for (int slot = 0; slot < square_nodes; ++slot) {
        const int x = index.x * square_side + slot % square_side - window.x;
        const int y = index.y * square_side + slot / square_side - window.y;
        if (x < 0 || y < 0 || x >= window.columns || y >= window.rows) continue;
        costs[static_cast<std::size_t>(y) * window.columns + x] = square ? (*square)->nodes[slot] : unknown;
      }
    }
    return result;
  });
}

Status Mobility::plan(std::span<const RouteRequest> requests, std::span<PlannedRoute> routes) {
  return State::run(state_.get(), [&](State& state) -> Status {
    if (Status status = check_room(requests.size(), "requests", routes.size()); !status) return status;
    std::ranges::fill(routes, PlannedRoute{});
    if (Status status = state.check_requests(requests); !status) return status;
    std::vector<std::vector<RouteNode>> nodes(requests.size());
    for (std::size_t i = 0; i < requests.size(); ++i) {
      if (Status status = state.plan(requests[i], routes[i], nodes[i]); !status) return status;
    }
    // Only now, so that a call that fails leaves no watch behind.
    for (std::size_t i = 0; i < requests.size(); ++i) {
      if (!requests[i].watch || routes[i].outcome != RouteOutcome::found) continue;
      routes[i].id = state.routes.add(RouteWatch(**state.map_of(requests[i].mover), std::move(nodes[i])));
    }
    return {};
  });
}

Status Mobility::set_progress(RouteId id, Vec2 at) {
  return State::run(state_.get(), [&](State& state) -> Status {
    RouteWatch* route = state.routes.find(id);
    if (!route) return stale("route", id);
    Status status = state.land.check_place("a route's progress", at);
    if (status) route->set_progress(at);
    return status;
  });
}

Status Mobility::remove_route(RouteId id) {
  return State::run(state_.get(),
                    [&](State& state) { return state.routes.remove(id) ? Status{} : stale("route", id); });
}

Status Mobility::check_routes() {
  std::vector<RouteCut> cuts;
  Status found = State::run(state_.get(), [&](State& state) -> Status {
    if (state.reporting) return fail(ErrorCode::busy, {"check_routes was called from 'routes cut'"});
    return state.find_cuts(cuts);
  });
  if (cuts.empty()) return found;
  const std::shared_ptr<State> state = state_;
  const State::Flag flag(state->reporting);
  const RoutesCut command = state->routes_cut;  // It may replace itself.
  if (Status status = command(cuts); !status) return status;
  for (const RouteCut& cut : cuts) state->routes.remove(cut.route);
  return found;
}

MobilityStatistics Mobility::statistics() const {
  if (!state_) return {};
  MobilityStatistics counts{.squares_surveyed = state_->surveyed_by_removed,
                            .features = state_->land.features.index().size(),
                            .watched_routes = state_->routes.size()};
  state_->maps.for_each([&](MoverId, const std::unique_ptr<CostMap>& map) { map->count(counts); });
  return counts;
}

}  // namespace dtc
