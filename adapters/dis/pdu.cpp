#include <array>
#include <optional>
#include <utility>

#include "adapters/dis/layout.hpp"
#include "services/base/text.hpp"

namespace dtc::dis {
namespace {

constexpr std::size_t header_size = 12;
constexpr double hour = 3600;                    // s
constexpr double tick = hour / 2'147'483'648.0;  // s
constexpr unsigned descriptor_shift = 4;         // In version 7's status.

struct Kind {
  std::uint8_t type;
  std::uint8_t family;
};
/// In the order of `Body`.
constexpr std::array<Kind, std::variant_size_v<Body>> kinds{
    {{1, 1}, {67, 1}, {3, 2}, {13, 5}, {14, 5}, {15, 5}, {20, 5}, {41, 9}, {43, 9}, {44, 9}, {42, 9}}};

struct Header {
  std::uint8_t version = 0;
  std::uint8_t exercise = 0;
  Kind kind{};
  std::uint32_t timestamp = 0;
  std::uint16_t length = 0;
  std::uint8_t status = 0;

  void lay_out(auto& wire) {
    wire.numbers(version, exercise, kind.type, kind.family, timestamp, length, status);
    wire.pad(1);
  }
};

bool is_known(std::uint8_t version) {
  return version == 6 || version == 7;
}

template <std::size_t... Index>
std::optional<Body> empty_body(std::uint8_t type, std::index_sequence<Index...> /*all*/) {
  std::optional<Body> body;
  ((kinds[Index].type == type ? void(body.emplace(std::in_place_index<Index>)) : void()), ...);
  return body;
}

std::optional<Body> read_body(const Header& header, Bytes bytes, ReadCounts& counts) {
  std::optional<Body> body = empty_body(header.kind.type, std::make_index_sequence<kinds.size()>());
  if (!body) {
    ++counts.unknown_pdus;
    return body;
  }
  auto* burst = std::get_if<Detonation>(&*body);
  if (burst && header.version >= 7)
    burst->descriptor = static_cast<Detonation::Descriptor>(header.status >> descriptor_shift & 3U);
  WireReader wire(bytes);
  Layout layout(wire, header.version);
  std::visit(layout, *body);
  if (!wire.whole() || !wire.finite()) {
    ++(wire.whole() ? counts.bad_values : counts.wrong_lengths);
    return std::nullopt;
  }
  ++counts.read;
  counts.unknown_records += layout.unknown_records();
  return body;
}

/// Version 7 aligns a bundle's PDUs to 8 bytes, and version 6 does not. No PDU starts with a zero.
Bytes after_padding(Bytes rest) {
  for (int i = 0; i < 7 && !rest.empty() && rest[0] == std::byte{0}; ++i) rest = rest.subspan(1);
  return rest;
}

}  // namespace

double seconds_of(std::uint32_t timestamp) {
  return (timestamp >> 1U) * tick;
}

std::uint32_t timestamp_of(double seconds) {
  const double past = std::isfinite(seconds) ? std::fmod(seconds, hour) : 0;
  return static_cast<std::uint32_t>(std::llround(past / tick)) << 1U;
}

double seconds_between(std::uint32_t first, std::uint32_t second) {
  return std::remainder(seconds_of(second) - seconds_of(first), hour);
}

std::vector<Pdu> read_datagram(Bytes datagram, std::uint8_t exercise, ReadCounts& counts) {
  ++counts.datagrams;
  std::vector<Pdu> pdus;
  for (std::size_t found = 0; found == 0 || !datagram.empty(); ++found) {
    WireReader wire(datagram);
    Header header;
    header.lay_out(wire);
    if (wire.whole() && !is_known(header.version)) {
      ++counts.other_versions;
      break;
    }
    if (!wire.whole() || header.length < header_size || header.length > datagram.size()) {
      ++counts.wrong_lengths;
      break;
    }
    if (found == 1) ++counts.bundles;
    if (exercise != 0 && header.exercise != exercise) {
      ++counts.other_exercises;
    } else if (std::optional<Body> body = read_body(header, wire.take(header.length - header_size), counts)) {
      pdus.push_back({header.version, header.exercise, header.timestamp, *std::move(body)});
    }
    datagram = after_padding(datagram.subspan(header.length));
  }
  return pdus;
}

Result<std::vector<std::byte>> write_pdu(const Pdu& pdu) {
  if (!is_known(pdu.version))
    return fail(ErrorCode::invalid_argument, {"DIS version ", pdu.version, " is not written: use 6 or 7"});
  Header header{pdu.version, pdu.exercise, kinds.at(pdu.body.index()), pdu.timestamp};
  if (const auto* burst = std::get_if<Detonation>(&pdu.body)) {
    header.status = static_cast<std::uint8_t>(static_cast<unsigned>(burst->descriptor) << descriptor_shift);
    if (header.status != 0 && pdu.version < 7)
      return fail(ErrorCode::invalid_argument, {"in DIS 6, a Detonation can only describe a munition"});
  }
  Body body = pdu.body;
  WireWriter fields;
  std::visit(Layout(fields, pdu.version), body);
  const std::size_t length = header_size + fields.written().size();
  if (length > max_pdu_size)
    return fail(ErrorCode::limit_exceeded,
                {"a PDU of ", length, " bytes is over the limit of ", max_pdu_size});
  if (!fields.fits()) {
    return fail(ErrorCode::invalid_argument,
                {"a PDU of type ", header.kind.type,
                 " has a number, a list or a marking that its field cannot hold"});
  }
  header.length = static_cast<std::uint16_t>(length);
  WireWriter whole;
  header.lay_out(whole);
  whole.bytes(fields.written());
  return std::move(whole.written());
}

}  // namespace dtc::dis
