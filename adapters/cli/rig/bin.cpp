#include "adapters/cli/rig/bin.hpp"

#include <algorithm>

#include "adapters/scenario/read_parts.hpp"

namespace dtc::cli::rig {
namespace {

Result<std::vector<Soil>> read_soils(const std::filesystem::path& path) {
  const Result<scenario::Value> top = scenario::Value::open(path);
  if (!top) return top.error();
  scenario::Scenario read;
  if ((*top)["duration"].present()) {
    Result<scenario::Scenario> whole = scenario::read_scenario(path);
    if (!whole) return whole.error();
    read = *std::move(whole);
  } else {
    scenario::read_ground(*top, read);
    if (const Status verdict = top->verdict(); !verdict) return verdict.error();
  }
  if (read.soils.empty()) return fail(ErrorCode::bad_file, {path.string(), ": there is no [[soil]] table"});
  return std::move(read.soils);
}

}  // namespace

Result<Soil> choose_soil(const Setup& setup) {
  Settings settings;
  if (!setup.soils.empty()) {
    Result<std::vector<Soil>> own = read_soils(setup.soils);
    if (!own) return own.error();
    if (setup.soil.empty()) return own->back();
    settings.soils = *std::move(own);
  }
  const Result<Core> core = create_core(settings);
  if (!core) return core.error();
  const Result<SoilId> id = core->find_soil(setup.soil.empty() ? settings.strata[0].soil : setup.soil);
  if (id) return core->soils()[*id];
  return fail(ErrorCode::invalid_argument, {"--soil: ", id.error().message,
                                            setup.soil.ends_with(".toml") ? "; --soils takes a file" : ""});
}

Result<Bin> Bin::create(const Soil& soil, const Shape& tool, Vec2 size, Coupling coupling) {
  const auto [narrow, wide] = std::minmax(size.x, size.y);
  Settings settings;
  settings.grid.spacing = std::clamp(std::max(narrow / 4, wide / 64), 0.005, settings.grid.spacing);
  settings.soils = {soil};
  settings.strata = {{soil.name}};
  Result<Core> core = create_core(settings);
  if (!core) return core.error();
  const Result<ModifierId> id = core->add_modifier(tool, coupling);
  if (!id) return id.error();
  return Bin(*std::move(core), *id);
}

Result<Reaction> Bin::move(const Pose& pose, double duration) {
  if (const Status status = core_.set_pose(tool_, pose); !status) return status.error();
  if (const Status status = core_.update(duration); !status) return status.error();
  return core_.reaction(tool_);
}

}  // namespace dtc::cli::rig
