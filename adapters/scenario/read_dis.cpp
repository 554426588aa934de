#include "adapters/scenario/read_parts.hpp"

namespace dtc::scenario {
namespace {

constexpr std::size_t max_rows = 1000;

/// One pattern, or a list of them.
std::vector<dis::TypePattern> read_types(const Value& value) {
  std::vector<dis::TypePattern> patterns;
  for (const Value& each : value.is_list() ? value.list(1, max_rows) : std::vector{value.required()}) {
    const std::optional<std::string> text = each.text();
    if (!text) continue;
    const Result<dis::TypePattern> pattern = dis::parse_type(*text);
    if (pattern) {
      patterns.push_back(*pattern);
    } else {
      each.refuse({"is refused: ", pattern.error().message});
    }
  }
  return patterns;
}

/// The entity's origin is taken to lie midway between the first axle and the last.
dis::RunningGear read_gear(const Value& table, const std::vector<VehicleModel>& models) {
  const VehicleModel model = named(table["model"].required(), "model", models).value_or(VehicleModel{});
  dis::RunningGear gear{model.name, read_types(table["type"]), model.mass, model.wheel, {0}, model.gauge};
  if (model.tracks) {
    gear.shape = *model.tracks;
  } else {
    gear.axles = model.axles;
    for (double& axle : gear.axles) axle = model.axles.back() / 2 - axle;
  }
  return gear;
}

void read_source(const Value& table, DisPlan& plan) {
  const Value replay = table["replay"];
  const Value listen = table["listen"];
  if (!replay.present() && !listen.present()) replay.refuse({"is missing; give it, or 'listen'"});
  if (replay.present() && listen.present()) replay.refuse({"and dis.listen exclude each other"});
  const auto beside = [&](const Value& needed, std::string_view name, std::string_view key) {
    Value value = table[key];
    if (value.present() && !needed.present()) value.refuse({"applies only with dis.", name});
    return value;
  };
  assign(plan.replay, replay.path());
  assign(plan.port, beside(replay, "replay", "port").whole_number({1, 65'535}));
  assign(plan.socket.listen, listen.text());
  for (const Value& address : beside(listen, "listen", "send_to").list(1, max_peers))
    plan.socket.send_to.push_back(address.text().value_or(""));
  assign(plan.socket.broadcast, beside(listen, "listen", "broadcast").flag());
  assign(plan.socket.interface_address, beside(listen, "listen", "interface").text());
  assign(plan.socket.ttl, beside(listen, "listen", "ttl").whole_number({0, 255}));
}

}  // namespace

DisPlan read_dis(const Value& table, const std::vector<VehicleModel>& models,
                 const std::vector<Munition>& munitions, Cast& cast) {
  DisPlan plan{cast.role(table, "dis")};
  plan.role.name = "dis";
  read_source(table, plan);
  plan.on_every_peer = plan.replay.empty() && !table["peer"].present();
  dis::GatewaySettings& settings = plan.gateway;
  assign(settings.exercise, table["exercise"].whole_number({1, 255}));
  assign(settings.version, table["version"].whole_number({6, 7}));
  assign(settings.simulator.site, table["site"].whole_number({1, 65'534}));
  assign(settings.simulator.application, table["application"].whole_number({1, 65'534}));
  assign(settings.ground_clamp, table["ground_clamp"].flag());
  assign(settings.clearance, table["clearance"].number({0, 1e5}));
  assign(settings.placement.vertical_datum, table["vertical_datum"].text());
  assign(settings.placement.zero_height, table["zero_height"].number({-1e5, 1e5}));
  assign(settings.smoothing, table["smoothing"].number({0, 10}));
  assign(settings.entity_timeout, table["entity_timeout"].number({0.1, 3600}));
  for (const Value& row : table["entity"].list(0, max_rows)) settings.gear.push_back(read_gear(row, models));
  for (const Value& row : table["munition"].list(0, max_rows)) {
    const Munition munition = read_munition(row, "like", munitions);
    settings.munitions.push_back({munition.name, read_types(row["type"]), munition.tnt, munition.height,
                                  row["delayed_height"].number({-100, 1000})});
  }
  return plan;
}

}  // namespace dtc::scenario
