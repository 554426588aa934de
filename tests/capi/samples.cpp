#include "tests/capi/samples.hpp"

#include "tests/support/checks.hpp"

namespace dtc::test {

std::string program(const std::string& name) {
  return DTC_PROGRAMS "/" + name;
}

std::string output_of(Process&& process) {
  const Ending ending = process.wait();
  INFO(ending.out, ending.err);
  REQUIRE(ending.status == 0);
  return ending.out;
}

std::string text_after(const std::string& output, const std::string& words) {
  const std::size_t found = output.find(words);
  REQUIRE_MESSAGE(found != std::string::npos, "'", words, "' is not in: ", output);
  const std::size_t start = found + words.size();
  return output.substr(start, output.find('\n', start) - start);
}

double number_after(const std::string& output, const std::string& words) {
  return std::stod(text_after(output, words));
}

double crater_depth(double tnt) {
  return 385 * std::cbrt(tnt) / 2;
}

void check_hello(const std::string& output) {
  // Bekker's integral gives 78.8 mm and 1,056 N for its wheel.
  CHECK(number_after(output, "sinkage") == near(78.8, 2));
  CHECK(number_after(output, "resistance") == within_percent(1056, 2.5));
  CHECK(number_after(output, "rut") == near(78.8, 2));
}

void check_dynamics(const std::string& output) {
  INFO(output);
  // The rims turn through 9 m, of which slip in sand loses some.
  CHECK(number_after(output, "distance") > 9 * 0.6);
  CHECK(number_after(output, "distance") < 9);
  CHECK(number_after(output, "load") == within_percent(2000 * 9.80665, 1));
  // Each wheel is the hello host's, under about its load. A tyre sinks less, and slip and a second pass more.
  CHECK(number_after(output, "rut") > 78.8 / 2);
  CHECK(number_after(output, "rut") < 78.8 * 2);
}

void check_ig(const std::string& output) {
  INFO(output);
  const double crater = number_after(output, "crater");
  CHECK(crater == within_percent(crater_depth(5), 5));
  const int max_errors[] = {10, 30, 80};  // mm
  double finer = 20'000;
  for (int level = 0; level < 3; ++level) {
    const std::string line = text_after(output, "level " + std::to_string(level) + ":");
    CHECK(number_after(line, "triangles,") == near(crater, max_errors[level] + 1));
    CHECK(std::stod(line) < finer);
    finer = std::stod(line);
  }
  CHECK(finer <= 200);
}

}  // namespace dtc::test
