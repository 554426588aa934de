#include <fmt/format.h>

#include <cstdio>
#include <exception>
#include <functional>
#include <memory>

#include "adapters/cli/commands.hpp"
#include "adapters/cli/options.hpp"
#include "adapters/cli/rig/rig.hpp"
#include "adapters/cli/serve/options.hpp"
#include "adapters/cli/store/options.hpp"
#include "adapters/cli/view/options.hpp"

namespace dtc::cli {
namespace {

constexpr int failed = 1;
constexpr int wrong_usage = 2;

CLI::App* add_run(CLI::App& app, RunRequest& request) {
  CLI::App* command = app.add_subcommand("run", "Play a scenario, and write a picture, meshes and a report");
  command->add_option("SCENARIO", request.scenario, "A TOML file")->required()->type_name("FILE");
  add_output_options(*command, request);
  command
      ->add_option("--terrain", request.terrain,
                   "A raster, a mesh, flat, valley or coast; repeat it for tiles")
      ->allow_extra_args(false)
      ->type_name("FILE");
  add_terrain_options(*command, request.options);
  add_store_options(*command, request);
  add_join_options(*command, request.live);
  add_remote_options(*command, request.remote);
  return command;
}

auto number_within(int low, int high) {
  return [=](std::string_view text) {
    const std::optional<double> number = to_number(text);
    if (number && *number >= low && *number <= high) return *number;
    throw std::invalid_argument("expected a number from " + std::to_string(low) + " to " +
                                std::to_string(high));
  };
}

void add_probe(CLI::App& app, ProbeRequest& request) {
  CLI::App* command = app.add_subcommand("probe", "Print what is known at a point");
  command
      ->add_option("INPUT", request.inputs,
                   "A scenario (.toml), or a terrain: rasters, a mesh, flat, valley or coast")
      ->required()
      ->type_name("FILE");
  add_option(*command, "--at", "X,Y", request.at, to_place,
             "In a terrain's own coordinates, or in metres from a scenario's origin")
      ->required();
  add_option(*command, "--range", "METRES", request.range, number_within(0, 1'000'000),
             "The length of the level path whose transmittance is given; 1000 by default");
  add_option(*command, "--bearing", "DEGREES", request.bearing, number_within(-360, 360),
             "That path's direction, clockwise from +y; 0 by default");
  command->add_flag("--json", request.json, "Print one JSON object");
  add_terrain_options(*command, request.options);
}

/// Adds a test that, when it is the one parsed, leaves its work in `chosen`.
template <class Request>
std::pair<CLI::App*, Request*> add_test(CLI::App& parent, const std::string& name, const std::string& help,
                                        Status (*test)(const Request&), std::function<Status()>& chosen) {
  const auto request = std::make_shared<Request>();
  CLI::App* command = parent.add_subcommand(name, help);
  command->callback([&chosen, test, request] { chosen = [test, request] { return test(*request); }; });
  rig::Setup& setup = request->setup;
  command->add_option("--soil", setup.soil, "By default the last of --soils, or sandy-loam")
      ->type_name("NAME");
  command->add_option("--soils", setup.soils, "A TOML file with [[soil]] tables")->type_name("FILE");
  command->add_option("--out", setup.out, "The folder for CSV and SVG")->required()->type_name("DIR");
  return {command, request.get()};
}

CLI::Option* add_number(CLI::App* command, const std::string& name, const std::string& unit, double& value,
                        const std::string& help) {
  return command->add_option(name, value, help)->type_name(unit)->capture_default_str();
}

void add_wheel_options(CLI::App* command, Wheel& wheel) {
  add_number(command, "--radius", "M", wheel.radius, "The wheel's radius");
  add_number(command, "--width", "M", wheel.width, "The wheel's width");
  add_number(command, "--grousers", "M", wheel.grouser_height, "The height of its grousers");
  add_number(command, "--tyre", "N/M", wheel.tyre_stiffness, "Its tyre's radial stiffness; 0 is rigid");
}

void add_fit(CLI::App& parent, std::function<Status()>& chosen) {
  const auto [command, request] =
      add_test(parent, "fit", "Derive a soil from measurements", rig::fit, chosen);
  command->get_option("--out")->required(false);
  command->add_option("--name", request->name, "The new soil's name")->capture_default_str();
  CLI::App* tests = command->add_option_group("Measurements", "CSV files, with units in the header");
  tests->require_option(1, 0);
  const auto add_file = [&](const std::string& name, std::filesystem::path& path, const std::string& help) {
    return tests->add_option(name, path, help)->type_name("FILE");
  };
  add_file("--plate", request->plate_tests, "Such as width_mm, sinkage_mm, pressure_kpa");
  add_file("--shear", request->shear_tests, "Such as normal_kpa, displacement_mm, shear_kpa");
  CLI::Option* wheel = add_file("--wheel", request->wheel_tests, "Such as slip, load_n, sinkage_mm, pull_n");
  add_wheel_options(command, request->wheel);
  for (const char* size : {"--radius", "--width"}) wheel->needs(command->get_option(size)->default_str(""));
  command->add_option("--vary", request->vary, "The soil's values that the wheel tests decide")
      ->delimiter(',')
      ->needs(wheel)
      ->type_name("KEY,KEY");
}

void add_rig(CLI::App& app, std::function<Status()>& chosen) {
  CLI::App& parent = *app.add_subcommand("rig", "Test a tool in a soil bin, or fit a soil to measurements");
  parent.require_subcommand(1);

  const auto [press, plate] = add_test(parent, "plate", "Press a plate in, and lift it", rig::plate, chosen);
  add_number(press, "--width", "M", plate->width, "The plate's width");
  press->add_option("--length", plate->length, "Its length; the width by default")->type_name("M");
  add_number(press, "--depth", "M", plate->depth, "How far to press it");

  const auto [roll, wheel] = add_test(parent, "wheel", "Drive a wheel at each slip", rig::wheel, chosen);
  add_wheel_options(roll, wheel->wheel);
  add_number(roll, "--load", "N", wheel->load, "The load, unless the measurements give it");
  CLI::Option* slips = roll->add_option("--slip", wheel->slips, "From -1 (locked) to 0.95");
  slips->delimiter(',')->type_name("S,S");
  roll->add_option("--measured", wheel->measured, "CSV, such as slip, load_n, sinkage_mm, pull_n")
      ->excludes(slips)
      ->type_name("FILE");

  const auto [push, blade] = add_test(parent, "blade", "Push a blade through the soil", rig::blade, chosen);
  add_number(push, "--width", "M", blade->blade.width, "The blade's width");
  add_number(push, "--height", "M", blade->blade.height, "Its height");
  add_number(push, "--rake", "DEGREES", blade->blade.rake, "From the ground to its face; 90 is upright");
  add_number(push, "--friction", "DEGREES", blade->blade.friction, "Between soil and blade");
  add_number(push, "--depth", "M", blade->depth, "The depth of cut");
  add_number(push, "--surcharge", "PA", blade->surcharge, "On the ground ahead, besides the pile");
  add_number(push, "--distance", "M", blade->distance, "How far to push");

  add_fit(parent, chosen);
}

int dispatch(int argc, char** argv) {
  CLI::App app("Plays scenarios on the Dynamic Terrain Core.", "dtcsim");
  app.set_version_flag("--version", "dtcsim " DTC_VERSION);
  app.require_subcommand(0, 1);
  RunRequest run_request;
  ProbeRequest probe_request;
  const CLI::App* run_command = add_run(app, run_request);
  add_probe(app, probe_request);
  std::function<Status()> chosen;
  add_rig(app, chosen);
  add_exercise(app, chosen);
  add_store_commands(app, chosen);
  add_serve(app, chosen);
  add_view(app, chosen);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : wrong_usage;
  }
  if (app.get_subcommands().empty()) {
    fmt::print(stderr, "{}", app.help());
    return wrong_usage;
  }
  const auto play = [&] { return run_command->parsed() ? run(run_request) : probe(probe_request); };
  const Status status = chosen ? chosen() : play();
  if (!status) fmt::print(stderr, "dtcsim: {}\n", status.error().message);
  return status ? 0 : failed;
}

}  // namespace
}  // namespace dtc::cli

int main(int argc, char** argv) {
  try {
    return dtc::cli::dispatch(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "dtcsim: %s\n", error.what());
    return dtc::cli::failed;
  }
}
