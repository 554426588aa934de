#pragma once

// Weather, light, haze, smoke and clouds. All is in SI units, with x east, y north and z up, whatever the
// core's axes. See docs/environment.md.

#include <memory>
#include <optional>

#include <dtc/environment_agent.hpp>
#include <dtc/environment_model.hpp>
#include <dtc/hold.hpp>

namespace dtc {

namespace detail {
struct EnvironmentMaker;
}

/// How much fine matter a soil has, for dust.
struct Silt {
  std::string soil;
  double percent = 12;
};

struct EnvironmentSettings {
  GeoOrigin geo_origin;
  WeatherGrid grid;  ///< Replicas should have the same.
  /// The z from which haze, fog and clouds are measured; by default the ground's at the origin, or else 0.
  std::optional<double> ground_level;
  double roughness = 0.03;  ///< m: the length in the wind's logarithmic profile.
  /// m round the agents' eyes that are the region of interest, unless `set_region` gives one.
  double interest_radius = infinity;
  double entity_interval = 1;  ///< s: an entity's reports are thinned to one in so long.
  std::vector<Silt> silt;      ///< For soils that differ from their material's.
  std::uint32_t seed = 0;      ///< Chooses the clouds' pattern.
};

/// A straight way through the air.
struct AirPath {
  Vec3 from;  ///< The observer.
  Vec3 to;
  bool above_ground = false;  ///< Each z is a height above the ground there, or above the sea.
};

/// Shares of the light that pass along a path. All are NaN if an end that is `above_ground` has none.
struct Transmission {
  double transmittance = 1;  ///< The product of the next four.
  double haze = 1;           ///< Air, aerosol, fog, rain and snow.
  double cloud = 1;
  double smoke = 1;
  double dust = 1;
  double radiance = 0;  ///< W/(m2 sr) that the path adds, by scattering or by its own heat.
};

/// What is in the air at one place.
struct AirSample {
  double cloud_water = 0;  ///< g/m3
  double cloud_above = 0;  ///< The optical depth of the clouds straight overhead, in visible light.
  double smoke = 0;        ///< g/m3
  double dust = 0;         ///< g/m3
  double local_light = 0;  ///< lux on a level surface from flares, flashes and fires, through the air.
  /// lux on a surface that faces the sun, or the moon if that is brighter, in the shadows of clouds, smoke
  /// and dust. The ground and features cast none here.
  double direct_light = 0;
  double natural_light = 0;  ///< lux on a level surface from sun, moon and sky, in those shadows.
};

/// The soil, snow or ice at one place, as a thermal sight sees it. All are NaN over a void or the open sea.
struct ThermalSample {
  double temperature = no_height;  ///< Degrees Celsius
  double mid_ir = no_height;  ///< W/(m2 sr) that leave it in that band: its own heat, and the sky's mirrored.
  double far_ir = no_height;
};

struct EnvironmentStatistics {
  std::uint64_t updates = 0;
  std::uint64_t reruns = 0;  ///< Of all models.
  std::uint64_t cells = 0;   ///< In the database, over all levels.
  std::uint64_t effects = 0;
  std::uint64_t phenomena = 0;
  std::uint64_t puffs = 0;
};

using EnvironmentCommand = std::variant<ReadTerrain, Log>;

inline constexpr std::size_t max_model_list_size = 65'536;  ///< Bytes.
inline constexpr std::size_t max_weather_messages = 4096;   ///< In force at one time.
inline constexpr double max_time_to_pass = 31 * 86'400.0;   ///< s

/// `connect_environment`, in <dtc/core_environment.hpp>, makes one with the standard models. The thread that
/// drives its core drives it, and the calls marked "any thread" may run beside that one. A model's handler
/// may make any call but `update`, `pass_time` and those that change models. Nothing here throws.
///
/// Its times are by the core's `Clock`. Without one, they are the system's time when the core was made plus
/// the core's steps, so replicas that are to agree exactly need a `Clock`.
class Environment {
 public:
  Environment(Environment&& other) noexcept;
  Environment& operator=(Environment&& other) noexcept;
  /// Clears the active models.
  ~Environment();

  /// Another handle on this environment, as `Core::borrow` gives on a core. Any thread, as for the next.
  Environment borrow() const;
  /// False once it has been moved from, or what it borrowed has been destroyed.
  bool exists() const;

  /// Registers or replaces a command. An empty one brings back the default.
  Status set_command(EnvironmentCommand command);

  /// Takes in the replicas' messages and the core's explosions, and runs the models that are due. Call it at
  /// the IG's rate, or as often as queries should be fresh. An error stops only the model that it concerns.
  Status update();

  // Models. Each host chooses its own.

  /// Registers a model of the host's, after all others. It may then be named in a list.
  Status add_model(EnvironmentModel model);
  /// Registers the models that the text names, one on a line, in place of all others. After an error, which
  /// names the line, all is as it was.
  Status choose_models(std::string_view list);
  Status control_model(std::string_view name, const ModelControls& controls);
  /// In the order of registration.
  std::vector<ModelStatus> models() const;
  /// Where changes of the weather make models run again. Without one, see `interest_radius`.
  Status set_region(std::optional<Box2> region);

  // Messages. They replicate and are saved. Weather and time hold at once, and what follows from them by the
  // next update. A client of an authority may only release effects and report entities.

  /// Takes all of them, or none.
  Status send(std::span<const WeatherMessage> messages);
  Status send(const WeatherMessage& message);
  /// Sets the time of day, which then runs `rate` times as fast as the clock, up to 10,000. Until then it
  /// stands at noon on 21 June 2000. The ground weathers at that rate too, but never slower than the clock.
  Status set_time(double utc, double rate = 1);
  /// Skips so many seconds, in which the present weather acts on the ground.
  Status pass_time(double seconds);
  Result<EffectId> start(const Release& release);
  /// Puts a source out. What it has let out drifts on.
  Status stop(EffectId id);
  /// Those that are under way, in the order of their ids.
  std::vector<Effect> effects() const;
  /// Report a moving vehicle at least once in each `entity_interval`.
  Status report(std::span<const EntityReport> entities);

  // The database. These changes stay on this host: they are for its models.

  /// Divides the cells that touch the region down to a level. New cells start as their parents are.
  Status refine(const Box3& region, std::uint32_t level);
  /// Removes the cells below a level from those of that level that touch the region.
  Status coarsen(const Box3& region, std::uint32_t level);
  /// Sets data in the cells of a level that touch the region, or in coarser ones where there are none. Finer
  /// cells get the same, and coarser ones the mean of their children.
  Status set_weather_cells(const Box3& region, std::uint32_t level, DataMask data, const Weather& weather);
  Status set_sky(const Sky& sky);
  /// Adds or replaces something to draw and to look through. One that a handler sets ends with its model.
  Status set_phenomenon(Phenomenon phenomenon);
  Status remove_phenomenon(EffectId id);

  // Agents, one for each IG or channel: any thread.

  Result<AgentId> add_agent(const AgentSettings& settings = {});
  Status remove_agent(AgentId id);
  Status set_command(AgentId id, AgentCommand command);
  /// Reads the camera, and hands the IG the latest of all that is in view, in one call.
  Status draw(AgentId id);

  // Queries: any thread.

  /// Of the cell at a level, or the finest above it. Outside the grid, it is the nearest cell's.
  Result<Weather> weather(const Vec3& at, std::uint32_t level = finest_level) const;
  /// As of the last update, like the next two.
  Sky sky() const;
  double clock() const;
  /// UTC, as in `Sky`.
  double time() const;
  /// As `set_time` gave it, here or at a replica.
  double time_rate() const;
  /// The z that is in use for `EnvironmentSettings::ground_level`.
  double ground_level() const;
  /// Rises with each change in the database.
  std::uint64_t revision() const;
  /// The update flags: the global data, and those in a region, that have changed since a revision.
  DataMask changes(const Box3& region, std::uint64_t since) const;

  /// Through haze, cloud, smoke and dust, but not the ground: see `look`. Paths may be up to 1,000 km long.
  Status transmittance(Band band, std::span<const AirPath> paths, std::span<Transmission> results) const;
  Result<Transmission> transmittance(Band band, const AirPath& path) const;
  Status air(std::span<const Vec3> at, std::span<AirSample> samples) const;
  /// The status may be pending.
  Status thermal(std::span<const Vec2> at, std::span<ThermalSample> samples) const;
  /// As its model last set it.
  Result<Phenomenon> phenomenon(EffectId id) const;

  /// As they were given.
  const EnvironmentSettings& settings() const;
  EnvironmentStatistics statistics() const;

 private:
  friend struct detail::EnvironmentMaker;
  class State;
  explicit Environment(detail::Hold<State> state);
  detail::Hold<State> state_;
};

/// The list of models that an environment starts with.
std::string_view standard_models();

}  // namespace dtc
