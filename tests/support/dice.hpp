#pragma once

#include <cstdlib>
#include <numeric>
#include <random>
#include <string>
#include <vector>

namespace dtc::test {

/// Random choices that are the same with every standard library.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  double operator()(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_()) / 4294967296.0;
  }
  bool one_in(unsigned n) { return engine_() % n == 0; }
  double one_of(std::initializer_list<double> values) { return values.begin()[engine_() % values.size()]; }

 private:
  std::mt19937 engine_;
};

/// How many seeds a property test tries: $DTC_TEST_SEEDS, if that is set.
inline unsigned seeds(unsigned usual) {
  const char* wanted = std::getenv("DTC_TEST_SEEDS");
  return wanted ? static_cast<unsigned>(std::stoul(wanted)) : usual;
}

/// The seeds from zero up to that number, or $DTC_TEST_SEED alone.
inline std::vector<unsigned> chosen_seeds(unsigned usual) {
  if (const char* only = std::getenv("DTC_TEST_SEED")) return {static_cast<unsigned>(std::stoul(only))};
  std::vector<unsigned> all(seeds(usual));
  std::iota(all.begin(), all.end(), 0U);
  return all;
}

}  // namespace dtc::test
