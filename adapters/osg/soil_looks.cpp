#include "adapters/osg/soil_looks.hpp"

#include <osg/BlendFunc>
#include <osg/Depth>
#include <osg/Material>
#include <osg/PolygonOffset>
#include <osg/Program>
#include <osg/TexEnv>
#include <osg/TexMat>

#include "adapters/osg/mesh.hpp"
#include "services/base/hash.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::scene {
namespace {

constexpr double bare_depth = 0.03;  // m, as in Surface::disturbance.
constexpr double bare_tilt = 0.35;   // The sine of 20 degrees.
constexpr int texels = 256;
constexpr unsigned fixed_function_units = 8;

/// The contrast of features that are 1/8, 1/32 and 1/128 of the texture across.
using Grain = std::array<double, 3>;

/// By standard material: sand, loam, clay, gravel, rock, pavement and snow. Any other is like loam.
constexpr std::array<Grain, 7> grains{{{0.04, 0.04, 0.10},
                                       {0.08, 0.14, 0.12},
                                       {0.10, 0.06, 0.03},
                                       {0.04, 0.22, 0.20},
                                       {0.18, 0.12, 0.06},
                                       {0.02, 0.03, 0.12},
                                       {0.03, 0.02, 0.02}}};

/// Value noise from -1 to 1, with this many nodes along the texture, which repeats with it.
double repeating_noise(int x, int y, int nodes) {
  const int step = texels / nodes;
  const auto node = [&](int right, int up) {
    const std::uint64_t bits =
        mixed(packed((x / step + right) % nodes, (y / step + up) % nodes) + mixed(nodes));
    return static_cast<double>(bits % 2001) / 1000 - 1;
  };
  const double u = static_cast<double>(x % step) / step;
  const double v = static_cast<double>(y % step) / step;
  return std::lerp(std::lerp(node(0, 0), node(1, 0), u), std::lerp(node(0, 1), node(1, 1), u), v);
}

osg::ref_ptr<osg::Texture2D> generate(std::uint32_t material) {
  const Grain& grain = grains[material < grains.size() ? material : material::loam];
  const osg::ref_ptr<osg::Image> image = new osg::Image;
  image->allocateImage(texels, texels, 1, GL_LUMINANCE, GL_UNSIGNED_BYTE);
  for (int y = 0; y < texels; ++y) {
    for (int x = 0; x < texels; ++x) {
      const double shade = 0.82 + grain[0] * repeating_noise(x, y, 8) + grain[1] * repeating_noise(x, y, 32) +
                           grain[2] * repeating_noise(x, y, 128);
      *image->data(x, y) = static_cast<unsigned char>(255 * std::min(shade, 1.0));
    }
  }
  osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image);
  texture->setWrap(osg::Texture::WRAP_S, osg::Texture::REPEAT);
  texture->setWrap(osg::Texture::WRAP_T, osg::Texture::REPEAT);
  return texture;
}

/// The sine of the angle by which the change has turned a vertex's normal.
double tilt(const Vertex& vertex, const Triangle& parent) {
  Vec3 before = interpolated(vertex, [&](std::size_t corner) { return parent.vertices[corner].normal; });
  if (before == Vec3{}) before = area_vector(parent);
  const double scale = length(before) * length(vertex.normal);
  return scale > 0 ? length(cross(before, vertex.normal)) / scale : 0;
}

}  // namespace

SoilLooks::SoilLooks(std::span<const Soil> soils, const AttachmentSettings& options)
    : soils_(soils), axes_(options.axes), size_(options.soil_texture_size / options.axes.length_unit) {
  for (const auto& [material, texture] : options.soil_textures) {
    if (texture) given_[material] = texture;
  }
}

osg::ref_ptr<osg::StateSet> SoilLooks::state(std::uint32_t material, const osg::StateSet* ground) {
  constexpr auto on = osg::StateAttribute::ON | osg::StateAttribute::PROTECTED;
  constexpr auto off = osg::StateAttribute::OFF | osg::StateAttribute::PROTECTED;
  osg::ref_ptr<osg::Texture2D>& texture = given_.contains(material) ? given_[material] : generated_[material];
  if (!texture) texture = generate(material);

  // Lighting, fog and culling stay the ground's.
  osg::ref_ptr<osg::StateSet> state = ground ? new osg::StateSet(*ground) : new osg::StateSet;
  for (unsigned unit = 0; unit < fixed_function_units; ++unit)
    state->setTextureMode(unit, GL_TEXTURE_2D, off);
  state->setTextureMode(0, GL_TEXTURE_GEN_S, off);
  state->setTextureMode(0, GL_TEXTURE_GEN_T, off);
  state->setTextureAttributeAndModes(0, texture, on);
  state->setTextureAttribute(0, new osg::TexEnv(osg::TexEnv::MODULATE), on);
  state->setTextureAttribute(0, new osg::TexMat, on);
  state->setAttribute(new osg::Program, on);  // An empty one stands for the fixed pipeline.

  const osg::ref_ptr<osg::Material> matt = new osg::Material;
  matt->setColorMode(osg::Material::AMBIENT_AND_DIFFUSE);
  state->setAttribute(matt, on);
  state->setMode(GL_NORMALIZE, on);
  state->setMode(GL_ALPHA_TEST, off);
  state->setAttributeAndModes(new osg::BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE), on);
  state->setAttribute(new osg::Depth(osg::Depth::LEQUAL, 0, 1, false), on);
  state->setAttributeAndModes(new osg::PolygonOffset(-1, -1), on);
  state->setRenderBinDetails(state->getBinNumber() + 1, "RenderBin");
  return state;
}

osg::Vec3f SoilLooks::tint(const Surface& surface) const {
  if (given_.contains(surface.material)) return {1, 1, 1};
  const auto [red, green, blue] = soils_[surface.soil].colour;
  return {red, green, blue};
}

Cover SoilLooks::cover(const MeshTriangle& triangle, const Triangle& parent) const {
  std::array<double, 3> moved{};
  std::ranges::transform(triangle.triangle.vertices, moved.begin(), [&](const Vertex& vertex) {
    const Vec3 before =
        interpolated(vertex, [&](std::size_t corner) { return parent.vertices[corner].position; });
    return length(vertex.position - before) * axes_.length_unit / bare_depth;
  });
  // Soil may have moved and left the height as it was, as in a trench that has been filled.
  const double unseen = std::max(0.0, triangle.surface.disturbance - (moved[0] + moved[1] + moved[2]) / 3);
  Cover cover{};
  for (std::size_t i = 0; i < 3; ++i) {
    constexpr double rounding = 1e-3;
    if (moved[i] < rounding && std::ranges::max(moved) < 1) continue;
    // A crater's wall is bare even where it passes through the old surface.
    const double wall = tilt(triangle.triangle.vertices[i], parent) / bare_tilt;
    cover[i] = static_cast<float>(std::min(std::max(moved[i] + unseen, wall * wall), 1.0));
  }
  return cover;
}

Vec2 SoilLooks::coordinates(const Vec3& place) const {
  return in_plan(place, axes_) * (1 / size_);
}

}  // namespace dtc::scene
