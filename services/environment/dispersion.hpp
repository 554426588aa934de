#pragma once

// How smoke travels, rises and spreads with age, after Briggs.

#include <array>

#include "services/environment/outdoors.hpp"

namespace dtc::environment {

/// All of the weather that smoke depends on.
struct Airflow {
  Vec2 wind;                           ///< At 10 m.
  Stability stability = Stability::d;  ///< Never automatic.
  double temperature = 15;
  double rain = 0;  ///< mm/h, with the snow.
  double roughness = 0.03;
  friend bool operator==(const Airflow&, const Airflow&) = default;
};

inline constexpr DataMask airflow_data =
    wind_data | mask_of(Datum::stability, Datum::temperature, Datum::rain, Datum::snowfall, Datum::low_cover,
                        Datum::middle_cover, Datum::sky);

/// Pasquill's class, as it was set, or else from the wind, the sunlight and the clouds.
Stability stability_of(const Weather& weather, const Sky& sky);
Airflow airflow_at(const Outdoors& outdoors, const Vec3& at);
/// The wind at a height above the ground, as a share of that at 10 m.
double wind_profile(double height, double roughness);

/// Smoke as it leaves its source.
struct Outset {
  double height = 0;  ///< m above the ground.
  double heat = 0;    ///< J of a burst, or W of a plume.
  bool is_burst = false;
  double settling = 0;
  double lifetime = 300;
};

/// What has become of it at some age.
struct Wisp {
  Vec2 offset;        ///< m from the source.
  double height = 0;  ///< m above the ground.
  double width = 0;   ///< m2 that its variance in plan has grown by,
  double depth = 0;   ///< and in height.
  double left = 1;    ///< The share that is still in the air.
  double ground = 0;  ///< The z of the ground under it.
};

/// From `a` at 0 to `b` at 1.
Wisp blend(const Wisp& a, const Wisp& b, double share);

/// A wisp at each age, in steady weather.
class Course {
 public:
  /// Sets the wind at 10 m, and the ground, for a wisp that has got so far.
  using Guide = std::function<void(Wisp& wisp, Vec2& wind)>;

  /// Without a guide, the wind is even and the ground level.
  Course(const Airflow& air, const Outset& outset, double ground, const Guide& guide = {});

  Wisp at(double age) const;
  /// Goes a share of the way to another course of the same lifetime.
  void blend_with(const Course& other, double share);

 private:
  static constexpr std::size_t steps = 48;  // Even in the root of the age.

  std::array<Wisp, steps + 1> wisps_;
  double scale_;
};

/// A puff of what lies along a line, between wisps whose offsets are from one origin.
Puff puff_between(Vec2 origin, const Wisp& older, const Wisp& younger, double radius, double mass);

/// The share of its mass that a puff is given, so that it does not vanish all at once at the end.
inline double fading(double age, double lifetime) {
  return std::clamp((1 - age / lifetime) / 0.3, 0.0, 1.0);
}

/// So many billows draw a puff, at a level of detail.
inline std::uint32_t billows_for(double detail) {
  return detail < 0.4 ? 1 : detail < 0.8 ? 2 : 3;
}

}  // namespace dtc::environment
