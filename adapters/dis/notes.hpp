#pragma once

// What gateways tell each other, each in the one variable datum of a Data PDU. See docs/formats.md.

#include "adapters/dis/election.hpp"
#include "adapters/dis/events.hpp"
#include "adapters/dis/wire.hpp"

namespace dtc::dis {

/// One of the core's messages.
struct Carried {
  std::vector<std::byte> message;
};

struct Beat {
  Standing standing = Standing::aside;
  std::uint32_t term = 0;
  std::vector<std::uint64_t> done;  ///< The keys of events that were lately computed.
};

/// An `Event` is one that the leader may have missed.
using Note = std::variant<Carried, Beat, Event>;

/// What a Data PDU adds to a message: 48 bytes of its own, and the head of a note.
inline constexpr std::size_t note_overhead = 60;

/// Sends a gateway's PDUs. Copies may outlive the gateway.
class Outlet {
 public:
  Outlet(const GatewaySettings& settings, Member self, Send send);

  explicit operator bool() const { return static_cast<bool>(send_); }
  Status send(Body body, double now, const Address& address = {}) const;
  Status tell(Note note, double now, const Address& address = {}) const;
  /// Tells of one of the core's messages, if a PDU can hold it.
  Status carry(Bytes message, double now, const Address& address) const;

 private:
  std::uint8_t version_;
  std::uint8_t exercise_;
  std::uint32_t datum_id_;
  Member self_;
  Send send_;
};

struct SignedNote {
  std::uint64_t number = 0;  ///< The sender's.
  Note note;
};

/// Nothing for a datum that is not ours or is of a later kind, and an error for a damaged one.
Result<std::optional<SignedNote>> read_note(Bytes datum);

}  // namespace dtc::dis
