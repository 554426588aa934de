#include "services/modification/excavation.hpp"

namespace dtc {
namespace {

constexpr double ramp_slope = 0.35;

/// A pit along the x axis of its frame, and a bank at the angle of repose for its spoil.
class Work : public Plan {
 public:
  Work(Vec2 origin, Vec2 towards, const Box2& pit)
      : frame_{origin, (towards - origin) * (1 / length(towards - origin))}, pit_(pit) {}

  Vec2 centre() const override { return frame_.to_world(centre_of(pit_)); }
  Box2 pit() const override { return pit_; }

  Result<Rectangle> size(const Ground& ground, const Column& at_centre,
                         const SizeCrater& /*size_crater*/) override {
    const Soil& soil = ground.soils()[at_centre.soil()];
    slope_ = ground.soils().repose_slope(at_centre.soil());
    half_bank_ = std::max(size_bank(1 + soil.swell, ground.grid().spacing), 1.5 * ground.grid().spacing);
    return Rectangle{frame_.origin, frame_.forward, padded(pit_, gap + 2 * half_bank_)};
  }

  /// A ridge beside the pit, on its left.
  double weight(Vec2 at) const override {
    const double inset = std::min(half_bank_, (pit_.max.x - pit_.min.x) / 2) / 2;
    const Vec2 crest{std::clamp(at.x, pit_.min.x + inset, pit_.max.x - inset), pit_.max.y + gap + half_bank_};
    return std::max(half_bank_ - length(at - crest), 0.0);
  }

 protected:
  /// m between pit and bank.
  static constexpr double gap = 0.3;

  /// Half the width of the bank's foot. `bulking` is loose volume over volume dug.
  virtual double size_bank(double bulking, double spacing) = 0;

  /// For a bank of this cross-section.
  double half_bank_for(double area) const { return std::sqrt(area / slope_); }
  double half_bank() const { return half_bank_; }
  double slope() const { return slope_; }
  void set_pit(const Box2& pit) { pit_ = pit; }
  static double down_to(const Site& site, double depth) {
    return std::max(depth + site.post().height * height_unit, 0.0);
  }

 private:
  Rectangle frame_;
  Box2 pit_;
  double slope_ = 1;
  double half_bank_ = 0;
};

Box2 strip(Vec2 from, Vec2 to, double width) {
  return {{0, -width / 2}, {length(to - from), width / 2}};
}

class TrenchWork final : public Work {
 public:
  explicit TrenchWork(const Trench& trench)
      : Work(trench.from, trench.to, strip(trench.from, trench.to, trench.width)), trench_(trench) {}
  std::unique_ptr<Plan> clone() const override { return std::make_unique<TrenchWork>(*this); }
  double depth(const Site& site, Vec2 /*at*/) const override { return down_to(site, trench_.depth); }

 private:
  double size_bank(double bulking, double /*spacing*/) override {
    return half_bank_for(trench_.width * trench_.depth * bulking);
  }
  Trench trench_;
};

class BermWork final : public Work {
 public:
  explicit BermWork(const Berm& berm)
      : Work(berm.from, berm.to, strip(berm.from, berm.to, 0)), height_(berm.height) {}
  std::unique_ptr<Plan> clone() const override { return std::make_unique<BermWork>(*this); }

  /// A trough with a parabola for its section.
  double depth(const Site& /*site*/, Vec2 at) const override {
    const double across = (at.y - pit().min.y) / (pit().max.y - pit().min.y);
    return 4 * across * (1 - across) * ditch_depth_;
  }

 private:
  double size_bank(double bulking, double spacing) override {
    const double half = height_ / slope();
    const double width = std::max(3 * half, 4 * spacing);
    const double length = pit().max.x;
    // The ridge, and the two half cones at its ends.
    const double volume =
        height_ * half * (length - std::min(half, length / 2) + std::numbers::pi * half / 3);
    ditch_depth_ = 1.5 * volume / (bulking * width * length);
    const double foot = std::max(half, 1.5 * spacing);
    set_pit({{0, -foot - gap - width}, {length, -foot - gap}});
    return half;
  }

  double height_;
  double ditch_depth_ = 0;
};

class PositionWork final : public Work {
 public:
  explicit PositionWork(const FightingPosition& position)
      : Work(position.at, position.facing,
             {{-position.length / 2 - position.depth / ramp_slope, -position.width / 2},
              {position.length / 2, position.width / 2}}),
        position_(position) {}
  std::unique_ptr<Plan> clone() const override { return std::make_unique<PositionWork>(*this); }

  double depth(const Site& site, Vec2 at) const override {
    return down_to(site, std::min(position_.depth, (at.x - pit().min.x) * ramp_slope));
  }

  /// A horseshoe, which ends where the ramp begins.
  double weight(Vec2 at) const override {
    const double out = length(Vec2{std::max(at.x - position_.length / 2, 0.0),
                                   std::max(std::abs(at.y) - position_.width / 2, 0.0)});
    return std::max(
        half_bank() - length(Vec2{out - gap - half_bank(), std::max(-position_.length / 2 - at.x, 0.0)}),
        0.0);
  }

 private:
  double size_bank(double bulking, double /*spacing*/) override {
    const double volume =
        position_.width * position_.depth * (position_.length + position_.depth / ramp_slope / 2) * bulking;
    return half_bank_for(volume / (2 * position_.length + position_.width));
  }
  FightingPosition position_;
};

class LevelWork final : public Work {
 public:
  explicit LevelWork(const LevelledArea& area)
      : Work(area.from, area.to, strip(area.from, area.to, area.width)) {}
  std::unique_ptr<Plan> clone() const override { return std::make_unique<LevelWork>(*this); }
  bool fills() const override { return true; }
  Findings findings() const override { return {level_, 0}; }
  void recall(const Findings& findings) override { level_ = findings[0]; }

  void survey(const Site& site, Vec2 at) override {
    if (!overlap(pit(), {at, at})) return;
    level_ += (site.surface() - level_) / ++posts_;
  }
  double depth(const Site& site, Vec2 /*at*/) const override { return site.surface() - level_; }

 private:
  /// Only the swell is left over. This suits ground that is about half a metre out of level.
  double size_bank(double bulking, double /*spacing*/) override {
    return half_bank_for((pit().max.y - pit().min.y) * 0.25 * (bulking - 1));
  }
  double level_ = 0;
  double posts_ = 0;
};

Status check_line(std::string_view name, Vec2 from, Vec2 to) {
  if (finite(from) && finite(to) && length(to - from) > 1e-3 && length(to - from) < 1e6) return {};
  return fail(ErrorCode::invalid_argument,
              {name, " runs from ", from, " to ", to, "; they must be finite, and 1 mm to 1000 km apart"});
}

template <class W>
Result<std::unique_ptr<Plan>> planned(const auto& order, std::initializer_list<Status> checks) {
  if (const Status valid = first_failure(checks); !valid) return valid.error();
  return std::unique_ptr<Plan>(std::make_unique<W>(order));
}

struct Planner {
  auto operator()(const Trench& trench) const {
    return planned<TrenchWork>(trench, {check_line("a trench", trench.from, trench.to),
                                        check_range("a trench's width", trench.width, 0.01, 1000),
                                        check_range("a trench's depth", trench.depth, 0.001, 50)});
  }
  auto operator()(const Berm& berm) const {
    return planned<BermWork>(berm, {check_line("a berm", berm.from, berm.to),
                                    check_range("a berm's height", berm.height, 0.01, 20)});
  }
  auto operator()(const FightingPosition& position) const {
    return planned<PositionWork>(position,
                                 {check_line("a fighting position's facing", position.at, position.facing),
                                  check_range("a fighting position's length", position.length, 0.01, 1000),
                                  check_range("a fighting position's width", position.width, 0.01, 1000),
                                  check_range("a fighting position's depth", position.depth, 0.001, 50)});
  }
  auto operator()(const LevelledArea& area) const {
    return planned<LevelWork>(area, {check_line("a levelled area", area.from, area.to),
                                     check_range("a levelled area's width", area.width, 0.01, 10'000)});
  }
};

}  // namespace

Result<std::unique_ptr<Plan>> plan_for(const Earthwork& earthwork) {
  return std::visit(Planner{}, earthwork);
}

}  // namespace dtc
