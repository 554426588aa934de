#include "tests/dtc/authority_scene.hpp"

namespace dtc::test {

Settings Range::settings(NetworkRole role) {
  Soil soil = sure(standard_soil("sandy-loam"));
  soil.density = 1200;
  soil.swell = 0.2;
  return {.soils = {soil}, .network = {.role = role}};
}

Range::Node& Range::join(const Settings& settings) {
  Settings own = settings;
  if (own.network.writer == 0) own.network.writer = 100 * static_cast<std::uint64_t>(now_) + nodes_.size();
  Node& node = nodes_.emplace_back(Node{sure(create_core(own)), link_.join()});
  sure(node->set_command(node.end.send()));
  sure(node->set_command(node.end.receive()));
  sure(node->set_command(Clock([this](double& time) { time = now_; })));
  sure(node->set_command(
      Log([&node](Severity /*severity*/, std::string_view text) { node.warnings += text; })));
  return node;
}

void Range::kill(Node& node) {
  node.end.leave();
  nodes_.remove_if([&](const Node& each) { return &each == &node; });
}

void Range::run(double seconds, const std::function<void(double)>& each) {
  for (std::int64_t i = 1; i <= rounded(seconds / step); ++i) {
    if (each) each(static_cast<double>(i) * step);
    now_ += step;
    link_.advance(step);
    for (Node& node : nodes_) sure(node->update(step));
  }
}

bool Range::settle() {
  // Twice running, since what is on the link shows in neither.
  for (int second = 0, calm = 0; second < 120; ++second) {
    run(1);
    const std::string digest = sure(nodes_.front()->digest());
    const bool same = std::ranges::all_of(nodes_, [&](Node& node) {
      return node->statistics().pending_work == 0 && sure(node->digest()) == digest;
    });
    calm = same ? calm + 1 : 0;
    if (calm == 2) return true;
  }
  return false;
}

Mass mass_of(const Core& core) {
  Mass mass;
  for (const PostBox& box : sure(core.changed_posts())) {
    for_each_post(box, [&](PostIndex post) {
      // On a post's 0.01 m2, 0.1 mm is 1 g of loose soil, or 1.2 g of the strata.
      const GroundSample sample = sure(core.sample(place_of({}, post)));
      const std::int64_t cut = rounded((sample.loose - sample.compaction - sample.change) * 1e4);
      const std::int64_t dug = rounded(1.2 * static_cast<double>(cut));
      mass.dug += dug;
      mass.gained += rounded(sample.loose * 1e4) - dug;
    });
  }
  return mass;
}

Dozer::Dozer(Core& core, Vec2 from, double angle)
    : core_(core), from_(from), angle_(angle), blade_(sure(core.add_modifier(Blade{3, 1}))) {
  for (ModifierId& track : tracks_) track = sure(core.add_modifier(Track{2, 0.5}, Coupling::by_load));
}

void Dozer::place(double distance) {
  const Vec2 forward{std::cos(angle_), std::sin(angle_)};
  Pose pose{with_z(from_ + forward * distance, -0.15), from_yaw(angle_), with_z(forward, 0)};
  sure(core_.set_pose(blade_, pose));
  pose.load = 50'000;
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    pose.position = with_z(from_ + forward * (distance - 2) + left_of(forward) * (i == 0 ? 1 : -1), 0);
    sure(core_.set_pose(tracks_[i], pose));
  }
}

void Dozer::remove() {
  for (const ModifierId id : {blade_, tracks_[0], tracks_[1]}) sure(core_.remove_modifier(id));
}

}  // namespace dtc::test
