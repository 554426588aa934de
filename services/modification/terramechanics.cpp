#include "services/modification/terramechanics.hpp"

#include "services/base/gravity.hpp"

namespace dtc {

double PressureLaw::work(double sinkage) const {
  const double before = memory > 0 ? std::pow(memory, n + 1) : 0;
  return k * (std::pow(memory + sinkage, n + 1) - before) / (n + 1);
}

double arc_load(const PressureLaw& law, double radius, double sinkage) {
  // Gauss-Legendre in u, with x = chord sin(u): the pressure's slope is infinite at the chord's end.
  struct Node {
    double x;
    double weight;
  };
  constexpr std::array<Node, 3> nodes{{{0.176108, 0.429513}, {0.707107, 0.493654}, {0.984371, 0.076842}}};
  if (sinkage <= 0) return 0;
  const double chord = half_chord(radius, sinkage);
  double sum = 0;
  for (const Node& node : nodes) {
    sum += node.weight * law.pressure(sinkage - radius + std::sqrt(square(radius) - square(node.x * chord)));
  }
  return sum * chord;
}

double shear_capacity(const SoilStrength& soil, double area, double load, double grouser_height,
                      double width) {
  const double ratio = grouser_height / width;
  const double sides = ratio > 0 ? 0.64 * ratio * std::atan(1 / ratio) : 0;
  return area * soil.cohesion * (1 + 2 * ratio) + load * std::tan(radians(soil.friction_angle)) * (1 + sides);
}

double passive_force(const SoilStrength& soil, double density, double depth) {
  const double root = std::tan(radians(45 + soil.friction_angle / 2));
  return depth * root * (density * gravity * depth * root / 2 + 2 * soil.cohesion);
}

Vec2 advance_shear(Vec2 share, Vec2 slid, double renewed, double shear_modulus) {
  const Vec2 strain = slid * (1 / shear_modulus);
  const double size = length(strain);
  // The share decays at the rate that makes its steady value the mean of 1 - exp(-j / K) along the patch.
  double decay = size;
  if (size < 1e-3 * renewed) {
    decay = 2 * renewed;
  } else if (renewed > 0) {
    const double at_rear = size / renewed;
    decay = size / (1 + std::expm1(-at_rear) / at_rear);
  }
  if (decay < 1e-12) return share + strain;
  const double lost = -std::expm1(-decay);
  return share * (1 - lost) + strain * (lost / decay);
}

}  // namespace dtc
