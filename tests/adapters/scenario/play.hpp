#pragma once

#include "adapters/scenario/exercise.hpp"
#include "tests/adapters/scenario/scenario_text.hpp"

namespace dtc::test {

using scenario::Exercise;
using scenario::Reading;

inline Result<std::unique_ptr<Exercise>> on_sand(std::string_view actors,
                                                 std::string_view time = "duration = 4") {
  return Exercise::create(must(read_text(
      std::string(time) + "\nterrain = {builtin = 'flat', soil = 'dry-sand'}\n" + std::string(actors))));
}

/// An exercise from a scenario's text, with a file called `other` beside it.
inline Result<std::unique_ptr<Exercise>> staged_with(const std::string& text, std::string_view other) {
  const TemporaryFolder folder;
  folder.write("other", other);
  Result<scenario::Scenario> script = scenario::read_scenario(folder.write("s.toml", text));
  if (!script) return script.error();
  return Exercise::create(*std::move(script));
}

/// Plays it, and gives the last readings.
inline std::vector<Reading> play(Exercise& exercise) {
  std::vector<Reading> last;
  must(exercise.play([&](double, std::span<const Reading> readings) {
    last.assign(readings.begin(), readings.end());
    return Status{};
  }));
  return last;
}

inline double change_at(const Core& core, Vec2 at) {
  return must(core.sample(at)).change;
}

/// Sets it on dry sand that rises northward at this slope.
inline std::unique_ptr<Exercise> on_slope(double slope, std::string_view actors) {
  const TemporaryFolder folder;
  const std::string z = std::to_string(40 * slope);
  folder.write("slope.obj", "v -40 -40 -" + z + "\nv 40 -40 -" + z + "\nv 40 40 " + z + "\nv -40 40 " + z +
                                "\nf 1 2 3\nf 1 3 4\n");
  const std::string head = "duration = 6\nterrain = {file = 'slope.obj', up = 'z', soil = 'dry-sand'}\n";
  return must(
      Exercise::create(must(scenario::read_scenario(folder.write("s.toml", head + std::string(actors))))));
}

}  // namespace dtc::test
