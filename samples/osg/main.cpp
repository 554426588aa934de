// Loads a terrain, drives a wheel round its middle, and blasts craters there.
#include <cmath>
#include <cstdio>
#include <osg/ComputeBoundsVisitor>
#include <osg/PositionAttitudeTransform>
#include <osg/ShapeDrawable>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>
#include <osgGA/TrackballManipulator>
#include <thread>

#include <dtc/dtc.hpp>
#include <dtc/osg/attachment.hpp>

#include "samples/osg/meadow.hpp"
#include "samples/osg/picture.hpp"

namespace {

constexpr const char* usage = "usage: osg_sample [TERRAIN] [-O READER_OPTIONS] [--png PICTURE] [--frames N]";
constexpr double step = 1.0 / 60;
constexpr dtc::Wheel wheel{.radius = 0.6, .width = 0.45};

int stop(const std::string& message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  return 1;
}

/// A wheel that laps a circle every 8 s, and a charge inside it every 2.5 s.
struct Exercise {
  dtc::Status advance(int frame) {
    const double angle = 2 * osg::PI * frame * step / 8;
    const double speed = 2 * osg::PI * radius / 8;
    const dtc::Vec2 at{centre.x() + radius * std::cos(angle), centre.y() + radius * std::sin(angle)};
    const dtc::Pose pose{.position = {at.x, at.y, 0},
                         .orientation = dtc::from_yaw(angle + osg::PI_2),
                         .velocity = {-speed * std::sin(angle), speed * std::cos(angle), 0},
                         .load = 20'000};
    if (dtc::Status status = core.set_pose(modifier, pose); !status) return status;
    if (const dtc::Result<double> height = core.height(at))
      model->setPosition({at.x, at.y, *height + wheel.radius});
    model->setAttitude(osg::Quat(osg::PI_2, osg::Y_AXIS) * osg::Quat(angle, osg::Z_AXIS));

    if (frame % 150 == 30) {
      const double bearing = frame * 0.0147;
      const dtc::Vec2 target{centre.x() + radius / 2 * std::cos(bearing),
                             centre.y() + radius / 2 * std::sin(bearing)};
      if (dtc::Status status = core.detonate({target, std::pow(radius / 4, 3), -0.3}); !status) return status;
    }
    return core.update(step);
  }

  dtc::Core& core;
  dtc::ModifierId modifier;
  osg::Vec3d centre;
  double radius;
  osg::ref_ptr<osg::PositionAttitudeTransform> model = new osg::PositionAttitudeTransform;
};

/// Plays the exercise on the terrain: in a window, or into a picture if one is named.
int play(osg::Node& terrain, const std::string& picture, int frames) {
  auto core = dtc::create_core({.strata = {{"sandy-loam", 0.5}, {"dry-sand"}}});
  if (!core) return stop(core.error().message);
  auto attachment =
      dtc::scene::Attachment::create(*core, terrain, {.view = {.budgets = {.max_error = 0.01}}});
  if (!attachment) return stop(attachment.error().message);

  const auto modifier = core->add_modifier(wheel, dtc::Coupling::by_load);
  if (!modifier) return stop(modifier.error().message);
  osg::ComputeBoundsVisitor bounds;
  terrain.accept(bounds);
  const osg::BoundingBox box = bounds.getBoundingBox();
  Exercise exercise{*core, *modifier, box.center(),
                    std::min({7.0, 0.4 * (box.xMax() - box.xMin()), 0.4 * (box.yMax() - box.yMin())})};
  const auto height = core->height({exercise.centre.x(), exercise.centre.y()});
  if (!height) return stop("in the middle of the terrain, which must have z up: " + height.error().message);
  exercise.centre.z() = *height;
  const osg::ref_ptr<osg::ShapeDrawable> tyre = new osg::ShapeDrawable(
      new osg::Cylinder({}, static_cast<float>(wheel.radius), static_cast<float>(wheel.width)));
  tyre->setColor({0.2F, 0.2F, 0.2F, 1});
  exercise.model->addChild(tyre);

  const osg::ref_ptr<osg::Group> scene = new osg::Group;
  scene->addChild(&terrain);
  scene->addChild(exercise.model);
  osgViewer::Viewer viewer;
  viewer.setSceneData(scene);
  viewer.getCamera()->setClearColor({0.65F, 0.77F, 0.9F, 1});
  sample::add_sun(viewer);
  const osg::ref_ptr<osgGA::TrackballManipulator> trackball = new osgGA::TrackballManipulator;
  const osg::Vec3d target = exercise.centre - osg::Vec3d(0, 0.2, 0) * exercise.radius;
  trackball->setHomePosition(target + osg::Vec3d(0, -2.2, 1.5) * exercise.radius, target, osg::Z_AXIS);
  viewer.setCameraManipulator(trackball);
  const osg::ref_ptr<osg::Image> image = picture.empty() ? nullptr : sample::draw_to_image(viewer, 800, 450);
  if (picture.empty()) viewer.setUpViewInWindow(50, 50, 1200, 675);
  if (picture.empty() || image) viewer.realize();
  if (!viewer.isRealized()) return stop("there is no display with OpenGL: try xvfb-run -a, with --png");

  for (int frame = 0; frame != frames && !viewer.done(); ++frame) {
    const double start = viewer.elapsedTime();
    if (dtc::Status status = exercise.advance(frame); !status) return stop(status.error().message);
    if (!image || frame % 30 == 0 || frame + 1 == frames) viewer.frame();
    if (dtc::Status status = attachment->take_status(); !status) return stop(status.error().message);
    if (!image)
      std::this_thread::sleep_for(std::chrono::duration<double>(start + step - viewer.elapsedTime()));
  }
  if (image && !osgDB::writeImageFile(*image, picture)) return stop("cannot write " + picture);
  const auto last = attachment->refresh();
  if (!last) return stop(last.error().message);
  std::printf("%zu triangles added, within %.0f mm of the ground\n", last->triangles, last->error * 1e3);
  return 0;
}

}  // namespace

int main(int count, char** words) {
  osg::ArgumentParser arguments(&count, words);
  osgDB::readCommandLine(arguments);
  std::string picture;
  int frames = arguments.read("--png", picture) ? 440 : -1;
  if (arguments.read("--frames", frames) && frames < 1) return stop(usage);
  if (arguments.errors() || count > 2 || arguments.containsOptions()) return stop(usage);
  const osg::ref_ptr<osg::Node> terrain = count == 2 ? osgDB::readRefNodeFile(words[1]) : sample::meadow();
  if (!terrain) return stop(std::string("OpenSceneGraph cannot read ") + words[1]);
  // A file may hold a lone drawable.
  const osg::ref_ptr<osg::Group> group = new osg::Group;
  group->addChild(terrain);
  return play(*group, picture, frames);
}
