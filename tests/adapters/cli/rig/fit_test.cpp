#include <numbers>
#include <random>
#include <sstream>

#include "tests/adapters/cli/rig/outputs.hpp"

namespace dtc::test {
namespace {

/// Factors that are even from 0.95 to 1.05, and so 2.9 % off in RMS.
class Noise {
 public:
  double operator()() { return 0.95 + 0.1 * static_cast<double>(random_()) / std::mt19937::max(); }

 private:
  std::mt19937 random_{7};
};

/// In kPa, for n 0.8, kc 40 kN/m^(n+1) and kphi 900 kN/m^(n+2).
double pressure(double b, double sinkage) {
  return (40 / b + 900) * std::pow(sinkage, 0.8);
}

std::string plate_tests(const std::vector<double>& widths) {
  Noise noise;
  std::ostringstream csv;
  csv << "width_m,length_m,sinkage_mm,force_kn\n";
  for (const double b : widths) {
    for (int mm = 0; mm <= 80; ++mm)
      csv << b << ",0.5," << mm << ',' << pressure(b, mm / 1000.0) * b * 0.5 * noise() << '\n';
  }
  return csv.str();
}

/// For a cohesion of 4 kPa, a friction angle of 25 degrees and a shear modulus of 12 mm.
std::string shear_tests() {
  Noise noise;
  std::ostringstream csv;
  csv << "Normal stress (kPa),Displacement (mm),Shear stress (kPa)\n";
  for (const double normal : {10, 25, 50}) {
    for (int mm = 0; mm <= 60; ++mm)
      csv << normal << ',' << mm << ',' << (4 + normal * 0.46631) * (1 - std::exp(-mm / 12.0)) * noise()
          << '\n';
  }
  return csv.str();
}

TEST_CASE("a fit recovers a soil from noisy plate and shear tests, as a table that a scenario accepts") {
  const TemporaryFolder folder;
  const std::string name = R"(my "field" \ 1)";
  const RigOutput output =
      run_rig(rig("fit --name", {name, "--plate", folder.write("p.csv", plate_tests({0.05, 0.1, 0.2})),
                                 "--shear", folder.write("s.csv", shear_tests())}),
              "fit-plate");
  const std::string& table = output.text;
  CHECK(number_after(table, "\nn =") == within_percent(0.8, 2));
  CHECK(number_after(table, "\nkc =") == within_percent(40e3, 8));
  CHECK(number_after(table, "\nkphi =") == within_percent(900e3, 8));
  CHECK(number_after(table, "\ncohesion =") == within_percent(4000, 8));
  CHECK(number_after(table, "\nfriction_angle =") == near(25, 0.5));
  CHECK(number_after(table, "\nshear_modulus =") == within_percent(0.012, 4));
  CHECK(number_after(table, "kPa, or") == near(2.9, 0.5));
  CHECK(output.columns.at("fitted_pa").back() == within_percent(1000 * pressure(0.2, 0.08), 2));

  const std::string scenario =
      folder.write("s.toml", "duration = 0\nterrain = {builtin = 'flat', soil = '" + name + "'}\n" + table);
  CHECK(must_run({"probe", scenario, "--at", "0,0"}).out.find(name) != std::string::npos);
  const RigOutput pressed = run_rig(rig("plate --width 0.1 --depth 0.04 --soils", {scenario}), "plate");
  CHECK(number_after(pressed.text, "force") == within_percent(1000 * pressure(0.1, 0.04) * 0.01, 3));
}

TEST_CASE("plates of one width give kphi alone, and say so") {
  const TemporaryFolder folder;
  const std::string table = must_run(rig("fit --plate", {folder.write("p.csv", plate_tests({0.1}))})).out;
  CHECK(number_after(table, "\nkc =") == 0);
  CHECK(number_after(table, "\nkphi =") == within_percent(1300e3, 8));
  CHECK(table.find("one width") != std::string::npos);
}

TEST_CASE("a round plate's b is its radius") {
  std::ostringstream csv;
  csv << "diameter_m,sinkage_m,load_kn\n";
  for (const double r : {0.05, 0.15}) {
    for (const double z : {0.01, 0.02, 0.04})
      csv << 2 * r << ',' << z << ',' << pressure(r, z) * std::numbers::pi * r * r << '\n';
  }
  const TemporaryFolder folder;
  const std::string table = must_run(rig("fit --plate", {folder.write("p.csv", csv.str())})).out;
  CHECK(number_after(table, "\nkc =") == within_percent(40e3, 0.1));
  CHECK(number_after(table, "\nkphi =") == within_percent(900e3, 0.1));
}

TEST_CASE("peak strengths give Coulomb's line, with no negative cohesion") {
  const TemporaryFolder folder;
  const auto fit = [&](const std::string& rows) {
    return must_run(rig("fit --shear", {folder.write("s.csv", "normal_kpa,shear_kpa\n" + rows)})).out;
  };
  const std::string table = fit("10,8\n30,18\n");
  CHECK(number_after(table, "\ncohesion =") == near(3000, 1));
  CHECK(number_after(table, "\nfriction_angle =") == near(26.565, 0.01));
  CHECK(table.find("\nshear_modulus") == std::string::npos);
  // Through the origin, the best slope is (10 * 4 + 30 * 18) / (10^2 + 30^2).
  const std::string held = fit("10,4\n30,18\n");
  CHECK(number_after(held, "\ncohesion =") == 0);
  CHECK(number_after(held, "\nfriction_angle =") == near(30.114, 0.01));
}

TEST_CASE("a fit recovers a soil from noisy wheel tests") {
  const TemporaryFolder folder;
  const std::string soils = folder.write(
      "s.toml",
      "[[soil]]\nname = 'true'\nlike = 'dry-sand'\nkphi = 4e6\nfriction_angle = 35\nshear_modulus = 0.01");
  const Columns runs =
      run_rig(rig("wheel --slip -0.1,0,0.05,0.1,0.2,0.4,0.6 --soils", {soils}), "wheel").columns;
  Noise noise;
  std::ostringstream csv;
  csv << "slip,load_kn,sinkage_m,pull_n\n";
  for (std::size_t i = 0; i < runs.at("slip").size(); ++i)
    csv << runs.at("slip")[i] << ",5," << runs.at("sinkage_m")[i] * noise() << ','
        << runs.at("pull_n")[i] * noise() << '\n';
  const std::string table = must_run(rig("fit --soil dry-sand --radius 0.5 --width 0.3 --wheel",
                                         {folder.write("w.csv", csv.str())}))
                                .out;
  CHECK(number_after(table, "\nkphi =") == within_percent(4e6, 10));
  CHECK(number_after(table, "\nfriction_angle =") == near(35, 2));
  CHECK(number_after(table, "\nshear_modulus =") == within_percent(0.01, 15));
}

TEST_CASE("measurements that cannot decide a soil are refused") {
  const TemporaryFolder folder;
  const auto check = [&](const std::string& options, const char* csv, const char* words) {
    check_failure(rig("fit " + options, {folder.write("m.csv", csv)}), 1, words);
  };
  check("--plate", "sinkage_mm,pressure_kpa\n0,0\n10,5\n20,9\n", "three or more sinkages");
  check("--plate", "sinkage_mm,pressure_kpa\n5,0\n10,0\n20,0\n", "above zero");
  check("--plate", "sinkage_mm,force_n\n5,1\n10,2\n20,3\n", "force_n with width_mm");
  check("--shear", "normal_kpa,shear_kpa\n10,5\n10,6\n", "two or more normal stresses");
  check("--shear", "normal_kpa,shear_kpa,displacement_mm\n10,5,8\n20,9,8\n", "three or more displacements");
  const char* const one_run = "slip,load_n,pull_n\n0.2,5000,300\n";
  check("--radius 0.5 --width 0.3 --wheel", one_run, "needs more measurements");
  check("--radius 0.5 --width 0.3 --vary colour --wheel", one_run, "'colour' is not one of n, kc");
  check("--radius 0.5 --width 0.3 --wheel", "slip,pull_n\n0.2,300\n", "no column 'load'");
}

}  // namespace
}  // namespace dtc::test
