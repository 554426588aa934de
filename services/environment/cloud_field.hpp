#pragma once

#include <optional>

#include "services/environment/medium.hpp"

namespace dtc::environment {

enum class CloudLayer : std::uint8_t { low, middle, high };
inline constexpr std::array cloud_layers{CloudLayer::low, CloudLayer::middle, CloudLayer::high};

inline constexpr DataMask cloud_data =
    mask_of(Datum::low_cover, Datum::middle_cover, Datum::high_cover, Datum::low_base, Datum::middle_base,
            Datum::high_base, Datum::low_form);

/// The cloud of one layer above a place.
struct CloudColumn {
  double base = 0;       ///< Its z.
  double thickness = 0;  ///< m
  double depth = 0;      ///< Optical, straight up in visible light.
};

/// Liquid water in three layers. A fractal decides where each has cloud, and how tall that is.
class CloudField final : public Medium {
 public:
  CloudField(std::uint32_t seed, double fidelity);

  double depth(const Atmosphere& air, Band band, const Vec3& from, const Vec3& to) const override;
  double water(const Atmosphere& air, const Vec3& at) const override;
  std::optional<CloudColumn> column(const Atmosphere& air, CloudLayer layer, Vec2 at) const;

 private:
  struct Deck;
  Deck deck_of(const Atmosphere& air, const Weather& weather, CloudLayer layer) const;

  std::array<std::uint64_t, cloud_layers.size()> seeds_{};
  double fidelity_;
};

}  // namespace dtc::environment
