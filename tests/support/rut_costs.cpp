#include "tests/support/rut_costs.hpp"

#include "tests/support/dice.hpp"
#include "tests/support/workloads.hpp"

namespace dtc::test {
namespace {

constexpr double steps_per_metre = 100;

Core listener() {
  return core_on("dry-sand", 0.05);
}

void join(Core& a, Core& b, const Clock& clock) {
  for (const auto& [from, to] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    sure(from->set_command(clock));
    connect(*from, *to);
  }
}

double changed_heights(const Core& core) {
  double count = 0;
  for (const PostBox& box : sure(core.changed_posts())) {
    std::vector<double> changes(dtc::count(box));
    sure(core.read_changes(box, changes));
    count += static_cast<double>(std::ranges::count_if(changes, [](double change) { return change != 0; }));
  }
  return count;
}

}  // namespace

RutCosts measure_rut(double metres, double heading, const std::function<double()>& heap) {
  // A wall clock with jitter, whose stamps cost more than round ones.
  double now = 1.8e9;
  Dice dice(1);
  const Clock clock([&](double& time) { time = now + dice(0, 0.002); });
  RutCosts costs;
  const double empty_heap = heap();
  RollingWheels scene(1, radians(heading));
  Core& core = scene.core();
  const auto idle = [&](Core& other, int steps) {
    for (; steps > 0; --steps, now += 0.1) sure(first_failure({core.update(0.1), other.update(0.1)}));
  };
  {
    Core peer = listener();
    join(core, peer, clock);
    for (int i = 0; i < metres * steps_per_metre; ++i, now += 0.002) {
      scene.step();
      sure(peer.update(0.002));
    }
    const Statistics sent = core.statistics();
    costs.live_bytes_per_post = static_cast<double>(sent.bytes_sent) / static_cast<double>(sent.posts_sent);
    sure(core.set_command(ReadPoses([](std::span<ModifierPose> poses) { poses[0].active = false; })));
    idle(peer, 50);
  }
  {
    Core joiner = listener();
    join(core, joiner, clock);
    const auto traffic = [&] {
      return static_cast<double>(core.statistics().bytes_sent + joiner.statistics().bytes_sent);
    };
    const double before = traffic();
    const std::string whole = sure(core.digest());
    for (int seconds = 0; sure(joiner.digest()) != whole; ++seconds) {
      if (seconds == 600) throw std::runtime_error("the joiner does not catch up");
      idle(joiner, 10);
    }
    const double caught_up = traffic();
    costs.bulk_bytes_per_post = (caught_up - before) / changed_heights(core);
    idle(joiner, 600);
    costs.quiet_bytes_per_second = (traffic() - caught_up) / 60;
  }
  costs.memory = heap() - empty_heap;
  return costs;
}

}  // namespace dtc::test
