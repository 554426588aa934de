#pragma once

#include "services/ground/post.hpp"
#include "services/ground/soil_table.hpp"

namespace dtc {

/// Soil on the move, in mass units. A mixture counts as its larger part.
struct Spoil {
  std::int64_t mass = 0;
  SoilId material = 0;

  void add(const Spoil& more) {
    if (more.mass > mass) material = more.material;
    mass += more.mass;
  }
  /// Splits off up to `wanted`.
  Spoil take(std::int64_t wanted) {
    const std::int64_t taken = wanted < mass ? wanted : mass;
    mass -= taken;
    return {taken, material};
  }
};

/// Loose soil thinner than this, in m, does not hide what lies below it.
inline constexpr double loose_film = 0.005;

/// The soil under one post: loose soil, on strata that may be cut into and pressed together.
/// Its mass follows from the post's integers alone, so what `dig` returns and `heap` takes adds up exactly.
/// Lengths are in height units unless marked.
class Column {
 public:
  Column(const Post& post, const SoilProfile& profile, const SoilTable& soils)
      : post_(post), profile_(profile), soils_(soils) {}

  const Post& post() const { return post_; }
  std::int32_t loose_height() const {
    return post_.loose == 0
               ? 0
               : static_cast<std::int32_t>(rounded(post_.loose * soils_.loose_height(post_.material)));
  }
  /// How much of the strata has been taken away.
  std::int32_t cut() const { return loose_height() - post_.compaction - post_.height; }
  /// Mass units gained since the ground was undisturbed.
  std::int64_t mass() const { return post_.loose - strata_mass(cut()); }

  /// The soil `depth` metres below the surface.
  SoilId soil(double depth = 0) const;
  /// The top stratum that is left, whatever loose soil lies on it.
  SoilId bank_soil() const { return stratum_at(cut() * height_unit); }
  /// From the surface down to the first hard stratum.
  std::int32_t soft_depth() const;

  /// Lowers the surface by pressing the soil together.
  void press(std::int32_t depth);
  /// Lowers the surface by taking soil away, loose soil first. What lies below stays as firm as it was.
  Spoil scrape(std::int32_t depth);
  /// The same, but compacted soil is taken as it lies, so the fresh surface is softer.
  Spoil dig(std::int32_t depth);
  /// Takes up to `mass` of the loose soil alone.
  Spoil skim(std::int64_t mass);
  /// Moves up to `mass` from the spoil onto the surface.
  void heap(Spoil& spoil, std::int64_t mass);

 private:
  SoilId stratum_at(double metres) const;
  std::int64_t strata_mass(std::int32_t depth) const;
  void set_loose(std::int64_t mass, std::int32_t material);

  Post post_;
  const SoilProfile& profile_;
  const SoilTable& soils_;
};

}  // namespace dtc
