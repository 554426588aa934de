#include "tests/adapters/dis/exercise.hpp"

#include <numbers>

namespace dtc::test {

dis::GatewaySettings on_the_equator() {
  return {.placement = {.lonlat = Vec2{}}, .carry_ground = true};
}

Vec3 near_null_island(Vec2 at, double height) {
  return {6'378'137 + height, at.x, at.y};
}

dis::Euler level(double heading) {
  return {std::numbers::pi / 2, -heading, -std::numbers::pi / 2};
}

dis::EntityState driving(Vec2 at, double speed, std::uint8_t category, std::uint16_t number) {
  return {.id = {{9, 9}, number},
          .type = {1, 1, 222, category},
          .velocity = {0, speed, 0},
          .location = near_null_island(at, 1),
          .orientation = level(0),
          .reckoning = dis::Reckoning::rvw};
}

dis::Detonation shell(Vec2 at, std::uint16_t number) {
  return {.event = {{9, 9}, number},
          .location = near_null_island(at),
          .type = {2, 9, 225, 2, 14, 2},
          .warhead = 1000,
          .fuse = 1000,
          .result = 3};
}

Core loam_core(Settings settings) {
  if (settings.physics.posts_per_update == Physics{}.posts_per_update)
    settings.physics.posts_per_update = 20'000;
  return must(create_core(settings));
}

double change_at(const Core& core, Vec2 at) {
  return must(core.sample(at)).change;
}

void check_crater(const Core& core, const Explosion& explosion) {
  Core direct = loam_core();
  must(direct.detonate(explosion));
  do must(direct.update(0.05));
  while (direct.statistics().pending_work > 0);
  REQUIRE(change_at(direct, explosion.at) < -0.05);
  double worst = 0;
  for (int i = -20; i <= 20; ++i) {
    const Vec2 at{explosion.at.x + 0.2 * i, explosion.at.y};
    worst = std::max(worst, std::abs(change_at(core, at) - change_at(direct, at)));
  }
  INFO("the depth is ", -change_at(core, explosion.at), " m, and not ", -change_at(direct, explosion.at));
  CHECK(worst < 0.01);
}

DisExercise::DisExercise(const SimulatedLinkSettings& settings)
    : link(must(SimulatedLink::create(settings))) {}

DisExercise::Node& DisExercise::join(dis::GatewaySettings settings, const Settings& core) {
  Node& node = nodes.emplace_back(Node{loam_core(core), link.join()});
  if (settings.simulator.site == 1) settings.simulator.application = static_cast<std::uint16_t>(nodes.size());
  settings.clock = Clock([this](double& now) { now = time; });
  must(node.core.set_command(settings.clock));
  const Receive receive([this, next = node.end.receive()](std::vector<std::byte>& datagram) {
    Status status = next(datagram);
    dis::ReadCounts ignored;
    for (const dis::Pdu& pdu : dis::read_datagram(datagram, 0, ignored)) {
      if (const auto* burst = std::get_if<dis::Detonation>(&pdu.body))
        shells_heard.insert(burst->event.number);
    }
    return status;
  });
  node.gateway = must(dis::Gateway::create(node.core, settings, receive, node.end.send()));
  return node;
}

DisExercise::Node& DisExercise::join_alone(dis::GatewaySettings settings, const Settings& core) {
  settings.duty = dis::Duty::always;
  return join(std::move(settings), core);
}

void DisExercise::crash(Node& node) {
  node.end.leave();
  node.stalled = true;
}

void DisExercise::run(double seconds) {
  for (long frames = std::lround(seconds / step); frames > 0; --frames) {
    time += step;
    link.advance(step);
    for (Node& node : nodes) {
      if (node.stalled) continue;
      if (node.gateway) must(node.gateway->update(step));
      must(node.core.update(step));
    }
  }
}

void DisExercise::send(const dis::Body& body, std::uint8_t exercise) const {
  send_bytes(bytes_of({7, exercise, dis::timestamp_of(time), body}));
}

void DisExercise::send_bytes(const std::string& datagram) const {
  must(outsider.send()(std::as_bytes(std::span(datagram)), {}));
}

std::vector<std::string> DisExercise::overheard() const {
  std::vector<std::string> all;
  for (std::vector<std::byte> datagram; outsider.receive()(datagram) && !datagram.empty(); datagram.clear())
    all.push_back(text_of(datagram));
  return all;
}

std::uint64_t DisExercise::craters() const {
  std::uint64_t sum = 0;
  for (const Node& node : nodes) sum += node.gateway ? node.counts().craters : 0;
  return sum;
}

}  // namespace dtc::test
