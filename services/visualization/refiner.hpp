#pragma once

#include <unordered_set>

#include "services/visualization/backlog.hpp"
#include "services/visualization/mender.hpp"
#include "services/visualization/shown_cells.hpp"

namespace dtc {

/// Keeps a view's mesh up with its mail, in small steps, the most pressing first. The mesh is whole and
/// within its budgets for triangles after every step, and work that is left stays here for the next pick-up.
class Refiner {
 public:
  Refiner(const Ground& ground, Mesh& mesh, bool on_snow) : ground_(ground), mesh_(mesh), on_snow_(on_snow) {}

  /// The IG has dropped a tile, or loaded one. Call it before `begin`.
  void page(const Page& page, bool resident);
  /// Starts a pick-up. If it will not be cut short, all mail is taken in first, which saves scans.
  void begin(Mailbox::Collection mail, const Budgets& budgets, std::optional<Vec2> eye,
             bool may_be_cut_short);
  /// Returns whether there was anything to do.
  bool step();
  /// Whether a face needs a fence, which should not wait for the next delta.
  bool urgent();

  const PostBox& followed() const { return followed_; }
  std::size_t cells_taken() const { return cells_taken_; }
  /// Why some of this pick-up's mail could not be read. The next tries that again.
  const Status& failure() const { return failure_; }
  /// In m: at least the true error.
  double error() const;

 private:
  struct Renewal {
    PostBox posts;
    bool shed;
  };

  enum class Step : std::uint8_t { taken, put_off, none };

  /// Work that lowers the error.
  Step refine();
  /// Work that frees triangles or memory, or finds more to refine. Returns whether there was any.
  bool tidy();
  /// Whether it has been behind for so long that it must free what it can as it goes, or grow without bound.
  bool is_swamped() const;
  void follow(const Mailbox::Collection& mail);
  void look(const Budgets& budgets, std::optional<Vec2> eye);
  void keep_budgets(const Budgets& budgets);
  /// Returns whether it could.
  bool take_mail();
  /// Likewise. Posts that cannot be read are kept for the next pick-up.
  bool read(CellIndex cell, const ChangedPosts& changed);
  void renew();
  void review();
  void unload();
  bool follows(CellIndex cell) const {
    return contains(followed_, posts_of(mesh_.grid(), cell)) && !hidden_.contains(cell);
  }
  Box2 area_around(const PostBox& posts) const;

  const Ground& ground_;
  Mesh& mesh_;
  bool on_snow_;
  Assessor assessor_{mesh_};
  Planner planner_{mesh_};
  Shedder shedder_{mesh_, assessor_, planner_};
  Mender mender_{mesh_, assessor_, planner_, shedder_};

  Budgets budgets_;
  std::optional<Vec2> ordered_from_;  // The eye for which the candidates were put in order.
  PostBox followed_;
  std::unordered_set<CellIndex, IndexHash> hidden_;  // In the region, and treated as if they had left it.
  double hidden_error_ = 0;
  bool mail_first_ = false;
  bool full_ = false;
  Status failure_;
  std::size_t cells_taken_ = 0;
  std::size_t unfinished_ = 0;  // Pick-ups since all was last done.
  std::size_t turns_ = 0;

  // The work that waits, from the most pressing down. The assessor's comes after the renewals.
  std::vector<Renewal> renewals_;
  double unassessed_error_ = 0;  // A bound for where renewals or dirty faces wait.
  Backlog backlog_;
  std::map<CellIndex, Mail> unread_;
  ShownCells shown_{mesh_.grid()};
  std::vector<PostBox> review_boxes_;
  std::vector<CellIndex> left_cells_;

  std::vector<FaceState*> faces_;
};

}  // namespace dtc
