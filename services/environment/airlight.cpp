#include "services/base/vector_math.hpp"
#include "services/environment/air.hpp"
#include "services/environment/daylight.hpp"
#include "services/environment/medium.hpp"

namespace dtc::environment {
namespace {

// Unverified: the lumens in a watt of visible daylight, and what each band scatters beside that watt.
constexpr double visible_efficacy = 240;
constexpr Bands scattered_shares{1, 0.55, 0.005, 0};

/// W/(m2 sr) of a black body, below a wavelength in micrometres. The series is good to 0.01 % up to 12.
double radiance_below(double wavelength, double kelvin) {
  constexpr double second_constant = 14'387.77;  // hc/k, in micrometre kelvins.
  constexpr double scale = 2.779428e-9;          // 2 k^4 / (h^3 c^2)
  const double x = second_constant / (wavelength * kelvin);
  const double ratio = std::exp(-x);
  double power = 1;
  double sum = 0;
  for (const double part : {1.0, 1 / 2.0, 1 / 3.0}) {
    power *= ratio;
    sum += power * part * (x * x * x + part * (3 * x * x + part * (6 * x + part * 6)));
  }
  return scale * square(square(kelvin)) * sum;
}

}  // namespace

double heat_of(Band band, double kelvin) {
  if (band == Band::mid_ir) return radiance_below(5, kelvin) - radiance_below(3, kelvin);
  return band == Band::far_ir ? radiance_below(12, kelvin) - radiance_below(8, kelvin) : 0;
}

double airlight(const Sky& sky, const Weather& weather, Band band, const Vec3& direction) {
  const double sun_span = length(plan(sky.sun.direction));
  const double sunward =
      sun_span > 0 ? std::max(dot(plan(direction), plan(sky.sun.direction)) / sun_span, 0.0) : 0;
  const double luminance = luminance_of(sky.horizon) + luminance_of(sky.glow) * square(square(sunward));
  return luminance / visible_efficacy * scattered_shares[static_cast<std::size_t>(band)] +
         heat_of(band, weather.temperature + zero_celsius);
}

}  // namespace dtc::environment
