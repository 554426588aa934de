#pragma once

#include <atomic>

#include <dtc/mesher.hpp>
#include <dtc/view_forms.hpp>

#include "services/base/clocks.hpp"
#include "services/base/first_error.hpp"
#include "services/visualization/deadline.hpp"
#include "services/visualization/mailbox.hpp"

namespace dtc {

/// What views of every form share: the mailbox, and all that the IG tells them between pick-ups.
class View {
 public:
  virtual ~View() = default;

  // Any thread.

  template <class C>
  void set(C command) {
    std::get<Shared<C>>(commands_).set(std::move(command));
  }
  /// Fails if the view cannot follow so large a region.
  Status check_region(const Box2& region) const;
  void set_region(const Box2& region) { mailbox_.set_region(region); }
  void set_budgets(const Budgets& budgets);
  void set_eye(Vec3 eye);
  Status page(const Page& page, bool resident);
  /// One thread at a time. It ends after `cut_off` seconds, but orders its work by its budget alone.
  Result<PickUp> pick_up(const Log& log, const Deadline::Clock& clock = steady_seconds,
                         double cut_off = infinity);

  /// Raises flags, and tells the IG of them. For the driving thread, with the simulated time in s. `snow`
  /// holds the places where the undisturbed snow differs.
  Status notify(std::span<const TileChange> changes, double now, const Box2& snow = nowhere);

 protected:
  struct Paging {
    Page page;
    bool resident;
  };

  struct Orders {
    Budgets budgets;
    std::optional<Vec3> eye;
    std::vector<Paging> pagings;  ///< Since the last pick-up, in order.
  };

  /// `sheds`: whether it is to hear of cells that have gone idle.
  View(const Ground& ground, const ViewSettings& settings, bool sheds);

  /// Does a pick-up's work. The mail is handed over once: what is left unfinished stays with the view.
  virtual PickUp work(Mailbox::Collection mail, const Orders& orders, const Deadline& deadline,
                      FirstError& errors) = 0;
  /// Runs after `work`, for a form that builds on another's. `now` is the simulated time in s.
  virtual void follow_up(double /*now*/, PickUp& /*done*/, FirstError& /*errors*/) {}

  template <class C>
  C get() const {
    return std::get<Shared<C>>(commands_).get();
  }

 private:
  std::tuple<Shared<CellsChanged>, Shared<SupplyTriangles>, Shared<Triangulate>, Shared<ChooseMaterial>,
             Shared<ApplyDelta>, Shared<ApplyHeights>, Shared<ApplyMeshes>>
      commands_;
  Grid grid_;
  Mailbox mailbox_;
  bool sheds_;
  std::vector<CellIndex> unannounced_;  // Flags of which the IG has not heard yet.
  std::mutex orders_mutex_;
  Orders orders_;
  std::atomic<bool> picking_up_ = false;
};

}  // namespace dtc
