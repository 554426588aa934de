#include "services/environment/cloud_field.hpp"

#include "services/base/hash.hpp"
#include "services/environment/fractal.hpp"
#include "services/environment/haze.hpp"
#include "services/environment/stretches.hpp"

namespace dtc::environment {
namespace {

struct Knot {
  double height = 0;  // m above the base.
  double water = 0;   // g/m3
};

/// The tallest cloud of a form. Lower ones have its profile of water, pressed together.
struct Form {
  std::array<Knot, 6> knots;
  std::size_t count;
  double extinction;  // Per m, for each g/m3, at 0.55 micrometres.
  double edge;        // The share of its thickness that a cloud has at its rim.

  double thickness() const { return knots[count - 1].height; }

  /// The mean g/m3 between two heights in it, which may be the same.
  double mean_water(double low, double high) const {
    double sum = 0;
    for (std::size_t i = 1; i < count; ++i) {
      const Knot& a = knots[i - 1];
      const Knot& b = knots[i];
      const auto [start, end] = part_between(low, high, a.height, b.height);
      if (end <= start) continue;
      const double middle = low + (high - low) * (start + end) / 2;
      sum += (end - start) * (a.water + (b.water - a.water) * (middle - a.height) / (b.height - a.height));
    }
    return sum;
  }
};

// Profiles and extinctions are LOWTRAN 7's, but for the cirrus. The low forms are in the order of
// `CloudForm`.
constexpr std::array<Form, 4> low_forms{{
    {{{{0, 0.2}, {340, 0.35}, {840, 1}, {1740, 1}, {2040, 0.3}, {2340, 0.15}}}, 6, 0.130, 0.06},
    {{{{0, 0.1}, {340, 0.15}, {840, 0.15}, {1340, 0.1}}}, 4, 0.239, 0.15},
    {{{{0, 0.15}, {330, 0.3}, {670, 0.15}}}, 3, 0.190, 0.4},
    {{{{0, 0.3}, {170, 0.65}, {500, 0.4}}}, 3, 0.133, 0.6},
}};
constexpr Form altostratus{{{{0, 0.3}, {300, 0.4}, {600, 0.3}}}, 3, 0.222, 0.2};
constexpr Form cirrus{{{{0, 0.015}, {500, 0.025}, {1000, 0.015}}}, 3, 0.080, 0.5};

constexpr double pattern_size = 1500;  // m
constexpr double finest_step = 50;     // m in plan, along a path.
constexpr double opaque = 50;          // An optical depth past which a slanted path is not followed.

}  // namespace

/// One layer under one weather.
struct CloudField::Deck {
  const Form& form;
  double cover;
  double base;  // Its z.
  std::uint64_t seed;
  Vec2 drift;

  /// The share of the form's thickness that the cloud has at a place; zero where there is none.
  double stature(Vec2 at) const {
    if (cover <= 0) return 0;
    const double excess = even_fractal(seed, (at - drift) * (1 / pattern_size)) - (1 - cover);
    return excess < 0 ? 0 : form.edge + (1 - form.edge) * excess;
  }

  /// The mean g/m3 above a place, from one z to another.
  double mean_water(Vec2 at, double from, double to) const {
    const double share = stature(at);
    return share > 0 ? form.mean_water((from - base) / share, (to - base) / share) : 0;
  }

  std::pair<double, double> part_within(double from, double to) const {
    return part_between(from, to, base, base + form.thickness() * (form.edge + (1 - form.edge) * cover));
  }

  /// Steps are so many m in plan. Each is exact in height, so a path straight up takes one.
  void add_depth(double& sum, const Vec3& from, const Vec3& to, double longest_step) const {
    const auto [start, end] = part_within(from.z, to.z);
    if (end <= start) return;
    const Vec3 way = (to - from) * (end - start);
    const double span = length(plan(way));
    const int steps = span > longest_step ? static_cast<int>(std::ceil(span / longest_step)) : 1;
    const Vec3 step = way * (1.0 / steps);
    const double step_depth = length(step) * form.extinction;
    Vec3 at = from + (to - from) * start;
    for (int i = 0; i < steps && (sum < opaque || span == 0); ++i, at = at + step) {
      sum += step_depth * mean_water(plan(at + step * 0.5), at.z, at.z + step.z);
    }
  }
};

CloudField::CloudField(std::uint32_t seed, double fidelity) : fidelity_(fidelity) {
  for (std::size_t i = 0; i < seeds_.size(); ++i) seeds_[i] = Hasher().word(seed).word(i).value();
  even_fractal(0, {});  // The first call makes a table, which no query should wait for.
}

CloudField::Deck CloudField::deck_of(const Atmosphere& air, const Weather& weather, CloudLayer layer) const {
  const auto deck = [&](const Form& form, double cover, double base) {
    return Deck{form, cover, air.ground_level + base, seeds_[static_cast<std::size_t>(layer)], air.drift};
  };
  if (layer == CloudLayer::high) return deck(cirrus, weather.high_cover, weather.high_base);
  if (layer == CloudLayer::middle) return deck(altostratus, weather.middle_cover, weather.middle_base);
  return deck(low_forms[static_cast<std::size_t>(weather.low_form)], weather.low_cover, weather.low_base);
}

double CloudField::depth(const Atmosphere& air, Band band, const Vec3& from, const Vec3& to) const {
  const double span = length(plan(to - from));
  double sum = 0;
  for_each_stretch(air.weather, cloud_data, fidelity_, from, to,
                   [&](const Weather& weather, const Vec3& a, const Vec3& b) {
                     for (const CloudLayer layer : cloud_layers) {
                       const Deck deck = deck_of(air, weather, layer);
                       if (deck.cover <= 0) continue;
                       // The whole path sets the step, so that many stretches cost little more than one.
                       const auto [start, end] = deck.part_within(from.z, to.z);
                       if (end > start)
                         deck.add_depth(sum, a, b,
                                        std::max(span * (end - start) / (4 + 28 * fidelity_), finest_step));
                     }
                   });
  return sum > 0 ? sum * droplet_ratio(band) : 0;
}

double CloudField::water(const Atmosphere& air, const Vec3& at) const {
  const Weather& weather = air.weather.at(at);
  double sum = 0;
  for (const CloudLayer layer : cloud_layers) {
    const Deck deck = deck_of(air, weather, layer);
    if (deck.part_within(at.z, at.z).second > 0) sum += deck.mean_water(plan(at), at.z, at.z);
  }
  return sum;
}

std::optional<CloudColumn> CloudField::column(const Atmosphere& air, CloudLayer layer, Vec2 at) const {
  // In a grid with layers, the cell that counts is the one at the cloud's height.
  const double base = deck_of(air, air.weather.at(with_z(at, air.ground_level)), layer).base;
  const Deck deck = deck_of(air, air.weather.at(with_z(at, base)), layer);
  const double thickness = deck.stature(at) * deck.form.thickness();
  if (thickness <= 0) return {};
  return CloudColumn{deck.base, thickness,
                     thickness * deck.form.extinction * deck.form.mean_water(0, deck.form.thickness())};
}

}  // namespace dtc::environment
