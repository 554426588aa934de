#pragma once

#include <functional>
#include <stdexcept>

#include <dtc/dtc.hpp>

#include "services/ground/ground.hpp"

namespace dtc::test {

/// For set-up that is not under test: throws the error, if there is one.
inline void sure(const Status& status) {
  if (!status) throw std::runtime_error(status.error().message);
}

template <class T>
T sure(Result<T> result) {
  sure(result.status());
  return *std::move(result);
}

using HeightFunction = std::function<double(double x, double y)>;

/// A core on level ground of one soil.
Core core_on(const std::string& soil, double spacing = 0.1, const Physics& physics = {});

/// The ground service alone, level.
std::unique_ptr<Ground> bare_ground(const Grid& grid = {},
                                    const std::vector<NamedStratum>& strata = {{"dry-sand"}});

/// Sets the change of height at each post of a box, in m, without publishing it.
void sculpt(Ground& ground, const PostBox& posts, const HeightFunction& change);

/// Squares of two triangles each, whose texture coordinates are a tenth of x and y.
std::vector<Triangle> lattice(Vec2 origin, double step, int columns, int rows, const HeightFunction& height);

/// The pose of an upright wheel that rolls at `angle` from east; without slip unless that is given.
Pose rolling(const Wheel& wheel, const Vec3& position, double speed, double angle = 0, double slip = 0);

/// Rolls a wheel along a line under a load, and returns its last reaction. The wheel is removed again.
Reaction drive(Core& core, const Wheel& wheel, double load, Vec2 from, Vec2 to, double speed = 2,
               double rate = 60);

/// Updates until no work is pending.
void settle(Core& core);

/// Hands what one core sends to another.
void connect(Core& from, Core& to);

}  // namespace dtc::test
