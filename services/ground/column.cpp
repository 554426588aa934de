#include "services/ground/column.hpp"

#include <algorithm>

namespace dtc {

SoilId Column::stratum_at(double metres) const {
  std::uint32_t i = 0;
  for (; i + 1 < profile_.count && metres >= profile_.strata[i].thickness; ++i)
    metres -= profile_.strata[i].thickness;
  return profile_.strata[i].soil;
}

std::int64_t Column::strata_mass(std::int32_t depth) const {
  double left = depth * height_unit;
  double mass = 0;
  std::uint32_t i = 0;
  for (; i + 1 < profile_.count && left > profile_.strata[i].thickness; ++i) {
    mass += profile_.strata[i].thickness * soils_[profile_.strata[i].soil].density;
    left -= profile_.strata[i].thickness;
  }
  return rounded((mass + left * soils_[profile_.strata[i].soil].density) * (1 / mass_unit));
}

SoilId Column::soil(double depth) const {
  const double loose = loose_height() * height_unit;
  if (depth < loose && loose >= loose_film) return static_cast<SoilId>(post_.material);
  // The compacted zone is taken to be as thick as the height that it lost.
  const double below = std::max(depth - loose, 0.0);
  return stratum_at(cut() * height_unit + below + std::min(below, post_.compaction * height_unit));
}

std::int32_t Column::soft_depth() const {
  const std::int32_t room = max_post_height + post_.height;
  double top = 0;
  for (std::uint32_t i = 0; i < profile_.count && top < max_post_height; ++i) {
    const double bottom =
        i + 1 < profile_.count ? top + profile_.strata[i].thickness / height_unit : infinity;
    if (soils_[profile_.strata[i].soil].hard && bottom > cut()) {
      const std::int32_t to_top = static_cast<std::int32_t>(rounded(top)) - cut();
      return std::clamp(loose_height() + std::max(to_top, 0) - post_.compaction, 0, room);
    }
    top = bottom;
  }
  return room;
}

void Column::press(std::int32_t depth) {
  depth = std::min({depth, max_post_height + post_.height, max_post_height - post_.compaction});
  post_.height -= depth;
  post_.compaction += depth;
}

void Column::set_loose(std::int64_t mass, std::int32_t material) {
  post_.height -= loose_height();
  post_.loose = static_cast<std::int32_t>(mass);
  post_.material = mass == 0 ? 0 : material;
  post_.height += loose_height();
}

Spoil Column::skim(std::int64_t mass) {
  const Spoil spoil{std::min<std::int64_t>(mass, post_.loose), static_cast<SoilId>(post_.material)};
  if (post_.height - loose_height() < -max_post_height) return {};
  set_loose(post_.loose - spoil.mass, post_.material);
  return spoil;
}

Spoil Column::scrape(std::int32_t depth) {
  Spoil spoil;
  const std::int32_t target = std::max(post_.height - depth, -max_post_height);
  if (post_.loose > 0) {
    const bool all = depth >= loose_height();
    spoil = skim(all ? post_.loose : rounded(depth / soils_.loose_height(post_.material)));
    if (post_.loose > 0) return spoil;
  }
  if (post_.height <= target) return spoil;
  const std::int32_t before = cut();
  post_.height = target;
  spoil.add({strata_mass(cut()) - strata_mass(before), stratum_at((before + cut()) * (height_unit / 2))});
  return spoil;
}

Spoil Column::dig(std::int32_t depth) {
  const std::int32_t into_bank = std::max(depth - loose_height(), 0);
  Spoil spoil = scrape(depth);
  const std::int32_t before = cut();
  post_.compaction -= std::min(post_.compaction, into_bank);
  spoil.add({strata_mass(cut()) - strata_mass(before), stratum_at(before * height_unit)});
  return spoil;
}

void Column::heap(Spoil& spoil, std::int64_t mass) {
  mass = std::min({mass, spoil.mass, std::int64_t{max_post_loose} - post_.loose});
  if (mass <= 0) return;
  const std::int32_t material = mass > post_.loose ? spoil.material : post_.material;
  const double top =
      post_.height - loose_height() + static_cast<double>(post_.loose + mass) * soils_.loose_height(material);
  if (top >= max_post_height) return;
  set_loose(post_.loose + spoil.take(mass).mass, material);
}

}  // namespace dtc
