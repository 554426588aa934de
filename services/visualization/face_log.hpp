#pragma once

#include <optional>
#include <utility>

#include <dtc/mesher.hpp>
#include <dtc/view.hpp>

#include "services/visualization/error_tally.hpp"
#include "services/visualization/pool.hpp"

namespace dtc {

class Parent;

/// How far a face is from the ground.
struct Assessment {
  float error = 0;        ///< m
  float mendable = 0;     ///< m, leaving out the places where no vertex may go.
  Vec2 worst;             ///< Where the next vertex belongs.
  bool overlong = false;  ///< It needs a fence, whatever its error.
  bool over = false;      ///< It needs that vertex.
};

/// A face as the IG has it.
struct Drawn {
  TriangleId id = 0;
  std::array<double, 3> changes{};
  std::array<float, 6> slopes{};   ///< Of the change, east and north at each corner.
  std::optional<Surface> surface;  ///< None for the IG's own triangle, undisturbed.
  friend bool operator==(const Drawn&, const Drawn&) = default;
};

/// A face that is in the mesh, or that the IG has yet to lose.
struct FaceState {
  Parent* parent = nullptr;   ///< Null while it is not in use.
  FaceState* next = nullptr;  ///< With the same highest vertex.
  Face face{};
  std::uint32_t serial = 0;  ///< Moves on with the assessment.
  bool live = false;
  bool dirty = false;    ///< Listed to be assessed.
  bool touched = false;  ///< Listed for the next delta.
  std::optional<Assessment> assessment;
  std::optional<Drawn> drawn;
};

/// A view's faces: which are to be assessed, which to be sent, and how wrong the worst is.
class FaceLog {
 public:
  FaceState& make(Parent& parent, const Face& face) {
    FaceState& state = pool_.take();
    state.parent = &parent;
    state.face = face;
    return state;
  }
  /// It stays on the lists that it is on, and its flags say so.
  void release(FaceState& state) {
    withdraw(state);
    state.parent = nullptr;
    state.live = false;
    state.drawn.reset();
    pool_.give_back(state);
  }

  /// The face, or the ground under it, is not as it was.
  void disturb(FaceState& state) {
    touch(state);
    ++state.serial;
    if (!std::exchange(state.dirty, true)) dirty_.push_back(&state);
  }
  void touch(FaceState& state) {
    if (!std::exchange(state.touched, true)) touched_.push_back(&state);
  }

  /// May hold faces that are no longer live.
  const std::vector<FaceState*>& dirty() const { return dirty_; }
  /// Takes a live face off that list.
  FaceState* next_dirty() {
    while (!dirty_.empty()) {
      FaceState* state = dirty_.back();
      dirty_.pop_back();
      state->dirty = false;
      if (state->live) return state;
    }
    return nullptr;
  }

  /// May hold faces that are not in use.
  const std::vector<FaceState*>& touched() const { return touched_; }
  void clear_touched() {
    for (FaceState* state : touched_) state->touched = false;
    touched_.clear();
  }

  void record(FaceState& state, const Assessment& assessment) {
    withdraw(state);
    state.assessment = assessment;
    tally_of(assessment.error).add(assessment.error);
  }
  void withdraw(FaceState& state) {
    ++state.serial;
    if (state.assessment) tally_of(state.assessment->error).remove(state.assessment->error);
    state.assessment.reset();
  }
  /// `largest_error` is never above this unless some error is.
  void set_threshold(double error) {
    threshold_ = error;
    tallies_ = {};
    for (const FaceState& state : pool_.all()) {
      if (state.assessment) tally_of(state.assessment->error).add(state.assessment->error);
    }
  }
  /// In m, among the recorded assessments.
  double largest_error() const { return std::max(tallies_[0].largest(), tallies_[1].largest()); }

 private:
  ErrorTally& tally_of(float error) { return tallies_[error > threshold_ ? 1 : 0]; }

  Pool<FaceState> pool_;
  std::vector<FaceState*> dirty_;
  std::vector<FaceState*> touched_;
  double threshold_ = 0;
  std::array<ErrorTally, 2> tallies_;
};

}  // namespace dtc
