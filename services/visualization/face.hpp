#pragma once

#include <algorithm>

#include <dtc/mesher.hpp>

namespace dtc {

/// The same face in the one form by which it is compared.
inline Face lowest_first(Face face) {
  std::ranges::rotate(face, std::ranges::min_element(face));
  return face;
}

}  // namespace dtc
