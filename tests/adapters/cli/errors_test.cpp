#include "tests/adapters/cli/program.hpp"

namespace dtc::test {
namespace {

TEST_CASE("help and the version go to standard output") {
  CHECK(must_run({"--help"}).out.find("probe") != std::string::npos);
  CHECK(must_run({"run", "--help"}).out.find("--origin X,Y") != std::string::npos);
  CHECK(must_run({"--version"}).out.starts_with("dtcsim 1."));
}

TEST_CASE("wrong usage gives status 2") {
  check_failure({}, 2, "Usage");
  check_failure({"fly"}, 2, "fly");
  check_failure({"run", "s.toml"}, 2, "--out");
  check_failure({"probe", "flat"}, 2, "--at");
  for (const char* place : {"1", "1,2,3", "1;2", "nan,0", "1,"}) {
    check_failure({"probe", "flat", "--at", place}, 2, "two numbers with a comma");
  }
  check_failure({"probe", "flat", "--at", "0,0", "--up", "x"}, 2, "y or z");
  check_failure({"probe", "flat", "--at", "0,0", "--vertical-unit", "cubit"}, 2, "cubit");
}

TEST_CASE("a bad scenario gives status 1, names its cause, and writes nothing") {
  const TemporaryFolder folder;
  const auto check = [&](const std::filesystem::path& scenario, std::string_view words) {
    check_failure({"run", scenario, "--out", folder / "out"}, 1, words);
    CHECK_FALSE(std::filesystem::exists(folder / "out"));
  };
  check(folder / "absent.toml", "absent.toml: there is no such file");
  check(folder.write("cut.toml", "duration = 1\n[terrain]\nbuiltin = \"fl"),
        "cut.toml:3: this is not valid TOML");
  check(folder.write("s.json", "{\"duration\": 1}"), "s.json:1: this is not valid TOML");
  check(folder.write("key.toml", "duration = 1\n[grid]\nspaceing = 1"),
        "key.toml:3: unknown key 'grid.spaceing'; the nearest known key is 'grid.spacing'");
  check(folder.write("lost.toml", "duration = 1\nterrain.file = 'absent.tif'"), "absent.tif");
  check(folder.write("off.toml",
                     "duration = 1\nterrain.builtin = 'valley'\nexplosion = [{at = [5000, 0], tnt = 1}]"),
        "--origin");
}

TEST_CASE("a missing, truncated or foreign terrain gives status 1, and is named") {
  const TemporaryFolder folder;
  const std::string scenario =
      folder.write("s.toml", "duration = 1\nterrain.builtin = 'flat'\nexplosion = [{at = [0, 0], tnt = 50}]");
  must_run({"run", scenario, "--out", folder / "good"});
  const std::string raster = read_file(folder / "good/change.tif");
  const std::string mesh = read_file(folder / "good/after.glb");
  for (const std::filesystem::path& file :
       {folder / "absent.tif", folder / "absent.obj",
        folder.write("cut.tif", raster.substr(0, raster.size() / 2)),
        folder.write("cut.glb", mesh.substr(0, mesh.size() / 2)), folder.write("letter.tif", "Dear Sir,\n"),
        folder.write("letter.obj", "Dear Sir,\n"), folder.write("empty.dt1", "")}) {
    check_failure({"run", scenario, "--terrain", file, "--out", folder / "out"}, 1, file.filename().string());
    check_failure({"probe", file, "--at", "0,0"}, 1, file.filename().string());
  }
  check_failure({"run", scenario, "--out", scenario}, 1, "cannot write to --out");
}

}  // namespace
}  // namespace dtc::test
