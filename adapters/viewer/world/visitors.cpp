#include "adapters/viewer/world/visitors.hpp"

#include <fmt/format.h>

namespace dtc::viewer {
namespace {

/// Tells a gateway that its core has peers, or not, and lends it a port.
class Company final : public scenario::Network {
 public:
  Company(bool is_live, std::optional<scenario::DisPort> port) : is_live_(is_live), port_(std::move(port)) {}

  bool is_live() const override { return is_live_; }
  std::optional<scenario::DisPort> share_dis_port() const override { return port_; }

  std::vector<std::size_t> peers() const override { return {0}; }
  void adjust(std::size_t /*peer*/, NetworkSettings& /*settings*/) const override {}
  Status attach(Core& /*core*/, const Settings& /*settings*/) override { return {}; }
  Status advance_to(double /*time*/) override { return {}; }
  Result<bool> settled(std::span<const Core> /*cores*/) override { return true; }

 private:
  bool is_live_;
  std::optional<scenario::DisPort> port_;
};

/// The standard model that is most like it, on its own running gear.
scenario::VehicleModel model_of(const dis::RunningGear& gear) {
  const Track* tracks = std::get_if<Track>(&gear.shape);
  const char* name = tracks ? "tank" : gear.mass < 4000 ? "car" : "truck";
  scenario::VehicleModel model =
      *std::ranges::find(scenario::standard_vehicles(), name, &scenario::VehicleModel::name);
  model.gauge = gear.gauge;
  if (tracks) {
    model.tracks = *tracks;
    return model;
  }
  model.wheel = std::get<Wheel>(gear.shape);
  model.axles.clear();
  for (const double ahead : gear.axles) model.axles.push_back(std::ranges::max(gear.axles) - ahead);
  std::ranges::sort(model.axles);
  return model;
}

}  // namespace

void Visitors::add_models(const scenario::Scenario& script, std::vector<scenario::VehicleModel>& models) {
  if (script.dis) std::ranges::transform(script.dis->gateway.gear, std::back_inserter(models), model_of);
}

Result<Visitors> Visitors::admit(scenario::Scenario script, const scenario::Terrain& terrain,
                                 std::size_t first_model, Core& core, bool watches,
                                 std::optional<scenario::DisPort> port) {
  if (watches) {
    script.dis->gateway.duty = dis::Duty::never;
    script.dis->on_every_peer = false;
  }
  auto outsiders = scenario::Outsiders::create(script, terrain, core, Company(watches, std::move(port)));
  if (!outsiders) return blamed(script.dis->role, outsiders.error());
  Visitors visitors;
  visitors.outsiders_ = *std::move(outsiders);
  for (const dis::RunningGear& gear : script.dis->gateway.gear) visitors.models_[gear.name] = first_model++;
  return visitors;
}

void Visitors::draw(std::vector<Likeness>& vehicles) {
  std::map<std::string, Likeness> drawn;
  for (const dis::Entity& entity : outsiders_->entities()) {
    const auto model = models_.find(entity.gear);
    if (model == models_.end() || entity.size.x == 0) continue;
    const std::string id =
        fmt::format("{}:{}:{}", entity.id.simulator.site, entity.id.simulator.application, entity.id.number);
    Likeness likeness{id, entity.marking.empty() ? id : entity.marking, model->second, entity.position,
                      entity.orientation};
    if (const auto last = drawn_.find(id); last != drawn_.end()) {
      const double run = dot(entity.position - last->second.position, basis_of(entity.orientation).x);
      likeness.travel = last->second.travel + Vec2{run, run};
    }
    vehicles.push_back(drawn[id] = std::move(likeness));
  }
  drawn_ = std::move(drawn);
}

}  // namespace dtc::viewer
