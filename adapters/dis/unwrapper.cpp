#include "adapters/dis/unwrapper.hpp"

#include <array>

#include "services/base/hash.hpp"

namespace dtc::dis {
namespace {

constexpr std::uint8_t udp_protocol = 17;
constexpr std::uint8_t fragment_header = 44;  // Of IPv6.
constexpr std::size_t max_assemblies = 64;
constexpr std::size_t max_pieces = 128;
constexpr double max_assembly_time = 30;  // s

struct LinkHeader {
  std::uint32_t link;
  std::size_t size;
  std::optional<std::size_t> ether_type;  ///< Its offset, where there is one.
};
/// BSD loopback twice, Ethernet, raw IP thrice, and Linux's two "cooked" headers.
constexpr std::array<LinkHeader, 8> link_headers{
    {{0, 4}, {108, 4}, {1, 14, 12}, {101, 0}, {228, 0}, {229, 0}, {113, 16, 14}, {276, 20, 0}}};

const LinkHeader* header_of(std::uint32_t link) {
  const auto* header = std::ranges::find(link_headers, link, &LinkHeader::link);
  return header == link_headers.end() ? nullptr : header;
}

/// Empty for a frame that is not IP.
Bytes in_frame(const Packet& packet) {
  const LinkHeader* header = header_of(packet.link);
  if (!header || packet.bytes.size() < header->size) return {};
  WireReader rest(packet.bytes.subspan(header->size));
  if (!header->ether_type) return rest.rest();
  auto type = WireReader(packet.bytes.subspan(*header->ether_type)).next<std::uint16_t>();
  while (type == 0x8100 || type == 0x88A8) {  // VLAN tags.
    rest.pad(2);
    rest.numbers(type);
  }
  return type == 0x0800 || type == 0x86DD ? rest.rest() : Bytes{};
}

std::uint64_t key_of(Bytes addresses, std::uint32_t identification) {
  Hasher hasher;
  for (const std::byte byte : addresses) hasher.word(std::to_integer<unsigned>(byte));
  return hasher.word(identification).value();
}

}  // namespace

bool Unwrapper::knows_link(std::uint32_t link) {
  return header_of(link) != nullptr;
}

std::optional<Unwrapper::Fragment> Unwrapper::in_ip(Bytes packet, CaptureCounts& counts) {
  WireReader wire(packet);
  const auto first = wire.next<std::uint8_t>();
  Fragment fragment;
  std::uint8_t protocol = 0;
  std::uint16_t length = 0;
  std::size_t headers = 0;  // Of that length.
  if (first >> 4U == 4) {
    std::uint16_t identification = 0;
    std::uint16_t place = 0;
    wire.pad(1);
    wire.numbers(length, identification, place);
    wire.pad(1);
    wire.numbers(protocol);
    wire.pad(2);
    fragment = {key_of(wire.take(8), identification), std::size_t{place & 0x1FFFU} * 8,
                (place & 0x2000U) == 0};
    headers = std::max<std::size_t>(std::size_t{first & 15U} * 4, 20);
    wire.pad(headers - 20);
  } else if (first >> 4U == 6) {
    wire.pad(3);
    wire.numbers(length, protocol);
    wire.pad(1);
    const Bytes addresses = wire.take(32);
    if (protocol == fragment_header) {
      wire.numbers(protocol);
      wire.pad(1);
      const auto place = wire.next<std::uint16_t>();
      fragment = {key_of(addresses, wire.next<std::uint32_t>()), place & 0xFFF8U, (place & 1U) == 0};
      headers = 8;
    }
  }
  fragment.bytes = wire.take(length - std::min<std::size_t>(headers, length));
  if (protocol == udp_protocol && wire.whole()) return fragment;
  ++(protocol == udp_protocol ? counts.incomplete : counts.other_traffic);
  return std::nullopt;
}

std::optional<std::vector<std::byte>> Unwrapper::assemble(const Fragment& fragment, double time,
                                                          CaptureCounts& counts) {
  while (!assemblies_.empty() &&
         (assemblies_.size() > max_assemblies || time - assemblies_.front().began > max_assembly_time)) {
    assemblies_.pop_front();
    ++counts.incomplete;
  }
  auto assembly = std::ranges::find(assemblies_, fragment.key, &Assembly::key);
  if (assembly == assemblies_.end()) assembly = assemblies_.insert(assembly, {fragment.key, time});
  if (assembly->pieces.size() < max_pieces)
    assembly->pieces[fragment.offset].assign(fragment.bytes.begin(), fragment.bytes.end());
  if (fragment.last) assembly->size = fragment.offset + fragment.bytes.size();
  std::vector<std::byte> whole;
  for (const auto& [offset, piece] : assembly->pieces) {
    if (offset != whole.size()) return std::nullopt;
    whole.insert(whole.end(), piece.begin(), piece.end());
  }
  if (whole.size() != assembly->size) return std::nullopt;
  assemblies_.erase(assembly);
  return whole;
}

std::optional<std::vector<std::byte>> Unwrapper::in_udp(Bytes content, CaptureCounts& counts) const {
  WireReader wire(content);
  std::uint16_t source = 0;
  std::uint16_t port = 0;
  std::uint16_t length = 0;
  std::uint16_t checksum = 0;  // Unchecked: a sender's own captures lack it.
  wire.numbers(source, port, length, checksum);
  std::vector<std::byte> datagram;
  wire.bytes(datagram, std::max<std::size_t>(length, 8) - 8);
  const bool ours = port_ == 0 || port == port_;
  if (ours && wire.whole()) return datagram;
  ++(ours ? counts.incomplete : counts.other_traffic);
  return std::nullopt;
}

std::optional<std::vector<std::byte>> Unwrapper::take(const Packet& packet, CaptureCounts& counts) {
  const std::optional<Fragment> fragment = in_ip(in_frame(packet), counts);
  if (!fragment) return std::nullopt;
  if (fragment->offset == 0 && fragment->last) return in_udp(fragment->bytes, counts);
  const std::optional<std::vector<std::byte>> whole = assemble(*fragment, packet.time, counts);
  return whole ? in_udp(*whole, counts) : std::nullopt;
}

}  // namespace dtc::dis
