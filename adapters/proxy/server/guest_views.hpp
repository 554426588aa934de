#pragma once

#include <mutex>
#include <unordered_map>

#include "adapters/proxy/messages.hpp"
#include "dtc/local/local_backend.hpp"

namespace dtc::proxy {

/// A host's views in its core on the server. Any of that host's lanes may use it.
class GuestViews {
 public:
  explicit GuestViews(OpenBackend& core) : core_(core) {}

  /// Skips those that another lane has brought.
  Status apply(std::span<const ViewChange> changes);
  Result<PickUp> pick_up(const PickUpView& call);

 private:
  Status apply(const ViewChange& change);

  OpenBackend& core_;
  std::mutex mutex_;
  std::unordered_map<std::uint64_t, ViewId> ours_;  // By the host's id.
  std::uint64_t applied_ = 0;
};

}  // namespace dtc::proxy
