#pragma once

#include <memory>

#include "adapters/cli/options.hpp"
#include "adapters/cli/store/commands.hpp"

namespace dtc::cli {

inline void add_store_options(CLI::App& run, RunRequest& request) {
  CLI::Option* store =
      run.add_option("--store", request.store, "Resume the ground in this file, and save to it");
  run.add_flag("--journal", request.journal, "Keep every save there, for replay")
      ->needs(store->type_name("FILE"));
}

inline double to_time(std::string_view text) {
  if (const std::optional<double> time = to_number(text); time && *time >= 0) return *time;
  throw std::invalid_argument("expected seconds, from zero up");
}

/// Adds `bake` and `replay`. The one that is parsed leaves its work in `chosen`.
inline void add_store_commands(CLI::App& app, std::function<Status()>& chosen) {
  const auto add = [&]<class Request>(const char* name, const char* help, Status (*work)(const Request&)) {
    const auto request = std::make_shared<Request>();
    CLI::App* command = app.add_subcommand(name, help);
    command->callback([&chosen, work, request] { chosen = [work, request] { return work(*request); }; });
    command->add_option("--terrain", request->run.terrain, "As for run")
        ->allow_extra_args(false)
        ->type_name("FILE");
    add_terrain_options(*command, request->run.options);
    return std::pair(command, request.get());
  };

  const auto [baking, baked] = add("bake", "Sample a scenario's heights and soils ahead of time", bake);
  baking->add_option("SCENARIO", baked->run.scenario, "A TOML file")->required()->type_name("FILE");
  baking->add_option("--store", baked->run.store, "The file to keep them in")->required()->type_name("FILE");
  CLI::Option* area = add_option(*baking, "--area", "W,S,E,N", baked->area, to_area,
                                 "In metres from the origin; by default, where the actors go");
  baking->add_option("--margin", baked->margin, "About the actors")
      ->capture_default_str()
      ->type_name("M")
      ->excludes(area);

  const auto [replaying, replayed] =
      add("replay", "Write the ground as it was at a time in a journal", replay);
  replaying->add_option("STORE", replayed->run.store, "From run --store --journal")
      ->required()
      ->type_name("FILE");
  add_option(*replaying, "--to", "TIME", replayed->time, to_time, "Seconds; the journal's end by default");
  add_output_options(*replaying, replayed->run);
  replaying->add_option("--scenario", replayed->run.scenario, "In place of the one that the store names")
      ->type_name("FILE");
}

}  // namespace dtc::cli
