#pragma once

// Picks among the kernels that Highway has compiled. Its own dispatch needs its library, of which Debian has
// no static form, so that no host could be linked statically.

#include <array>
#include <cstddef>
#include <cstdint>

namespace dtc::sea {

/// `baseline` is what the compiler was told of the processor. The rest are x86's.
enum class Instructions : std::uint8_t { baseline, ssse3, sse4, avx2, avx512 };

/// The widest that this processor has, within the limit. Any thread.
Instructions chosen_instructions();
/// For tests.
void limit_instructions(Instructions widest);

/// Those that were not compiled are null.
template <class Kernel>
Kernel choose_kernel(const std::array<Kernel, 5>& kernels) {
  auto i = static_cast<std::size_t>(chosen_instructions());
  while (i > 0 && kernels[i] == nullptr) --i;
  return kernels[i];
}

}  // namespace dtc::sea

#define DTC_SEA_KERNEL(name)                                                                             \
  ::dtc::sea::choose_kernel<decltype(&HWY_STATIC_DISPATCH(name))>(                                       \
      {&HWY_STATIC_DISPATCH(name), HWY_CHOOSE_SSSE3(name), HWY_CHOOSE_SSE4(name), HWY_CHOOSE_AVX2(name), \
       HWY_CHOOSE_AVX3(name)})
