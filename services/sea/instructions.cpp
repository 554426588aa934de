#include "services/sea/instructions.hpp"

#include <algorithm>
#include <atomic>

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
#define DTC_SEA_X86
#include <cpuid.h>
#endif

namespace dtc::sea {
namespace {

std::atomic<Instructions> limit = Instructions::avx512;

// Each step asks for all that Highway lets the compiler use in it.
Instructions widest_instructions() {
#ifdef DTC_SEA_X86
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("ssse3")) return Instructions::baseline;
  if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("pclmul") ||
      !__builtin_cpu_supports("aes"))
    return Instructions::ssse3;
  // Not every compiler knows F16C by name.
  unsigned a = 0;
  unsigned b = 0;
  unsigned c = 0;
  unsigned d = 0;
  const bool has_f16c = __get_cpuid(1, &a, &b, &c, &d) != 0 && (c & bit_F16C) != 0;
  if (!has_f16c || !__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
      !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2"))
    return Instructions::sse4;
  if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512vl") ||
      !__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512bw"))
    return Instructions::avx2;
  return Instructions::avx512;
#else
  return Instructions::baseline;
#endif
}

}  // namespace

Instructions chosen_instructions() {
  static const Instructions widest = widest_instructions();
  return std::min(widest, limit.load(std::memory_order_relaxed));
}

void limit_instructions(Instructions widest) {
  limit = widest;
}

}  // namespace dtc::sea
