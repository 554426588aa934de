#include <fmt/format.h>

#include <dtc/sqlite/replay.hpp>

#include "adapters/cli/inputs.hpp"
#include "adapters/cli/output_folder.hpp"
#include "adapters/cli/store/commands.hpp"
#include "adapters/cli/store/provenance.hpp"
#include "adapters/scenario/environment_plan.hpp"
#include "adapters/scenario/sea_plan.hpp"

namespace dtc::cli {
namespace {

/// The scenario's ground, IG and camera, on one core where nothing happens.
scenario::Scenario stage_of(scenario::Scenario script) {
  script.duration = 0;
  script.peers = 0;
  script.network = {};
  script.snow.clear();
  script.drives.clear();
  script.people.clear();
  script.detonations.clear();
  script.orders.clear();
  script.dis.reset();
  if (script.environment) {
    auto calm = std::make_shared<scenario::EnvironmentPlan>(*script.environment);
    calm->changes.clear();
    calm->firings.clear();
    script.environment = std::move(calm);
  }
  // The store has the sea as it was.
  if (script.sea) script.sea = std::make_shared<scenario::SeaPlan>(scenario::SeaPlan{script.sea->level});
  script.picture.times.clear();
  return script;
}

Status seek(const sqlite::Store& store, scenario::Exercise& exercise, std::optional<double> wanted) {
  Result<sqlite::Replay> replay = sqlite::Replay::open(store);
  if (!replay) return Error{replay.error().code, replay.error().message + "; run with --journal"};
  const Result<sqlite::TimeSpan> span = replay->span();
  if (!span) return span.status();
  const double time = wanted.value_or(span->last);
  if (const auto sought = replay->seek(exercise.cores()[0], time); !sought) return sought.status();
  fmt::print(stderr, "The journal runs from {:.2f} to {:.2f} s. This is the ground at {:.2f} s.\n",
             span->first, span->last, time);
  // The sky and the smoke go by the clock.
  return exercise.cores()[0].set_command(Clock([time](double& now) { now = time; }));
}

}  // namespace

Status replay(const ReplayRequest& request) {
  const RunRequest& run = request.run;
  const Result<sqlite::Store> store = sqlite::Store::open(*run.store, {.access = sqlite::Access::read_only});
  if (!store) return store.status();
  Result<scenario::Scenario> script =
      run.scenario.empty() ? noted_scenario(*store) : scenario::read_scenario(run.scenario);
  if (!script) return script.status();
  const auto prepared = prepare(stage_of(*std::move(script)), run.terrain, run.options);
  if (!prepared) return prepared.status();
  scenario::Exercise& exercise = **prepared;
  OutputFolder out;
  Status status = seek(*store, exercise, request.time);
  if (status) status = out.open(run.out);
  if (status) status = exercise.play();
  return status ? write_outputs(exercise, out, run) : status;
}

}  // namespace dtc::cli
