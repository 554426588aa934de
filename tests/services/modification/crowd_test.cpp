// Many modifiers at once, and what makes them cheap.

#include <set>

#include "services/modification/teams.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/workloads.hpp"

namespace dtc::test {
namespace {

constexpr double step = 1.0 / 60;

/// Loaded wheels on seeded straight courses through one field, so that many cross and some share tiles.
struct Crowd {
  Core core;
  std::vector<Pose> poses;
  std::vector<Vec3> forces;

  explicit Crowd(std::size_t wheels, double side, const Physics& physics = {})
      : core(core_on("dry-sand", 0.1, physics)) {
    Dice dice(7);
    for (std::size_t i = 0; i < wheels; ++i) {
      sure(core.add_modifier(Wheel{}, Coupling::by_load));
      poses.push_back(rolling({}, {dice(0, side), dice(0, side), 0}, 5, dice(0, 6.28)));
      poses.back().load = 6000;
    }
    sure(core.set_command(ReadPoses([this](std::span<ModifierPose> asked) {
      for (std::size_t i = 0; i < asked.size(); ++i) asked[i].pose = poses[i];
    })));
    sure(core.set_command(ApplyForces([this](std::span<const Reaction> reactions) {
      for (const Reaction& reaction : reactions) forces.push_back(reaction.force);
    })));
  }

  Status advance() {
    for (Pose& pose : poses) pose.position = pose.position + pose.velocity * step;
    return core.update(step);
  }
  void run(int steps) {
    for (int i = 0; i < steps; ++i) sure(advance());
  }
};

TEST_CASE("no two teams share a tile, and modifiers that do keep their order") {
  for (const unsigned seed : chosen_seeds(20)) {
    INFO("seed ", seed);
    Dice dice(seed);
    const double side = dice(50, 1500);
    std::vector<PostBox> reaches(200);
    for (PostBox& reach : reaches) {
      const PostIndex at{floor_index(dice(-side, side)), floor_index(dice(-side, side))};
      if (!dice.one_in(10)) reach = padded(PostBox{at, at}, 12);
    }
    Teams teams;
    teams.form(reaches, 8);
    std::map<TileIndex, std::pair<std::size_t, std::uint32_t>> last_writers;
    std::multiset<std::uint32_t> everyone;
    int clashes = 0;
    for (std::size_t team = 0; team < teams.count(); ++team) {
      for (const std::uint32_t member : teams.members(team)) {
        everyone.insert(member);
        for_each_tile(reaches[member], [&](TileIndex tile) {
          auto& last = last_writers.try_emplace(tile, team, member).first->second;
          clashes += last.first != team || std::exchange(last.second, member) > member ? 1 : 0;
        });
      }
    }
    CHECK(clashes == 0);
    CHECK(everyone.size() == 200);
    CHECK(std::set(everyone.begin(), everyone.end()).size() == 200);
    if (side > 700) CHECK(teams.count() > 15);
  }
}

TEST_CASE("wheels that cross each other's ruts leave the same ground however their tasks are run") {
  Crowd plain(150, 60);
  Crowd other(150, 60);
  std::size_t runs = 0;
  SUBCASE("on two threads") {
    must(other.core.set_command(two_threads()));
  }
  SUBCASE("backwards") {
    must(other.core.set_command(RunTasks([](const Tasks& tasks) {
      for (std::size_t i = tasks.count; i-- > 0;) tasks.run(tasks.context, i);
    })));
  }
  SUBCASE("under a snapshot, which keeps the writing on one thread") {
    must(other.core.set_command(two_threads()));
    must(other.core.take_snapshot());
  }
  SUBCASE("by a command that gives up once the forces are out") {
    must(other.core.set_command(RunTasks([&](const Tasks& tasks) -> Status {
      const bool gives_up = ++runs % 2 == 0;
      for (std::size_t i = 0; i < (gives_up ? 1 : tasks.count); ++i) tasks.run(tasks.context, i);
      return gives_up ? Error{ErrorCode::command_failed, "no threads"} : Status{};
    })));
  }
  plain.run(60);
  for (int i = 0; i < 60; ++i) {
    const Status status = other.advance();
    CHECK(status.is(ErrorCode::command_failed) == (runs > 0));
  }
  CHECK((other.forces == plain.forces));
  CHECK(must(other.core.digest()) == must(plain.core.digest()));
  CHECK(must(plain.core.changed_posts()).size() > 400);
}

TEST_CASE("a rut that may lag is written less often, and comes out much the same, under the same forces") {
  Crowd prompt(1, 1);
  Crowd lagging(1, 1, {.rut_lag = 0.06});
  int writes = 0;
  must(lagging.core.set_command(GroundChanged([&](auto /*posts*/) { ++writes; })));
  const Vec2 start = plan(prompt.poses[0].position);
  const Vec2 forward = plan(prompt.poses[0].velocity) * (1.0 / 5);
  for (Crowd* crowd : {&prompt, &lagging}) crowd->run(121);
  CHECK(writes <= 41);
  for (std::size_t i = 10; i < 121; ++i) CHECK(length(lagging.forces[i] - prompt.forces[i]) < 60);

  // Once the wheel has stood for that long, the rut has caught up.
  for (Crowd* crowd : {&prompt, &lagging}) {
    crowd->run(1);
    crowd->poses[0].velocity = crowd->poses[0].angular_velocity = {};
    crowd->run(4);
  }
  const double depth = -must(prompt.core.height(start + forward * 5));
  REQUIRE(depth > 0.03);
  for (int along = 10; along <= 102; ++along) {
    for (const double aside : {-0.25, 0.0, 0.1, 0.25}) {
      const Vec2 at = start + forward * (0.1 * along) + left_of(forward) * aside;
      INFO(along, " dm along, ", aside, " m aside");
      CHECK(std::abs(must(lagging.core.height(at)) - must(prompt.core.height(at))) <
            (aside == 0 ? 0.1 : 0.25) * depth);
    }
  }
}

}  // namespace
}  // namespace dtc::test
