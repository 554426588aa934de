#include "tests/adapters/proxy/served.hpp"

namespace dtc::test {

std::vector<std::string> dtcsim(const std::string& command, const std::vector<std::string>& options) {
  std::vector<std::string> words{DTCSIM, command};
  words.insert(words.end(), options.begin(), options.end());
  return words;
}

Served::Served(std::vector<std::string> options) : options_(std::move(options)) {
  start();
}

void Served::start() {
  std::vector<std::string> words = dtcsim("serve", options_);
  words.insert(words.end(), {"--listen", address_});
  process_ = std::make_unique<Process>(words);
  address_ = process_->line_after("listening on ");
}

Driver::Driver(Core& core, Vec2 start)
    : core_(core), id_(sure(core.add_modifier(Wheel{0.5, 0.3}, Coupling::by_load))), at_(start) {}

Status Driver::step() {
  at_.x += 0.04;
  Pose pose = rolling(Wheel{0.5, 0.3}, {at_.x, at_.y, 0}, 2);
  pose.load = load;
  sure(core_.set_pose(id_, pose));
  return core_.update(0.02);
}

void Driver::drive(int steps) {
  for (int i = 0; i < steps; ++i) sure(step());
}

std::string settled(Core& core) {
  do {
    sure(core.update(0.01));
    sure(core.flush());
  } while (core.statistics().pending_work > 0);
  return sure(core.digest());
}

}  // namespace dtc::test
