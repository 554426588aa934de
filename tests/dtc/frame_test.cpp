#include <sstream>

#include "tests/support/checks.hpp"
#include "tests/support/fake_ig.hpp"
#include "tests/support/files.hpp"
#include "tests/support/meshers.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

/// The arrows of the sequence diagram in the docs: calls to the core, and the commands that it calls.
std::string documented_calls() {
  std::istringstream page(read_file(DTC_DOCS "/architecture.md"));
  std::string calls;
  for (std::string line; std::getline(page, line);) {
    if (line.find("->>") != std::string::npos) calls += line.substr(line.find(": ") + 2) + "; ";
  }
  return calls;
}

class Recorder {
 public:
  /// Repeats in a row count once.
  void note(std::string_view call) {
    const std::string entry = std::string(call) + "; ";
    if (!calls.ends_with(entry)) calls += entry;
  }

  template <class C>
  C recording(const C& inner = {}) {
    return C([this, inner](auto&&... arguments) {
      note(C::name);
      return inner(arguments...);
    });
  }

  std::string calls;
};

TEST_CASE("the commands of a frame are called in the order of the diagram in the docs") {
  // On this grid, one tile holds the wheels and the crater.
  Core peer = core_on("dry-sand", 0.25);
  std::vector<std::byte> incoming;
  must(peer.set_command(Send([&](std::span<const std::byte> message, const Address& /*address*/) {
    if (incoming.empty()) incoming.assign(message.begin(), message.end());
  })));
  must(peer.detonate({{30, 3}, 1}));
  settle(peer);
  must(peer.flush());

  Core core = core_on("dry-sand", 0.25, {.slumping = false, .prefetch_time = 0});
  FakeIg ig(lattice({-50, -10}, 100, 1, 1, [](double, double) { return 0; }));
  Recorder r;
  const auto level = heights_from([](double, double) { return 0; });
  const ReadPoses poses([](std::span<ModifierPose> all) {
    for (ModifierPose& each : all) each.pose.position = {2, 2, 0.4};
  });
  const Receive receive([&](std::vector<std::byte>& message) { message = std::exchange(incoming, {}); });
  const RunTasks tasks([](const Tasks& work) {
    for (std::size_t i = 0; i < work.count; ++i) work.run(work.context, i);
  });
  for (const CoreCommand& command : std::vector<CoreCommand>{
           r.recording(level), r.recording<SupplyProfiles>(), r.recording<SupplyConditions>(),
           r.recording<GroundChanged>(), r.recording(poses), r.recording<ApplyForces>(),
           r.recording<SoilResponse>(), r.recording<SizeCrater>(), r.recording<Send>(), r.recording(receive),
           r.recording(Clock([](double& now) { now = 4e9; })), r.recording<Log>(), r.recording(tasks)}) {
    must(core.set_command(command));
  }
  const ViewId view = must(core.add_view({.region = {{0, 0}, {1, 1}}}));
  for (const ViewCommand& command : std::vector<ViewCommand>{
           r.recording<CellsChanged>(), r.recording(ig.supply()), r.recording(default_mesher()),
           r.recording<ChooseMaterial>(), r.recording(ig.apply())}) {
    must(core.set_command(view, command));
  }
  for (int i = 0; i < 40; ++i) must(core.add_modifier(Wheel{}));
  must(core.detonate({{2, 2}, 1}));

  r.note("update");
  must(core.update(0.1));
  r.note("pick_up");
  must(core.pick_up(view));
  CHECK(r.calls == documented_calls());
}

TEST_CASE("a command may query, add, remove, detonate, pick up and replace itself, but not update") {
  Core core = core_on("dry-sand");
  FakeIg ig(lattice({-8, -8}, 16, 1, 1, [](double, double) { return 0; }));
  const ViewId view = ig.attach(core);
  must(core.set_command(view, CellsChanged([&](auto /*cells*/) { return core.pick_up(view).status(); })));
  const ModifierId first = must(core.add_modifier(Wheel{}));
  must(core.set_pose(first, {.position = {4, 4, 0.4}}));
  ModifierId second;
  const auto once = [&, alive = std::make_shared<int>(7)](std::span<const Reaction> reactions) {
    must(core.set_command(ApplyForces{}));
    CHECK(*alive == 7);
    CHECK(must(core.height({4, 4})) == 0);
    must(core.remove_modifier(reactions[0].id));
    second = must(core.add_modifier(Wheel{}));
    must(core.detonate({{-3, 0}, 5}));
    check_error(core.update(0), ErrorCode::busy, "running already");
  };
  must(core.set_command(ApplyForces(once)));
  settle(core);
  CHECK(core.reaction(first).is(ErrorCode::stale_id));
  CHECK(must(core.reaction(second)).contact == Contact::none);
  CHECK(must(core.height({-3, 0})) < -0.3);
  CHECK(ig.error({}, {{-80, -80}, {80, 80}}, [&](Vec2 at) { return sure(core.height(at)); }) <= 0.0201);
}

}  // namespace
}  // namespace dtc::test
