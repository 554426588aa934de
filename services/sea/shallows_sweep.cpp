// Zhao's fast sweeping, with upwind differences, for a vector of trains at once. There is no fused
// multiply-add here, since a last bit of a lag would grow on the way.

#include "services/sea/shallows.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "services/sea/shallows_sweep.cpp"
#include <hwy/foreach_target.h>

#include "services/sea/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace dtc::sea::HWY_NAMESPACE {
namespace {

/// One sounding and its four neighbours. Trains are counted across blocks.
class Cross {
 public:
  Cross(Shallows& shallows, std::size_t index)
      : east_(static_cast<std::ptrdiff_t>(shallows.fields.per_sounding)),
        north_(east_ * static_cast<std::ptrdiff_t>(shallows.fields.grid.columns)),
        here_(shallows.fields.blocks.data() + index * shallows.fields.per_sounding),
        trains_(shallows.trains.data()) {
    const auto rung = static_cast<std::ptrdiff_t>(shallows.bed[index].rung);
    rung_ = shallows.ladder.data() + rung * east_;
    above_rung_ = shallows.bed[index].rung - static_cast<float>(rung);
  }

  std::size_t trains() const { return static_cast<std::size_t>(east_) * block_size; }
  HWY_INLINE float* lag(std::size_t train, int x = 0, int y = 0) const {
    return &(here_ + x * east_ + y * north_)[train / block_size].lag[train % block_size];
  }
  HWY_INLINE float* flux(std::size_t train, int x = 0, int y = 0) const {
    return &(here_ + x * east_ + y * north_)[train / block_size].gain[train % block_size];
  }
  HWY_INLINE Floats open(std::array<float, block_size> OpenBlock::* field, std::size_t train) const {
    return hn::Load(tag, &(trains_[train / block_size].*field)[train % block_size]);
  }
  HWY_INLINE Floats local(std::array<float, block_size> DepthBlock::* field, std::size_t train) const {
    const Floats low = hn::Load(tag, &(rung_[train / block_size].*field)[train % block_size]);
    const Floats high = hn::Load(tag, &((rung_ + east_)[train / block_size].*field)[train % block_size]);
    return hn::Add(low, hn::Mul(hn::Sub(high, low), all(above_rung_)));
  }
  /// The turns by which the phase at a neighbour is more than here.
  HWY_INLINE Floats ahead(std::size_t train, int x, int y) const {
    const Floats step = open(x != 0 ? &OpenBlock::turns_x : &OpenBlock::turns_y, train);
    const Floats more = hn::Sub(hn::Load(tag, lag(train, x, y)), hn::Load(tag, lag(train)));
    return x + y > 0 ? hn::Add(more, step) : hn::Sub(more, step);
  }

 private:
  std::ptrdiff_t east_;
  std::ptrdiff_t north_;
  ShoalBlock* here_;
  const OpenBlock* trains_;
  const DepthBlock* rung_;
  float above_rung_;
};

HWY_INLINE Floats positive(Floats values) {
  return hn::Max(values, all(0));
}

HWY_INLINE void arrive(const Cross& at) {
  for (std::size_t i = 0; i < at.trains(); i += hn::Lanes(tag)) {
    const Floats step_x = at.open(&OpenBlock::turns_x, i);
    const Floats step_y = at.open(&OpenBlock::turns_y, i);
    const Floats by_x = hn::Min(hn::Sub(hn::Load(tag, at.lag(i, -1, 0)), step_x),
                                hn::Add(hn::Load(tag, at.lag(i, 1, 0)), step_x));
    const Floats by_y = hn::Min(hn::Sub(hn::Load(tag, at.lag(i, 0, -1)), step_y),
                                hn::Add(hn::Load(tag, at.lag(i, 0, 1)), step_y));
    const Floats turns = at.local(&DepthBlock::turns, i);
    const Floats apart = hn::Min(hn::Abs(hn::Sub(by_x, by_y)), turns);
    const Floats root = hn::Sqrt(hn::Sub(hn::Mul(hn::Add(turns, turns), turns), hn::Mul(apart, apart)));
    const Floats lag = hn::Add(hn::Min(by_x, by_y), hn::Mul(hn::Add(apart, root), all(0.5F)));
    hn::Store(hn::Min(lag, hn::Load(tag, at.lag(i))), tag, at.lag(i));
  }
}

/// Gives the turns on the way out along both axes together, and returns them along the ray.
HWY_INLINE Floats leaving(const Cross& at, std::size_t i, Floats& along_axes) {
  const Floats x = hn::Add(positive(at.ahead(i, -1, 0)), positive(at.ahead(i, 1, 0)));
  const Floats y = hn::Add(positive(at.ahead(i, 0, -1)), positive(at.ahead(i, 0, 1)));
  along_axes = hn::Add(x, y);
  return hn::Max(hn::Sqrt(hn::Add(hn::Mul(x, x), hn::Mul(y, y))),
                 hn::Mul(at.local(&DepthBlock::turns, i), all(0.5F)));
}

/// Sets the flux before any breaks here. Gives its variance, and what that would be without the surf so far.
HWY_INLINE void take_in(const Cross& at, const std::array<float, 4>& excesses, float& variance,
                        float& unbroken) {
  constexpr float most_flux = 4;  // At a focus.
  // Where two fronts meet, their rays would run on as one, so rays may close in by only so much in a step.
  constexpr float most_closing = 0.07F;
  Floats variances = all(0);
  Floats unbrokens = all(0);
  for (std::size_t i = 0; i < at.trains(); i += hn::Lanes(tag)) {
    const Floats west = positive(hn::Neg(at.ahead(i, -1, 0)));
    const Floats east = positive(hn::Neg(at.ahead(i, 1, 0)));
    const Floats south = positive(hn::Neg(at.ahead(i, 0, -1)));
    const Floats north = positive(hn::Neg(at.ahead(i, 0, 1)));
    Floats out;
    const Floats turns = leaving(at, i, out);
    const Floats in = hn::Add(hn::Add(west, east), hn::Add(south, north));
    const Floats growth = hn::Div(turns, at.local(&DepthBlock::turns, i));
    out = hn::Max(
        out, hn::Mul(hn::Mul(hn::Max(in, at.local(&DepthBlock::turns, i)), growth), all(1 - most_closing)));
    const Floats energy_of_flux = hn::Mul(turns, at.local(&DepthBlock::shoaling, i));
    const Floats spread = hn::Div(all(1), out);
    const Floats open_flux = hn::Div(all(1), energy_of_flux);

    const Floats from_west = hn::Mul(west, hn::Load(tag, at.flux(i, -1, 0)));
    const Floats from_east = hn::Mul(east, hn::Load(tag, at.flux(i, 1, 0)));
    const Floats from_south = hn::Mul(south, hn::Load(tag, at.flux(i, 0, -1)));
    const Floats from_north = hn::Mul(north, hn::Load(tag, at.flux(i, 0, 1)));
    Floats flux = hn::Mul(hn::Add(hn::Add(from_west, from_east), hn::Add(from_south, from_north)), spread);
    flux = hn::Add(flux, hn::Mul(positive(hn::Sub(open_flux, flux)), at.open(&OpenBlock::regrowth, i)));
    // The floor keeps a shadow clear of subnormal numbers, which are slow.
    flux = hn::Min(hn::Max(flux, all(1e-12F)), all(most_flux));
    hn::Store(flux, tag, at.flux(i));

    const Floats lost =
        hn::Add(hn::Add(hn::Mul(from_west, all(excesses[0])), hn::Mul(from_east, all(excesses[1]))),
                hn::Add(hn::Mul(from_south, all(excesses[2])), hn::Mul(from_north, all(excesses[3]))));
    const Floats weight = hn::Mul(energy_of_flux, at.open(&OpenBlock::variance, i));
    variances = hn::Add(variances, hn::Mul(flux, weight));
    unbrokens = hn::Add(unbrokens, hn::Mul(hn::Add(flux, hn::Mul(lost, spread)), weight));
  }
  variance = total(variances);
  unbroken = total(unbrokens);
}

HWY_INLINE void carry(Shallows& shallows, std::size_t index) {
  Shoal::Fields& fields = shallows.fields;
  const float most = shallows.bed[index].most_variance;
  if (most == 0) return;
  // The energy that the surf has taken at a neighbour, over what is left.
  const auto excess = [&](std::size_t i) { return 1 / std::max(fields.kept[i] * fields.kept[i], 1e-4F) - 1; };
  const Cross at(shallows, index);
  const std::size_t columns = fields.grid.columns;
  float variance = 0;
  float unbroken = 0;
  take_in(at, {excess(index - 1), excess(index + 1), excess(index - columns), excess(index + columns)},
          variance, unbroken);
  // Past a bar, the surf dies away as the waves fall below their limit.
  const float surf = std::clamp(4 * variance / most - 2, 0.0F, 1.0F);
  const float before = 1 - surf * (1 - (variance + 1e-20F) / (unbroken + 1e-20F));
  variance += before * shallows.short_variance;
  const float share = variance > most ? most / variance : 1;
  fields.kept[index] = std::sqrt(before * share);
  fields.heights[index] = std::sqrt(variance * share);
  if (share == 1) return;
  for (std::size_t i = 0; i < at.trains(); i += hn::Lanes(tag))
    hn::Store(hn::Mul(hn::Load(tag, at.flux(i)), all(share)), tag, at.flux(i));
}

HWY_INLINE void settle(const Cross& at) {
  for (std::size_t i = 0; i < at.trains(); i += hn::Lanes(tag)) {
    Floats out;
    const Floats energy_of_flux = hn::Mul(leaving(at, i, out), at.local(&DepthBlock::shoaling, i));
    hn::Store(hn::Sqrt(hn::Mul(hn::Load(tag, at.flux(i)), energy_of_flux)), tag, at.flux(i));
  }
}

[[maybe_unused]] void sweep_in_lanes(Shallows& shallows, Sweep what, SoundingRun run) {
  const std::size_t steps = what == Sweep::gain ? run.count : 2 * run.count - 1;
  for (std::size_t step = 0; step < steps; ++step) {
    const std::size_t index = run.first + std::min(step, 2 * run.count - 2 - step) * run.stride;
    switch (what) {
      case Sweep::phase:
        arrive(Cross(shallows, index));
        break;
      case Sweep::energy:
        carry(shallows, index);
        break;
      case Sweep::gain:
        settle(Cross(shallows, index));
        break;
    }
  }
}

}  // namespace
}  // namespace dtc::sea::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dtc::sea {

void sweep(Shallows& shallows, Sweep what, SoundingRun run) {
  DTC_SEA_KERNEL(sweep_in_lanes)(shallows, what, run);
}

}  // namespace dtc::sea
#endif
