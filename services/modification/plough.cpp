#include "services/base/gravity.hpp"
#include "services/modification/cutter_ground.hpp"
#include "services/modification/on_snow.hpp"
#include "services/modification/terramechanics.hpp"

namespace dtc {
namespace {

constexpr double sliding_friction = 0.3;  // Of a heap of snow, on what lies under it.
constexpr double cutting_pressure = 0.1;  // As a share of that which would pack the snow as it is.

/// Cuts the snow above a blade's or a bucket's edge, and pushes it ahead and aside, as the inner tool does
/// the soil.
class Plough final : public ToolWrapper {
 public:
  Plough(std::unique_ptr<Tool> cutter, double width, double height, const Grid& grid)
      : ToolWrapper(std::move(cutter)),
        width_(width),
        height_(height),
        pile_reach_(1.7 * height + 3 * grid.spacing) {}

  std::unique_ptr<Tool> clone() const override { return std::make_unique<Plough>(*this); }

  void lift() override {
    inner().lift();
    now_ = {};
  }

  Status sense(const Surroundings& surroundings, const Window& window, const Step& step,
               Reaction& reaction) override {
    in_winter_ = surroundings.ground.snow().lies();
    Status status = inner().sense(surroundings, window, step, reaction);
    if (!status || !in_winter_) return status;
    moves_snow_ = surroundings.moves_soil;
    place_edge(step, window.grid().spacing);
    resist(window, step, reaction);
    return {};
  }

  void act(Ground& ground, const Window& window, const Step& step) override {
    if (in_winter_) {
      // In a turn, the outer end sweeps further than the middle.
      const double swing = std::abs(cross(now_.facing, edge_.frame.forward)) * edge_.half_width;
      now_ = next_;
      if (moves_snow_) plough(ground, window, step, swing);
    }
    inner().act(ground, window, step);
  }

 private:
  struct State {
    Vec2 facing;         ///< Zero before its first step.
    double draught = 0;  ///< The share of the force that has built up.
  };

  void place_edge(const Step& step, double spacing) {
    const Vec2 face = facing_of(step.axes);
    // It turns round only once the force in the old direction has gone.
    double direction = dot(face, now_.facing) < 0 ? -1 : 1;
    next_.draught = std::min(now_.draught + direction * dot(plan(step.moved), face) / 0.02, 1.0);
    if (next_.draught < 0) std::tie(direction, next_.draught) = std::pair(-direction, 0.0);
    next_.facing = face * direction;
    edge_ = edge_of(step.pose.position, step.axes, direction, width_, spacing);
  }

  Rectangle strip(double from, double to) const {
    return {edge_.frame.origin, edge_.frame.forward, {{from, -edge_.half_width}, {to, edge_.half_width}}};
  }

  void resist(const Window& window, const Step& step, Reaction& reaction) const {
    // The pile is what lies before the blade beyond the snow that fell there.
    struct {
      double posts = 0;
      double depth = 0;
      double mass = 0;
    } fallen;
    double pile = 0;
    window.for_each(strip(0, pile_reach_), [&](const Site& site, Vec2 at) {
      if (!site.tile->snow) return;
      const SnowColumn column = site.tile->snow_column(site.slot);
      const double below = std::max(edge_.height_at(at.y) - site.surface(), 0.0);
      const double depth = std::min(column.depth(), column.fall().depth) * snow_unit;
      const double mass = std::min(column.mass(), column.fall().mass) * mass_unit;
      if (column.depth() * snow_unit > below) pile += std::max(column.mass() - column.fall().mass, 0);
      if (at.x > 2 * window.grid().spacing) return;
      fallen.posts += 1;
      if (depth <= below) return;
      fallen.depth += std::min(depth - below, height_);
      fallen.mass += mass * std::min(depth - below, height_) / depth;
    });
    pile *= kilograms(window.grid());
    if (fallen.depth == 0 && pile == 0) return;
    const double depth = fallen.depth / std::max(fallen.posts, 1.0);
    const double density = fallen.depth > 0 ? fallen.mass / fallen.depth : 0;
    const double speed = std::max(dot(plan(step.pose.velocity), edge_.frame.forward), 0.0);
    const double flow = density * depth * width_ * speed;  // kg/s
    const double cutting = width_ * depth * cutting_pressure * bearing_pressure(density) + flow * speed;
    const double draught = (cutting + sliding_friction * pile * gravity) * next_.draught;
    const Vec3 force = with_z(edge_.frame.forward * -draught, 0);
    if (reaction.contact == Contact::none) reaction.contact = Contact::touching;
    reaction.force = reaction.force + force;
    reaction.moment = reaction.moment + cross(Vec3{0, 0, height_ / 3}, force);
    reaction.resistance += cutting;
    reaction.carried += pile;
    reaction.sinkage += depth;
    reaction.snow = depth;
    reaction.spray = flow * std::clamp((speed - 1) / 20, 0.0, 0.5);
  }

  void plough(Ground& ground, const Window& window, const Step& step, double swing) {
    const double spacing = window.grid().spacing;
    const Vec2 moved = edge_.frame.to_local(plan(step.moved));
    if (moved.x + swing <= 0) return;
    const double drift = length(moved) > 0 ? -moved.y / length(moved) : 0;
    const int strides = 1 + static_cast<int>(length(moved) / (2 * spacing));
    const Edge last = edge_;
    for (int left = strides - 1; left >= 0; --left) {
      edge_ = last.before(step.moved * (static_cast<double>(left) / strides));
      Spoil spoil{0, snow_spoil};
      std::optional<Site> source;
      window.for_each(strip(-(moved.x + swing) / strides - 1e-5, 0), [&](const Site& site, Vec2 at) {
        if (!site.tile->snow) return;
        SnowColumn column = site.tile->snow_column(site.slot);
        const double kept = edge_.height_at(at.y) - site.surface();
        // Under more than this, it is stuck.
        if (column.depth() * snow_unit - std::max(kept, 0.0) > 3 * height_ + 1) return;
        spoil.mass += column.cut(kept / snow_unit);
        ground.write(*site.tile, site.slot, column.post());
        source = site;
      });
      if (spoil.mass == 0) continue;
      const auto cast = [&](double side, double share) {
        cast_aside(ground, window, side, drift, length(plan(step.pose.velocity)), share, spoil);
      };
      // An angled face rolls most of the snow off its trailing end. What any face cannot hold leaves by its
      // ends.
      const double trailing = std::copysign(1.0, drift);
      cast(trailing, 0.8 * std::abs(drift));
      push_pile(ground, window, edge_, height_, pile_reach_, drift, pile_, spoil);
      cast(trailing, std::min(0.5 + 2 * std::abs(drift), 1.0));
      cast(-trailing, 1);
      spill_over(ground, window, edge_, height_, pile_reach_, pile_, spoil);
      heap_post(ground, *source, spoil, spoil.mass);  // What has nowhere to go stays.
    }
  }

  /// Throws a share of the spoil off the left end, or the right if `side` is negative; further with speed.
  void cast_aside(Ground& ground, const Window& window, double side, double drift, double speed, double share,
                  Spoil& spoil) {
    Spoil cast{rounded(static_cast<double>(spoil.mass) * share), snow_spoil};
    spoil.mass -= cast.mass;
    const Vec2 end{0, side * edge_.half_width};
    const Vec2 out =
        Vec2{drift, std::sqrt(std::max(1 - square(drift), 0.0))} * side;  // Square to its travel.
    const Vec2 crest = end + out * (height_ * std::min(0.4 + 0.08 * speed, 1.0));
    pile_.lay(ground, window, {edge_.frame.origin, edge_.frame.forward, around(end, pile_reach_)}, cast,
              edge_.height + 2 * height_,
              [&](Vec2 at) { return dot(at - end, out) > 0 ? length(at - crest) : infinity; });
    spoil.mass += cast.mass;
  }

  double width_;
  double height_;
  double pile_reach_;
  Pile pile_{0};
  State now_;

  // From `sense`, for `act`.
  State next_;
  Edge edge_;
  bool in_winter_ = false;
  bool moves_snow_ = true;
};

}  // namespace

std::unique_ptr<Tool> make_plough(std::unique_ptr<Tool> cutter, double width, double height,
                                  const Grid& grid) {
  return std::make_unique<Plough>(std::move(cutter), width, height, grid);
}

}  // namespace dtc
