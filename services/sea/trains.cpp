// Draws wave trains from a spectrum.

#include "services/base/hash.hpp"
#include "services/base/vector_math.hpp"
#include "services/sea/spectrum.hpp"

namespace dtc::sea {
namespace {

constexpr double pi = std::numbers::pi;
constexpr std::size_t trains_of_swell = 8;
constexpr double least_variance = 1e-10;  // m2

/// The same on every machine.
class Lots {
 public:
  explicit Lots(std::uint64_t seed) : hash_(Hasher().word(seed)) {}
  /// From 0 to 1.
  double operator()() { return static_cast<double>(hash_.word(1).value() >> 11U) * 0x1p-53; }

 private:
  Hasher hash_;
};

/// The integral of a table up to a place, and the other way round.
class Integral {
 public:
  explicit Integral(std::span<const SpectralValue> values) : sums_{{values.front().frequency, 0}} {
    for (std::size_t i = 1; i < values.size(); ++i) {
      const double step = values[i].frequency - values[i - 1].frequency;
      sums_.push_back(
          {values[i].frequency, sums_.back().y + step * (values[i].density + values[i - 1].density) / 2});
    }
  }

  double total() const { return sums_.back().y; }
  double up_to(double place) const { return look_up(&Vec2::x, place).y; }
  double place_of(double share) const { return look_up(&Vec2::y, share * total()).x; }

 private:
  Vec2 look_up(double Vec2::* key, double value) const {
    const auto after = std::ranges::upper_bound(sums_, value, {}, key);
    if (after == sums_.begin()) return sums_.front();
    if (after == sums_.end()) return sums_.back();
    const Vec2 before = *(after - 1);
    return before + (*after - before) * ((value - before.*key) / ((*after).*key - before.*key));
  }

  std::vector<Vec2> sums_;
};

/// Longuet-Higgins's cos^2s of half the angle from the mean direction.
Integral spreading(double degrees) {
  const double deviation = radians(std::max(degrees, 1e-3));
  const double reach = std::min(5 * deviation, pi);
  std::vector<SpectralValue> shape;
  for (int i = -100; i <= 100; ++i) {
    const double angle = reach * i / 100;
    shape.push_back({angle, std::pow(std::max(std::cos(angle / 2), 0.0), 2 * (2 / square(deviation) - 1))});
  }
  return Integral(shape);
}

double heading_from(double bearing) {
  return radians(270 - bearing);
}

/// Gives trains their directions and phases.
class Dealer {
 public:
  Dealer(double heading, double spread, Lots& lots)
      : heading_(heading), spreading_(spreading(spread)), lots_(lots), turn_(lots()) {}

  // Steps of the golden ratio spread any run of neighbours evenly over the directions.
  DrawnTrain operator()(double frequency, double variance) {
    turn_ = std::fmod(turn_ + std::numbers::phi, 1.0);
    return {static_cast<float>(frequency), static_cast<float>(heading_ + spreading_.place_of(turn_)),
            static_cast<float>(std::sqrt(2 * variance)), static_cast<float>(2 * pi * lots_())};
  }

 private:
  double heading_;
  Integral spreading_;
  Lots& lots_;
  double turn_;
};

/// The edges of the trains' bands. Half of the bands are nearly even, and reach past the peak, which is in
/// the middle of one. The rest grow by a steady factor, to the end of the tail.
std::vector<double> bands_of(const Integral& energy, double peak, std::size_t count) {
  const double low = std::min(energy.place_of(0.001), 0.99 * peak);
  const double high = std::max(energy.place_of(0.9995), 1.01 * peak);
  const std::size_t even = count / 2;
  // A narrow spectrum has narrower ones, which must still reach down to a swell below its peak.
  const double narrow = std::max((high - low) / 2, (peak - low) / 0.8);
  const double width = std::min(1.35 * peak - low, narrow) / static_cast<double>(even);
  const double creep = 1 + 0.3 / static_cast<double>(even);  // Wholly even bands would repeat in time.
  std::vector<double> edges{peak + width / 2, peak - width / 2};
  for (double step = width / creep; edges.back() - step / 2 > low && edges.size() <= even; step /= creep)
    edges.push_back(edges.back() - step);
  std::ranges::reverse(edges);
  const std::size_t to_peak = edges.size();
  const auto extend = [&](double growth) {
    edges.resize(to_peak);
    for (double step = width; edges.size() <= count;) {
      step *= edges.size() > even ? growth : creep;
      edges.push_back(edges.back() + step);
    }
    return edges.back();
  };
  double slow = 1;
  double fast = 10;
  for (int i = 0; i < 30; ++i) {
    const double middle = (slow + fast) / 2;
    (extend(middle) < high ? slow : fast) = middle;
  }
  extend(slow);
  return edges;
}

/// A wide band over a second peak would make one train that outdoes the first peak. It is halved, and the two
/// weakest neighbours are joined to pay for that.
void split_strong_bands(const Integral& energy, double peak, std::vector<double>& edges) {
  const auto within = [&](std::size_t first, std::size_t count) {
    return energy.up_to(edges[first + count]) - energy.up_to(edges[first]);
  };
  const double narrow = 0.035 * peak;
  const auto at_peak = static_cast<std::size_t>(std::ranges::upper_bound(edges, peak) - edges.begin()) - 1;
  const double most =
      std::max(within(at_peak, 1), 0.8 * (energy.up_to(peak + narrow / 2) - energy.up_to(peak - narrow / 2)));
  for (std::size_t turns = edges.size(); turns > 0; --turns) {
    const auto strength = [&](std::size_t i) { return edges[i + 1] - edges[i] > narrow ? within(i, 1) : 0; };
    std::size_t strong = 0;
    std::size_t weak = 0;
    for (std::size_t i = 1; i + 1 < edges.size(); ++i) {
      if (strength(i) > strength(strong)) strong = i;
      if (within(i - 1, 2) < within(weak, 2)) weak = i - 1;
    }
    if (strength(strong) <= most || within(weak, 2) > 0.7 * most) return;
    edges[weak + 1] = (edges[strong] + edges[strong + 1]) / 2;
    std::ranges::sort(edges);
  }
}

void add_wind_sea(const Integral& energy, double peak, std::size_t count, Dealer deal,
                  std::vector<DrawnTrain>& trains) {
  std::vector<double> edges = bands_of(energy, peak, count);
  split_strong_bands(energy, peak, edges);
  for (std::size_t i = 0; i < count; ++i) {
    const double below = i == 0 ? 0 : energy.up_to(edges[i]);
    const double variance = (i + 1 == count ? energy.total() : energy.up_to(edges[i + 1])) - below;
    const double frequency = (edges[i] + edges[i + 1]) / 2;
    if (variance > least_variance / 1000) trains.push_back(deal(std::max(frequency, 0.004), variance));
  }
}

/// A Gaussian peak, whose deviation is a twentieth of its frequency. Returns its greatest density.
double add_swell(const Swell& swell, Lots& lots, std::vector<DrawnTrain>& trains) {
  constexpr double deviation = 0.05;
  constexpr double step = 0.6;  // Deviations.
  const double variance = square(swell.height / 4);
  if (variance < least_variance) return 0;
  Dealer deal(heading_from(swell.from), swell.spread, lots);
  std::array<Vec2, trains_of_swell> lines;
  double sum = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const double off = (static_cast<double>(i) - 3.1 + 0.2 * lots()) * step;
    lines[i] = {(1 + deviation * off) / swell.period, std::exp(-off * off / 2)};
    sum += lines[i].y;
  }
  for (const auto [frequency, share] : lines) trains.push_back(deal(frequency, variance * share / sum));
  return variance * swell.period / (deviation * std::sqrt(2 * pi));
}

}  // namespace

DrawnWaves draw_trains(const SeaState& state, Vec2 wind, double depth,
                       std::span<const SpectralValue> spectrum, std::uint64_t number) {
  DrawnWaves waves;
  if (state.frozen) return waves;
  Lots lots(Hasher().word(state.seed).word(number).value());
  double greatest = 0;
  if (const Integral energy(spectrum); energy.total() > least_variance) {
    const SpectralValue peak = std::ranges::max(spectrum, {}, &SpectralValue::density);
    const bool is_measured = state.spectrum == Spectrum::measured || wind == Vec2{};
    const double heading = is_measured ? heading_from(state.measured_from) : std::atan2(wind.y, wind.x);
    add_wind_sea(energy, peak.frequency, state.trains, Dealer(heading, state.spread, lots), waves.trains);
    greatest = peak.density;
    waves.peak_period = 1 / peak.frequency;
  }
  for (const Swell& swell : state.swells) {
    const double density = add_swell(swell, lots, waves.trains);
    if (density > greatest) waves.peak_period = swell.period;
    greatest = std::max(greatest, density);
  }
  double variance = 0;
  for (const DrawnTrain& train : waves.trains) variance += square(train.amplitude) / 2;
  const double share = std::min(highest_by_depth * depth / (4 * std::sqrt(variance)), 1.0);
  for (DrawnTrain& train : waves.trains) train.amplitude *= static_cast<float>(share);
  return waves;
}

std::vector<WaveTrain> trains_of(std::span<const DrawnTrain> drawn, double depth, double choppiness) {
  // The deviation of the surface's squeezing. A crest loops where that reaches 1, which is 5 of these.
  constexpr double most_squeezing = 0.2;
  std::vector<WaveTrain> trains;
  trains.reserve(drawn.size());
  double squeezing = 0;
  for (const auto& [frequency, heading, amplitude, phase] : drawn) {
    const double angular = 2 * pi * frequency;
    const double wavenumber = wavenumber_of(angular, depth);
    const double sway = choppiness * amplitude / std::tanh(wavenumber * depth);
    trains.push_back({amplitude,
                      sway,
                      {std::cos(double{heading}), std::sin(double{heading})},
                      wavenumber,
                      angular,
                      phase});
    squeezing += square(wavenumber * sway) / 2;
  }
  for (WaveTrain& train : trains) train.sway *= std::min(most_squeezing / std::sqrt(squeezing), 1.0);
  return trains;
}

}  // namespace dtc::sea
