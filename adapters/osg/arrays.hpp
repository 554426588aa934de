#pragma once

#include <osg/Array>
#include <vector>

#include <dtc/geometry.hpp>

namespace dtc::scene {

inline osg::Vec3d to_osg(const Vec3& v) {
  return {v.x, v.y, v.z};
}
inline Vec3 from_osg(const osg::Vec3d& v) {
  return {v.x(), v.y(), v.z()};
}
inline osg::Vec3d xyz(const osg::Vec4d& v) {
  return {v.x(), v.y(), v.z()};
}

/// Whether the array gives the vertices anything.
bool in_use(const osg::Array* array);

/// An element of an array of any type, filled out as OpenGL does with (0, 0, 0, 1). With `fraction`, whole
/// numbers count as shares of their type's largest.
osg::Vec4d element(const osg::Array& array, unsigned index, bool fraction = false);

/// The element that the array's binding gives to a vertex of a primitive set.
osg::Vec4d bound_element(const osg::Array& array, unsigned vertex, unsigned set, bool fraction);

/// An array that is bound per primitive set, with the elements of these sets. Any other comes back as it is.
osg::ref_ptr<osg::Array> for_sets(osg::Array* array, const std::vector<unsigned>& sets);

}  // namespace dtc::scene
