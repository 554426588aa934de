#pragma once

#include <osg/Node>

namespace sample {

/// Rolling grass, 64 m square about the origin: a textured height field with 2 m between its nodes.
osg::ref_ptr<osg::Node> meadow();

}  // namespace sample
