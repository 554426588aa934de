#pragma once

#include <atomic>

#include <dtc/snow.hpp>

#include "services/base/shared.hpp"

namespace dtc {

/// The undisturbed snow of a world, at one time.
struct SnowField {
  SupplySnow supply;  ///< Gives the layers, which start bare. Without it, there is no snow or ice.
  /// mm of snow that have come or gone since the exercise began. It dates what disturbs the snow, and wraps
  /// round without harm.
  std::uint32_t turnover = 0;
  bool always_crawl = false;

  /// Checks what the supply gives. Layers that are pending stay bare.
  Status layers(std::span<const Vec2> at, std::span<SnowLayer> layers) const;
};

/// Holds the present field. Any thread may read it.
class SnowCover {
 public:
  void set(SnowField field) {
    lies_ = static_cast<bool>(field.supply);
    field_.set(std::move(field));
  }
  bool lies() const { return lies_; }
  SnowField field() const { return field_.get(); }

 private:
  Shared<SnowField> field_;
  std::atomic<bool> lies_ = false;
};

}  // namespace dtc
