// The libFuzzer target. It needs no corpus: its mutator brings in real messages.

#include <algorithm>
#include <random>

#include "tests/fuzz/message_target.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  dtc::test::feed({data, size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  static const std::vector<std::string> seeds = dtc::test::seed_inputs();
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
    input.append(dtc::test::message_separator).append(seeds[dice() % seeds.size()]);
  } else if (choice < 7) {
    dtc::test::mutate_note(input, dice(), mutate);
  }
  if (input == std::string_view(data, size)) mutate(input);
  return input.copy(data, max_size);
}
// NOLINTEND(readability-identifier-naming)
