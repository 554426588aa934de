#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <dtc/result.hpp>

namespace dtc {

enum class Gait : std::uint8_t { wheels, tracks, feet, afloat };

/// A kind of vehicle, walker or boat. Lengths are in metres, and slopes are rise over run.
struct Mover {
  std::string name;
  Gait gait = Gait::wheels;
  double mass = 10'000;  ///< kg, with its load.
  double width = 2.5;
  double height = 2.8;
  std::uint32_t contacts = 4;  ///< Tyres, tracks or feet that bear it at one time,
  double contact_width = 0.4;  ///< and the size of the print of each on soft ground.
  double contact_length = 0.5;
  double power = 130'000;  ///< W: a vehicle's at its wheels, or what a fresh walker spends on the march.
  double road_speed = 22;  ///< m/s
  double cross_country_speed = 7;
  double max_slope = 0.6;
  double max_side_slope = 0.3;
  double step = 0.45;       ///< The highest that it climbs.
  double gap = 0.6;         ///< The widest that it spans.
  double fording = 0.8;     ///< The deepest water; or a boat's draught.
  double clearance = 0.4;   ///< It is stuck when it sinks deeper.
  double push_over = 0.08;  ///< The thickest trunk that does not stop it.

  // Of a walker.
  double carried_mass = 0;         ///< kg, of `mass`.
  double sustainable_power = 450;  ///< W that it can spend without tiring.
  double reserve = 600'000;        ///< J that it can spend beyond that.
};

/// "car", "truck", "wheeled-carrier", "tracked-carrier", "tank", "soldier" and "boat".
std::span<const Mover> standard_movers();

/// A copy of a standard mover, to change and rename.
Result<Mover> standard_mover(std::string_view name);

/// Names the first value that is out of range.
Status validate(const Mover& mover);

/// A walker's energy cost in W, by Pandolf, Givoni and Goldman (1977). `terrain` is 1 on a paved road, and
/// 2.1 in loose sand. The equation does not hold downhill, which counts as level.
double metabolic_rate(const Mover& walker, double speed, double slope, double terrain);

/// A time of walking or rest.
struct Exertion {
  double power = 0;     ///< W. At rest, it is the metabolic rate at no speed.
  double duration = 0;  ///< s
};

/// Brings each fatigue, from 0 for fresh to 1 for spent, to the end of its exertion. The result does not
/// depend on how a time is divided.
Status exert(const Mover& walker, std::span<const Exertion> exertions, std::span<double> fatigues);

}  // namespace dtc
