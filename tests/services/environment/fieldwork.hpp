#pragma once

#include <dtc/core_environment.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {

inline UniformWeather only(Datum datum, double value) {
  UniformWeather message{.data = mask_of(datum)};
  sure(set_value(message.weather, datum, value));
  return message;
}

/// A wind from the west, in neutral air.
inline UniformWeather breeze(double speed, Stability stability = Stability::d) {
  return {{.wind_east = speed, .stability = stability}};
}

inline Box3 column(Vec2 min, Vec2 max) {
  return {{min.x, min.y, -infinity}, {max.x, max.y, infinity}};
}

/// Lets out 1 kg a second, which hides 1 m2 for each gram in all bands, and neither rises nor falls.
inline SmokeSource tracer(double burn_time = 1000) {
  return {.name = "tracer", .burn_mass = burn_time, .burn_time = burn_time, .radius = 0.1};
}

/// An environment on a core with a clock of its own.
struct Fieldwork {
  explicit Fieldwork(const EnvironmentSettings& settings = {}, const std::string& soil = "sandy-loam",
                     const HeightFunction& height = {})
      : core(make_core(soil, height)), air(sure(connect_environment(core, settings))) {}
  Fieldwork(const Fieldwork&) = delete;
  Fieldwork& operator=(const Fieldwork&) = delete;

  /// Lets time pass in so many frames.
  void run(double seconds, int frames = 1) {
    for (int i = 0; i < frames; ++i) {
      clock += seconds / frames;
      sure(air.update());
    }
  }
  Transmission through(const Vec3& from, const Vec3& to, Band band = Band::visible) const {
    return sure(air.transmittance(band, {from, to}));
  }
  AirSample sample(const Vec3& at) const {
    AirSample found;
    sure(air.air({&at, 1}, {&found, 1}));
    return found;
  }
  Weather weather(const Vec3& at, std::uint32_t level = finest_level) const {
    return sure(air.weather(at, level));
  }
  Condition condition(Vec2 at = {}) const {
    Condition found;
    sure(core.conditions({&at, 1}, {&found, 1}));
    return found;
  }
  /// kg in the air, of all phenomena of a kind.
  double mass(PhenomenonKind kind) {
    double sum = 0;
    const AgentId agent = sure(air.add_agent());
    sure(air.set_command(agent, DrawEnvironment([&](const EnvironmentFrame& frame) {
                           for (const Visual& visual : frame.visuals) {
                             if (visual.kind != kind) continue;
                             for (const Puff& puff : sure(air.phenomenon(visual.id)).puffs) sum += puff.mass;
                           }
                         })));
    sure(air.draw(agent));
    sure(air.remove_agent(agent));
    return sum;
  }

  double clock = 1000;
  Core core;
  Environment air;

 private:
  Core make_core(const std::string& soil, const HeightFunction& height) {
    Core made = core_on(soil);
    sure(made.set_command(Clock([this](double& now) { now = clock; })));
    if (!height) return made;
    sure(made.set_command(SupplyHeights([height](std::span<const Vec2> at, std::span<double> heights) {
      for (std::size_t i = 0; i < at.size(); ++i) heights[i] = height(at[i].x, at[i].y);
    })));
    return made;
  }
};

/// The centre of a phenomenon's mass.
inline Vec3 centre_of_mass(const Phenomenon& phenomenon) {
  Vec3 sum;
  double mass = 0;
  for (const Puff& puff : phenomenon.puffs) {
    sum = {sum.x + puff.centre.x * puff.mass, sum.y + puff.centre.y * puff.mass,
           sum.z + puff.centre.z * puff.mass};
    mass += puff.mass;
  }
  return {sum.x / mass, sum.y / mass, sum.z / mass};
}

}  // namespace dtc::test
