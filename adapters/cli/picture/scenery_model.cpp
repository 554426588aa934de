#include <numbers>

#include "adapters/cli/picture/model.hpp"
#include "adapters/scenario/noise.hpp"

namespace dtc::cli {
namespace {

using scenario::chance;
using scenario::Colour;

constexpr double full_turn = 2 * std::numbers::pi;

/// A flat, convex polygon.
void add_polygon(Model& model, std::span<const Vec3> corners, Colour colour) {
  const auto first = static_cast<std::uint32_t>(model.points.size());
  const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  for (const Vec3& corner : corners) model.points.push_back({corner, normal});
  for (std::uint32_t i = 2; i < corners.size(); ++i) {
    model.facets.push_back({{first, first + i - 1, first + i}, Finish::paint, 0, colour});
  }
}

void add_block(Model& model, const scenario::Block& block) {
  const auto corner = [&](unsigned bits) {
    const auto& [low, high] = block.box;
    return block.origin + block.axes * Vec3{(bits & 1U) != 0 ? high.x : low.x,
                                            (bits & 2U) != 0 ? high.y : low.y,
                                            (bits & 4U) != 0 ? high.z : low.z};
  };
  constexpr std::array<std::array<unsigned, 4>, 6> sides{
      {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}};
  for (const auto& [a, b, c, d] : sides) {
    add_polygon(model, std::array{corner(a), corner(b), corner(c), corner(d)}, block.colour);
  }
}

void add_drum(Model& model, const Vec3& centre, const Vec3& axle, Wheel size, Colour colour) {
  constexpr int sides = 16;
  const Vec3 half = axle * (size.width / 2);
  const Vec3 ahead = normalized(cross(axle, {0, 0, 1}));
  const Vec3 up = cross(ahead, axle);
  std::vector<Vec3> left;
  std::vector<Vec3> right;
  for (int i = 0; i < sides; ++i) {
    const double angle = full_turn * i / sides;
    const Vec3 rim = centre + (ahead * std::cos(angle) + up * std::sin(angle)) * size.radius;
    left.push_back(rim + half);
    right.push_back(rim - half);
  }
  for (int i = 0; i < sides; ++i) {
    const int next = (i + 1) % sides;
    add_polygon(model, std::array{left[i], left[next], right[next], right[i]}, colour);
  }
  add_polygon(model, left, colour);
  add_polygon(model, right, colour);
}

void add_house(Model& model, const scenario::House& house) {
  const Basis axes = basis_of(heading(house.heading));
  const auto at = [&](double x, double y, double z) { return house.foot + axes * Vec3{x, y, z}; };
  const auto block = [&](const Box3& box, Colour colour) {
    add_block(model, {house.foot, axes, box, colour});
  };
  const double x = house.size.x / 2;
  const double y = house.size.y / 2;
  const double eaves = house.size.z;
  const double ridge = eaves + 0.85 * y;
  block({{-x, -y, -2}, {x, y, eaves}}, house.walls);
  block({{x / 3, -0.9, eaves}, {x / 3 + 0.7, -0.2, ridge + 0.7}}, house.walls);
  for (const double side : {-1.0, 1.0}) {
    add_polygon(model, std::array{at(side * x, -y, eaves), at(side * x, y, eaves), at(side * x, 0, ridge)},
                house.walls);
    const double edge = side * (y + 0.5);
    add_polygon(model,
                std::array{at(-x - 0.4, edge, eaves - 0.35), at(x + 0.4, edge, eaves - 0.35),
                           at(x + 0.4, 0, ridge + 0.08), at(-x - 0.4, 0, ridge + 0.08)},
                house.roof);
  }
  // A window is a dark block that pokes through two opposite walls.
  constexpr Colour glass{0.17F, 0.2F, 0.24F};
  constexpr double storey = 2.6;
  for (int floor = 0; (floor + 1) * storey < eaves; ++floor) {
    const double sill = 1 + floor * storey;
    for (const double share : {-0.6, 0.0, 0.6}) {
      block({{share * x - 0.5, -y - 0.04, sill}, {share * x + 0.5, y + 0.04, sill + 1.2}}, glass);
    }
    for (const double share : {-0.45, 0.45}) {
      block({{-x - 0.04, share * y - 0.5, sill}, {x + 0.04, share * y + 0.5, sill + 1.2}}, glass);
    }
  }
}

/// Turns an outline of (radius, height) about the vertical, with each point a little out of place.
void add_crown(Model& model, const Vec3& foot, std::span<const Vec2> outline, std::uint32_t sides,
               Colour colour) {
  const auto first = static_cast<std::uint32_t>(model.points.size());
  for (std::uint32_t ring = 0; ring < outline.size(); ++ring) {
    const Vec2 along =
        outline[std::min<std::size_t>(ring + 1, outline.size() - 1)] - outline[std::max(ring, 1U) - 1];
    for (std::uint32_t side = 0; side < sides; ++side) {
      const double angle = full_turn * (side + 0.5 * ring + chance(first, 0)) / sides;
      const Vec2 out{std::cos(angle), std::sin(angle)};
      const double radius = outline[ring].x * (0.8 + 0.4 * chance(first + ring, side, 1));
      const double height = outline[ring].y + outline[ring].x * 0.3 * (chance(first + ring, side, 2) - 0.5);
      model.points.push_back(
          {foot + with_z(out * radius, height), normalized(with_z(out * along.y, -along.x))});
      if (ring == 0) continue;
      const std::uint32_t here = first + ring * sides + side;
      const std::uint32_t next = first + ring * sides + (side + 1) % sides;
      model.facets.push_back({{here - sides, next - sides, here}, Finish::foliage, 0, colour});
      model.facets.push_back({{next - sides, next, here}, Finish::foliage, 0, colour});
    }
  }
}

void add_tree(Model& model, const scenario::Tree& tree, bool near) {
  const auto luck = [&](std::uint64_t seed) {
    return chance(std::llround(tree.foot.x), std::llround(tree.foot.y), seed);
  };
  const double h = tree.height;
  const auto tint = static_cast<float>(luck(0));
  const Colour colour = tree.conifer ? Colour{0.16F + 0.07F * tint, 0.29F + 0.06F * tint, 0.18F}
                                     : Colour{0.26F + 0.17F * tint, 0.41F + 0.08F * tint, 0.16F};
  if (near)
    add_block(model, {tree.foot, {}, {{-0.18, -0.18, -1}, {0.18, 0.18, h / 2}}, {0.3F, 0.24F, 0.18F}});
  if (tree.conifer) {
    const int tiers = near ? 5 : 1;
    for (int tier = 0; tier < tiers; ++tier) {
      const double from = 0.1 + 0.85 * tier / tiers;
      const double to = std::min(1.0, from + 1.9 / tiers);
      add_crown(model, tree.foot, std::array{Vec2{0.27 * (1.02 - from) * h, from * h}, Vec2{0, to * h}},
                near ? 9 : 6, colour);
    }
    return;
  }
  const auto add_clump = [&](const Vec3& centre, double r) {
    add_crown(model, tree.foot + centre,
              std::array{Vec2{0, -0.8 * r}, Vec2{0.8 * r, -0.5 * r}, Vec2{r, 0.1 * r},
                         Vec2{0.65 * r, 0.7 * r}, Vec2{0, 0.95 * r}},
              6, colour);
  };
  add_clump({0, 0, 0.58 * h}, (near ? 0.33 : 0.42) * h);
  for (int clump = 0; near && clump < 12; ++clump) {
    const double angle = full_turn * luck(clump + 10);
    const double rise = -0.6 + 1.9 * luck(clump + 30);
    const Vec3 out{std::cos(angle) * std::cos(rise), std::sin(angle) * std::cos(rise), std::sin(rise)};
    add_clump(Vec3{0, 0, 0.56 * h} + out * (0.3 * h), (0.11 + 0.08 * luck(clump + 50)) * h);
  }
}

}  // namespace

void add_scenery(Model& model, const scenario::Scenery& scenery, const Vec3& eye) {
  constexpr double near = 300;  // m
  for (const scenario::Tree& tree : scenery.trees) add_tree(model, tree, length(tree.foot - eye) < near);
  for (const scenario::House& house : scenery.houses) add_house(model, house);
  for (const scenario::Block& block : scenery.blocks) add_block(model, block);
  for (const auto& [centre, axle, size] : scenery.tyres) {
    add_drum(model, centre, axle, size, {0.13F, 0.13F, 0.13F});
    add_drum(model, centre, axle, {size.radius / 2, size.width * 1.05}, {0.36F, 0.37F, 0.3F});
  }
}

}  // namespace dtc::cli
