#include "samples/osg/picture.hpp"

namespace sample {

void add_sun(osgViewer::Viewer& viewer) {
  viewer.setLightingMode(osg::View::SKY_LIGHT);
  viewer.getLight()->setPosition({-0.7F, 0.1F, 0.7F, 0});
  viewer.getLight()->setDiffuse({1, 1, 0.95F, 1});
  viewer.getLight()->setAmbient({0.2F, 0.2F, 0.25F, 1});
}

osg::ref_ptr<osg::Image> draw_to_image(osgViewer::Viewer& viewer, int width, int height) {
  const osg::ref_ptr<osg::GraphicsContext::Traits> traits = new osg::GraphicsContext::Traits;
  traits->readDISPLAY();
  traits->setUndefinedScreenDetailsToDefaultScreen();
  traits->width = width;
  traits->height = height;
  traits->pbuffer = true;
  const osg::ref_ptr<osg::GraphicsContext> context = osg::GraphicsContext::createGraphicsContext(traits);
  if (!context) return nullptr;

  osg::ref_ptr<osg::Image> image = new osg::Image;
  image->allocateImage(width, height, 1, GL_RGB, GL_UNSIGNED_BYTE);
  osg::Camera& camera = *viewer.getCamera();
  camera.setGraphicsContext(context);
  camera.setViewport(0, 0, width, height);
  camera.setProjectionMatrixAsPerspective(35, static_cast<double>(width) / height, 1, 1000);
  camera.setDrawBuffer(GL_FRONT);
  camera.setReadBuffer(GL_FRONT);
  camera.attach(osg::Camera::COLOR_BUFFER, image);
  // So that the image is whole when `frame` returns.
  viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
  return image;
}

}  // namespace sample
