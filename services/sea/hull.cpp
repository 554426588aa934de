#include "services/sea/hull.hpp"

#include "services/base/gravity.hpp"
#include "services/sea/waves.hpp"

namespace dtc::sea {
namespace {

constexpr double gauge_memory = 30;  // s

/// What varies linearly over a triangle.
struct Corner {
  Vec3 arm;
  Vec3 motion;           // Of the hull through the water.
  double immersion = 0;  // m; wet above zero.
  double head = 0;       // m of water.
};

Corner corner_of(const HullInWater& hull, const Vec3& arm, const WaterSample& water) {
  // There is no water in the bed, so the pressure grows no further there.
  const double deepest = water.presence == WaterPresence::open ? water.depth : 0;
  const double immersion = std::min(water.position.z - hull.position.z - arm.z, deepest);
  const double felt = immersion > 0 ? std::exp(-hull.decay * immersion) : 1;
  return {arm, hull.velocity + cross(hull.angular_velocity, arm) - water.velocity * felt, immersion,
          immersion - (water.position.z - hull.level) * (1 - felt)};
}

Corner waterline_between(const Corner& wet, const Corner& dry) {
  const double share = wet.immersion / (wet.immersion - dry.immersion);
  return {wet.arm + (dry.arm - wet.arm) * share, wet.motion + (dry.motion - wet.motion) * share};
}

struct Wrench {
  Vec3 force;
  Vec3 moment;

  /// A force of `full` times a value that is linear over the triangle.
  void add(const std::array<Vec3, 3>& arms, const std::array<double, 3>& values, const Vec3& full) {
    const double sum = values[0] + values[1] + values[2];
    const Vec3 lever =
        arms[0] * (values[0] + sum) + arms[1] * (values[1] + sum) + arms[2] * (values[2] + sum);
    force = force + full * (sum / 3);
    moment = moment + cross(lever, full) * (1.0 / 12);
  }
};

struct WettedSums {
  const HullShape& shape;
  Wrench pressure{};
  Wrench drag{};
  Wrench heaving{};       // The vertical motion over the waterplane.
  Vec3 way{};             // The motion, by area.
  double waterplane = 0;  // What faces down, less what faces up.
  double underside = 0;
  double drag_damping = 0;

  void add(const Corner& a, const Corner& b, const Corner& c) {
    const Vec3 outward = cross(b.arm - a.arm, c.arm - a.arm) * 0.5;
    const double area = length(outward);
    if (area < 1e-14) return;
    const std::array arms{a.arm, b.arm, c.arm};
    pressure.add(arms, {a.head, b.head, c.head}, outward * (-sea_water_density * gravity));
    heaving.add(arms, {a.motion.z, b.motion.z, c.motion.z}, {0, 0, outward.z});
    waterplane -= outward.z;
    underside += std::max(-outward.z, 0.0);

    const Vec3 normal = outward * (1 / area);
    const Vec3 motion = (a.motion + b.motion + c.motion) * (1.0 / 3);
    const double into = dot(motion, normal);
    const Vec3 along = motion - normal * into;
    // It is linear in the angle of attack, as lift is, so that a hull holds its course.
    const double push = into > 0 ? 0.5 * sea_water_density * area * shape.pressure_drag * length(motion) : 0;
    const double rub = 0.5 * sea_water_density * area * shape.friction * length(along);
    const Vec3 force = normal * (-push * into) - along * rub;
    drag.force = drag.force + force;
    drag.moment = drag.moment + cross((a.arm + b.arm + c.arm) * (1.0 / 3), force);
    drag_damping += push * square(normal.z);
    way = way + motion * area;
  }

  void add_wet_part(const std::array<const Corner*, 3>& corners) {
    const auto wet = std::ranges::count_if(corners, [](const Corner* each) { return each->immersion > 0; });
    if (wet == 0) return;
    if (wet == 3) return add(*corners[0], *corners[1], *corners[2]);
    std::size_t odd = 0;
    while ((corners[odd]->immersion > 0) != (wet == 1)) ++odd;
    const Corner& a = *corners[odd];
    const Corner& b = *corners[(odd + 1) % 3];
    const Corner& c = *corners[(odd + 2) % 3];
    if (wet == 1) return add(a, waterline_between(a, b), waterline_between(a, c));
    const Corner first = waterline_between(b, a);
    add(first, b, c);
    add(first, c, waterline_between(c, a));
  }
};

}  // namespace

void DecayGauge::read(std::span<const WaterSample> water, double level, double clock) {
  const double kept = std::exp(-std::abs(clock - clock_) / gauge_memory);
  clock_ = clock;
  heights_ *= kept;
  speeds_ *= kept;
  for (const WaterSample& sample : water) {
    heights_ += square(sample.position.z - level);
    speeds_ += square(sample.velocity.z);
  }
}

double DecayGauge::rate() const {
  return speeds_ / (gravity * heights_ + 1e-9);
}

HullLoad load_on(const HullShape& shape, const HullInWater& hull) {
  HullLoad load;
  std::vector<Corner> corners(hull.arms.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    corners[i] = corner_of(hull, hull.arms[i], hull.water[i]);
    load.draught = std::max(load.draught, corners[i].immersion);
  }
  WettedSums sums{shape};
  for (const auto& [a, b, c] : shape.triangles) sums.add_wet_part({&corners[a], &corners[b], &corners[c]});

  // Critical damping is 2 sqrt(k m), with the displaced mass for the hull's own.
  load.waterplane = sums.waterplane > 1e-9 * sums.underside ? sums.waterplane : 0;
  const double lift = std::max(sums.pressure.force.z, 0.0);
  const double damping = 2 * shape.damping * std::sqrt(sea_water_density * load.waterplane * lift);
  const double by_area = damping > 0 ? damping / sums.underside : 0;
  load.force = sums.pressure.force + sums.drag.force + sums.heaving.force * by_area;
  load.moment = sums.pressure.moment + sums.drag.moment + sums.heaving.moment * by_area;
  load.damping = by_area * load.waterplane + sums.drag_damping;
  if (const double way = length(plan(sums.way)); way > 0)
    load.resistance = std::max(-dot(plan(sums.drag.force), plan(sums.way)) / way, 0.0);
  return load;
}

}  // namespace dtc::sea
