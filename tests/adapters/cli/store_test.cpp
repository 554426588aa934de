#include <fmt/format.h>

#include "tests/adapters/cli/program.hpp"
#include "tests/adapters/cli/results.hpp"

namespace dtc::test {
namespace {

namespace fs = std::filesystem;

/// Craters at (x, 0) after 0.2 s, and at (x, 10) after 2.2 s.
fs::path two_craters(const TemporaryFolder& folder, int x, const std::string& soil = "dry-sand") {
  return folder.write(fmt::format("{} {}.toml", soil, x),
                      fmt::format("duration = 3\nterrain = {{builtin = 'flat', soil = '{1}'}}\n"
                                  "[[explosion]]\ntime = 0.2\nat = [{0}, 0]\ntnt = 1\n"
                                  "[[explosion]]\ntime = 2.2\nat = [{0}, 10]\ntnt = 1\n",
                                  x, soil));
}

std::string digest_in(const fs::path& out) {
  return json_at(read_file(out / "report.json"), "/digests/0");
}

TEST_CASE("a run goes on from its store, whose journal replays the ground of both runs") {
  const TemporaryFolder folder;
  const fs::path store = folder / "a.dtc";
  for (const int x : {0, 10}) {
    must_run({"run", two_craters(folder, x), "--origin", "100.1,200", "--store", store, "--journal", "--out",
              folder / "run"});
  }
  const auto dug = [&](const char* out) {
    const Raster change(folder / out / "change.tif");
    std::string craters;
    for (const Vec2 at : {Vec2{100, 200}, Vec2{100, 210}, Vec2{110, 200}, Vec2{110, 210}}) {
      const double column = (at.x - change.transform[0]) / change.transform[1];
      craters += column < change.width && change.at(at) < -0.1 ? 'o' : '-';
    }
    return craters;
  };
  CHECK(dug("run") == "oooo");

  const std::string bytes = read_file(store);
  must_run({"replay", store, "--to", "5.5", "--out", folder / "middle"});  // The second run began at 4 s.
  CHECK(dug("middle") == "ooo-");
  CHECK(fs::exists(folder / "middle/picture.png"));
  must_run({"replay", store, "--out", folder / "end"});
  CHECK(digest_in(folder / "end") == digest_in(folder / "run"));

  check_failure({"run", two_craters(folder, 0), "--store", store, "--out", folder / "other"}, 1, "terrain");
  check_failure({"bake", two_craters(folder, 0), "--store", store}, 1, "terrain");
  fs::remove(two_craters(folder, 10));
  check_failure({"replay", store, "--out", folder / "end"}, 1, "--scenario");
  CHECK((read_file(store) == bytes));
  CHECK(must_run({"run", two_craters(folder, 0), "--origin", "100.1,200", "--store", store, "--out",
                  folder / "run"})
            .err.find("journal, which will lack this run") != std::string::npos);
}

TEST_CASE("a run on baked data leaves the ground that one without it does") {
  const TemporaryFolder folder;
  fs::path terrain = "valley";
  SUBCASE("on heights") {}
  SUBCASE("on a mesh") {
    terrain = folder.write("m.obj", "v -30 -30 1\nv 30 -30 4\nv 30 30 2\nv -30 30 3\nf 1 2 3\nf 1 3 4\n");
  }
  const fs::path script = two_craters(folder, 0);
  const fs::path store = folder / "a.dtc";
  must_run({"run", script, "--terrain", terrain, "--out", folder / "plain"});
  CHECK(must_run({"bake", script, "--terrain", terrain, "--store", store}).err.starts_with("Baked"));
  check_failure({"run", two_craters(folder, 0, "sandy-loam"), "--terrain", terrain, "--store", store, "--out",
                 folder / "other"},
                1, "bake it again");
  must_run({"run", script, "--terrain", terrain, "--store", store, "--out", folder / "baked"});
  CHECK(digest_in(folder / "baked") == digest_in(folder / "plain"));
  check_failure({"replay", store, "--out", folder / "other"}, 1, "--journal");
}

TEST_CASE("what cannot be stored, baked or replayed is refused with the cause") {
  const TemporaryFolder folder;
  const fs::path script = two_craters(folder, 0);
  const fs::path store = folder / "a.dtc";
  const fs::path out = folder / "out";
  check_failure({"run", script, "--store", script, "--out", out}, 1, "not a DTC store");
  check_failure({"run", script, "--journal", "--out", out}, 2, "--store");
  check_failure({"run", script, "--store", "", "--out", out}, 1, "empty");
  check_failure({"bake", script, "--store", store, "--area", "0,0,5000,5000"}, 1, "limit of 250000 tiles");
  check_failure({"replay", store, "--out", out}, 1, "no such file");
  check_failure({"replay", store, "--to", "noon", "--out", out}, 2, "seconds");
  CHECK_FALSE(fs::exists(store));
}

}  // namespace
}  // namespace dtc::test
