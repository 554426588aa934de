#include "tests/support/federation.hpp"

#include <set>

#include "tests/support/dice.hpp"

namespace dtc::test {

Federation::Federate& Federation::join(Settings settings) {
  settings.strata = {{"dry-sand"}};
  settings.network.writer = federates_.size() + 1;
  Federate& federate = federates_.emplace_back(Federate{sure(create_core(settings)), link_.join()});
  sure(federate.core.set_command(federate.end.send()));
  sure(federate.core.set_command(federate.end.receive()));
  sure(federate.core.set_command(
      Clock([this, &federate](double& now) { now = 1000 + time_ + federate.skew; })));
  return federate;
}

void Federation::kill(Federate& federate) {
  federate.gone = true;
  federate.end.leave();
}

void Federation::run(double seconds) {
  for (auto frames = std::lround(seconds / step); frames > 0; --frames) {
    time_ += step;
    link_.advance(step);
    for (Federate& federate : federates_) {
      federate.behind += step;
      if (!federate.gone && time_ >= federate.paused_until)
        sure(federate.core.update(std::exchange(federate.behind, 0)));
    }
  }
}

double Federation::converge(double limit) {
  for (const double start = time_; time_ - start < limit;) {
    run(0.5);
    std::set<std::string> digests;
    std::uint64_t work = 0;
    for (const Federate& federate : federates_) {
      if (federate.gone) continue;
      digests.insert(sure(federate.core.digest()));
      work += federate.core.statistics().pending_work + federate.core.statistics().unsent_tiles;
    }
    if (digests.size() == 1 && work == 0) return time_ - start;
  }
  throw std::logic_error("the peers do not converge");
}

void Federation::drive(Core& core, Vec2 from, Vec2 to, double load) {
  const Wheel wheel;
  const ModifierId id = sure(core.add_modifier(wheel, Coupling::by_load));
  const auto frames = std::lround(length(to - from) / (4 * step));
  for (long frame = 0; frame <= frames; ++frame) {
    const Vec2 at = from + (to - from) * (static_cast<double>(frame) / static_cast<double>(frames));
    Pose pose = rolling(wheel, with_z(at, 0), 4, std::atan2(to.y - from.y, to.x - from.x));
    pose.load = load;
    sure(core.set_pose(id, pose));
    run(step);
  }
  sure(core.remove_modifier(id));
}

Ordeal ordeal(unsigned seed, std::size_t peers, bool unsteady) {
  Dice dice(seed);
  Federation all({.loss = 0.3, .latency = 0.05, .jitter = 0.2, .duplication = 0.1, .seed = seed});
  const auto join = [&] { all.join().skew = unsteady ? dice(-15, 15) : 0; };
  const auto anyone = [&]() -> Federation::Federate& {
    for (;;) {
      auto& federate =
          all.federates()[static_cast<std::size_t>(dice(0, static_cast<double>(all.federates().size())))];
      if (!federate.gone) return federate;
    }
  };
  const auto anywhere = [&] { return Vec2{dice(-6, 6), dice(-6, 6)}; };
  const auto busy_until = [&](double time) {
    while (all.time() < time) {
      for (std::size_t i = 0; i < peers; i += 5) sure(anyone().core.detonate({anywhere(), dice(0.2, 2)}));
      if (unsteady) anyone().paused_until = all.time() + dice(0, 4);
      const Vec2 from = anywhere();
      const double heading = dice(0, 7);
      all.drive(anyone().core, from, from + Vec2{std::cos(heading), std::sin(heading)} * 2.0);
    }
  };

  for (std::size_t i = 1; i < peers; ++i) join();
  busy_until(dice(1, 3));
  for (std::size_t i = 0; i < peers / 2; ++i) all.link().set_group(all.federates()[i].end, 1);
  const Vec2 apart{300, -200};
  sure(all[0].detonate({apart, 1}));
  busy_until(dice(4, 6));
  all.kill(all.federates()[1]);
  join();
  busy_until(dice(7, 9));
  for (const auto& federate : all.federates()) all.link().set_group(federate.end, 0);
  busy_until(dice(10, 11));
  join();
  busy_until(12);

  const auto mean = [&](std::uint64_t (SimulatedLink::End::*bytes)() const) {
    double sum = 0;
    for (const auto& federate : all.federates()) sum += static_cast<double>((federate.end.*bytes)());
    return sum / static_cast<double>(peers);
  };
  Ordeal result{.catch_up_time = all.converge()};
  result.bytes_per_second = mean(&SimulatedLink::End::bytes_sent) / all.time();
  const Core& last = all.federates().back().core;
  result.changed_tiles = sure(last.changed_posts()).size();
  if (sure(last.height(apart)) > -0.1) throw std::logic_error("a crater was lost");

  all.run(20);
  const double sent = mean(&SimulatedLink::End::bytes_sent);
  const double received = mean(&SimulatedLink::End::bytes_received);
  all.run(20);
  result.quiet_sent = (mean(&SimulatedLink::End::bytes_sent) - sent) / 20;
  result.quiet_received = (mean(&SimulatedLink::End::bytes_received) - received) / 20;
  all.converge(0.5);
  return result;
}

}  // namespace dtc::test
