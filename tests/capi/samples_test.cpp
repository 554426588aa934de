#include "tests/capi/samples.hpp"

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {
namespace {

TEST_CASE("the hello host in C prints what the one in C++ does") {
  const std::string output = output_of(Process({program("hello_c")}));
  check_hello(output);
  CHECK(output == output_of(Process({program("hello")})));
}

TEST_CASE("the winter host in C leaves CRREL's rut of an M113, in the snow of its own rules or of a file's") {
  const std::string output = output_of(Process({program("winter_c")}));
  CHECK(number_after(output, "fallen") == 150);
  CHECK(number_after(output, "rut") == within_percent(90, 15));
  const TemporaryFolder folder;
  const std::string rules =
      folder.write("rules.toml", "\xef\xbb\xbf# Thin.\r\ndepth = 0.12\r\nroughness = 0\r\n").string();
  CHECK(number_after(output_of(Process({program("winter_c"), rules})), "rut") == within_percent(72, 15));
}

TEST_CASE("the weather hosts draw their steam again only when the wind changes, under the sun of Bellevue") {
  const std::string output = output_of(Process({program("weather_c")}));
  CHECK(output.starts_with("steam at 0 m east\nsteam at 50 m east\nit passes"));
  // Through the middle of a Gaussian: exp(-1 m2/g * 1,000 g / (2 pi * 10 m * 10 m)).
  CHECK(number_after(output, "passes") == near(20.4, 0.2));
  CHECK(number_after(output, "stands at") == near(51.36, 0.1));
  CHECK(output == output_of(Process({program("weather")})));
}

TEST_CASE("the floating hosts' box settles at Archimedes' draught, and their wind raises a fully grown sea") {
  const std::string output = output_of(Process({program("floating_c")}));
  CHECK(number_after(output, "draws") == within_percent(3280 / (1025.0 * 4 * 2), 1));
  // Pierson and Moskowitz: Hs = 4 sqrt(0.0081 g^2 / 5) / (2 pi 0.13 g / U)^2.
  CHECK(number_after(output, "waves of") == within_percent(2.46, 2));
  CHECK(output.ends_with("in 4096 vertices\n"));
  CHECK(output == output_of(Process({program("floating")})));
}

TEST_CASE("alone, the dynamics model's truck is borne by the sand, drives, and leaves ruts") {
  check_dynamics(output_of(Process({program("pair_dynamics")})));
}

TEST_CASE("alone, the IG draws its crater at each level of detail") {
  check_ig(output_of(Process({program("pair_ig")})));
}

TEST_CASE("peers on their own sockets agree, and have each other's crater") {
  const std::string output = output_of(Process({program("peers")}));
  CHECK(number_after(output, "crater is") == within_percent(crater_depth(1), 5));
  CHECK(output.ends_with("2 of 2 agree\n"));
}

#ifdef DTC_LIBRARY
TEST_CASE("Python makes a crater through the shared library, on heights of its own") {
  const std::string output = output_of(Process({DTC_PYTHON, DTC_SAMPLES "/python/crater.py", DTC_LIBRARY}));
  CHECK(number_after(output, "at 0 m:") == near(100 - crater_depth(5) / 1000, 0.02));
  CHECK(number_after(output, "at 50 m:") == 100.5);
}
#endif

}  // namespace
}  // namespace dtc::test
