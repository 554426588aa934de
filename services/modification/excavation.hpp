#pragma once

#include <dtc/earthwork.hpp>
#include <dtc/explosion.hpp>

#include "services/modification/spread.hpp"

namespace dtc {

/// What an explosion or an earthwork does to each post. Places are in the axes of `area`.
class Plan {
 public:
  virtual ~Plan() = default;
  virtual std::unique_ptr<Plan> clone() const = 0;

  /// Where the soil decides the sizes. It must have ground.
  virtual Vec2 centre() const = 0;
  /// Works out the sizes, and returns all that will be touched; an empty extent if nothing will.
  virtual Result<Rectangle> size(const Ground& ground, const Column& at_centre,
                                 const SizeCrater& size_crater) = 0;
  /// Sees each post once, before any changes.
  virtual void survey(const Site& /*site*/, Vec2 /*at*/) {}
  /// m to dig; or, if negative, to fill.
  virtual double depth(const Site& site, Vec2 at) const = 0;
  /// The share that a post gets of the soil that is left.
  virtual double weight(Vec2 at) const = 0;
  /// The part of the area in which `depth` is not zero, and whether it is ever negative there.
  virtual Box2 pit() const = 0;
  virtual bool fills() const { return false; }
  virtual bool breaks_rock() const { return false; }

  bool for_client =
      false;  ///< An authority's host did not order it, and is not at fault if it cannot be done.
};

Result<std::unique_ptr<Plan>> plan_for(const Explosion& explosion);
Result<std::unique_ptr<Plan>> plan_for(const Earthwork& earthwork);

/// Carries out a plan, a few tiles at a time. It first surveys all that it will touch, so a failing command
/// leaves no mark; then it digs; then it lays that soil down.
class Excavation {
 public:
  explicit Excavation(std::unique_ptr<Plan> plan) : plan_(std::move(plan)) {}
  Excavation(const Excavation& other) : plan_(other.plan_->clone()), state_(other.state_) {}
  Excavation(Excavation&&) = default;
  Excavation& operator=(const Excavation& other) { return *this = Excavation(other); }
  Excavation& operator=(Excavation&&) = default;

  /// Works until it is done or `budget` posts are spent. After an error other than `pending` it is done.
  Status advance(Ground& ground, const SizeCrater& size_crater, std::int64_t& budget);
  bool done() const { return state_.stage == Stage::done; }
  bool for_client() const { return plan_->for_client; }
  std::int64_t held() const { return state_.spoil.mass; }
  /// Once it is done: the tiles that it worked on.
  std::span<const TileIndex> tiles() const { return state_.tiles; }

 private:
  enum class Stage : std::uint8_t { size, survey, dig, fill, heap, done };

  struct State {
    Stage stage = Stage::size;
    Rectangle area;
    std::vector<TileIndex> tiles;
    std::size_t next = 0;
    double total_weight = 0;
    Spoil spoil;
    std::optional<Dealer> dealer;
    std::vector<Pin> surveyed;  ///< So that no supply or store can fail once digging has begun.
  };

  Status size(Ground& ground, const SizeCrater& size_crater);
  Status work_on(Ground& ground, TileIndex index, std::int64_t& budget);
  void work_on(Ground& ground, const Site& site, Vec2 at);
  void next_stage(Ground& ground);

  std::unique_ptr<Plan> plan_;
  State state_;
};

}  // namespace dtc
