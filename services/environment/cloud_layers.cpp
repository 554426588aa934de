#include "services/environment/cloud_layers.hpp"

#include <array>

#include "services/base/vector_math.hpp"

namespace dtc::environment {
namespace {

using Cubic = std::array<double, 4>;

/// The shares of the flux that a layer passes and reflects.
struct Shares {
  double passed = 0;
  double reflected = 0;
};

/// Under direct light they are cubics in the sine of the sun's elevation.
struct Layer {
  Cubic passed;
  Cubic reflected;
  Shares diffuse;
};

// Shapiro's coefficients, as in NASA's Land Information System. That has +0.051 in the low cloud's
// reflectance, with which the layer would give out more than it gets.
constexpr Layer clear_high{{.76977, .49407, -.44647, .11558}, {.12395, -.34765, .39478, -.14627}, {}};
constexpr Layer clear_middle{
    {.69318, .68227, -.64289, .17910}, {.15325, -.39620, .42095, -.14200}, {.905, .040}};
constexpr Layer clear_low{
    {.68679, .71012, -.71463, .22339}, {.15946, -.42185, .48800, -.18493}, {.900, .045}};
constexpr Layer foggy_low{
    {.55336, .61511, -.29816, -.06663}, {.27436, -.43132, .26920, -.00447}, {.788, .116}};
constexpr Layer cirrus{{.43562, .26094, .36428, -.38556}, {.42111, -.04002, -.51833, .40540}, {}};
constexpr Layer altostratus{
    {.23865, .20143, -.01183, -.07892}, {.61394, -.01469, -.17400, .14215}, {.361, .560}};
constexpr Layer stratus{{.15785, .32410, -.14458, .01457}, {.69143, -.14419, -.05100, .06682}, {.311, .609}};
constexpr Layer cumulus{stratus.passed, stratus.reflected, {.400, .520}};

using Weights = std::array<double, 6>;
constexpr Weights high_weights{1.552, -1.957, -1.762, 2.067, .448, .932};
constexpr Weights middle_weights{1.429, -1.207, -2.008, .853, .324, 1.582};
constexpr Weights low_weights{1.512, -1.176, -2.160, 1.420, -.032, 1.422};

constexpr double ground_albedo = 0.2;
constexpr double deep_cloud_rain = 2;  // mm/h, from which low cloud is taken to reach through all layers.

Shares blend(const Shares& a, const Shares& b, double share) {
  return {std::lerp(a.passed, b.passed, share), std::lerp(a.reflected, b.reflected, share)};
}

Shares shares_of(const Layer& layer, double sine, double diffuseness) {
  const auto value = [&](const Cubic& c) { return c[0] + sine * (c[1] + sine * (c[2] + sine * c[3])); };
  return blend({value(layer.passed), value(layer.reflected)}, layer.diffuse, diffuseness);
}

// Shapiro switches at a nearly full cover. Here it is a ramp, so that the light does not jump.
double fullness(double cover) {
  return std::clamp((cover - 0.75) * 4, 0.0, 1.0);
}

double cloud_weight(const Weights& w, double cover, double sine, double diffuseness) {
  const double direct = w[0] + sine * (w[1] + w[3] * cover + w[4] * sine) + cover * (w[2] + w[5] * cover);
  return std::min(cover * std::lerp(direct, 1.0, std::max(diffuseness, fullness(cover))), 1.0);
}

}  // namespace

double flux_through_layers(const Weather& weather, double fog, double sine) {
  const double falling = std::min((weather.rain + weather.snowfall) / deep_cloud_rain, 1.0);
  const double deep = weather.low_cover * (weather.low_form == CloudForm::nimbostratus ? 1 : falling);
  const double high_cover = std::max(weather.high_cover, deep);
  const double middle_cover = std::max(weather.middle_cover, deep);

  // Light is diffuse in so far as it has come through cloud.
  const double high = cloud_weight(high_weights, high_cover, sine, 0);
  const auto [t1, r1] = blend(shares_of(clear_high, sine, 0), shares_of(cirrus, sine, 0), high);
  const double middle = cloud_weight(middle_weights, middle_cover, sine, high);
  const auto [t2, r2] =
      blend(shares_of(clear_middle, sine, high), shares_of(altostratus, sine, high), middle);
  const double diffuseness = 1 - (1 - high) * (1 - middle);
  const Layer& low_cloud = weather.low_form == CloudForm::cumulus ? cumulus : stratus;
  const auto [t3, r3] =
      blend(blend(shares_of(clear_low, sine, diffuseness), shares_of(foggy_low, sine, diffuseness), fog),
            shares_of(low_cloud, sine, diffuseness),
            cloud_weight(low_weights, weather.low_cover, sine, diffuseness));

  // The sum of all reflections between the layers and the ground.
  const double d1 = 1 - r1 * r2;
  const double d2 = 1 - r2 * r3;
  const double d3 = 1 - r3 * ground_albedo;
  const double divisor =
      d3 * (d1 * d2 - r1 * r3 * square(t2)) - ground_albedo * square(t3) * (d1 * r2 + r1 * square(t2));
  return t1 * t2 * t3 / divisor;
}

}  // namespace dtc::environment
