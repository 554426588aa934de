#include <osg/Program>
#include <osg/Texture2D>
#include <osgDB/ReadFile>

#include "samples/osg/meadow.hpp"
#include "samples/osg/picture.hpp"
#include "tests/adapters/osg/scenes.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {
namespace {

constexpr int size = 256;
const osg::Vec4f background(1, 0, 1, 1);

using Picture = osg::ref_ptr<osg::Image>;

/// Looks straight down on a square of the terrain about the origin.
struct Studio {
  Studio(osg::Node& terrain, double its_width) : width(its_width) {
    image = sample::draw_to_image(viewer, size, size);
    REQUIRE(image.valid());
    sample::add_sun(viewer);
    viewer.setSceneData(&terrain);
    viewer.getCamera()->setClearColor(background);
    viewer.getCamera()->setProjectionMatrixAsOrtho(-width / 2, width / 2, -width / 2, width / 2, 1, 100);
    viewer.getCamera()->setViewMatrixAsLookAt({0, 0, 50}, {0, 0, 0}, osg::Y_AXIS);
  }

  /// Draws a frame, in which no background may show.
  Picture shoot() {
    viewer.frame();
    int holes = 0;
    for (int i = 0; i < size * size; ++i)
      holes += (image->getColor(i % size, i / size) - background).length() < 0.01;
    CHECK(holes == 0);
    return osg::clone(image.get(), osg::CopyOp::DEEP_COPY_ALL);
  }

  osg::Vec4f colour(const Picture& picture, Vec2 at) const {
    return picture->getColor(osg::Vec2d(at.x / width + 0.5, at.y / width + 0.5));
  }

  /// The largest change of colour among the pixels that are at least `radius` from the origin.
  double change_beyond(double radius, const Picture& before, const Picture& after) const {
    double most = 0;
    for (int y = 0; y < size; ++y) {
      for (int x = 0; x < size; ++x) {
        if (std::hypot(x - size / 2.0, y - size / 2.0) * width / size < radius) continue;
        most = std::max<double>(most, (before->getColor(x, y) - after->getColor(x, y)).length());
      }
    }
    return most;
  }

  double width;
  osgViewer::Viewer viewer;
  Picture image;
};

bool is_grass(const osg::Vec4f& colour) {
  return colour.g() > 1.2 * colour.r();
}

bool is_brown(const osg::Vec4f& colour) {
  return colour.r() > colour.g() && colour.g() > colour.b() && colour.b() > 0.02;
}

TEST_SUITE("frames" * doctest::skip()) {
  TEST_CASE("a crater turns grass to soil, changes no distant pixel, and goes when the core is detached") {
    Site site(sample::meadow());
    site.terrain->getStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    Studio studio(*site.terrain, 16);
    const Picture before = studio.shoot();
    site.blast({-0.5, 0});
    studio.shoot();
    site.blast({0.5, 0});
    const Picture after = studio.shoot();
    for (const Vec2 at : {Vec2{0.5, 0}, Vec2{-0.9, 0.3}, Vec2{1.1, -0.4}}) {
      CHECK(is_grass(studio.colour(before, at)));
      CHECK(is_brown(studio.colour(after, at)));
    }
    CHECK(studio.change_beyond(7, before, after) < 0.02);
    site.attachment.reset();
    CHECK(studio.change_beyond(0, before, studio.shoot()) == 0);
  }

  TEST_CASE("the host's soil texture shows over ground that has a shader of its own") {
    const osg::ref_ptr<osg::Image> blue = new osg::Image;
    blue->allocateImage(1, 1, 1, GL_RGB, GL_UNSIGNED_BYTE);
    std::ranges::copy(std::array<GLubyte, 3>{0, 0, 255}, blue->data());
    const osg::ref_ptr<osg::Texture2D> soil = new osg::Texture2D(blue);
    soil->setWrap(osg::Texture::WRAP_S, osg::Texture::REPEAT);
    soil->setWrap(osg::Texture::WRAP_T, osg::Texture::REPEAT);
    const osg::ref_ptr<osg::Program> green = new osg::Program;
    green->addShader(
        new osg::Shader(osg::Shader::FRAGMENT, "void main() { gl_FragColor = vec4(0, 1, 0, 1); }"));
    const auto geometry = slope(GL_TRIANGLE_STRIP);
    geometry->getOrCreateStateSet()->setAttribute(green);
    geometry->getStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    Site site(group_of({geometry}), {.soil_textures = {{material::loam, soil}}});
    Studio studio(*site.terrain, 15);
    site.blast({0, 0});
    const Picture picture = studio.shoot();
    CHECK((studio.colour(picture, {0.1, 0.2}) - osg::Vec4f(0, 0, 1, 1)).length() < 0.02);
    CHECK((studio.colour(picture, {6, 6}) - osg::Vec4f(0, 1, 0, 1)).length() < 0.02);
    int blended = 0;
    for (int i = 0; i < size * size; ++i) {
      const osg::Vec4f colour = picture->getColor(i % size, i / size);
      blended += colour.g() > 0.2 && colour.b() > 0.2;
    }
    CHECK(blended > 100);
  }

  TEST_CASE("a real mesh from a file takes a crater, with no crack") {
    const auto file = outside_file("data/terrain/meshes/bump_YUP.obj");
    if (!file) return;
    const osg::ref_ptr<osg::Node> terrain = osgDB::readRefNodeFile(file->string());  // It turns y up to z up.
    REQUIRE(terrain.valid());
    Site site(terrain);
    Studio studio(*terrain, 16);
    CHECK(!is_brown(studio.colour(studio.shoot(), {0, 0})));
    site.blast({0, 0});
    site.check_crater(*terrain, {0, 0});
    CHECK(is_brown(studio.colour(studio.shoot(), {0, 0})));
  }
}

}  // namespace
}  // namespace dtc::test
