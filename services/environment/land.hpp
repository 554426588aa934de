#pragma once

#include <memory>

#include <dtc/environment.hpp>
#include <dtc/snow.hpp>

#include "services/base/noticeboard.hpp"

namespace dtc::environment {

/// The core as the environment uses it, in metres east, north and up. The calls are those of `Core`.
class Land {
 public:
  virtual ~Land() = default;

  /// Fails once the core is gone.
  virtual Result<std::shared_ptr<Noticeboard>> board() const = 0;
  virtual std::span<const Soil> soils() const = 0;
  virtual Status heights(std::span<const Vec2> at, std::span<double> heights) const = 0;
  virtual Status samples(std::span<const Vec2> at, std::span<GroundSample> samples) const = 0;
  virtual Status conditions(std::span<const Vec2> at, std::span<Condition> conditions) const = 0;
  virtual Status snow(std::span<const Vec2> at, std::span<SnowSample> samples) const = 0;
  virtual Winter winter() const = 0;
  virtual std::optional<Tide> tide() const = 0;
  virtual Status set_snow(std::string_view rules) = 0;
  virtual Status weather_snow(std::span<const SnowWeather> spells) = 0;
};

}  // namespace dtc::environment

struct dtc::detail::EnvironmentMaker {
  static Result<Environment> create(std::unique_ptr<environment::Land> land,
                                    const EnvironmentSettings& settings);
};
