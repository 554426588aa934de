#include <map>

#include "services/modification/modification.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

std::vector<Shape> every_shape() {
  const Modify stir([](const Pose& /*pose*/, double /*step*/, const Patch& patch, Reaction& /*reaction*/) {
    patch.press[0] = 0.003;
    patch.dig[1] = 0.02;
    patch.heap[5] = patch.heap[7] = patch.held / 3;
  });
  const MeshShape wedge{{{0.5, 0, -0.3}, {-0.5, 0.4, 0}, {-0.5, -0.4, 0}}, {{0, 1, 2}}};
  return {Wheel{},
          Wheel{0.3, 0.05, 2e5, 1e3, 0.02},
          Track{1.5, 0.4, 1e6, 1e4},
          Foot{},
          wedge,
          Blade{1.5, 0.5},
          Bucket{0.6, 0.1},
          OwnShape{0.3, stir}};
}

bool sound(const Reaction& reaction) {
  return finite(reaction.force) && finite(reaction.moment) && finite(reaction.position) &&
         finite(reaction.normal) &&
         std::isfinite(reaction.sinkage + reaction.slip + reaction.resistance + reaction.traction +
                       reaction.stiffness + reaction.shear_stiffness);
}

/// Uneven ground with strata of different densities and a void, and tools that are thrown about on it.
class Playground {
 public:
  explicit Playground(unsigned seed) : dice_(seed) {
    ground_->base().set(heights_from(
        [](double x, double y) { return x > 3 && y > 2 ? no_height : 0.3 * std::sin(x) + 0.1 * y; }));
  }

  void play() {
    if (tools_.size() < 4) add_tool();
    if (dice_.one_in(25)) {
      must(modification_.remove(tools_.front().first));
      tools_.erase(tools_.begin());
    }
    if (dice_.one_in(40)) must(modification_.detonate({place(), dice_(0, 4), dice_(-0.5, 0.1)}));
    if (dice_.one_in(60)) must(modification_.order(any_earthwork()));
    const double step = dice_.one_of({0, 0.002, 0.02, 0.02, 0.5, 3600});
    for (auto& [id, pose] : tools_) {
      const Vec3 to = dice_.one_in(20)
                          ? with_z(place(), dice_(-1, 1))
                          : pose.position + Vec3{dice_(-0.1, 0.3), dice_(-0.1, 0.1), dice_(-0.05, 0.04)};
      const double wild = dice_.one_in(10) ? 3 : 0.1;
      pose = {to,
              {1, dice_(-wild, wild), dice_(-wild, wild), dice_(-1, 1)},
              (to - pose.position) * 50,
              {0, dice_(-20, 20), 0},
              dice_(0, 2e4),
              dice_(-3, 3)};
      must(modification_.set_pose(id, pose));
    }
    FirstError errors;
    modification_.update(step, errors);
    if (!errors.status().is(ErrorCode::no_ground)) must(errors.status());
    for (const auto& tool : tools_) REQUIRE(sound(must(modification_.reaction(tool.first))));
    for (const TileChange& change : ground_->publish()) {
      std::int64_t& mass = masses_[change.tile->index] = 0;
      for (std::int32_t slot = 0; slot < tile_posts; ++slot)
        mass += ground_->column(*change.tile, slot).mass();
    }
  }

  std::int64_t gained() {
    std::int64_t mass = modification_.held();
    for (const auto& tile : masses_) mass += tile.second;
    return mass;
  }
  std::size_t tiles_changed() const { return masses_.size(); }

 private:
  Vec2 place() { return {dice_(-4, 4), dice_(-4, 4)}; }

  void add_tool() {
    const Shape shape = every_shape()[static_cast<std::size_t>(dice_(0, 8))];
    const Coupling coupling = cuts(shape) || dice_.one_in(2) ? Coupling::by_pose : Coupling::by_load;
    tools_.emplace_back(must(modification_.add(shape, coupling)), Pose{with_z(place(), dice_(-0.3, 0.6))});
  }

  Earthwork any_earthwork() {
    const Vec2 from = place();
    const Vec2 to = from + Vec2{dice_(0.5, 2), dice_(-2, 2)};
    const std::array<Earthwork, 4> all{Trench{from, to, 0.5, 0.7}, Berm{from, to, 0.4},
                                       FightingPosition{from, to, 1.5, 1, 0.4}, LevelledArea{from, to, 2}};
    return all[static_cast<std::size_t>(dice_(0, 4))];
  }

  Dice dice_;
  std::unique_ptr<Ground> ground_ =
      bare_ground({}, {{"dry-sand", 0.13}, {"wet-clayey-soil", 0.3}, {"snow", 0.2}, {"rock"}});
  Modification modification_{*ground_, {}};
  std::vector<std::pair<ModifierId, Pose>> tools_;
  std::map<TileIndex, std::int64_t> masses_;
};

TEST_CASE(
    "the soil in the ground and the tools is exactly the same after every step of any sequence of "
    "operations") {
  for (unsigned seed = 0; seed < seeds(12); ++seed) {
    CAPTURE(seed);
    Playground playground(seed);
    for (int step = 0; step < 200; ++step) {
      CAPTURE(step);
      playground.play();
      REQUIRE(playground.gained() == 0);
    }
    CHECK(playground.tiles_changed() > 10);
  }
}

TEST_CASE("a tool of no size, or past the limit, is refused") {
  Core core = core_on("dry-sand");
  const Modify nothing([](auto&&... /*arguments*/) {});
  for (const Shape& shape : std::vector<Shape>{Wheel{0.5, 0}, Track{0}, Foot{0.3, NAN}, MeshShape{}, Blade{0},
                                               Bucket{0}, OwnShape{0, nothing}, Wheel{100}, Track{1e9}}) {
    check_error(core.add_modifier(shape), ErrorCode::invalid_argument, "but must be from 0.005 to 12.8");
  }
  check_error(core.add_modifier(MeshShape{{{0, 0, 1}}, {{0, 0, 7}}}), ErrorCode::invalid_argument,
              "vertex 7");
  check_error(core.add_modifier(OwnShape{}), ErrorCode::invalid_argument, "no 'modify' command");
  check_error(core.add_modifier(Blade{}, Coupling::by_load), ErrorCode::invalid_argument,
              "cannot be coupled by load");
}

TEST_CASE(
    "a teleport leaves no trail, a tool off the map has no ground, and a buried one meets a bounded force") {
  for (const Shape& shape : every_shape()) {
    CAPTURE(shape.index());
    Core core = core_on("dry-sand");
    must(core.set_command(heights_from([](double x, double /*y*/) { return x < 100 ? 0 : no_height; })));
    const ModifierId id = must(core.add_modifier(shape));
    const auto put = [&](const Vec3& position, double step = 0.01) {
      sure(core.set_pose(id, {position}));
      sure(core.update(step));
      return sure(core.reaction(id));
    };
    put({0, 0, -0.05});
    put({20, 0, -0.05});
    CHECK(must(core.height({10, 0})) == 0);
    for (const double x : {200.0, 1e11}) {
      const Reaction off = put({x, 0, 0});
      CHECK(length(off.force) < 1e4);
      if (!std::holds_alternative<OwnShape>(shape)) CHECK(off.contact == Contact::no_ground);
    }
    const Reaction buried = put({50, 0, -5000}, 3600);
    CHECK(sound(buried));
    CHECK(length(buried.force) < 1e8);
    put({50.15, 0, -5000});
    CHECK(must(core.height({50.1, 0})) > -5);
    CHECK(core.statistics().tiles + core.statistics().packed_tiles < 400);
  }
}

TEST_CASE("a host's own modifier that fails leaves no mark") {
  Core core = core_on("dry-sand");
  const Modify careless(
      [](const Pose& /*pose*/, double /*step*/, const Patch& patch, Reaction& /*reaction*/) {
        patch.dig[0] = 0.1;
        patch.dig[1] = NAN;
      });
  must(core.set_pose(must(core.add_modifier(OwnShape{0.5, careless})), {}));
  check_error(core.update(0.01), ErrorCode::command_failed,
              "'modify' command gave a press, dig or heap that is NaN");
  CHECK(must(core.changed_posts()).empty());
}

}  // namespace
}  // namespace dtc::test
