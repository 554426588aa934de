// The same scene, put somewhere else or seen in other axes.

#include "tests/support/checks.hpp"
#include "tests/support/fake_ig.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

constexpr PostBox scene_posts{{-120, -120}, {120, 120}};

double hills(double x, double y) {
  return 40 + std::sin(x / 3) + 0.1 * y;
}

std::vector<double> changes(const Core& core, PostIndex shift = {}) {
  std::vector<double> values(count(scene_posts));
  sure(core.read_changes({{scene_posts.min.x + shift.x, scene_posts.min.y + shift.y},
                          {scene_posts.max.x + shift.x, scene_posts.max.y + shift.y}},
                         values));
  return values;
}

double largest_difference(const std::vector<double>& a, const std::vector<double>& b) {
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) largest = std::max(largest, std::abs(a[i] - b[i]));
  return largest;
}

TEST_CASE("the same scene at the origin and 5,000 km from it gives the same ground") {
  const auto play = [](PostIndex shift) {
    const Vec2 origin = place_of({}, shift);
    Core core = core_on("dry-sand");
    const std::vector<Triangle> terrain = lattice(origin - Vec2{16, 16}, 2, 16, 16, [&](double x, double y) {
      return hills(x - origin.x, y - origin.y);
    });
    sure(core.set_command(sure(triangles_from(terrain))));
    FakeIg ig(terrain);
    const ViewId view = ig.attach(core);
    sure(core.detonate({origin + Vec2{2.03, 1.01}, 40}));
    settle(core);
    drive(core, {}, 7000, origin + Vec2{-9.01, -3.02}, origin + Vec2{9.02, 2.5});
    sure(core.pick_up(view));
    CHECK(ig.faults() == "");
    return changes(core, shift);
  };
  const std::vector<double> here = play({0, 0});
  CHECK(std::ranges::min(here) < -0.5);
  CHECK(largest_difference(here, play({40'000'000, -30'000'000})) == 0);
}

/// A host's axes, with the way into them written out by hand.
struct Host {
  Axes axes;
  std::function<Vec3(const Vec3&)> turned;  ///< From east, north and up.
  double handedness;
  int up;  ///< Which of its coordinates is vertical.

  Vec3 place(const Vec3& v) const { return turned(v) * (1 / axes.length_unit); }
  Vec2 level(Vec2 v) const {
    const Vec3 own = place(with_z(v, 0));
    return {own.x, up == 1 ? own.z : own.y};
  }
};

struct Outcome {
  std::vector<double> changes;
  Reaction reaction;
  double height;
  std::vector<Triangle> terrain;
  std::vector<Triangle> added;
};

Outcome play(const Host& host) {
  Outcome outcome;
  outcome.terrain = lattice({-16.3, -16.1}, 4.1, 8, 8, hills);
  for (Triangle& triangle : outcome.terrain) {
    for (Vertex& vertex : triangle.vertices)
      vertex.position = host.place(vertex.position) + host.turned({1e-13, 1e-13, 1e-13});
  }
  Core core = sure(create_core({.strata = {{"dry-sand"}}, .axes = host.axes}));
  const SupplyTriangles supply(
      [&](const Box2& /*area*/, std::vector<Triangle>& all) { all = outcome.terrain; });
  sure(core.set_command(supply));
  const ViewId view = sure(core.add_view());
  sure(core.set_command(view, supply));
  sure(core.set_command(view, ApplyDelta([&](const Delta& delta) {
                          for (const MeshTriangle& added : delta.added)
                            outcome.added.push_back(added.triangle);
                        })));

  Pose pose = rolling({}, {-6, -5, 0}, 2, 0.5, 0.3);
  sure(core.add_modifier(Wheel{}, Coupling::by_load));
  sure(core.set_command(ReadPoses([&](std::span<ModifierPose> poses) {
    const Vec3 axis = host.turned({0, 0, pose.orientation.z}) * host.handedness;
    poses[0].pose = {host.place(pose.position),
                     {pose.orientation.w, axis.x, axis.y, axis.z},
                     host.place(pose.velocity),
                     host.turned(pose.angular_velocity) * host.handedness,
                     6000 / host.axes.force_unit};
  })));
  sure(core.set_command(
      ApplyForces([&](std::span<const Reaction> reactions) { outcome.reaction = reactions[0]; })));
  sure(core.detonate({host.level({3.01, -6.02}), 20}));
  for (int i = 0; i < 200; ++i, pose.position = pose.position + pose.velocity * 0.02) sure(core.update(0.02));
  sure(core.pick_up(view));
  outcome.changes = changes(core);
  outcome.height = sure(core.height(host.level({3, -6})));
  return outcome;
}

TEST_CASE("a host in its own axes and units gets the same ground, forces and corners") {
  const Outcome plain = play({{}, [](const Vec3& v) { return v; }, 1, 2});
  const std::vector<Host> hosts{
      {{Axis::x, Axis::minus_z, Axis::y}, [](const Vec3& v) { return Vec3{v.x, v.z, -v.y}; }, 1, 1},
      {{Axis::x, Axis::z, Axis::y, 0.01}, [](const Vec3& v) { return Vec3{v.x, v.z, v.y}; }, -1, 1},
      {{Axis::y, Axis::x, Axis::minus_z, 0.3048, 4.448},
       [](const Vec3& v) { return Vec3{v.y, v.x, -v.z}; },
       1,
       2}};
  for (const Host& host : hosts) {
    CAPTURE(host.axes.length_unit);
    const Outcome own = play(host);
    const double force_unit = host.axes.force_unit;
    CHECK(largest_difference(own.changes, plain.changes) < 1.5e-4);
    CHECK(length(own.reaction.force * force_unit - host.turned(plain.reaction.force)) < 0.01);
    CHECK(length(own.reaction.moment * (force_unit * host.axes.length_unit) -
                 host.turned(plain.reaction.moment) * host.handedness) < 0.01);
    CHECK(length(own.reaction.position - host.place(plain.reaction.position)) < 1e-4);
    const Vec3 top = host.place({0, 0, plain.height});
    CHECK(own.height == near(top.y + top.z, 1e-6));

    // A corner that did not move comes back bit for bit.
    int corners = 0;
    for (const Triangle& added : own.added) {
      for (const Vertex& vertex : added.vertices) {
        for (const Triangle& original : own.terrain) {
          const Vec3& corner = original.vertices[0].position;
          if (length(corner - vertex.position) > 1e-9) continue;
          ++corners;
          CHECK(corner == vertex.position);
        }
      }
    }
    CHECK(corners > 20);
  }
}

}  // namespace
}  // namespace dtc::test
