#include "adapters/cli/picture/feature_model.hpp"
#include "adapters/cli/picture/snow_model.hpp"
#include "adapters/scenario/feature_places.hpp"
#include "adapters/scenario/noise.hpp"
#include "services/base/outline.hpp"

namespace dtc::cli {
namespace {

using scenario::Colour;

constexpr std::array<Colour, 3> plasters{
    {{0.9F, 0.87F, 0.79F}, {0.86F, 0.76F, 0.58F}, {0.93F, 0.91F, 0.88F}}};
constexpr std::array<Colour, 3> tiles{{{0.62F, 0.29F, 0.2F}, {0.52F, 0.27F, 0.2F}, {0.36F, 0.35F, 0.37F}}};
constexpr Colour stone{0.6F, 0.58F, 0.54F};
constexpr Colour timber{0.42F, 0.33F, 0.23F};
constexpr Colour boards{0.16F, 0.13F, 0.11F};
constexpr Colour glass{0.17F, 0.2F, 0.24F};
constexpr double footing = 2;           // m below the ground, so that no wall hangs over a slope.
constexpr double wall_thickness = 0.3;  // m

/// Draws one building or obstacle.
class Structure {
 public:
  Structure(Model& model, const Feature& feature, const Site& site)
      : model_(model),
        feature_(feature),
        site_(site),
        building_(feature.kind == FeatureKind::building),
        walls_(building_ ? plasters.at(static_cast<std::size_t>(3 * luck(0))) : stone),
        roof_(building_ ? tiles.at(static_cast<std::size_t>(3 * luck(1))) : stone) {
    for (const Vec2 point : feature.points) floor_ = std::fmax(floor_, site.ground(point));
  }

  void add() {
    if (std::isnan(floor_)) return;
    if (feature_.state.destroyed) {
      if (building_) add_ruin();
      return;
    }
    if (feature_.form == FeatureForm::point) {
      const Vec2 half{feature_.width / 2, 0};
      add_wall(feature_.points[0] - half, feature_.points[0] + half, feature_.width,
               floor_ + feature_.height);
    } else if (feature_.form == FeatureForm::line) {
      for_each_edge(feature_, [&](Vec2 from, Vec2 to) { add_barrier(from, to); });
    } else {
      add_shell();
    }
    for (const Opening& breach : feature_.state.breaches) {
      const double reach = 0.5 * std::min(breach.width, 20.0) + 0.5;
      scatter(around(breach.at, reach), 0.25,
              [&](Vec2 at) { return length(at - breach.at) < reach && near_edge(at); });
    }
  }

 private:
  double luck(std::int64_t x, std::int64_t y = 0) const { return scenario::chance(x, y, feature_.id); }

  bool near_edge(Vec2 at) const {
    bool near = false;
    for_each_edge(feature_, [&](Vec2 from, Vec2 to) { near = near || distance({from, to}, at) < 1.6; });
    return near;
  }

  /// The height of the tallest gap at a place, or zero. A breach is ragged.
  double open_to(Vec2 at) const {
    double tallest = 0;
    for (const Opening& door : feature_.entrances) {
      if (length(at - door.at) < door.width / 2) tallest = std::max(tallest, door.height);
    }
    for (const Opening& breach : feature_.state.breaches) {
      const double out = length(at - breach.at) / (breach.width / 2);
      const double ragged =
          1 + 0.25 * luck(std::llround(9 * at.x), std::llround(9 * at.y)) - 0.4 * std::pow(out, 4);
      if (out < 1)
        tallest = std::max(tallest, breach.height < feature_.height ? breach.height * ragged : infinity);
    }
    return tallest;
  }

  void add_slab(Vec2 from, Vec2 to, double thickness, double bottom, double top, Colour colour) {
    if (!(bottom < top) || from == to) return;
    const Basis axes{with_z(to - from, 0), with_z(left_of(to - from) * (thickness / length(to - from)), 0)};
    add_block(model_, {with_z(from, 0), axes, {{0, -0.5, bottom}, {1, 0.5, top}}, colour});
  }

  /// Up to a level top. Where an opening is near, it is made of narrow strips.
  void add_wall(Vec2 from, Vec2 to, double thickness, double top) {
    const auto cuts = [&](const Opening& gap) { return distance({from, to}, gap.at) < gap.width / 2; };
    const bool whole =
        std::ranges::none_of(feature_.entrances, cuts) && std::ranges::none_of(feature_.state.breaches, cuts);
    const int strips = whole ? 1 : static_cast<int>(std::clamp(length(to - from) / 0.25, 1.0, 400.0));
    const double foot = std::fmin(site_.ground(from), site_.ground(to)) - footing;
    const auto at = [&](double strip) { return from + (to - from) * (strip / strips); };
    int solid = 0;  // The first strip that is yet to be drawn.
    for (int i = 0; i < strips && !whole; ++i) {
      const double open = open_to(at(i + 0.5));
      if (open == 0) continue;
      add_slab(at(solid), at(i), thickness, foot, top, walls_);
      add_slab(at(i), at(i + 1), thickness, site_.ground(at(i + 0.5)) + open, top, walls_);
      solid = i + 1;
    }
    add_slab(at(solid), at(strips), thickness, foot, top, walls_);
  }

  /// A wall or, if it lets light through, a fence. It steps down a slope.
  void add_barrier(Vec2 from, Vec2 to) {
    const int panels = static_cast<int>(std::clamp(length(to - from) / 2.5, 1.0, 1e4));
    const Vec2 step = (to - from) * (1.0 / panels);
    for (int i = 0; i < panels; ++i) {
      const Vec2 start = from + step * i;
      if (!overlap(site_.area, {start, start})) continue;
      const double ground = site_.ground(start + step * 0.5);
      const double top = ground + feature_.height;
      if (std::isinf(feature_.extinction)) {
        add_wall(start, start + step, feature_.width, top);
      } else if (open_to(start + step * 0.5) == 0) {
        add_slab(start, start + step * 0.05, 0.12, ground - footing, top, timber);
        for (const double share : {0.45, 0.9}) {
          const double rail = ground + share * feature_.height;
          add_slab(start, start + step, 0.06, rail - 0.12, rail, timber);
        }
      }
    }
  }

  /// A window is a dark block that pokes through its wall.
  void add_windows(Vec2 from, Vec2 to, double eaves) {
    constexpr double storey = 2.6;
    const int count = static_cast<int>(std::min(length(to - from) / 3, 100.0));
    const Vec2 half = (to - from) * (0.5 / length(to - from));
    for (int i = 0; i < count; ++i) {
      const Vec2 at = from + (to - from) * ((i + 0.5) / count);
      const double open = std::max({open_to(at - half), open_to(at), open_to(at + half)});
      for (int floor = 0; floor_ + (floor + 1) * storey < eaves && floor < 100; ++floor) {
        const double sill = 1 + floor * storey;
        if (sill > open)
          add_slab(at - half, at + half, wall_thickness + 0.08, floor_ + sill, floor_ + sill + 1.2, glass);
      }
    }
  }

  /// A small building with four corners gets a ridge along its length.
  void add_shell() {
    std::vector<Vec2> p = feature_.points;
    if (p.front() == p.back()) p.pop_back();
    const double top = floor_ + feature_.height;
    double eaves = top;
    if (building_ && p.size() == 4 && feature_.holes.empty()) {
      if (length(p[1] - p[0]) < length(p[2] - p[1])) std::rotate(p.begin(), p.begin() + 1, p.end());
      const double span = length(p[2] - p[1]);
      if (span < 16) eaves = top - std::min(0.42 * span, 0.5 * feature_.height);
    }
    const bool near = building_ && length(with_z(p[0], floor_) - site_.eye) < Site::near;
    for_each_edge(feature_, [&](Vec2 from, Vec2 to) {
      add_wall(from, to, wall_thickness, eaves);
      if (near) add_windows(from, to, eaves);
    });
    if (near) add_deck(floor_ + 0.02, boards);
    if (eaves == top) {
      add_deck(top - 0.05, roof_);
      return;
    }
    const Vec3 start = with_z((p[3] + p[0]) * 0.5, top);
    const Vec3 end = with_z((p[1] + p[2]) * 0.5, top);
    add_polygon(model_, std::array{with_z(p[3], eaves), with_z(p[0], eaves), start}, walls_);
    add_polygon(model_, std::array{with_z(p[1], eaves), with_z(p[2], eaves), end}, walls_);
    const Vec3 verge = (end - start) * 0.04;
    const Vec3 lift{0, 0, 0.15};
    const auto overhung = [&](const Vec3& ridge, Vec2 corner) {
      return ridge + (with_z(corner, eaves) - ridge) * 1.14 + lift;
    };
    for (const auto& [first, second] : {std::pair{p[0], p[1]}, {p[3], p[2]}}) {
      add_polygon(model_,
                  std::array{overhung(start, first) - verge, overhung(end, second) + verge,
                             end + verge + lift, start - verge + lift},
                  roof_);
    }
  }

  /// A level roof or floor. It cuts the area into trapezia at each corner's northing, which works for any
  /// outline and its holes.
  void add_deck(double level, Colour colour) {
    std::vector<double> rows;
    for_each_edge(feature_, [&](Vec2 from, Vec2 /*to*/) { rows.push_back(from.y); });
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    for (std::size_t i = 1; i < rows.size(); ++i) {
      const double south = rows[i - 1];
      const double north = rows[i];
      std::vector<std::pair<double, double>> sides;  // The eastings of each, in the south and the north.
      for_each_edge(feature_, [&](Vec2 from, Vec2 to) {
        if ((from.y > south) == (to.y > south)) return;
        const auto easting = [&](double y) {
          return std::lerp(from.x, to.x, (y - from.y) / (to.y - from.y));
        };
        sides.emplace_back(easting(south), easting(north));
      });
      std::ranges::sort(sides, {}, [](const auto& side) { return side.first + side.second; });
      for (std::size_t k = 1; k < sides.size(); k += 2) {
        const auto [west, east] = std::pair{sides[k - 1], sides[k]};
        add_polygon(model_,
                    std::array{Vec3{west.first, south, level}, Vec3{east.first, south, level},
                               Vec3{east.second, north, level}, Vec3{west.second, north, level}},
                    colour);
      }
    }
  }

  /// Tumbled blocks, up to about `height` above the ground, in those places of a box that `wanted` picks.
  void scatter(const Box2& box, double height, const auto& wanted) {
    const Vec2 size = box.max - box.min;
    const int count = static_cast<int>(std::min(2.5 * size.x * size.y, 4000.0));
    for (int i = 0; i < count; ++i) {
      const Vec2 at = box.min + Vec2{size.x * luck(i, 2), size.y * luck(i, 3)};
      const double ground = wanted(at) ? site_.ground(at) : no_height;
      if (std::isnan(ground)) continue;
      const double half = (0.1 + 0.5 * std::min(height, 1.0)) * (0.4 + luck(i, 4));
      const Basis axes = basis_of({1, luck(i, 5) - 0.5, luck(i, 6) - 0.5, 4 * luck(i, 7) - 2});
      add_block(model_, {with_z(at, ground + height * square(luck(i, 8))),
                         axes,
                         {{-half, -0.7 * half, -0.4 * half}, {half, 0.7 * half, 0.4 * half}},
                         luck(i, 9) < 0.3   ? roof_
                         : luck(i, 9) < 0.6 ? stone
                                            : walls_});
    }
  }

  void add_ruin() {
    const double height = rubble_share * feature_.height;
    for_each_edge(feature_, [&](Vec2 from, Vec2 to) {
      const int stubs = static_cast<int>(std::clamp(length(to - from) / 0.8, 1.0, 200.0));
      for (int i = 0; i < stubs; ++i) {
        const Vec2 start = from + (to - from) * (1.0 * i / stubs);
        const double ground = site_.ground(start);
        add_slab(start, start + (to - from) * (1.0 / stubs), wall_thickness, ground - footing,
                 ground + height * (0.3 + 1.4 * luck(i, std::llround(start.x))), walls_);
      }
    });
    scatter(extent(feature_), height, [&](Vec2 at) { return scenario::covers(feature_, at); });
  }

  Model& model_;
  const Feature& feature_;
  const Site& site_;
  bool building_;
  Colour walls_;
  Colour roof_;
  double floor_ = no_height;  // The highest ground at its corners.
};

/// m. It is the second deepest of four places, since a drift or a road may lie at any one.
double snow_beside(const Feature& feature, const Site& site) {
  const auto [low, high] = padded(extent(feature), 4);
  std::array depths{site.snow(low), site.snow({high.x, low.y}), site.snow(high), site.snow({low.x, high.y})};
  std::ranges::sort(depths);
  return depths[2];
}

}  // namespace

void add_structures(Model& model, std::span<const Feature> features, const Site& site) {
  for (const Feature& feature : features) {
    if (feature.kind != FeatureKind::building && feature.kind != FeatureKind::obstacle) continue;
    const std::size_t first = model.facets.size();
    Structure(model, feature, site).add();
    if (model.facets.size() == first || !site.winter.has_rules) continue;
    // Roofs shed some, and little stays on a wall.
    const double most = feature.form == FeatureForm::area ? 0.6 : 0.5 * feature.width;
    const double depth = std::min(0.7 * snow_beside(feature, site), most);
    const bool near = length(model.points.back().position - site.eye) < Site::near;
    if (depth > 0.005) add_snow_cap(model, first, near ? depth : 0);
  }
}

}  // namespace dtc::cli
