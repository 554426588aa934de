#pragma once

#include <map>
#include <osg/StateSet>
#include <osg/Texture2D>

#include <dtc/osg/attachment.hpp>

namespace dtc::scene {

/// How much the soil hides of the host's own look at a triangle's corners, from 0 to 1.
using Cover = std::array<float, 3>;

/// How bare soil is drawn: in a second pass, blended over the host's own look.
class SoilLooks {
 public:
  SoilLooks(std::span<const Soil> soils, const AttachmentSettings& options);

  /// The state for a material, over ground that has the given state, if any.
  osg::ref_ptr<osg::StateSet> state(std::uint32_t material, const osg::StateSet* ground);
  /// What the texture is multiplied by. A generated one is grey, and takes the soil's colour.
  osg::Vec3f tint(const Surface& surface) const;
  /// Shares a triangle's disturbance among its corners by how far each has moved, so that no edges show.
  Cover cover(const MeshTriangle& triangle, const Triangle& parent) const;
  /// The soil's texture coordinates at a place in the world.
  Vec2 coordinates(const Vec3& place) const;

 private:
  std::span<const Soil> soils_;
  Axes axes_;
  double size_;  // In the host's units.
  std::map<std::uint32_t, osg::ref_ptr<osg::Texture2D>> given_;
  std::map<std::uint32_t, osg::ref_ptr<osg::Texture2D>> generated_;
};

}  // namespace dtc::scene
