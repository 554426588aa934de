#include "samples/osg/meadow.hpp"

#include <cmath>
#include <osg/Geode>
#include <osg/ShapeDrawable>
#include <osg/Texture2D>
#include <random>

namespace sample {
namespace {

osg::ref_ptr<osg::Texture2D> grass() {
  constexpr int size = 1024;
  const osg::ref_ptr<osg::Image> image = new osg::Image;
  image->allocateImage(size, size, 1, GL_RGB, GL_UNSIGNED_BYTE);
  std::minstd_rand dice;
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      const double dry =
          std::sin(x / 37.0 + 2 * std::sin(y / 53.0)) * std::sin(y / 29.0 + std::sin(x / 71.0));
      const double shade = 0.85 + 0.003 * static_cast<double>(dice() % 100);
      const osg::Vec3d colour = osg::Vec3d(0.36 + 0.04 * dry, 0.52, 0.2) * shade;
      for (int i = 0; i < 3; ++i) image->data(x, y)[i] = static_cast<unsigned char>(255 * colour[i]);
    }
  }
  osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image);
  texture->setWrap(osg::Texture::WRAP_S, osg::Texture::CLAMP_TO_EDGE);
  texture->setWrap(osg::Texture::WRAP_T, osg::Texture::CLAMP_TO_EDGE);
  return texture;
}

}  // namespace

osg::ref_ptr<osg::Node> meadow() {
  constexpr unsigned nodes = 33;
  const osg::ref_ptr<osg::HeightField> field = new osg::HeightField;
  field->allocate(nodes, nodes);
  field->setOrigin({-32, -32, 0});
  field->setXInterval(2);
  field->setYInterval(2);
  for (unsigned row = 0; row < nodes; ++row) {
    for (unsigned column = 0; column < nodes; ++column) {
      const double height = 0.9 * std::sin(column / 3.0) * std::cos(row / 4.0) + 0.004 * row * row;
      field->setHeight(column, row, static_cast<float>(height));
    }
  }
  const osg::ref_ptr<osg::Geode> geode = new osg::Geode;
  geode->addDrawable(new osg::ShapeDrawable(field.get()));  // Given a ref_ptr, it would be black.
  geode->getOrCreateStateSet()->setTextureAttributeAndModes(0, grass());
  return geode;
}

}  // namespace sample
