#include "tests/adapters/ctdb/stores.hpp"

namespace dtc::test {

double rolling_hills(double x, double y) {
  return 300 + 4 * std::sin(x / 19) * std::cos(y / 23) + 0.02 * x;
}

double level_ground(double /*x*/, double /*y*/) {
  return 0;
}

Handle store_of(const HeightFunction& height, double reach, double spacing) {
  return must(ctdb::build({around({}, reach), Vec2{spacing, spacing}, heights_from(height), {}, {}, {}, 4}));
}

Handle store_of(std::vector<Triangle> triangles, const Box2& bounds) {
  return must(ctdb::build(
      {.bounds = bounds, .spacing = Vec2{2, 2}, .triangles = must(triangles_from(std::move(triangles)))}));
}

double elevation(const Handle& store, Vec2 at) {
  double found = no_height;
  if (const dtc_status status = dtc_ctdb_elevation(store.get(), {at.x, at.y}, &found);
      status != DTC_NO_GROUND)
    ok(status);
  return found;
}

dtc_ctdb_statistics statistics(const Handle& store) {
  dtc_ctdb_statistics found;
  ok(dtc_ctdb_get_statistics(store.get(), &found, sizeof found));
  return found;
}

dtc_ctdb_ground ground(const Handle& store, Vec2 at) {
  dtc_ctdb_ground found;
  ok(dtc_ctdb_soil(store.get(), {at.x, at.y}, &found, sizeof found));
  return found;
}

dtc_ctdb_sight sight(const Handle& store, const Vec3& from, const Vec3& to) {
  dtc_ctdb_sight found;
  ok(dtc_ctdb_intervisibility(store.get(), {from.x, from.y, from.z}, {to.x, to.y, to.z}, &found,
                              sizeof found));
  return found;
}

Joined::Joined(Handle held, const Settings& settings)
    : store(std::move(held)), core(must(create_core(settings))) {
  must(ctdb::supply_ground(store, core));
  view = must(ctdb::attach(store, core));
}

void Joined::catch_up() {
  settle(core);
  must(core.pick_up(view));
}

void edit_at_random(Core& core, Dice& dice) {
  const Vec2 from{dice(-12, 12), dice(-12, 12)};
  const double angle = dice(0, 6.28);
  const Vec2 to = from + Vec2{std::cos(angle), std::sin(angle)} * dice(3, 7);
  switch (static_cast<int>(dice(0, 6))) {
    case 0:
      must(core.detonate({from, dice(1, 30)}));
      break;
    case 1:
      must(core.order(Trench{from, to, dice(0.6, 2), dice(0.4, 1.5)}));
      break;
    case 2:
      must(core.order(Berm{from, to, dice(0.4, 1.2)}));
      break;
    case 3:
      must(core.order(FightingPosition{from, to, 3, 2, 0.6}));
      break;
    case 4:
      drive(core, Wheel{0.5, 0.3}, dice(8e3, 3e4), from, to);
      break;
    default:
      must(core.detonate({from, 5}));
      settle(core);
      must(core.reset(around(from + Vec2{2, 0}, 2)));
  }
  settle(core);
}

std::vector<Vec2> posts_in(const Box2& box) {
  std::vector<Vec2> posts;
  for (long y = std::lround(box.min.y * 10); y <= std::lround(box.max.y * 10); ++y) {
    for (long x = std::lround(box.min.x * 10); x <= std::lround(box.max.x * 10); ++x)
      posts.push_back({0.1 * static_cast<double>(x), 0.1 * static_cast<double>(y)});
  }
  return posts;
}

double worst_difference(const Handle& store, std::span<const Vec2> at, std::span<const double> heights) {
  std::vector<double> found(at.size());
  ok(dtc_ctdb_elevations(store.get(), reinterpret_cast<const dtc_vec2*>(at.data()), found.data(), at.size()));
  double worst = 0;
  for (std::size_t i = 0; i < at.size(); ++i) {
    if (std::isnan(found[i]) != std::isnan(heights[i])) return infinity;
    worst = std::fmax(worst, std::abs(found[i] - heights[i]));
  }
  return worst;
}

double worst_difference(const Handle& store, const Core& core) {
  const std::vector<PostBox> changed = must(core.changed_posts());
  REQUIRE(!changed.empty());
  double worst = 0;
  for (const auto& [min, max] : changed) {
    const std::vector<Vec2> posts =
        posts_in(padded({{0.1 * min.x, 0.1 * min.y}, {0.1 * max.x, 0.1 * max.y}}, 0.3));
    std::vector<double> heights(posts.size());
    must(core.heights(posts, heights));
    worst = std::max(worst, worst_difference(store, posts, heights));
  }
  return worst;
}

}  // namespace dtc::test
