// The libFuzzer target for the readers of PDUs and captures. It needs no corpus: its mutator brings in seeds.

#include "tests/fuzz/dis_target.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  dtc::test::feed_dis({data, size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  static const std::vector<std::string> seeds = dtc::test::dis_seeds();
  if (seed % 32 == 0) return seeds[seed / 32 % seeds.size()].copy(data, max_size);
  return LLVMFuzzerMutate(data, size, max_size);
}
// NOLINTEND(readability-identifier-naming)
