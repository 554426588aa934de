#include "adapters/viewer/scout.hpp"

#include <dtc/core_environment.hpp>
#include <dtc/core_mobility.hpp>

#include "services/base/text.hpp"

namespace dtc::viewer {
namespace {

constexpr double node_spacing = MobilitySettings{}.node_spacing;
constexpr int strip = 16;  // Rows of nodes that are surveyed in one turn: those of a strategic square.
constexpr int strips = 12;
constexpr int map_side = strip * strips;
constexpr double ribbon_step = 3;  // m

/// As a percentage of a speed, over the moves that are open; zero if most are closed.
int speed_at(const NodeCosts& node, double top_speed) {
  double sum = 0;
  int open = 0;
  for (std::size_t move = 0; move < node.cost.size(); ++move) {
    if (node.hindrance[move] == Hindrance::pending) return -1;
    if (node.hindrance[move] != Hindrance::none) continue;
    sum += node_spacing * (move % 2 == 0 ? 1 : std::sqrt(2.0)) / node.cost[move];
    ++open;
  }
  return open < 4 ? 0 : std::clamp(static_cast<int>(100 * sum / open / top_speed), 1, 100);
}

}  // namespace

Result<std::unique_ptr<Scout>> Scout::create(const Core& core, const Environment& environment) {
  Result<Mobility> mobility = connect_mobility(core);
  if (!mobility) return mobility.error();
  auto scout = std::make_unique<Scout>(core, environment, *std::move(mobility));
  const Status status =
      scout->mobility_.set_command(RoutesCut([self = scout.get()](std::span<const RouteCut> cuts) {
        for (auto& [tab, errand] : self->errands_) {
          const auto cut = std::ranges::find(cuts, errand.watched, &RouteCut::route);
          if (cut == cuts.end()) continue;
          errand.watched.reset();
          errand.cut = self->grounded(cut->at);
        }
      }));
  if (!status) return status.error();
  return scout;
}

Result<MoverId> Scout::mover(const std::string& name) {
  if (const auto known = movers_.find(name); known != movers_.end()) return known->second;
  const Result<Mover> mover = standard_mover(name);
  Result<MoverId> id = mover ? mobility_.add_mover(*mover) : mover.error();
  if (id) movers_[name] = *id;
  return id;
}

Vec3 Scout::grounded(Vec2 at, double above) const {
  const Result<double> height = core_.height(at);
  return with_z(at, above + (height ? *height : 0));
}

Status Scout::look(Tab& tab, const SightLine& line) {
  Sight sight{grounded(dtc::plan(line.from), line.from.z), grounded(dtc::plan(line.to), line.to.z)};
  Seeing seeing;
  Status status = dtc::look(mobility_, environment_, Band::visible, {&line, 1}, {&seeing, 1});
  sight.sighting = seeing.sighting;
  sight.sighting.transmittance = seeing.transmittance;
  if (status) tab.send_text(to_json(sight));
  return status;
}

Status Scout::hear(const std::shared_ptr<Tab>& tab, const ScoutRequest& request) {
  if (const auto* line = std::get_if<SightLine>(&request)) return look(*tab, *line);
  Errand& errand = errands_[tab];
  if (const auto* show = std::get_if<ShowCosts>(&request)) {
    if (Status known = show->mover ? mover(*show->mover).status() : Status{}; !known) return known;
    errand.costs_for = show->mover;
    errand.next_strip = 0;
    errand.last_costs.clear();
    return {};
  }
  const auto& [from, to, name] = std::get<PlanRoute>(request);
  const Result<MoverId> id = mover(name);
  if (!id) return id.status();
  if (errand.watched) static_cast<void>(mobility_.remove_route(*std::exchange(errand.watched, std::nullopt)));
  errand.route = {.mover = *id, .from = from, .to = to, .slack = 15, .watch = true, .max_new_squares = 100};
  errand.cut.reset();
  tab->send_text(to_json(Way{}));
  return {};
}

void Scout::forget(const std::shared_ptr<Tab>& tab) {
  const auto errand = errands_.extract(tab);
  if (errand && errand.mapped().watched) static_cast<void>(mobility_.remove_route(*errand.mapped().watched));
}

Result<bool> Scout::plan(Tab& tab, Errand& errand) {
  PlannedRoute route;
  if (const Status status = mobility_.plan({&*errand.route, 1}, {&route, 1}); !status) return status.error();
  if (route.outcome == RouteOutcome::pending) return true;
  Way way{route.outcome, {}, route.length, route.cost, errand.cut};
  for (std::size_t i = 0; i < route.points.size(); ++i) {
    const Vec2 from = route.points[i == 0 ? 0 : i - 1];
    const int steps = std::max(static_cast<int>(std::ceil(length(route.points[i] - from) / ribbon_step)), 1);
    for (int step = 1; step <= steps; ++step)
      way.points.push_back(grounded(from + (route.points[i] - from) * (1.0 * step / steps)));
  }
  tab.send_text(to_json(way));
  if (route.outcome == RouteOutcome::found)
    errand.watched = route.id;
  else
    errand.route.reset();
  return false;
}

Result<bool> Scout::survey(Tab& tab, Errand& errand, Vec2 eye) {
  if (errand.next_strip == 0) {
    const auto first = [](double at) {
      return (static_cast<int>(std::round(at / node_spacing / strip)) - strips / 2) * strip;
    };
    errand.window = {first(eye.x), first(eye.y), map_side, strip};
    const Vec2 corner = Vec2{1.0 * errand.window.x, 1.0 * errand.window.y} * node_spacing;
    errand.costs = {{corner, corner + Vec2{map_side, map_side} * node_spacing}, map_side};
  }
  std::vector<NodeCosts> nodes(std::size_t{map_side} * strip);
  const Status status = mobility_.costs(*mover(*errand.costs_for), errand.window, nodes);
  if (!status && !status.is(ErrorCode::pending)) return status.error();
  const double top_speed = standard_mover(*errand.costs_for)->road_speed;
  for (const NodeCosts& node : nodes) errand.costs.speeds.push_back(speed_at(node, top_speed));
  errand.window.y += strip;
  errand.next_strip = (errand.next_strip + 1) % strips;
  if (errand.next_strip > 0) return true;
  if (std::string text = to_json(errand.costs); text != errand.last_costs && tab.backlog() < text.size())
    tab.send_text(errand.last_costs = std::move(text));
  return false;
}

bool Scout::work(const std::function<std::optional<Vec3>(const std::shared_ptr<Tab>&)>& eye_of) {
  static_cast<void>(mobility_.check_routes());  // After a failure, the next call tries again.
  bool has_more = false;
  for (auto& [tab, errand] : errands_) {
    const std::optional<Vec3> eye = errand.costs_for ? eye_of(tab) : std::nullopt;
    for (const Result<bool>& more : {errand.route && !errand.watched ? plan(*tab, errand) : false,
                                     eye ? survey(*tab, errand, dtc::plan(*eye)) : false}) {
      has_more = has_more || (more && *more);
      if (more) continue;
      tab->send_text(to_json(Notice{Severity::error, more.error().message}));
      errand.route.reset();
      errand.costs_for.reset();
    }
  }
  return has_more;
}

}  // namespace dtc::viewer
