// Has libFuzzer run a target. The mutator brings in its seeds.

#include <algorithm>
#include <random>

#include "tests/fuzz/target.hpp"

namespace {

const dtc::test::FuzzTarget& target() {
  static const dtc::test::FuzzTarget made = dtc::test::fuzz_target();
  return made;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  target().feed({data, size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  const std::vector<std::string>& seeds = target().seeds;
  const auto mutate = [&](std::string& bytes) {
    const std::size_t used = std::min(bytes.size(), max_size);
    bytes.resize(max_size);
    bytes.resize(LLVMFuzzerMutate(bytes.data(), used, max_size));
  };
  std::mt19937 dice(seed);
  std::string input(data, size);
  const auto choice = dice() % 16;
  if (choice == 0) {
    input = seeds[dice() % seeds.size()];
  } else if (choice == 1) {
    input.append(target().separator).append(seeds[dice() % seeds.size()]);
  } else if (choice < 7 && target().mutate_part) {
    target().mutate_part(input, dice(), mutate);
  }
  if (input == std::string_view(data, size)) mutate(input);
  return input.copy(data, max_size);
}
// NOLINTEND(readability-identifier-naming)
