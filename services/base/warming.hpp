#pragma once

// Thousands of wheels and tiles do not fit in the processor's cache, and a miss costs as much as a thousand
// instructions. Asking for memory a little before it is needed lets many misses overlap.

#include <cstddef>

namespace dtc {

/// Standard C++ has no way to say this, so with other compilers it does nothing.
inline void warm_line([[maybe_unused]] const char* byte) {
#if defined(__GNUC__)
  __builtin_prefetch(byte);
  __asm__ volatile("");  // Or GCC takes a function that only prefetches for one without effect, and drops it.
#endif
}

/// Starts to bring these objects into the cache. They need not be initialised, and there must be one.
template <class T>
void warm(const T* first, std::size_t count = 1) {
  constexpr std::size_t line = 64;
  const auto* bytes = reinterpret_cast<const char*>(first);
  const std::size_t last = count * sizeof(T) - 1;
  for (std::size_t at = 0; at < last; at += line) warm_line(bytes + at);
  warm_line(bytes + last);
}

/// Calls `work(i)` for each i below the count. Before that, with other work in between, it calls
/// `warm_up(i, stage)` for each stage in turn, so that one stage can follow the pointers that the last
/// fetched.
void for_each_warmed(std::size_t count, int stages, auto&& warm_up, auto&& work) {
  const auto lead = static_cast<std::size_t>(stages);
  for (std::size_t turn = 0; turn < count + lead; ++turn) {
    for (int stage = 0; stage < stages; ++stage) {
      if (const std::size_t i = turn - stage; i < count) warm_up(i, stage);
    }
    if (turn >= lead) work(turn - lead);
  }
}

/// So few modifiers or tiles are in the cache anyway.
inline constexpr std::size_t always_warm = 64;

}  // namespace dtc
