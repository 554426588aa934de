#include "adapters/viewer/world/fleet.hpp"

#include "adapters/viewer/world/machine.hpp"
#include "services/base/gravity.hpp"
#include "services/base/text.hpp"

namespace dtc::viewer {
namespace {

constexpr double bay = 7;  // m between parked vehicles.

/// Lower for a better place to park: level, dry, and with nothing there.
double awkwardness(const Core& core, Vec2 at, std::span<const Vec2> away_from, double waterline) {
  double sum = 0;
  for (int i = 0; i < 15; ++i) {
    const Result<GroundSample> ground =
        core.sample(at + Vec2{(i % 5 - 2) * 0.65 * bay, std::floor(i / 5.0 - 1) * 5});
    sum += ground ? 10 * length(plan(ground->normal)) + 100 * std::abs(ground->change) : 100;
    if (ground && ground->height < waterline + 1) sum += 100;
  }
  const Box2 yard{at - Vec2{1.6 * bay, 8}, at + Vec2{1.6 * bay, 8}};
  const Result<std::vector<Feature>> features = core.features(yard);
  for (std::size_t i = 0; features && i < features->size(); ++i)
    sum += (*features)[i].kind == FeatureKind::road ? 0 : 40;
  const auto is_near = [&](Vec2 other) { return overlap(yard, around(other, 6)); };
  return sum + (std::ranges::any_of(away_from, is_near) ? 200 : 0);
}

/// Places to the south come first, since the vehicles face north.
Vec2 find_yard(const Core& core, Vec2 near, std::span<const Vec2> away_from, double waterline) {
  std::pair<double, Vec2> best{infinity, near};
  for (double radius = 0; radius < 400 && radius / 2 < best.first; radius = 1.15 * radius + 6) {
    for (int i = 0; i < 12; ++i) {
      const Vec2 at = near + Vec2{std::sin(radians(30 * i)), -std::cos(radians(30 * i))} * radius;
      const double cost =
          radius / 2 + (at.y - near.y + radius) / 2 + awkwardness(core, at, away_from, waterline);
      if (cost < best.first) best = {cost, at};
    }
  }
  return best.second;
}

class BulletFleet final : public Fleet {
 public:
  Status park(Core& core, Vec2 yard) {
    world_.setGravity({0, 0, -gravity});
    Result<bullet::Coupler> coupler = bullet::Coupler::create(core, world_);
    if (!coupler) return coupler.status();
    coupler_ = *std::move(coupler);
    const std::span models = scenario::standard_vehicles();
    Vec2 at = yard - Vec2{bay, 0};
    for (const char* name : {"truck", "tank", "dozer"}) {
      const auto model = std::ranges::find(models, name, &scenario::VehicleModel::name);
      auto machine = std::make_unique<Machine>(*model, core, world_, *coupler_);
      Status status = machine->assemble();
      if (status) status = machine->place(at, radians(90));
      if (status)
        machines_.emplace_back(static_cast<std::size_t>(model - models.begin()), std::move(machine));
      if (!status && !status.is(ErrorCode::no_ground)) return status;
      at.x += bay;
    }
    return {};
  }

  Status drive(const Drive& request) override {
    const Result<Machine*> machine = find(request.vehicle);
    if (machine) (*machine)->set_controls(request.controls);
    return machine.status();
  }

  Status recover(const Recover& request) override {
    const Result<Machine*> found = find(request.vehicle);
    if (!found) return found.status();
    return (*found)->place(request.at.value_or((*found)->place()), (*found)->heading());
  }

  void reseat() override {
    for (const auto& [model, machine] : machines_)
      static_cast<void>(machine->place(machine->place(), machine->heading()));
  }

  Status step(double seconds) override {
    Status first;
    for (const auto& [model, machine] : machines_)
      first = first_failure({first, machine->before_step(seconds)});
    world_.stepSimulation(seconds, 0);
    first = first_failure({first, coupler_->take_status()});
    for (const auto& [model, machine] : machines_)
      first = first_failure({first, machine->after_step(seconds)});
    return first;
  }

  void draw(std::vector<Likeness>& vehicles) const override {
    for (const auto& [model, machine] : machines_) {
      Likeness& likeness = vehicles.emplace_back(machine->likeness());
      likeness.id = likeness.name;
      likeness.model = model;
    }
  }

 private:
  Result<Machine*> find(std::string_view id) const {
    for (const auto& [model, machine] : machines_) {
      if (scenario::standard_vehicles()[model].name == id) return machine.get();
    }
    return fail(ErrorCode::invalid_argument, {"there is no vehicle '", id, "' to drive"});
  }

  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
  std::optional<bullet::Coupler> coupler_;
  std::vector<std::pair<std::size_t, std::unique_ptr<Machine>>> machines_;
};

}  // namespace

Result<std::unique_ptr<Fleet>> Fleet::park(Core& core, Vec2 near, std::span<const Vec2> away_from,
                                           double waterline) {
  auto fleet = std::make_unique<BulletFleet>();
  if (const Status status = fleet->park(core, find_yard(core, near, away_from, waterline)); !status)
    return status.error();
  return {std::move(fleet)};
}

}  // namespace dtc::viewer
