#include "services/sea/surface.hpp"

#include "services/sea/ice_map.hpp"
#include "services/sea/moving_waves.hpp"

namespace dtc::sea {
namespace {

/// The share of a normal distribution that is more than so many deviations above its mean.
double share_above(double deviations) {
  return deviations > 5 ? 0 : std::erfc(deviations / std::numbers::sqrt2) / 2;
}

/// Whitens the crests that are squeezed most, so that they cover a given share of the sea.
class Whitecaps {
 public:
  Whitecaps() = default;
  Whitecaps(double cover, double mean_square_squeeze) : blur_(0.05 * mean_square_squeeze + 1e-12) {
    if (cover <= share_above(5 - 1e-3)) return;
    double low = -5;
    double high = 5;
    for (int i = 0; i < 20; ++i) (share_above((low + high) / 2) > cover ? low : high) = (low + high) / 2;
    threshold_ = low * std::sqrt(mean_square_squeeze + blur_);
  }

  /// The chance that the trains which are faded out take the squeezing past the threshold.
  double foam(const Motion& motion) const {
    return share_above((threshold_ + motion.by_x.x + motion.by_y.y) / std::sqrt(motion.lost_squeeze + blur_));
  }

 private:
  double blur_ = 1;
  double threshold_ = infinity;
};

/// The step of the rest that undoes a miss in plan, by Newton's method. Where a crest loops, the Jacobian is
/// stiffened, so that the search leaves the fold for a sheet that faces up.
Vec2 step_for(const Motion& motion, Vec2 miss) {
  double xx = 1 + motion.by_x.x;
  double yy = 1 + motion.by_y.y;
  const double least = (xx + yy - length(Vec2{xx - yy, motion.by_x.y + motion.by_y.x})) / 2;
  const double stiffening = std::max(0.05 - least, 0.0);
  xx += stiffening;
  yy += stiffening;
  return Vec2{yy * miss.x - motion.by_y.x * miss.y, xx * miss.y - motion.by_x.y * miss.x} *
         (1 / (xx * yy - motion.by_x.y * motion.by_y.x));
}

}  // namespace

struct SeaSurface::Parts {
  std::vector<MovingWaves> sets;
  std::shared_ptr<const IceMap> ice;
  std::vector<std::shared_ptr<const Disturbance>> disturbances;
  double level = 0;
  double liquid = 0;      // The share of the sets that is not frozen.
  double fine_slope = 0;  // The mean square, of waves shorter than any train.
  Whitecaps whitecaps;

  Graded openness(Vec2 at) const {
    if (liquid == 0) return {0};
    return ice ? ice->openness(at) : Graded{1};
  }

  Stir stir_at(Vec2 rest, float spacing, const Graded& open) const {
    Stir stir;
    if (open.value == 0) return stir;
    for (const MovingWaves& set : sets) set.add_to(stir, rest, spacing, open);
    return stir;
  }

  WaterSample sample_of(Vec2 rest, const Stir& stir, double open) const {
    if (open == 0) return {.presence = WaterPresence::frozen, .position = with_z(rest, level)};
    const Motion& motion = stir.motion;
    Vec3 normal = cross(motion.by_x + Vec3{1, 0, 0}, motion.by_y + Vec3{0, 1, 0});
    normal.z = std::max(normal.z, 0.01);  // It would point down in a loop.
    return {.position = with_z(rest, level + motion.sag) + motion.shift,
            .normal = normalized(normal),
            .velocity = motion.velocity,
            .foam = std::min(open * whitecaps.foam(motion) + stir.surf, 1.0),
            .breaking = std::min(stir.breaking, 1.0),
            .roughness = motion.lost_slope + square(open) * fine_slope};
  }

  WaterSample above(Vec2 at, float spacing) const {
    constexpr double tolerance = 5e-5;  // m
    constexpr int most_steps = 50;
    Vec2 rest = at;
    Vec2 last_step;
    double reach = infinity;
    for (int steps = 0;; ++steps) {
      const Graded open = openness(rest);
      const Stir stir = stir_at(rest, spacing, open);
      const Vec2 miss = at - rest - plan(stir.motion.shift);
      if (length(miss) < tolerance || steps == most_steps) {
        WaterSample sample = sample_of(rest, stir, open.value);
        sample.position = with_z(at, sample.position.z);
        return sample;
      }
      // Short waves make the Jacobian a poor guide from afar. A step that turns back halves the reach.
      const Vec2 step = step_for(stir.motion, miss);
      if (steps == 0) reach = 1.5 * length(miss);
      if (dot(miss, last_step) < 0)
        reach = std::max(length(last_step), length(miss) / 4) / 2;
      else if (steps > 0)
        reach *= 1.2;
      last_step = step * std::min(reach / length(step), 1.0);
      rest = rest + last_step;
    }
  }

  void disturb(std::span<WaterSample> samples, std::span<const float> spacings,
               std::uint64_t but_vessel) const {
    if (disturbances.empty() || liquid == 0) return;
    std::vector<WaterSample> before;
    if (ice || liquid < 1) before.assign(samples.begin(), samples.end());
    for (const auto& disturbance : disturbances) disturbance->add_to(samples, spacings, but_vessel);
    for (std::size_t i = 0; i < before.size(); ++i) {
      const WaterSample& calm = before[i];
      WaterSample& sample = samples[i];
      const double share = liquid * openness(plan(calm.position)).value;
      if (share == 1) continue;
      sample.position.z = std::lerp(calm.position.z, sample.position.z, share);
      sample.normal = normalized(calm.normal + (sample.normal - calm.normal) * share);
      sample.velocity = calm.velocity + (sample.velocity - calm.velocity) * share;
      sample.foam = std::lerp(calm.foam, sample.foam, share);
    }
  }
};

SeaSurface::SeaSurface(std::vector<WeighedWaves> sets, double clock, std::shared_ptr<const IceMap> ice,
                       std::vector<std::shared_ptr<const Disturbance>> disturbances) {
  auto parts = std::make_unique<Parts>();
  parts->ice = std::move(ice);
  parts->disturbances = std::move(disturbances);
  // Levels count from the first, so that a level that all share is exact.
  const double first_level = sets.front().waves->level;
  std::erase_if(sets, [](const WeighedWaves& set) { return set.weight == 0; });
  double frozen = 0;
  double cover = 0;
  double squeeze = 0;
  parts->level = first_level;
  for (const WeighedWaves& set : sets) {
    const double share = square(set.weight);
    parts->level += share * (set.waves->level - first_level);
    if (set.waves->frozen) {
      frozen += share;
      continue;
    }
    const MovingWaves& waves = parts->sets.emplace_back(set, clock);
    const double wind = length(set.waves->wind);
    // Cox and Munk's slope of a clean sea, and Monahan and O'Muircheartaigh's cover. That is held from 28 m/s
    // on, or level water in a lee would be white.
    parts->fine_slope += std::max(share * (0.003 + 0.00512 * wind) - waves.mean_square_slope(), 0.0);
    cover += share * std::min(3.84e-6 * std::pow(wind, 3.41), 0.33);
    squeeze += waves.mean_square_squeeze();
  }
  parts->liquid = parts->sets.empty() ? 0 : std::max(1 - frozen, 0.0);
  parts->whitecaps = Whitecaps(cover, squeeze);
  parts_ = std::move(parts);
}

SeaSurface::~SeaSurface() = default;

double SeaSurface::level() const {
  return parts_->level;
}

void SeaSurface::displace(std::span<const Vec2> rests, std::span<const float> spacings,
                          std::span<WaterSample> samples) const {
  for (std::size_t i = 0; i < rests.size(); ++i) {
    const Graded open = parts_->openness(rests[i]);
    const Stir stir = parts_->stir_at(rests[i], spacings.empty() ? 0 : spacings[i], open);
    samples[i] = parts_->sample_of(rests[i], stir, open.value);
  }
  parts_->disturb(samples.first(rests.size()), spacings, 0);
}

void SeaSurface::find(std::span<const Vec2> at, std::span<WaterSample> samples, float spacing,
                      std::uint64_t but_vessel) const {
  for (std::size_t i = 0; i < at.size(); ++i) samples[i] = parts_->above(at[i], spacing);
  const bool is_filtered = spacing > 0 && !parts_->disturbances.empty();
  parts_->disturb(samples.first(at.size()), std::vector(is_filtered ? at.size() : 0, spacing), but_vessel);
}

}  // namespace dtc::sea
