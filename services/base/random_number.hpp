#pragma once

#include <cstdint>
#include <random>

namespace dtc {

/// For a writer, a sender or a run to be known by. It is never zero.
inline std::uint64_t random_number() {
  std::random_device random;
  return std::uint64_t{random()} << 32U | random() | 1U;
}

}  // namespace dtc
