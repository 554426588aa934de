#include "services/environment/plume.hpp"

#include "services/base/hash.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/sources.hpp"

namespace dtc::environment {
namespace {

constexpr std::size_t most_eras = 6;

/// A hygroscopic smoke takes up water as RH / (1 - RH) does, which is 9 at 90 %.
double yield_of(const SmokeSource& source, double humidity) {
  const double held = std::min(humidity, 93.0);
  return std::max(
      source.dry_yield + (source.humid_yield - source.dry_yield) * std::sqrt(held / (100 - held) / 9), 0.0);
}

}  // namespace

double flicker(EffectId id, double age) {
  const auto phase = static_cast<double>(mixed(id) % 1024);
  return 1 + 0.06 * std::sin(23 * age + phase) + 0.04 * std::sin(37 * age + 2 * phase);
}

void Plume::set(const Effect& effect) {
  if (effect.source != effect_.source || effect.at != effect_.at || effect.amount != effect_.amount)
    eras_.clear();
  effect_ = effect;
}

void Plume::set_course(const Airflow& air, double ground, double humidity, double now, const Guides& guides) {
  const SmokeSource& smoke = source();
  if (eras_.empty()) yield_ = yield_of(smoke, humidity);
  while (!eras_.empty() && now <= std::max(eras_.back().since, effect_.start)) eras_.pop_back();
  if (eras_.size() == most_eras) join_eras(now);
  Era& era = eras_.emplace_back(eras_.empty() ? -infinity : now, air);
  const auto trace = [&](std::optional<Course>& course, double heat, bool is_burst) {
    const Outset outset{std::max(effect_.at.z - ground, 0.0), heat * effect_.amount, is_burst, smoke.settling,
                        smoke.lifetime};
    course.emplace(air, outset, ground, guides ? guides(air, plan(effect_.at)) : Course::Guide{});
  };
  if (smoke.burst_mass > 0) trace(era.burst, smoke.burst_heat, true);
  if (smoke.burn_mass > 0) trace(era.stream, smoke.burn_heat, false);
}

// Two become their mean, which carries older smoke just as far. They are those that differ least for their
// age, so under a wind that changes in every frame the eras grow longer toward the past, as the puffs do.
void Plume::join_eras(double now) {
  constexpr double least_difference = 0.01;  // m/s, for all else that differs.
  constexpr double least_age = 2;            // s
  const double first = std::max(effect_.start, now - source().lifetime);
  const auto start = [&](std::size_t i) { return i < eras_.size() ? std::max(eras_[i].since, first) : now; };
  const auto harm = [&](std::size_t i) {
    return (length(eras_[i + 1].air.wind - eras_[i].air.wind) + least_difference) *
           (start(i + 2) - start(i)) / (now - start(i + 2) + least_age);
  };
  std::size_t best = 0;
  for (std::size_t i = 1; i + 1 < eras_.size(); ++i) best = harm(i) < harm(best) ? i : best;
  const double span = start(best + 2) - start(best);
  const double share = span > 0 ? (start(best + 2) - start(best + 1)) / span : 1;
  Era& older = eras_[best];
  const Era& younger = eras_[best + 1];
  older.air.wind = older.air.wind + (younger.air.wind - older.air.wind) * share;
  if (older.burst && younger.burst) older.burst->blend_with(*younger.burst, share);
  if (older.stream && younger.stream) older.stream->blend_with(*younger.stream, share);
  eras_.erase(eras_.begin() + static_cast<std::ptrdiff_t>(best + 1));
}

// In each era it changes as that era's smoke does between the same ages.
Wisp Plume::wisp(std::optional<Course> Era::* course, double birth, double now) const {
  std::size_t i = eras_.size() - 1;
  while (eras_[i].since > birth) --i;
  const auto until = [&](std::size_t era) {
    return era + 1 < eras_.size() ? std::min(eras_[era + 1].since, now) : now;
  };
  Wisp sum = (eras_[i].*course)->at(until(i) - birth);
  for (++i; i < eras_.size() && eras_[i].since < now; ++i) {
    const Wisp from = (eras_[i].*course)->at(eras_[i].since - birth);
    const Wisp to = (eras_[i].*course)->at(until(i) - birth);
    sum = {sum.offset + (to.offset - from.offset),
           std::max(sum.height + to.height - from.height, 0.0),
           sum.width + to.width - from.width,
           sum.depth + to.depth - from.depth,
           from.left > 0 ? sum.left * to.left / from.left : 0,
           sum.ground};
  }
  return sum;
}

Phenomenon Plume::at(double now, const Slicing& slicing, std::uint32_t billows) {
  const SmokeSource& smoke = source();
  while (eras_.size() > 1 && eras_[1].since < now - smoke.lifetime) {
    eras_.erase(eras_.begin());
    eras_.front().since = -infinity;
  }
  Phenomenon phenomenon{.id = effect_.id,
                        .kind = smoke.is_dust ? PhenomenonKind::dust : PhenomenonKind::smoke,
                        .extinction = smoke.extinction,
                        .colour = smoke.colour};
  const double radius = smoke.radius * std::cbrt(effect_.amount);
  const auto add = [&](const Wisp& older, const Wisp& younger, double fill, double age,
                       std::int64_t number) -> Puff& {
    Puff& puff = phenomenon.puffs.emplace_back(
        puff_between(plan(effect_.at), older, younger, radius,
                     fill * effect_.amount * yield_ * fading(age, smoke.lifetime)));
    puff.sprites = billows;
    puff.seed = static_cast<std::uint32_t>(mixed(effect_.id + static_cast<std::uint64_t>(number)));
    return puff;
  };

  const double age = now - effect_.start;
  const double first = std::max(age - smoke.lifetime, 0.0);
  slicing.cut(first, smoke.burn_mass > 0 ? std::min(age, burnt_out(effect_) - effect_.start) : 0, age,
              partings_);
  phenomenon.puffs.reserve(partings_.size());
  if (smoke.burst_mass > 0 && age < smoke.lifetime) {
    const Wisp burst = wisp(&Era::burst, effect_.start, now);
    add(burst, burst, smoke.burst_mass, age, -1).sprites = 4 * billows;
  }
  Wisp older = partings_.size() > 1 ? wisp(&Era::stream, effect_.start + first, now) : Wisp{};
  for (std::size_t i = 1; i < partings_.size(); ++i) {
    const double from = partings_[i - 1].birth;
    const double to = partings_[i].birth;
    const Wisp younger = wisp(&Era::stream, effect_.start + to, now);
    add(older, younger, smoke.burn_mass * (to - from) / smoke.burn_time, age - (from + to) / 2,
        partings_[i].number);
    older = younger;
  }
  if (smoke.flame > 0 && now < burnt_out(effect_)) add_flame(now, phenomenon);
  return phenomenon;
}

void Plume::add_flame(double now, Phenomenon& phenomenon) const {
  constexpr Colour orange{1, 0.45F, 0.1F};
  constexpr double luminance = 1e4;  // cd/m2 of a sooty flame.
  const double age = now - effect_.start;
  const double intensity = source().flame * effect_.amount * flicker(effect_.id, age / 2);
  const double radius = std::max(std::sqrt(intensity / (1.5 * std::numbers::pi * luminance)), 0.1);
  const Vec3 centre = effect_.at + Vec3{0, 0, radius};
  phenomenon.light = {.at = centre, .intensity = intensity, .colour = orange};
  phenomenon.sprites.push_back({.centre = centre,
                                .half_size = {radius, radius, 1.5 * radius},
                                .colour = orange,
                                .luminance = luminance,
                                .texture = SpriteTexture::flame,
                                .age = static_cast<float>(age),
                                .seed = static_cast<std::uint32_t>(effect_.id)});
}

}  // namespace dtc::environment
