#pragma once

#include <osg/Image>
#include <osgViewer/Viewer>

namespace sample {

/// Lights the viewer's scene with a low sun.
void add_sun(osgViewer::Viewer& viewer);

/// Has the viewer draw each frame into the image, and open no window. Gives nothing if there is no display.
osg::ref_ptr<osg::Image> draw_to_image(osgViewer::Viewer& viewer, int width, int height);

}  // namespace sample
