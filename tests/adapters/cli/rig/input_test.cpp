#include "tests/adapters/cli/rig/outputs.hpp"
#include "tests/support/saved_text.hpp"

namespace dtc::test {
namespace {

TEST_CASE("measurements are read as people and spreadsheets save them") {
  const TemporaryFolder folder;
  const auto check = [&](const std::string& csv) {
    INFO(csv);
    const Columns columns = run_rig(rig("wheel --measured", {folder.write("m.csv", csv)}), "wheel").columns;
    CHECK(columns.at("slip") == std::vector{-0.2, 0.5});
    CHECK(columns.at("load_n") == std::vector{4500.0, 5000.0});
    CHECK(columns.at("measured_sinkage_m") == std::vector{0.0125, 0.03});
    CHECK(columns.at("measured_pull_n") == std::vector{-1250.5, 800.0});
  };
  check("slip,load_n,sinkage_m,pull_n\n-0.2,4500,0.0125,-1250.5\n0.5,5000,0.03,800\n");
  check("\xEF\xBB\xBFSlip,Load (kN),Sinkage [mm],Drawbar Pull / N\r\n0.5,5,30,800\r\n-0.2,4.5,12.5,-1250.5");
  check(
      "Slip test 3, May;;;\n;;;\nPULL_N;SINKAGE_CM;SLIP %;LOAD_N\n"
      "-1.250,5;1,25;-20;4.500\n;;;\n800;3;50;5.000\n\n");
  check(
      "# Bin 2\nnote,slip,load_n,sinkage_mm,pull_n\n"
      "\"a, \"\"b\"\"\nc\",-20%,\"4,500\",12.5,\u22121250.5\n,50%,5e3,30,+800\n");
  check("slip load_n  sinkage_mm pull_n\n -0.2  4500 12.5 -1250.5\n  0.5  5000 30   800\n");
  check("\xFF\xFE" + as_utf16("slip\tload_kn\tsinkage\tpull\r\n-\tkN\tmm\tkN\r\n"
                              "-0,2\t4,5\t12,5\t-1,2505\r\n0,5\t5\t30\t0,8\r\n"));
}

TEST_CASE("a gap is left out of the error, and --load serves where there is no such column") {
  const TemporaryFolder folder;
  const std::string file = folder.write("m.csv", "slip,sinkage_mm,pull_n\n0,100,\n0.2,n/a,50\n");
  const RigOutput output = run_rig(rig("wheel --load 3000 --measured", {file}), "wheel");
  CHECK(output.columns.at("load_n") == std::vector{3000.0, 3000.0});
  CHECK(number_after(output.text, "driving: sinkage") ==
        near(100 - 1000 * output.columns.at("sinkage_m")[0], 0.01));
  CHECK(output.text.find("skid") == std::string::npos);
}

TEST_CASE("a bad or ambiguous measurement names its line and cause, and nothing is written") {
  const TemporaryFolder folder;
  const auto check = [&](const std::string& csv, const char* words) {
    check_failure(rig("wheel --measured", {folder.write("m.csv", csv), "--out", folder / "out"}), 1, words);
    CHECK_FALSE(std::filesystem::exists(folder / "out"));
  };
  check("", "m.csv: there is no header row");
  check("0.1,20\n", "no header row with a column 'slip'");
  check(std::string("PK\3\4\0\0", 6), "a table of measurements is a CSV file");
  check("slip,pull_n\n", "m.csv:1: there are no rows");
  check("slip,load_n\n0,50\n", "nothing is measured");
  check("\nslip,sinkage\n0,5\n", "m.csv:2: column 'sinkage' needs a unit");
  check("slip,sinkage_yd\n0,5\n", "one of: m, cm, mm");
  check("slip,pull_n,pull_kn\n0,1,2\n", "two columns hold pull");
  check("slip,pull_n\n0,1\n\n0.1,lots\n", "m.csv:4: 'pull_n' is 'lots'");
  check("slip,pull_n\n0,1e999\n", "m.csv:2: 'pull_n' is '1e999'");
  check("slip,pull_n\n0,<5\n", "m.csv:2: 'pull_n' is '<5'");
  check("slip,pull_n\n,1\n", "m.csv:2: 'slip' has no value");
  check("slip,pull_n\n20,1\n", "m.csv:2: 'slip' is 20, but must be from -1 to 0.95");
  check("slip,pull_n\n0,1,5\n", "m.csv:2: there are 3 cells");
  check("slip;pull_n\n0;1,250\n", "m.csv:2: '1,250' may have decimals or thousands");
  check("slip;pull_n\n0,1;5\n0.2;5\n",
        "m.csv:3: 'slip' is '0.2', which is not a number with a decimal comma");
  check("slip,pull_n\n0,\"1\n0.1,2\n", "m.csv:2: a quote is not closed");
  std::string long_file = "slip,pull_n\n";
  for (int i = 0; i < 201; ++i) long_file += "0,1\n";
  check(long_file, "m.csv:202: the limit is 200 rows");
}

TEST_CASE("a value out of range or a bad soil gives status 1") {
  const TemporaryFolder folder;
  const auto check = [&](const std::string& options, const char* words, std::vector<std::string> rest = {}) {
    rest.insert(rest.end(), {"--out", folder / "out"});
    check_failure(rig(options, rest), 1, words);
  };
  check("plate --width 0", "--width");
  check("plate --depth nan", "--depth");
  check("wheel --load -5", "--load");
  check("wheel --slip 0,20", "--slip");
  check("wheel --grousers 5", "--grousers");
  check("blade --depth 2", "--depth");
  check("blade --rake 0", "rake");
  check("blade --distance 1e9", "--distance");
  check("plate --soil dry-snad", "the nearest name is 'dry-sand'");
  check("plate --soils", "there is no such file", {folder / "absent.toml"});
  check("plate --soils", "no [[soil]] table", {folder.write("none.toml", "")});
  check("plate --soils", "key.toml:3: unknown key",
        {folder.write("key.toml", "[[soil]]\nname = 'a'\nkfi = 1")});
  check_failure(rig("wheel --slip 0 --out", {folder / "none.toml"}), 1, "cannot write to --out");
}

TEST_CASE("wrong usage of the rig gives status 2") {
  check_failure({"rig"}, 2, "subcommand");
  check_failure(rig("plate"), 2, "--out");
  check_failure(rig("plate --out o --width wide"), 2, "--width");
  check_failure(rig("wheel --out o --slip 0 --measured m.csv"), 2, "excludes");
  check_failure(rig("fit"), 2, "--plate");
  check_failure(rig("fit --wheel m.csv --width 0.3"), 2, "--radius");
}

}  // namespace
}  // namespace dtc::test
