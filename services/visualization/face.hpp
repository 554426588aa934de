#pragma once

#include <dtc/mesher.hpp>

namespace dtc {

/// The same face in the one form by which it is compared.
inline Face lowest_first(const Face& face) {
  const auto [a, b, c] = face;
  if (a < b && a < c) return face;
  return b < c ? Face{b, c, a} : Face{c, a, b};
}

}  // namespace dtc
