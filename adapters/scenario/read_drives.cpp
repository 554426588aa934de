#include <algorithm>

#include "adapters/scenario/read_parts.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::scenario {
namespace {

constexpr std::size_t max_drives = 1000;  // Of vehicles, of wheels, and of people.
constexpr std::size_t max_path_points = 10'000;
/// All drives together, in post spacings. The posts and triangles of their ruts all stay in memory.
constexpr double max_driven_posts = 200'000;

/// How a blade on wheels is held: on its skids, and casting to the right.
constexpr Dozing ploughing{-0.03, -30};

class DriveReader {
 public:
  DriveReader(Cast& cast, const Scenario& scenario) : cast_(cast), scenario_(scenario) {}

  Drive vehicle(const Value& table, const std::vector<VehicleModel>& models) {
    Drive drive = start(table, named(table["model"].required(), "model", models).value_or(VehicleModel{}));
    const std::optional<Blade>& blade = drive.model.blade;
    const double height = blade.value_or(Blade{}).height;
    const auto key = [&](std::string_view name) {
      return only_with(blade.has_value(), "a blade", table[name]);
    };
    if (!drive.model.tracks) drive.dozing = ploughing;
    if (const auto depth = key("blade_depth").number({-5, height})) drive.dozing.depth = depth;
    assign(drive.dozing.angle, key("blade_angle").number({-60, 60}));
    drive.digging = digging(table, drive);
    return drive;
  }

  Drive wheel(const Value& table) { return start(table, read_lone_wheel(table)); }

  Person person(const Value& table) {
    constexpr std::array<std::string_view, 3> postures{"standing", "kneeling", "prone"};
    Person person{cast_.role(table, "person")};
    assign(person.mass, table["mass"].number({10, 300}));
    assign(person.posture, table["posture"].choice("posture", postures));
    if (table["facing"].present()) person.facing = cast_.place(table["facing"]);
    follow(table, 10, person);
    return person;
  }

 private:
  Drive start(const Value& table, const VehicleModel& model) {
    Drive drive{cast_.role(table, model.name), model};
    assign(drive.slip, only_with(!model.tracks, "wheels", table["slip"]).number({-0.9, 0.9}));
    drive.time = cast_.time(table);
    assign(drive.can_bog, table["can_bog"].flag());
    follow(table, 100, drive);
    return drive;
  }

  template <class Script>
  void follow(const Value& table, double fastest, Script& script) {
    const double distance = read_way(table, cast_, fastest, script.speed, script.path);
    driven_ += std::min(distance, script.speed * scenario_.duration);
    if (const double limit = max_driven_posts * scenario_.grid.spacing; driven_ > limit) {
      table["path"].refuse({"brings the distance driven to ", driven_, " m, past the limit of ", limit,
                            " m; drive less, or raise grid.spacing"});
    }
  }

  std::optional<Digging> digging(const Value& table, const Drive& drive) const {
    bool wanted = false;
    for (const std::string_view key : {"dig_at", "dump_at", "dig_depth", "cycles", "cycle_time"}) {
      wanted = only_with(drive.model.arm.has_value(), "a bucket", table[key]).present() || wanted;
    }
    if (!wanted || !drive.model.arm || drive.path.empty()) return std::nullopt;
    const Arm& arm = *drive.model.arm;
    // `margin` is how far the lip goes each side of the place.
    const auto within_reach = [&](const Value& value, double margin) {
      const Vec2 place = cast_.place(value);
      const double distance = length(place - drive.path.back());
      const Range reach{arm.reach / 3 + margin, arm.reach - margin};
      if (distance < reach.low || distance > reach.high) {
        value.refuse({"is ", distance, " m from where the vehicle stops, but must be from ", reach.low,
                      " to ", reach.high});
      }
      return place;
    };
    Digging digging{within_reach(table["dig_at"], arm.stroke() / 2), within_reach(table["dump_at"], 0)};
    assign(digging.depth, table["dig_depth"].number({0.01, 2 * arm.reach / 3}));
    digging.cycles = table["cycles"].whole_number({1, 10'000});
    assign(digging.cycle_time, table["cycle_time"].number({8, 600}));
    return digging;
  }

  Cast& cast_;
  const Scenario& scenario_;
  double driven_ = 0;  // m
};

}  // namespace

double read_way(const Value& table, const Cast& cast, double fastest, double& speed,
                std::vector<Vec2>& path) {
  if (const Value at = table["at"]; at.present()) {
    for (const Value& value : {table["speed"], table["path"]}) {
      if (value.present()) value.refuse({"and 'at', the place where it stands, exclude each other"});
    }
    path = {cast.place(at)};
    return 0;
  }
  assign(speed, table["speed"].required().number({0.001, fastest}));
  const Value points = table["path"].required();
  double distance = 0;
  for (const Value& value : points.list(2, max_path_points)) {
    const Vec2 point = cast.place(value);
    if (!path.empty()) distance += length(point - path.back());
    path.push_back(point);
  }
  if (distance < 0.01) points.refuse({"goes nowhere: its points must be at least 0.01 m apart"});
  return distance;
}

void read_drives(const Value& top, const std::vector<VehicleModel>& models, Cast& cast, Scenario& scenario) {
  DriveReader reader(cast, scenario);
  for (const Value& table : top["vehicle"].list(0, max_drives)) {
    scenario.drives.push_back(reader.vehicle(table, models));
  }
  for (const Value& table : top["wheel"].list(0, max_drives)) scenario.drives.push_back(reader.wheel(table));
  for (const Value& table : top["person"].list(0, max_drives))
    scenario.people.push_back(reader.person(table));
}

}  // namespace dtc::scenario
