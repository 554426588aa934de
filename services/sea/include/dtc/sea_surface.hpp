#pragma once

// The sea's surface: at a place, as a mesh, and in the light.

#include <array>
#include <cstdint>
#include <vector>

#include <dtc/geometry.hpp>

namespace dtc {

enum class WaterPresence : std::uint8_t {
  open,
  frozen,  ///< Its surface is level.
  dry,     ///< The ground is above the surface, or there is no sea.
};

struct WaterSample {
  WaterPresence presence = WaterPresence::open;
  Vec3 position;  ///< On the surface. Where the ground is above that, it is where the water would be.
  Vec3 normal{0, 0, 1};
  Vec3 velocity;            ///< Of the water there.
  double depth = infinity;  ///< m from the surface down to the ground; infinite over a void.
  double foam = 0;          ///< The share that is white, from 0 to 1.
  double breaking = 0;      ///< The share of the waves' height that the surf has taken, from 0 to 1.
  double roughness = 0;     ///< The mean square slope of the waves that are too short to be in `normal`.
};

/// What a mesh is made for.
struct SeaView {
  Vec3 eye{0, 0, 10};
  Vec3 forward{0, 1, 0};
  double field = 90;         ///< Degrees of bearing round `forward` that it covers, up to 360.
  double farthest = 50'000;  ///< m in plan.
  /// The quality. Columns times rows is the number of vertices, up to `max_sea_vertices`, and sets the cost.
  std::uint32_t columns = 256;
  std::uint32_t rows = 256;
  bool shade = true;  ///< Whether to fill in `SeaVertex::luminance`.
};

inline constexpr std::size_t max_sea_vertices = std::size_t{1} << 22U;

struct SeaVertex {
  std::array<float, 3> position{};  ///< m from `SeaMesh::origin`.
  std::array<float, 3> normal{0, 0, 1};
  std::array<float, 3> luminance{};  ///< cd/m2 toward the eye: red, green and blue, linear.
  float depth = 0;                   ///< As in `WaterSample`, like the next two, but from 0 to 10,000.
  float foam = 0;
  float roughness = 0;
  float spacing = 0;  ///< m to its neighbours. Waves under four times as long are faded out.
  float ice = 0;      ///< 1 where it is frozen.
};

/// A fan of rings round the place below the eye, from the nearest outward. It goes on under the land, which
/// hides it. Keep one from frame to frame: its triangles change only with its columns and rows.
struct SeaMesh {
  Vec3 origin;  ///< At the sea's level, below or above the eye.
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
  std::vector<SeaVertex> vertices;     ///< Row by row; none if there is no sea.
  std::vector<std::uint32_t> indices;  ///< Three to a triangle, counter-clockwise from above.
  bool is_under_water = false;         ///< Whether the eye is.
};

/// The light on the sea. Colours are red, green and blue, linear.
struct SeaLight {
  Vec3 toward_sun{0, 0, 1};        ///< Or toward the moon.
  std::array<float, 3> sun{};      ///< lux on a surface that faces it.
  std::array<float, 3> zenith{};   ///< cd/m2, as are the next two.
  std::array<float, 3> horizon{};  ///< Away from the sun.
  std::array<float, 3> glow{};     ///< What the horizon has more below the sun.
};

inline constexpr double sea_refractive_index = 1.34;

/// The share of unpolarised light that a smooth surface reflects. The cosine is of the angle of incidence,
/// and the index is the far side's over the near side's.
double fresnel_reflectance(double cosine, double index = sea_refractive_index);

}  // namespace dtc
