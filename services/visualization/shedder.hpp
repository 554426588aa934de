#pragma once

#include "services/visualization/assessor.hpp"
#include "services/visualization/planner.hpp"

namespace dtc {

/// Takes vertices out of a mesh: those that it can do without, and those that a budget cannot afford. Each is
/// tried by taking it out and measuring the hole. No face may be dirty when one is.
class Shedder {
 public:
  Shedder(Mesh& mesh, Assessor& assessor, Planner& planner)
      : mesh_(mesh), assessor_(assessor), planner_(planner) {}

  /// Sites are kept in order of their worth only while triangles are limited.
  void set_ranking(bool ranking);
  /// The ground, the sight or the budgets have changed. Only sites from an earlier epoch are shed, or give
  /// way to new ones, so that exchanges come to an end.
  void next_epoch() { ++epoch_; }

  /// Hears of a new site, and the error that it mended, while the faces around it are still dirty.
  void welcome(MeshSite& site, float error);
  /// What was known of a site's worth no longer holds.
  void doubt(MeshSite& site);
  /// Queues a site to be shed, unless it is known to be needed. If it goes, `thorough` tries its neighbours
  /// again.
  void queue(MeshSite& site, bool thorough);

  bool has_queue() const { return !queue_.empty(); }
  /// Tries the next in the queue. Returns whether it went.
  bool shed_next();
  /// Tries the least site in a cell, or in the view, if it may be worth under half of `gain`. Returns whether
  /// there was one.
  bool make_room(std::optional<CellIndex> cell, float gain);
  /// Takes out the least sites there, whatever the error, until no more than so many triangles are left.
  void cut_down(std::optional<CellIndex> cell, std::size_t triangles);
  /// Takes a site out, and lowers its neighbours if they need it, or else `anyway`.
  void force_out(MeshSite& site, bool anyway = false);
  /// Takes a lost parent's vertex from its site.
  void disown(MeshSite& site, const MeshSite::Member& member);

 private:
  using Ranks = std::map<std::pair<float, std::uint64_t>, MeshSite*>;
  struct CellRanks {
    Ranks ranks;
    std::optional<Vec2> eye;  ///< From which the oldest of them was weighed.
  };

  /// Keeps it out if no face fails `passes(assessment, priority)`. Otherwise notes what its loss would cost.
  bool try_out(MeshSite& site, const auto& passes);
  bool try_out_below(MeshSite& site, float priority);
  void gather_ring();
  void discard(MeshSite& site);
  void rank(MeshSite& site);
  void unrank(MeshSite& site);
  /// Weighs a cell's sites anew if the eye has moved, so that they compare with a new one.
  void refresh(CellIndex cell);
  Ranks* ranks_of(std::optional<CellIndex> cell);

  Mesh& mesh_;
  Assessor& assessor_;
  Planner& planner_;
  std::uint64_t epoch_ = 0;
  std::deque<Ticket<MeshSite>> queue_;
  std::vector<Ticket<MeshSite>> ring_;  // Around the site that was last added or taken out.
  bool has_measured_ = false;

  bool ranking_ = false;
  std::uint64_t ranked_ = 0;  // Breaks ties in the same way on every run.
  Ranks ranks_;
  std::unordered_map<CellIndex, CellRanks, IndexHash> cell_ranks_;
};

}  // namespace dtc
