#pragma once

#include <span>
#include <vector>

#include "tests/support/facets.hpp"

namespace dtc::test {

/// The vertices along each of a parent's sides, in order, both corners included.
using Outline = std::array<std::vector<Vec3>, 3>;

/// Throws a `Fault` unless the pieces tile the parent, in its winding and with its texture coordinates.
/// Vertices count as shared only when their bits are equal.
Outline outline_of(const Triangle& parent, std::span<const Triangle> pieces);

}  // namespace dtc::test
