#include <numbers>

#include "adapters/scenario/chassis.hpp"
#include "services/base/vector_math.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

using scenario::Chassis;
using scenario::Route;

TEST_CASE("a right angle becomes a quarter circle, to the left or the right") {
  for (const double side : {1.0, -1.0}) {
    const Route route(std::vector<Vec2>{{0, 0}, {30, 0}, {30, 30 * side}}, 10);
    CHECK(route.length() == near(40 + 5 * std::numbers::pi, 0.001));
    CHECK(length(route.at(27) - Vec2{20, 10 * side}) == near(10, 0.001));
    CHECK(route.at(1000) == Vec2{30, 30 * side});
  }
}

TEST_CASE("a corner between short legs is rounded more tightly") {
  const Route route(std::vector<Vec2>{{0, 0}, {4, 0}, {4, 4}}, 10);
  CHECK(route.length() == near(4 + std::numbers::pi, 0.001));
}

TEST_CASE("repeated points and a reversal leave the length as it is") {
  const Route route(std::vector<Vec2>{{0, 0}, {0, 0}, {5, 0}, {10, 0}, {10, 0}, {2, 0}}, 10);
  CHECK(route.length() == near(18, 1e-9));
  CHECK(route.at(12).x == near(8, 1e-9));
}

TEST_CASE("on a circle the rear axle settles at the radius that Pythagoras gives") {
  const std::vector<Vec2> laps{{0, -10},   {10, -10}, {10, 10}, {-10, 10},
                               {-10, -10}, {10, -10}, {10, 10}, {0, 10}};
  Chassis chassis(Route(laps, 10), 6);
  chassis.drive_to(80);
  CHECK(length(chassis.place_of({0, 0})) == near(10, 0.001));
  CHECK(length(chassis.place_of({-6, 0})) == near(8, 0.03));
}

}  // namespace
}  // namespace dtc::test
