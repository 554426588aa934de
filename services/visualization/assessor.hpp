#pragma once

#include <map>

#include "services/visualization/gauge.hpp"
#include "services/visualization/sight.hpp"

namespace dtc {

/// Judges faces, and keeps those that need a vertex in order: nearest and worst first.
class Assessor {
 public:
  /// The priority of a face that needs a fence: above that of any error.
  static constexpr float urgent = 1e9;

  struct Candidate {
    float priority;
    Ticket<FaceState> face;
    bool operator<(const Candidate& other) const { return priority < other.priority; }
  };

  explicit Assessor(Mesh& mesh) : mesh_(mesh), gauge_(mesh) {}

  const Sight& sight() const { return sight_; }
  void set_sight(const Sight& sight) { sight_ = sight; }
  /// An error's priority.
  float weigh(double error, const Box2& area) const {
    return static_cast<float>(error / sight_.distance(area));
  }

  bool overlong(const FaceState& state) const { return gauge_.overlong(state); }
  const Assessment& assess(FaceState& state);
  /// Assesses all dirty faces.
  void catch_up();
  /// Judges a face's error anew, after a change of sight.
  void reconsider(FaceState& state);

  /// Null if there is none.
  const Candidate* best();
  void pop();
  /// Sets the best aside until its cell, or with none the view, is released.
  void park(std::optional<CellIndex> cell);
  void release(std::optional<CellIndex> cell);
  /// Releases all, and orders them for the present sight.
  void reorder();
  /// Likewise, but orders only a batch if there are more, about the best by the old order. `best` knows
  /// nothing of the others until `reorder_more` has come to them.
  void start_reordering();
  bool is_reordering() const { return !unordered_.empty(); }
  void reorder_more();

 private:
  void enter(FaceState& state);
  void judge(FaceState& state, Assessment assessment);
  float priority(const FaceState& state) const;

  Mesh& mesh_;
  Gauge gauge_;
  Sight sight_;
  std::vector<Candidate> heap_;
  std::vector<Candidate> unordered_;  // An old heap, from `next_unordered_` on.
  std::size_t next_unordered_ = 0;
  std::size_t tidy_at_ = 1024;  // The size at which stale candidates are next swept out.
  std::map<std::optional<CellIndex>, std::vector<Candidate>> parked_;
};

}  // namespace dtc
