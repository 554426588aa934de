#include <fmt/format.h>

#include "adapters/cli/inputs.hpp"
#include "adapters/cli/progress.hpp"
#include "adapters/cli/store/commands.hpp"
#include "adapters/cli/store/supply.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::cli {
namespace {

/// Squares that hold all within the margin of the routes. There are few enough to refuse quickly.
std::vector<Box2> areas_along(const std::vector<std::vector<Vec2>>& routes, double margin, double spacing) {
  const double step = std::max(margin / 4, 16 * spacing);
  std::vector<Box2> areas;
  for (const std::vector<Vec2>& route : routes) {
    if (route.empty()) continue;
    Vec2 at = route[0];
    areas.push_back(around(at, margin + step));
    for (const Vec2 next : route) {
      while (length(next - at) > step && areas.size() <= 2 * sqlite::max_baked_tiles) {
        at = at + (next - at) * (step / length(next - at));
        areas.push_back(around(at, margin + step));
      }
    }
  }
  return areas;
}

}  // namespace

Status bake(const BakeRequest& request) {
  if (Status sound = check_range("--margin", request.margin, 0, 1e4); !sound) return sound;
  Result<scenario::Scenario> script = scenario::read_scenario(request.run.scenario);
  if (!script) return script.status();
  const auto prepared = prepare(*std::move(script), request.run.terrain, request.run.options);
  if (!prepared) return prepared.status();
  scenario::Exercise& exercise = **prepared;
  const Result<sqlite::Supply> supply = supply_of(exercise);
  if (!supply) return supply.status();
  const std::vector<Box2> areas = request.area
                                      ? std::vector{*request.area}
                                      : areas_along(exercise.routes(), request.margin, supply->spacing);
  if (const auto tiles = sqlite::tiles_to_bake(areas, supply->spacing); !tiles)
    return fail(tiles.error().code, {tiles.error().message, "; choose one with --area W,S,E,N"});

  Result<sqlite::Store> store = sqlite::Store::open(*request.run.store);
  if (!store) return store.status();
  // Only a core can tell whether the ground already there is of this terrain.
  if (Status same = store->resume(exercise.cores()[0]); !same) return same;
  const Result<sqlite::Baked> baked = [&] {
    Progress progress;
    return sqlite::bake(*store, *supply, areas, [&](std::size_t done, std::size_t total) {
      progress.show("baking", static_cast<double>(done), static_cast<double>(total));
    });
  }();
  if (!baked) return baked.status();
  fmt::print(stderr, "Baked {} tiles, {:.1f} MB, into {}\n", baked->tiles,
             static_cast<double>(baked->bytes) / 1e6, request.run.store->string());
  return {};
}

}  // namespace dtc::cli
