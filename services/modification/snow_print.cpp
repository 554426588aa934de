#include "services/modification/snow_print.hpp"

#include "services/modification/plane_fit.hpp"
#include "services/modification/terramechanics.hpp"

namespace dtc {
namespace {

struct PostSnow {
  std::int32_t depth;
  std::int32_t mass;
};

/// A `SnowColumn`'s depth and mass. Snow that is untouched, or only packed since the last fall, needs none of
/// its arithmetic.
inline PostSnow lying_at(const Site& site) {
  const Post& post = site.post();
  const Fall& fall = site.tile->snow->falls[site.slot];
  const std::int32_t depth = fall.depth + post.snow_height;
  constexpr std::int32_t most_mass = 7;  // In a mm of the hardest snow.
  if (post.snow_mass == 0 && (post.snow_height == 0 || (post.snow_time == site.tile->snow->turnover &&
                                                        most_mass * depth >= fall.mass)))
    return {depth, fall.mass};
  const SnowColumn column = site.tile->snow_column(site.slot);
  return {column.depth(), column.mass()};
}

}  // namespace

SnowPrint::SnowPrint(Sole sole, const Grid& grid)
    : sole_(std::move(sole)),
      spacing_(grid.spacing),
      half_{std::max(sole_.radius > 0 ? 0.6 * sole_.radius : sole_.size.x / 2, 0.75 * spacing_),
            std::max(sole_.size.y / 2, 0.75 * spacing_)},
      imprint_(2 * length(Vec2{std::max(sole_.radius, half_.x), half_.y}) + 2 * spacing_, spacing_) {}

SnowReading SnowPrint::read(const Window& window, const Step& step, double density) {
  // A wheel's own x turns with it.
  const bool by_axle = sole_.radius > 0 || length(plan(step.axes.x)) <= 0.1;
  const Vec2 forward = by_axle ? left_of(plan(step.axes.y)) * -1 : plan(step.axes.x);
  const double size = length(forward);
  const Rectangle frame{
      plan(step.pose.position), size > 1e-6 ? forward * (1 / size) : Vec2{1, 0}, {half_ * -1, half_}};
  // At a high rate a reading serves for several steps: it is a mean over the whole sole.
  const bool is_fresh =
      !sole_.mesh && step.duration > 0 && age_ + step.duration <= reading_life &&
      length(frame.origin - last_.frame.origin) + half_.x * length(frame.forward - last_.frame.forward) <
          spacing_;
  if (!is_fresh) {
    last_ = read_posts(window, step, frame, density);
    age_ = 0;
  }
  SnowReading reading = last_;
  reading.frame = frame;
  return reading;
}

SnowReading SnowPrint::read_posts(const Window& window, const Step& step, const Rectangle& frame,
                                  double density) {
  SnowReading reading{frame};
  PlaneFit packed;
  const double packed_depth = snow_depth_at(1, density);
  // Returns the depth once it is packed.
  const auto add = [&](const Site& site, const Imprint::Mark& mark, double weight) {
    const PostSnow snow = lying_at(site);
    const double found = snow.mass > 0 ? snow.depth + mark.lowered : 0;
    reading.depth += weight * found;
    reading.mass += weight * snow.mass;
    return std::min(found, snow.mass * packed_depth) * snow_unit;
  };
  if (sole_.mesh) {
    touches_.clear();
    mesh_underside(window, frame, step.axes, *sole_.mesh, half_.x, scratch_, touches_);
    const double lowest = touches_.empty() ? 0 : std::ranges::min(touches_, {}, &Touch::bottom).bottom;
    for (Touch& touch : touches_) {
      touch.bottom -= lowest;
      if (touch.bottom > spacing_) continue;
      if (touch.site.tile->snow) packed.add(touch.at, add(touch.site, imprint_[touch.site.index], 1), 1);
      reading.area += touch.area;
    }
  } else {
    window.for_each_run(frame, [&](Site site, std::int32_t count, Vec2 first, Vec2 east) {
      if (!site.tile->snow) return;
      const auto marks = imprint_.row(site.index.y);
      PlaneFit::Line line;
      Vec2 at = first;
      for (std::int32_t i = 0; i < count; ++i, ++site.slot, at = at + east) {
        if (std::isnan(site.base())) continue;
        // The weights fade at the edges, so that the reading does not jump as posts come and go.
        const double weight =
            std::min(half_.x - std::abs(at.x), spacing_) * std::min(half_.y - std::abs(at.y), spacing_) +
            1e-9;
        line.add(i, add(site, marks(site.index.x + i), weight), weight);
      }
      packed.add(first, east, line);
    });
  }
  if (packed.weight() <= 0) return reading;
  reading.depth *= snow_unit / packed.weight();
  reading.mass *= mass_unit / packed.weight();
  const Vec2 slope = packed.solve(spacing_ / 2).second;
  reading.slope = {std::clamp(slope.x, -1.0, 1.0), std::clamp(slope.y, -0.5, 0.5)};
  return reading;
}

inline void SnowPrint::press(Ground& ground, const Site& site, double density, double above) {
  if (!site.tile->snow) return;
  const PostSnow snow = lying_at(site);
  const double depth = snow.mass * snow_depth_at(1, density) + above * (1 / snow_unit);
  Imprint::Mark mark = imprint_[site.index];
  if (depth < snow.depth - 0.5) {
    SnowColumn column = site.tile->snow_column(site.slot);
    mark.lowered += column.press(depth);
    ground.write(*site.tile, site.slot, column.post());
  }
  if (mark.lowered != 0) imprint_.set(site.index, mark);
}

void SnowPrint::press(Ground& ground, const Window& window, const SnowReading& reading, double density,
                      Vec2 moved) {
  if (sole_.mesh) {
    for (const Touch& touch : touches_) press(ground, touch.site, density, touch.bottom);
    return;
  }
  const double sinkage = std::max(reading.depth - reading.mass / density, 0.0);
  const double chord = half_chord(sole_.radius, sinkage);
  // The walls slope over most of a spacing, or those of an oblique track would be saw-toothed.
  const double wall = 0.4 * spacing_;
  const Vec2 flat{sole_.radius > 0 ? 0 : half_.x, half_.y - wall};
  const Vec2 margin{sole_.radius > 0 ? std::max(chord, half_.x) : 0, 2 * wall};
  const Vec2 back = reading.frame.to_local(moved) * -1;
  const Box2 swept = joined(Box2{}, back);
  const Box2 floor{swept.min - flat, swept.max + flat};
  const double along = dot(back, back) > 0 ? 1 / dot(back, back) : 0;
  Box2 area{floor.min - margin, floor.max + margin};
  // The trailing half of a rolling wheel is over what its lowest point has pressed.
  if (back.x < -spacing_ / 2) area.min.x = floor.min.x;
  if (back.x > spacing_ / 2) area.max.x = floor.max.x;
  window.for_each({reading.frame.origin, reading.frame.forward, area}, [&](const Site& site, Vec2 at) {
    // From where the sole came nearest to the post.
    const Vec2 from = at - back * std::clamp(dot(at, back) * along, 0.0, 1.0);
    const double ahead = std::max(std::abs(from.x) - flat.x, 0.0);
    const double beside = std::max(std::abs(from.y) - flat.y, 0.0);
    if (ahead > margin.x + hair || beside > margin.y) return;
    const double rim = sole_.radius - std::sqrt(std::max(square(sole_.radius) - square(ahead), 0.0));
    press(ground, site, density, rim + sinkage * beside / margin.y);
  });
}

}  // namespace dtc
