#include "services/base/gravity.hpp"
#include "services/modification/cutter_ground.hpp"
#include "services/modification/earthmoving.hpp"
#include "services/modification/terramechanics.hpp"
#include "services/modification/tool.hpp"

namespace dtc {
namespace {

constexpr double edge_thickness = 0.03;  // m on which an edge bears
constexpr double engagement = 0.005;     // m of travel over which a force builds up, or falls away
constexpr double frozen_cohesion = 5e5;  // Pa
constexpr double rock_modulus = 1e9;     // Pa/m, under an edge
constexpr double rock_friction = 0.6;
constexpr double pouring_time = 1;  // s in which a full bucket empties

/// A blade, or with a capacity, a bucket.
struct Cutter {
  double width;
  double height;
  double rake;      ///< Radians, when the body is level.
  double friction;  ///< Radians
  double capacity;  ///< m3
};

class CutterTool final : public Tool {
 public:
  CutterTool(const Cutter& cutter, const Grid& grid)
      : cutter_(cutter),
        spacing_(grid.spacing),
        pile_reach_(1.7 * cutter.height + 3 * spacing_),
        pile_(static_cast<std::size_t>((2 * pile_reach_ / spacing_ + 4) *
                                       ((cutter.width + 2 * pile_reach_) / spacing_ + 4))) {}

  std::unique_ptr<Tool> clone() const override { return std::make_unique<CutterTool>(*this); }
  double reach() const override {
    return length(Vec2{pile_reach_, cutter_.width / 2 + pile_reach_}) + 2 * spacing_;
  }
  std::int64_t held() const override { return load_.mass + pushed_.mass; }
  bool loosens() const override { return true; }
  void lift() override { now_ = {}; }
  Haul* haul() override { return &haul_; }

  Spoil release(Ground& /*ground*/, const Window& /*window*/) override {
    load_.add(std::exchange(pushed_, {}));
    return std::exchange(load_, {});
  }

  Status sense(const Surroundings& surroundings, const Window& window, const Step& step,
               Reaction& reaction) override {
    place_edge(step);
    const Ground& ground = surroundings.ground;
    moves_soil_ = surroundings.moves_soil;
    if (moves_soil_) haul_ = {static_cast<double>(load_.mass) * kilograms(window.grid())};
    reaction.carried = haul_.kept;
    reaction.force = {0, 0, -haul_.kept * gravity};
    reaction.moment = cross(step.axes * Vec3{-cutter_.height / 2, 0, cutter_.height / 3}, reaction.force);

    const CutFace face = read_face(ground, window, edge_);
    in_soil_ = std::ranges::any_of(face.strips, [](const CutFace::Strip& strip) { return strip.all > 0; });
    const PostIndex behind = nearest_post(window.grid(), edge_.frame.to_world({-spacing_, 0}));
    gap_below_ = window[behind].surface() < edge_.height - spacing_;
    if (!face.any_ground) reaction.contact = Contact::no_ground;
    if (!in_soil_) {
      next_ = {next_.direction};
      return {};
    }
    const Result<SoilStrength> strength =
        strength_at(surroundings, window, {step.id, edge_.frame.origin, face.soil});
    if (!strength) return strength.status();
    reaction.contact = Contact::touching;
    reaction.soil = face.soil;
    resist(ground, window, step, face, *strength, reaction);
    return {};
  }

  void act(Ground& ground, const Window& window, const Step& step) override {
    // In a turn, the outer end sweeps further than the middle.
    const double swing = std::abs(cross(now_.facing, edge_.frame.forward)) * edge_.half_width;
    now_ = next_;
    now_.facing = edge_.frame.forward;
    if (!moves_soil_) return;
    const Vec2 moved = edge_.frame.to_local(plan(step.moved));
    const double climb = moved.x > 1e-6 ? std::clamp(step.moved.z / moved.x, -1.0, 1.0) : 0;
    const double drift = length(moved) > 0 ? -moved.y / length(moved) : 0;
    const bool fills = cutter_.capacity > 0 && dot(step.moved, step.axes.x) > 0;
    const int strides = 1 + static_cast<int>(length(moved) / (2 * spacing_));
    for (int left = strides - 1; left >= 0; --left) {
      const Edge edge = edge_.before(step.moved * (static_cast<double>(left) / strides));
      const std::int64_t before = pushed_.mass;
      // An edge that is pushed straight down still makes a slot one post wide.
      cut(ground, window, edge,
          std::max((moved.x + swing) / strides + 1e-5, step.moved.z < -length(moved) ? spacing_ : 0), climb,
          deepest(), pushed_);
      if (pushed_.mass == before) continue;
      if (fills)
        load_.add(pushed_.take(std::max<std::int64_t>(room(ground, pushed_.material, 1) - load_.mass, 0)));
      push_pile(ground, window, edge, cutter_.height, pile_reach_, drift, pile_, pushed_);
      spill_over(ground, window, edge, cutter_.height, pile_reach_, pile_, pushed_);
    }
    if (load_.mass == 0 || in_soil_) return;

    const double tipped = std::asin(std::clamp(-step.axes.x.z, -1.0, 1.0));
    const double keeps = step.axes.z.z < 0 ? 0 : std::clamp((radians(70) - tipped) / radians(40), 0.0, 1.0);
    const std::int64_t most = room(ground, load_.material, std::min(step.duration / pouring_time, 1.0)) + 1;
    Spoil poured = load_.take(
        std::clamp<std::int64_t>(load_.mass - room(ground, load_.material, keeps), 0, keeps < 1 ? most : 0));
    pile_.pour(ground, window, edge_.frame.origin, pile_reach_, poured);
    load_.add(poured);
  }

  std::optional<Rectangle> shield() const override {
    if (!in_soil_ || gap_below_) return std::nullopt;
    return Rectangle{edge_.frame.origin,
                     edge_.frame.forward,
                     {{-2 * spacing_, -edge_.half_width}, {3 * spacing_, edge_.half_width}}};
  }

 private:
  struct State {
    double direction = 1;  ///< -1 when it was last dragged backwards.
    double draught = 0;    ///< The share of the cutting force that has built up,
    double sideways = 0;   ///< of the friction along the face,
    double bearing = 0;    ///< and of the edge's bearing force.
    Vec2 facing;           ///< In its last step; zero if there was none.
  };

  /// m of soil above the edge, beyond which it is stuck.
  double deepest() const { return 3 * cutter_.height + 1; }

  /// Mass units of a soil in a share of the bucket.
  std::int64_t room(const Ground& ground, SoilId soil, double share) const {
    return rounded(share * cutter_.capacity /
                   (square(spacing_) * ground.soils().loose_height(soil) * height_unit));
  }

  void place_edge(const Step& step) {
    const Vec2 facing = facing_of(step.axes);
    // It turns round only once the force in the old direction has gone.
    const double advance = dot(plan(step.moved), facing) * now_.direction;
    next_ = now_;
    next_.draught = advance >= 0 ? advance_shear({now_.draught, 0}, {advance, 0}, 0, engagement).x
                                 : now_.draught + advance / engagement;
    if (next_.draught < 0) next_ = {-now_.direction, 0, 0, now_.bearing};
    edge_ = edge_of(step.pose.position, step.axes, next_.direction, cutter_.width, spacing_);
    next_.sideways = advance_shear({next_.sideways, 0}, {edge_.frame.to_local(plan(step.moved)).y, 0},
                                   std::abs(advance) / (8 * engagement), engagement)
                         .x;
    next_.bearing = std::clamp(next_.bearing - (step.moved.z + std::abs(advance) / 4) / engagement, 0.0, 1.0);
  }

  void weigh_pile(const Ground& ground, const Window& window, const Step& step, const CutFace& face,
                  double wedge) {
    const double uncut = std::clamp(dot(plan(step.moved), edge_.frame.forward), 0.0, 2 * spacing_);
    const Burden burden = read_burden(ground, window, edge_, uncut, pile_reach_, wedge);
    haul_ = {haul_.kept, burden.mass, burden.pressure, 0, burden.material, next_.direction < 0};
    for (const CutFace::Strip& strip : face.strips) haul_.depth += (strip.all - strip.bank) / edge_strips;
  }

  void resist(const Ground& ground, const Window& window, const Step& step, const CutFace& face,
              const SoilStrength& strength, Reaction& reaction) {
    const Soil& soil = ground.soils()[face.soil];
    double depth = 0;
    for (const CutFace::Strip& strip : face.strips)
      depth += std::min(strip.bank - strip.hard, deepest()) / edge_strips;
    const double pitch = std::asin(std::clamp(-step.axes.x.z, -1.0, 1.0));
    const bool face_first = dot(plan(step.axes.x + step.axes.z * std::sin(pitch)), edge_.frame.forward) > 0;
    Cut cut{std::max(depth, 1e-3),
            face_first ? std::clamp(cutter_.rake + pitch, radians(15), radians(100)) : radians(90),
            cutter_.friction,
            radians(strength.friction_angle),
            soil.density * gravity,
            strength.cohesion,
            strength.surcharge};
    cut.cohesion += frozen_cohesion * std::min(strength.frost_depth / cut.depth, 1.0);
    if (moves_soil_) weigh_pile(ground, window, step, face, weakest_wedge(cut).length * cut.depth);
    const Haul burden = haul_.backwards == (next_.direction < 0) ? haul_ : Haul{};
    cut.surcharge += burden.pressure;
    const Wedge wedge = weakest_wedge(cut);

    // The pile slides over the ground. A thin, even layer gives way sooner, as a wall's backfill does.
    const Soil& loose = ground.soils()[burden.material];
    const SoilStrength pile{.friction_angle = loose.friction_angle};
    const double drag = burden.pushed * gravity * std::tan(radians(loose.friction_angle)) / edge_strips;

    const double width = cutter_.width / edge_strips;
    const Vec3 forward = with_z(edge_.frame.forward, 0);
    const Vec3 left = with_z(left_of(edge_.frame.forward), 0);
    const double lean = cut.rake + cut.tool_friction;
    for (std::size_t i = 0; i < edge_strips; ++i) {
      const CutFace::Strip& strip = face.strips[i];
      cut.depth = std::min(strip.bank - strip.hard, deepest());
      const double cutting = width * wedge.force(cut);
      const double piled = moves_soil_ ? strip.all - strip.bank : burden.depth;
      const double pushing =
          std::min(drag, width * passive_force(pile, loose.density / (1 + loose.swell), piled));
      const double on_rock = width * edge_thickness * rock_modulus * std::min(strip.hard, cutter_.height);
      const double bearing = width * edge_thickness *
                             pressure_law(strength, edge_thickness, 0).pressure(std::max(cut.depth, 0.0)) *
                             next_.bearing;
      const double draught = cutting * std::sin(lean) + pushing + rock_friction * on_rock;
      const Vec3 force =
          (forward + left * (std::tan(cutter_.friction) * next_.sideways)) * (-draught * next_.draught) +
          Vec3{0, 0, on_rock + bearing - cutting * std::cos(lean) * next_.draught};
      const double y = (static_cast<double>(2 * i + 1) / edge_strips - 1) * edge_.half_width;
      reaction.force = reaction.force + force;
      reaction.moment =
          reaction.moment +
          cross(left * y + Vec3{0, 0, edge_.roll * y + std::min(strip.all, cutter_.height) / 3}, force);
      reaction.resistance += cutting * std::sin(lean) + rock_friction * on_rock;
      reaction.shear_stiffness += draught / engagement * (1 - next_.draught);
      if (strip.hard > 0) reaction.stiffness += width * edge_thickness * rock_modulus;
    }
    reaction.sinkage = depth;
    if (cutter_.capacity == 0) reaction.carried = burden.pushed;
  }

  Cutter cutter_;
  double spacing_;
  double pile_reach_;
  Pile pile_;
  State now_;
  Spoil load_;    // In the bucket.
  Spoil pushed_;  // Cut, with no ground yet to lay it on.
  Haul haul_;

  // From `sense`, for `act`.
  State next_;
  Edge edge_;
  bool moves_soil_ = true;
  bool in_soil_ = false;
  bool gap_below_ = false;  // Its pile can run out underneath.
};

}  // namespace

ToolResult make_tool(const Blade& blade, const Ground& ground) {
  const Grid& grid = ground.grid();
  const Status valid = first_failure({check_size("a blade's width", blade.width, grid),
                                      check_size("a blade's height", blade.height, grid),
                                      check_range("a blade's rake", blade.rake, 15, 100),
                                      check_range("a blade's friction", blade.friction, 0, 45)});
  if (!valid) return valid.error();
  return std::unique_ptr<Tool>(std::make_unique<CutterTool>(
      Cutter{blade.width, blade.height, radians(blade.rake), radians(blade.friction), 0}, grid));
}

ToolResult make_tool(const Bucket& bucket, const Ground& ground) {
  const Grid& grid = ground.grid();
  const double height = std::sqrt(bucket.capacity / bucket.width);
  const Status valid =
      first_failure({check_size("a bucket's width", bucket.width, grid),
                     check_range("a bucket's capacity", bucket.capacity, 1e-6, 1000),
                     check_size("a bucket's depth, which follows from its capacity,", height, grid),
                     check_range("a bucket's friction", bucket.friction, 0, 45)});
  if (!valid) return valid.error();
  constexpr double lip_angle = 30;
  return std::unique_ptr<Tool>(std::make_unique<CutterTool>(
      Cutter{bucket.width, height, radians(lip_angle), radians(bucket.friction), bucket.capacity}, grid));
}

}  // namespace dtc
