#include "tests/adapters/nats/node.hpp"

namespace dtc::test {

Settings zoned() {
  return {.strata = {{"dry-sand"}}, .network = {.zone_cells = 1}};
}

nats::LinkSettings options_for(const std::string& url, const Box2& region) {
  return {.servers = {url}, .exercise = "test", .interest = {.region = region}, .timeout = 60};
}

Node::Node(const Settings& its_settings) : settings(its_settings), core(sure(create_core(settings))) {}

Node::Node(const nats::LinkSettings& options, const Settings& its_settings) : Node(its_settings) {
  link.emplace(sure(nats::Link::open(core, settings, options)));
}

void Node::frame() {
  if (link) sure(link->poll());
  sure(core.update(0.02));
}

void Node::drive(double west, double east, double y, const std::function<void()>& each_frame) {
  const ModifierId wheel = sure(core.add_modifier(Wheel{.radius = 0.5, .width = 0.3}, Coupling::by_load));
  for (int i = 0; west + 0.04 * i <= east; ++i) {
    sure(core.set_pose(wheel, {.position = {west + 0.04 * i, y, 0}, .velocity = {2, 0, 0}, .load = 5000}));
    frame();
    if (each_frame) each_frame();
  }
  sure(core.remove_modifier(wheel));
  do {
    frame();
  } while (core.statistics().pending_work > 0);
}

void Node::sync() {
  sure(link->sync(60));
  frame();
}

}  // namespace dtc::test
