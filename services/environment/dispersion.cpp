#include "services/environment/dispersion.hpp"

#include "services/base/gravity.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/air.hpp"

namespace dtc::environment {
namespace {

constexpr double heat_capacity = 1.2 * 1005;  // J/(m3 K)
constexpr double lowest_transport = 2;        // m: smoke below this moves with the wind there.
constexpr double least_stirring = 0.5;        // m/s: even a calm spreads smoke.

/// Briggs's curves for open country: sigma = factor x (1 + bend x)^-power at a distance x.
struct Spread {
  double across;
  double upward;
  double bend;
  bool is_stable;  // The power is 1, and not a half.
  double lapse;    // K/m of potential temperature. Those of classes A to D are our own.
};

constexpr std::array<Spread, 6> spreads{{{0.22, 0.20, 0, false, 0.001},
                                         {0.16, 0.12, 0, false, 0.001},
                                         {0.11, 0.08, 0.0002, false, 0.002},
                                         {0.08, 0.06, 0.0015, false, 0.003},
                                         {0.06, 0.03, 0.0003, true, 0.020},
                                         {0.04, 0.016, 0.0003, true, 0.035}}};

const Spread& spread_of(Stability stability) {
  return spreads[static_cast<std::size_t>(stability) - static_cast<std::size_t>(Stability::a)];
}

/// How far its heat lifts smoke.
class Rise {
 public:
  Rise(const Airflow& air, const Outset& outset) : is_burst_(outset.is_burst) {
    const double kelvin = air.temperature + zero_celsius;
    const double buoyancy = gravity * outset.heat / (heat_capacity * kelvin);
    const Spread& spread = spread_of(air.stability);
    const double stiffness = gravity / kelvin * spread.lapse;
    if (is_burst_) {
      // A thermal, after Scorer and Morton.
      factor_ = 2.3 * std::pow(buoyancy, 0.25);
      most_ = 2.66 * std::pow(buoyancy / stiffness, 0.25);
      return;
    }
    const double flux = buoyancy / std::numbers::pi;
    const double wind = std::max(length(air.wind), 1.0);
    factor_ = 1.6 * std::cbrt(flux / wind);
    most_ = (flux < 55 ? 21.425 * std::pow(flux, 0.75) : 38.71 * std::pow(flux, 0.6)) / wind;
    if (spread.is_stable) {
      most_ = std::min({most_, 2.6 * std::cbrt(flux / (wind * stiffness)),
                        4 * std::pow(flux, 0.25) * std::pow(stiffness, -0.375)});
    }
  }

  double at(double age) const {
    if (most_ == 0) return 0;
    return std::min(factor_ * (is_burst_ ? std::sqrt(age) : std::cbrt(age * age)), most_);
  }

 private:
  bool is_burst_;
  double factor_ = 0;
  double most_ = 0;
};

/// Per s: by rain, and by falling to the ground.
double loss_rate(const Wisp& wisp, double washout, double settling) {
  if (settling == 0) return washout;
  const double variance = wisp.depth + 1;
  return washout + settling * std::sqrt(2 / (std::numbers::pi * variance)) *
                       std::exp(-square(wisp.height) / (2 * variance));
}

}  // namespace

Stability stability_of(const Weather& weather, const Sky& sky) {
  if (weather.stability != Stability::automatic) return weather.stability;
  using enum Stability;
  // By wind: under 2, 3, 5 and 6 m/s, and more. Pasquill's classes in between are the more stable one.
  constexpr std::array<std::array<Stability, 5>, 5> table{{{a, b, b, c, c},    // Strong sun.
                                                           {b, b, c, d, d},    // Moderate.
                                                           {b, c, c, d, d},    // Slight.
                                                           {f, e, d, d, d},    // A cloudy night.
                                                           {f, f, e, d, d}}};  // A clear one.
  const double cover = 1 - (1 - weather.low_cover) * (1 - weather.middle_cover);
  const bool is_night = sky.sun.elevation < 0;
  if (cover > 0.95 || (!is_night && sky.shortwave < 100)) return d;
  const std::size_t row = is_night              ? (cover >= 0.5 ? 3 : 4)
                          : sky.shortwave > 700 ? 0
                          : sky.shortwave > 350 ? 1
                                                : 2;
  const double wind = std::hypot(weather.wind_east, weather.wind_north);
  return table[row][std::ranges::count_if(std::array{2, 3, 5, 6}, [&](int least) { return wind >= least; })];
}

Airflow airflow_at(const Outdoors& outdoors, const Vec3& at) {
  const Weather& weather = outdoors.weather().at(at);
  return {{weather.wind_east, weather.wind_north},
          stability_of(weather, outdoors.sky()),
          weather.temperature,
          weather.rain + weather.snowfall,
          outdoors.settings().roughness};
}

double wind_profile(double height, double roughness) {
  constexpr double highest = 200;  // m: the top of the layer in which the law holds.
  return std::log1p(std::clamp(height, lowest_transport, highest) / roughness) / std::log1p(10 / roughness);
}

Wisp blend(const Wisp& a, const Wisp& b, double share) {
  const auto mix = [&](double Wisp::* member) { return a.*member + (b.*member - a.*member) * share; };
  return {a.offset + (b.offset - a.offset) * share,
          mix(&Wisp::height),
          mix(&Wisp::width),
          mix(&Wisp::depth),
          mix(&Wisp::left),
          mix(&Wisp::ground)};
}

Course::Course(const Airflow& air, const Outset& outset, double ground, const Guide& guide)
    : scale_(steps * steps / outset.lifetime) {
  const Spread& spread = spread_of(air.stability);
  const Rise rise(air, outset);
  const double washout = 8.4e-5 * std::pow(air.rain, 0.79);
  Wisp wisp{.height = outset.height, .ground = ground};
  Vec2 wind = air.wind;
  double distance = 0;
  for (std::size_t i = 0; i <= steps; ++i) {
    if (guide) guide(wisp, wind);
    wisps_[i] = wisp;
    const double age = static_cast<double>((i + 1) * (i + 1)) / scale_;
    const double step = static_cast<double>(2 * i + 1) / scale_;
    const double lift = rise.at(age);
    wisp.height = std::max(outset.height + lift - outset.settling * age, 0.0);
    const Vec2 velocity = wind * wind_profile((wisp.height + wisps_[i].height) / 2, air.roughness);
    wisp.offset = wisp.offset + velocity * step;
    distance += std::max(length(velocity), least_stirring) * step;
    const double bend = 1 + spread.bend * distance;
    // Rising smoke draws in air: Pasquill's term.
    const double entrained = square(lift / 3.5);
    wisp.width = square(spread.across * distance) / (1 + 0.0001 * distance) + entrained;
    wisp.depth = square(spread.upward * distance) / (spread.is_stable ? bend * bend : bend) + entrained;
    if (const double rate = loss_rate(wisp, washout, outset.settling); rate > 0)
      wisp.left *= std::exp(-rate * step);
  }
}

Wisp Course::at(double age) const {
  const double squared = std::clamp(age * scale_, 0.0, static_cast<double>(steps * steps));
  const std::size_t i = std::min(static_cast<std::size_t>(std::sqrt(squared)), steps - 1);
  return blend(wisps_[i], wisps_[i + 1],
               (squared - static_cast<double>(i * i)) / static_cast<double>(2 * i + 1));
}

void Course::blend_with(const Course& other, double share) {
  for (std::size_t i = 0; i <= steps; ++i) wisps_[i] = blend(wisps_[i], other.wisps_[i], share);
}

Puff puff_between(Vec2 origin, const Wisp& older, const Wisp& younger, double radius, double mass) {
  const Wisp middle = blend(older, younger, 0.5);
  const Vec2 run = older.offset - younger.offset;
  const double climb = older.ground + older.height - younger.ground - younger.height;
  const double reach = length(run);
  const double start = square(radius / 2);
  // With half its length as its sigma, a row of puffs is even to within 1.5 %.
  return {.centre = with_z(origin + middle.offset, middle.ground + middle.height),
          .axis = reach > 1e-6 ? run * (1 / reach) : Vec2{1, 0},
          .sigma = {std::sqrt(start + middle.width + square(reach / 2)), std::sqrt(start + middle.width),
                    std::sqrt(start + middle.depth + square(climb / 2))},
          .mass = mass * middle.left,
          .ground = middle.ground};
}

}  // namespace dtc::environment
