#include <numbers>

#include "adapters/cli/picture/feature_model.hpp"
#include "adapters/scenario/feature_places.hpp"
#include "adapters/scenario/noise.hpp"
#include "adapters/scenario/scenery.hpp"
#include "services/base/curves.hpp"
#include "services/base/outline.hpp"

namespace dtc::cli {
namespace {

using scenario::chance;
using scenario::Colour;

constexpr double full_turn = 2 * std::numbers::pi;
constexpr Colour bark{0.3F, 0.24F, 0.18F};
constexpr Colour splinters{0.78F, 0.66F, 0.45F};

struct Tree {
  Vec3 foot;
  double height = 0;
  double width = 0;
  double trunk = 0;
  bool conifer = false;
  std::optional<double> fall;  ///< Its direction.
};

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

/// A crown without leaves: limbs that fork twice, or once if it is far, each a pair of crossed slivers.
void add_branches(Model& model, const Tree& tree, bool near) {
  struct Limb {
    Vec3 from;
    Vec3 span;
    double thickness = 0;
    int forks = 0;
  };
  constexpr Colour twigs{0.33F, 0.27F, 0.23F};
  std::uint64_t seed = 0;
  const auto luck = [&] { return chance(std::llround(tree.foot.x), std::llround(tree.foot.y), ++seed); };
  const double spread = tree.width / (0.8 * tree.height);
  std::vector<Limb> limbs{
      {tree.foot, {0, 0, 0.85 * tree.height}, tree.trunk * (near ? 1.6 : 3), near ? 3 : 2}};
  for (std::size_t i = 0; i < limbs.size(); ++i) {
    const auto [from, span, thickness, forks] = limbs[i];
    for (const Vec3 side : {Vec3{thickness / 2, 0, 0}, Vec3{0, thickness / 2, 0}})
      add_polygon(model, std::array{from - side, from + side, from + span}, twigs);
    const int shoots = forks == 0 ? 0 : i == 0 ? 8 : 3;
    const double first_angle = full_turn * luck();
    for (int shoot = 0; shoot < shoots; ++shoot) {
      const double along = 0.3 + 0.5 * (shoot + luck()) / shoots;
      const double angle = first_angle + 2.4 * shoot;
      const Vec3 out{spread * std::cos(angle), spread * std::sin(angle), 0.2};
      limbs.push_back({from + span * along,
                       normalized(normalized(span) * 0.9 + out) * (length(span) * (0.72 - 0.4 * along)),
                       thickness * 0.55, forks - 1});
    }
  }
}

void add_foliage(Model& model, const Tree& tree, bool near, Season season) {
  const auto luck = [&](std::uint64_t seed) {
    return chance(std::llround(tree.foot.x), std::llround(tree.foot.y), seed);
  };
  const double h = tree.height;
  const auto tint = static_cast<float>(luck(0));
  Colour colour = tree.conifer ? Colour{0.16F + 0.07F * tint, 0.29F + 0.06F * tint, 0.18F}
                               : Colour{0.26F + 0.17F * tint, 0.41F + 0.08F * tint, 0.16F};
  if (tree.conifer) {
    const int tiers = near ? 5 : 1;
    for (int tier = 0; tier < tiers; ++tier) {
      const double from = 0.1 + 0.85 * tier / tiers;
      const double to = std::min(1.0, from + 1.9 / tiers);
      add_crown(model, tree.foot,
                std::array{Vec2{0.54 * (1.02 - from) * tree.width, from * h}, Vec2{0, to * h}}, near ? 9 : 6,
                colour);
    }
    return;
  }
  if (season == Season::autumn) colour = {0.6F + 0.15F * tint, 0.33F + 0.25F * tint, 0.13F};
  const double spread = tree.width / (0.8 * h);
  const auto add_clump = [&](const Vec3& centre, double r) {
    const double out = r * spread;
    add_crown(model, tree.foot + with_z(plan(centre) * spread, centre.z),
              std::array{Vec2{0, -0.8 * r}, Vec2{0.8 * out, -0.5 * r}, Vec2{out, 0.1 * r},
                         Vec2{0.65 * out, 0.7 * r}, Vec2{0, 0.95 * r}},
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

/// Lays the points from `first` on along the ground, with the crown crushed, and leaves a stump.
void fell(Model& model, std::size_t first, const Tree& tree, double direction, const Site& site) {
  const Vec2 way{std::cos(direction), std::sin(direction)};
  const double rise = site.ground(plan(tree.foot) + way * tree.height) - tree.foot.z;
  const Vec3 along = normalized(with_z(way, std::isnan(rise) ? 0 : rise / tree.height));
  const Vec3 across = with_z(left_of(way), 0);
  const Basis axes{cross(across, along), across, along};
  for (Point& point : std::span(model.points).subspan(first)) {
    Vec3 own = point.position - tree.foot;
    const double radius = length(plan(own));
    if (radius > tree.trunk) own = {own.x * 0.35, own.y * 0.6, own.z};
    point.position = tree.foot + axes * (own + Vec3{-0.8 * tree.trunk, 0, 1.2});
    point.normal = axes * point.normal;
  }
  const double r = 0.6 * tree.trunk;
  add_block(model, {tree.foot, {}, {{-r, -r, -1}, {r, r, 0.4}}, splinters});
}

void add_tree(Model& model, const Tree& tree, bool near, const Site& site) {
  const std::size_t first = model.points.size();
  const double r = tree.trunk / 2;
  const bool bare = !tree.conifer && site.winter.season == Season::winter;
  if ((near && !bare) || tree.fall)
    add_block(model, {tree.foot, {}, {{-r, -r, -1}, {r, r, tree.height / 2}}, bark});
  const std::size_t crown = model.facets.size();
  if (bare)
    add_branches(model, tree, near);
  else
    add_foliage(model, tree, near, site.winter.season);
  if (!bare && !tree.fall && site.winter.canopy > 0) {
    const double snow = site.winter.canopy * smoothstep(0, 0.05, site.snow(plan(tree.foot)));
    for (Facet& facet : std::span(model.facets).subspan(crown)) facet.snow = static_cast<float>(snow);
  }
  if (tree.fall) fell(model, first, tree, *tree.fall, site);
}

/// A wood has no trees of its own, so these stand for it: no more than close the canopy.
void plant(const Feature& wood, const Site& site, std::vector<Tree>& trees) {
  const bool row = wood.form == FeatureForm::line;
  const double gap = std::max({wood.trunk_spacing, 0.35 * wood.height, row ? 0.7 : site.least_gap});
  const auto grow = [&](Vec2 at, double luck) {
    const auto clears = [&](const Opening& breach) { return length(at - breach.at) < breach.width / 2; };
    if (!overlap(site.area, {at, at}) || std::ranges::any_of(wood.state.breaches, clears)) return;
    if (!row && !site.markings.is_open(at)) return;
    const double ground = site.ground(at);
    if (std::isnan(ground)) return;
    trees.push_back({with_z(at, ground), wood.height * (0.8 + 0.3 * luck), row ? 1.3 * wood.width : 1.5 * gap,
                     wood.trunk, !row && wood.height > 12 && std::fmod(100 * luck, 1) < 0.85});
  };
  if (row) {
    for_each_edge(wood, [&](Vec2 from, Vec2 to) {
      const int count = static_cast<int>(std::clamp(length(to - from) / gap, 1.0, 1e4));
      for (int i = 0; i < count; ++i) grow(from + (to - from) * ((i + 0.5) / count), chance(i, count));
    });
    return;
  }
  const Box2 box = extent(wood);
  const auto index = [&](double metres) { return static_cast<std::int64_t>(std::floor(metres / gap)); };
  for (auto y = index(std::max(box.min.y, site.area.min.y)); y <= index(std::min(box.max.y, site.area.max.y));
       ++y) {
    for (auto x = index(std::max(box.min.x, site.area.min.x));
         x <= index(std::min(box.max.x, site.area.max.x)); ++x) {
      const Vec2 at =
          Vec2{static_cast<double>(x) + chance(x, y, 1), static_cast<double>(y) + chance(x, y, 2)} * gap;
      if (scenario::covers(wood, at)) grow(at, chance(x, y, 3));
    }
  }
}

}  // namespace

void add_trees(Model& model, std::span<const Feature> features, const Site& site) {
  std::vector<Tree> trees;
  for (const Feature& feature : features) {
    if (feature.kind == FeatureKind::wood && !feature.state.destroyed) plant(feature, site, trees);
    if (feature.kind != FeatureKind::tree) continue;
    const double ground = site.ground(feature.points[0]);
    if (std::isnan(ground)) continue;
    trees.push_back({with_z(feature.points[0], ground), feature.height, feature.width, feature.trunk,
                     scenario::is_conifer(feature),
                     feature.state.destroyed ? std::optional(feature.state.fall_direction) : std::nullopt});
  }
  const auto distance = [&](const Tree& tree) { return length(tree.foot - site.eye); };
  std::ranges::sort(trees, {}, distance);
  constexpr std::size_t most_near = 2000;
  for (std::size_t i = 0; i < trees.size(); ++i)
    add_tree(model, trees[i], i < most_near && distance(trees[i]) < Site::near, site);
}

}  // namespace dtc::cli
