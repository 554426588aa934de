#include "adapters/ctdb/terrain.hpp"

namespace dtc::ctdb {
namespace {

/// m above the lowest surface up to which another is an overlay, such as a road, and not a deck.
constexpr double deck_clearance = 0.5;

constexpr std::size_t most_to_fetch = 32;

/// Whether the two are the level bottom and the top of a solid, such as a block of terrain.
bool enclose(const Level& lowest, const Level& highest) {
  const Facet* bottom = lowest.facet;
  return bottom && bottom->turn() < 0 && std::ranges::min(bottom->heights) == bottom->top() &&
         (!highest.facet || highest.facet->turn() > 0);
}

}  // namespace

void Terrain::for_each_level(Vec2 at, const auto& visit) const {
  if (!contains(padded(base_.bounds(), edge_tolerance), at)) return;
  const auto try_facet = [&](const Facet& facet, const Facet* lasting) {
    if (const double height = height_on(facet, at); !std::isnan(height)) visit(Level{height, lasting});
  };

  // The posts and the microterrain both wait for memory, and so they start together.
  const Posts& posts = base_.posts();
  const Lattice& lattice = posts.lattice();
  const Vec2 steps = lattice.scaled(at);
  const Square square = lattice.square_of(steps);
  if (posts.has_heights()) posts.fetch(square);
  const Square patch = base_.patches().square_at(at);
  const Box2 box = base_.patches().box(patch);
  std::optional<FacetTree::Descent> changed;
  if (changes_ && !changes_->tree(patch).empty()) changed.emplace(changes_->tree(patch), box, at).finish();

  if (posts.has_heights()) {
    const Posts::Half half =
        posts.half(square, steps - Vec2{static_cast<double>(square.x), static_cast<double>(square.y)});
    if (std::isnan(half.height)) {
      // The edge of a void still has its height.
      lattice.cover({at, at}, [&](Square beside) {
        for (const TriangleId id : {2 * lattice.number(beside), 2 * lattice.number(beside) + 1}) {
          if (const std::optional<Facet> facet = posts.facet(id); facet && stands(id))
            try_facet(*facet, nullptr);
        }
      });
    } else if (stands(half.id)) {
      visit(Level{half.height});
    }
  }

  if (base_.tin_count() > 0) {
    base_.patch(patch).tin.around(box, at, [&](const Facet& facet) {
      if (stands(facet.id)) try_facet(facet, &facet);
    });
  }
  if (changed) changed->around([&](const Facet& facet) { try_facet(facet, &facet); });
}

void Terrain::fetch(std::span<const Vec2> places) const {
  const Posts& posts = base_.posts();
  std::array<FacetTree::Descent, 2 * most_to_fetch> descents;
  std::size_t count = 0;
  for (const Vec2 at : places) {
    if (!contains(base_.bounds(), at)) continue;
    if (posts.has_heights()) posts.fetch(posts.lattice().square_at(at));
    const Square patch = base_.patches().square_at(at);
    const Box2 box = base_.patches().box(patch);
    if (base_.tin_count() > 0) descents[count++] = {base_.patch(patch).tin, box, at};
    if (changes_) descents[count++] = {changes_->tree(patch), box, at};
  }
  FacetTree::fetch({descents.data(), count});
}

Level Terrain::ground(Vec2 at) const {
  Level lowest;
  Level highest;
  for_each_level(at, [&](const Level& level) {
    if (!(level.height >= lowest.height)) lowest = level;
    if (!(level.height <= highest.height)) highest = level;
  });
  if (!(highest.height > lowest.height + deck_clearance)) return highest;
  double floor = lowest.height;
  if (enclose(lowest, highest)) {
    floor = highest.height;
    for_each_level(at, [&](const Level& level) {
      if (level.height > lowest.height + edge_tolerance) floor = std::min(floor, level.height);
    });
  }
  return under(at, floor + deck_clearance);
}

void Terrain::heights(std::span<const Vec2> places, std::span<double> found) const {
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (i % most_to_fetch == 0) fetch(places.subspan(i, std::min(most_to_fetch, places.size() - i)));
    found[i] = ground(places[i]).height;
  }
}

Level Terrain::under(Vec2 at, double ceiling) const {
  if (std::isnan(ceiling)) return ground(at);
  Level highest;
  for_each_level(at, [&](const Level& level) {
    if (level.height <= ceiling && !(level.height <= highest.height)) highest = level;
  });
  return highest;
}

double Terrain::first_crossing(const Ray& ray) const {
  if (ray.start.z < ground(plan(ray.start)).height) return 0;
  double first = ray.at(1).z < ground(plan(ray.at(1))).height ? 1 : infinity;
  const Lattice& patches = base_.patches();
  const Replaced none;
  const Replaced& replaced = changes_ ? changes_->replaced() : none;
  patches.walk(ray, {}, [&](Square square, Stretch stretch) {
    const Base::Patch& patch = base_.patch(square);
    // With a TIN, there may be ground under the posts.
    if (ray.lowest(stretch) <= patch.top)
      first = std::min(first, base_.posts().first_crossing(ray, stretch, replaced, base_.tin_count() == 0));
    first = patch.tin.first_crossing(patches.box(square), ray, replaced, first);
    if (changes_) first = changes_->tree(square).first_crossing(patches.box(square), ray, none, first);
    return first > stretch.to;
  });
  return first;
}

}  // namespace dtc::ctdb
