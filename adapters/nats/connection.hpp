#pragma once

// The NATS client's handles and errors, and the connection to a server.

#include <nats/nats.h>

#include <memory>
#include <span>
#include <string_view>

#include <dtc/nats/link.hpp>

namespace dtc::nats {

template <auto Destroy>
struct Destroyer {
  void operator()(auto* handle) const { Destroy(handle); }
};

template <class T, auto Destroy>
using Handle = std::unique_ptr<T, Destroyer<Destroy>>;

using Connection = Handle<natsConnection, natsConnection_Destroy>;
using Message = Handle<natsMsg, natsMsg_Destroy>;
using Subscription = Handle<natsSubscription, natsSubscription_Destroy>;

/// Passed for a C function's `T**`, this fills the handle at the end of the full expression.
template <class Owner>
class Into {
 public:
  explicit Into(Owner& owner) : owner_(owner) {}
  Into(const Into&) = delete;
  Into& operator=(const Into&) = delete;
  ~Into() { owner_.reset(raw_); }
  operator typename Owner::pointer *() { return &raw_; }

 private:
  Owner& owner_;
  typename Owner::pointer raw_ = nullptr;
};

/// ms for which a server may take to answer.
inline constexpr std::int64_t patience = 2000;

/// Describes this thread's last call to the client, which failed to do `what`.
Error failure(std::string_view what, natsStatus status);

inline std::span<const std::byte> data_of(const natsMsg* message) {
  return std::as_bytes(
      std::span(natsMsg_GetData(message), static_cast<std::size_t>(natsMsg_GetDataLength(message))));
}

Status validate(const LinkSettings& options);

/// The connection looks for another server whenever it loses one, and does not hear its own messages.
Result<Connection> connect(const LinkSettings& options);

}  // namespace dtc::nats
