#include <algorithm>

#include "tests/adapters/cli/rig/outputs.hpp"

namespace dtc::test {
namespace {

TEST_CASE("a plate follows Bekker's curve in, and leaves a dent") {
  struct Case {
    const char* soil;
    double n, kc, kphi;  // From Wong's table, in kN and m.
  };
  for (const Case& each : {Case{"dry-sand", 1.1, 0.99, 1528.43}, Case{"clayey-soil", 0.5, 13.19, 692.15},
                           Case{"lete-sand", 0.79, 102, 5301}, Case{"snow", 1.6, 4.37, 196.72}}) {
    INFO(std::string(each.soil));
    const RigOutput output =
        run_rig(rig("plate --width 0.4 --length 0.2 --depth 0.05 --soil", {each.soil}), "plate");
    const std::vector<double>& sinkage = output.columns.at("sinkage_m");
    const std::vector<double>& force = output.columns.at("force_n");
    const auto bekker = [&](double z) {
      return 0.08 * 1000 * (each.kc / 0.2 + each.kphi) * std::pow(z, each.n);
    };
    CHECK(number_after(output.text, "force") == within_percent(bekker(0.05), 2));
    const auto deepest = static_cast<std::size_t>(std::ranges::max_element(sinkage) - sinkage.begin());
    REQUIRE(deepest + 1 < sinkage.size());
    for (std::size_t i = 0; i < sinkage.size(); ++i) {
      if (i > deepest && sinkage[i] < 0.045) CHECK(force[i] == 0);
      if (i > deepest || sinkage[i] < 0.005) continue;
      CHECK(force[i] == within_percent(bekker(sinkage[i]), 2));
      CHECK(output.columns.at("bekker_n")[i] == within_percent(bekker(sinkage[i]), 0.01));
    }
    CHECK(sinkage.back() == 0);
  }
}

TEST_CASE("a rolling wheel sinks and drags as Bekker's theory says") {
  const Columns columns =
      run_rig(rig("wheel --soil dry-sand --radius 0.5 --width 0.3 --load 5000 --slip 0.5,-1,-0.079"), "wheel")
          .columns;
  REQUIRE(columns.at("slip") == std::vector<double>{-1, -0.079, 0.5});
  const std::vector<double>& torque = columns.at("torque_nm");
  // A towed wheel takes no torque, and skids by its sinkage over its diameter.
  CHECK(columns.at("sinkage_m")[1] == within_percent(0.07883, 5));
  CHECK(columns.at("pull_n")[1] == within_percent(-1056, 5));
  CHECK(torque[1] == near(0, 15));
  // Sliding, the rim bears about the load times tan 28 degrees.
  CHECK(torque[0] == within_percent(-5000 * 0.532 * 0.5, 15));
  CHECK(torque[2] == within_percent(5000 * 0.532 * 0.5, 15));
}

TEST_CASE("a tyre sinks less than a rigid wheel") {
  const auto sinkage = [](const char* tyre) {
    return run_rig(rig("wheel --soil dry-sand --slip 0 --tyre", {tyre}), "wheel")
        .columns.at("sinkage_m")
        .at(0);
  };
  CHECK(sinkage("200000") < 0.9 * sinkage("0"));
}

TEST_CASE("the errors on the Carnegie Mellon wheel are within those in docs/figures.md") {
  struct Case {
    const char* file;
    const char* grousers;
    bool skid;
    double sinkage, pull;  // mm and N
  };
  for (const Case& each :
       {Case{"cmu-smooth.csv", "0", false, 1.6, 0.9}, Case{"cmu-smooth.csv", "0", true, 2.2, 1.0},
        Case{"cmu-grousers.csv", "0.005", false, 2.3, 3.2},
        Case{"cmu-grousers.csv", "0.005", true, 1.6, 1.0}}) {
    INFO(std::string(each.file), each.skid);
    const RigOutput output = run_rig(rig("wheel --radius 0.058 --width 0.05 --soil cmu-sand",
                                         {"--soils", rig_sample("soils.toml"), "--grousers", each.grousers,
                                          "--measured", rig_sample(each.file)}),
                                     "wheel");
    const auto rms = [&](const std::string& name) {
      const std::size_t first = each.skid ? 0 : 4;
      const std::size_t end = each.skid ? 4 : 9;
      double sum = 0;
      for (std::size_t i = first; i < end; ++i)
        sum += std::pow(output.columns.at(name).at(i) - output.columns.at("measured_" + name).at(i), 2);
      return std::sqrt(sum / static_cast<double>(end - first));
    };
    CHECK(rms("sinkage_m") * 1000 <= each.sinkage);
    CHECK(rms("pull_n") <= each.pull);
    const std::string stated = output.text.substr(output.text.find(each.skid ? "in skid" : "driving"));
    CHECK(number_after(stated, "sinkage") == near(rms("sinkage_m") * 1000, 0.01));
    CHECK(number_after(stated, "pull") == near(rms("pull_n"), 0.01));
  }
}

TEST_CASE("a blade's first draught is that of the earthmoving equation") {
  struct Case {
    const char* options;
    double draught;
  };
  for (const Case& each :
       {Case{"--soil rankine-loam --friction 0 --rake 90 --depth 0.15 --width 2", 2847},
        Case{"--soil sandy-loam --friction 20 --rake 90 --depth 0.15 --width 2", 5380},
        Case{"--soil sandy-loam --friction 20 --rake 60 --depth 0.2 --width 3", 5467},
        Case{"--soil sandy-loam --friction 20 --rake 60 --depth 0.2 --width 3 --surcharge 5000", 14408}}) {
    INFO(std::string(each.options));
    const RigOutput output = run_rig(
        rig(std::string("blade --distance 0.1 ") + each.options, {"--soils", rig_sample("soils.toml")}),
        "blade");
    CHECK(number_after(output.text, "first draught") == within_percent(each.draught, 10));
  }
}

TEST_CASE("a blade's pile holds the soil that it has cut, and adds to the draught") {
  const RigOutput output = run_rig(rig("blade --width 3 --depth 0.1 --distance 1"), "blade");
  CHECK(output.columns.at("distance_m").back() == 1);
  CHECK(output.columns.at("pile_kg").back() == within_percent(1600 * 3 * 0.1, 20));
  CHECK(output.columns.at("draught_n").back() > 1.2 * number_after(output.text, "first draught"));
}

TEST_CASE("the rig warns where the model does not apply") {
  const TemporaryFolder folder;
  const auto warnings = [&](const char* options) {
    return must_run(rig(options, {"--out", folder / "out"})).err;
  };
  CHECK(warnings("plate --soil rock").find("rock is hard") != std::string::npos);
  CHECK(warnings("wheel --soil snow --slip 0 --load 50000").find("in to its axle") != std::string::npos);
  CHECK(warnings("wheel --soil snow --slip 0 --load 500").find("warning") == std::string::npos);
}

TEST_CASE("a plot is labelled, and escapes a soil's name") {
  const TemporaryFolder folder;
  const std::string soils = folder.write("s.toml", "[[soil]]\nname = \"<b>R&D\\u0001 \\u00e9\"\n");
  const std::string svg = run_rig(rig("wheel --slip -1,0.2 --soils", {soils}), "wheel").svg;
  for (const char* words : {"&#60;b&#62;R&#38;D &#233;<", ">Slip<", ">Sinkage (mm)<", ">Drawbar pull (kN)<"})
    CHECK_MESSAGE(svg.find(words) != std::string::npos, std::string(words));
  CHECK(svg.find("<b>") == std::string::npos);
}

}  // namespace
}  // namespace dtc::test
