#include "services/sea/spectrum.hpp"

#include "services/base/gravity.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::sea {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;
constexpr double lowest_frequency = 0.005;
constexpr double highest_frequency = 8;
constexpr std::size_t frequencies = 4096;
/// m/s. No storm is wide or long enough to grow a full sea in more; this one is 19 m high.
constexpr double strongest_growing_wind = 28;

/// Pierson and Moskowitz's shape, with Hasselmann's peak on it unless gamma is 1.
struct Shape {
  double alpha = 0;
  double peak = 1;  // Hz
  double gamma = 1;

  double operator()(double frequency) const {
    const double ratio = square(square(peak / frequency));
    if (ratio > 100) return 0;
    const double width = (frequency <= peak ? 0.07 : 0.09) * peak;
    return alpha * square(gravity) / (square(square(two_pi * frequency)) * frequency) *
           std::exp(-1.25 * ratio) * std::pow(gamma, std::exp(-square((frequency - peak) / width) / 2));
  }
};

double variance_of(std::span<const SpectralValue> values) {
  double sum = 0;
  for (std::size_t i = 1; i < values.size(); ++i)
    sum += (values[i].frequency - values[i - 1].frequency) * (values[i].density + values[i - 1].density) / 2;
  return sum;
}

/// Each frequency of the table over the one before.
double table_step() {
  return std::pow(highest_frequency / lowest_frequency, 1.0 / (frequencies - 1));
}

std::vector<SpectralValue> tabulate(const auto& density) {
  std::vector<SpectralValue> values(frequencies);
  const double step = table_step();
  double frequency = lowest_frequency;
  for (SpectralValue& value : values) {
    value = {frequency, density(frequency)};
    frequency *= step;
  }
  return values;
}

/// Between two frequencies, so that a line that is narrower than the table's step keeps its energy.
double mean_density(std::span<const SpectralValue> values, double low, double high) {
  double sum = 0;
  auto after = std::ranges::upper_bound(values.subspan(1), low, {}, &SpectralValue::frequency);
  for (; after != values.end() && (after - 1)->frequency < high; ++after) {
    const SpectralValue& before = *(after - 1);
    const double from = std::max(before.frequency, low);
    const double to = std::min(after->frequency, high);
    const double middle = ((from + to) / 2 - before.frequency) / (after->frequency - before.frequency);
    sum += (to - from) * std::lerp(before.density, after->density, middle);
  }
  return sum / (high - low);
}

Status check_height(std::span<const SpectralValue> values) {
  return check_range("the spectrum's significant height", 4 * std::sqrt(variance_of(values)), 0, 100);
}

Status validate_measured(std::span<const SpectralValue> values) {
  if (values.size() > max_spectral_values)
    return fail(ErrorCode::limit_exceeded,
                {"a measured spectrum has at most ", max_spectral_values, " values"});
  for (std::size_t i = 0; i < values.size(); ++i) {
    Status status = first_failure({check_range("frequency", values[i].frequency, 0, highest_frequency),
                                   check_range("density", values[i].density, 0, 1e5)});
    if (status && i > 0 && values[i].frequency <= values[i - 1].frequency)
      status = fail(ErrorCode::invalid_argument, {"its frequency must be above the one before"});
    if (!status)
      return fail(status.error().code,
                  {"value ", i + 1, " of the measured spectrum: ", status.error().message});
  }
  return check_height(values);
}

Status validate_swell(const Swell& swell) {
  return first_failure({check_range("a swell's height", swell.height, 0, 30),
                        check_range("a swell's period", swell.period, 1, 60),
                        check_range("a swell's from", swell.from, -360, 360),
                        check_range("a swell's spread", swell.spread, 0, 80)});
}

}  // namespace

double wavenumber_of(double angular_frequency, double depth) {
  const double deep = square(angular_frequency) / gravity;
  const double x = deep * depth;
  if (x > 20) return deep;
  // Newton's method on y tanh y = x, from Eckart's estimate.
  double y = x / std::sqrt(std::tanh(x));
  for (int i = 0; i < 4; ++i) {
    const double t = std::tanh(y);
    y -= (y * t - x) / (t + y * (1 - t * t));
  }
  return y / depth;
}

Status validate(const Coast& coast) {
  if (coast.spacing == 0) return {};
  const Vec2 size = coast.area.max - coast.area.min;
  Status status =
      first_failure({check_range("the coast's spacing, unless it is zero,", coast.spacing, 0.1, 10'000),
                     check_range("the coast's distance from the origin", length(coast.area.min), 0, 1e8),
                     check_range("the coast's width", size.x, 2 * coast.spacing, 1e7),
                     check_range("the coast's length", size.y, 2 * coast.spacing, 1e7)});
  const double count = (std::ceil(size.x / coast.spacing) + 1) * (std::ceil(size.y / coast.spacing) + 1);
  if (!status || count <= max_soundings) return status;
  return fail(ErrorCode::limit_exceeded, {"the coast would have ", count, " soundings, but may have ",
                                          max_soundings, ": raise its spacing"});
}

Status validate(const SeaState& state) {
  if (state.swells.size() > max_swells)
    return fail(ErrorCode::limit_exceeded, {"a sea has at most ", max_swells, " swells"});
  if (state.spectrum == Spectrum::measured && state.measured.size() < 2)
    return fail(ErrorCode::invalid_argument, {"a measured spectrum needs two values or more"});
  Status status =
      first_failure({check_range("the sea's level", state.level, -1e5, 1e5),
                     check_range("the sea's spectrum", static_cast<double>(state.spectrum), 0,
                                 static_cast<double>(Spectrum::measured)),
                     check_range("the sea's wind", length(state.wind.value_or(Vec2{})), 0, 220),
                     check_range("response_time", state.response_time, 1, 86'400),
                     check_range("fetch", state.fetch, 10, 1e8), validate_measured(state.measured),
                     check_range("measured_from", state.measured_from, -360, 360),
                     check_range("spread", state.spread, 0, 80), check_range("trains", state.trains, 8, 256),
                     check_range("choppiness", state.choppiness, 0, 1), validate(state.coast),
                     check_range("the sea's depth", state.depth.value_or(0), 0, infinity)});
  for (const Swell& swell : state.swells) {
    if (status) status = validate_swell(swell);
  }
  return status;
}

Status validate_densities(std::span<const SpectralValue> values) {
  for (const SpectralValue& value : values) {
    if (Status status = check_range("a density", value.density, 0, 1e9); !status) return status;
  }
  return check_height(values);
}

std::vector<SpectralValue> spectrum_of(const SeaState& state, Vec2 wind) {
  if (state.spectrum == Spectrum::measured) {
    return tabulate([&, half = std::sqrt(table_step())](double frequency) {
      return mean_density(state.measured, frequency / half, frequency * half);
    });
  }
  const double speed = length(wind);
  if (speed < 0.2) return tabulate([](double /*frequency*/) { return 0.0; });
  const Shape grown{0.0081, 0.13 * gravity / std::min(speed, strongest_growing_wind)};
  std::vector<SpectralValue> full = tabulate(grown);
  if (state.spectrum == Spectrum::pierson_moskowitz) return full;

  const double peak = 22 / two_pi * std::cbrt(square(gravity) / (speed * state.fetch));
  std::vector<SpectralValue> young = tabulate(Shape{
      0.076 * std::pow(square(speed) / (state.fetch * gravity), 0.22), std::max(peak, grown.peak), 3.3});
  // However long the fetch, it is no higher than a full sea.
  if (const double excess = variance_of(young) / variance_of(full); excess > 1) {
    for (SpectralValue& value : young) value.density /= excess;
  }
  return young;
}

}  // namespace dtc::sea
