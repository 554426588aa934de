#include "adapters/scenario/read_parts.hpp"

namespace dtc::scenario {
namespace {

constexpr double max_duration = 86'400;  // s
constexpr double max_steps = 1e7;
constexpr std::size_t max_pictures = 100;

void read_time(const Value& top, Scenario& scenario) {
  assign(scenario.duration, top["duration"].required().number({0, max_duration}));
  assign(scenario.time_step, top["time_step"].number({1e-4, 1}));
  if (scenario.duration / scenario.time_step > max_steps) {
    top["duration"].refuse({"is over ", max_steps, " time steps; shorten it, or lengthen time_step"});
  }
}

void read_grid(const Value& table, Grid& grid) {
  assign(grid.spacing, table["spacing"].number({0.005, 10}));
  assign(grid.cell_posts, table["cell_posts"].whole_number({16, 1024}));
  if (grid.cell_posts % 16 != 0) table["cell_posts"].refuse({"must be a multiple of 16"});
}

void read_mesh(const Value& table, Scenario& scenario) {
  Budgets& budgets = scenario.budgets;
  assign(budgets.max_error, table["max_error"].number({0.001, 10}));
  assign(budgets.error_per_distance, table["error_per_distance"].number({0, 1}));
  assign(budgets.max_triangles, table["max_triangles"].whole_number({0, 1e9}));
  assign(budgets.max_cell_triangles, table["max_cell_triangles"].whole_number({0, 1e9}));
  assign(budgets.max_time, table["max_time"].number({0, 60}));
  assign(budgets.idle_time, table["idle_time"].number({0, 600}));
  scenario.eye = table["eye"].point({-1e7, 1e7});
  if (budgets.error_per_distance > 0 && !table["eye"].present())
    table["error_per_distance"].refuse({"needs mesh.eye, the [x, y] from which distances count"});
}

void read_physics(const Value& table, Physics& physics) {
  assign(physics.shear, table["shear"].flag());
  assign(physics.slip_sinkage, table["slip_sinkage"].flag());
  assign(physics.berms, table["berms"].flag());
  assign(physics.slumping, table["slumping"].flag());
  assign(physics.posts_per_update, table["posts_per_update"].whole_number({256, 1e6}));
  assign(physics.rut_lag, table["rut_lag"].number({0, 1}));
}

void read_picture(const Value& table, const Cast& cast, Scenario& scenario) {
  PictureSettings& picture = scenario.picture;
  picture.heading = table["heading"].number({-360, 360});
  picture.pitch = table["pitch"].number({5, 85});
  picture.area = cast.area(table["area"]);
  assign(picture.exposure, table["exposure"].number({-10, 10}));
  for (const Value& value : table["times"].list(0, max_pictures)) {
    const double earliest = picture.times.empty() ? 0 : picture.times.back();
    picture.times.push_back(value.number({earliest, scenario.duration}).value_or(earliest));
  }
}

}  // namespace

Result<Scenario> read_scenario(const std::filesystem::path& path) {
  const Result<Value> document = Value::open(path);
  if (!document) return document.error();
  const Value& top = *document;
  Scenario scenario;
  read_time(top, scenario);
  read_grid(top["grid"], scenario.grid);
  read_mesh(top["mesh"], scenario);
  read_network(top["network"], scenario);
  scenario.condition.wetness = top["ground"]["wetness"].number({0, 1});
  scenario.condition.frost_depth = top["ground"]["frost_depth"].number({0, 10});
  read_physics(top["physics"], scenario.physics);
  read_ground(top, scenario);
  Cast cast(scenario);
  read_snow(top, cast, scenario);
  const std::vector<VehicleModel> models = read_models(top);
  read_drives(top, models, cast, scenario);
  const std::vector<Munition> munitions = read_munitions(top);
  read_explosions(top, munitions, cast, scenario);
  read_orders(top, cast, scenario);
  read_features(top, cast, scenario);
  read_questions(top, cast, scenario);
  read_environment(top, cast, scenario);
  read_sea(top, cast, scenario);
  read_picture(top["picture"], cast, scenario);
  if (top["dis"].present()) scenario.dis = read_dis(top["dis"], models, munitions, cast);
  if (const Status verdict = top.verdict(); !verdict) return verdict.error();
  return scenario;
}

}  // namespace dtc::scenario
