#pragma once

#include <deque>

#include "adapters/proxy/client/remote_view.hpp"
#include "services/base/slots.hpp"
#include "services/ground/ground.hpp"

namespace dtc::proxy {

/// A host's views, and what it has told them that the server may not have heard. Any thread.
class RemoteViews {
 public:
  RemoteViews(const Ground& ground, const ConnectionSettings& client) : ground_(ground), client_(client) {}

  Result<ViewId> add(const ViewSettings& settings);
  Status remove(ViewId id);
  Status set_command(ViewId id, ViewCommand command);
  Status set_region(ViewId id, const Box2& region);
  Status set_budgets(ViewId id, const Budgets& budgets);
  Status set_eye(ViewId id, const Vec3& eye);
  Status page(ViewId id, const Page& page, bool resident);
  /// The context lacks all that is known here.
  Result<PickUp> pick_up(ViewId id, RemoteView::Context context);

  /// The changes after the one with that number, which it moves on.
  std::vector<ViewChange> changes_after(std::uint64_t& number);
  void acknowledge(std::uint64_t number);

  // For the driving thread.

  /// Starts the changes anew, for a server that knows no view.
  void hand_over();
  /// Pick-ups may begin.
  void open(std::shared_ptr<Connection> connection);
  void close();
  void note_changed_ground() { ++stirs_; }
  void flag(const Flags& flags);
  void announce(FirstError& errors);

 private:
  struct Entry {
    std::shared_ptr<RemoteView> view;
    ViewSettings settings;
    std::optional<Vec3> eye;
  };

  Status tell(ViewId id, Status valid, const std::function<void(Entry&)>& change);
  void log(ViewId id, decltype(ViewChange::what) what);
  void introduce(ViewId id, const Entry& entry);
  Budgets for_server(Budgets budgets) const;
  std::shared_ptr<RemoteView> find(ViewId id);

  const Ground& ground_;
  ConnectionSettings client_;
  std::mutex mutex_;
  Slots<ViewId, Entry> views_;
  std::deque<ViewChange> changes_;
  std::uint64_t last_number_ = 0;
  std::atomic<std::uint64_t> stirs_ = 0;
  bool is_logging_ = false;
  std::shared_ptr<Connection> connection_;
  std::vector<ViewId> flagged_;  // For the driving thread.
};

}  // namespace dtc::proxy
