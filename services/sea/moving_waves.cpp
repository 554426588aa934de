#include "services/sea/moving_waves.hpp"

namespace dtc::sea {
namespace {

constexpr double pi = std::numbers::pi;

/// From 0 on the border of an area to 1 at a margin inside it.
Graded inwardness(const Box2& area, double margin, Vec2 at) {
  const Vec2 low = at - area.min;
  const Vec2 high = area.max - at;
  return eased(low.x < high.x ? Graded{low.x, {1, 0}} : Graded{high.x, {-1, 0}}, 0, margin) *
         eased(low.y < high.y ? Graded{low.y, {0, 1}} : Graded{high.y, {0, -1}}, 0, margin);
}

}  // namespace

void Stir::add(const Motion& more, const Graded& share) {
  // The sag is made up for, and goes as the square of the share.
  const Vec3 by_share = more.shift + Vec3{0, 0, 2 * more.sag * share.value};
  motion.shift = motion.shift + more.shift * share.value;
  motion.by_x = motion.by_x + more.by_x * share.value + by_share * share.gradient.x;
  motion.by_y = motion.by_y + more.by_y * share.value + by_share * share.gradient.y;
  motion.velocity = motion.velocity + more.velocity * share.value;
  motion.sag += more.sag * square(share.value);
  motion.lost_slope += more.lost_slope * square(share.value);
  motion.lost_squeeze += more.lost_squeeze * square(share.value);
}

MovingWaves::MovingWaves(const WeighedWaves& set, double clock)
    : shoal_(set.shoal), fields_(shoal_ ? shoal_->fields() : nullptr), weight_(set.weight) {
  const std::vector<WaveTrain> trains = by_length(set.waves->trains);
  blocks_.resize((trains.size() + block_size - 1) / block_size);
  tails_.resize(blocks_.size() + 1);
  Tail tail;
  for (std::size_t i = trains.size(); i-- > 0;) {
    const WaveTrain& train = trains[i];
    TrainBlock& block = blocks_[i / block_size];
    const std::size_t lane = i % block_size;
    const Vec2 k = train.direction * train.wavenumber;
    const double turns = (train.phase - train.angular_frequency * (clock - set.waves->start)) / (2 * pi);
    block.turns_x[lane] = k.x / (2 * pi);
    block.turns_y[lane] = k.y / (2 * pi);
    block.turns[lane] = turns - std::floor(turns);
    block.k_x[lane] = static_cast<float>(k.x);
    block.k_y[lane] = static_cast<float>(k.y);
    block.amplitude[lane] = static_cast<float>(weight_ * train.amplitude);
    block.sway_per_k[lane] = static_cast<float>(weight_ * train.sway / train.wavenumber);
    block.angular_frequency[lane] = static_cast<float>(train.angular_frequency);
    tail = {train.wavenumber, tail.slope + square(weight_ * train.amplitude * train.wavenumber) / 2,
            tail.squeeze + square(weight_ * train.sway * train.wavenumber) / 2};
    tails_[i / block_size] = tail;
  }
  if (!fields_) return;
  area_ = fields_->grid.area();
  const Vec2 size = area_.max - area_.min;
  margin_ = std::min(10 * fields_->grid.spacing, std::min(size.x, size.y) / 8);
}

Motion MovingWaves::sum(Vec2 rest, float spacing, const ShoalPatch* shoal) const {
  std::size_t count = blocks_.size();
  while (count > 0 && tails_[count - 1].least_wavenumber * spacing >= pi) --count;
  Motion motion = count > 0 ? sum_trains({blocks_.data(), count}, rest, spacing, shoal) : Motion{};
  motion.lost_slope += tails_[count].slope;
  motion.lost_squeeze += tails_[count].squeeze;
  return motion;
}

void MovingWaves::add_to(Stir& stir, Vec2 rest, float spacing, const Graded& share) const {
  if (!overlap(area_, {rest, rest})) {
    stir.add(sum(rest, spacing, nullptr), share);
    return;
  }
  // The phases need not agree on the border, so the two surfaces are blended there.
  const Graded inside = inwardness(area_, margin_, rest);
  if (inside.value < 1)
    stir.add(sum(rest, spacing, nullptr), share * Graded{1 - inside.value, inside.gradient * -1});
  const SplinePatch spline = fields_->grid.patch(rest);
  const double deviation = spline.of(fields_->heights).value;
  if (deviation <= 0) return;
  const ShoalPatch patch{fields_->blocks.data(), fields_->per_sounding, spline, spline.of(fields_->kept)};
  const Motion motion = sum(rest, spacing, &patch);
  stir.add(motion, share * inside);

  const double breaking = std::min(1 - patch.kept.value, 1.0);
  if (breaking <= 0) return;
  const double part = square(weight_) * inside.value * share.value;
  stir.breaking += part * breaking;
  // Breakers are white on their crests, and leave some foam between them. Wavelets make none.
  const double crest = eased({motion.shift.z / (weight_ * deviation)}, -0.2, 1.2).value;
  stir.surf += part * eased({deviation}, 0, 0.05).value * std::min(6 * breaking, 1.0) *
               std::lerp(0.4 * breaking, 1.0, crest);
}

}  // namespace dtc::sea
