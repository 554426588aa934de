#include "adapters/cli/store/keeper.hpp"

#include <fmt/format.h>

#include <cmath>

#include "adapters/cli/store/provenance.hpp"
#include "adapters/cli/store/supply.hpp"
#include "services/base/text.hpp"

namespace dtc::cli {
namespace {

Status resume(sqlite::Store& store, std::span<Core> cores) {
  Status status = store.attach(cores[0]);
  if (status) status = store.resume(cores[0]);
  // The simulated peers start level with it, or their first ruts would be cut in undisturbed ground.
  for (Core& peer : cores.subspan(1)) {
    if (status) status = store.resume(peer, Loading::merge);
  }
  return status;
}

Status serve_baked(const sqlite::Store& store, scenario::Exercise& exercise) {
  Result<sqlite::Supply> supply = supply_of(exercise);
  if (supply) supply = with_baked(store, *supply);
  Status status = supply.status();
  for (Core& core : exercise.cores()) {
    if (status)
      status = first_failure({core.set_command(supply->heights), core.set_command(supply->profiles)});
  }
  return status;
}

/// A scenario's time starts from zero, and the exercise's goes on from its last save.
Status set_clocks(scenario::Exercise& exercise, double start) {
  const Clock clock([&exercise, start](double& time) { time = start + exercise.time(); });
  for (Core& core : exercise.cores()) {
    if (Status set = core.set_command(clock); !set) return set;
  }
  return {};
}

}  // namespace

Status Keeper::start(const RunRequest& request, scenario::Exercise& exercise) {
  if (!request.store) return {};
  Result<sqlite::Store> store = sqlite::Store::open(*request.store, {.journal = request.journal});
  if (!store) return store.status();
  const sqlite::Acknowledged saved = store->acknowledged();
  const double start = std::ceil(saved.time);
  Status status = request.live.transport.given() ? Status() : set_clocks(exercise, start);
  if (status) status = resume(*store, exercise.cores());
  if (status) status = serve_baked(*store, exercise);
  if (status) status = note_scenario(*store, request.scenario, exercise.scenario().terrain);
  if (!status) return status;
  if (saved.batches > 0) fmt::print(stderr, "Resumed {} from {:.0f} s\n", request.store->string(), start);
  store_ = *std::move(store);
  return {};
}

Status Keeper::finish(scenario::Exercise& exercise) {
  if (!store_) return {};
  const Status saved = exercise.cores()[0].save();
  return saved ? store_->sync() : saved;
}

}  // namespace dtc::cli
