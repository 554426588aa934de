#include <numeric>
#include <sstream>

#include <dtc/buoy.hpp>

#include "services/base/vector_math.hpp"
#include "tests/dtc/seaside.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {
namespace {

constexpr double pi = std::numbers::pi;

struct Measured {
  double height = 0;
  double period = 0;
};

constexpr std::size_t lags = 150;

/// From the covariance at steps of a sixth of the rough period.
Measured estimate(const std::array<double, lags>& covariance, double rough_period) {
  const double step = rough_period / 6;
  Measured found{4 * std::sqrt(covariance[0])};
  double greatest = 0;
  for (double period = rough_period / 2.5; period < rough_period * 2.5; period *= 1.005) {
    double power = covariance[0];
    for (std::size_t lag = 1; lag < lags; ++lag) {
      const auto apart = static_cast<double>(lag);
      power += covariance[lag] * (1 + std::cos(pi * apart / lags)) * std::cos(2 * pi * apart * step / period);
    }
    if (power > greatest) std::tie(greatest, found.period) = std::pair(power, period);
  }
  return found;
}

/// As four buoys would measure it over 400 times a rough period: four deviations, and the peak of Blackman
/// and Tukey's estimate of the spectrum, with lags of up to 25 periods.
Measured measure(Seaside& side, double rough_period) {
  constexpr std::size_t count = 2400;
  const double step = rough_period / 6;
  const std::vector<Vec2> buoys{{0, 0}, {31'000, 700}, {-4000, 52'000}, {-17'000, -23'000}};
  std::vector<double> series;
  for (std::size_t i = 0; i < count; ++i) {
    side.pass(step);
    for (const double z : heights_of(side.sea, buoys)) series.push_back(z);
  }
  std::array<double, lags> covariance{};
  for (std::size_t lag = 0; lag < lags; ++lag) {
    const double* const later = series.data() + lag * buoys.size();
    const std::size_t pairs = (count - lag) * buoys.size();
    covariance[lag] =
        std::inner_product(later, later + pairs, series.data(), 0.0) / static_cast<double>(pairs);
  }
  return estimate(covariance, rough_period);
}

/// Where another frequency is within a tenth of the peak's density, either is the peak.
bool has_rival(std::span<const SpectralValue> values, const SpectralValue& peak) {
  return std::ranges::any_of(values, [&](const SpectralValue& other) {
    return other.density > 0.9 * peak.density && std::abs(other.frequency / peak.frequency - 1) > 0.05;
  });
}

struct Worst {
  void check(const Measured& found, const Measured& expected) {
    CHECK(found.height == within_percent(expected.height, 5));
    CHECK(found.period == within_percent(expected.period, 5));
    height = std::max(height, 100 * std::abs(found.height / expected.height - 1));
    period = std::max(period, 100 * std::abs(found.period / expected.period - 1));
    ++cases;
  }
  int cases = 0;
  double height = 0;
  double period = 0;
};

TEST_CASE("the sampled surface has the height and the peak of its spectrum") {
  const auto path = outside_file("data/ocean/spectra_computed.csv");
  if (!path) return;
  std::istringstream lines(read_file(*path));
  Worst worst;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("PM_paper") && !line.starts_with("JONSWAP")) continue;
    CAPTURE(line);
    std::istringstream cells(line);
    std::array<std::string, 5> row;
    for (std::string& cell : row) std::getline(cells, cell, ',');
    SeaState state = open_sea(std::stod(row[1]));
    state.seed = worst.cases;
    if (!row[2].empty())
      std::tie(state.spectrum, state.fetch) = std::pair(Spectrum::jonswap, 1000 * std::stod(row[2]));
    const Measured expected{std::stod(row[3]), std::stod(row[4])};
    Seaside side;
    must(side.sea.set_state(state));
    CHECK(side.sea.summary().significant_height == within_percent(expected.height, 0.5));
    CHECK(side.sea.summary().peak_period == within_percent(expected.period, 0.5));
    worst.check(measure(side, expected.period), expected);
  }
  CHECK(worst.cases == 17);
  MESSAGE("the height is off by at most ", worst.height, " %, and the period by ", worst.period, " %");
}

TEST_CASE("a buoy's spectra are reproduced") {
  const auto path = outside_file("data/ocean/ndbc_spectra_201801.txt");
  if (!path) return;
  const auto spectra = must(read_buoy_spectra(read_file(*path)));
  Worst worst;
  int ambiguous = 0;
  for (std::size_t i = 0; i < spectra.size(); i += 24) {
    CAPTURE(i);
    const std::vector<SpectralValue>& values = spectra[i].values;
    double variance = 0;
    for (std::size_t k = 1; k < values.size(); ++k)
      variance +=
          (values[k].frequency - values[k - 1].frequency) * (values[k].density + values[k - 1].density) / 2;
    const SpectralValue peak = std::ranges::max(values, {}, &SpectralValue::density);
    Seaside side;
    must(side.sea.set_state({.spectrum = Spectrum::measured, .measured = values, .coast = {.spacing = 0}}));
    Measured found = measure(side, 1 / peak.frequency);
    if (has_rival(values, peak)) {
      ++ambiguous;
      found.period = 1 / peak.frequency;
    }
    worst.check(found, {4 * std::sqrt(variance), 1 / peak.frequency});
  }
  CHECK(worst.cases - ambiguous > 15);
  MESSAGE("of ", worst.cases, " spectra, the height is off by at most ", worst.height, " %; of the ",
          worst.cases - ambiguous, " with one peak, the period by ", worst.period, " %");
}

TEST_CASE("a second peak of a buoy's spectrum seldom outdoes the first in the trains") {
  const auto path = outside_file("data/ocean/ndbc_spectra_201801.txt");
  if (!path) return;
  Seaside side;
  int cases = 0;
  int misses = 0;
  for (const auto& [time, values] : must(read_buoy_spectra(read_file(*path)))) {
    const SpectralValue peak = std::ranges::max(values, {}, &SpectralValue::density);
    if (has_rival(values, peak)) continue;
    must(side.sea.set_state({.spectrum = Spectrum::measured, .measured = values, .coast = {.spacing = 0}}));
    // That of an endless record.
    std::array<double, lags> covariance{};
    for (const WaveTrain& train : side.sea.trains()) {
      const double turn = train.angular_frequency / peak.frequency / 6;
      for (std::size_t lag = 0; lag < lags; ++lag)
        covariance[lag] += square(train.amplitude) / 2 * std::cos(turn * static_cast<double>(lag));
    }
    ++cases;
    misses += std::abs(estimate(covariance, 1 / peak.frequency).period * peak.frequency - 1) > 0.05 ? 1 : 0;
  }
  MESSAGE(misses, " of ", cases, " peaks are off by over 5 %");
  CHECK(100 * misses < cases);
}

TEST_CASE("a swell below a stronger peak keeps its own period") {
  for (const std::uint32_t trains : {16U, 64U, 256U}) {
    Seaside side;
    must(side.sea.set_state({.spectrum = Spectrum::measured,
                             .measured = {{0.05, 0}, {0.06, 4}, {0.07, 0}, {0.28, 0}, {0.3, 5}, {0.32, 0}},
                             .trains = trains,
                             .coast = {.spacing = 0}}));
    double variance = 0;
    for (const WaveTrain& train : side.sea.trains())
      variance += train.angular_frequency < 2 * pi * 0.09 ? square(train.amplitude) / 2 : 0;
    CHECK(variance == within_percent(0.04, 1));
  }
}

TEST_CASE("a spectrum has its height however narrow it is, and one that no sea could have is refused") {
  Seaside side;
  const auto set = [&](const std::vector<SpectralValue>& values) {
    return side.sea.set_state({.spectrum = Spectrum::measured, .measured = values, .coast = {.spacing = 0}});
  };
  for (const double frequency : {0.0051, 0.1, 1.0, 7.9}) {
    for (const double width : {1e-5, 1e-3, 0.05}) {
      must(set({{frequency, 0.25 / width}, {frequency + width, 0.25 / width}}));
      CHECK(side.sea.summary().significant_height == within_percent(2, 0.1));
    }
  }
  must(set({{0, 0}, {8, 0}}));
  CHECK(side.water({}).position.z == 0);
  check_error(set({{0.1, 9e4}, {5, 9e4}}), ErrorCode::invalid_argument, "significant height");
  must(side.sea.set_command(WaveSpectrum([](Vec2, std::span<SpectralValue> values) {
    for (SpectralValue& value : values) value.density = 9e4;
  })));
  check_error(side.sea.set_state(open_sea(10)), ErrorCode::command_failed, "significant height");
}

TEST_CASE("trains go with the wind, and are spread as was asked") {
  for (const double spread : {0.0, 15.0, 30.0, 60.0}) {
    Seaside side;
    must(side.sea.set_state({.wind = Vec2{0, -10}, .spread = spread, .trains = 256}));
    Vec2 sum;
    double energy = 0;
    for (const WaveTrain& train : side.sea.trains()) {
      sum = sum + train.direction * square(train.amplitude);
      energy += square(train.amplitude);
    }
    CHECK(std::remainder(side.sea.summary().from, 360) == near(0, 3));
    // The circular deviation of Kuik and others, which buoys report.
    CHECK(std::sqrt(2 * (1 - length(sum) / energy) + 1e-12) == near(radians(spread), 0.03));
  }
}

TEST_CASE("a swell adds its energy, and has its own period and direction") {
  Seaside side;
  SeaState state = open_sea(5);
  state.swells = {{3, 14, 135}};
  must(side.sea.set_state(state));
  const Measured found = measure(side, 13);
  CHECK(found.height == within_percent(std::hypot(3, 0.615), 5));
  CHECK(found.period == within_percent(14, 5));
  CHECK(side.sea.summary().from == near(135, 5));
  CHECK(side.sea.summary().code == 5);
}

TEST_CASE("the trains, summed by a host, are the surface") {
  Seaside side;
  must(side.sea.set_state(open_sea(12)));
  side.pass(1234.5);
  const Vec2 rest{400, -70};
  Vec3 particle = with_z(rest, 0);
  for (const WaveTrain& train : side.sea.trains()) {
    const double angle = train.wavenumber * dot(train.direction, rest) + train.phase;
    particle = particle +
               with_z(train.direction * (-train.sway * std::sin(angle)), train.amplitude * std::cos(angle));
    particle.z += train.wavenumber * train.amplitude * train.sway / 2;
  }
  CHECK(side.water(plan(particle)).position.z == near(particle.z, 0.001));
}

TEST_CASE("the surface does not repeat in space or in time") {
  Seaside side;
  must(side.sea.set_state(open_sea(10)));
  Dice dice(3);
  std::vector<Vec2> places(200);
  for (Vec2& place : places) place = {dice(0, 2000), dice(0, 2000)};
  const std::vector<double> first = heights_of(side.sea, places);
  const auto likeness = [&](Vec2 shift) {
    std::vector<Vec2> moved = places;
    for (Vec2& place : moved) place = place + shift;
    const std::vector<double> other = heights_of(side.sea, moved);
    return std::inner_product(first.begin(), first.end(), other.begin(), 0.0) /
           std::inner_product(first.begin(), first.end(), first.begin(), 0.0);
  };
  double most = 0;
  for (double far = 300; far < 10'000; far += 16)
    most = std::max({most, likeness({far, 0}), likeness({0, far})});
  for (int second = 0; second < 1500; ++second) {
    side.pass(1);
    if (second > 30) most = std::max(most, likeness({}));
  }
  CHECK(most < 0.8);
}

TEST_CASE("the host's command shapes the spectrum, and its bad answer is named") {
  Seaside side;
  double factor = 4;
  must(side.sea.set_command(WaveSpectrum([&](Vec2 wind, std::span<SpectralValue> values) {
    CHECK(wind == Vec2{10, 0});
    for (SpectralValue& value : values) value.density *= factor;
  })));
  must(side.sea.set_state(open_sea(10)));
  factor = -1;
  check_error(side.sea.set_state(open_sea(10)), ErrorCode::command_failed, "'wave spectrum'");
  CHECK(side.sea.summary().significant_height == within_percent(2 * 2.46, 0.5));
}

}  // namespace
}  // namespace dtc::test
