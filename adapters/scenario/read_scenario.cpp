#include "adapters/scenario/read_parts.hpp"

namespace dtc::scenario {
namespace {

constexpr double max_duration = 86'400;  // s
constexpr double max_steps = 1e7;
constexpr double max_peers = 16;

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

}  // namespace

Result<Scenario> read_scenario(const std::filesystem::path& path) {
  const Result<Value> document = Value::open(path);
  if (!document) return document.error();
  const Value& top = *document;
  Scenario scenario;
  read_time(top, scenario);
  read_grid(top["grid"], scenario.grid);
  assign(scenario.max_error, top["mesh"]["max_error"].number({0.001, 10}));
  assign(scenario.peers, top["network"]["peers"].whole_number({0, max_peers}));
  scenario.picture.heading = top["picture"]["heading"].number({-360, 360});
  scenario.picture.pitch = top["picture"]["pitch"].number({5, 85});
  read_ground(top, scenario);
  read_actors(top, scenario);
  if (const Status verdict = top.verdict(); !verdict) return verdict.error();
  return scenario;
}

}  // namespace dtc::scenario
