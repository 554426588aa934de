#include "services/sea/train_sum.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "services/sea/train_sum.cpp"
#include <hwy/foreach_target.h>

#include "services/sea/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace dtc::sea::HWY_NAMESPACE {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

HWY_INLINE void reduce_phases(const TrainBlock& block, Vec2 at, float* turns) {
  const hn::CappedTag<double, block_size> wide;
  const hn::Rebind<float, decltype(wide)> narrow;
  for (std::size_t i = 0; i < block_size; i += hn::Lanes(wide)) {
    auto sum =
        hn::MulAdd(hn::Load(wide, &block.turns_x[i]), hn::Set(wide, at.x), hn::Load(wide, &block.turns[i]));
    sum = hn::MulAdd(hn::Load(wide, &block.turns_y[i]), hn::Set(wide, at.y), sum);
    hn::Store(hn::DemoteTo(narrow, hn::Sub(sum, hn::Round(sum))), narrow, turns + i);
  }
}

/// Of up to a quarter turn either way, by Taylor's series, to within 2e-7.
HWY_INLINE Floats sine_of(Floats turns) {
  const Floats angle = hn::Mul(turns, all(2 * pi));
  const Floats squared = hn::Mul(angle, angle);
  Floats sum = hn::MulAdd(squared, all(-1.0F / 39'916'800), all(1.0F / 362'880));
  sum = hn::MulAdd(squared, sum, all(-1.0F / 5040));
  sum = hn::MulAdd(squared, sum, all(1.0F / 120));
  sum = hn::MulAdd(squared, sum, all(-1.0F / 6));
  return hn::MulAdd(hn::Mul(angle, squared), sum, angle);
}

/// `SplinePatch::of`, for one field of a vector of trains.
HWY_INLINE void interpolate(const ShoalPatch& shoal, std::array<float, block_size> ShoalBlock::* field,
                            std::size_t block, std::size_t lane, Floats& value, Floats& by_x, Floats& by_y) {
  const SplineWeights& x = shoal.spline.x;
  const SplineWeights& y = shoal.spline.y;
  const auto at = [&](std::size_t column, std::size_t row) {
    return &(shoal.blocks[(x.index[column] + y.index[row]) * shoal.per_sounding + block].*field)[lane];
  };
  const Floats middle = hn::Load(tag, at(1, 1));
  value = by_x = by_y = all(0);
  for (std::size_t row = 0; row < 3; ++row) {
    Floats sum = all(0);
    Floats slope = all(0);
    for (std::size_t column = 0; column < 3; ++column) {
      const Floats more = hn::Sub(hn::Load(tag, at(column, row)), middle);
      sum = hn::MulAdd(more, all(x.weight[column]), sum);
      slope = hn::MulAdd(more, all(x.slope[column]), slope);
    }
    value = hn::MulAdd(sum, all(y.weight[row]), value);
    by_x = hn::MulAdd(slope, all(y.weight[row]), by_x);
    by_y = hn::MulAdd(sum, all(y.slope[row]), by_y);
  }
  value = hn::Add(value, field == &ShoalBlock::lag ? hn::Sub(middle, hn::Round(middle)) : middle);
}

template <bool IsShoal>
Motion sum_blocks(std::span<const TrainBlock> trains, Vec2 rest, float spacing, const ShoalPatch* shoal) {
  const Floats zero = all(0);
  const Floats one = all(1);
  const Floats fading = all(spacing * spacing / (0.75F * pi * pi));
  // Sizeless vectors cannot be members, so these are loose.
  Floats x = zero, y = zero, z = zero, u = zero, v = zero, w = zero;
  Floats xx = zero, xy = zero, yx = zero, yy = zero, zx = zero, zy = zero;
  Floats sag = zero, lost_slope = zero, lost_squeeze = zero;
  alignas(64) std::array<float, block_size> phases;
  for (std::size_t b = 0; b < trains.size(); ++b) {
    const TrainBlock& block = trains[b];
    reduce_phases(block, rest, phases.data());
    for (std::size_t i = 0; i < block_size; i += hn::Lanes(tag)) {
      Floats turns = hn::Load(tag, &phases[i]);
      Floats kx = hn::Load(tag, &block.k_x[i]);
      Floats ky = hn::Load(tag, &block.k_y[i]);
      const Floats open_k2 = hn::MulAdd(kx, kx, hn::Mul(ky, ky));
      Floats k2 = open_k2;
      Floats gain = one, gain_x = zero, gain_y = zero;
      if (IsShoal && b < shoal->per_sounding) {
        Floats lag, lag_x, lag_y;
        interpolate(*shoal, &ShoalBlock::lag, b, i, lag, lag_x, lag_y);
        interpolate(*shoal, &ShoalBlock::gain, b, i, gain, gain_x, gain_y);
        turns = hn::Add(turns, lag);
        turns = hn::Sub(turns, hn::Round(turns));
        kx = hn::MulAdd(lag_x, all(2 * pi), kx);
        ky = hn::MulAdd(lag_y, all(2 * pi), ky);
        k2 = hn::MulAdd(kx, kx, hn::Mul(ky, ky));
      } else if (IsShoal) {
        gain = all(static_cast<float>(shoal->kept.value));
        gain_x = all(static_cast<float>(shoal->kept.gradient.x));
        gain_y = all(static_cast<float>(shoal->kept.gradient.y));
      }
      const Floats kept =
          hn::Min(hn::Max(hn::NegMulAdd(hn::Max(k2, open_k2), fading, all(4.0F / 3)), zero), one);
      const Floats to_quarter = hn::Sub(all(0.25F), hn::Abs(turns));
      const Floats cosine = hn::Mul(sine_of(to_quarter), kept);
      const Floats sine =
          hn::Mul(sine_of(hn::CopySign(hn::Sub(all(0.25F), hn::Abs(to_quarter)), turns)), kept);

      const Floats open_amplitude = hn::Load(tag, &block.amplitude[i]);
      const Floats open_sway = hn::Load(tag, &block.sway_per_k[i]);
      const Floats amplitude = IsShoal ? hn::Mul(open_amplitude, gain) : open_amplitude;
      const Floats sway = IsShoal ? hn::Mul(open_sway, gain) : open_sway;
      const Floats frequency = hn::Load(tag, &block.angular_frequency[i]);
      const Floats rise = hn::Mul(amplitude, sine);
      const Floats back = hn::Mul(sway, sine);
      const Floats on_x = hn::Mul(hn::Mul(sway, cosine), kx);
      const Floats on_y = hn::Mul(hn::Mul(sway, cosine), ky);
      x = hn::NegMulAdd(back, kx, x);
      y = hn::NegMulAdd(back, ky, y);
      z = hn::MulAdd(amplitude, cosine, z);
      u = hn::MulAdd(on_x, frequency, u);
      v = hn::MulAdd(on_y, frequency, v);
      w = hn::MulAdd(rise, frequency, w);
      xx = hn::NegMulAdd(on_x, kx, xx);
      xy = hn::NegMulAdd(on_x, ky, xy);
      yy = hn::NegMulAdd(on_y, ky, yy);
      zx = hn::NegMulAdd(rise, kx, zx);
      zy = hn::NegMulAdd(rise, ky, zy);
      if constexpr (IsShoal) {
        const Floats back_x = hn::Mul(hn::Mul(open_sway, sine), kx);
        const Floats back_y = hn::Mul(hn::Mul(open_sway, sine), ky);
        xx = hn::NegMulAdd(back_x, gain_x, xx);
        xy = hn::NegMulAdd(back_x, gain_y, xy);
        yx = hn::NegMulAdd(back_y, gain_x, hn::NegMulAdd(on_y, kx, yx));
        yy = hn::NegMulAdd(back_y, gain_y, yy);
        zx = hn::MulAdd(hn::Mul(open_amplitude, cosine), gain_x, zx);
        zy = hn::MulAdd(hn::Mul(open_amplitude, cosine), gain_y, zy);
      }
      const Floats squeeze = hn::Mul(sway, k2);
      const Floats lost = hn::NegMulAdd(kept, kept, one);
      sag = hn::MulAdd(hn::Mul(amplitude, squeeze), hn::Mul(kept, kept), sag);
      lost_slope = hn::MulAdd(hn::Mul(hn::Mul(amplitude, amplitude), k2), lost, lost_slope);
      lost_squeeze = hn::MulAdd(hn::Mul(squeeze, squeeze), lost, lost_squeeze);
    }
  }
  const double shear = total(xy);
  return {{total(x), total(y), total(z)},
          {total(xx), IsShoal ? total(yx) : shear, total(zx)},
          {shear, total(yy), total(zy)},
          {total(u), total(v), total(w)},
          total(sag) / 2,
          total(lost_slope) / 2,
          total(lost_squeeze) / 2};
}

[[maybe_unused]] Motion sum_in_lanes(std::span<const TrainBlock> trains, Vec2 rest, float spacing,
                                     const ShoalPatch* shoal) {
  return shoal ? sum_blocks<true>(trains, rest, spacing, shoal)
               : sum_blocks<false>(trains, rest, spacing, shoal);
}

}  // namespace
}  // namespace dtc::sea::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dtc::sea {

Motion sum_trains(std::span<const TrainBlock> trains, Vec2 rest, float spacing, const ShoalPatch* shoal) {
  return DTC_SEA_KERNEL(sum_in_lanes)(trains, rest, spacing, shoal);
}

std::vector<WaveTrain> by_length(std::vector<WaveTrain> trains) {
  std::ranges::sort(trains, {}, [](const WaveTrain& train) {
    return std::array{train.wavenumber, train.direction.x, train.direction.y, train.phase};
  });
  return trains;
}

}  // namespace dtc::sea
#endif
