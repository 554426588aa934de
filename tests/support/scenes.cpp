#include "tests/support/scenes.hpp"

namespace dtc::test {

Core core_on(const std::string& soil, double spacing, const Physics& physics) {
  return sure(create_core({.grid = {spacing}, .strata = {{soil}}, .physics = physics}));
}

std::unique_ptr<Ground> bare_ground(const Grid& grid, const std::vector<NamedStratum>& strata) {
  const SoilTable soils = sure(SoilTable::create({}));
  return std::make_unique<Ground>(grid, soils, sure(soils.profile(strata)));
}

void sculpt(Ground& ground, const PostBox& posts, const HeightFunction& change) {
  for_each_post(posts, [&](PostIndex post) {
    const Vec2 at = place_of(ground.grid(), post);
    ground.write(*sure(ground.open(tile_of(post))), slot_of(post),
                 {static_cast<std::int32_t>(rounded(change(at.x, at.y) / height_unit))});
  });
}

std::vector<Triangle> lattice(Vec2 origin, double step, int columns, int rows, const HeightFunction& height) {
  const auto vertex = [&](int x, int y) {
    const Vec2 offset{x * step, y * step};
    const Vec2 at = origin + offset;
    return Vertex{with_z(at, height(at.x, at.y)), offset * 0.1};
  };
  std::vector<Triangle> triangles;
  for_each_post({{0, 0}, {columns - 1, rows - 1}}, [&](PostIndex square) {
    const auto [x, y] = square;
    triangles.push_back({triangles.size(), {vertex(x, y), vertex(x + 1, y), vertex(x + 1, y + 1)}});
    triangles.push_back({triangles.size(), {vertex(x, y), vertex(x + 1, y + 1), vertex(x, y + 1)}});
  });
  return triangles;
}

Pose rolling(const Wheel& wheel, const Vec3& position, double speed, double angle, double slip) {
  const Vec2 forward{std::cos(angle), std::sin(angle)};
  const double rim_speed = slip > 0 ? speed / (1 - slip) : speed * (1 + slip);
  return {position, from_yaw(angle), with_z(forward * speed, 0),
          with_z(left_of(forward) * (rim_speed / wheel.radius), 0)};
}

Reaction drive(Core& core, const Wheel& wheel, double load, Vec2 from, Vec2 to, double speed, double rate) {
  const ModifierId id = sure(core.add_modifier(wheel, Coupling::by_load));
  const Vec2 path = to - from;
  const auto steps = static_cast<int>(std::lround(length(path) / speed * rate));
  for (int i = 0; i <= steps; ++i) {
    Pose pose = rolling(wheel, with_z(from + path * (static_cast<double>(i) / steps), 0), speed,
                        std::atan2(path.y, path.x));
    pose.load = load;
    sure(core.set_pose(id, pose));
    sure(core.update(1 / rate));
  }
  const Reaction last = sure(core.reaction(id));
  sure(core.remove_modifier(id));
  sure(core.update(1 / rate));
  return last;
}

void settle(Core& core) {
  do {
    sure(core.update(0.01));
  } while (core.statistics().pending_work > 0);
}

void connect(Core& from, Core& to) {
  sure(from.set_command(Send([&to](std::span<const std::byte> message, const Address& /*address*/) {
    return to.receive(message);
  })));
}

}  // namespace dtc::test
