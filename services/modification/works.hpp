#pragma once

#include <dtc/modifier.hpp>

#include "services/base/first_error.hpp"
#include "services/modification/excavation.hpp"
#include "services/modification/slumping.hpp"

namespace dtc {

/// The work that is spread over updates: explosions, then earthworks, each in turn; and slumping.
class Works {
 public:
  Status add(const Explosion& explosion) { return add(blasts_, plan_for(explosion)); }
  Status add(const Earthwork& earthwork) { return add(earthworks_, plan_for(earthwork)); }
  Status add_for_client(Result<std::unique_ptr<Plan>> plan);
  /// For a remote host, whose earlier server may have begun it.
  Status add(Result<std::unique_ptr<Plan>> plan, std::uint64_t ticket,
             const std::optional<Progress>& progress, std::size_t soil_count);
  /// Has what is loose in a tile slump.
  void loosen(TileIndex tile) { loosened_.push_back(tile); }
  void for_each(auto&& visit) const {
    for (const auto* queue : {&blasts_, &earthworks_}) std::ranges::for_each(*queue, visit);
  }
  Slumping& slumping() { return slumping_; }

  void advance(Ground& ground, const Physics& physics, const SizeCrater& size_crater,
               std::span<const Rectangle> shields, FirstError& errors);

  std::size_t pending() const {
    return blasts_.size() + earthworks_.size() + loosened_.size() + slumping_.pending();
  }
  bool idle() const {
    return blasts_.empty() && earthworks_.empty() && loosened_.empty() && slumping_.idle();
  }
  /// Mass units of soil that are in the air.
  std::int64_t held() const;

 private:
  static Status add(std::deque<Excavation>& queue, Result<std::unique_ptr<Plan>> plan);
  std::deque<Excavation>& queue_for(const Plan& plan) { return plan.breaks_rock() ? blasts_ : earthworks_; }
  void excavate(std::deque<Excavation>& queue, Ground& ground, const Physics& physics,
                const SizeCrater& size_crater, std::int64_t& budget, FirstError& errors);

  std::deque<Excavation> blasts_;
  std::deque<Excavation> earthworks_;
  std::deque<TileIndex> loosened_;  // Of finished excavations, and not yet handed to slumping.
  Slumping slumping_;
};

}  // namespace dtc
