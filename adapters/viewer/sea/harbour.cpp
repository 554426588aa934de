#include "adapters/viewer/sea/harbour.hpp"

#include "adapters/scenario/scenario.hpp"
#include "adapters/scenario/sea.hpp"
#include "services/base/text.hpp"

namespace dtc::viewer {
namespace {

void retire(std::unique_ptr<scenario::Boat>& boat) {
  scenario::Scenery unused;
  if (boat) static_cast<void>(std::exchange(boat, nullptr)->retire(unused));
}

}  // namespace

Result<std::unique_ptr<Harbour>> Harbour::open(const Core& core, Environment& environment) {
  Result<Sea> sea = connect_sea(core, &environment);
  if (!sea) return sea.error();
  return std::unique_ptr<Harbour>(new Harbour(core, environment, *std::move(sea)));
}

double Harbour::level() const {
  const SeaSummary summary = sea_.summary();
  return summary.exists ? summary.level : -infinity;
}

std::optional<SeaReading> Harbour::reading() const {
  std::optional<SeaState> state = sea_.state();
  if (!state) return std::nullopt;
  return SeaReading{*std::move(state), sea_.summary()};
}

std::vector<Vec3> Harbour::hulls() const {
  if (!first_) return {};
  std::vector<Vec3> sizes{PilotBoat::size};
  for (const scenario::Voyage& voyage : voyages_)
    sizes.push_back({voyage.length, voyage.beam, voyage.height});
  return sizes;
}

Status Harbour::populate(const scenario::Scenario& script, const scenario::Terrain& terrain, Vec2 near) {
  boat_.reset();
  std::ranges::for_each(scripted_, retire);
  scripted_.clear();
  Status status = sea_.update();
  if (script.sea) {
    voyages_ = script.sea->voyages;
    changer_ = scenario::make_sea_changer(*script.sea, terrain, sea_, environment_);
    if (status) status = changer_->act(0);
  } else if (status && first_) {
    status = sea_.set_state(*first_);
  }
  first_ = sea_.state();
  if (!status || !first_) return status;
  for (const scenario::Voyage& voyage : voyages_) {
    auto boat = scenario::Boat::launch(voyage, scripted_.size() + 1, core_, sea_);
    if (!boat) return blamed(voyage.role, boat.error());
    scripted_.push_back(*std::move(boat));
  }
  Result<std::unique_ptr<PilotBoat>> boat = PilotBoat::launch(core_, sea_, near);
  if (!boat) return boat.status();
  boat_ = *std::move(boat);
  return {};
}

Status Harbour::act(double time, double step) {
  Status first = changer_ ? changer_->act(time) : Status{};
  if (!first) changer_.reset();
  for (std::unique_ptr<scenario::Boat>& boat : scripted_) {
    const Status status = boat ? boat->act(time) : Status{};
    if (status) continue;
    if (first) first = blamed(boat->role(), status.error());
    retire(boat);
  }
  return first_failure({first, boat_ ? boat_->step(step) : Status{}});
}

Status Harbour::change(const SetSea& request, double fade) {
  std::optional<SeaState> state = sea_.state();
  if (!state) return fail(ErrorCode::invalid_argument, {"there is no sea: give the scenario a [sea] table"});
  state->level = request.level.value_or(state->level);
  state->spectrum = request.spectrum.value_or(state->spectrum);
  state->frozen = request.frozen.value_or(state->frozen);
  if (request.swell) {
    if (state->swells.empty()) state->swells.emplace_back();
    state->swells.front().height = *request.swell;
  }
  return sea_.set_state(*state, fade);
}

Explosion Harbour::near_surface(Explosion explosion) const {
  WaterSample water;
  if (sea_.samples({&explosion.at, 1}, {&water, 1}) && water.presence != WaterPresence::dry &&
      std::isfinite(water.depth))
    explosion.height = std::max(water.depth - 0.7 * std::cbrt(explosion.tnt), 0.0);
  return explosion;
}

void Harbour::draw(std::size_t first_model, std::vector<Likeness>& vehicles) const {
  if (boat_) vehicles.emplace_back(boat_->likeness()).model = first_model;
  std::size_t model = first_model;
  for (const std::unique_ptr<scenario::Boat>& boat : scripted_) {
    ++model;
    if (!boat || !boat->is_launched()) continue;
    vehicles.push_back({"scripted " + std::to_string(model), boat->role().name, model, boat->pose().position,
                        boat->pose().orientation});
  }
}

}  // namespace dtc::viewer
