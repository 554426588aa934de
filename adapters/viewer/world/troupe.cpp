#include "adapters/viewer/world/troupe.hpp"

#include "adapters/scenario/attitude.hpp"
#include "services/base/text.hpp"

namespace dtc::viewer {
namespace {

/// A scripted vehicle has no body, so it is drawn from where its wheels or tracks have come to rest.
void follow(const scenario::VehicleModel& model, std::span<const scenario::Reading> parts,
            Likeness& likeness) {
  const auto at = [&](std::size_t part) { return parts[part].reaction.position; };
  const std::size_t beside = model.gauge > 0 ? 1 : 0;
  const std::size_t last = model.tracks ? 1 : model.axles.size() * (beside + 1) - 1;
  const Vec3 front = (at(0) + at(beside)) * 0.5;
  const Vec3 rear = (at(last) + at(last - beside)) * 0.5;
  const Vec3 left = at(0) - at(beside) + at(last - beside) - at(last);
  const Vec3 normal = parts[0].reaction.normal + parts[last].reaction.normal;
  const Vec2 moved = plan((front + rear) * 0.5 - likeness.position);
  Vec3 ahead = last > beside ? front - rear : cross(left, normal);
  if (last == 0) ahead = length(moved) > 1e-3 ? with_z(moved, 0) : basis_of(likeness.orientation).x;
  const Vec2 forward = plan(ahead) * (1 / length(plan(ahead)));
  const Vec2 before = plan(basis_of(likeness.orientation).x);
  likeness.orientation = scenario::attitude(forward, std::atan2(left.z, length(plan(left))),
                                            -std::atan2(ahead.z, length(plan(ahead))));
  const Vec3 position =
      (front + rear) * 0.5 - basis_of(likeness.orientation).z * (model.tracks ? 0 : model.wheel.radius);
  if (const double run = dot(plan(position - likeness.position), forward); likeness.position != Vec3{}) {
    const double turned = cross(before, forward);
    likeness.travel = likeness.travel + Vec2{run - turned * model.gauge / 2, run + turned * model.gauge / 2};
    if (run > 0.01) likeness.steer = std::atan(model.axles.back() * turned / run);
  }
  likeness.position = position;
  likeness.wheels.clear();
  for (std::size_t i = 0; !model.tracks && i <= last; ++i) likeness.wheels.push_back(at(i));
  if (parts.size() > last + 1) likeness.tool = at(last + 1);
}

}  // namespace

void Troupe::add_models(const scenario::Scenario& script, std::vector<scenario::VehicleModel>& models) {
  for (const scenario::Drive& drive : script.drives) models.push_back(drive.model);
}

Result<std::unique_ptr<Troupe>> Troupe::cast(const scenario::Scenario& script,
                                             const scenario::Terrain& terrain, std::size_t first_model,
                                             Core& core, Environment& environment) {
  std::unique_ptr<Troupe> troupe(new Troupe(script.duration, environment));
  Status status;
  const auto add = [&](const auto& parts) {
    for (std::size_t i = 0; status && i < parts.size(); ++i) {
      Result<std::unique_ptr<scenario::Actor>> actor = scenario::make_actor(parts[i], core);
      if (actor)
        troupe->players_.push_back({*std::move(actor)});
      else
        status = blamed(parts[i].role, actor.error());
    }
  };
  add(script.drives);
  for (std::size_t i = 0; i < troupe->players_.size(); ++i) {
    troupe->players_[i].model = &script.drives[i].model;
    troupe->players_[i].model_index = first_model + i;
  }
  add(script.snow);
  add(script.people);
  add(script.detonations);
  add(script.orders);
  add(script.features);
  add(script.removals);
  if (!status) return status.error();
  troupe->first_of_weather_ = troupe->players_.size();
  for (std::size_t peer = 0; peer < std::max<std::size_t>(script.peers, 1); ++peer) {
    auto actors = scenario::make_weather_actors(script, terrain, environment, peer);
    if (!actors) return actors.error();
    for (auto& actor : *actors) troupe->players_.push_back({std::move(actor)});
  }
  return troupe;
}

std::vector<Vec2> Troupe::places() const {
  std::vector<Vec2> all;
  for (const Player& player : players_) {
    if (player.actor) std::ranges::copy(player.actor->places(duration_), std::back_inserter(all));
  }
  return all;
}

void Troupe::retire(Player& player) {
  scenario::Scenery unused;
  if (player.actor) static_cast<void>(std::exchange(player.actor, nullptr)->retire(unused));
}

void Troupe::retire() {
  for (Player& player : players_) retire(player);
}

Status Troupe::start_weather() {
  for (const Player& player : std::span(players_).subspan(first_of_weather_)) {
    if (const Status status = player.actor->act(0); !status)
      return blamed(player.actor->role(), status.error());
  }
  return {};
}

Status Troupe::act(double time) {
  Status first;
  for (Player& player : players_) {
    Status status = player.actor ? player.actor->act(std::min(time, duration_)) : Status{};
    if (const auto journey = player.actor ? player.actor->journey() : std::nullopt; status && journey)
      status = scenario::raise_dust(environment_, player.model_index, *journey);
    if (!status && first) first = blamed(player.actor->role(), status.error());
    if (!status || time > duration_) retire(player);
  }
  return first;
}

void Troupe::reseat(const Core& core) {
  for (Player& player : players_) {
    if (player.actor || !player.likeness) continue;
    Likeness& likeness = *player.likeness;
    const Vec3 side = basis_of(likeness.orientation).y * (player.model->gauge / 2);
    double gap = infinity;
    for (const Vec3& foot : {likeness.position + side, likeness.position - side}) {
      const Result<SnowSample> shown = core.snow(plan(foot));
      gap = std::min(gap, shown ? foot.z - shown->height : 0);
    }
    if (!(gap > 0)) continue;
    likeness.position.z -= gap;
    for (Vec3& wheel : likeness.wheels) wheel.z -= gap;
    if (likeness.tool) likeness.tool->z -= gap;
  }
}

void Troupe::draw(std::vector<Likeness>& vehicles) {
  std::vector<scenario::Reading> parts;
  for (Player& player : players_) {
    parts.clear();
    if (player.actor && player.model && player.actor->read(parts) &&
        parts[0].reaction.contact == Contact::touching) {
      if (!player.likeness)
        player.likeness = {"scripted " + std::to_string(player.model_index), player.actor->role().name,
                           player.model_index};
      follow(*player.model, parts, *player.likeness);
    }
    if (player.likeness) vehicles.push_back(*player.likeness);
  }
}

}  // namespace dtc::viewer
