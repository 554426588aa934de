// The libFuzzer target for the reader of METAR reports. It needs no corpus: its mutator brings in a seed.

#include "tests/fuzz/metar_target.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  dtc::test::feed_metars({data, size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  return seed % 32 == 0 ? dtc::test::metar_seed.copy(data, max_size) : LLVMFuzzerMutate(data, size, max_size);
}
// NOLINTEND(readability-identifier-naming)
