#include <dtc/dis/geodesy.hpp>

#include "adapters/dis/dead_reckoning.hpp"
#include "services/base/vector_math.hpp"
#include "tests/adapters/dis/recordings.hpp"

namespace dtc::test {
namespace {

using dis::Reckoning;
using Outcome = dis::Reckoner::Outcome;
constexpr double pi = std::numbers::pi;

void check_near(const Vec3& value, const Vec3& expected, double tolerance) {
  INFO(value.x, ", ", value.y, ", ", value.z);
  CHECK(length(value - expected) <= tolerance);
}

TEST_CASE("dead reckoning predicts each next position of the recorded drive within 0.1 m") {
  const auto file = outside_file("data/dis/vrforces-drive.pcap");
  if (!file) return;
  std::vector<dis::Pdu> states;
  dis::ReadCounts counts;
  for (const dis::Datagram& datagram : all_in(must(dis::Capture::open(*file)))) {
    for (const dis::Pdu& pdu : dis::read_datagram(datagram.bytes, 1, counts)) {
      if (std::holds_alternative<dis::EntityState>(pdu.body)) states.push_back(pdu);
    }
  }
  REQUIRE(states.size() == 716);
  std::vector<double> misses;
  double turned = 0;
  double misturned = 0;
  for (std::size_t i = 1; i < states.size(); ++i) {
    const auto& next = std::get<dis::EntityState>(states[i].body);
    const dis::Stance predicted =
        dis::extrapolate(std::get<dis::EntityState>(states[i - 1].body),
                         dis::seconds_between(states[i - 1].timestamp, states[i].timestamp));
    misses.push_back(length(predicted.location - next.location));
    const Vec3 nose = basis_of(dis::to_quaternion(next.orientation)).x;
    turned += length(
        basis_of(dis::to_quaternion(std::get<dis::EntityState>(states[i - 1].body).orientation)).x - nose);
    misturned += length(basis_of(predicted.orientation).x - nose);
  }
  std::ranges::sort(misses);
  MESSAGE("median ", misses[misses.size() / 2], " m, worst ", misses.back(), " m; ", misturned, " of ",
          turned, " rad missed");
  CHECK(misses.back() < 0.1);
  CHECK(misturned < turned / 2);
}

TEST_CASE("each algorithm uses its own terms") {
  // It faces along y, and turns a quarter in the 2 s: on a circle of 40 / pi m, where its speed is its own.
  dis::EntityState state{.velocity = {10, 0, 0},
                         .location = {100, 0, 0},
                         .orientation = {pi / 2, 0, 0},
                         .acceleration = {0, 0, 3},
                         .angular_velocity = {0, 0, pi / 4}};
  const double r = 40 / pi;
  const Vec3 kept{0, 1, 0};
  const Vec3 turned{-1, 0, 0};
  const std::vector<std::pair<Vec3, Vec3>> expected{
      {{100, 0, 0}, kept},       {{100, 0, 0}, kept},     {{120, 0, 0}, kept},     {{120, 0, 0}, turned},
      {{120, 0, 6}, turned},     {{120, 0, 6}, kept},     {{100 - r, r, 0}, kept}, {{100 - r, r, 0}, turned},
      {{100 - r, r, 6}, turned}, {{100 - r, r, 6}, kept}, {{100, 0, 0}, kept}};
  for (std::size_t algorithm = 0; algorithm < expected.size(); ++algorithm) {
    CAPTURE(algorithm);
    state.reckoning = static_cast<Reckoning>(algorithm);
    const dis::Stance stance = dis::extrapolate(state, 2);
    check_near(stance.location, expected[algorithm].first, 1e-9);
    check_near(basis_of(stance.orientation).x, expected[algorithm].second, 1e-9);
  }
  state.reckoning = Reckoning::rvw;
  state.appearance = 0x00200000;
  check_near(dis::extrapolate(state, 2).location, {100, 0, 0}, 0);
}

TEST_CASE("a body's own velocity and acceleration sum to what small steps give, at any rate of turn") {
  for (const double rate : {0.0, 1e-9, 2e-4, 3e-4, 0.7}) {
    CAPTURE(rate);
    const dis::EntityState state{.velocity = {8, 1, -2},
                                 .orientation = {0.4, -1.2, 2.9},
                                 .reckoning = Reckoning::rvb,
                                 .acceleration = {1, -3, 2},
                                 .angular_velocity = Vec3{0.3, -0.5, 1} * rate};
    const Vec3 nose{std::cos(0.4) * std::cos(-1.2), std::sin(0.4) * std::cos(-1.2), std::sin(1.2)};
    check_near(basis_of(dis::extrapolate(state, 0).orientation).x, nose, 1e-12);
    Vec3 sum;
    for (int i = 0; i < 3000; ++i) {
      const double time = (i + 0.5) / 1000;
      sum = sum + basis_of(dis::extrapolate(state, time).orientation) *
                      (state.velocity + state.acceleration * time) * 1e-3;
    }
    check_near(dis::extrapolate(state, 3).location, sum, 1e-4);
  }
}

dis::EntityState moving(double x, double y = 0, double psi = 0) {
  return {.velocity = {10, 0, 0}, .location = {x, y, 0}, .orientation = {psi}, .reckoning = Reckoning::fpw};
}

TEST_CASE("an entity does not surge when its states come late, out of order or across the hour") {
  dis::Reckoner reckoner(0);
  const auto hear = [&](double sent, double delay) {
    return reckoner.hear(moving(10 * sent), dis::timestamp_of(3598 + sent), 50 + sent + delay);
  };
  CHECK(hear(0, 0) == Outcome::jumped);
  CHECK(hear(1, 0.4) == Outcome::followed);
  CHECK(reckoner.at(51.5).location.x == near(15, 0.02));
  CHECK(hear(2.1, 0.3) == Outcome::followed);
  CHECK(hear(1.9, 0.6) == Outcome::stale);
  CHECK(hear(2.1, 0.5) == Outcome::stale);
  CHECK(reckoner.at(53).location.x == near(30, 0.03));
}

TEST_CASE("an entity is still followed when its sender's clock is set, pauses or was never started") {
  for (const double stamp : {100.0, 100.5, 10.0, 1000.0}) {
    dis::Reckoner reckoner(0);
    reckoner.hear(moving(0), dis::timestamp_of(100), 0);
    CHECK(reckoner.hear(moving(55), dis::timestamp_of(stamp), 5) == Outcome::followed);
    CHECK(reckoner.at(6).location.x == near(65, 1e-9));
  }
}

TEST_CASE("a correction is spread over the smoothing time, and a great one is a jump") {
  dis::Reckoner reckoner(0.5, 20);
  reckoner.hear(moving(0, 0, 3), dis::timestamp_of(0), 0);
  CHECK(reckoner.hear(moving(10, 1, -3), dis::timestamp_of(1), 1) == Outcome::followed);
  check_near(reckoner.at(1).location, {10, 0, 0}, 1e-9);
  check_near(reckoner.at(1.25).location, {12.5, 0.5, 0}, 1e-9);
  check_near(basis_of(reckoner.at(1.25).orientation).x, {-1, 0, 0}, 1e-9);
  check_near(reckoner.at(1.5).location, {15, 1, 0}, 1e-9);
  CHECK(reckoner.hear(moving(20, 30), dis::timestamp_of(2), 2) == Outcome::jumped);
  check_near(reckoner.at(2).location, {20, 30, 0}, 1e-9);
}

/// The closed form for WGS 84.
Vec3 geocentric(double longitude, double latitude, double height) {
  const double e2 = 0.00669437999014;
  const double sine = std::sin(radians(latitude));
  const double n = 6378137 / std::sqrt(1 - e2 * sine * sine);
  const double out = (n + height) * std::cos(radians(latitude));
  return {out * std::cos(radians(longitude)), out * std::sin(radians(longitude)),
          (n * (1 - e2) + height) * sine};
}

TEST_CASE("about a longitude and latitude, places are true metres, at the poles and the date line too") {
  for (const Vec2 origin : {Vec2{-157.86, 21.3}, Vec2{179.9999, -45}, Vec2{0, 0}, Vec2{30, 90}}) {
    INFO(origin.x, ", ", origin.y);
    const auto geodesy = must(dis::Geodesy::create({.lonlat = origin, .zero_height = 5}));
    const Vec3 centre = geocentric(origin.x, origin.y, 0);
    const Vec3 up = geocentric(origin.x, origin.y, 1) - centre;
    const Vec3 east{-std::sin(radians(origin.x)), std::cos(radians(origin.x)), 0};
    const Vec3 place = centre + east * 300 + cross(up, east) * -400 + up * 7;
    // The Earth falls away from its tangent by 20 mm in 500 m.
    const Vec3 local = geodesy.to_local(place).value();
    check_near(local, {300, -400, 2.02}, 2e-3);
    check_near(geodesy.to_geocentric(local).value(), place, 1e-4);
  }
}

TEST_CASE("a projected system and a geoid place the terrain") {
  // Zone 31's meridian is 3 degrees east, at 500 km. EGM96 lies 17.16 m above the ellipsoid at 0, 0.
  const auto utm = must(dis::Geodesy::create({.crs = "EPSG:32631", .origin = {499'000, -50}}));
  check_near(utm.to_local(geocentric(3, 0, 12)).value(), {1000, 50, 12}, 1e-4);
  const auto feet =
      must(dis::Geodesy::create({.crs = "+proj=utm +zone=31 +datum=WGS84 +units=ft", .origin = {1e6, 0}}));
  check_near(feet.to_local(geocentric(3, 0, 12)).value(), {500'000 - 304'800, 0, 12}, 1e-4);
  const auto sea = must(dis::Geodesy::create({.lonlat = Vec2{}, .vertical_datum = "EPSG:5773"}));
  check_near(sea.to_local(geocentric(0, 0, 20)).value(), {0, 0, 20 - 17.16}, 0.01);
  check_near(sea.to_geocentric({}).value(), geocentric(0, 0, 17.16), 0.01);
  CHECK_FALSE(sea.to_local({no_height, 0, 0}));
}

TEST_CASE("a placement that makes no sense is refused") {
  const auto refused = [](const dis::Placement& placement, std::string_view words) {
    check_error(dis::Geodesy::create(placement), ErrorCode::invalid_argument, words);
  };
  refused({}, "either lonlat or crs");
  refused({.lonlat = Vec2{21.3, -157.86}}, "latitude");
  refused({.crs = "EPSG:4326"}, "no projected system");
  refused({.lonlat = Vec2{}, .vertical_datum = "EPSG:32631"}, "no system of heights");
  check_error(
      dis::Geodesy::create(
          {.lonlat = Vec2{}, .vertical_datum = R"(VERT_CS["x",VERT_DATUM["x",2005],UNIT["metre",1]])"}),
      ErrorCode::bad_file, "no grid");
}

}  // namespace
}  // namespace dtc::test
