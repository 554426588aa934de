#include "adapters/viewer/world/world.hpp"

#include <chrono>

#include "adapters/scenario/environment.hpp"
#include "adapters/viewer/world/climate.hpp"
#include "services/base/clocks.hpp"
#include "services/base/text.hpp"

namespace dtc::viewer {
namespace {

constexpr std::uint64_t steps_per_environment = 3;
constexpr double sea_fade = 3;  // s

/// The middle one of the places that have ground; without any, the origin or the middle of the terrain.
Vec3 start_among(std::vector<Vec2> places, const Land& land) {
  const Box2& bounds = land.terrain().bounds;
  Box2 box = nowhere;
  for (const Vec2 place : places) box = joined(box, place);
  // Where the action is spread wide, one of its places is better than their middle.
  if (!places.empty() && length(box.max - box.min) < 150) places.insert(places.begin(), centre_of(box));
  places.emplace_back();
  for (int i = 0; i < 1000; ++i) {
    const double out = std::sqrt(i / 1000.0) / 2;  // A sunflower's spiral.
    const Vec2 size = bounds.max - bounds.min;
    places.push_back(bounds.min + Vec2{size.x * (0.5 + out * std::cos(2.4 * i)),
                                       size.y * (0.5 + out * std::sin(2.4 * i))});
  }
  for (const Vec2 place : places) {
    if (const double height = land.heights({&place, 1})[0]; !std::isnan(height)) return with_z(place, height);
  }
  return {};
}

}  // namespace

Result<std::unique_ptr<World>> World::open(ViewerSettings settings, Audience audience) {
  std::unique_ptr<World> world(new World(std::move(settings), std::move(audience)));
  const scenario::Scenario& script = world->settings_.scenario;
  std::vector<std::string> warnings;
  Result<std::unique_ptr<Land>> land = Land::open(script, warnings);
  if (!land) return land.error();
  for (const std::string& warning : warnings)
    static_cast<void>(world->settings_.log(Severity::warning, warning));
  world->land_ = *std::move(land);
  Result<std::unique_ptr<Journal>> journal = Journal::open(world->settings_.store);
  if (!journal) return journal.error();
  world->journal_ = *std::move(journal);
  Status status = world->make_cores();
  if (status) status = world->populate();
  if (status && world->core_->winter().has_rules) status = world->commit();
  if (!status) return status.error();
  world->describe();
  return world;
}

Status World::tell_of_changes(Core& core) {
  const SnowChanged snow([this](const Winter& /*winter*/, const Box2& area) { audience_.snow(area); });
  const FeaturesChanged features([this](std::span<const FeatureChange> changes) {
    for (const auto& [feature, removed] : changes)
      audience_.feature({feature.id, feature.points.empty() ? nowhere : extent(feature)});
  });
  return first_failure({core.set_command(snow), core.set_command(features)});
}

Status World::make_cores() {
  Settings settings = land_->settings();
  if (settings_.stealth) {
    settings.network.role = NetworkRole::controller;
    settings_.stealth->adjust(settings.network);
  }
  for (std::optional<Core>* core : {&core_, &past_}) {
    Result<Core> made = land_->make_core(core == &core_ ? settings : land_->settings());
    if (!made) return made.status();
    if (Status status = tell_of_changes(core->emplace(*std::move(made))); !status) return status;
  }
  shown_ = &*core_;
  stealth_ = std::move(settings_.stealth);
  clock_ = std::ceil(journal_->resumed_at());
  const SizeCrater flash([this](const Explosion& explosion, const Soil& /*soil*/, Crater& /*crater*/) {
    const Result<double> ground = core_->height(explosion.at);
    if (!ground || explosion.tnt <= 0) return;
    const Vec3 at = with_z(explosion.at, *ground + std::max(explosion.height, 0.0));
    // Under water there is a spout, and no fireball.
    if (!harbour_ || at.z >= harbour_->level()) audience_.flash({at, explosion.tnt});
  });
  Status status = first_failure({core_->set_command(flash), sprays_.listen(*core_),
                                 core_->set_command(Clock([this](double& now) { now = clock(); }))});
  if (status) status = journal_->attach(*core_);
  if (status && stealth_) status = stealth_->attach(*core_, settings, journal_->save_command());
  if (status) status = core_->update(0);
  if (!status) return status;
  Result<Environment> environment = scenario::open_environment(settings_.scenario, land_->terrain(), *core_);
  if (!environment) return environment.status();
  environment_ = std::make_unique<Environment>(*std::move(environment));
  Result<std::unique_ptr<Harbour>> harbour = Harbour::open(*core_, *environment_);
  if (!harbour) return harbour.status();
  harbour_ = *std::move(harbour);
  return {};
}

double World::clock() const {
  if (!stealth_) return clock_;
  return system_seconds();
}

Status World::populate() {
  const scenario::Scenario& script = settings_.scenario;
  const std::size_t first_model = scenario::standard_vehicles().size();
  Result<std::unique_ptr<Troupe>> troupe =
      Troupe::cast(script, land_->terrain(), first_model, *core_, *environment_);
  if (!troupe) return troupe.status();
  std::vector<Vec2> places = (*troupe)->places();
  if (script.dis && !visitors_) {
    Result<Visitors> visitors =
        Visitors::admit(script, land_->terrain(), first_model + script.drives.size(), *core_,
                        stealth_ != nullptr, stealth_ ? stealth_->share_dis_port() : std::nullopt);
    if (!visitors) return visitors.status();
    visitors_ = *std::move(visitors);
    if (Status status = visitors_->attach(*environment_); !status) return status;
  }
  if (visitors_) std::ranges::copy(visitors_->places(), std::back_inserter(places));
  start_ = start_among(places, *land_);
  if (stealth_) return environment_->update();  // The script has only said where to look.
  troupe_ = *std::move(troupe);
  Status status = first_failure({lay_first_snow(script, *core_), environment_->update()});
  if (status && !script.environment) status = start_fine_day(*environment_, core_->winter());
  if (status && script.sea) status = troupe_->start_weather();  // Its wind raises the first waves.
  if (status) status = environment_->update();
  if (status) status = harbour_->populate(script, land_->terrain(), plan(start_));
  if (!status) return status;
  Result<std::unique_ptr<Fleet>> fleet = Fleet::park(*core_, plan(start_), places, harbour_->level());
  if (!fleet) return fleet.status();
  fleet_ = *std::move(fleet);
  return {};
}

void World::describe() {
  const Settings& settings = land_->settings();
  hello_ = {settings_.title,
            {core_->soils().begin(), core_->soils().end()},
            {scenario::standard_vehicles().begin(), scenario::standard_vehicles().end()},
            land_->terrain().bounds,
            start_,
            view_distance,
            settings.grid.spacing * settings.grid.cell_posts,
            land_->terrain().lakes,
            environment_->settings().geo_origin};
  Troupe::add_models(settings_.scenario, hello_.models);
  Visitors::add_models(settings_.scenario, hello_.models);
  hello_.hulls = harbour_->hulls();
  if (stealth_) hello_.stealth = stealth_->place();
}

Status World::update_environment() {
  std::vector<Likeness> driven;
  if (fleet_ && !paused_) fleet_->draw(driven);
  return first_failure({raise_dust(*environment_, driven), environment_->update()});
}

void World::follow_snow() {
  if (!seasons_.has_jumped(*core_)) return;
  if (fleet_) fleet_->reseat();
  if (troupe_) troupe_->reseat(*core_);
}

Status World::step() {
  Status status;
  if (paused_) {
    status = core_->update(0);  // Craters are still dug, and a new view still catches up.
  } else {
    time_ += step_time;
    clock_ += step_time;
    status = first_failure({stealth_ ? stealth_->poll() : Status{},
                            visitors_ ? visitors_->step(step_time) : Status{},
                            troupe_ ? troupe_->act(time_) : Status{}, harbour_->act(time_, step_time),
                            fleet_ ? fleet_->step(step_time) : core_->update(step_time)});
  }
  if (updates_ % steps_per_environment == 0) status = first_failure({status, update_environment()});
  status = first_failure({status, harbour_->update()});
  follow_snow();
  if (scrubbed_) status = first_failure({status, past_->update(step_time)});
  ++updates_;
  return status;
}

Result<std::string> World::carry_out(const WorldRequest& request) {
  const bool only_looks =
      std::holds_alternative<Scrub>(request) || std::holds_alternative<SaveGround>(request);
  const Pause* pause = std::get_if<Pause>(&request);
  if (stealth_ && !only_looks && !(pause && !pause->paused))
    return fail(ErrorCode::invalid_argument, {"a stealth only watches the exercise on ", stealth_->place()});
  if (!fleet_ && (std::holds_alternative<Drive>(request) || std::holds_alternative<Recover>(request)))
    return fail(ErrorCode::invalid_argument, {"there is no vehicle to drive"});
  if (scrubbed_ && (std::holds_alternative<Explosion>(request) || std::holds_alternative<Trench>(request) ||
                    std::holds_alternative<SetWinter>(request) || std::holds_alternative<SetSea>(request) ||
                    std::holds_alternative<EnvironmentRequest>(request)))
    return fail(ErrorCode::invalid_argument, {"the past cannot be changed: go back to the present first"});
  const Status status = std::visit([this](const auto& own) { return apply(own); }, request);
  follow_snow();
  if (!status) return status.error();
  return std::exchange(answer_, {});
}

Status World::apply(const Drive& request) {
  PilotBoat* boat = harbour_->boat(request.vehicle);
  if (boat == nullptr) return fleet_->drive(request);
  boat->set_controls(request.controls);
  return {};
}

Status World::apply(const Recover& request) {
  PilotBoat* boat = harbour_->boat(request.vehicle);
  return boat != nullptr ? boat->recover(request.at) : fleet_->recover(request);
}

Status World::apply(const SetSea& request) {
  return harbour_->change(request, paused_ ? 0 : sea_fade);
}

Status World::apply(const EnvironmentRequest& request) {
  const Status status = std::visit([this](const auto& own) { return change(*environment_, own); }, request);
  return status ? environment_->update() : status;  // The next request may build on it.
}

Status World::apply(const Pause& request) {
  paused_ = request.paused;
  return paused_ ? Status{} : apply(Scrub{});
}

Status World::apply(const Scrub& request) {
  if (!request.time) {
    scrubbed_.reset();
    shown_ = &*core_;
    return {};
  }
  const double time = std::clamp(*request.time, 0.0, std::max(clock() - journal_->first_time(), 0.0));
  // A page knows times to the millisecond.
  Status status = scrubbed_ && !stealth_ ? Status{} : commit();
  if (status) status = journal_->seek(*past_, journal_->first_time() + time + 1e-3);
  if (status) status = past_->update(0);
  if (!status) return status;
  paused_ = !stealth_;
  scrubbed_ = time;
  shown_ = &*past_;
  return {};
}

Status World::apply(const SaveGround& /*request*/) {
  if (Status status = commit(); !status) return status;
  Result<Core> blank = land_->make_core(land_->settings());
  const Result<std::filesystem::path> path =
      blank ? journal_->keep(*blank, settings_.save_folder) : blank.error();
  if (path) answer_ = "Saved to " + path->string();
  return path.status();
}

Status World::apply(const Reset& /*request*/) {
  Status status = first_failure({apply(Scrub{}), commit()});
  fleet_.reset();
  troupe_.reset();
  if (visitors_ && !settings_.scenario.dis->replay.empty()) visitors_.reset();
  time_ = 0;
  clock_ += step_time;  // So that the journal has the moment before it, even in a pause.
  return first_failure({status, core_->reset(), populate()});
}

State World::state() {
  State state{.time = time_,
              .paused = paused_,
              .journal = {0, std::max(clock() - journal_->first_time(), 0.0), scrubbed_},
              .peers = core_->peers(),
              .statistics = core_->statistics(),
              .sea = harbour_->reading()};
  // The journal has only the ground, and a vehicle of the present would float over that.
  if (scrubbed_) return state;
  state.plumes = sprays_.take(time_);
  if (fleet_) fleet_->draw(state.vehicles);
  harbour_->draw(hello_.models.size(), state.vehicles);
  if (troupe_) troupe_->draw(state.vehicles);
  if (visitors_) visitors_->draw(state.vehicles);
  return state;
}

}  // namespace dtc::viewer
