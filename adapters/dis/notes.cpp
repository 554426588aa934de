#include "adapters/dis/notes.hpp"

#include "services/base/text.hpp"

namespace dtc::dis {
namespace {

constexpr std::uint32_t magic = 0x44544300;  // "DTC", and then the note's place in `Note`.

template <class Wire>
void lay_out(Wire& wire, Carried& carried) {
  if constexpr (Wire::reads) {
    wire.bytes(carried.message, wire.rest().size());
  } else {
    wire.bytes(carried.message);
  }
}

template <class Wire>
void lay_out(Wire& wire, Beat& beat) {
  auto standing = static_cast<std::uint8_t>(beat.standing);
  wire.numbers(standing);
  beat.standing = standing <= static_cast<int>(Standing::appointed) ? Standing{standing} : Standing::aside;
  wire.pad(1);
  const std::size_t keys = wire.template count<std::uint16_t>(beat.done.size());
  wire.numbers(beat.term);
  wire.size(beat.done, keys, 8);
  for (std::uint64_t& key : beat.done) wire.numbers(key);
}

template <class Wire>
void lay_out(Wire& wire, Event& event) {
  auto kind = static_cast<std::uint32_t>(event.kind);
  wire.numbers(event.key, event.source.site, event.source.application, kind);
  event.kind = static_cast<Event::Kind>(std::min(kind, 255U));
  wire.doubles(event.at.x, event.at.y, event.reach.x, event.reach.y, event.altitude, event.tnt, event.width,
               event.depth);
}

}  // namespace

Outlet::Outlet(const GatewaySettings& settings, Member self, Send send)
    : version_(settings.version),
      exercise_(settings.exercise),
      datum_id_(settings.datum_id),
      self_(self),
      send_(std::move(send)) {}

Status Outlet::send(Body body, double now, const Address& address) const {
  if (!send_) return {};
  const Result<std::vector<std::byte>> bytes =
      write_pdu({version_, exercise_, timestamp_of(now), std::move(body)});
  return bytes ? send_(*bytes, address) : bytes.status();
}

Status Outlet::tell(Note note, double now, const Address& address) const {
  WireWriter wire;
  wire.numbers(magic + static_cast<std::uint32_t>(note.index()), self_.number);
  std::visit([&](auto& content) { lay_out(wire, content); }, note);
  Data data{.origin = {self_.simulator}, .receiver = {{everyone, everyone}, everyone}};
  data.variable.push_back({datum_id_, std::move(wire.written())});
  return send(std::move(data), now, address);
}

Status Outlet::carry(Bytes message, double now, const Address& address) const {
  if (message.size() + note_overhead <= max_pdu_size)
    return tell(Carried{{message.begin(), message.end()}}, now, address);
  return fail(ErrorCode::limit_exceeded, {"a PDU holds a message of ", max_pdu_size - note_overhead,
                                          " bytes at most: lower network.message_size"});
}

Result<std::optional<SignedNote>> read_note(Bytes datum) {
  WireReader wire(datum);
  const std::uint32_t kind = wire.next<std::uint32_t>() - magic;
  if (kind >= std::variant_size_v<Note>) return std::optional<SignedNote>();
  SignedNote read{wire.next<std::uint64_t>()};
  if (kind == 1) read.note = Beat{};
  if (kind == 2) read.note = Event{};
  std::visit([&](auto& content) { lay_out(wire, content); }, read.note);
  if (!wire.whole() || !wire.finite()) return fail(ErrorCode::bad_message, {"a gateway's note is damaged"});
  return std::optional(std::move(read));
}

}  // namespace dtc::dis
