// The commands that run only where the core runs.

#include <set>
#include <stdexcept>
#include <thread>

#include "tests/behaviour/stage.hpp"
#include "tests/support/fake_ig.hpp"
#include "tests/support/meshers.hpp"

namespace dtc::test {
namespace {

std::vector<Triangle> level_lattice() {
  return lattice({-8, -8}, 4, 4, 4, [](double, double) { return 0; });
}

/// Calls `visit` with a command of each of a variant's types.
template <class... Commands>
void for_each_command(const std::variant<Commands...>* /*variant*/, const auto& visit) {
  (visit(Commands([](auto&&... /*arguments*/) {})), ...);
}

TEST_CASE("a remote core refuses the inner-loop commands by name and takes all others, as a local one does") {
  for (const Subject& subject : subjects()) {
    INFO("through ", subject.name);
    Core core = must(subject.create({}));
    std::set<std::string_view> refused;
    const auto note = [&](const auto& result, std::string_view name) {
      if (result) return;
      refused.insert(name);
      CHECK(outcome(result).find(name) != std::string::npos);
    };
    for_each_command(static_cast<CoreCommand*>(nullptr),
                     [&](auto command) { note(core.set_command(command), command.name); });
    for_each_command(static_cast<ViewCommand*>(nullptr), [&](auto command) {
      // A view takes only the command of its own form.
      using Own = decltype(command);
      ViewSettings settings{.lattice = {.step = {1, 1}}};
      if (std::is_same_v<Own, ApplyHeights>) settings.form = ViewForm::heights;
      if (std::is_same_v<Own, ApplyMeshes>) settings.form = ViewForm::meshes;
      note(core.set_command(must(core.add_view(settings)), command), command.name);
    });
    note(core.add_modifier(OwnShape{.modify = Modify([](auto&&... /*arguments*/) {})}), Modify::name);

    // As docs/proxy.md lists them.
    std::set<std::string_view> listed;
    if (subject.remote)
      listed = {SoilResponse::name, CompressSnow::name, RunTasks::name,
                Modify::name,       Triangulate::name,  ChooseMaterial::name};
    if (subject.pipelined) listed.insert(CheckReports::name);
    CHECK(refused == listed);
  }
}

TEST_CASE("the host's soil response sets the pressure") {
  play_locally([](Stage& stage) {
    Core core = stage.core_on("dry-sand");
    const ModifierId foot = must(core.add_modifier(Foot{1, 0.6}));
    must(core.set_command(SoilResponse([&](const SoilContact& contact, SoilStrength& s) {
      stage.note("strength", contact.at, contact.soil, s.n, s.kc, s.kphi, s.cohesion, s.friction_angle,
                 s.shear_modulus, s.frost_depth, s.crust_load, s.surcharge);
      CHECK(contact.id == foot);
      s.n = 1;
      s.kc = 0;
      s.kphi = 5e5;
    })));
    CHECK(stage.step(core, foot, {.position = {3.05, 2.05, -0.02}}).force.z ==
          within_percent(5e5 * 0.02 * 0.6, 2));
  });
}

TEST_CASE("the host's law of packing sets the depth of a print in snow") {
  play_locally([](Stage& stage) {
    Core core = stage.core();
    must(core.set_snow("depth = 0.3\ndensity = 200\nroughness = 0"));
    const ModifierId foot = must(core.add_modifier(Foot{1, 0.6}, Coupling::by_load));
    must(core.set_command(CompressSnow([&](const SnowContact& c, double& density) {
      stage.note("contact", c.at, c.pressure, c.width, c.depth, c.density, density);
      CHECK(c.id == foot);
      density = 300;
    })));
    stage.move(core, foot, {.position = {3, 2, 0}, .load = 9000}, 3);
    CHECK(stage.snow(core, {3, 2}).depth == near(0.3 * 200 / 300, 0.002));
  });
}

TEST_CASE("a modifier of the host's own presses, digs and heaps, and says its own force") {
  play_locally([](Stage& stage) {
    Core core = stage.core({.strata = {{"lean-clay"}}, .physics = {.slumping = false}});
    const Modify modify([&](const Pose& pose, double step, const Patch& patch, Reaction& reaction) {
      stage.note("patch", pose, step, patch.origin, patch.spacing, patch.columns, patch.rows, patch.heights,
                 patch.soils, patch.held);
      const auto post = [&](double x) {
        return std::lround(-patch.origin.y / patch.spacing) * patch.columns +
               std::lround((x - patch.origin.x) / patch.spacing);
      };
      patch.press[post(-0.3)] = 0.01;
      patch.dig[post(0)] = 0.02;
      patch.heap[post(0.3)] = 0.1;
      reaction.force = {1, 2, 3};
    });
    const SoilId gravel = must(core.find_soil("gravel"));
    const ModifierId own = must(core.add_modifier(OwnShape{0.5, modify, 5, gravel}));
    CHECK(stage.move(core, own, {}, 2).force == Vec3{1, 2, 3});
    CHECK(must(core.height({-0.3, 0})) == near(-0.02, 1e-3));
    CHECK(must(core.height({0, 0})) == near(-0.04, 1e-3));
    CHECK(must(core.height({0.3, 0})) > 0.005);
    stage.note("digest", core.digest());
  });
}

TEST_CASE("tasks on the host's threads give the ground that one thread gives") {
  play_locally([](Stage& stage) {
    std::size_t ran = 0;
    const RunTasks threads([&](const Tasks& tasks) {
      std::vector<std::jthread> all;
      for (std::size_t i = 0; i < tasks.count; ++i) all.emplace_back(tasks.run, tasks.context, i);
      ran += tasks.count;
    });
    const auto digest_with = [&](const RunTasks& command) {
      Core core = stage.core();
      must(core.set_command(command));
      for (int i = 0; i < 70; ++i)
        must(core.set_pose(must(core.add_modifier(Foot{}, Coupling::by_load)),
                           {.position = {1.0 * i, 0, 0}, .load = 900.0 + i}));
      const std::string digest = stage.settle(core);
      CHECK(must(core.height({69, 0})) < 0);
      return digest;
    };
    CHECK(digest_with(threads) == digest_with({}));
    CHECK(ran >= 3);
  });
}

TEST_CASE("the host's mesher and materials make the mesh") {
  play_locally([](Stage& stage) {
    FakeIg ig(level_lattice());
    int made = 0;
    Core core = stage.core();
    const ViewId view = ig.attach(core);
    must(core.set_command(
        view, Triangulate([&](const std::array<Vec2, 3>& corners, std::unique_ptr<Mesher>& mesher) {
          ++made;
          stage.note("corners", corners);
          return meshers().back().triangulate(corners, mesher);
        })));
    must(core.set_command(view, ChooseMaterial([](const Triangle& triangle, Surface& surface) {
                            surface.material = triangle.vertices[0].position.z < -0.1 ? 41 : 42;
                          })));
    must(core.detonate({{0.3, 1}, 1}));
    stage.settle(core);
    // The second pick-up takes vertices away.
    for (const Budgets& budgets : {Budgets{}, Budgets{.max_triangles = 50}}) {
      must(core.set_budgets(view, budgets));
      stage.note("pick-up", core.pick_up(view));
      CHECK(ig.faults({}, budgets) == "");
      CHECK(ig.extra() > 20);
      for (const auto& [id, drawn] : ig.drawn()) {
        stage.note("drawn", drawn);
        if (drawn.triangle.vertices[0].position.z < -0.1) CHECK(drawn.surface.material == 41);
      }
    }
    CHECK(made > 1);
  });
}

TEST_CASE("a mesher that fails is reported in its own words, and replaced at the next pick-up") {
  struct Broken : Mesher {
    [[noreturn]] static void fail() { throw std::runtime_error("out of nodes"); }
    void insert(std::uint32_t, Vec2, const Face&, FaceChange&) override { fail(); }
    void split(std::uint32_t, Vec2, std::uint32_t, std::uint32_t, FaceChange&) override { fail(); }
    void remove(std::uint32_t, FaceChange&) override { fail(); }
    void find(const Box2&, std::vector<Face>& faces) override { faces.push_back({0, 1, 2}); }
  };
  play_locally([](Stage& stage) {
    FakeIg ig(level_lattice());
    Core core = stage.core();
    const ViewId view = ig.attach(core);
    must(core.set_command(view, Triangulate([](const auto& /*corners*/, auto& mesher) {
                            mesher = std::make_unique<Broken>();
                          })));
    must(core.detonate({{1, 2}, 1}));
    stage.settle(core);
    stage.refused(core.pick_up(view), ErrorCode::command_failed, "out of nodes");
    must(core.set_command(view, Triangulate{}));
    CHECK(must(core.pick_up(view)).error <= 0.02);
    CHECK(ig.faults() == "");
    CHECK(ig.extra() > 20);
  });
}

}  // namespace
}  // namespace dtc::test
