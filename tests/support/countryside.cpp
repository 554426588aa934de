#include "tests/support/countryside.hpp"

#include <queue>

#include "services/base/hash.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {

Countryside::Countryside(const std::string& soil, const HeightFunction& height,
                         const MobilitySettings& settings)
    : core(core_on(soil)), mobility(sure(connect_mobility(core, settings))) {
  if (height) sure(core.set_command(heights_from(height)));
}

void Countryside::dig(const Earthwork& earthwork) {
  sure(core.order(earthwork));
  settle(core);
}

Going Countryside::going(MoverId mover, const Stretch& stretch) {
  Going answer;
  sure(mobility.going(mover, {&stretch, 1}, {&answer, 1}));
  return answer;
}

Sighting Countryside::sight(const SightLine& line) {
  Sighting answer;
  sure(mobility.sight({&line, 1}, {&answer, 1}));
  return answer;
}

PlannedRoute plan_one(Mobility& mobility, const RouteRequest& request) {
  PlannedRoute route;
  sure(mobility.plan({&request, 1}, {&route, 1}));
  return route;
}

Feature block(FeatureId id, FeatureKind kind, const Box2& box, double height) {
  return {.id = id,
          .kind = kind,
          .form = FeatureForm::area,
          .points = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}},
          .height = height,
          .depth = 3};
}

Feature strip(FeatureId id, FeatureKind kind, std::vector<Vec2> points, double width, double height) {
  return {.id = id,
          .kind = kind,
          .form = FeatureForm::line,
          .points = std::move(points),
          .width = width,
          .height = height,
          .depth = 3};
}

double rolling_height(double x, double y) {
  return 25 * std::sin(x / 310) * std::cos(y / 420) + 3 * std::sin(x / 47 + y / 71);
}

std::vector<Feature> rolling_features(double half_side) {
  constexpr double pitch = 700;
  const auto dice_at = [](int x, int y) { return Dice(static_cast<unsigned>(mixed(packed(x, y)))); };
  const auto crossing = [&](int x, int y) {
    Dice dice = dice_at(x, y);
    return Vec2{x * pitch + dice(-200, 200), y * pitch + dice(-200, 200)};
  };
  std::vector<Feature> features;
  const auto add = [&](Feature feature) -> Feature& {
    feature.id = features.size() + 1;
    return features.emplace_back(std::move(feature));
  };
  const auto last = static_cast<int>(half_side / pitch);
  for (int y = -last; y <= last; ++y) {
    for (int x = -last; x <= last; ++x) {
      Dice dice = dice_at(y + 1000, x);
      const Vec2 here = crossing(x, y);
      const auto near = [&](double reach) { return here + Vec2{dice(-reach, reach), dice(-reach, reach)}; };
      for (const Vec2 next : {crossing(x + 1, y), crossing(x, y + 1)}) {
        add(strip(0, FeatureKind::road, {here, (near(200) + next) * 0.5, next}, 5)).speed_limit =
            dice.one_of({8, 14, 22});
      }
      for (int i = 0; i < 20; ++i) add(block(0, FeatureKind::building, around(near(150), 6), 7));
      add(block(0, FeatureKind::wood, around(near(350), 120), 20)).extinction = 0.05;
      add(block(0, FeatureKind::water, around(near(350), 70), 0));
    }
  }
  return features;
}

MovementCost fence(double half_side) {
  return MovementCost([=](MoverId, std::span<const Movement> moves, std::span<double> costs) {
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (std::max(std::abs(moves[i].to.x), std::abs(moves[i].to.y)) > half_side) costs[i] = infinity;
    }
  });
}

std::vector<double> least_costs(std::span<const NodeCosts> costs, const NodeWindow& window,
                                std::size_t start) {
  constexpr std::array east{1, 1, 0, -1, -1, -1, 0, 1};
  constexpr std::array north{0, 1, 1, 1, 0, -1, -1, -1};
  std::vector<double> least(costs.size(), infinity);
  using Item = std::pair<double, std::size_t>;
  std::priority_queue<Item, std::vector<Item>, std::greater<>> queue;
  queue.emplace(least[start] = 0, start);
  while (!queue.empty()) {
    const auto [cost, node] = queue.top();
    queue.pop();
    for (std::size_t i = 0; i < 8 && cost == least[node]; ++i) {
      const int x = static_cast<int>(node) % window.columns + east[i];
      const int y = static_cast<int>(node) / window.columns + north[i];
      if (x < 0 || y < 0 || x >= window.columns || y >= window.rows) continue;
      const std::size_t next = static_cast<std::size_t>(y) * window.columns + x;
      if (cost + costs[node].cost[i] < least[next])
        queue.emplace(least[next] = cost + costs[node].cost[i], next);
    }
  }
  return least;
}

}  // namespace dtc::test
