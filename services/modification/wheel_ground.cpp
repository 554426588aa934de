#include "services/modification/wheel_ground.hpp"

#include "services/base/warming.hpp"
#include "services/modification/plane_fit.hpp"
#include "services/modification/spread.hpp"
#include "services/modification/terramechanics.hpp"

namespace dtc {
namespace {

/// A central difference on smooth ground. Beside a step or a void it is the gentler side's.
double base_slope(const Window& window, PostIndex post, std::int32_t east, std::int32_t north) {
  const double spacing = window.grid().spacing;
  const double here = window[post].base();
  const double before = (here - window[{post.x - east, post.y - north}].base()) / spacing;
  const double after = (window[{post.x + east, post.y + north}].base() - here) / spacing;
  if (std::abs(before - after) < 0.3) return (before + after) / 2;
  if (std::isnan(before)) return std::isnan(after) ? 0 : after;
  return std::abs(after) < std::abs(before) ? after : before;
}

/// A post under a wheel.
struct Prop {
  double ahead;
  double left;
  double top;    ///< Its height, up to the axle's.
  double holds;  ///< The height at which it would hold the axle.
};

/// The steepest slope that a wheel's bed has: about 70 degrees.
constexpr double steepest = 2.75;

}  // namespace

Vec3 Bed::normal() const {
  return normalized(with_z(frame.forward * -slope.x + left_of(frame.forward) * -slope.y, 1));
}

void Bed::slide_to(Vec2 place) {
  const Vec2 shift = frame.to_local(place - std::exchange(frame.origin, place));
  height += dot(slope, shift);
  base_height += dot(base_slope, shift);
}

WheelGround::WheelGround(const Wheel& wheel, const Grid& grid)
    : radius_(wheel.radius),
      spacing_(grid.spacing),
      half_length_(std::max(0.6 * wheel.radius, 1.5 * spacing_)),
      half_width_(
          std::max(wheel.width / 2, 0.75 * spacing_)),  // So that even a thin wheel has posts under it.
      berm_width_(std::max(0.7 * wheel.width, 2.5 * spacing_)),
      imprint_(2 * length(Vec2{std::max(radius_, half_length_), half_width_}), spacing_) {}

double WheelGround::reach() const {
  return length(Vec2{std::max(radius_, half_length_), half_width_ + berm_width_}) + 2 * spacing_;
}

void WheelGround::warm(const Window& window, const Rectangle& area) const {
  window.for_each_run(area, [&](const Site& first, std::int32_t count, Vec2 /*start*/, Vec2 /*step*/) {
    dtc::warm(&first.post(), count);
    dtc::warm(&first.tile->base[first.slot], count);
    dtc::warm(&first.tile->profile_index[first.slot]);
    const std::span<const std::byte> marks = imprint_.bytes_of(first.index, count);
    dtc::warm(marks.data(), marks.size());
  });
}

void WheelGround::warm_reading(const Window& window, const Rectangle& frame) const {
  warm(window, {frame.origin, frame.forward, {{-radius_, -half_width_}, {radius_, half_width_}}});
}

void WheelGround::warm_pressing(const Window& window, const Rectangle& frame, double depth,
                                double swept) const {
  const double chord = half_chord(radius_, depth);
  const Vec2 outer{chord, half_width_ + berm_width_};
  warm(window, {frame.origin,
                frame.forward,
                {Vec2{std::min(-swept, 0.0), 0} - outer, Vec2{std::max(-swept, 0.0), 0} + outer}});
}

std::optional<Bed> WheelGround::read(const Ground& ground, const Window& window, const Vec3& axle,
                                     Vec2 contact, Vec2 forward) const {
  const PostIndex nearest = nearest_post(window.grid(), contact);
  if (!window.holds({nearest.x - 1, nearest.y - 1}) || !window.holds({nearest.x + 1, nearest.y + 1}))
    return std::nullopt;
  const Site centre = window[nearest];
  if (std::isnan(centre.base())) return std::nullopt;

  Bed bed{{contact, forward, {{-half_length_, -half_width_}, {half_length_, half_width_}}}};
  const Vec2 gradient{base_slope(window, nearest, 1, 0), base_slope(window, nearest, 0, 1)};
  bed.base_slope = bed.frame.to_local(gradient);
  bed.base_height = centre.base() + dot(gradient, contact - place_of(window.grid(), nearest));

  // The weights fade to nothing at the edges, so that the plane does not jump as posts come and go.
  const Vec2 scale{1 / half_length_, 1 / half_width_};
  PlaneFit fit;
  double compaction = 0;
  double lowest = infinity;
  double highest = -infinity;
  window.for_each_run(bed.frame, [&](const Site& first, std::int32_t count, Vec2 start, Vec2 step) {
    // Places are scaled so that the weight is (1 - x^2) (1 - y^2).
    const auto marks = imprint_.row(first.index.y);
    const Post* post = &first.post();
    const double* base = &first.tile->base[first.slot];
    const Vec2 stride{step.x * scale.x, step.y * scale.y};
    const double climb = dot(bed.base_slope, step);
    Vec2 at{start.x * scale.x, start.y * scale.y};
    double datum = bed.base_height + dot(bed.base_slope, start);
    PlaneFit::Line line;
    for (std::int32_t i = 0; i < count; ++i, at = at + stride, datum += climb) {
      const Imprint::Mark mark = marks(first.index.x + i);
      const double z = base[i] - datum + (post[i].height + mark.lowered) * height_unit;
      if (std::isnan(z)) continue;
      const double weight = (1 - at.x * at.x) * (1 - at.y * at.y);
      line.add(i, z, weight);
      compaction += weight * (post[i].compaction - mark.pressed);
      lowest = std::min(z, lowest);
      highest = std::max(z, highest);
    }
    fit.add(start, step, line);
  });
  if (fit.weight() < 1e-3) return std::nullopt;
  const auto [height, slope] = fit.solve(spacing_ / 8);
  bed.height = bed.base_height + height;
  bed.slope = bed.base_slope + slope;
  bed.compaction = std::max(compaction / fit.weight(), 0.0) * height_unit;

  const Column column = ground.column(*centre.tile, centre.slot);
  bed.soil = column.soil();
  bed.soft_depth = (column.soft_depth() + imprint_[nearest].lowered) * height_unit;

  // The wheel crushes small bumps, but rides on larger ones, and so bridges a slot.
  const double crushed = std::clamp(bed.soft_depth, 0.01 * radius_, 0.12 * radius_);
  bed.roughness = std::min(highest - lowest, crushed);
  if (highest - lowest > crushed || meets_step(window, bed, axle, crushed))
    rest_on_posts(window, axle, crushed, bed);
  return bed;
}

double WheelGround::found_height(const Site& site) const {
  return site.surface() + imprint_[site.index].lowered * height_unit;
}

bool WheelGround::meets_step(const Window& window, const Bed& bed, const Vec3& axle, double crushed) const {
  return std::ranges::any_of(std::array{-0.97, -0.8, 0.8, 0.97}, [&](double share) {
    const Vec2 place = plan(axle) + bed.frame.forward * (share * radius_);
    const PostIndex post = nearest_post(window.grid(), place);
    return window.holds(post) && found_height(window[post]) > bed.height_at(place) + crushed + 0.3 * radius_;
  });
}

void WheelGround::rest_on_posts(const Window& window, const Vec3& axle, double crushed, Bed& bed) const {
  const Rectangle under{plan(axle), bed.frame.forward, {{-radius_, -half_width_}, {radius_, half_width_}}};
  // The height at which a post would hold the axle. One that is above the axle is a wall, and pushes from its
  // side.
  const auto prop_of = [&](const Site& site, Vec2 at) {
    const double found = found_height(site);
    const double at_edge = std::max(std::abs(at.y) / half_width_ - 0.7, 0.0) / 0.3;
    return Prop{at.x, at.y, std::min(found, axle.z),
                std::min(found - bed.base_slope.y * at.y, axle.z) - at_edge * radius_ +
                    std::sqrt(std::max(square(radius_) - square(at.x), 0.0))};
  };
  double rest = -infinity;
  double bearing = 0;           // How far ahead of the axle that post stands.
  std::array<Prop, 256> props;  // Which spares most wheels a second reading.
  std::size_t count = 0;
  window.for_each(under, [&](const Site& site, Vec2 at) {
    const Prop& prop = props[count++ % props.size()] = prop_of(site, at);
    if (prop.holds > rest) std::tie(rest, bearing) = std::pair(prop.holds, at.x);
  });
  if (rest == -infinity) return;

  // Only the posts near the rim say anything about the slope.
  PlaneFit fit;
  const auto weigh = [&](const Prop& prop) {
    const double nearness = 1 - (rest - prop.holds) / (0.3 * radius_);
    if (nearness > 0) fit.add({prop.ahead, prop.left}, prop.top - rest, square(nearness));
  };
  if (count <= props.size()) {
    std::for_each_n(props.begin(), count, weigh);
  } else {
    window.for_each(under, [&](const Site& site, Vec2 at) { weigh(prop_of(site, at)); });
  }
  auto [height, slope] = fit.solve(spacing_ / 8);
  slope = {std::clamp(slope.x, -steepest, steepest), std::clamp(slope.y, -1.0, 1.0)};
  const auto stand = [&] { return radius_ * std::sqrt(1 + dot(slope, slope)); };
  // The plane may hold the axle a little above the posts, since the ground goes on between them.
  const double between = square(spacing_) / (2 * radius_) + radius_ * square(slope.y) / 2;
  const double lifted = std::clamp(height + stand(), -crushed, between);
  if (std::abs(height + stand() - lifted) > 0.02 * radius_) {
    // No plane fits: the wheel hangs on an edge, and the force points from there to the axle.
    const double tangent = bearing / std::sqrt(std::max(square(radius_) - square(bearing), 1e-12));
    slope = {std::clamp(tangent, -steepest, steepest), bed.base_slope.y};
  }
  bed.slope = slope;
  bed.height = rest + lifted - stand() + dot(slope, under.to_local(bed.frame.origin - under.origin));
}

void WheelGround::press(Ground& ground, const Window& window, const Bed& bed, double depth, double swept,
                        double compaction_share) {
  // In heights above the undisturbed ground, so that the rut follows that ground's own shape.
  const double floor = bed.height - bed.base_height - depth / bed.normal().z;
  const double most = (depth / bed.normal().z + bed.roughness) / height_unit;  // At one post, in one pass.
  const Vec2 tilt = bed.slope - bed.base_slope;
  const double chord = half_chord(radius_, depth + bed.roughness);
  const double back = std::min(-swept, 0.0);
  const double front = std::max(-swept, 0.0);
  last_ = {bed.frame.origin, bed.frame.forward, {{back - chord, -half_width_}, {front + chord, half_width_}}};
  // The walls slope over most of a spacing, or those of an oblique rut would be saw-toothed.
  const double wall = 0.4 * spacing_;
  const double wall_slope = depth / (2 * wall);
  const Box2 extent{last_.extent.min - Vec2{0, wall}, last_.extent.max + Vec2{0, wall}};
  window.for_each({last_.origin, last_.forward, extent}, [&](const Site& site, Vec2 at) {
    const double off_axle = at.x - std::clamp(at.x, back, front);
    const double rim = floor + dot(tilt, at) +
                       std::max(std::abs(at.y) - half_width_ + wall, 0.0) * wall_slope + radius_ -
                       std::sqrt(std::max(square(radius_) - square(off_axle), 0.0));
    Imprint::Mark mark = imprint_[site.index];
    const double excess = std::min(site.post().height - rim * (1 / height_unit), most - mark.lowered);
    if (excess >= 0.5) {
      press_post(ground, site, static_cast<std::int32_t>(rounded(excess)), compaction_share, mark, spoil_);
    }
    imprint_.set(site.index, mark);
  });

  // Berms are built once per two posts rolled, or when a wheel that digs on the spot has brought up a few mm.
  unbermed_ += std::abs(swept);
  const double berm_posts = 4 * std::max(chord, spacing_) * berm_width_ / square(spacing_);
  if (unbermed_ >= 2 * spacing_ || static_cast<double>(spoil_.mass) > 50 * berm_posts)
    build_berms(ground, window);
}

void WheelGround::build_berms(Ground& ground, const Window& window) {
  const double middle = (last_.extent.min.x + last_.extent.max.x) / 2;
  const double half = std::max({last_.extent.max.x - middle, unbermed_, 2 * spacing_});
  unbermed_ = 0;
  const double outer = half_width_ + berm_width_;
  const Box2 left{{middle - half, half_width_}, {middle + half, outer}};
  const Box2 right{{middle - half, -outer}, {middle + half, -half_width_}};
  spread(ground, window, last_, {left, right}, spoil_, [&](Vec2 at) {
    const double out = (std::abs(at.y) - half_width_) / berm_width_;
    return (half - std::abs(at.x - middle)) * out * square(1 - out);
  });
}

}  // namespace dtc
