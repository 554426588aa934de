#pragma once

#include <functional>

#include "services/ground/lattice.hpp"
#include "tests/support/facets.hpp"

namespace dtc::test {

/// Gives a place, with the change of height that is drawn there as its z, for each post of the box in a piece
/// of a parent, and wherever the parent's outline crosses a row or column of posts along that piece.
void for_each_sample(const Grid& grid, const PostBox& posts, const Triangle& parent, Triangle piece,
                     const std::function<void(const Vec3&)>& visit);

}  // namespace dtc::test
