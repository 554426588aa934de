#include <algorithm>
#include <functional>
#include <map>

#include "adapters/scenario/read_parts.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::scenario {
namespace {

constexpr std::size_t max_models = 256;
constexpr std::size_t max_drives = 1000;  // Of vehicles, and of wheels.
constexpr std::size_t max_detonations = 10'000;
constexpr std::size_t max_path_points = 10'000;
constexpr std::size_t max_axles = 12;
/// All drives together, in post spacings. The posts and triangles of their ruts all stay in memory.
constexpr double max_driven_posts = 200'000;

constexpr Range wheel_radius{0.05, 5};  // m
constexpr Range wheel_width{0.02, 5};   // m

class ActorReader {
 public:
  explicit ActorReader(Scenario& scenario) : scenario_(scenario) {}

  void model(const Value& table) {
    VehicleModel model = named(table["like"].required(), "model", models_).value_or(VehicleModel{});
    assign(model.name, table["name"].required().text());
    assign(model.mass, table["mass"].number({1, 1e6}));
    assign(model.track, table["track"].number({0, 10}));
    assign(model.wheel.radius, table["wheel_radius"].number(wheel_radius));
    assign(model.wheel.width, table["wheel_width"].number(wheel_width));
    assign(model.turning_radius, table["turning_radius"].number({0.1, 1000}));
    std::vector<double> axles;
    for (const Value& axle : table["axles"].list(1, max_axles))
      axles.push_back(axle.number({0, 50}).value_or(0));
    if (!axles.empty()) model.axles = axles;
    if (model.axles[0] != 0 || std::ranges::adjacent_find(axles, std::greater_equal{}) != axles.end()) {
      table["axles"].refuse({"must start at 0 and rise: each is metres behind the first"});
    }
    define(models_, model);
  }

  void vehicle(const Value& table) {
    drive(table, named(table["model"].required(), "model", models_).value_or(VehicleModel{}));
  }

  void wheel(const Value& table) {
    VehicleModel model{.name = "wheel"};
    assign(model.wheel.radius, table["radius"].required().number(wheel_radius));
    assign(model.wheel.width, table["width"].required().number(wheel_width));
    model.mass = table["load"].required().number({1, 1e7}).value_or(0) / gravity;
    drive(table, model);
  }

  void explosion(const Value& table) {
    Detonation detonation{role(table, "explosion")};
    assign(detonation.time, table["time"].number({0, infinity}));
    if (detonation.time > scenario_.duration) {
      table["time"].refuse({"is ", detonation.time, ", after the duration of ", scenario_.duration, " s"});
    }
    assign(detonation.explosion.at, table["at"].required().point(reach()));
    assign(detonation.explosion.tnt, table["tnt"].required().number({0.001, max_charge}));
    assign(detonation.explosion.height, table["height"].number({-100, 1000}));
    scenario_.detonations.push_back(detonation);
  }

 private:
  /// Half of the grid's reach, which leaves room for a vehicle's length or a crater's radius.
  Range reach() const {
    const double metres = scenario_.grid.spacing * max_post_index / 2;
    return {-metres, metres};
  }

  Role role(const Value& table, const std::string& kind) {
    Role role{kind + " " + std::to_string(++counts_[kind]), table.source()};
    assign(role.peer, table["peer"].whole_number({0, 1e6}));
    if (role.peer > scenario_.peers) {
      table["peer"].refuse({"is ", role.peer, ", but network.peers is ", scenario_.peers});
    }
    return role;
  }

  void drive(const Value& table, const VehicleModel& model) {
    Drive drive{role(table, model.name), model};
    assign(drive.speed, table["speed"].required().number({0.001, 100}));
    const Value path = table["path"].required();
    double distance = 0;
    for (const Value& value : path.list(2, max_path_points)) {
      const Vec2 point = value.point(reach()).value_or(Vec2{});
      if (!drive.path.empty()) distance += length(point - drive.path.back());
      drive.path.push_back(point);
    }
    if (distance < 0.01) path.refuse({"goes nowhere: its points must be at least 0.01 m apart"});
    driven_ += std::min(distance, drive.speed * scenario_.duration);
    if (const double limit = max_driven_posts * scenario_.grid.spacing; driven_ > limit) {
      path.refuse({"brings the distance driven to ", driven_, " m, past the limit of ", limit,
                   " m; drive less, or raise grid.spacing"});
    }
    scenario_.drives.push_back(std::move(drive));
  }

  Scenario& scenario_;
  std::vector<VehicleModel> models_{standard_vehicles().begin(), standard_vehicles().end()};
  std::map<std::string, int> counts_;
  double driven_ = 0;  ///< m
};

}  // namespace

void read_actors(const Value& top, Scenario& scenario) {
  ActorReader reader(scenario);
  for (const Value& table : top["model"].list(0, max_models)) reader.model(table);
  for (const Value& table : top["vehicle"].list(0, max_drives)) reader.vehicle(table);
  for (const Value& table : top["wheel"].list(0, max_drives)) reader.wheel(table);
  for (const Value& table : top["explosion"].list(0, max_detonations)) reader.explosion(table);
}

}  // namespace dtc::scenario
