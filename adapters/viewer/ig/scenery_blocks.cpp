#include "adapters/viewer/ig/scenery_blocks.hpp"

#include "adapters/scenario/noise.hpp"
#include "adapters/scenario/scenery.hpp"
#include "services/base/outline.hpp"

namespace dtc::viewer {
namespace {

constexpr double least_spacing = 7;  // m between the trees that are drawn for a wood.
constexpr double post_spacing = 3;   // m between the points of a wall, which follows the ground.
constexpr std::size_t max_posts = 5000;

/// Each place is in one block.
bool holds(const Box2& area, Vec2 at) {
  return at.x >= area.min.x && at.x < area.max.x && at.y >= area.min.y && at.y < area.max.y;
}

std::vector<Vec2> subdivided(const std::vector<Vec2>& line, double spacing, std::size_t most) {
  std::vector<Vec2> points{line[0]};
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double steps = points.size() > most ? 1
                                              : std::clamp(std::ceil(length(line[i] - line[i - 1]) / spacing),
                                                           1.0, 1.0 * static_cast<double>(most));
    for (int step = 1; step <= static_cast<int>(steps); ++step)
      points.push_back(line[i - 1] + (line[i] - line[i - 1]) * (step / steps));
  }
  return points;
}

/// One at random on each plot of a lattice, where that is within the wood.
std::vector<Vec2> scatter(const Feature& wood, const Box2& area, double spacing) {
  std::vector<Segment> edges;
  for_each_edge(wood, [&](Vec2 from, Vec2 to) {
    if (std::max(from.y, to.y) >= area.min.y && std::min(from.y, to.y) <= area.max.y)
      edges.push_back({from, to});
  });
  const auto is_inside = [&](Vec2 at) {
    return std::ranges::count_if(edges, [&](const Segment& edge) { return crosses_east(edge, at); }) % 2 == 1;
  };
  const Box2 box = extent(wood);
  const auto plot = [&](double at) { return static_cast<int>(std::floor(at / spacing)); };
  std::vector<Vec2> places;
  for (int y = plot(std::max(area.min.y, box.min.y)); y <= plot(std::min(area.max.y, box.max.y)); ++y) {
    for (int x = plot(std::max(area.min.x, box.min.x)); x <= plot(std::min(area.max.x, box.max.x)); ++x) {
      const Vec2 at = Vec2{x + scenario::chance(x, y, 1), y + scenario::chance(x, y, 2)} * spacing;
      if (holds(area, at) && is_inside(at)) places.push_back(at);
    }
  }
  return places;
}

void plant(const Feature& wood, SceneryBlock& block) {
  const double spacing = std::max(wood.trunk_spacing, least_spacing);
  for (const Vec2 at : wood.form == FeatureForm::area ? scatter(wood, *block.area, spacing)
                                                      : subdivided(wood.points, spacing, max_posts)) {
    if (!holds(*block.area, at)) continue;
    const auto luck = [&](std::uint64_t seed) {
      return scenario::chance(static_cast<int>(at.x), static_cast<int>(at.y), seed);
    };
    const bool conifer =
        wood.form == FeatureForm::area && luck(3) < 0.55 + 0.8 * scenario::fractal(at * (1.0 / 150), 2, 4);
    const double height = wood.height * (0.7 + 0.4 * luck(5));
    Tree tree{with_z(at, 0), height, std::min(height * (conifer ? 0.45 : 0.75), 1.5 * spacing), conifer};
    const auto clears_it = [&](const Opening& breach) { return length(breach.at - at) <= breach.width / 2; };
    if (wood.state.destroyed || std::ranges::any_of(wood.state.breaches, clears_it))
      tree.fallen = radians(360 * luck(6));
    block.trees.push_back(tree);
  }
}

/// A point over a void takes the height of the last one that has any.
void drape(Feature feature, const Land& land, SceneryBlock& block) {
  const bool stands = feature.kind == FeatureKind::obstacle || feature.bridge;
  if (stands && feature.form == FeatureForm::line)
    feature.points = subdivided(feature.points, post_spacing, max_posts);
  std::vector<Vec2> places = feature.points;
  for (const std::vector<Vec2>& hole : feature.holes) places.insert(places.end(), hole.begin(), hole.end());
  std::vector<double> heights = land.heights(places);
  const auto known = std::ranges::find_if(heights, [](double height) { return !std::isnan(height); });
  if (known == heights.end() && (stands || feature.kind == FeatureKind::building)) return;
  double last = known == heights.end() ? 0 : *known;
  for (double& height : heights) last = height = std::isnan(height) ? last : height;
  block.features.push_back({std::move(feature), std::move(heights)});
}

}  // namespace

SceneryBlock make_block(std::string name, const Box2& area, std::vector<Feature> features, const Land& land) {
  SceneryBlock block{std::move(name), area};
  for (Feature& feature : features) {
    const bool is_spread = feature.kind == FeatureKind::road || feature.kind == FeatureKind::water ||
                           feature.kind == FeatureKind::wood;
    if (!is_spread && !holds(area, feature.points[0])) continue;
    if (feature.kind == FeatureKind::wood) plant(feature, block);
    if (feature.kind != FeatureKind::tree) {
      drape(std::move(feature), land, block);
      continue;
    }
    const FeatureState& state = feature.state;
    block.trees.push_back({with_z(feature.points[0], 0), feature.height, feature.width,
                           scenario::is_conifer(feature),
                           state.destroyed ? std::optional(state.fall_direction) : std::nullopt});
  }
  std::vector<Vec2> feet;
  feet.reserve(block.trees.size());
  for (const Tree& tree : block.trees) feet.push_back(plan(tree.foot));
  const std::vector<double> heights = land.heights(feet);
  for (std::size_t i = 0; i < feet.size(); ++i) block.trees[i].foot.z = heights[i];
  std::erase_if(block.trees, [](const Tree& tree) { return std::isnan(tree.foot.z); });
  return block;
}

}  // namespace dtc::viewer
