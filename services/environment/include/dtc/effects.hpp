#pragma once

// Smoke, dust and flares. All is in SI units, with x east, y north and z up, unless it says otherwise.

#include <span>
#include <string>
#include <variant>

#include <dtc/sky.hpp>

namespace dtc {

/// Something that makes an obscurant: at once in a burst, or steadily as it burns, or both.
struct SmokeSource {
  std::string name;                 ///< Up to 64 bytes.
  Bands extinction{1, 1, 1, 1};     ///< m2/g of what is in the air.
  double dry_yield = 1;             ///< kg in the air for each kg of fill, in dry air,
  double humid_yield = 1;           ///< and at 90 % humidity.
  double burst_mass = 0;            ///< kg of fill.
  double burst_heat = 0;            ///< J that lift the burst.
  double burn_mass = 0;             ///< kg of fill.
  double burn_time = 60;            ///< s, up to a week.
  double burn_heat = 0;             ///< W that lift the plume.
  double radius = 1;                ///< m, at the start.
  double settling = 0;              ///< m/s at which the particles fall.
  double lifetime = 300;            ///< s for which what has been let out is followed, up to 3,600.
  double flame = 0;                 ///< cd while it burns.
  Colour colour{0.8F, 0.8F, 0.8F};  ///< The share of the light that it scatters.
  bool is_dust = false;
  friend bool operator==(const SmokeSource&, const SmokeSource&) = default;
};

struct FlareRound {
  std::string name;        ///< Up to 64 bytes.
  double intensity = 1e6;  ///< cd
  double burn_time = 60;   ///< s, up to a week.
  double descent = 5;      ///< m/s under its parachute, with which it drifts. At zero it has none, and stays.
  double cone = 180;       ///< Degrees from straight down, within which it shines.
  double height = 600;     ///< m above the ground at which it is usually lit. `Release::at` decides.
  Colour colour{1, 0.85F, 0.6F};
  bool is_flash = false;  ///< It is brightest at once, and dies away.
  friend bool operator==(const FlareRound&, const FlareRound&) = default;
};

/// The built-in tables. Their figures are approximate: change a copy to suit.
std::span<const SmokeSource> standard_smoke_sources();
std::span<const FlareRound> standard_flare_rounds();
Result<SmokeSource> standard_smoke_source(std::string_view name);
Result<FlareRound> standard_flare_round(std::string_view name);

/// These name the first value that is out of range.
Status validate(const SmokeSource& source);
Status validate(const FlareRound& round);

/// Names an effect on every replica, and what is drawn for it. A host's own are below `first_made_effect`.
using EffectId = std::uint64_t;
inline constexpr EffectId first_made_effect = EffectId{1} << 63U;
inline constexpr std::size_t max_effects = 10'000;  ///< At one time.

/// An order to start an effect. It carries its whole source, so replicas need no table in common.
struct Release {
  std::variant<SmokeSource, FlareRound> source;
  Vec3 at;
  bool above_ground = true;  ///< z is a height above the ground there.
  Vec3 velocity;             ///< That a flare is thrown with.
  double amount = 1;         ///< So many sources in one place.
  double age = 0;            ///< s since it began.
  EffectId id = 0;           ///< Zero for a new one. An effect that has this id is replaced.
  bool shared = true;        ///< Whether replicas get it. Clear it for what each of them hears by itself.
};

/// An effect that is under way.
struct Effect {
  EffectId id = 0;
  std::variant<SmokeSource, FlareRound> source;
  Vec3 at;
  Vec3 velocity;
  double amount = 1;
  double start = 0;        ///< s by the core's clock.
  double stop = infinity;  ///< Likewise, if it was put out.
  bool shared = true;
  bool is_ours = false;  ///< This core released it, or stopped it.
};

inline constexpr std::size_t max_entities = 100'000;

/// A ground vehicle, which may raise dust.
struct EntityReport {
  std::uint64_t id = 0;  ///< The host's own number for it, which is the same on all hosts that report it.
  Vec2 at;
  Vec2 velocity;
  double mass = 10'000;  ///< kg
  double width = 2.5;    ///< m
  bool tracked = false;
  bool shared = true;  ///< As in `Release`.
};

}  // namespace dtc
