#pragma once

#include <cstdint>

namespace dtc {

/// A handle to something that a core owns. Once that is removed, the id is stale for good.
template <class Tag>
struct Id {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;  ///< Zero in an id that was never given out.
  friend bool operator==(const Id&, const Id&) = default;
};

}  // namespace dtc
