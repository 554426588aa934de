#pragma once

// What the environment asks of an IG, and gives it to draw.

#include <span>
#include <variant>
#include <vector>

#include <dtc/command.hpp>
#include <dtc/effects.hpp>
#include <dtc/id.hpp>

namespace dtc {

enum class PhenomenonKind : std::uint8_t { smoke, dust, cloud, flare, flash };
/// The IG has a picture for each.
enum class SpriteTexture : std::uint8_t { billow, cloud, flare, flash, flame };

/// A textured ellipsoid, which most IGs draw as a rectangle that faces the eye.
struct Sprite {
  Vec3 centre;
  Vec2 axis{1, 0};          ///< The direction of its length, in plan.
  Vec3 half_size{1, 1, 1};  ///< m: half of its length, width and height.
  float opacity = 1;        ///< At its centre, in visible light.
  Colour colour{1, 1, 1};
  float luminance = 0;  ///< cd/m2 of its own. At zero, the sky and the lights light it.
  SpriteTexture texture = SpriteTexture::billow;
  float age = 0;           ///< s, for an animated texture.
  std::uint32_t seed = 0;  ///< It keeps this for life: choose a picture's variant and turn by it.
};

/// A Gaussian cloud of particles.
struct Puff {
  Vec3 centre;
  Vec2 axis{1, 0};            ///< As in `Sprite`.
  Vec3 sigma{1, 1, 1};        ///< m: the standard deviations along it, across it and upward.
  double mass = 0;            ///< kg
  double ground = -infinity;  ///< The z of the ground, which reflects what would go below it.
  std::uint32_t sprites = 1;  ///< So many draw it, up to 64.
  std::uint32_t seed = 0;
};

struct LocalLight {
  EffectId id = 0;  ///< Zero for a light that is not in use.
  Vec3 at;
  double intensity = 0;  ///< cd
  Colour colour{1, 1, 1};
  double cone = 180;  ///< Degrees from straight down.
};

inline constexpr std::size_t max_phenomenon_parts = 4096;  ///< Puffs, and as many sprites.
inline constexpr std::size_t max_phenomena = 200'000;      ///< At one time.

/// What a model makes of one plume, cloud or flare.
struct Phenomenon {
  EffectId id = 0;
  PhenomenonKind kind = PhenomenonKind::smoke;
  std::vector<Puff> puffs;          ///< They hide what is behind them, and are drawn as billows.
  Bands extinction{1, 1, 1, 1};     ///< m2/g, of the puffs.
  Colour colour{0.8F, 0.8F, 0.8F};  ///< Of the puffs.
  std::vector<Sprite> sprites;      ///< They are only drawn.
  LocalLight light;                 ///< It has one if the intensity is above zero.
  Vec3 velocity;                    ///< With which it is drawn to move until it is set again.
};

/// A phenomenon as an IG is to draw it.
struct Visual {
  EffectId id = 0;
  PhenomenonKind kind = PhenomenonKind::smoke;
  bool changed = true;  ///< If not, the IG may keep what it has.
  Box3 bounds;
  std::span<const Sprite> sprites;
};

struct SpriteIndex {
  std::uint32_t visual = 0;
  std::uint32_t sprite = 0;
};

/// The haze at the eye, in visible light.
struct HazeLook {
  double extinction = 0;           ///< Per m, at the ground's level: air, aerosol, rain and snow.
  double scale_height = infinity;  ///< m of height over which that falls to 1/e.
  double fog_extinction = 0;       ///< Per m, more, below the fog's top.
  double fog_top = 0;              ///< Its z.
  Colour colour{};                 ///< cd/m2 that a long path takes on, away from the sun.
  friend bool operator==(const HazeLook&, const HazeLook&) = default;
};

/// All that an IG draws in one frame. The spans last for the call.
struct EnvironmentFrame {
  double clock = 0;  ///< s by the core's clock, at the last update.
  Sky sky;
  HazeLook haze;
  Weather weather;                     ///< At the eye.
  bool sky_changed = true;             ///< One of those three differs from the last frame's.
  std::span<const Visual> visuals;     ///< All that are in view, in the order of their ids.
  std::span<const EffectId> gone;      ///< Those of the last frame that have ended, or left the view.
  std::span<const SpriteIndex> order;  ///< All sprites from back to front, if the agent sorts.
  /// One for each of the agent's lights. A flare keeps its place in this list for as long as it has a light.
  std::span<const LocalLight> lights;
};

struct CameraView {
  Vec3 eye;
  Vec3 forward{0, 1, 0};
  Vec3 up{0, 0, 1};
  double horizontal_field = 360;  ///< Degrees. From 180 up, nothing is culled on those sides.
  double vertical_field = 360;
  double nearest = 0;        ///< m
  double farthest = 20'000;  ///< m
};

/// The view command: fills in the camera, which starts as the last one given.
DTC_COMMAND(ReadCamera, "read camera", CameraView&);
/// The visual command. If it fails, the next frame says again what has changed and gone.
DTC_COMMAND(DrawEnvironment, "draw environment", const EnvironmentFrame&);
/// The terrain command: gives the ground's z at each place, or `no_height`. It may return `pending()`.
DTC_COMMAND(ReadTerrain, "read terrain", std::span<const Vec2>, std::span<double>);

using AgentCommand = std::variant<ReadCamera, DrawEnvironment>;
using AgentId = Id<struct AgentTag>;

inline constexpr std::size_t max_agents = 256;

struct AgentSettings {
  std::uint32_t lights = 7;  ///< Local lights that the IG can spare, up to 256.
  bool sort = false;         ///< Whether to fill `EnvironmentFrame::order`.
};

}  // namespace dtc
