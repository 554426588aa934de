#include "adapters/scenario/exercise.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <dtc/dtc.hpp>

#include "adapters/scenario/boat.hpp"
#include "adapters/scenario/environment.hpp"
#include "adapters/scenario/environment_plan.hpp"
#include "adapters/scenario/outsiders.hpp"
#include "adapters/scenario/sea.hpp"
#include "services/base/text.hpp"

namespace dtc::scenario {
namespace {

constexpr double observation_interval = 0.1;  // s, between readings and between the IG's pick-ups.
constexpr double min_settling_step = 0.01;    // s. Nothing moves by then, so shorter steps only cost time.

/// About where a picture will be.
Vec2 scene_of(const Exercise& exercise) {
  if (const std::optional<Box2>& area = exercise.scenario().picture.area) return area->min;
  for (const std::vector<Vec2>& route : exercise.routes()) {
    if (!route.empty()) return route[0];
  }
  return {};
}

}  // namespace

Exercise::Exercise(Scenario scenario, Terrain terrain, std::unique_ptr<Network> network)
    : scenario_(std::move(scenario)),
      terrain_(std::move(terrain)),
      ig_(terrain_.triangles),
      network_(std::move(network)) {}

Result<std::unique_ptr<Exercise>> Exercise::create(Scenario scenario, std::unique_ptr<Network> network,
                                                   const MakeCore& make) {
  if (!network) {
    Result<std::unique_ptr<Network>> simulated = simulate_network(scenario);
    if (!simulated) return simulated.error();
    network = *std::move(simulated);
  }
  Result<Terrain> terrain = open_terrain(scenario.terrain);
  if (!terrain) return terrain.error();
  std::unique_ptr<Exercise> exercise(
      new Exercise(std::move(scenario), *std::move(terrain), std::move(network)));
  const Scenario& script = exercise->scenario_;
  std::vector<std::string> file_warnings;
  Status status = add_features(exercise->terrain_, script, file_warnings);
  const std::vector<std::size_t> here = exercise->network_->peers();
  exercise->cores_.reserve(here.size());
  for (const std::size_t peer : here) {
    if (status) status = exercise->add_core(peer, make);
  }
  if (status)
    status = exercise->ig_.attach(exercise->cores_[0], script.budgets, script.eye, exercise->snow_step());
  if (status) status = exercise->start_in_winter();
  if (status) status = exercise->add_actors(script.snow);
  if (status) status = exercise->add_weather();
  if (status) status = exercise->add_seas();
  if (status) status = exercise->add_actors(script.drives);
  if (status) status = exercise->add_actors(script.people);
  if (status) status = exercise->add_actors(script.detonations);
  if (status) status = exercise->add_actors(script.orders);
  if (status) status = exercise->add_actors(script.features);
  if (status) status = exercise->add_actors(script.removals);
  if (status) status = exercise->note_damage();
  if (status && script.dis) status = exercise->add_outsiders();
  if (status) status = exercise->check_ground();
  if (status && script.environment) status = post_lookout(*exercise->environment(), scene_of(*exercise));
  if (!status) return status.error();
  if (script.environment) {
    std::ranges::copy(script.environment->warnings, std::back_inserter(file_warnings));
    std::ranges::copy(unmodelled(*script.environment, *exercise->environment()),
                      std::back_inserter(file_warnings));
  }
  std::ranges::copy(file_warnings, std::back_inserter(exercise->warnings_));
  return exercise;
}

Status Exercise::add_core(std::size_t peer, const MakeCore& make) {
  Settings settings = settings_for(scenario_, terrain_.name, peer);
  network_->adjust(peer, settings.network);
  Result<Core> made = make && cores_.empty() ? make(settings) : create_core(settings);
  if (!made) return made.status();
  Core& core = cores_.emplace_back(*std::move(made));
  if (!profiles_) {
    Result<SupplyProfiles> profiles = open_profiles(scenario_, terrain_, settings.strata, core.soils());
    if (!profiles) return profiles.status();
    profiles_ = *std::move(profiles);
  }
  const Status status = first_failure({
      supply(terrain_, core),
      core.set_command(profiles_),
      core.set_command(scenario_.condition.command()),
      network_->attach(core, settings),
  });
  if (!status) return status.error();
  if (scenario_.environment) {
    Result<Environment> opened = open_environment(scenario_, terrain_, core);
    if (!opened) return opened.status();
    environments_.push_back(std::make_shared<Environment>(*std::move(opened)));
  }
  scouts_.emplace_back(scenario_, peer, core, scenario_.environment ? environments_.back().get() : nullptr,
                       answers_);
  return {};
}

// Peer 0 lays the snow, and the others' first tracks must not be cut before they hear of it. So all start
// from a saved copy, whose stamps are so old that any change wins over it.
Status Exercise::start_in_winter() {
  const std::string* rules = scenario_.first_snow_rules();
  if (!rules || scenario_.peers == 0) return {};
  Settings settings = settings_for(scenario_, terrain_.name, 0);
  settings.network.writer = 1;
  Result<Core> first = create_core(settings);
  if (!first) return first.status();
  const Save share([this](const SaveBatch& batch) -> Status {
    for (const Entry& entry : batch.entries) {
      for (Core& core : cores_) {
        if (Status loaded = core.load(entry.data, Loading::merge); !loaded) return loaded;
      }
    }
    return {};
  });
  return first_failure({first->set_command(Clock([](double& time) { time = 0; })), first->set_command(share),
                        first->set_snow(*rules), first->save()});
}

template <class Script>
Status Exercise::add_actors(const std::vector<Script>& scripts) {
  const std::vector<std::size_t> here = network_->peers();
  for (const Script& script : scripts) {
    const auto peer = static_cast<double>(script.role.peer);
    const Status known = check_range("peer", peer, 0, static_cast<double>(scenario_.peers));
    if (!known) return blamed(script.role, known.error());
    const auto player = std::ranges::find(here, script.role.peer);
    if (player == here.end()) continue;
    Result<std::unique_ptr<Actor>> actor = make_actor(script, cores_[player - here.begin()]);
    if (!actor) return blamed(script.role, actor.error());
    actors_.push_back(*std::move(actor));
  }
  return {};
}

Status Exercise::add_weather() {
  const std::vector<std::size_t> here = network_->peers();
  for (std::size_t i = 0; i < environments_.size(); ++i) {
    auto actors = make_weather_actors(scenario_, terrain_, *environments_[i], here[i]);
    if (!actors) return actors.status();
    std::ranges::move(*actors, std::back_inserter(actors_));
  }
  return {};
}

Status Exercise::add_seas() {
  if (!scenario_.sea) return {};
  const std::vector<std::size_t> here = network_->peers();
  for (std::size_t i = 0; i < cores_.size(); ++i) {
    Result<Sea> connected = connect_sea(cores_[i], environments_.at(i).get());
    if (!connected) return connected.status();
    Sea& sea = *seas_.emplace_back(std::make_shared<Sea>(*std::move(connected)));
    if (here[i] == 0) actors_.push_back(make_sea_changer(*scenario_.sea, terrain_, sea, *environments_[i]));
  }
  std::uint64_t wake_id = 0;
  for (const Voyage& voyage : scenario_.sea->voyages) {
    ++wake_id;
    const auto i = static_cast<std::size_t>(std::ranges::find(here, voyage.role.peer) - here.begin());
    if (i == here.size()) continue;
    Result<std::unique_ptr<Boat>> boat = Boat::launch(voyage, wake_id, cores_[i], *seas_[i]);
    if (!boat) return blamed(voyage.role, boat.error());
    boats_.push_back(boat->get());
    actors_.push_back(*std::move(boat));
  }
  return {};
}

Status Exercise::add_outsiders() {
  const Role& role = scenario_.dis->role;
  const std::vector<std::size_t> here = network_->peers();
  const auto player = scenario_.dis->on_every_peer ? here.begin() : std::ranges::find(here, role.peer);
  if (player == here.end()) return {};
  auto outsiders = Outsiders::create(scenario_, terrain_, cores_[player - here.begin()], *network_);
  if (!outsiders) return blamed(role, outsiders.error());
  if (!environments_.empty()) {
    const Status attached = (*outsiders)->attach(*environments_[player - here.begin()]);
    if (!attached) return blamed(role, attached.error());
  }
  outsiders_ = outsiders->get();
  actors_.push_back(*std::move(outsiders));
  return {};
}

Status Exercise::check_ground() {
  const Box2& box = terrain_.bounds;
  const std::string advice = fmt::format(
      "Positions are metres from the origin, which is at {} in the terrain's own coordinates, and the "
      "terrain "
      "reaches from ({:.0f}, {:.0f}) to ({:.0f}, {:.0f}) m. Choose another origin with --origin X,Y or "
      "terrain.origin.",
      Words(terrain_.georeference.origin()).text, box.min.x, box.min.y, box.max.x, box.max.y);
  bool any_ground = false;
  for (const auto& actor : actors_) {
    const std::vector<Vec2> places = actor->places(scenario_.duration);
    std::vector<double> heights(places.size());
    if (Status found = cores_[0].heights(places, heights); !found) return found;
    const auto is_void = [](double height) { return std::isnan(height); };
    const bool all_void = std::ranges::all_of(heights, is_void);
    any_ground = any_ground || !all_void;
    const auto gap = std::ranges::find_if(heights, is_void);
    if (gap == heights.end()) continue;
    const Vec2 at = places[gap - heights.begin()];
    warnings_.push_back(fmt::format("{}: {} is {}{} at ({:.1f}, {:.1f})", actor->role().source,
                                    actor->role().name, all_void ? "" : "for part of its way ",
                                    overlap(box, {at, at}) ? "over a void" : "off the terrain", at.x, at.y));
  }
  if (warnings_.empty()) return {};
  if (!any_ground) {
    return fail(ErrorCode::no_ground,
                {warnings_[0], ", and nothing in the scenario touches ground. ", advice});
  }
  warnings_.back() += ". " + advice;
  return {};
}

Status Exercise::for_each_actor(const std::function<Status(Actor&)>& call) {
  for (const auto& actor : actors_) {
    if (const Status status = call(*actor); !status) return blamed(actor->role(), status.error());
  }
  return {};
}

Status Exercise::update_cores(double step) {
  if (Status status = network_->advance_to(time_); !status) return status;
  for (Core& core : cores_) {
    const Status status = core.update(step);
    if (!status) return fail(status.error().code, {"at ", time_, " s: ", status.error().message});
  }
  return {};
}

Status Exercise::update_environments() {
  if (environments_.empty()) return {};
  const std::vector<std::size_t> here = network_->peers();
  Status status;
  for (std::size_t i = 0; status && i < actors_.size(); ++i) {
    const std::optional<Journey> journey = actors_[i]->journey();
    if (!journey) continue;
    const std::size_t peer = journey->drive->role.peer;
    Environment& environment = *environments_[std::ranges::find(here, peer) - here.begin()];
    // In a live exercise, each process numbers its own actors.
    status = raise_dust(environment, (std::uint64_t{peer} << 32U) + i + 1, *journey);
  }
  for (const auto& environment : environments_) {
    if (status) status = environment->update();
  }
  return status ? status : fail(status.error().code, {"at ", time_, " s: ", status.error().message});
}

Status Exercise::update_seas() {
  for (const auto& sea : seas_) {
    const Status status = sea->update();
    if (!status) return fail(status.error().code, {"at ", time_, " s: ", status.error().message});
  }
  return {};
}

Status Exercise::note_damage() {
  return cores_[0].set_command(FeaturesChanged([this](std::span<const FeatureChange> changes) {
    for (const FeatureChange& change : changes) {
      const FeatureState& state = change.feature.state;
      if (change.removed || state.destroyed || !state.breaches.empty()) {
        damage_[change.feature.id] = change;
      } else {
        damage_.erase(change.feature.id);
      }
    }
  }));
}

Status Exercise::scout(bool watch) {
  for (Scouts& scouts : scouts_) {
    if (Status status = scouts.look(time_, watch); !status) return status;
  }
  return {};
}

Status Exercise::observe(const Observer& observer) {
  if (Status picked = ig_.pick_up(cores_[0]); !picked || !observer) return picked;
  std::vector<Reading> readings;
  const Status status = for_each_actor([&](Actor& actor) { return actor.read(readings); });
  return status ? observer(time_, readings) : status;
}

Status Exercise::play(const Observer& observer) {
  const double step = scenario_.time_step;
  const auto last = static_cast<std::int64_t>(std::ceil(scenario_.duration / step - 1e-6));
  const auto frames_between = std::max<std::int64_t>(1, std::llround(observation_interval / step));
  for (std::int64_t frame = 0; frame <= last && !network_->interrupted(); ++frame) {
    time_ = frame == last ? scenario_.duration : static_cast<double>(frame) * step;
    Status status = for_each_actor([&](Actor& actor) { return actor.act(time_); });
    if (status) status = update_cores(step);
    if (status) status = update_environments();
    if (status) status = update_seas();
    const bool observed = frame % frames_between == 0 || frame == last;
    if (status) status = scout(observed);
    if (status && observed) status = observe(observer);
    if (!status) return status;
  }
  played_time_ = time_;
  parked_ = {};
  Status status = for_each_actor([&](Actor& actor) { return actor.retire(parked_); });
  if (outsiders_) std::ranges::copy(outsiders_->warnings(), std::back_inserter(warnings_));
  for (const auto& actor : actors_) {
    if (const std::string remark = actor->remark(); !remark.empty())
      warnings_.push_back(fmt::format("{}: {} {}", actor->role().source, actor->role().name, remark));
  }
  if (status) status = settle();
  if (status) status = scout(true);
  if (status) status = ig_.catch_up(cores_[0]);
  // One long frame, in which nothing moves, leaves every cell idle.
  if (status) status = cores_[0].update(scenario_.budgets.idle_time + scenario_.time_step);
  return status ? ig_.catch_up(cores_[0]) : status;
}

Status Exercise::hold_still() {
  parked_ = {};
  const Status drawn = for_each_actor([&](Actor& actor) { return actor.draw(parked_); });
  return drawn ? ig_.catch_up(cores_[0]) : drawn;
}

Status Exercise::settle() {
  const double step = std::max(scenario_.time_step, min_settling_step);
  // A client's work waits for the network, which sets its own limit to that.
  const bool only_clients = scenario_.network.authority && network_->peers()[0] != 0;
  const std::span diggers(cores_.data(), only_clients ? 0 : scenario_.network.authority ? 1 : cores_.size());
  const auto working = [](const Core& core) { return core.statistics().pending_work > 0; };
  // At least one frame, in which the removed modifiers let go of the soil that they hold.
  for (;;) {
    time_ += step;
    if (Status status = update_cores(step); !status) return status;
    if (std::ranges::any_of(diggers, working)) continue;
    const Result<bool> settled = network_->settled(cores_);
    if (!settled || *settled) return settled.status();
  }
}

std::vector<std::vector<Vec2>> Exercise::routes() const {
  std::vector<std::vector<Vec2>> routes;
  routes.reserve(actors_.size());
  for (const auto& actor : actors_) routes.push_back(actor->places(scenario_.duration));
  return routes;
}

std::vector<Journey> Exercise::journeys() const {
  std::vector<Journey> journeys;
  for (const auto& actor : actors_) {
    if (std::optional<Journey> journey = actor->journey()) journeys.push_back(*std::move(journey));
  }
  return journeys;
}

std::optional<dis::Counts> Exercise::dis_counts() const {
  return outsiders_ ? std::optional(outsiders_->counts()) : std::nullopt;
}

}  // namespace dtc::scenario
