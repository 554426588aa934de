#include "adapters/osg/arrays.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace dtc::scene {
namespace {

template <class T>
osg::Vec4d read(const osg::Array& array, unsigned index, bool fraction) {
  const double unit =
      fraction && std::is_integral_v<T> ? static_cast<double>(std::numeric_limits<T>::max()) : 1;
  const auto* numbers = static_cast<const T*>(array.getDataPointer(index));
  osg::Vec4d value(0, 0, 0, 1);
  for (int i = 0; i < std::min(array.getDataSize(), 4); ++i) value[i] = numbers[i] / unit;
  return value;
}

}  // namespace

bool in_use(const osg::Array* array) {
  return array && array->getNumElements() > 0 && array->getBinding() != osg::Array::BIND_OFF;
}

osg::Vec4d element(const osg::Array& array, unsigned index, bool fraction) {
  switch (index < array.getNumElements() ? array.getDataType() : GL_NONE) {
    case GL_FLOAT:
      return read<GLfloat>(array, index, fraction);
    case GL_DOUBLE:
      return read<GLdouble>(array, index, fraction);
    case GL_BYTE:
      return read<GLbyte>(array, index, fraction);
    case GL_UNSIGNED_BYTE:
      return read<GLubyte>(array, index, fraction);
    case GL_SHORT:
      return read<GLshort>(array, index, fraction);
    case GL_UNSIGNED_SHORT:
      return read<GLushort>(array, index, fraction);
    case GL_INT:
      return read<GLint>(array, index, fraction);
    case GL_UNSIGNED_INT:
      return read<GLuint>(array, index, fraction);
    default:
      return {0, 0, 0, 1};
  }
}

osg::Vec4d bound_element(const osg::Array& array, unsigned vertex, unsigned set, bool fraction) {
  if (array.getBinding() == osg::Array::BIND_OVERALL) return element(array, 0, fraction);
  return element(array, array.getBinding() == osg::Array::BIND_PER_PRIMITIVE_SET ? set : vertex, fraction);
}

osg::ref_ptr<osg::Array> for_sets(osg::Array* array, const std::vector<unsigned>& sets) {
  if (!in_use(array) || array->getBinding() != osg::Array::BIND_PER_PRIMITIVE_SET) return array;
  osg::ref_ptr<osg::Array> copy = osg::clone(array);
  copy->resizeArray(static_cast<unsigned>(sets.size()));
  for (unsigned i = 0; i < sets.size(); ++i) {
    // An array of unknown type shows its elements only as constant.
    std::memcpy(const_cast<void*>(copy->getDataPointer(i)),
                array->getDataPointer(std::min(sets[i], array->getNumElements() - 1)),
                array->getElementSize());
  }
  return copy;
}

}  // namespace dtc::scene
